//! Regions, overlapping grids, extra units, cages and other clues, against brute force.

use hallset::format::{read_traces, trace_json};
use hallset::model::UnitKind;
use hallset::solve::Culprit;
use hallset::step::{Ending, Mode, Technique, Witness};
use hallset::{
    Answer, Cage, Count, DigitSet, Engine, Explainer, Extras, Fixpoint, Grid, Puzzle, Scheme, Search, Solver, Verdict,
    check, parse,
};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::oracle::{self, rng, seeded};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Matching, Engine::Learning, Engine::Portfolio];

fn union(puzzle: &Puzzle, all: &[Vec<u16>]) -> Vec<DigitSet> {
    (0..puzzle.givens().len()).map(|cell| all.iter().map(|digits| digits[cell]).collect()).collect()
}

/// The puzzle with only these of its clues and rules. Diagonals and windows become extra units.
fn reduced(puzzle: &Puzzle, kept: &[Culprit]) -> Puzzle {
    let (layout, grid) = (puzzle.layout(), puzzle.layout().grid().unwrap());
    let mut extras = Extras { units: Vec::new(), cages: Vec::new(), ..grid.extras().clone() };
    let mut rules = grid.rules().iter().copied().filter(|&rule| rule == hallset::Rule::Latin).collect_vec();
    let (mut givens, mut marks) = (vec![0; grid.cells()], vec![DigitSet::up_to(grid.side()); grid.cells()]);
    let mut clues = Vec::new();
    for &culprit in kept {
        match culprit {
            Culprit::Given(cell) => givens[cell] = puzzle.givens()[cell],
            Culprit::Marks(cell) => marks[cell] = puzzle.marks().unwrap()[cell],
            Culprit::Rule(rule) => rules.push(rule),
            Culprit::Unit(unit) => {
                let cells = layout.units()[unit].cells.iter().map(|&cell| grid.place(cell)).collect();
                extras.cages.push(Cage { cells, sum: layout.units()[unit].sum() });
            }
            Culprit::Clue(clue) => clues.push(grid.clues()[clue].clone()),
            _ => panic!("{culprit:?} is not known here"),
        }
    }
    let grid = Grid::with_extras(grid.side(), grid.boxes(), &rules, extras).unwrap().with_clues(clues).unwrap();
    Puzzle::new(&grid, givens).unwrap().with_marks(marks).unwrap()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_engine_equals_brute_force(seed: u64) {
        let puzzle = oracle::small_clued(seed);
        let all = oracle::solutions(&puzzle);
        for solver in ENGINES.map(|engine| Solver::new().engine(engine).seed(seed)) {
            prop_assert_eq!(solver.count(&puzzle, None), Count::Exact(all.len() as u64), "{:?}", solver);
            prop_assert_eq!(solver.solve(&puzzle).is_unique(), (!all.is_empty()).then_some(all.len() == 1));
        }
        for scheme in ["naked-single", "matching", "singles+cages"] {
            let found = Search::default().run(&scheme.parse().unwrap(), &puzzle, &Default::default()).unwrap().answer;
            prop_assert_eq!(found.is_unique(), (!all.is_empty()).then_some(all.len() == 1), "{}", scheme);
            prop_assert_eq!(matches!(found, Answer::Unsatisfiable(_)), all.is_empty());
        }
        prop_assert_eq!(Solver::new().true_candidates(&puzzle).candidates(), (!all.is_empty()).then(|| union(&puzzle, &all)));
    }

    #[test]
    fn schemes_keep_every_solution_and_equal_the_reference(seed: u64) {
        let puzzle = oracle::small_clued(seed);
        let needed = union(&puzzle, &oracle::solutions(&puzzle));
        for name in ["singles", "matching", "matching+matching-bands+matching-digits"] {
            let scheme: Scheme = name.parse().unwrap();
            prop_assert_eq!(scheme.fixpoint(&puzzle).candidates(), scheme.reference_fixpoint(&puzzle), "{}", name);
        }
        for name in ["patterns", "matching+cages+shaving", "contradiction"] {
            let fixpoint = name.parse::<Scheme>().unwrap().fixpoint(&puzzle);
            prop_assert!(!matches!(fixpoint, Fixpoint::Unknown(_)), "{}", name);
            let left = fixpoint.candidates().unwrap_or(vec![DigitSet::EMPTY; needed.len()]);
            prop_assert!(left.iter().zip(&needed).all(|(&left, &needed)| (needed - left).is_empty()), "{}", name);
            prop_assert!(name != "contradiction" || left == needed);
        }
    }

    #[test]
    fn explanations_end_rightly_and_check(seed: u64) {
        let puzzle = oracle::small_clued(seed);
        let count = oracle::solutions(&puzzle).len();
        let by_trial = Explainer::new().scheme("contradiction".parse().unwrap());
        for explainer in [Explainer::new(), by_trial, Explainer::new().mode(Mode::All)] {
            let trace = explainer.explain(&puzzle).unwrap();
            let is_right = matches!((&trace.ending, count), (Ending::Unsatisfiable(_), 0) | (Ending::Solved(_), 1) | (Ending::Multiple(_), 2..));
            prop_assert!(is_right || trace.mode == Mode::All, "{:?}", trace.ending);
            let json = serde_json::to_vec(&trace_json(&trace)).unwrap();
            let claim = read_traces(&json[..]).next().unwrap().unwrap();
            prop_assert_eq!(claim.check(&Default::default()), Verdict::Valid);
            prop_assert_eq!(claim.trace, trace);
        }
    }

    #[test]
    fn a_conflict_is_minimal(seed: u64) {
        let puzzle = if seed.is_multiple_of(3) { oracle::small_puzzle(seed) } else { oracle::small_clued(seed) };
        let conflict = Solver::new().conflict(&puzzle);
        prop_assert_eq!(conflict.is_some(), oracle::solutions(&puzzle).is_empty());
        if let Some(hallset::solve::Conflict { culprits, is_minimal, .. }) = conflict {
            let is_solvable = |kept: &[Culprit]| Solver::new().engine(Engine::Learning).first(true).solve(&reduced(&puzzle, kept)).solution().is_some();
            prop_assert!(is_minimal && !is_solvable(&culprits));
            prop_assert!(culprits.is_empty() || culprits.iter().copied().combinations(culprits.len() - 1).all(|fewer| is_solvable(&fewer)));
        }
    }
}

#[test]
fn the_random_variants_have_every_number_of_solutions() {
    let counts = (0..100).map(|seed| oracle::solutions(&oracle::small_clued(seed)).len().min(2)).counts();
    assert!((0..=2).all(|kind| counts[&kind] > 10), "{counts:?}");
}

#[test]
fn the_checker_rejects_a_falsified_sum() {
    let mut seen = Vec::new();
    for seed in 0..150 {
        let puzzle = oracle::small_variant(seed);
        let Some(solution) = oracle::solutions(&puzzle).pop() else { continue };
        let mut trace = Explainer::new().mode(Mode::All).scheme("cages".parse().unwrap()).explain(&puzzle).unwrap();
        for step in std::mem::take(&mut trace.steps) {
            let Witness::Sum(sum) = &step.witness else { continue };
            let cell = step.eliminations[0].cell;
            let mut forgeries = vec![step.clone(); 4];
            forgeries[0].eliminations.push(hallset::step::Candidate { cell, digit: solution[cell] });
            forgeries[1].witness = Witness::Sum(hallset::model::Sum { total: sum.total + 1, ..sum.clone() });
            forgeries[2].witness = Witness::Sum(hallset::model::Sum { cages: sum.cages[1..].into(), ..sum.clone() });
            forgeries[3].witness = Witness::Sum(hallset::model::Sum { outside: vec![cell; 2], ..sum.clone() });
            for forgery in forgeries {
                let forged = hallset::step::Trace { steps: vec![forgery], ..trace.clone() };
                assert!(matches!(check(&forged), Verdict::Flawed { step: Some(1), .. }), "{forged:?}");
            }
            seen.push(step.technique);
        }
    }
    assert!(
        [Technique::CageSum, Technique::CagePointing, Technique::InniesOuties].iter().all(|kind| seen.contains(kind))
    );
}

#[test]
fn cages_of_large_digits_keep_what_the_reference_keeps() {
    let scheme: Scheme = "matching".parse().unwrap();
    for (side, seed) in [12, 16, 36, 66].into_iter().cartesian_product(0..6) {
        let rng = &mut rng(seed);
        let base = oracle::with_marks(&Grid::classic(side).unwrap(), 3, 1.0, rng);
        let full = hallset::solve(&base).solution().unwrap().digits().to_vec();
        let cage = |row: usize| {
            let size = rng.random_range(2..=4);
            Cage {
                cells: (0..size).map(|column| (row, column)).collect(),
                sum: Some(full[row * side..][..size].iter().map(|&d| u32::from(d)).sum()),
            }
        };
        let grid =
            Grid::with_extras(side, None, &[], Extras { cages: (0..4).map(cage).collect(), ..Extras::default() })
                .unwrap();
        let wide =
            |cell: usize| if cell < 4 * side { base.domain(cell) | (1..=12).collect() } else { DigitSet::up_to(side) };
        let puzzle = Puzzle::empty(&grid).with_marks((0..side * side).map(wide).collect()).unwrap();
        assert_eq!(scheme.fixpoint(&puzzle).candidates().unwrap(), scheme.reference_fixpoint(&puzzle).unwrap());
    }
}

#[test]
fn units_have_the_names_that_people_use() {
    let puzzle = parse(r#"{"size": 4, "subgrids": [[1,1],[3,3]], "rules": ["diagonal"], "cages": [{"cells": [[6,6],[6,5]], "sum": 7}]}"#).unwrap();
    let names = puzzle.layout().units().iter().map(ToString::to_string).collect_vec();
    for name in ["row 3 of grid 1", "row 3 of grid 2", "the main diagonal of grid 2", "the 7 cage at r6c5"] {
        assert!(names.contains(&name.into()), "{names:?}");
    }
    assert_eq!(puzzle.layout().units().iter().filter(|unit| matches!(unit.kind, UnitKind::Box(_))).count(), 7);
}

#[test]
fn sums_that_cannot_be_made_are_named() {
    let why = |cages: &str| {
        let puzzle = parse(&format!(r#"{{"size": 4, "cages": [{cages}]}}"#)).unwrap();
        let Answer::Unsatisfiable(why) = hallset::solve(&puzzle) else { panic!("{cages}") };
        why.describe(&puzzle)
    };
    assert_eq!(
        why(r#"{"cells": [[1,1],[1,2]], "sum": 8}"#),
        "r1c1 and r1c2 must add up to 8 to fill the 8 cage at r1c1, which cannot be"
    );
    assert!(
        why(r#"{"cells": [[1,1],[1,2]], "sum": 5}, {"cells": [[1,3],[1,4]], "sum": 4}"#)
            .starts_with("row 1 adds up to 10, and the 5 cage at r1c1 and the 4 cage at r1c3 to 9")
    );
    assert!(why(r#"{"cells": [[1,1]], "sum": 4294967295}"#).contains("cannot be"));
}

#[test]
fn uniqueness_patterns_are_refused() {
    let puzzle = parse(r#"{"grid": [[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]], "units": [[[1,1],[4,4]]]}"#).unwrap();
    assert!(Explainer::with_uniqueness().explain(&puzzle).is_err());
}
