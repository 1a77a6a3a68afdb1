//! Ratings: their invariance, their rungs, and the puzzles that get none.

use hallset::generate::{Generator, Request};
use hallset::model::Place;
use hallset::rate::{Rated, Rating, RatingTier, rate_within};
use hallset::solve::Improper;
use hallset::{BoxShape, Cage, Digit, Extras, Fixpoint, Grid, Limits, Puzzle, Rule, Scheme, Stop, rate};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::oracle::{rng, seeded, small_variant, solutions};

fn made(side: usize, rules: &[Rule], request: Request, seed: u64) -> Puzzle {
    Generator::new(Grid::new(side, None, rules).unwrap(), request).unwrap().seed(seed).generate(0).unwrap()
}

/// The puzzle turned or reflected at random, and with its digits renamed unless it has sums. A
/// plain grid's lines are shuffled too.
fn disguised(puzzle: &Puzzle, seed: u64) -> Puzzle {
    let (grid, rng) = (puzzle.layout().grid().unwrap(), &mut rng(seed));
    let (side, old, transposes) = (grid.side(), grid.extras(), rng.random_bool(0.5));
    let is_plain = *old == Extras::default() && grid.rules().iter().all(|&rule| rule == Rule::Latin);
    let shape = grid.boxes().unwrap_or(BoxShape { rows: 1, columns: 1 });
    let [down, across] = [shape.rows, shape.columns].map(|group| {
        let mut groups = (0..side).collect_vec().chunks(group).map(Vec::from).collect_vec();
        groups.iter_mut().for_each(|lines| lines.shuffle(rng));
        groups.shuffle(rng);
        match (is_plain, rng.random_bool(0.5)) {
            (true, _) => groups.concat(),
            (_, true) => (0..side).rev().collect(),
            _ => (0..side).collect(),
        }
    });
    let moved = |(r, c): Place| if transposes { (across[c], down[r]) } else { (down[r], across[c]) };
    let mut digits = (0..=side as Digit).collect_vec();
    digits[1..=if old.cages.is_empty() { side } else { 1 }].shuffle(rng);

    let (mut regions, mut givens) = (old.regions.clone(), vec![0; grid.cells()]);
    for cell in 0..grid.cells() {
        let ((r, c), (row, column)) = (grid.place(cell), moved(grid.place(cell)));
        givens[row * side + column] = digits[usize::from(puzzle.givens()[cell])];
        regions.iter_mut().skip(row).take(1).for_each(|line| line[column] = old.regions[r][c]);
    }
    let cage = |cage: &Cage| Cage { cells: cage.cells.iter().map(|&place| moved(place)).collect(), sum: cage.sum };
    let extras = Extras { regions, cages: old.cages.iter().rev().map(cage).collect(), ..Extras::default() };
    let boxes =
        grid.boxes().map(|own| if transposes { BoxShape { rows: own.columns, columns: own.rows } } else { own });
    Puzzle::new(&Grid::with_extras(side, boxes, grid.rules(), extras).unwrap(), givens).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_rating_does_not_depend_on_labels_or_orientation(seed: u64) {
        let plain = Request::default();
        let puzzle = match seed % 16 {
            0 => made(6, &[], plain, seed),
            1 => made(7, &[Rule::Latin], plain, seed),
            2 => made(8, &[Rule::Diagonal], plain, seed),
            3 => made(7, &[Rule::Latin], Request { jigsaw: true, ..plain }, seed),
            4..=6 => made(9, &[], Request { killer: true, ..plain }, seed),
            7 => made(10, &[], plain, seed),
            8 => made(9, &[Rule::AntiKing], plain, seed),
            9 | 10 => made(9, &[], Request { ratings: Some(7.6..=9.3), ..plain }, seed),
            11 => made(9, &[], Request { ratings: Some(4.0..=6.9), ..plain }, seed),
            _ => made(9, &[], plain, seed),
        };
        let rated = rate(&puzzle).unwrap();
        for disguise in 0..2 {
            prop_assert_eq!(rate(&disguised(&puzzle, seed ^ disguise)), Ok(rated));
        }
    }

    #[test]
    fn just_the_puzzles_with_one_solution_are_rated(seed: u64) {
        let puzzle = small_variant(seed);
        match (solutions(&puzzle).len(), rate(&puzzle)) {
            (0, Err(Improper::Unsatisfiable(_))) | (1, Ok(Rated::At(_))) | (2.., Err(Improper::Multiple(_))) => {}
            other => prop_assert!(false, "{other:?}"),
        }
    }

    /// The schemes share none of the ladder's chains.
    #[test]
    fn the_rungs_reach_as_far_as_their_schemes(seed: u64) {
        let puzzle = made(8, &[Rule::Latin, Rule::AntiKing], Request::default(), seed % 40);
        let classic = made(9, &[], Request::default(), seed);
        let solves = |puzzle, rules: &str| matches!(rules.parse::<Scheme>().unwrap().fixpoint(puzzle), Fixpoint::Solved(_));
        let value = |puzzle| rate(puzzle).unwrap().rating().value();
        prop_assert_eq!(solves(&classic, "singles+intersections+subsets:3+fish:3"), value(&classic) < 4.0 || rate(&classic).unwrap().rating().technique() == "hidden-triple");
        prop_assert!(!solves(&classic, "singles") || value(&classic) <= 2.3);
        prop_assert!(seed % 10 != 0 || !solves(&puzzle, "singles+shaving") || value(&puzzle) <= 9.3);
        prop_assert!(value(&classic) < 7.6 || !solves(&classic, "singles+x-chain+xy-chain"));
    }
}

#[test]
fn the_lowest_rungs_are_told_apart() {
    for (text, value, technique) in [
        ("1243342143122134", 0.0, "none"),
        (".243342143122134", 1.0, "last-cell"),
        ("1.....2..3.....4", 1.2, "hidden-single"),
    ] {
        let rating = rate(&hallset::parse(text).unwrap()).unwrap().rating();
        assert_eq!((rating.value(), rating.technique(), rating.tier()), (value, technique, RatingTier::Easy));
    }
}

#[test]
fn the_ladder_rises_and_the_tiers_cover_it() {
    assert!(Rating::all().tuple_windows().all(|(lower, higher)| lower < higher && lower.value() <= higher.value()));
    assert!(Rating::all().all(|rating| rating.tier().ratings().contains(&rating.value())));
    let page = include_str!("../../docs/rating.md");
    assert!(Rating::all().all(|rating| page.contains(&format!("`{}`", rating.technique()))));
}

#[test]
fn a_limit_gives_no_rating() {
    let limits = Limits::default();
    limits.cancel.cancel();
    assert_eq!(rate_within(&made(9, &[], Request::default(), 0), &limits), Err(Improper::Unknown(Stop::Cancelled)));
}
