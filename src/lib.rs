//! A Sudoku and alldifferent engine built on bipartite matching.
//!
//! Solve a puzzle of any side, in any [format](mod@format):
//!
//! ```
//! let puzzle = hallset::parse(
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
//! )?;
//! let answer = hallset::solve(&puzzle);
//! assert!(answer.solution().unwrap().to_string().starts_with("534678912"));
//! assert_eq!(answer.is_unique(), Some(true));
//! # Ok::<(), hallset::ReadError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read puzzles | [`parse`], [`format::Reader`], [`Puzzle::new`] |
//! | Solve and count | [`solve()`], [`count`], and [`Solver`] for limits, engines and batches |
//! | Build a variant | [`Grid::with_extras`], [`Grid::with_clues`], [`model::clue`] |
//! | Find what makes a puzzle unsolvable, or what its solutions allow | [`Solver::conflict`], [`Solver::true_candidates`] |
//! | Write other formats | [`format::Target`] |
//! | Ask about one puzzle again and again | [`Prover`] |
//! | Deduce without guessing | [`Scheme`] |
//! | Explain step by step, and check the steps | [`explain()`], [`Explainer`], [`step`], [`check()`] |
//! | Rate a puzzle; make or minimize one | [`rate()`]; [`generate`] |
//! | Compare schemes, or try a rule of your own | [`compare`], [`Search`], [`Strategy`] |
//! | Prune one constraint | [`PermutationGraph`] with witnesses, [`propagate::Matcher`] for speed |
//! | Solve a problem with no grid | [`Model`] |
//! | Print and draw | [`render`] |

#[doc(hidden)]
pub mod api;
mod bits;
pub mod check;
pub mod compare;
mod cost;
mod decimal;
mod digit;
mod explain;
pub mod format;
pub mod generate;
pub mod graph;
mod limit;
mod lists;
pub mod model;
mod names;
mod pattern;
pub mod propagate;
#[cfg(feature = "python")]
mod python;
pub mod rate;
mod reference;
pub mod render;
pub mod scheme;
mod search;
pub mod solve;
mod state;
pub mod status;
pub mod step;
#[cfg(test)]
mod testing;

/// Keeps the README's code true.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use check::{Verdict, check};
pub use explain::{Explainer, explain};
pub use format::{ReadError, parse};
pub use graph::{HallSet, PermutationGraph};
pub use limit::{Cancel, Limits, Stop};
pub use model::{BoxShape, Cage, Digit, DigitSet, Extras, Grid, Model, ModelError, Puzzle, Rule, Solution};
pub use rate::rate;
pub use scheme::{Fixpoint, Scheme, Strategy};
pub use solve::{Answer, Assumed, Assumption, Count, Engine, Prover, Search, Solver, Uniqueness, count, solve};
