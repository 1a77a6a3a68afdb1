//! What a puzzle is: cells with candidates, units of cells that differ, and views.
//!
//! A [`Layout`] holds the constraints, and a [`Puzzle`] adds givens and candidates to one.
//! A [`Grid`] and a [`Model`] are the two ways to make a layout. Cells, units and views are
//! indices from 0; digits count from 1.

mod alphabet;
mod digits;
mod grid;
mod layout;
mod puzzle;
mod solution;
mod variables;

pub use alphabet::Alphabet;
pub use digits::{Digit, DigitSet};
pub use grid::{BoxShape, Grid, Rule};
pub use layout::{Layout, Unit, UnitKind, View, ViewKind};
pub use puzzle::{Info, Puzzle};
pub use solution::Solution;
pub use variables::Model;

/// The most digits that a puzzle may have, and so the largest side of a grid.
pub const MAX_SIDE: usize = 256;
/// The most cells that a puzzle may have.
pub const MAX_CELLS: usize = 65_536;

/// A description that does not make a puzzle. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub(crate) String);

/// Returns a [`ModelError`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::model::ModelError(format!($($message)*)))
    };
}
use refuse;
