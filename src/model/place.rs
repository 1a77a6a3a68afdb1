//! Where a cell lies on the board.

/// The most cells that a puzzle may have.
pub const MAX_CELLS: usize = 65_536;

/// A row and a column of the board, from 0.
pub type Place = (usize, usize);

/// `r2c5`.
pub(crate) fn place_name((row, column): Place) -> String {
    format!("r{}c{}", row.saturating_add(1), column.saturating_add(1))
}
