//! One alldifferent constraint: both matchers and the Hall sets.

use hallset::graph::HallKind;
use hallset::propagate::Matcher;
use hallset::{Digit, DigitSet, HallSet, PermutationGraph};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::oracle::{assignments, rng, seeded};

type Graph = PermutationGraph<usize, Digit>;

fn sets(text: &str) -> Vec<DigitSet> {
    text.split(' ').map(|set| set.bytes().map(|digit| Digit::from(digit - b'0')).collect()).collect()
}

fn graph(cells: &[DigitSet]) -> Graph {
    Graph::from_sets(cells.iter().map(|set| set.iter()))
}

/// What both matchers leave, which must be the same.
fn prune(cells: &[DigitSet], matcher: &mut Matcher) -> Option<Vec<DigitSet>> {
    let mut fast = cells.to_vec();
    let fast = matcher.prune(&mut fast).then_some(fast);
    assert_eq!(graph(cells).prune().ok().map(|kept| kept.into_iter().map(DigitSet::from_iter).collect()), fast);
    fast
}

fn digits(graph: &Graph, set: &HallSet) -> DigitSet {
    set.values.ones().map(|value| graph.values()[value]).collect()
}

/// Checks the set against the definition, and returns how much larger its confined side is.
fn excess(cells: &[DigitSet], graph: &Graph, set: &HallSet) -> usize {
    let (digits, inside) = (digits(graph, set), set.cells.count_ones(..));
    match set.kind {
        HallKind::Chain => {
            assert!(set.cells.ones().all(|cell| (cells[cell] - digits).is_empty()));
            inside - digits.len()
        }
        HallKind::Pile => {
            assert_eq!(cells.len(), graph.values().len(), "a pile in a short unit");
            assert!(set.cells.zeroes().all(|cell| (cells[cell] & digits).is_empty()));
            digits.len() - inside
        }
    }
}

const WITH_PILE: &str = "1235 36 34 56 1789 5789 46 6789 14";

#[test]
fn the_worked_examples_prune_as_stated() {
    for (unit, pruned) in [
        ("1235 23 234 34 45", Some("1 23 234 34 5")),
        ("1237 36 34 14 567 46 27 89 89", Some("27 36 34 1 5 46 27 89 89")),
        (WITH_PILE, Some("2 36 34 5 789 789 46 789 1")),
        (&format!("{WITH_PILE} 46"), None),
        ("12 23", Some("12 23")),
    ] {
        assert_eq!(prune(&sets(unit), &mut Matcher::new(9)), pruned.map(sets), "{unit}");
    }
}

#[test]
fn the_worked_examples_have_the_stated_hall_sets() {
    let exclude = |cells: &[DigitSet], graph: &Graph, set: &HallSet| -> Vec<DigitSet> {
        let kept = |cell: usize| cells[cell].iter().filter(move |&digit| !set.excludes(cell, usize::from(digit) - 1));
        assert_eq!(excess(cells, graph, set), 0);
        (0..cells.len()).map(|cell| kept(cell).collect()).collect()
    };
    let mut cells = sets("1237 36 34 14 567 46 27 89 89");
    for (cell, digit, chain) in [(0, 3, "346"), (0, 1, "1")] {
        let graph = graph(&cells);
        let (set, _) = graph.witnesses(cell, digit - 1);
        assert_eq!(digits(&graph, &set), sets(chain)[0]);
        cells = exclude(&cells, &graph, &set);
    }
    assert_eq!(cells, sets("27 36 34 1 57 46 27 89 89"));

    let cells = sets(WITH_PILE);
    let unit = graph(&cells);
    let pile = unit.hall_sets().into_iter().find(|set| digits(&unit, set) == sets("789")[0]).unwrap();
    assert_eq!((pile.kind, exclude(&cells, &unit, &pile)), (HallKind::Pile, sets("1235 36 34 56 789 789 46 789 14")));

    let unit = graph(&sets(&format!("{WITH_PILE} 46")));
    let violator = unit.prune().unwrap_err();
    assert_eq!((violator.cells.ones().collect_vec(), digits(&unit, &violator)), (vec![1, 2, 6, 9], sets("346")[0]));
}

#[test]
fn a_triple_needs_no_cell_with_all_three_digits() {
    assert_eq!(prune(&sets("36 34 46 1346 1246"), &mut Matcher::new(6)), Some(sets("36 34 46 1 2")));
}

fn small_unit() -> impl Strategy<Value = Vec<DigitSet>> {
    (1..=7u16).prop_flat_map(|side| {
        let cell = prop::collection::vec(1..=side, 1..=4).prop_map(DigitSet::from_iter);
        prop::collection::vec(cell, usize::from(side).saturating_sub(2)..=usize::from(side) + 1)
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn both_matchers_equal_brute_force_support(cells in small_unit()) {
        let all = assignments(&cells, &|_, _| true);
        let support = (0..cells.len()).map(|cell| all.iter().map(|digits| digits[cell]).collect()).collect_vec();
        prop_assert_eq!(prune(&cells, &mut Matcher::new(7)), (!all.is_empty()).then_some(support));
    }

    #[test]
    fn hall_sets_justify_exactly_the_removals(cells in small_unit()) {
        let graph = graph(&cells);
        if let Some(violator) = graph.violator() {
            prop_assert_eq!(excess(&cells, &graph, &violator), 1);
            return Ok(());
        }
        let sets = graph.hall_sets();
        let limit = if cells.len() == graph.values().len() { cells.len() / 2 } else { cells.len() };
        prop_assert!(sets.iter().all(|set| excess(&cells, &graph, set) == 0 && set.size() <= limit));
        let excluded = graph.edges().iter().copied().filter(|&(cell, value)| sets.iter().any(|set| set.excludes(cell, value)));
        prop_assert_eq!(excluded.collect_vec(), graph.removals());

        let justified = graph.justifications();
        for (set, own) in &justified {
            prop_assert!(!own.is_empty() && own.iter().all(|&(cell, value)| set.excludes(cell, value)));
        }
        prop_assert_eq!(justified.into_iter().flat_map(|(_, own)| own).sorted().collect_vec(), graph.removals());
    }
}

/// One matcher serves each side throughout, so its matching is repaired after small changes,
/// after unrelated units and after failures.
#[test]
fn the_matchers_agree_at_every_mask_width() {
    let rng = &mut rng(2);
    for side in [9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256] {
        let mut matcher = Matcher::new(side.into());
        let (mut failures, mut changes) = (0, 0);
        for round in 0..12 {
            let mut digits = (1..=side).collect_vec();
            digits.shuffle(rng);
            digits.truncate(usize::from(side) - [0, 0, 1, 3][round % 4]);
            let cell =
                |&digit| (0..rng.random_range(0..4)).map(|_| rng.random_range(1..=side)).chain([digit]).collect();
            let mut cells: Vec<DigitSet> = digits.iter().map(cell).collect();
            for _ in 0..5 {
                match prune(&cells, &mut matcher) {
                    Some(pruned) => changes += usize::from(pruned != cells),
                    None => failures += 1,
                }
                let cell = rng.random_range(0..cells.len());
                cells[cell].remove(digits[cell]);
            }
        }
        assert!(failures > 0 && changes > 0, "side {side} tested too little");
    }
}
