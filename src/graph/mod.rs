//! The permutation graph of one alldifferent constraint, with its matching, components and
//! Hall sets. It knows nothing of Sudoku.
//!
//! This is Régin's method as the textbook has it, written to be read. Propagation uses a
//! bit-parallel twin, [`Matcher`](crate::propagate::Matcher).

mod hall;
mod permutation;

pub use hall::{HallKind, HallSet};
pub use permutation::{Node, PermutationGraph};
