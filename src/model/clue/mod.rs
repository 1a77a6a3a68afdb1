//! What a setter draws on a grid. A kind of clue states its meaning, its words and its picture in one place.

mod arrow;
mod between;
mod cage;
mod classes;
mod copies;
mod definition;
mod dots;
pub(crate) mod drawing;
mod equal_sums;
mod extremes;
mod geometry;
mod greater_than;
mod index;
mod list;
pub(crate) mod negative;
mod outside;
mod prelude;
mod quadruple;
mod renban;
mod sketch;
mod statement;
mod sum;
mod table;
mod thermometer;
mod whispers;

pub use cage::Cage;
pub(crate) use geometry::{Geometry, offset};
pub use list::*;
pub(crate) use sketch::{Sketch, Spot};
pub(crate) use statement::Statement;
