//! The pairs of digits that two cells may hold.

use std::sync::Arc;

use crate::bits::Mask;
use crate::model::{Digit, DigitSet};

/// For each of the two cells and each of its digits, the digits of the other that go with it.
pub(in crate::model) type Supports = Arc<[Vec<DigitSet>; 2]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    pub cells: [usize; 2],
    pub(in crate::model) supports: Supports,
}

impl Table {
    pub(in crate::model) fn supports_of(side: usize, allows: impl Fn(Digit, Digit) -> bool) -> Supports {
        let mut supports = [vec![DigitSet::EMPTY; side], vec![DigitSet::EMPTY; side]];
        for (a, b) in itertools::iproduct!(1..=side as Digit, 1..=side as Digit).filter(|&(a, b)| allows(a, b)) {
            supports[0][usize::from(a) - 1].insert(b);
            supports[1][usize::from(b) - 1].insert(a);
        }
        Arc::new(supports)
    }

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
