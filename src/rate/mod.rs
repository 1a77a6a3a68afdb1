//! Rates a puzzle on the scale of Sukaku Explainer, whatever its labels and orientation.

mod chains;
mod climb;
mod dynamic;
mod ladder;
mod primitives;
mod rated;
mod rating;
mod shortest;
mod singles;
mod trials;

pub(crate) use climb::{Climb, ClimbOptions, climb};
pub use rated::{Rated, rate, rate_within};
pub use rating::{Rating, RatingTier};
