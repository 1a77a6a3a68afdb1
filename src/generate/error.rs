//! A request that is refused or not met.

use crate::limit::Stop;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Miss {
    /// It is proved that the rules allow no full grid.
    #[error("no grid obeys these rules")]
    NoGrid,
    /// No full grid that was tried had a place for every kind of clue.
    #[error("the grid has no room for clues of all those kinds")]
    NoRoom,
    /// A limit came before any puzzle could be judged.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A limit came before a puzzle met the request.
    #[error("{stop}, and none of {tried} puzzles met the request; the nearest {nearest}")]
    NotFound {
        /// The limit.
        stop: Stop,
        /// The number of puzzles that were judged.
        tried: u64,
        /// How the nearest fell short.
        nearest: String,
    },
}

/// A request that contradicts itself or its grid. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RequestError(pub(super) String);
