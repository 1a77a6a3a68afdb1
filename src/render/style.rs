//! ANSI colours, and the measures of a drawn grid.

/// In pixels.
pub(super) const CELL: usize = 56;
pub(super) const MARGIN: usize = 20;

pub(super) const GREEN: &str = "\x1b[1;32m";
pub(super) const RED: &str = "\x1b[1;31m";
pub(super) const BOLD: &str = "\x1b[1m";
pub(super) const CYAN: &str = "\x1b[36m";
pub(super) const RESET: &str = "\x1b[0m";
