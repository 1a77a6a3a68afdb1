//! What the kernel is asked to do.

use crate::bits::Mask;
use crate::digit;
use crate::limit::Limits;
use crate::model::{BoxShape, Digit, Layout, Puzzle, Unit, UnitKind};
use crate::search::Goal;

/// Whether the puzzle has just the units that the kernel has built in.
pub(crate) fn suits(puzzle: &Puzzle) -> bool {
    puzzle.layout().grid().is_some_and(|grid| grid.is_classic_9x9())
}

/// Whether it is a 9×9 with 3×3 boxes, whatever else it has.
pub(super) fn has_classic_boxes(layout: &Layout) -> bool {
    layout.cells() == 81 && layout.grid().and_then(|grid| grid.boxes()) == Some(BoxShape { rows: 3, columns: 3 })
}

/// Whether the classic sweep has this unit of such a grid.
pub(super) fn is_built_in(unit: &Unit) -> bool {
    unit.kind.is_line() || matches!(unit.kind, UnitKind::Box(_))
}

/// Puzzles to search: classic ones, some that share a layout of units, or one with clues.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub puzzles: &'a [&'a Puzzle],
    pub goal: Goal,
    pub limits: &'a Limits,
    /// The guesses allowed for each solution of a puzzle, the next included.
    pub patience: u64,
}

/// Gives each cell the digits that its own given and marks allow.
#[inline(always)]
pub(super) fn write_root(puzzle: &Puzzle, position: &mut [u16]) {
    let all = u32::below(puzzle.layout().digits()) as u16;
    for (cell, &given) in position.iter_mut().zip(puzzle.givens()) {
        *cell = if given == 0 { all } else { (1u32 << (given & 31) >> 1) as u16 };
    }
    for (cell, marks) in position.iter_mut().zip(puzzle.marks().unwrap_or_default()) {
        *cell &= marks.mask::<u32>() as u16;
    }
}

/// The digits of a position in which every cell is fixed.
#[inline(always)]
pub(super) fn digits_of(position: &[u16]) -> Vec<Digit> {
    position.iter().map(|&bit| digit::of_bit(bit)).collect()
}
