//! Lanes as a plain array, which the compiler vectorises for whatever it targets.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

use super::lanes::Lanes;

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Portable<const N: usize>([u16; N]);

impl<const N: usize> Portable<N> {
    #[inline(always)]
    fn zip(self, other: Self, op: impl Fn(u16, u16) -> u16) -> Self {
        Portable(from_fn(|lane| op(self.0[lane], other.0[lane])))
    }
}

impl<const N: usize> BitAnd for Portable<N> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Portable<N> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const N: usize> Lanes for Portable<N> {
    const WIDTH: usize = N;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Portable([value; N])
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }
    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        self.zip(self, |a, _| a << bits)
    }
    #[inline(always)]
    fn if_zero(self, test: Self) -> Self {
        self.zip(test, |a, test| a & u16::from(test == 0).wrapping_neg())
    }
    #[inline(always)]
    fn if_zero_else(self, test: Self, other: Self) -> Self {
        self.if_zero(test) | other.without(other.if_zero(test))
    }
    #[inline(always)]
    fn count(self) -> Self {
        self.zip(self, |a, _| a.count_ones() as u16)
    }
    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..N).fold(0, |mask, lane| mask | u32::from(self.0[lane] == 0) << lane)
    }
    #[inline(always)]
    fn lanes(&self) -> &[u16] {
        &self.0
    }
    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u16] {
        &mut self.0
    }
}
