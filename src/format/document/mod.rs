//! Formats in which a whole input is one document.

pub(super) mod dzn;
mod opensudoku;
mod xcsp;
pub(super) mod xml;
