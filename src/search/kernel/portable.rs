//! Lanes in the 128-bit vectors that the target always has, such as SSE2 or NEON.

use wide::bytemuck::cast;
use wide::{u8x16, u16x8};

use super::lanes::{Lanes, Pair, Square};

pub(super) type Portable = u16x8;

impl Lanes for Portable {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        u16x8::splat(value)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }
    #[inline(always)]
    fn saturating_minus(self, other: Self) -> Self {
        self.saturating_sub(other)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        u16x8::min(self, other)
    }
    #[inline(always)]
    fn shift_left(self, bits: i32) -> Self {
        self << bits
    }
    #[inline(always)]
    fn shift_right(self, bits: i32) -> Self {
        self >> bits
    }
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        cast(u8x16::new(table).shuffle_wrapping(cast(self)))
    }
    #[inline(always)]
    fn if_zero_else(self, test: Self, other: Self) -> Self {
        let zero = test.simd_eq(u16x8::ZERO);
        self & zero | other & !zero
    }
    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    fn count(self) -> Self {
        use std::arch::aarch64::{vcntq_u8, vpaddlq_u8, vreinterpretq_u8_u16};
        // SAFETY: every processor of this architecture has NEON, and the instructions touch no memory.
        unsafe { vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.into()))).into() }
    }
    /// SSE2 has no shuffle of bytes.
    #[cfg(not(target_arch = "aarch64"))]
    #[inline(always)]
    fn count(self) -> Self {
        let pairs = self - ((self >> 1) & u16x8::splat(0x5555));
        let nibbles = (pairs & u16x8::splat(0x3333)) + ((pairs >> 2) & u16x8::splat(0x3333));
        (((nibbles + (nibbles >> 4)) & u16x8::splat(0x0f0f)) * u16x8::splat(0x0101)) >> 8
    }
    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.simd_eq(u16x8::ZERO).to_bitmask()
    }
    #[inline(always)]
    fn lane(&self, index: usize) -> &u16 {
        &self.as_array()[index % 8]
    }
    #[inline(always)]
    fn lane_mut(&mut self, index: usize) -> &mut u16 {
        &mut self.as_mut_array()[index % 8]
    }
}

/// The compiler turns these moves of lanes into shuffles.
impl Square for Pair<Portable> {
    #[inline(always)]
    fn of(lanes: [u16; 16]) -> Self {
        let [top, bottom]: [u16x8; 2] = cast(lanes);
        Pair(top, bottom)
    }
    #[inline(always)]
    fn left(self) -> Self {
        let turn = |[a, b, c, d, e, f, g, h]: [u16; 8]| u16x8::new([b, c, a, d, f, g, e, h]);
        Pair(turn(self.0.to_array()), turn(self.1.to_array()))
    }
    #[inline(always)]
    fn up(self) -> Self {
        let [first, second, third, last]: [u64; 4] = cast([self.0, self.1]);
        Self::of(cast([second, third, first, last]))
    }
    #[inline(always)]
    fn least(self) -> u16 {
        self.0.min(self.1).to_array().into_iter().fold(u16::MAX, Ord::min)
    }
}
