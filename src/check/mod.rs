//! Replays a trace and judges each step from its witness alone.
//!
//! Nothing here uses the strategies, the propagators or the search: only the units, and each clue's own definition.

mod chain;
mod condition;
mod cover;
mod fillings;
mod marks;
mod replay;
mod uniqueness;

use crate::limit::Stop;
use marks::Marks;
pub use replay::{Verdict, check, check_within};

/// How the checker rejects something.
#[derive(derive_more::From)]
enum Objection {
    Flaw(String),
    Stop(Stop),
}

type Checked<T = ()> = Result<T, Objection>;

/// Objects, with a formatted reason, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)*) => {
        if !$condition {
            return Err($crate::check::Objection::Flaw(format!($($reason)*)));
        }
    };
}
use require;
