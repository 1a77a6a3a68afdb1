//! Totals over a collection. Its size does not grow with the collection's.

use itertools::Itertools;
use serde::Serialize;

use super::{Comparer, Measurement};
use crate::bits::Wide;
use crate::cost::Cost;
use crate::model::{DigitSet, Puzzle};
use crate::scheme::Fixpoint;
use crate::state::opening;

/// A comparison so far. But for the times, it does not depend on the order of the puzzles.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The puzzles measured.
    pub puzzles: u64,
    /// In the order given.
    pub schemes: Vec<SchemeTotals>,
    /// Each scheme with each later one.
    pub pairs: Vec<PairTotals>,
    /// For random grids, the totals at each percentage of givens, in rising order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sweep: Vec<Point>,
}

/// One scheme over the collection.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SchemeTotals {
    /// Its name.
    pub name: String,
    /// Its results.
    #[serde(flatten)]
    pub totals: Totals,
    /// What its rules did on the way to the fixpoints.
    #[serde(flatten)]
    pub cost: Cost,
}

/// Sums over puzzles. One that hit a limit is in every sum, with what it had reached.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// Fixpoints that are solutions.
    pub solved: u64,
    /// Fixpoints that are contradictions.
    pub unsatisfiable: u64,
    /// Fixpoints that a limit ended. Each counts the candidates that it began with as left.
    pub unknown: u64,
    /// The candidates of cells that still have several.
    pub candidates_left: u64,
    /// The time for the fixpoints.
    #[serde(serialize_with = "crate::decimal::serialize")]
    pub seconds: f64,
    /// The searches, if there were any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchTotals>,
}

/// Sums over searches.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SearchTotals {
    /// Those that found a solution.
    pub solved: u64,
    /// Those that a limit ended.
    pub limited: u64,
    /// The fixpoints computed.
    pub nodes: u64,
    /// Those that were contradictions.
    pub failures: u64,
    /// The rules' calls.
    pub calls: u64,
    /// The rules' removals.
    pub removals: u64,
    /// The time.
    #[serde(serialize_with = "crate::decimal::serialize")]
    pub seconds: f64,
}

/// How two schemes' fixpoints compare, as sets of candidates. A contradiction is the strongest.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct PairTotals {
    /// The earlier scheme.
    pub a: String,
    /// The later one.
    pub b: String,
    /// They leave the same.
    pub equal: u64,
    /// `a` leaves a strict subset.
    pub a_stronger: u64,
    /// `b` leaves a strict subset.
    pub b_stronger: u64,
    /// Each removes something that the other keeps.
    pub incomparable: u64,
    /// A limit ended one of them.
    pub unknown: u64,
    /// The smallest position where `b` is stuck and `a` removes more, and then the reverse.
    #[serde(skip)]
    pub separators: [Option<Separator>; 2],
}

/// A fixpoint of one scheme, from which another scheme removes more.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Separator {
    /// Its candidates left, and the index of its puzzle. The least such pair is kept.
    pub rank: (usize, u64),
    /// The puzzle, with the fixpoint as its pencil marks.
    pub position: Puzzle,
}

/// The random grids with one percentage of givens.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// The percentage.
    pub givens: u32,
    /// The puzzles measured.
    pub puzzles: u64,
    /// For each scheme in order.
    pub schemes: Vec<Totals>,
}

impl Summary {
    /// A summary of no puzzles.
    pub fn new(comparer: &Comparer) -> Self {
        let names = comparer.schemes.iter().map(ToString::to_string).collect_vec();
        let pair = |[a, b]: [&String; 2]| PairTotals { a: a.clone(), b: b.clone(), ..PairTotals::default() };
        let scheme =
            |name: &String| SchemeTotals { name: name.clone(), totals: Totals::default(), cost: Cost::default() };
        let pairs = names.iter().array_combinations().map(pair).collect();
        Summary { puzzles: 0, schemes: names.iter().map(scheme).collect(), pairs, sweep: Vec::new() }
    }

    /// Adds what [`Comparer::measure`] found. `givens` places a random grid in the sweep.
    pub fn add(&mut self, index: u64, puzzle: &Puzzle, givens: Option<u32>, measurements: &[Measurement]) {
        self.puzzles += 1;
        for (scheme, measurement) in self.schemes.iter_mut().zip(measurements) {
            scheme.totals.add(puzzle, measurement);
            scheme.cost.merge(&measurement.cost);
        }
        let left = measurements.iter().map(|one| (&one.fixpoint, one.fixpoint.candidates())).collect_vec();
        for (pair, [a, b]) in self.pairs.iter_mut().zip(left.iter().array_combinations()) {
            pair.add(index, puzzle, [a, b]);
        }
        let Some(givens) = givens else { return };
        let at = self.sweep.partition_point(|point| point.givens < givens);
        if self.sweep.get(at).is_none_or(|point| point.givens != givens) {
            self.sweep.insert(at, Point { givens, puzzles: 0, schemes: vec![Totals::default(); measurements.len()] });
        }
        self.sweep[at].puzzles += 1;
        for (totals, measurement) in self.sweep[at].schemes.iter_mut().zip(measurements) {
            totals.add(puzzle, measurement);
        }
    }
}

impl Totals {
    /// Adds one measurement.
    pub(super) fn add(&mut self, puzzle: &Puzzle, measurement: &Measurement) {
        self.seconds += measurement.seconds;
        self.candidates_left += measurement.fixpoint.candidates_left() as u64;
        match measurement.fixpoint {
            Fixpoint::Solved(_) => self.solved += 1,
            Fixpoint::Unsatisfiable(_) => self.unsatisfiable += 1,
            Fixpoint::Open(_) => {}
            Fixpoint::Unknown(_) | Fixpoint::Refused(_) => {
                self.unknown += 1;
                let opening = opening::<Wide>(puzzle).into_iter().map(|digits| DigitSet::from_mask(digits).len());
                self.candidates_left += opening.filter(|&size| size > 1).sum::<usize>() as u64;
            }
        }
        if let Some((searched, seconds)) = &measurement.search {
            let (search, work) = (self.search.get_or_insert_default(), searched.cost.total());
            search.solved += u64::from(searched.answer.solution().is_some());
            search.limited += u64::from(searched.stop.is_some());
            search.nodes += searched.nodes;
            search.failures += searched.failures;
            search.calls += work.calls;
            search.removals += work.removals;
            search.seconds += seconds;
        }
    }
}

impl PairTotals {
    fn add(&mut self, index: u64, puzzle: &Puzzle, sides: [&(&Fixpoint, Option<Vec<DigitSet>>); 2]) {
        if sides.iter().any(|(fixpoint, _)| matches!(fixpoint, Fixpoint::Unknown(_))) {
            self.unknown += 1;
            return;
        }
        let removes_more = |own: usize| match (&sides[own].1, &sides[1 - own].1) {
            (Some(own), Some(other)) => own.iter().zip(other).any(|(&own, &other)| !(other - own).is_empty()),
            (own, other) => own.is_none() && other.is_some(),
        };
        let gains = [removes_more(0), removes_more(1)];
        *match gains {
            [false, false] => &mut self.equal,
            [true, false] => &mut self.a_stronger,
            [false, true] => &mut self.b_stronger,
            [true, true] => &mut self.incomparable,
        } += 1;
        for own in (0..2).filter(|&own| gains[own]) {
            let (stuck, marks) = sides[1 - own];
            let rank = (stuck.candidates_left(), index);
            if self.separators[own].as_ref().is_none_or(|best| rank < best.rank) {
                let position = marks.clone().and_then(|marks| puzzle.clone().with_marks(marks).ok());
                self.separators[own] = position.map(|position| Separator { rank, position });
            }
        }
    }
}
