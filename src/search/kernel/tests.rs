//! Compares the instruction sets with each other, and with backtracking over the propagators.

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use strum::VariantArray;

use super::*;
use crate::digit;
use crate::limit::Limits;
use crate::model::clue::Sketch;
use crate::model::{Cage, ClueKind, Digit, Extras, Grid, Puzzle, Rule};
use crate::search::Goal;
use crate::search::backtrack::{self, Allowance};

const ENDLESS: Allowance = Allowance { seed: 0, patience: u64::MAX, effort_after_first: u64::MAX };

/// Some givens of a full grid, with cages and clues that it obeys, or in one puzzle of four nearly does.
fn puzzle(rng: &mut Pcg64Mcg) -> Puzzle {
    let rules = *[&[][..], &[], &[Rule::Diagonal], &[Rule::AntiKing], &[Rule::Windoku]].choose(rng).unwrap();
    let (plain, limits) = (Grid::new(9, None, rules).unwrap(), Limits::default());
    let (goal, allowance) = (Goal { limit: 1, keep: true }, Allowance { seed: rng.random(), ..ENDLESS });
    let digits: Vec<Digit> =
        backtrack::search(&Puzzle::empty(&plain), goal, allowance, &limits.start()).0.solutions[0].take().unwrap();
    let mut cells = (0..81).collect_vec();
    cells[..rng.random_range(0..81)].shuffle(rng);
    let cage = |run: &[usize]| {
        let own = run.iter().copied().unique_by(|&cell| digits[cell]).collect_vec();
        let sum =
            own.iter().map(|&cell| u32::from(digits[cell])).sum::<u32>() + u32::from(run[0] == 4 && own.len() > 3);
        Cage {
            cells: own.iter().map(|&cell| plain.place(cell)).collect(),
            sum: (!run[0].is_multiple_of(7)).then_some(sum),
        }
    };
    let cages = cells.chunks(rng.random_range(2..6)).take(rng.random_range(0..20)).map(cage).collect();
    let mut grid = Grid::with_extras(9, None, rules, Extras { cages, ..Extras::default() }).unwrap();
    for &kind in ClueKind::VARIANTS.sample(rng, 12).collect_vec() {
        let (taken, is_true) = (&Default::default(), rng.random_bool(0.98));
        let sketch = |_| {
            let (board, stretch) = (&grid, rng.random());
            kind.sketch(&mut Sketch { board, digits: &digits, rng, stretch, taken, wanted: Vec::new() })
        };
        let clue = (0..200).filter_map(sketch).find(|clue| grid.obeys(clue, &digits) == Ok(is_true));
        grid = Some(grid.clone().with_clues(clue).unwrap()).filter(|more| suits_clues(&more.layout())).unwrap_or(grid);
    }
    let share = rng.random_range(0.15..0.35);
    Puzzle::new(&grid, digits.iter().map(|&digit| if rng.random_bool(share) { digit } else { 0 }).collect()).unwrap()
}

#[test]
fn every_instruction_set_counts_as_backtracking_does() {
    let (limits, goal, mut counts) = (&Limits::default(), Goal { limit: 300, keep: false }, Vec::new());
    for seed in 0..200 {
        let puzzle = puzzle(&mut Pcg64Mcg::seed_from_u64(seed));
        let expected = backtrack::search(&puzzle, goal, ENDLESS, &limits.start()).0;
        let task = Task { puzzles: &[&puzzle.tightened()], goal, limits, patience: u64::MAX };
        let run = |simd| {
            // Pausing changes nothing.
            let mut search = shared(simd, task, seed % 2);
            (1..).map(|turn| search(turn * 50)).find(|(tally, _)| !tally.is_stalled()).unwrap()
        };
        assert_eq!(
            Simd::available().map(run).all_equal_value().map(|own| own.0).ok(),
            Some(expected.clone()),
            "{seed}"
        );
        counts.push(expected.count);
    }
    let share = |range: std::ops::Range<u64>| counts.iter().filter(|count| range.contains(count)).count();
    assert!(share(0..1) > 10 && share(1..2) > 10 && share(2..300) > 40, "{counts:?}");
}

/// The schedule at the width of AVX-512, on any processor.
#[test]
fn thirty_two_lanes_give_what_eight_do() {
    let grid = Grid::classic(9).unwrap();
    let digit = |cell: usize| digit::at((cell / 9 * 3 + cell / 27 + cell) % 9);
    let givens = |n: usize| {
        (0..81).map(|cell| if (cell * cell + n * cell + n) % 23 < n % 17 { digit(cell) } else { 0 }).collect()
    };
    let puzzles: Vec<_> = (0..200).map(|n| Puzzle::new(&grid, givens(n)).unwrap()).collect();
    let (puzzles, limits) = (&puzzles.iter().collect::<Vec<_>>(), &Limits::default());
    for goal in [Goal { limit: 2, keep: true }, Goal { limit: 100, keep: false }] {
        let task = Task { puzzles, goal, limits, patience: u64::MAX };
        let tallies = classic::search::<Pair<Pair<Portable>>>(task).0;
        assert_eq!(tallies, search(Simd::Portable, task).0);
        assert!(tallies.iter().any(|tally| tally.count == 1) && tallies.iter().any(|tally| tally.count == goal.limit));
    }
}

/// Grids of units: plain, with rules, with ragged regions, and overlapping on and off the borders of their boxes.
fn grids() -> impl Iterator<Item = Grid> {
    let rules: [&[Rule]; 5] =
        [&[], &[Rule::Latin], &[Rule::Diagonal], &[Rule::AntiKnight], &[Rule::Latin, Rule::AntiKing]];
    let plain =
        [1, 4, 6, 9, 12, 16].into_iter().cartesian_product(rules).map(|(side, rules)| Grid::new(side, None, rules));
    let regions = [[1, 1, 1, 2, 2], [1, 1, 3, 2, 2], [4, 3, 3, 3, 2], [4, 4, 3, 5, 5], [4, 4, 5, 5, 5]];
    let jigsaw = Extras { regions: regions.map(|row| row.map(Some).into()).into(), ..Extras::default() };
    let overlapping = |corner| Extras { subgrids: vec![(0, 0), corner], ..Extras::default() };
    let others = [(5, jigsaw), (9, overlapping((6, 6))), (6, overlapping((2, 3))), (6, overlapping((3, 4)))];
    let others = others.map(|(side, extras)| Grid::with_extras(side, None, &[], extras));
    plain.chain(others).map(Result::unwrap).filter(|grid| !grid.is_classic_9x9())
}

#[test]
fn other_units_count_as_backtracking_does() {
    let (limits, goal, mut counts) = (&Limits::default(), Goal { limit: 20, keep: false }, Vec::new());
    for grid in grids() {
        let (side, first) = (grid.side(), Goal { limit: 1, keep: true });
        let rng = &mut Pcg64Mcg::seed_from_u64(side as u64);
        let full = backtrack::search(&Puzzle::empty(&grid), first, ENDLESS, &limits.start()).0.solutions[0].take();
        let Some(full) = full else { continue };
        let puzzle = |_| {
            let share = 0.1 + side as f64 / 40.0 + rng.random_range(0.0..0.3);
            let mut givens = full.iter().map(|&digit| if rng.random_bool(share) { digit } else { 0 }).collect_vec();
            givens[0] = rng.random_range(0..digit::all(side).end);
            Puzzle::new(&grid, givens).unwrap()
        };
        let puzzles = (0..40).map(puzzle).collect_vec();
        let expected = puzzles.iter().map(|own| backtrack::search(own, goal, ENDLESS, &limits.start()).0).collect_vec();
        let task = Task { puzzles: &puzzles.iter().collect_vec(), goal, limits, patience: u64::MAX };
        for simd in Simd::available() {
            for (at, brief) in search(simd, task).0.into_iter().enumerate() {
                let whole = shared(simd, Task { puzzles: &task.puzzles[at..=at], ..task }, at as u64 % 2)(u64::MAX).0;
                assert!(whole == expected[at] && (brief == whole || brief.is_stalled()), "{grid:?} {simd} {at}");
                counts.extend((simd == Simd::Portable && !brief.is_stalled()).then_some(brief.count.min(2)));
            }
        }
    }
    assert!(counts.into_iter().counts().into_values().filter(|&count| count > 80).count() == 3);
}
