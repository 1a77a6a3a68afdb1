//! The few vector operations that the kernel is written in.

use derive_more::with_trait::{BitAnd, BitOr, BitXor};

/// A vector of 16-bit lanes. In a cell's vector, each lane is a set of candidates.
pub(super) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// The number of lanes, at most 32.
    const WIDTH: usize;

    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Wrapping.
    fn plus(self, other: Self) -> Self;
    /// Wrapping.
    fn minus(self, other: Self) -> Self;
    /// Unsigned.
    fn saturating_minus(self, other: Self) -> Self;
    /// Unsigned.
    fn min(self, other: Self) -> Self;
    fn shift_left(self, bits: i32) -> Self;
    fn shift_right(self, bits: i32) -> Self;
    /// The entry that the low four bits pick, in lanes below 128. The first entry must be 0.
    fn look_up(self, table: [u8; 16]) -> Self;
    /// `self` where `test` is 0, and `other` elsewhere.
    fn if_zero_else(self, test: Self, other: Self) -> Self;
    /// The number of bits set.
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

/// Sixteen lanes as four rows of four. The first three rows and columns turn round, and the rest stay.
pub(super) trait Square: Lanes {
    fn of(lanes: [u16; 16]) -> Self;
    /// Each lane takes what is on its right.
    fn left(self) -> Self;
    /// Each lane takes what is below it.
    fn up(self) -> Self;
    /// The least of all lanes.
    fn least(self) -> u16;
}

/// Two vectors as one of twice the width.
#[derive(Clone, Copy, BitAnd, BitOr, BitXor)]
pub(super) struct Pair<L>(pub L, pub L);

/// Defines methods that do the same in each half.
macro_rules! in_halves {
    ($($name:ident($($vector:ident),* $(; $plain:ident: $type:ty)?)),*) => {$(
        #[inline(always)]
        fn $name(self $(, $vector: Self)* $(, $plain: $type)?) -> Self {
            Pair(self.0.$name($($vector.0),* $($plain)?), self.1.$name($($vector.1),* $($plain)?))
        }
    )*};
}

impl<L: Lanes> Lanes for Pair<L> {
    const WIDTH: usize = 2 * L::WIDTH;

    in_halves!(without(other), plus(other), minus(other), saturating_minus(other), min(other), count());
    in_halves!(shift_left(; bits: i32), shift_right(; bits: i32), look_up(; table: [u8; 16]), if_zero_else(test, other));

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Pair(L::splat(value), L::splat(value))
    }
    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0.zero_lanes() | self.1.zero_lanes() << L::WIDTH
    }
    #[inline(always)]
    fn lane(&self, index: usize) -> &u16 {
        if index < L::WIDTH { &self.0 } else { &self.1 }.lane(index % L::WIDTH)
    }
    #[inline(always)]
    fn lane_mut(&mut self, index: usize) -> &mut u16 {
        if index < L::WIDTH { &mut self.0 } else { &mut self.1 }.lane_mut(index % L::WIDTH)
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
