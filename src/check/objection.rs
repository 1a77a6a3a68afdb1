//! How the checker rejects something.

use crate::limit::Stop;

pub(super) enum Objection {
    Flaw(String),
    Stop(Stop),
}

impl From<Stop> for Objection {
    fn from(stop: Stop) -> Self {
        Objection::Stop(stop)
    }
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
