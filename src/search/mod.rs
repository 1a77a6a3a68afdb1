//! The search engines. Each finds solutions up to a limit, and says whether it saw them all.

pub(crate) mod backtrack;
pub(crate) mod kernel;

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

/// The propagation steps that the question of a second solution may take. Up to 16×16 it is
/// always settled.
pub(crate) fn uniqueness_effort(puzzle: &Puzzle) -> u64 {
    if puzzle.layout().digits() <= 16 { u64::MAX } else { 10_000_000 }
}

/// Looks for two solutions, with no more than [`uniqueness_effort`] in all.
pub(crate) fn two_solutions(puzzle: &Puzzle, clock: Clock) -> Tally {
    let goal = Goal { limit: 2, keep: true };
    if kernel::suits(puzzle) {
        return kernel::search(
            kernel::Simd::best(),
            kernel::Task { puzzles: &[puzzle], goal, limits: &clock.remaining() },
        )
        .remove(0);
    }
    let settings = backtrack::Settings { seed: 0, effort: uniqueness_effort(puzzle), effort_after_first: u64::MAX };
    backtrack::search(puzzle, goal, settings, clock)
}
