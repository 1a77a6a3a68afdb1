//! What the kernel is asked to do.

use crate::limit::Limits;
use crate::model::Puzzle;
use crate::search::Goal;

/// Whether the puzzle has just the units that the kernel has built in.
pub(crate) fn suits(puzzle: &Puzzle) -> bool {
    puzzle.layout().grid().is_some_and(|grid| grid.is_classic_9x9())
}

/// A batch of classic 9×9 puzzles to search, or one with clues.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub puzzles: &'a [&'a Puzzle],
    pub goal: Goal,
    pub limits: &'a Limits,
    /// The guesses allowed for each solution of a puzzle, the next included.
    pub patience: u64,
}
