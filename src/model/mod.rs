//! What a puzzle is: cells with candidates, and the rules and clues that hold among them.
//!
//! A [`Grid`] or a [`Model`] is what a person wrote. It lowers to a [`Layout`] of units, views and
//! primitives, which is all that the engines see. A [`Puzzle`] adds givens and candidates to a layout.
//! Cells, units and views are indices from 0; digits count from 1.

mod alphabet;
mod assemble;
pub mod clue;
pub(crate) mod condition;
mod digits;
mod error;
mod extras;
mod grid;
pub(crate) mod json;
mod layout;
mod lower;
mod place;
mod presolve;
pub(crate) mod primitive;
mod puzzle;
mod rule;
mod solution;
mod stating;
mod unit;
mod values;
mod variables;
mod view;

pub use crate::digit::Digit;
pub use alphabet::Alphabet;
pub use clue::{Cage, Clue, ClueKind};
pub use digits::{DigitSet, MAX_SIDE};
pub use error::ModelError;
use error::refuse;
pub use extras::Extras;
pub use grid::{BoxShape, Grid};
pub use layout::Layout;
pub(crate) use layout::Occurrence;
pub(crate) use place::place_name;
pub use place::{MAX_CELLS, Place};
pub(crate) use presolve::linear;
pub use primitive::Sum;
pub use puzzle::{Info, Puzzle};
pub use rule::Rule;
pub use solution::Solution;
pub use unit::{Unit, UnitKind};
pub use variables::Model;
pub use view::{View, ViewKind};
