//! The few constraints that the engines propagate.

mod diagram;
mod kinds;
mod linear;
mod list;
mod source;
mod table;

pub(crate) use diagram::{Diagram, MOST_TRACKED, Nodes};
pub(crate) use kinds::Primitive;
pub(crate) use linear::{Crossings, Linear, Term};
pub(crate) use list::Primitives;
pub(crate) use source::Source;
pub use source::Sum;
pub(crate) use table::Table;
