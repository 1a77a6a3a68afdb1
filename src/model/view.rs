//! The graphs that one digit makes between units.

use super::Unit;

/// Which graph a [`View`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViewKind {
    /// Rows against columns. Its Hall sets are fish. The cells of each unit are in the order of
    /// the units on the other side.
    Digit,
    /// The lines of a band or stack against its boxes. Its Hall sets are locked candidates.
    Band,
}

/// Two families of disjoint full units that cover the same cells.
///
/// The cells of any one digit match the left units one to one with the right units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// Which graph this is.
    pub kind: ViewKind,
    /// The units on the left.
    pub left: Vec<usize>,
    /// The units on the right.
    pub right: Vec<usize>,
    /// For each cell of each left unit in turn, the index in `right` of its other unit.
    pub(crate) crossing: Vec<u8>,
}

impl View {
    pub(super) fn new(kind: ViewKind, left: Vec<usize>, right: Vec<usize>, units: &[Unit]) -> Self {
        let cells_of = |&unit: &usize| &units[unit].cells;
        let mut right_of = vec![0; right.iter().flat_map(cells_of).max().map_or(0, |last| last + 1)];
        for (index, unit) in right.iter().enumerate() {
            cells_of(unit).iter().for_each(|&cell| right_of[cell] = index as u8);
        }
        let crossing = left.iter().flat_map(cells_of).map(|&cell| right_of[cell]).collect();
        View { kind, left, right, crossing }
    }
}
