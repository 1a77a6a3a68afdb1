//! The pairs of digits that two cells may hold.

use std::sync::Arc;

use crate::bits::{Mask, Wide};
use crate::digit::{self, Digit};

/// For each of the two cells, each four digits and each set of those: the digits of the other cell that go with
/// one of the set.
pub(in crate::model) type Supports = Arc<[Vec<[Wide; 16]>; 2]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    pub cells: [usize; 2],
    pub(in crate::model) supports: Supports,
}

impl Table {
    pub(in crate::model) fn supports_of(side: usize, allows: impl Fn(Digit, Digit) -> bool) -> Supports {
        let mut supports = [(); 2].map(|()| vec![[Wide::EMPTY; 16]; side.div_ceil(4)]);
        for (a, b) in itertools::iproduct!(0..side, 0..side).filter(|&(a, b)| allows(digit::at(a), digit::at(b))) {
            supports[0][a / 4][1 << (a % 4)] |= Wide::bit(b);
            supports[1][b / 4][1 << (b % 4)] |= Wide::bit(a);
        }
        for row in supports.iter_mut().flatten() {
            (1..16usize).for_each(|set| row[set] = row[set & (set - 1)] | row[1 << set.trailing_zeros()]);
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
        self.supports_of_any(side, M::digit(digit))
    }

    /// The same if it holds any of these.
    #[inline]
    pub fn supports_of_any<M: Mask>(&self, side: usize, digits: M) -> M {
        let rows = self.supports[side].iter().enumerate();
        rows.fold(M::EMPTY, |all, (at, row)| all | M::narrow(row[digits.nibble(at)]))
    }
}
