//! The walk, the learner, and the two together, on grids too large for brute force.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use hallset::Assumption::{Holds, Lacks};
use hallset::{Answer, Assumed, Cancel, Count, Engine, Grid, Limits, Prover, Puzzle, Rule, Solver, Stop};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::oracle::{self, rng, seeded};

/// No solution, and far too hard to prove so.
fn hopeless() -> Puzzle {
    oracle::with_marks(&Grid::classic(25).unwrap(), 13, 0.0, &mut rng(1))
}

#[test]
fn the_walk_fills_loose_grids_of_every_kind() {
    let kinds: [(usize, &[Rule]); 6] = [
        (36, &[]),
        (65, &[]),
        (31, &[Rule::Latin]),
        (16, &[Rule::Diagonal]),
        (16, &[Rule::AntiKing]),
        (12, &[Rule::DisjointGroups]),
    ];
    for (side, rules) in kinds {
        let puzzle = Puzzle::empty(&Grid::new(side, None, rules).unwrap());
        let (answer, stats) = Solver::new().engine(Engine::Walk).first(true).solve_with_stats(&puzzle);
        assert!(answer.solution().is_some() && stats.learning.is_none(), "{side} {rules:?}: {stats}");
    }
}

#[test]
fn large_grids_are_solved_counted_and_known_to_have_several_solutions() {
    for (side, given) in [(25, 0.4), (36, 0.4), (49, 0.0)] {
        let puzzle = oracle::with_holes(&Grid::classic(side).unwrap(), given, &mut rng(2));
        assert_eq!(hallset::solve(&puzzle).is_unique(), Some(false));
        assert_eq!(Solver::new().engine(Engine::Portfolio).count(&puzzle, Some(40)), Count::AtLeast(40));
    }
}

#[test]
fn a_stalled_simple_search_hands_over() {
    let (puzzle, cancel) = (oracle::with_marks(&Grid::classic(16).unwrap(), 7, 1.0, &mut rng(0)), Cancel::new());
    let solver = Solver::new().limits(Limits { time: None, cancel: cancel.clone() });
    let stats = solver.on_progress(move |_| cancel.cancel()).solve_with_stats(&puzzle).1;
    assert!(stats.kernel.is_some() && stats.walk.is_some() && stats.learning.is_some(), "{stats}");
}

#[test]
fn a_seeded_run_repeats() {
    let puzzle = oracle::with_holes(&Grid::classic(25).unwrap(), 0.45, &mut rng(3));
    let run = |seed| Solver::new().seed(seed).solve_with_stats(&puzzle);
    assert_eq!(run(1), run(1));
    assert_ne!(run(1).1, run(2).1);
}

#[test]
fn limits_end_every_engine_with_unknown() {
    for engine in [Engine::Auto, Engine::Learning, Engine::Walk] {
        let solver = Solver::new().engine(engine).threads(2);
        assert_eq!(
            solver.clone().time_limit(Duration::from_millis(60)).solve(&hopeless()),
            Answer::Unknown(Stop::Time)
        );

        let (cancel, reports) = (Cancel::new(), Arc::new(AtomicUsize::new(0)));
        let solver = solver.limits(Limits { time: None, cancel: cancel.clone() });
        let solver = solver.on_progress(move |_| {
            if reports.fetch_add(1, Ordering::Relaxed) == 2 {
                cancel.cancel();
            }
        });
        let (answer, stats) = solver.solve_with_stats(&hopeless());
        assert_eq!((answer, stats.helpers), (Answer::Unknown(Stop::Cancelled), 1));
    }
}

#[test]
fn threads_give_what_one_does() {
    let puzzle = Puzzle::empty(&Grid::new(5, None, &[Rule::Latin]).unwrap());
    let (count, stats) = Solver::new().engine(Engine::Portfolio).threads(3).count_with_stats(&puzzle, None);
    assert_eq!((count, stats.helpers), (Count::Exact(161_280), 2));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_walk_claims_nothing_false(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        let (answer, stats) = Solver::new().engine(Engine::Walk).seed(seed).solve_with_stats(&puzzle);
        match (&answer, oracle::solutions(&puzzle).len()) {
            (Answer::Unsatisfiable(_), 0) => prop_assert!(stats.walk.is_none()),
            (Answer::Unknown(Stop::Effort), _) => {}
            (Answer::Solved(..), 1) => prop_assert_eq!(answer.is_unique(), stats.walk.is_none().then_some(true)),
            (Answer::Solved(..), 2..) => prop_assert_ne!(answer.is_unique(), Some(true)),
            other => prop_assert!(false, "{:?}", other),
        }
    }

    #[test]
    fn the_prover_equals_brute_force(seed: u64) {
        let (puzzle, rng) = (oracle::small_puzzle(seed), &mut rng(seed));
        let (all, layout) = (oracle::solutions(&puzzle), puzzle.layout().clone());
        let mut prover = Prover::new(puzzle);
        for size in [3, 0, 1, 6, 2, 4] {
            // Cells and digits run one past the puzzle's.
            let mut one = || {
                let kind = if rng.random_bool(0.3) { Holds } else { Lacks };
                kind(rng.random_range(0..=layout.cells()), rng.random_range(0..=layout.digits() as u16 + 1))
            };
            let asked = (0..size).map(|_| one()).collect_vec();
            let agrees = |digits: &[u16], assumptions: &[hallset::Assumption]| assumptions.iter().all(|one| match *one {
                Holds(cell, digit) => digits.get(cell) == Some(&digit),
                Lacks(cell, digit) => digits.get(cell) != Some(&digit),
            });
            match prover.solve(&asked, &Limits::default()) {
                Assumed::Solved(solution) => prop_assert!(agrees(solution.digits(), &asked)),
                Assumed::Refuted(core) => {
                    prop_assert!(core.iter().all(|one| asked.contains(one)));
                    prop_assert!(!all.iter().any(|digits| agrees(digits, &core)));
                }
                Assumed::Unknown(stop) => prop_assert!(false, "{}", stop),
            }
        }
    }
}
