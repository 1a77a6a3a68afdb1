//! Solving and counting, on every engine.

use std::time::Duration;

use hallset::generate::{Generator, Request};
use hallset::solve::Simd;
use hallset::{Answer, Cancel, Count, DigitSet, Engine, Grid, Limits, Puzzle, Rule, Solver, Stop, Uniqueness};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::oracle::{self, rng, seeded};

const COMPLETE: [Engine; 4] = [Engine::Matching, Engine::Portfolio, Engine::Learning, Engine::LearningSingles];

fn engines() -> impl Iterator<Item = Solver> {
    Simd::available().map(Engine::Kernel).chain(COMPLETE).map(|engine| Solver::new().engine(engine))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn search_equals_brute_force(seed: u64, engine in prop::sample::select(&COMPLETE)) {
        let puzzle = oracle::small_puzzle(seed);
        let all = oracle::solutions(&puzzle);
        let solver = Solver::new().engine(engine).seed(seed);
        prop_assert_eq!(solver.count(&puzzle, None), Count::Exact(all.len() as u64));
        prop_assert_eq!(solver.count(&puzzle, Some(3)), if all.len() < 3 { Count::Exact(all.len() as u64) } else { Count::AtLeast(3) });
        let is_known = |solution: &hallset::Solution| all.iter().any(|digits| digits == solution.digits());
        match (solver.solve(&puzzle), all.len()) {
            (Answer::Unsatisfiable(_), 0) => {}
            (Answer::Solved(only, Uniqueness::Unique), 1) => prop_assert!(is_known(&only)),
            (Answer::Solved(a, Uniqueness::Multiple(b)), 2..) => prop_assert!(is_known(&a) && is_known(&b) && a != b),
            other => prop_assert!(false, "{:?}", other),
        }
    }
}

/// Classic 9×9 puzzles with no, one and many solutions, some of them hard.
fn classic_puzzles(count: usize) -> Vec<Puzzle> {
    let (grid, rng) = (Grid::classic(9).unwrap(), &mut rng(3));
    let puzzle = |index: usize| match index % 4 {
        0 => oracle::with_holes(&grid, rng.random_range(0.0..0.6), rng),
        1 => oracle::with_marks(&grid, rng.random_range(3..8), 0.99, rng),
        2 => oracle::with_marks(&grid, 6, 1.0, rng),
        _ => {
            let mut givens = oracle::with_holes(&grid, 0.33, rng).givens().to_vec();
            givens[rng.random_range(0..81)] = rng.random_range(1..=9);
            Puzzle::new(&grid, givens).unwrap()
        }
    };
    (0..count).map(puzzle).collect()
}

#[test]
fn every_engine_counts_as_the_matching_engine_does() {
    let puzzles = classic_puzzles(600);
    let expected = Solver::new().engine(Engine::Matching).count_batch(&puzzles, Some(200));
    for kind in [Count::Exact(0), Count::Exact(1), Count::Exact(2), Count::AtLeast(200)] {
        assert!(expected.contains(&kind), "no puzzle has {kind} solutions");
    }
    for solver in engines() {
        assert_eq!(solver.count_batch(&puzzles, Some(200)), expected, "{solver:?}");
        for (answer, count) in solver.solve_batch(&puzzles).iter().zip(&expected) {
            assert_eq!(answer.is_unique(), (count.found() > 0).then_some(count.found() == 1), "{solver:?}");
            assert_eq!(matches!(answer, Answer::Unsatisfiable(_)), count.found() == 0);
        }
    }
}

#[test]
fn an_answer_depends_on_neither_the_batch_nor_the_instruction_set() {
    let puzzles = classic_puzzles(400);
    for first in [false, true] {
        let expected = Solver::new().first(first).solve_batch(&puzzles);
        for (simd, size) in Simd::available().cartesian_product([1, 3, 400]) {
            let solver = Solver::new().engine(Engine::Kernel(simd)).first(first);
            assert_eq!(puzzles.chunks(size).flat_map(|batch| solver.solve_batch(batch)).collect_vec(), expected);
        }
    }
}

#[test]
fn nor_does_one_for_other_units_depend_on_the_batch() {
    let kinds: [(_, &[Rule], _); 4] =
        [(6, &[], 32), (9, &[Rule::Diagonal], 66), (9, &[Rule::AntiKnight], 72), (16, &[], 170)];
    for ((side, rules, most), (first, seed)) in kinds.into_iter().cartesian_product([(false, 0), (true, 0), (false, 1)])
    {
        let (grid, solver) = (Grid::new(side, None, rules).unwrap(), Solver::new().first(first).seed(seed));
        let puzzle = |index: usize| {
            let request = Request { holes: Some(most - index / 2), ..Request::default() };
            Generator::new(grid.clone(), request).unwrap().generate(index as u64).unwrap()
        };
        let puzzles = (0..40).map(puzzle).collect_vec();
        let expected = puzzles.iter().map(|puzzle| solver.solve(puzzle)).collect_vec();
        assert!(expected.iter().all(|answer| answer.solution().is_some()));
        for size in [3, 40] {
            assert_eq!(puzzles.chunks(size).flat_map(|batch| solver.solve_batch(batch)).collect_vec(), expected);
        }
    }
}

#[test]
fn a_batch_may_mix_sizes() {
    let puzzles = [9, 4, 9, 9, 6].map(|side| oracle::with_holes(&Grid::classic(side).unwrap(), 0.5, &mut rng(4)));
    assert_eq!(Solver::new().solve_batch(&puzzles), puzzles.iter().map(hallset::solve).collect_vec());
}

#[test]
fn counts_stay_exact_across_restarts() {
    // Dense pencil marks take many conflicts, and so restarts, before the first solution.
    let grid = Grid::classic(9).unwrap();
    for seed in 0..12 {
        let puzzle = oracle::with_marks(&grid, 7, 1.0, &mut rng(seed));
        let count = Solver::new().engine(Engine::Matching).seed(seed).count(&puzzle, Some(500));
        assert_eq!(count, hallset::count(&puzzle, Some(500)));
    }
}

#[test]
fn empty_grids_have_their_known_counts() {
    let count = |side, rules| hallset::count(&Puzzle::empty(&Grid::new(side, None, rules).unwrap()), None);
    assert_eq!(count(1, &[]), Count::Exact(1));
    assert_eq!(count(4, &[]), Count::Exact(288));
    assert_eq!(count(4, &[Rule::Diagonal]), Count::Exact(48));
    assert_eq!(count(5, &[Rule::Latin]), Count::Exact(161_280));
}

#[test]
fn grids_solve_at_every_mask_width() {
    for side in [25, 32, 33, 64, 65, 128, 129, 256] {
        let puzzle = oracle::with_holes(&Grid::classic(side).unwrap(), 0.85, &mut rng(5));
        assert!(hallset::solve(&puzzle).solution().is_some(), "side {side}");
    }
}

#[test]
fn a_large_hall_violation_does_not_stall_the_kernel() {
    // Seven cells of a row share six digits, and the many cells with fewer are guessed first.
    let grid = Grid::classic(9).unwrap();
    let mut marks = vec![DigitSet::up_to(9); 81];
    marks[72..79].fill(DigitSet::up_to(6));
    marks[0] = [8, 9].into();
    let puzzle = Puzzle::empty(&grid).with_marks(marks).unwrap();
    for solver in engines() {
        let Answer::Unsatisfiable(why) = solver.solve(&puzzle) else { panic!("{solver:?} did not refute it") };
        assert_eq!(why.describe(&puzzle), "in row 9, the digits 7, 8 and 9 fit only r9c8 and r9c9");
    }
}

#[test]
fn a_time_limit_gives_unknown_and_never_an_exact_count() {
    let empty = Puzzle::empty(&Grid::classic(9).unwrap());
    for solver in engines() {
        let count = solver.clone().time_limit(Duration::from_millis(20)).count(&empty, None);
        assert!(matches!(count, Count::Unknown(_, Stop::Time)), "{count:?}");
        assert_eq!(solver.time_limit(Duration::ZERO).solve(&empty), Answer::Unknown(Stop::Time));
    }
}

#[test]
fn another_thread_can_cancel() {
    let empty = Puzzle::empty(&Grid::classic(9).unwrap());
    for solver in engines() {
        let cancel = Cancel::new();
        let solver = solver.limits(Limits { time: None, cancel: cancel.clone() });
        let counts = std::thread::scope(|scope| {
            let counting = scope.spawn(|| solver.count_batch(vec![&empty; 40], None));
            std::thread::sleep(Duration::from_millis(10));
            cancel.cancel();
            counting.join().unwrap()
        });
        assert!(counts.iter().all(|count| matches!(count, Count::Unknown(_, Stop::Cancelled))));
    }
}

#[test]
fn the_seed_decides_which_solution_comes_first() {
    let empty = Puzzle::empty(&Grid::classic(16).unwrap());
    let solve = |seed| Solver::new().seed(seed).first(true).solve(&empty);
    assert_eq!(solve(1), solve(1));
    assert_ne!(solve(1), solve(2));
    assert_eq!(solve(1).is_unique(), None);
}
