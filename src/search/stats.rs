//! What the engines did for one puzzle.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

/// What each engine did for one puzzle; `None` for one that did not run. It displays on one line.
///
/// With several threads, these are the figures of the one that gave the answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The kernel, for small grids.
    pub kernel: Option<GuessStats>,
    /// Backtracking on bitboards, for a small grid with clues.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bitboards: Option<GuessStats>,
    /// Backtracking over the matcher.
    pub matching: Option<GuessStats>,
    /// What propagation left for the walk and the learner.
    pub open: Option<OpenStats>,
    /// The walk.
    pub walk: Option<WalkStats>,
    /// Clause learning.
    pub learning: Option<LearningStats>,
    /// The threads that joined in, besides the caller's.
    pub helpers: usize,
    /// The work of the portfolio, and of a search for a small grid that is not classic.
    #[serde(skip)]
    pub(crate) work: u64,
}

/// The work of a backtracking search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GuessStats {
    /// The digits that it tried.
    pub guesses: u64,
}

/// The size of a puzzle after propagation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpenStats {
    /// The cells with several candidates.
    pub cells: usize,
    /// Their candidates.
    pub candidates: usize,
}

/// The work of the walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WalkStats {
    /// The moves that it considered.
    pub proposals: u64,
    /// Those that it made.
    pub moves: u64,
    /// The fewest empty cells that it saw. It is 0 if the walk found a solution.
    pub fewest_empty: usize,
    /// The chance of a move that evicts two candidates, as last tuned.
    #[serde(serialize_with = "crate::decimal::serialize")]
    pub temperature: f64,
}

/// The work of clause learning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LearningStats {
    /// The candidates that it tried.
    pub decisions: u64,
    /// The contradictions that it learnt from.
    pub conflicts: u64,
    /// The times that it started again.
    pub restarts: u64,
    /// The Hall sets that it used in learning.
    pub hall_reasons: u64,
    /// The learnt clauses that it holds.
    pub clauses: usize,
    /// The usual number of decision levels in a recent clause.
    #[serde(serialize_with = "crate::decimal::serialize")]
    pub glue: f64,
    /// The solutions that it came to.
    pub solutions: u64,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.kernel.map(|own| format!("kernel: {} guesses", own.guesses)),
            self.bitboards.map(|own| format!("bitboards: {} guesses", own.guesses)),
            self.matching.map(|own| format!("matching: {} guesses", own.guesses)),
            self.open.map(|own| format!("propagation left {} candidates in {} cells", own.candidates, own.cells)),
            self.walk.map(|WalkStats { proposals, moves, fewest_empty, temperature }| {
                let reached = if fewest_empty == 0 { "solved".into() } else { format!("{fewest_empty} cells short") };
                format!("walk: {reached}, {moves} moves of {proposals} proposed, temperature {temperature:.2e}")
            }),
            self.learning.map(|LearningStats { decisions, conflicts, restarts, hall_reasons, glue, solutions, .. }| {
                format!(
                    "learning: {solutions} found, {conflicts} conflicts, {decisions} decisions, {restarts} restarts, \
                     {hall_reasons} Hall reasons, glue {}",
                    crate::decimal::tenths(glue)
                )
            }),
            (self.helpers > 0).then(|| format!("{} threads", self.helpers + 1)),
        ];
        write!(f, "{}", parts.iter().flatten().format("; "))
    }
}
