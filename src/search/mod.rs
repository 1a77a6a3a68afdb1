//! The search engines. Each finds solutions up to a limit, and says whether it saw them all.

mod backtrack;
mod combinations;
pub(crate) mod cover;
pub(crate) mod kernel;
pub(crate) mod learn;
mod plan;
mod portfolio;
mod race;
mod stats;
mod walk;

pub(crate) use plan::{Plan, Route, SMALL};
pub(crate) use portfolio::Team;
pub(crate) use race::Threads;
pub use stats::{GuessStats, LearningStats, OpenStats, Stats, WalkStats};

use crate::limit::{Clock, Stop};
use crate::model::{Digit, Puzzle};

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
    fn add_if_new(&mut self, goal: Goal, digits: impl FnOnce() -> Vec<Digit>) {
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

/// Looks for two solutions. Above 16 digits the effort is bounded.
pub(crate) fn two_solutions(puzzle: &Puzzle, clock: Clock) -> Tally {
    let (cells, digits) = (puzzle.layout().cells(), puzzle.layout().digits());
    // Beyond 160×160, the same work takes ten times as long.
    let effort = if cells > 160 * 160 { 0.1 } else { 1.0 };
    let plan = Plan {
        limits: clock.remaining(),
        effort: (digits > SMALL || cells > 64 * 64).then_some(effort),
        ..Plan::default()
    };
    plan.search(puzzle, Goal { limit: 2, keep: true }, &mut Stats::default())
}
