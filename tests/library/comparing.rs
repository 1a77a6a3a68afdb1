//! Comparisons, search under a scheme, random grids and outside rules.

use std::collections::HashSet;
use std::sync::Arc;

use hallset::compare::{Comparer, Summary, differences, random_puzzle, test_soundness};
use hallset::model::Layout;
use hallset::solve::Branch;
use hallset::step::Candidate;
use hallset::{
    Answer, Digit, DigitSet, Explainer, Grid, Limits, Puzzle, Rule, Scheme, Search, Stop, Strategy, Verdict,
};
use itertools::Itertools;
use proptest::prelude::{prop, prop_assert, prop_assert_eq, proptest};

use crate::oracle::{self, rng, seeded};

fn scheme(name: &str) -> Scheme {
    name.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn search_under_any_scheme_equals_brute_force(seed: u64, branch in prop::sample::select(vec![Branch::FirstFail, Branch::InputOrder, Branch::Degree])) {
        let puzzle = oracle::small_puzzle(seed);
        let all = oracle::solutions(&puzzle);
        for name in ["value", "bounds", "range", "matching", "classic", "matching-digits+y-wing", "singles+shaving"] {
            let answer = Search { branch, ..Search::default() }.run(&scheme(name), &puzzle, &Limits::default()).unwrap().answer;
            prop_assert_eq!(answer.is_unique(), (!all.is_empty()).then_some(all.len() == 1), "{}", name);
            prop_assert_eq!(matches!(answer, Answer::Unsatisfiable(_)), all.is_empty());
        }
        let trace = Explainer::new().scheme(scheme("range+bounds")).explain(&puzzle).unwrap();
        prop_assert_eq!(hallset::check(&trace), Verdict::Valid);
    }

    /// The removals credited to the rules add up to those made, and equal schemes search alike.
    #[test]
    fn the_counters_are_consistent(seed: u64) {
        let puzzle = oracle::with_marks(&Grid::classic(8).unwrap(), 4, 1.0, &mut rng(seed));
        let schemes = ["matching", "singles+subsets", "matching+matching-digits+intersections"].map(scheme).to_vec();
        let measured = Comparer { search: Some(Search::default()), ..Comparer::new(schemes) }.measure(&puzzle).unwrap();
        let total = |sets: Vec<DigitSet>| sets.iter().map(|set| set.len() as u64).sum::<u64>();
        let marks = puzzle.marks().unwrap();
        let is_taken = |cell: usize, digit| marks[cell].len() > 1 && (0..64).any(|peer| puzzle.layout().sees(cell, peer) && marks[peer] == [digit].into());
        let opening = total((0..64).map(|cell| marks[cell].iter().filter(|&digit| !is_taken(cell, digit)).collect()).collect());
        for measurement in &measured {
            prop_assert_eq!(measurement.cost.total().removals, opening - total(measurement.fixpoint.candidates().unwrap()));
            prop_assert!(measurement.cost.hall_sets.keys().all(|size| (1..=4).contains(size)));
        }
        let tree = |index: usize| measured[index].search.as_ref().map(|(searched, _)| (searched.nodes, searched.failures));
        prop_assert_eq!(tree(0), tree(1));
    }
}

/// A naked triple in row 1 and an X-wing on the 9s, on an otherwise empty grid.
fn triple_and_x_wing(triple: bool, x_wing: bool) -> Puzzle {
    let mut marks = vec![DigitSet::up_to(9); 81];
    [0, 3, 6].into_iter().filter(|_| triple).for_each(|cell| marks[cell] = DigitSet::up_to(3));
    (36..45)
        .chain(72..81)
        .filter(|cell| x_wing && ![1, 4].contains(&(cell % 9)))
        .for_each(|cell| marks[cell] = DigitSet::up_to(8));
    Puzzle::empty(&Grid::classic(9).unwrap()).with_marks(marks).unwrap()
}

#[test]
fn pairs_are_judged_on_the_candidate_sets() {
    let comparer = Comparer::new(vec![scheme("matching"), scheme("x-wing")]);
    let mut summary = Summary::new(&comparer);
    let clash = hallset::parse("11..............").unwrap();
    let cases = [(true, true), (true, false), (true, false), (false, true), (false, false)]
        .map(|(a, b)| triple_and_x_wing(a, b));
    for (index, puzzle) in (1..).zip(cases.iter().chain([&clash])) {
        summary.add(index, puzzle, None, &comparer.measure(puzzle).unwrap());
    }
    let pair = &summary.pairs[0];
    assert_eq!([pair.equal, pair.a_stronger, pair.b_stronger, pair.incomparable], [2, 2, 1, 1]);
    assert_eq!((summary.schemes[0].cost.hall_sets[&3], summary.schemes[1].cost.hall_sets[&2]), (3, 2));
    for (separator, [stronger, stuck]) in pair.separators.iter().flatten().zip([[0, 1], [1, 0]]) {
        let moves = |index: usize| {
            comparer.schemes[index].fixpoint(&separator.position).candidates().as_deref() != separator.position.marks()
        };
        assert_eq!((moves(stronger), moves(stuck), separator.rank.1), (true, false, 1));
    }

    let found = differences(&comparer.schemes, &cases[0], &comparer.measure(&cases[0]).unwrap(), &Limits::default());
    let found = found
        .iter()
        .map(|one| (one.scheme, one.candidates.len(), one.step.as_ref().unwrap().technique.to_string()))
        .collect_vec();
    assert_eq!(found, [(0, 18, "chain-exclusion".into()), (1, 14, "x-wing".into())]);
}

#[test]
fn a_node_limit_gives_unknown() {
    let puzzle = hallset::parse(crate::explaining::HARD).unwrap();
    let searched = Search { node_limit: Some(5), ..Search::default() }
        .run(&scheme("singles"), &puzzle, &Limits::default())
        .unwrap();
    assert_eq!((searched.answer, searched.nodes), (Answer::Unknown(Stop::Nodes), 5));
}

fn full_grids(grid: &Grid, count: u64) -> impl Iterator<Item = Vec<Digit>> {
    (0..count).map(|seed| random_puzzle(grid, 100, seed, &Limits::default()).unwrap().unwrap().givens().to_vec())
}

#[test]
fn random_grids_are_well_mixed() {
    assert_eq!(full_grids(&Grid::classic(4).unwrap(), 4000).collect::<HashSet<_>>().len(), 288);
    // No relabelling or shuffle changes a grid's number of 2×2 subsquares. In a uniform Latin
    // square of order n there are about n(n − 1)/4.
    for grid in [Grid::classic(9).unwrap(), Grid::new(12, None, &[Rule::Latin]).unwrap(), Grid::classic(16).unwrap()] {
        let side = grid.side();
        let subsquares = |digits: Vec<Digit>| {
            let (at, lines) = (|r: usize, c: usize| digits[r * side + c], (0..side).array_combinations::<2>());
            lines
                .clone()
                .cartesian_product(lines)
                .filter(|&([r, s], [c, d])| at(r, c) == at(s, d) && at(r, d) == at(s, c))
                .count()
        };
        let counts = full_grids(&grid, 100).map(subsquares).collect_vec();
        let ratio = counts.iter().sum::<usize>() as f64 / 100.0 / (side * (side - 1) / 4) as f64;
        assert!(counts.iter().unique().count() >= 12 && (0.8..1.4).contains(&ratio), "side {side}: {ratio}");
    }
    let holes = random_puzzle(&Grid::classic(10).unwrap(), 37, 1, &Limits::default()).unwrap().unwrap();
    assert_eq!(holes.givens().iter().filter(|&&digit| digit != 0).count(), 37);
}

/// Hidden singles, which is right; or the same for a digit with two places, which is not.
struct Hidden(usize);

impl Strategy for Hidden {
    fn name(&self) -> &str {
        "mine"
    }

    fn deduce(&self, layout: &Layout, candidates: &[DigitSet]) -> Vec<Candidate> {
        let mut removals = vec![Candidate { cell: usize::MAX, digit: 0 }];
        for (unit, own) in layout.full_units().iter().cartesian_product(DigitSet::up_to(layout.digits()).iter()) {
            let places = unit.cells.iter().copied().filter(|&cell| candidates[cell].contains(own)).collect_vec();
            let others =
                |&cell: &usize| (candidates[cell] - [own].into()).iter().map(move |digit| Candidate { cell, digit });
            removals.extend(places.iter().take(usize::from(places.len() == self.0)).flat_map(others));
        }
        removals
    }
}

#[test]
fn an_outside_rule_is_named_compared_and_searched_with() {
    let own = Scheme::with_strategies("mine+pointing", &[Arc::new(Hidden(1))]).unwrap();
    let comparer =
        Comparer { search: Some(Search::default()), ..Comparer::new(vec![own.clone(), scheme("singles+pointing")]) };
    let puzzle = hallset::parse(include_str!("../inputs/line-rated.txt")).unwrap();
    let measured = comparer.measure(&puzzle).unwrap();
    assert!(measured[0].fixpoint == measured[1].fixpoint && measured[0].cost.rules["mine"].removals > 0);
    assert_eq!(measured[0].search.as_ref().unwrap().0.answer, hallset::solve(&puzzle));
    let trace = Explainer::new().scheme(own).explain(&puzzle).unwrap();
    assert!(matches!(hallset::check(&trace), Verdict::Flawed { reason, .. } if reason.contains("no witness")));
}

#[test]
fn an_unsound_rule_gets_a_small_counter_example() {
    assert_eq!(test_soundness(&Hidden(1), 200, 0), Ok(()));
    let found = test_soundness(&Hidden(2), 200, 0).unwrap_err();
    let marks = found.position.marks().unwrap();
    assert_eq!(found.solution.digits()[found.removed.cell], found.removed.digit);
    assert!(Hidden(2).deduce(found.position.layout(), marks).contains(&found.removed));
    assert!(marks.iter().map(|set| set.len() - 1).sum::<usize>() <= 8, "{marks:?}");
}
