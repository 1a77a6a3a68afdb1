//! The few vector operations that the kernel is written in.

use std::ops::{BitAnd, BitOr, BitXor};

/// A vector of 16-bit lanes. In a cell's vector, each lane is a set of candidates.
pub(super) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// The number of lanes, at most 32.
    const WIDTH: usize;

    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Wrapping.
    fn plus(self, other: Self) -> Self;
    /// Unsigned.
    fn saturating_minus(self, other: Self) -> Self;
    /// Unsigned.
    fn min(self, other: Self) -> Self;
    fn shift_left(self, bits: i32) -> Self;
    /// `self` where `test` is 0, and `other` elsewhere.
    fn if_zero_else(self, test: Self, other: Self) -> Self;
    /// The number of bits set, in lanes below 512.
    fn count(self) -> Self;
    /// One bit for each lane that is 0.
    fn zero_lanes(self) -> u32;
    fn lane(&self, index: usize) -> &u16;
    fn lane_mut(&mut self, index: usize) -> &mut u16;

    /// `self` where it has one bit, and 0 elsewhere.
    #[inline(always)]
    fn if_single(self) -> Self {
        // With b the lowest bit, this is (2b - 1) - (self - 1): b if self is b, else negative.
        let less = self.plus(Self::splat(u16::MAX));
        (self ^ less).saturating_minus(less)
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(Self::splat(u16::MAX))
    }
}

/// All nine digits.
pub(super) const ALL: u16 = 0x1ff;

/// Evaluates `$body` for 0, 1 and 2, into an array. A loop might not be unrolled, and a closure
/// might not be inlined, which would lose the caller's instruction set.
macro_rules! three {
    ($i:ident => $body:expr) => {
        [
            {
                let $i = 0;
                $body
            },
            {
                let $i = 1;
                $body
            },
            {
                let $i = 2;
                $body
            },
        ]
    };
}
pub(super) use three;
