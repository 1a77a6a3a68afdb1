//! Why a description is no puzzle.

/// A description that does not make a puzzle. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub(crate) String);

/// Returns a [`ModelError`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::model::ModelError(format!($($message)*)))
    };
}
pub(super) use refuse;
