//! The pairs of digits that two cells may hold.

use std::sync::Arc;

use crate::bits::Mask;
use crate::model::{Digit, DigitSet};

/// For each of the two cells and each of its digits, the digits of the other that go with it.
pub(super) type Supports = Arc<[Vec<DigitSet>; 2]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub cells: [usize; 2],
    pub(super) supports: Supports,
}

impl Table {
    /// The same for the tables of a layout that allow the same pairs.
    pub fn relation(&self) -> usize {
        Arc::as_ptr(&self.supports).addr()
    }

    /// What the other cell may hold if the cell on this `side` holds `digit`.
    #[inline]
    pub fn supports<M: Mask>(&self, side: usize, digit: Digit) -> M {
        self.supports[side][usize::from(digit) - 1].mask()
    }
}
