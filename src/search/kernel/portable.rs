//! Lanes in the 128-bit vectors that the target always has, such as SSE2 or NEON.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use wide::u16x8;

use super::lanes::Lanes;

/// `N` vectors of eight lanes. More than one is for testing the wider schedules anywhere.
#[derive(Clone, Copy)]
pub(super) struct Portable<const N: usize>([u16x8; N]);

impl<const N: usize> Portable<N> {
    #[inline(always)]
    fn zip(self, other: Self, op: impl Fn(u16x8, u16x8) -> u16x8) -> Self {
        Portable(from_fn(|part| op(self.0[part], other.0[part])))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<const N: usize> $operator for Portable<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $operator::$method)
            }
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Lanes for Portable<N> {
    const WIDTH: usize = 8 * N;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Portable([u16x8::splat(value); N])
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
    #[inline(always)]
    fn saturating_minus(self, other: Self) -> Self {
        self.zip(other, u16x8::saturating_sub)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16x8::min)
    }
    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        self.zip(self, |a, _| a << bits)
    }
    #[inline(always)]
    fn if_zero_else(self, test: Self, other: Self) -> Self {
        let zero = test.zip(test, |test, _| test.simd_eq(u16x8::splat(0)));
        self & zero | other.without(zero)
    }
    #[inline(always)]
    fn count(self) -> Self {
        self.zip(self, |a, _| {
            let pairs = a - ((a >> 1) & u16x8::splat(0x55));
            let nibbles = (pairs & u16x8::splat(0x333)) + ((pairs >> 2) & u16x8::splat(0x33));
            (nibbles * u16x8::splat(0x1110)) >> 12
        })
    }
    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..N).fold(0, |mask, part| mask | self.0[part].simd_eq(u16x8::splat(0)).to_bitmask() << (8 * part))
    }
    #[inline(always)]
    fn lane(&self, index: usize) -> &u16 {
        &self.0[index / 8 % N].as_array()[index % 8]
    }
    #[inline(always)]
    fn lane_mut(&mut self, index: usize) -> &mut u16 {
        &mut self.0[index / 8 % N].as_mut_array()[index % 8]
    }
}
