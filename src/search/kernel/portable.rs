//! Lanes in the 128-bit vectors that the target always has, such as SSE2 or NEON.

use wide::{u8x16, u16x8};

use super::lanes::Lanes;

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
        wide::bytemuck::cast(u8x16::new(table).shuffle_wrapping(wide::bytemuck::cast(self)))
    }
    #[inline(always)]
    fn if_zero_else(self, test: Self, other: Self) -> Self {
        let zero = test.simd_eq(u16x8::ZERO);
        self & zero | other & !zero
    }
    /// SSE2 has no shuffle of bytes.
    #[inline(always)]
    fn count(self) -> Self {
        let pairs = self - ((self >> 1) & u16x8::splat(0x55));
        let nibbles = (pairs & u16x8::splat(0x333)) + ((pairs >> 2) & u16x8::splat(0x33));
        (nibbles * u16x8::splat(0x1110)) >> 12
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
