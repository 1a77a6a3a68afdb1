//! The search engines. Each finds solutions up to a limit, and says whether it saw them all.

pub(crate) mod backtrack;
pub(crate) mod kernel;

use crate::limit::Stop;
use crate::model::Digit;

/// What a search is after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// Stop at this many solutions. At least 1.
    pub limit: u64,
    /// Whether the solutions are wanted, or only their number. The limit is then at most 2.
    pub keep: bool,
}

/// What a search found. Its solutions have not been verified yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// At most the goal's limit. Exact if below it and there was no stop.
    pub count: u64,
    pub solutions: [Option<Vec<Digit>>; 2],
    pub stop: Option<Stop>,
}
