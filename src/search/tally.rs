//! What a search is after, and what it found.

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

impl Tally {
    /// Counts a solution, unless it is the one that is kept already.
    pub(super) fn add_if_new(&mut self, goal: Goal, digits: impl FnOnce() -> Vec<Digit>) {
        if goal.keep {
            let digits = Some(digits());
            if digits == self.solutions[0] {
                return;
            }
            self.solutions[self.count as usize] = digits;
        }
        self.count += 1;
    }
}
