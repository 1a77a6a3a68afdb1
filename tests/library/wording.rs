//! The words of steps: they name the units that they use, and list cells in order.

use std::collections::HashSet;

use hallset::step::{Candidate, Mode, Set, Step, Witness};
use hallset::{Answer, DigitSet, Explainer, Grid, Puzzle, Rule, Scheme};
use itertools::Itertools;

use crate::oracle::{self, rng};

fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| !text[at + name.len()..].starts_with(|c: char| c.is_ascii_digit()))
}

fn assert_names_its_units(puzzle: &Puzzle, step: &Step) {
    let (layout, text) = (puzzle.layout(), step.describe(puzzle));
    let is_named = |unit: &usize| mentions(&text, &layout.units()[*unit].to_string());
    let joins = |a: usize, b: usize| layout.units_of(a).filter(is_named).any(|unit| layout.units_of(b).contains(&unit));
    let join_all = |a: &[Candidate], b: &[Candidate]| {
        a.iter().cartesian_product(b).all(|(a, b)| a.cell == b.cell || joins(a.cell, b.cell))
    };
    let premise = text.split("remove ").next().unwrap();
    for &victim in &step.eliminations {
        assert!(joins(victim.cell, victim.cell) || mentions(premise, &layout.cell_name(victim.cell)), "{text}");
        match &step.witness {
            Witness::Cover { fins, .. } => assert!(join_all(&[victim], fins), "{text}"),
            Witness::Chain(links) if text.contains("Either way") => {
                assert!(
                    join_all(&[victim], &links[0].from) && join_all(&[victim], &links[links.len() - 1].to),
                    "{text}"
                )
            }
            _ => {}
        }
    }
    assert!(step.witness.sets().iter().all(|set| !matches!(set, Set::Digit { unit, .. } if !is_named(unit))), "{text}");
    match &step.witness {
        Witness::Chain(links) => assert!(links.iter().tuple_windows().all(|(a, b)| join_all(&a.to, &b.from)), "{text}"),
        Witness::Argument { steps, .. } => steps.iter().for_each(|inner| assert_names_its_units(puzzle, inner)),
        _ => {}
    }
}

/// No list, which is cells joined by one word or by commas, may step back.
fn assert_cells_are_sorted(text: &str) {
    let place = |word: &str| {
        let (row, column) = word.trim_end_matches([',', '.', ';']).strip_prefix('r')?.split_once('c')?;
        Some((row.parse::<u32>().ok()?, column.parse::<u32>().ok()?))
    };
    // A cage is named after its first cell.
    let text = text.replace("cage at ", "cage-at-").replace("thermometer at ", "thermometer-at-");
    let words = text.split(' ').filter(|word| !["and", "or", "nor", "+"].contains(word));
    for (a, b) in words.tuple_windows().filter(|(a, _)| !a.ends_with('.')) {
        assert!(place(a).zip(place(b)).is_none_or(|(a, b)| a < b), "{text}");
    }
}

#[test]
fn every_step_names_its_units_and_sorts_its_cells() {
    let singles: Scheme = "singles".parse().unwrap();
    let stalled = |seed: u64| {
        let rules = [&[][..], &[], &[Rule::AntiKing], &[Rule::Diagonal]][seed as usize % 4];
        let grid = Grid::new(9, None, rules).unwrap();
        let solver = hallset::Solver::new().engine(hallset::Engine::Matching).seed(seed);
        let (full, rng) = (solver.solve(&Puzzle::empty(&grid)).solution().unwrap().digits().to_vec(), &mut rng(seed));
        let chance = if rules.is_empty() { 0.4 } else { 0.3 };
        let givens = full.iter().map(|&digit| if rand::RngExt::random_bool(rng, chance) { digit } else { 0 });
        let puzzle = Puzzle::new(&grid, givens.collect()).unwrap();
        puzzle.clone().with_marks(singles.fixpoint(&puzzle).candidates().unwrap()).unwrap()
    };
    let listed = (0..16).map(stalled).chain((0..40).map(oracle::small_variant)).flat_map(|puzzle| {
        ["patterns", "matching+matching-bands+matching-digits+range"].map(|name| (name, puzzle.clone()))
    });
    let examples = crate::explaining::examples().map(|(name, puzzle, _)| (name, puzzle));
    let mut seen = HashSet::new();
    for (name, puzzle) in listed.chain(examples) {
        for step in Explainer::new().scheme(name.parse().unwrap()).mode(Mode::All).explain(&puzzle).unwrap().steps {
            assert_names_its_units(&puzzle, &step);
            assert_cells_are_sorted(&step.describe(&puzzle));
            seen.insert(step.technique);
        }
    }
    assert!(seen.len() >= 45, "only {seen:?} were tested");
}

#[test]
fn a_locked_pair_names_both_its_units() {
    let mut marks = vec![DigitSet::up_to(4); 16];
    marks[..2].fill([1, 2].into());
    let puzzle = Puzzle::empty(&Grid::classic(4).unwrap()).with_marks(marks).unwrap();
    let trace = Explainer::new().scheme("naked-pair".parse().unwrap()).explain(&puzzle).unwrap();
    assert_eq!(
        trace.steps[0].describe(&puzzle),
        "Naked pair: in row 1 and box 1, r1c1 and r1c2 hold only 1 and 2, so remove 1 and 2 from r1c3, r1c4, r2c1 and r2c2."
    );
}

#[test]
fn a_contradiction_lists_variables_in_their_own_order() {
    for (domains, words) in [
        (
            vec![vec![1, 2], vec![1, 2], vec![1, 2], vec![3, 4, 5]],
            "in constraint 1, x0, x1 and x2 hold only the values 1 and 2",
        ),
        (vec![vec![1], vec![2, 3], vec![1], vec![4, 5]], "x0 and x2 both hold 1 in constraint 1"),
    ] {
        let puzzle = oracle::model(&domains, &[vec![2, 3, 1, 0]]);
        let Answer::Unsatisfiable(why) = hallset::solve(&puzzle) else { panic!("not refuted") };
        assert_eq!(why.describe(&puzzle), words);
    }
}
