//! Digits and sets of them.

use std::fmt;
use std::ops::Sub;

use crate::bits::{Mask, Wide};
use crate::digit::Digit;

/// The most digits that a puzzle may have, and so the largest side of a grid.
pub const MAX_SIDE: usize = 256;

/// A set of digits from 1 to 256.
///
/// ```
/// use hallset::DigitSet;
///
/// let odd = DigitSet::from([1, 3, 5]);
/// assert_eq!((odd & DigitSet::up_to(2)).single(), Some(1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, derive_more::BitAnd, derive_more::BitOr)]
pub struct DigitSet(Wide);

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: Self = DigitSet(Wide::EMPTY);

    /// The digits from 1 to `side`.
    #[inline]
    pub fn up_to(side: usize) -> Self {
        DigitSet(Wide::below(side.min(MAX_SIDE)))
    }

    /// Whether `digit` is in the set.
    #[inline]
    pub fn contains(self, digit: Digit) -> bool {
        (1..=MAX_SIDE).contains(&digit.into()) && self.0.has_digit(digit)
    }

    /// Adds a digit.
    ///
    /// # Panics
    /// If `digit` is not from 1 to 256.
    #[inline]
    pub fn insert(&mut self, digit: Digit) {
        assert!((1..=MAX_SIDE).contains(&digit.into()), "{digit} is not a digit from 1 to {MAX_SIDE}");
        self.0 |= Wide::digit(digit);
    }

    /// Takes a digit out, and says whether it was there.
    #[inline]
    pub fn remove(&mut self, digit: Digit) -> bool {
        let present = self.contains(digit);
        if present {
            self.0 &= !Wide::digit(digit);
        }
        present
    }

    /// The number of digits.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count()
    }

    /// Whether there is no digit.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The digit, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        if self.0.has_several() { None } else { self.iter().next() }
    }

    /// The digits in rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        self.0.digits()
    }

    #[inline]
    pub(crate) fn mask<M: Mask>(self) -> M {
        M::narrow(self.0)
    }

    #[inline]
    pub(crate) fn from_mask<M: Mask>(mask: M) -> Self {
        DigitSet(mask.widen())
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        let mut set = DigitSet::EMPTY;
        digits.into_iter().for_each(|digit| set.insert(digit));
        set
    }
}

impl<const N: usize> From<[Digit; N]> for DigitSet {
    fn from(digits: [Digit; N]) -> Self {
        digits.into_iter().collect()
    }
}

impl Sub for DigitSet {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        DigitSet(self.0 & !other.0)
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl serde::Serialize for DigitSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
