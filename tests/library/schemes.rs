//! Fixpoints on the three views.

use hallset::{Digit, DigitSet, Fixpoint, Grid, Puzzle, Rule, Scheme};
use itertools::Itertools;
use proptest::prelude::*;

use crate::oracle::{self, rng, seeded};

const SCHEMES: [&str; 9] = [
    "bounds",
    "singles+range",
    "naked-single",
    "singles",
    "matching",
    "matching-digits",
    "matching-bands",
    "singles+matching-digits+matching-bands",
    "matching+matching-digits+matching-bands",
];

fn scheme(name: &str) -> Scheme {
    name.parse().unwrap()
}

fn assert_twins_agree(puzzle: &Puzzle, names: &[&str]) {
    for scheme in names.iter().copied().map(scheme) {
        assert_eq!(scheme.fixpoint(puzzle).candidates(), scheme.reference_fixpoint(puzzle), "{scheme}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_scheme_removes_a_digit_of_a_solution(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        assert_twins_agree(&puzzle, &SCHEMES);
        let solutions = oracle::solutions(&puzzle);
        for name in SCHEMES {
            let left = scheme(name).fixpoint(&puzzle).candidates();
            let survives = |digits: &Vec<Digit>| left.as_ref().is_some_and(|left| left.iter().zip(digits).all(|(set, &d)| set.contains(d)));
            prop_assert!(solutions.iter().all(survives), "{}", name);
        }
    }

    #[test]
    fn the_propagator_equals_the_reference(seed: u64, side in prop::sample::select(vec![6, 8, 9, 10, 12]), marks: bool) {
        let (grid, rng) = (Grid::classic(side).unwrap(), &mut rng(seed));
        let puzzle = if marks { oracle::with_marks(&grid, side / 2, 0.99, rng) } else { oracle::with_holes(&grid, 0.42, rng) };
        assert_twins_agree(&puzzle, &SCHEMES);
    }

    #[test]
    fn a_fixpoint_survives_transposing_and_relabelling(seed: u64) {
        let grid = Grid::classic(9).unwrap();
        let puzzle = oracle::with_marks(&grid, 5, 1.0, &mut rng(seed));
        let turn = |sets: &[DigitSet]| (0..81).map(|cell| sets[cell % 9 * 9 + cell / 9].iter().map(|d| 10 - d).collect()).collect_vec();
        let turned = Puzzle::empty(&grid).with_marks(turn(puzzle.marks().unwrap())).unwrap();
        for scheme in SCHEMES.map(scheme) {
            prop_assert_eq!(scheme.fixpoint(&turned).candidates(), scheme.fixpoint(&puzzle).candidates().map(|sets| turn(&sets)));
        }
    }
}

#[test]
fn the_propagator_equals_the_reference_where_masks_change_width() {
    for side in [32, 33, 64, 65, 128, 129] {
        let puzzle = oracle::with_marks(&Grid::classic(side).unwrap(), 2, 1.0, &mut rng(side as u64));
        assert_twins_agree(&puzzle, &SCHEMES[8..]);
    }
}

/// An empty grid in which `digit` 1 is taken from the cells that `lacks` names.
fn without_ones(grid: &Grid, lacks: impl Fn(usize, usize) -> bool) -> Puzzle {
    let side = grid.side();
    let marks =
        (0..side * side).map(|cell| DigitSet::up_to(side) - DigitSet::up_to(lacks(cell / side, cell % side).into()));
    Puzzle::empty(grid).with_marks(marks.collect()).unwrap()
}

fn removed(puzzle: &Puzzle, name: &str) -> usize {
    let before: usize = puzzle.marks().unwrap().iter().map(|set| set.len()).sum();
    before - scheme(name).fixpoint(puzzle).candidates_left()
}

#[test]
fn an_x_wing_is_in_the_digit_view_alone() {
    for side in [9, 33, 65, 129, 256] {
        let puzzle = without_ones(&Grid::classic(side).unwrap(), |r, c| r % (side - 1) == 0 && c % (side - 1) != 0);
        assert_eq!(removed(&puzzle, "matching-digits"), 2 * (side - 2));
        assert_eq!(removed(&puzzle, "matching+matching-bands"), 0);
    }
}

#[test]
fn two_boxes_locked_into_two_rows_are_in_the_band_view_alone() {
    let puzzle = without_ones(&Grid::classic(16).unwrap(), |r, c| (2..4).contains(&r) && c < 8);
    assert_eq!(removed(&puzzle, "matching-bands"), 2 * 8);
    assert_eq!(removed(&puzzle, "matching+matching-digits"), 0);
}

#[test]
fn a_view_that_cannot_be_matched_is_named() {
    let puzzle = without_ones(&Grid::new(7, None, &[Rule::Latin]).unwrap(), |r, c| r < 3 && c >= 2);
    assert!(matches!(scheme("matching").fixpoint(&puzzle), Fixpoint::Open(_)));
    let Fixpoint::Unsatisfiable(why) = scheme("matching-digits").fixpoint(&puzzle) else { panic!("not refuted") };
    assert!(
        why.describe(&puzzle)
            .ends_with("row 1, row 2 and row 3 each need a 1, but have it only in column 1 and column 2")
    );
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    for (name, nearest) in
        [("matchng", "matching"), ("singles+xwing", "x-wing"), ("subset:5", "subsets"), ("fish:x", "fish"), ("", "aic")]
    {
        assert!(
            name.parse::<Scheme>().unwrap_err().to_string().contains(&format!("did you mean {nearest:?}")),
            "{name}"
        );
    }
}
