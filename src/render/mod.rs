//! Grids, steps, reasons and permutation graphs as text, DOT and SVG.

mod board;
mod claim;
mod clues;
mod dot;
mod grid;
mod grounds;
mod narrator;
mod picture;
mod reason;
pub mod report;
#[doc(hidden)]
pub mod scene;
mod step;
#[cfg(feature = "python")]
mod step_picture;
mod style;
mod svg;
mod text;
mod through;
mod trace;
mod undrawn;
mod walls;

pub(crate) use board::board;
pub use dot::dot;
pub use grid::{Cells, Look};
pub(crate) use narrator::Narrator;
pub(crate) use reason::differing;
pub use reason::{differences, hall_set};
#[cfg(feature = "python")]
pub(crate) use step_picture::step_svg;
pub use svg::svg;
use text::escape;
pub use text::{csv_safe, printable};
pub(crate) use trace::conclusion;
pub use trace::{illustrate, trace};
pub use undrawn::undrawn;
