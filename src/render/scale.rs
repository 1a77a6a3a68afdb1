//! The measures of a drawn grid, in pixels.

pub(super) const CELL: usize = 56;
pub(super) const MARGIN: usize = 20;
