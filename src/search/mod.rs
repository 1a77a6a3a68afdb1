//! The search engines. Each finds solutions up to a limit, and says whether it saw them all.

mod backtrack;
mod batch;
pub(crate) mod bitboard;
mod combinations;
pub(crate) mod cover;
pub(crate) mod kernel;
pub(crate) mod learn;
mod plan;
mod portfolio;
mod race;
mod small;
mod stats;
mod tally;
pub(crate) mod walk;
mod weights;

pub(crate) use plan::{Plan, Route, SMALL, two_solutions};
pub(crate) use portfolio::Members;
pub(crate) use race::Threads;
pub(crate) use small::SmallFixpoint;
pub use stats::{GuessStats, LearningStats, OpenStats, Stats, WalkStats};
pub(crate) use tally::{Goal, Resumable, Tally};
pub(crate) use weights::Weights;
