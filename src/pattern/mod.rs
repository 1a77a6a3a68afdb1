//! The named patterns. Each reads a position and reports steps; none uses the matcher.

mod agenda;
mod als;
mod chains;
mod choose;
mod collector;
mod colouring;
mod fish;
mod graph;
mod intersections;
mod links;
mod position;
mod registry;
mod singles;
mod subsets;
mod sue_de_coq;
mod turbot;
mod uniqueness;
mod wings;

pub(crate) use collector::{Collector, Flow, Sink, Want, every};
pub(crate) use graph::{LinkGraph, Links};
pub(crate) use position::{Checkpoint, Position, each, with_pattern_mask};
pub(crate) use registry::{ANY_LENGTH, TECHNIQUES, find};
pub(crate) use singles::Singles;
