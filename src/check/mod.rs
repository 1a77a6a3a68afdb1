//! Replays a trace and judges each step from its witness alone.
//!
//! Nothing here uses the strategies, the propagators or the search: only the units, and each clue's own definition.

mod chain;
mod clue;
mod cover;
mod fillings;
mod marks;
mod objection;
mod replay;
mod sum;
mod uniqueness;

use marks::Marks;
use objection::{Checked, Objection, require};
pub use replay::{Verdict, check, check_within};
