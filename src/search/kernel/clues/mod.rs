//! The kernel on one grid with clues: sums, pairs, sets of digits and further units.
//!
//! Every sweep prunes every clue, a little less than its propagator would. That takes a few times as
//! many guesses as the bitboards, each at a small part of the cost.

mod compile;
mod digits;
mod prune;

pub(crate) use compile::suits_clues;
pub(super) use prune::Clues;
