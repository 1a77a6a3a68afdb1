//! The consistency levels and shaving, against their definitions and against Gecode.

use std::time::Duration;

use hallset::compare::Comparer;
use hallset::solve::Branch;
use hallset::step::{Ending, Step, Witness};
use hallset::{DigitSet, Explainer, Fixpoint, Grid, Limits, Puzzle, Scheme, Search, Stop, Verdict, check, parse};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::explaining::HARD;
use crate::oracle::{self, rng, seeded};

type Domains = Vec<Vec<i64>>;

fn scheme(name: &str) -> Scheme {
    name.parse().unwrap()
}

fn fixpoint(name: &str, puzzle: &Puzzle) -> Option<Domains> {
    scheme(name).fixpoint(puzzle).candidates().map(|sets| oracle::values(puzzle, &sets))
}

/// Whether the cells can take different whole numbers between their bounds, none of them `taken`.
fn can_differ(cells: &[usize], domains: &Domains, taken: &mut Vec<i64>) -> bool {
    let Some((&cell, rest)) = cells.split_first() else { return true };
    (domains[cell][0]..=domains[cell][domains[cell].len() - 1]).any(|value| {
        let is_new = !taken.contains(&value);
        taken.push(value);
        let fits = is_new && can_differ(rest, domains, taken);
        taken.pop();
        fits
    })
}

/// The definitions. At every level a fixed value leaves its peers. For `range` each value, and for
/// `bounds` the least and greatest, needs an assignment of the others within their bounds. A trial
/// of shaving must survive the level and one trial less.
fn by_definition(level: &str, trials: usize, mut domains: Domains, constraints: &[Vec<usize>]) -> Option<Domains> {
    loop {
        let before = domains.clone();
        for (cell, values) in domains.iter_mut().enumerate() {
            values.retain(|&value| {
                let is_bound = value == before[cell][0] || Some(&value) == before[cell].last();
                let needs_support = level == "range" || (level == "bounds" && is_bound);
                let is_allowed = |cells: &Vec<usize>| {
                    let others = cells.iter().copied().filter(|&other| other != cell).collect_vec();
                    others.iter().all(|&other| before[other] != [value])
                        && (!needs_support || can_differ(&others, &before, &mut vec![value]))
                };
                let survives = || {
                    let mut assumed = before.clone();
                    assumed[cell] = vec![value];
                    by_definition(level, trials - 1, assumed, constraints).is_some()
                };
                constraints.iter().filter(|cells| cells.contains(&cell)).all(is_allowed) && (trials == 0 || survives())
            });
        }
        if domains.iter().any(Vec::is_empty) || domains == before {
            return (!domains.iter().any(Vec::is_empty)).then_some(domains);
        }
    }
}

/// Seven variables on values with gaps between them.
fn models() -> impl Strategy<Value = (Domains, Vec<Vec<usize>>)> {
    let pools = prop::sample::subsequence((-2..6).collect_vec(), 4..=7);
    let domains = pools.prop_flat_map(|pool| prop::collection::vec(prop::sample::subsequence(pool, 1..=4), 7));
    (domains, prop::collection::vec(prop::sample::subsequence((0..7).collect_vec(), 3..=6), 1..4))
}

/// The candidates at the end of a checked explanation.
fn explained(name: &str, puzzle: &Puzzle) -> Option<Domains> {
    let trace = Explainer::new().scheme(scheme(name)).explain(puzzle).unwrap();
    assert_eq!(check(&trace), Verdict::Valid, "{name}");
    let mut marks = (0..puzzle.layout().cells()).map(|cell| puzzle.domain(cell)).collect_vec();
    for step in &trace.steps {
        step.placements.iter().for_each(|placed| marks[placed.cell] = [placed.digit].into());
        step.eliminations.iter().for_each(|gone| _ = marks[gone.cell].remove(gone.digit));
    }
    let is_refuted = matches!(trace.ending, Ending::Unsatisfiable(_));
    (!is_refuted).then(|| fixpoint("value", &puzzle.clone().with_marks(marks).unwrap()).unwrap())
}

fn assert_level(level: &str, puzzle: &Puzzle, expected: &Option<Domains>) {
    let twin = scheme(level).reference_fixpoint(puzzle).map(|sets| oracle::values(puzzle, &sets));
    // A rule of one's own that does nothing makes the scheme run in rounds.
    let in_rounds = Scheme::with_strategies(&format!("{level}+idle"), &[std::sync::Arc::new(Idle)]).unwrap();
    let in_rounds = in_rounds.fixpoint(puzzle).candidates().map(|sets| oracle::values(puzzle, &sets));
    for found in [fixpoint(level, puzzle), twin, in_rounds, explained(level, puzzle)] {
        assert_eq!(&found, expected, "{level}");
    }
}

struct Idle;

impl hallset::Strategy for Idle {
    fn name(&self) -> &str {
        "idle"
    }

    fn deduce(&self, _: &hallset::model::Layout, _: &[DigitSet]) -> Vec<hallset::step::Candidate> {
        Vec::new()
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn each_level_equals_its_definition_on_models((domains, constraints) in models()) {
        let puzzle = oracle::model(&domains, &constraints);
        for level in ["value", "bounds", "range"] {
            assert_level(level, &puzzle, &by_definition(level, 0, domains.clone(), &constraints));
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_level_equals_its_definition_on_grids(seed: u64) {
        let puzzle = oracle::with_marks(&Grid::classic(6).unwrap(), 3, 0.93, &mut rng(seed));
        let units = puzzle.layout().units().iter().map(|unit| unit.cells.clone()).collect_vec();
        for level in ["value", "bounds", "range"] {
            let domains = oracle::values(&puzzle, puzzle.marks().unwrap());
            assert_level(level, &puzzle, &by_definition(level, 0, domains, &units));
        }
    }

    #[test]
    fn shaving_equals_its_definition_at_each_depth((domains, constraints) in models()) {
        let puzzle = oracle::model(&domains, &constraints);
        for (level, depth) in [("value", 1), ("value", 2), ("value", 3), ("bounds", 1)] {
            let (name, expected) = (format!("{level}+shaving:{depth}"), by_definition(level, depth, domains.clone(), &constraints));
            prop_assert_eq!([&fixpoint(&name, &puzzle), &explained(&name, &puzzle)], [&expected; 2], "{}", name);
        }
    }
}

#[test]
fn intervals_equal_their_twin_where_masks_change_width() {
    for (seed, digits) in (0..).zip([32, 33, 64, 65, 128, 129, 256]) {
        let rng = &mut rng(seed);
        let value = |digit: i64| digit + digit / 20;
        let near = |own: i64| {
            let low = (own - rng.random_range(0..3) / 2).max(0);
            (low..=(own + rng.random_range(0..4)).min(digits - 1)).map(value).collect()
        };
        let domains: Domains = (0..digits).map(near).collect();
        let puzzle = oracle::model(&domains, &[(0..domains.len()).collect()]);
        for level in ["bounds", "range"] {
            assert_eq!(scheme(level).fixpoint(&puzzle).candidates(), scheme(level).reference_fixpoint(&puzzle));
            assert_ne!(fixpoint(level, &puzzle), fixpoint("value", &puzzle));
        }
    }
}

#[test]
fn the_widest_gap_does_not_overflow() {
    let domains = vec![vec![i64::MIN, i64::MAX]; 300];
    assert_eq!(fixpoint("range", &oracle::model(&domains, &[(0..300).collect()])), Some(domains));
}

#[test]
fn search_trees_are_those_of_gecode() {
    let search = Search { branch: Branch::InputOrder, first: true, ..Search::default() };
    for (level, expected) in [("value", (477, 233)), ("bounds", (147, 68)), ("domain", (24, 7))] {
        let searched = search.run(&scheme(level), &parse(HARD).unwrap(), &Limits::default()).unwrap();
        assert_eq!((searched.nodes, searched.failures), expected, "{level}");
    }
}

#[test]
fn a_digit_with_no_place_fails_only_the_rules_that_read_places() {
    let mut marks = vec![DigitSet::up_to(9); 81];
    marks[..9].iter_mut().for_each(|digits| _ = digits.remove(5));
    let puzzle = Puzzle::empty(&Grid::classic(9).unwrap()).with_marks(marks).unwrap();
    for name in ["value", "bounds", "range", "value+shaving", "naked-subsets", "y-wing", "xy-chain", "cages"] {
        assert_eq!(scheme(name).fixpoint(&puzzle).candidates().as_deref(), puzzle.marks(), "{name}");
    }
    for name in ["singles", "hidden-pair", "pointing", "x-wing", "aic", "domain", "matching-bands", "contradiction"] {
        let Fixpoint::Unsatisfiable(why) = scheme(name).fixpoint(&puzzle) else { panic!("{name} does not fail") };
        assert_eq!(why.describe(&puzzle), "in row 1, the digit 5 fits no cell");
    }
}

#[test]
fn hall_intervals_are_counted_by_size() {
    let puzzle = oracle::model(&[vec![1, 2], vec![1, 2], vec![1, 2, 3, 4]], &[vec![0, 1, 2]]);
    for measured in Comparer::new(vec![scheme("bounds"), scheme("bounds+y-wing")]).measure(&puzzle).unwrap() {
        assert_eq!((measured.cost.rules["bounds"].removals, measured.cost.hall_sets), (2, [(2, 1)].into()));
    }
}

#[test]
fn two_levels_of_shaving_solve_what_one_cannot() {
    let (puzzle, twice) = (parse(HARD).unwrap(), scheme("singles+shaving:2"));
    assert!(matches!(scheme("singles+shaving").fixpoint(&puzzle), Fixpoint::Open(_)));
    assert_eq!(Search::default().run(&twice, &puzzle, &Limits::default()).unwrap().nodes, 1);

    fn depth(step: &Step) -> usize {
        let Witness::Argument { steps, .. } = &step.witness else { return 0 };
        1 + steps.iter().map(depth).max().unwrap_or(0)
    }
    let trace = Explainer::new().scheme(twice).explain(&puzzle).unwrap();
    assert!(matches!(trace.ending, Ending::Solved(_)));
    assert_eq!((trace.steps.iter().map(depth).max(), check(&trace)), (Some(2), Verdict::Valid));
}

#[test]
fn any_depth_of_shaving_ends_or_obeys_its_limit() {
    let deepest = scheme("singles+shaving:99999999999999999999999");
    assert!(matches!(deepest.fixpoint(&parse(HARD).unwrap()), Fixpoint::Solved(_)));
    assert_eq!(deepest.fixpoint(&Puzzle::empty(&Grid::classic(4).unwrap())).candidates_left(), 64);
    let limits = Limits { time: Some(Duration::from_millis(50)), ..Limits::default() };
    let free = oracle::model(&vec![vec![1, 2]; 20_000], &[]);
    assert_eq!(deepest.fixpoint_within(&free, &limits), Fixpoint::Unknown(Stop::Time));
}

#[test]
fn shaving_is_named_once() {
    for name in ["shaving+shaving", "singles+shaving:2+shaving"] {
        assert!(name.parse::<Scheme>().unwrap_err().to_string().contains("shaving:K"));
    }
    assert!("shaving:0".parse::<Scheme>().is_err());
}
