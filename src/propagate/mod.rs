//! Fast propagation: a propagator for each primitive, and the queue that runs them to a fixpoint with
//! singles, Hall intervals and the matcher's views.

mod alldifferent;
pub(crate) mod bitboards;
mod context;
mod diagram;
mod failure;
#[cfg(test)]
mod harness;
mod intervals;
mod linear;
mod matcher;
mod memo;
mod meter;
mod open_cells;
mod primitive_stage;
mod propagation;
mod propagators;
mod store;
mod strength;
mod table;
mod worklist;

pub(crate) use alldifferent::{AllDifferent, UnitGraph};
pub(crate) use context::{Context, Premise, Propagator, Pruning};
pub(crate) use failure::{Failure, Halt};
pub(crate) use intervals::{HallInterval, IntervalPruner, hall_intervals};
pub(crate) use linear::combinations;
pub use matcher::Matcher;
pub(crate) use meter::{Meter, Stage};
pub(crate) use propagation::Propagation;
pub(crate) use propagators::Propagators;
pub(crate) use strength::Strength;
pub(crate) use worklist::{PrimitiveAgenda, PrimitiveQueue, Worklist};
