//! How the checker rejects something.

use crate::limit::Stop;

#[derive(derive_more::From)]
pub(super) enum Objection {
    Flaw(String),
    #[from]
    Stop(Stop),
}

pub(super) type Checked<T = ()> = Result<T, Objection>;

/// Objects, with a formatted reason, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)*) => {
        if !$condition {
            return Err($crate::check::Objection::Flaw(format!($($reason)*)));
        }
    };
}
pub(super) use require;
