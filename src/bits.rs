//! Sets of up to 256 small numbers, in the narrowest word that holds them.

use std::fmt::Debug;
use std::hint::select_unpredictable;

use derive_more::with_trait::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::digit::{self, Digit};

/// A set of indices below the type's width, or of [digits](Digit).
pub(crate) trait Mask:
    Copy
    + Eq
    + Debug
    + Default
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const EMPTY: Self;

    fn bit(index: usize) -> Self;
    /// The indices `0..n`.
    fn below(n: usize) -> Self;
    fn has(self, index: usize) -> bool;
    fn count(self) -> usize;
    /// The least member of a set that is not empty.
    fn lowest(self) -> usize;
    /// The greatest member of a set that is not empty.
    fn highest(self) -> usize;
    fn without_lowest(self) -> Self;
    /// The members from 4 × `at` on, four of them, as the bits of a number.
    fn nibble(self, at: usize) -> usize;
    /// Drops whatever does not fit.
    fn narrow(wide: Wide) -> Self;
    fn widen(self) -> Wide;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    fn has_several(self) -> bool {
        !self.without_lowest().is_empty()
    }

    /// Itself if it has one member, and otherwise nothing.
    #[inline]
    fn if_single(self) -> Self {
        select_unpredictable(self.has_several(), Self::EMPTY, self)
    }

    #[inline]
    fn of(members: impl Iterator<Item = usize>) -> Self {
        members.fold(Self::EMPTY, |all, member| all | Self::bit(member))
    }

    /// The members in rising order.
    #[inline]
    fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let index = self.lowest();
            self = self.without_lowest();
            Some(index)
        })
    }

    #[inline]
    fn digit(digit: Digit) -> Self {
        Self::bit(digit::index(digit))
    }

    /// The digits from 1 to `digit`.
    #[inline]
    fn up_to(digit: Digit) -> Self {
        Self::below(digit.into())
    }

    #[inline]
    fn less_than(digit: Digit) -> Self {
        Self::below(digit::index(digit))
    }

    #[inline]
    fn has_digit(self, digit: Digit) -> bool {
        self.has(digit::index(digit))
    }

    /// The least digit of a set that is not empty.
    #[inline]
    fn least(self) -> Digit {
        digit::at(self.lowest())
    }

    /// The greatest digit of a set that is not empty.
    #[inline]
    fn greatest(self) -> Digit {
        digit::at(self.highest())
    }

    /// How many of its digits are less than `digit`.
    #[inline]
    fn rank(self, digit: Digit) -> usize {
        (self & Self::less_than(digit)).count()
    }

    /// The digits in rising order.
    #[inline]
    fn digits(self) -> impl Iterator<Item = Digit> + Clone {
        self.ones().map(digit::at)
    }
}

/// Evaluates `$body` with `$mask` naming the narrowest mask of at least `$width` bits.
macro_rules! with_mask {
    ($width:expr, $mask:ident => $body:expr) => {
        match $width {
            0..=32 => {
                type $mask = u32;
                $body
            }
            33..=64 => {
                type $mask = u64;
                $body
            }
            65..=128 => {
                type $mask = u128;
                $body
            }
            _ => {
                type $mask = $crate::bits::Wide;
                $body
            }
        }
    };
}
pub(crate) use with_mask;

macro_rules! word_mask {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            const EMPTY: Self = 0;

            #[inline]
            fn bit(index: usize) -> Self {
                1 << index
            }
            #[inline]
            fn below(n: usize) -> Self {
                !Self::MAX.checked_shl(n as u32).unwrap_or(0)
            }
            #[inline]
            fn has(self, index: usize) -> bool {
                self >> index & 1 == 1
            }
            #[inline]
            fn count(self) -> usize {
                self.count_ones() as usize
            }
            #[inline]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline]
            fn highest(self) -> usize {
                (self | 1).ilog2() as usize
            }
            #[inline]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline]
            fn nibble(self, at: usize) -> usize {
                (self >> (4 * at)) as usize % 16
            }
            #[inline]
            fn narrow(wide: Wide) -> Self {
                wide.0 as Self
            }
            #[inline]
            fn widen(self) -> Wide {
                Wide(self.into(), 0)
            }
        }
    )*};
}
word_mask!(u32, u64, u128);

/// 256 bits: the low half, then the high half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, BitAnd, BitOr, Not, BitAndAssign, BitOrAssign)]
pub(crate) struct Wide(u128, u128);

impl Mask for Wide {
    const EMPTY: Self = Wide(0, 0);

    #[inline]
    fn bit(index: usize) -> Self {
        if index < 128 { Wide(1 << index, 0) } else { Wide(0, 1 << (index - 128)) }
    }
    #[inline]
    fn below(n: usize) -> Self {
        Wide(u128::below(n), u128::below(n.saturating_sub(128)))
    }
    #[inline]
    fn has(self, index: usize) -> bool {
        if index < 128 { self.0.has(index) } else { self.1.has(index - 128) }
    }
    #[inline]
    fn count(self) -> usize {
        // Most sets are small, and x86-64 has no instruction for this among those that every processor has.
        if self.0 >> 64 | self.1 == 0 { (self.0 as u64).count() } else { self.0.count() + self.1.count() }
    }
    #[inline]
    fn lowest(self) -> usize {
        if self.0 != 0 { self.0.lowest() } else { 128 + self.1.lowest() }
    }
    #[inline]
    fn highest(self) -> usize {
        if self.1 != 0 { 128 + self.1.highest() } else { self.0.highest() }
    }
    #[inline]
    fn without_lowest(self) -> Self {
        if self.0 != 0 { Wide(self.0.without_lowest(), self.1) } else { Wide(0, self.1.without_lowest()) }
    }
    #[inline]
    fn nibble(self, at: usize) -> usize {
        if at < 32 { self.0.nibble(at) } else { self.1.nibble(at - 32) }
    }
    #[inline]
    fn narrow(wide: Wide) -> Self {
        wide
    }
    #[inline]
    fn widen(self) -> Wide {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn behaves_as_a_set<M: Mask>(width: usize) {
        for n in 0..=width {
            let mask = M::below(n);
            assert_eq!(mask.count(), n);
            assert!(mask.ones().eq(0..n));
            assert!(n == 0 || mask.highest() == n - 1);
            assert_eq!(mask.has_several(), n > 1);
            assert_eq!(M::narrow(mask.widen()), mask);
            assert!((0..width).all(|i| mask.has(i) == (i < n) && mask.meets(M::bit(i)) == (i < n)));
        }
    }

    #[test]
    fn every_width_behaves_as_a_set() {
        behaves_as_a_set::<u32>(32);
        behaves_as_a_set::<u64>(64);
        behaves_as_a_set::<u128>(128);
        behaves_as_a_set::<Wide>(256);
    }
}
