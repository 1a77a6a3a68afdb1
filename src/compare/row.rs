//! One scheme on one puzzle, as a row of a table.

use serde::Serialize;

use super::{Measurement, Totals};
use crate::model::Puzzle;
use crate::scheme::Scheme;
use crate::status::Status;

/// The columns of `compare --csv` that follow the puzzle's name and place. Those of the search are
/// `None` if there was none.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Row {
    pub cells: usize,
    pub givens: usize,
    pub scheme: String,
    pub status: Status,
    pub candidates_left: u64,
    #[serde(serialize_with = "crate::decimal::serialize")]
    pub seconds: f64,
    pub calls: u64,
    pub removals: u64,
    pub largest_hall_set: Option<usize>,
    pub search_status: Option<Status>,
    pub search_limited: Option<u64>,
    pub nodes: Option<u64>,
    pub failures: Option<u64>,
    pub search_calls: Option<u64>,
    pub search_removals: Option<u64>,
    #[serde(serialize_with = "crate::decimal::serialize")]
    pub search_seconds: Option<f64>,
}

impl Row {
    /// The row for what a scheme did on a puzzle.
    pub fn new(scheme: &Scheme, puzzle: &Puzzle, measurement: &Measurement) -> Self {
        let mut totals = Totals::default();
        totals.add(puzzle, measurement);
        let (work, search) = (measurement.cost.total(), totals.search.as_ref());
        Row {
            cells: puzzle.givens().len(),
            givens: puzzle.givens().iter().filter(|&&digit| digit != 0).count(),
            scheme: scheme.to_string(),
            status: Status::from(&measurement.fixpoint),
            candidates_left: totals.candidates_left,
            seconds: totals.seconds,
            calls: work.calls,
            removals: work.removals,
            largest_hall_set: measurement.cost.hall_sets.keys().last().copied(),
            search_status: measurement.search.as_ref().map(|(searched, _)| Status::from(&searched.answer)),
            search_limited: search.map(|search| search.limited),
            nodes: search.map(|search| search.nodes),
            failures: search.map(|search| search.failures),
            search_calls: search.map(|search| search.calls),
            search_removals: search.map(|search| search.removals),
            search_seconds: search.map(|search| search.seconds),
        }
    }
}
