//! The few constraints that all clues lower to.

mod kinds;
mod linear;
mod list;
mod lowered;
mod source;
mod table;

pub(crate) use kinds::Primitive;
pub(crate) use linear::{Linear, Term};
pub(crate) use list::Primitives;
pub(crate) use lowered::Lowered;
pub(crate) use source::Source;
pub use source::Sum;
pub(crate) use table::Table;
