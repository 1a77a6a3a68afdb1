//! The one type of a digit. Whatever counts from 0 is a `usize`, and only this file turns the one into the other.

use std::ops::Range;

/// A digit, from 1 to the puzzle's side. Among givens, 0 is a blank.
pub type Digit = u16;

/// Where a digit stands in a mask or a table.
#[inline]
pub(crate) fn index(digit: Digit) -> usize {
    usize::from(digit) - 1
}

/// The digit that stands at an [`index`].
#[inline]
pub(crate) fn at(index: usize) -> Digit {
    index as Digit + 1
}

/// The digit whose [`index`] is that of a lone bit. It is read from a float's exponent, so that loops are vectorised.
#[inline(always)]
pub(crate) fn of_bit(bit: u16) -> Digit {
    ((f32::from(bit).to_bits() >> 23) as Digit).wrapping_sub(126)
}

/// The digit that is worth `number`, if a grid of this side has one.
#[inline]
pub(crate) fn worth(number: impl TryInto<usize>, side: usize) -> Option<Digit> {
    number.try_into().ok().filter(|number| (1..=side).contains(number)).map(|number| number as Digit)
}

/// A number of a file, for a puzzle to accept or refuse.
pub(crate) fn as_read(number: u32) -> Digit {
    number.try_into().unwrap_or(Digit::MAX)
}

/// The digits of a grid of this side.
#[inline]
pub(crate) fn all(side: usize) -> Range<Digit> {
    1..at(side)
}
