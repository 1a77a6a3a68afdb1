//! Named sets of rules, and their fixpoints.

pub(crate) mod argument;
mod contradiction;
mod custom;
pub(crate) mod exclusion;
mod fixpoint;
mod inert;
mod intervals;
mod ladder;
mod meter;
mod parse;
pub(crate) mod primitives;
mod rounds;
mod rules;
mod rung;
mod runner;
mod shaving;
mod trial;

pub(crate) use contradiction::diagnose;
pub use contradiction::{Contradiction, Proof};
pub use custom::Strategy;
pub use fixpoint::Fixpoint;
pub use parse::SchemeError;
pub(crate) use rounds::{Rungs, Swept};
pub(crate) use rules::allows_uniqueness_patterns;
pub use rules::{Refusal, Scheme};
pub(crate) use rung::Rung;
pub(crate) use shaving::FullLadder;
pub(crate) use trial::Offer;

pub use crate::cost::{Cost, RuleCost};
