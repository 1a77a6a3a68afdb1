//! How a propagation ends short of a fixpoint.

use crate::limit::Stop;
use crate::model::Digit;

/// Where propagation met a contradiction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// The cell has no candidate.
    Cell(usize),
    /// The full unit has no place for the digit.
    Place { unit: usize, digit: Digit },
    /// The unit's cells cannot all differ.
    Unit(usize),
    /// The view has no perfect matching for the digit.
    View { view: usize, digit: Digit },
    /// The primitive cannot hold.
    Primitive(usize),
}

/// Why propagation did not reach a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::From)]
pub(crate) enum Halt {
    Failure(Failure),
    Stop(Stop),
}
