//! Makes puzzles to order, and takes redundant clues away.

mod clues;
mod dig;
mod draft;
mod error;
mod fill;
mod generator;
mod judge;
mod minimize;
mod request;
mod shapes;
mod steer;
mod symmetry;

pub use error::{Miss, RequestError};
pub use generator::Generator;
pub use minimize::{Minimizer, Spare, Unminimized};
pub use request::Request;
pub use symmetry::Symmetry;
