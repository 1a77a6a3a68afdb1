//! What a puzzle is: cells with candidates, units of cells that differ, views and sums.
//!
//! A [`Layout`] holds the constraints, and a [`Puzzle`] adds givens and candidates to one.
//! A [`Grid`] and a [`Model`] are the two ways to make a layout. Cells, units and views are
//! indices from 0; digits count from 1.

mod alphabet;
mod digits;
mod extras;
mod grid;
mod layout;
mod lower;
mod puzzle;
mod rule;
mod solution;
mod sum;
mod unit;
mod variables;

pub use alphabet::Alphabet;
pub use crate::bits::Digit;
pub use digits::DigitSet;
pub(crate) use extras::place_name;
pub use extras::{Cage, Extras, Place};
pub use grid::{BoxShape, Grid};
pub(crate) use layout::Seat;
pub use layout::{Layout, View, ViewKind};
pub use puzzle::{Info, Puzzle};
pub use rule::Rule;
pub use solution::Solution;
pub use sum::Sum;
pub(crate) use sum::Terms;
pub use unit::{Unit, UnitKind};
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
