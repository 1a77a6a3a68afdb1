//! Matching and the patterns share no code, and must still reach the same fixpoints.

use hallset::{DigitSet, Grid, Puzzle, Scheme};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::oracle::{self, rng, seeded};

fn fixpoint(scheme: &str, puzzle: &Puzzle) -> Option<Vec<DigitSet>> {
    scheme.parse::<Scheme>().unwrap().fixpoint(puzzle).candidates()
}

/// Loose pencil marks with Hall sets of any size planted in a row and among the 1s.
fn planted(side: usize, seed: u64) -> Puzzle {
    let (grid, rng) = (Grid::classic(side).unwrap(), &mut rng(seed));
    let full = oracle::full_grid(&grid, rng);
    let density = rng.random_range(0.25..0.8);
    let cell = |&own| (1..=side as u16).filter(|&digit| digit == own || rng.random_bool(density)).collect();
    let mut marks: Vec<DigitSet> = full.iter().map(cell).collect();
    let mut lines = (0..side).collect_vec();
    lines.shuffle(rng);
    lines.truncate(rng.random_range(2..side - 1));
    let chain: DigitSet = lines.iter().map(|&column| full[column]).collect();
    lines.iter().for_each(|&column| marks[column] = marks[column] & chain);
    let covers = (0..side * side)
        .filter(|cell| full[*cell] == 1 && lines.contains(&(cell / side)))
        .map(|cell| cell % side)
        .collect_vec();
    for (row, column) in lines.iter().cartesian_product(0..side).filter(|(_, column)| !covers.contains(column)) {
        marks[row * side + column].remove(1);
    }
    if rng.random_bool(0.1) {
        marks[lines[0]].remove(full[lines[0]]);
    }
    Puzzle::empty(&grid).with_marks(marks).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn matching_equals_subsets_and_fish_up_to_half_the_side(seed: u64, side in prop::sample::select(vec![4, 6, 8, 9, 10, 12, 14, 15, 16])) {
        let (puzzle, half) = (planted(side, seed), side / 2);
        prop_assert_eq!(fixpoint("matching", &puzzle), fixpoint(&format!("singles+subsets:{half}"), &puzzle));
        prop_assert_eq!(fixpoint("singles+matching-digits", &puzzle), fixpoint(&format!("singles+fish:{half}"), &puzzle));
    }

    #[test]
    fn band_matching_equals_intersections_with_3x3_boxes(seed: u64) {
        let puzzle = planted(9, seed);
        prop_assert_eq!(fixpoint("singles+matching-bands", &puzzle), fixpoint("singles+intersections", &puzzle));
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn no_fixpoint_depends_on_labels_or_on_the_order_of_rules(seed: u64) {
        let grid = Grid::classic(9).unwrap();
        let puzzle = oracle::with_holes(&grid, 0.38, &mut rng(seed));
        let start = fixpoint("singles", &puzzle).unwrap();
        let turn = |sets: &[DigitSet]| (0..81).map(|cell| sets[(8 - cell % 9) * 9 + cell / 9].iter().map(|d| d % 9 + 1).collect()).collect_vec();
        let turned = Puzzle::empty(&grid).with_marks(turn(&start)).unwrap();
        for names in ["singles+xyz-wing+w-wing", "singles+finned-fish+simple-colouring+empty-rectangle", "singles+sue-de-coq+als-xz+remote-pairs", "classic+shaving", "singles+patterns"] {
            let reversed = names.split('+').rev().join("+");
            prop_assert_eq!(fixpoint(&reversed, &turned), fixpoint(names, &puzzle).map(|sets| turn(&sets)), "{}", names);
        }
    }
}

#[test]
fn from_side_10_matching_can_beat_quads() {
    let mut marks = vec![DigitSet::up_to(10); 100];
    [0, 1, 2, 5, 6].into_iter().for_each(|cell| marks[cell] = DigitSet::up_to(5));
    let puzzle = Puzzle::empty(&Grid::classic(10).unwrap()).with_marks(marks.clone()).unwrap();
    assert_eq!(fixpoint("singles+subsets", &puzzle), Some(marks));
    assert_eq!(fixpoint("matching", &puzzle).unwrap()[9], [6, 7, 8, 9, 10].into());
}

#[test]
fn the_positions_in_the_manual_separate_their_schemes() {
    let manual = include_str!("../../docs/matching-vs-patterns.md");
    let views = "matching+matching-bands+matching-digits";
    for (text, stuck, stronger) in [
        (include_str!("../../docs/findings/matching-beats-quads.json"), "singles+subsets", "matching"),
        (
            include_str!("../../docs/findings/bands-beat-intersections.json"),
            "singles+intersections",
            "singles+matching-bands",
        ),
        (include_str!("../../docs/findings/y-wing-beats-matching.json"), views, &format!("{views}+y-wing")),
    ] {
        let puzzle = hallset::parse(text).unwrap();
        assert_eq!(fixpoint(stuck, &puzzle).as_deref(), puzzle.marks());
        let trace = hallset::Explainer::new().scheme(stronger.parse().unwrap()).explain(&puzzle).unwrap();
        assert!(manual.contains(&trace.steps[0].describe(&puzzle)));
    }
}
