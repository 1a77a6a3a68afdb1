//! Explanations: sound on any puzzle, complete on 9×9, and honest about how they end.

use std::collections::HashSet;
use std::time::Duration;

use hallset::render::{self, Look};
use hallset::step::{Ending, Mode, Step, Technique, Trace, Witness};
use hallset::{
    Answer, Cage, Digit, DigitSet, Explainer, Extras, Fixpoint, Grid, Limits, Puzzle, Rule, Scheme, Stop, Verdict,
    check, explain, parse,
};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::oracle::{self, rng, seeded};

pub const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn with(scheme: &str) -> Explainer {
    Explainer::new().scheme(scheme.parse().unwrap())
}

fn keeps(step: &Step, solution: &[Digit]) -> bool {
    step.placements.iter().all(|placed| solution[placed.cell] == placed.digit)
        && step.eliminations.iter().all(|gone| solution[gone.cell] != gone.digit)
}

fn assert_sound(trace: &Trace, solutions: &[Vec<Digit>]) {
    assert_eq!(check(trace), Verdict::Valid);
    for (step, solution) in trace.steps.iter().cartesian_product(solutions) {
        assert!(keeps(step, solution), "{}", step.describe(&trace.puzzle));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Under every rule and box shape, with no, one and many solutions.
    #[test]
    fn no_step_removes_a_digit_of_any_solution(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        let all = oracle::solutions(&puzzle);
        for scheme in ["patterns", "matching+matching-digits+matching-bands", "classic+shaving"] {
            assert_sound(&with(scheme).mode(Mode::All).explain(&puzzle).unwrap(), &all);
        }
        let trace = explain(&puzzle);
        assert_sound(&trace, &all);
        let ending = (&trace.ending, all.len());
        prop_assert!(matches!(ending, (Ending::Unsatisfiable(_), 0) | (Ending::Solved(_), 1) | (Ending::Multiple(_), 2..)), "{:?}", ending);

        let true_candidates = (0..puzzle.layout().cells()).map(|cell| all.iter().map(|digits| digits[cell]).collect()).collect_vec();
        let complete: Scheme = "contradiction".parse().unwrap();
        prop_assert_eq!(complete.fixpoint(&puzzle).candidates(), (!all.is_empty()).then_some(true_candidates));
    }

    #[test]
    fn steps_reach_the_fixpoint_of_their_scheme(seed: u64, name in prop::sample::select(vec!["classic", "matching+matching-bands+matching-digits", "singles+shaving"])) {
        let puzzle = oracle::with_marks(&Grid::classic(8).unwrap(), 4, 0.995, &mut rng(seed));
        let trace = with(name).explain(&puzzle).unwrap();
        prop_assert_eq!(check(&trace), Verdict::Valid);
        let mut marks = "naked-single".parse::<Scheme>().unwrap().fixpoint(&puzzle).candidates().unwrap_or_default();
        let expected = name.parse::<Scheme>().unwrap().fixpoint(&puzzle).candidates();
        prop_assert_eq!(matches!(trace.ending, Ending::Unsatisfiable(_)), expected.is_none());
        if expected.is_some() {
            for step in &trace.steps {
                step.placements.iter().for_each(|placed| marks[placed.cell] = [placed.digit].into());
                step.eliminations.iter().for_each(|gone| marks[gone.cell] = marks[gone.cell] - [gone.digit].into());
            }
            let rest = "naked-single".parse::<Scheme>().unwrap().fixpoint(&puzzle.with_marks(marks).unwrap());
            prop_assert_eq!(rest.candidates(), expected);
        }
    }
}

/// Each pattern alone, so that none hides behind an easier one, on positions where singles stall.
#[test]
fn every_pattern_is_sound_on_larger_grids_with_several_solutions() {
    let names = "pointing claiming block-block subsets:6 fish:6 finned-fish sashimi-fish skyscraper two-string-kite turbot-fish \
                 empty-rectangle y-wing xyz-wing w-wing remote-pairs simple-colouring x-chain xy-chain sue-de-coq aic als-xz als-chain";
    let mut used = HashSet::new();
    for (seed, side) in (0..40).zip([9, 9, 10, 12, 9].into_iter().cycle()) {
        let grid = Grid::classic(side).unwrap();
        let loose = oracle::with_holes(&grid, 0.36 + side as f64 / 150.0, &mut rng(seed));
        let Fixpoint::Open(marks) = "singles".parse::<Scheme>().unwrap().fixpoint(&loose) else { continue };
        let position = loose.with_marks(marks).unwrap();
        let solve = |seed| hallset::Solver::new().engine(hallset::Engine::Matching).seed(seed).solve(&position);
        let solutions = (0..8).map(|seed| solve(seed).solution().unwrap().digits().to_vec()).collect_vec();
        for name in names.split_whitespace() {
            let trace = with(name).mode(Mode::All).explain(&position).unwrap();
            assert_sound(&trace, &solutions);
            used.extend((!trace.steps.is_empty()).then_some(name));
        }
    }
    assert!(used.len() >= names.split_whitespace().count() - 1, "only {used:?} were tested");
}

#[test]
fn the_classic_ladder_takes_naked_subsets_before_pointing() {
    let mut marks = vec![hallset::DigitSet::up_to(9); 81];
    (marks[80], marks[44]) = ([1, 2].into(), [1, 2].into());
    [9, 10, 11, 18, 19, 20].into_iter().for_each(|cell| marks[cell] = hallset::DigitSet::up_to(8));
    let puzzle = Puzzle::empty(&Grid::classic(9).unwrap()).with_marks(marks).unwrap();
    let first = |explainer: Explainer| explainer.mode(Mode::Next).explain(&puzzle).unwrap().steps[0].technique;
    assert_eq!((first(with("classic")), first(Explainer::new())), (Technique::NakedSet(2), Technique::Pointing));
}

#[test]
fn a_hard_puzzle_is_finished_and_its_guesses_are_named() {
    let puzzle = parse(HARD).unwrap();
    let trace = explain(&puzzle);
    assert_eq!(trace.ending, Ending::Solved(hallset::solve(&puzzle).solution().unwrap().digits().to_vec()));
    let is_nested = |step: &Step| matches!(&step.witness, Witness::Argument { steps, .. } if steps.iter().any(|inner| inner.technique.is_trial()));
    assert!(trace.guesses().iter().any(|&number| is_nested(&trace.steps[number - 1])));
    assert_eq!(with("patterns").explain(&puzzle).unwrap().ending, Ending::Stalled(false));
}

#[test]
fn a_long_argument_is_listed_one_level_deep() {
    let mut trace = explain(&parse(HARD).unwrap());
    let is_nested =
        |step: &Step| matches!(&step.witness, Witness::Argument { steps, .. } if steps.len() + 1 < step.size());
    trace.steps = trace.steps.into_iter().filter(is_nested).min_by_key(Step::size).into_iter().collect();
    let inner_lines = |trace: &Trace| {
        let mut text = String::new();
        render::trace(trace, Look::Rows, false, &mut text);
        (text.lines().filter(|line| line.trim_start().starts_with("- ")).count(), text.contains("The JSON trace has"))
    };
    assert_eq!(inner_lines(&trace), (trace.steps[0].size() - 1, false));
    let Witness::Argument { steps, .. } = &mut trace.steps[0].witness else { unreachable!() };
    *steps = steps.iter().cycle().take(2000).cloned().collect();
    assert_eq!(inner_lines(&trace), (2000, true));
}

#[test]
fn a_hard_puzzle_with_a_wrong_given_is_argued_to_its_contradiction() {
    let puzzle = parse(&HARD.replacen("8.", "82", 1)).unwrap();
    assert!(matches!(hallset::solve(&puzzle), Answer::Unsatisfiable(_)));
    let trace = explain(&puzzle);
    assert!(matches!(trace.ending, Ending::Unsatisfiable(_)) && !trace.steps.is_empty());
    assert_eq!(check(&trace), Verdict::Valid);
}

#[test]
fn uniqueness_is_refused_unless_the_givens_and_the_rules_allow_it() {
    let refusal = |puzzle: &Puzzle| with("singles+uniqueness").explain(puzzle).unwrap_err().to_string();
    let loose = oracle::with_holes(&Grid::classic(9).unwrap(), 0.2, &mut rng(1));
    assert!(refusal(&loose).contains("more than one solution"));
    // These pencil marks leave one solution, but the givens do not.
    let solution = hallset::solve(&loose).solution().unwrap().digits().iter().map(|&digit| [digit].into()).collect();
    let marked = loose.with_marks(solution).unwrap();
    assert!(refusal(&marked).contains("more than one solution"));
    assert!(matches!("bug+1".parse::<Scheme>().unwrap().fixpoint(&marked), Fixpoint::Refused(_)));
    assert!(refusal(&Puzzle::empty(&Grid::new(9, None, &[Rule::Diagonal]).unwrap())).contains("these rules"));
}

#[test]
fn a_time_limit_holds_inside_a_strategy() {
    // None of these could finish in a lifetime without its limit.
    let puzzle = oracle::with_marks(&Grid::classic(64).unwrap(), 5, 1.0, &mut rng(1));
    let limits = Limits { time: Some(Duration::from_millis(30)), ..Limits::default() };
    for name in ["naked-set-30", "hidden-set-30", "fish-30", "finned-fish-30", "contradiction"] {
        assert_eq!(
            name.parse::<Scheme>().unwrap().fixpoint_within(&puzzle, &limits),
            Fixpoint::Unknown(Stop::Time),
            "{name}"
        );
    }
}

#[test]
fn singles_finish_the_largest_grid_with_no_budget() {
    let trace = explain(&oracle::with_holes(&Grid::classic(256).unwrap(), 0.9, &mut rng(1)));
    assert!(trace.steps.len() > 6000 && matches!(trace.ending, Ending::Solved(_) | Ending::Multiple(_)));
    assert_eq!(check(&trace), Verdict::Valid);
}

#[test]
fn a_large_killer_is_explained_to_its_end() {
    let (grid, rng) = (Grid::classic(49).unwrap(), &mut rng(1));
    let full = oracle::full_grid(&grid, rng);
    let cage = |cells: &[usize]| Cage {
        cells: cells.iter().map(|&cell| grid.place(cell)).collect(),
        sum: Some(cells.iter().map(|&cell| u32::from(full[cell])).sum()),
    };
    let cages = (0..full.len()).collect_vec().chunks(49).flat_map(|row| row.chunks(3)).map(cage).collect();
    let killer = Grid::with_extras(49, None, &[], Extras { cages, ..Extras::default() }).unwrap();
    let givens = full.iter().map(|&digit| if rng.random_bool(0.45) { digit } else { 0 });
    let trace = explain(&Puzzle::new(&killer, givens.collect()).unwrap());
    assert_eq!((check(&trace), trace.ending), (Verdict::Valid, Ending::Solved(full)));
}

#[test]
fn a_rule_that_gives_up_leaves_the_turn_to_the_next() {
    // There are too many candidates for chains, and two cells of the first row refute a third's 1.
    let mut marks = vec![hallset::DigitSet::up_to(36); 36 * 36];
    marks[..2].fill([1, 2].into());
    let puzzle = Puzzle::empty(&Grid::classic(36).unwrap()).with_marks(marks).unwrap();
    let hint = |name: &str| with(name).mode(Mode::Next).explain(&puzzle).unwrap();
    assert_eq!(hint("aic").ending, Ending::Stalled(true));
    assert_eq!(hint("aic+shaving").steps[0].technique, Technique::Shaving);
}

#[test]
fn a_list_of_all_steps_has_a_bounded_length() {
    let mut marks = vec![hallset::DigitSet::up_to(64); 64 * 64];
    marks[..64].fill(hallset::DigitSet::up_to(5));
    let puzzle = Puzzle::empty(&Grid::classic(64).unwrap()).with_marks(marks).unwrap();
    let trace = with("naked-set-5").mode(Mode::All).explain(&puzzle).unwrap();
    assert!((1000..10_000).contains(&trace.steps.len()) && trace.ending == Ending::Stalled(true));
    let story = render::scene::story(&trace);
    assert!(story["steps"].as_array().unwrap().len() < trace.steps.len());
    assert!(story["ending"].as_str().unwrap().starts_with("The page has room for "));
}

#[test]
fn grids_drawn_along_the_way_are_those_of_the_finished_trace() {
    let puzzle = oracle::with_holes(&Grid::classic(9).unwrap(), 0.4, &mut rng(1));
    for mode in [Mode::Path, Mode::All] {
        let (explainer, mut along, mut after) = (Explainer::new().mode(mode), String::new(), String::new());
        let trace = render::illustrate(&explainer, &puzzle, Look::Rows, &mut along).unwrap();
        render::trace(&trace, Look::Rows, true, &mut after);
        assert!(along == after && along.matches('┌').count() == trace.steps.len());
    }
}

/// Each example of the manual is a fenced block: a scheme, a position, and a step that it gives.
pub fn examples() -> impl Iterator<Item = (&'static str, Puzzle, &'static str)> {
    let blocks = include_str!("../../docs/techniques.md").split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix("console\n")).map(|example| {
        let (command, output) = example.split_once('\n').unwrap();
        let ["$", "hallset", "explain", "--next", "--scheme", scheme, position] =
            command.splitn(7, ' ').collect_vec()[..]
        else {
            panic!("{command}")
        };
        (scheme, parse(position.trim_matches('\'')).unwrap(), output)
    })
}

#[test]
fn the_examples_in_the_manual_are_true() {
    let mut seen = 0;
    for (scheme, puzzle, output) in examples() {
        let trace = with(scheme).mode(Mode::Next).explain(&puzzle).unwrap();
        let mut text = String::new();
        render::trace(&trace, Look::Rows, false, &mut text);
        assert!(text.starts_with(output.trim_end().trim_end_matches('…').trim_end()), "{scheme}: {text}");
        assert_eq!(check(&trace), Verdict::Valid);
        seen += 1;
    }
    assert!(seen >= 40);
}

/// A pattern that has found nothing looks again only where the board has changed. A hint knows of no earlier look.
#[test]
fn each_pattern_of_a_path_is_the_one_that_a_fresh_hint_gives() {
    let (grid, mut compared) = (Grid::classic(9).unwrap(), 0);
    let request = hallset::generate::Request { ratings: Some(6.5..=7.5), ..Default::default() };
    let generator = hallset::generate::Generator::new(grid.clone(), request).unwrap();
    for puzzle in (0..12).map(|index| generator.generate(index).unwrap()) {
        let (layout, mut cells) = (puzzle.layout(), (0..81).map(|cell| puzzle.domain(cell)).collect_vec());
        let place = |cells: &mut [DigitSet], cell: usize, digit| {
            (0..81).filter(|&peer| layout.sees(cell, peer)).for_each(|peer| _ = cells[peer].remove(digit));
            cells[cell] = [digit].into();
        };
        (0..81)
            .filter(|&cell| puzzle.givens()[cell] != 0)
            .for_each(|cell| place(&mut cells, cell, puzzle.givens()[cell]));
        for step in hallset::explain(&puzzle).steps {
            if step.placements.is_empty() {
                let position = Puzzle::empty(&grid).with_marks(cells.clone()).unwrap();
                assert_eq!(Explainer::new().mode(Mode::Next).explain(&position).unwrap().steps[0], step);
                compared += 1;
            }
            step.placements.iter().for_each(|own| place(&mut cells, own.cell, own.digit));
            step.eliminations.iter().for_each(|gone| _ = cells[gone.cell].remove(gone.digit));
        }
    }
    assert!(compared > 100, "{compared}");
}
