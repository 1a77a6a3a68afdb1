//! Requests and their outcomes, which the command, the server and Python only translate.
//!
//! Each option is one field. Its name is the flag and the keyword, and its comment is the help.
//! The module serves those three, and changes with them.

mod compare;
mod count;
mod decode;
mod explain;
mod generate;
mod minimize;
mod options;
mod propagate;
mod rate;
mod request;
mod solve;

pub use compare::CompareRequest;
pub use count::{CountOutcome, CountRequest};
pub use decode::{OptionError, decode, seconds};
pub use explain::{ExplainOutcome, ExplainRequest};
pub use generate::{BoardOptions, GenerateRequest, Holes};
pub use minimize::{MinimizeOutcome, MinimizeRequest};
pub use options::{BranchOptions, EngineOptions, ReadOptions, RunContext, RunOptions};
pub use propagate::PropagateRequest;
pub use rate::RateRequest;
pub use request::{PuzzleOutcome, PuzzleRequest};
pub use solve::{SolveOutcome, SolveRequest};
