//! Lanes in AVX2 and AVX-512 registers.
//!
//! The vector types are private to this file, and are named only in the functions at its top,
//! which enable their instructions, as their closures do too. So wherever one of their methods runs, the
//! processor has those instructions. Every `unsafe` block here rests on that.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::clues::Clues;
use super::guided::resumable;
use super::lanes::{Lanes, Pair, Square};
use super::units::Units;
use super::{GuessStats, Resumable, Tally, Task, boxes, classic, guided, lone, units};

#[target_feature(enable = "avx2")]
pub(super) fn singles_avx2(cells: &mut [u32; 81], lost: &mut [u32; 81], finds_hidden: bool) -> Option<()> {
    boxes::singles::<Avx2>(cells, lost, finds_hidden)
}

#[target_feature(enable = "avx2")]
pub(super) fn lone_avx2(task: Task) -> (Tally, GuessStats) {
    lone::search::<Avx2>(task)
}

#[target_feature(enable = "avx2,avx512bw,avx512vl")]
pub(super) fn lone_avx512(task: Task) -> (Tally, GuessStats) {
    lone::search::<Avx2>(task)
}

#[target_feature(enable = "avx2")]
pub(super) fn search_avx2<const CLASSIC: bool>(task: Task) -> (Vec<Tally>, GuessStats) {
    if CLASSIC { classic::search::<Avx2>(task) } else { units::search::<Avx2>(task) }
}

#[target_feature(enable = "avx2,avx512bw")]
pub(super) fn search_avx512<const CLASSIC: bool>(task: Task) -> (Vec<Tally>, GuessStats) {
    if CLASSIC { classic::search::<Avx512<false>>(task) } else { units::search::<Avx512<false>>(task) }
}

#[target_feature(enable = "avx2,avx512bw,avx512bitalg")]
pub(super) fn search_bitalg<const CLASSIC: bool>(task: Task) -> (Vec<Tally>, GuessStats) {
    if CLASSIC { classic::search::<Avx512<true>>(task) } else { units::search::<Avx512<true>>(task) }
}

#[target_feature(enable = "avx2,avx512bw,avx512bitalg")]
pub(super) fn shared_units_bitalg(task: Task, seed: u64) -> Resumable {
    resumable!(Avx512<true>, Units, task, seed)
}

#[target_feature(enable = "avx2")]
pub(super) fn shared_avx2<const CLUES: bool>(task: Task, seed: u64) -> Resumable {
    if CLUES { resumable!(Pair<Avx2>, Clues, task, seed) } else { resumable!(Pair<Avx2>, Units, task, seed) }
}

#[target_feature(enable = "avx2,avx512bw")]
pub(super) fn shared_avx512<const CLUES: bool>(task: Task, seed: u64) -> Resumable {
    if CLUES { resumable!(Avx512<false>, Clues, task, seed) } else { resumable!(Avx512<false>, Units, task, seed) }
}

/// The number of bits in each value of four.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// The number of bits in each byte.
#[inline(always)]
fn count_bytes<L: Lanes>(vector: L) -> L {
    let nibbles = L::splat(0x0f0f);
    (vector & nibbles).look_up(COUNTS).plus((vector.shift_right(4) & nibbles).look_up(COUNTS))
}

/// Defines methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            // SAFETY: the processor has the instructions, as the top of the file argues, and
            // none of them touches memory.
            unsafe { $body }
        }
    )*};
}

/// Defines a vector type with its bitwise operators, and views of it as an array.
macro_rules! vector {
    ($name:ident$(<$flag:ident>)?($register:ty), $width:literal, $and:ident, $or:ident, $xor:ident, $($methods:tt)*) => {
        #[derive(Clone, Copy)]
        struct $name$(<const $flag: bool>)?($register);

        impl$(<const $flag: bool>)? BitAnd for $name$(<$flag>)? {
            type Output = Self;
            intrinsics!(fn bitand(self, other: Self) -> Self { Self($and(self.0, other.0)) });
        }

        impl$(<const $flag: bool>)? BitOr for $name$(<$flag>)? {
            type Output = Self;
            intrinsics!(fn bitor(self, other: Self) -> Self { Self($or(self.0, other.0)) });
        }

        impl$(<const $flag: bool>)? BitXor for $name$(<$flag>)? {
            type Output = Self;
            intrinsics!(fn bitxor(self, other: Self) -> Self { Self($xor(self.0, other.0)) });
        }

        impl$(<const $flag: bool>)? Lanes for $name$(<$flag>)? {
            const WIDTH: usize = $width;

            intrinsics!($($methods)*);

            #[inline(always)]
            fn lane(&self, index: usize) -> &u16 {
                // SAFETY: the register has the size of the array and a stricter alignment, and
                // any bits are valid for both.
                unsafe { &(*(&raw const self.0).cast::<[u16; $width]>())[index % $width] }
            }

            #[inline(always)]
            fn lane_mut(&mut self, index: usize) -> &mut u16 {
                // SAFETY: as for `lane`, and the borrow is exclusive.
                unsafe { &mut (*(&raw mut self.0).cast::<[u16; $width]>())[index % $width] }
            }
        }
    };
}

vector! {
    Avx2(__m256i), 16, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,

    fn splat(value: u16) -> Self { Self(_mm256_set1_epi16(value as i16)) }
    fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
    fn plus(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
    fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi16(self.0, other.0)) }
    fn min(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
    fn shift_left(self, bits: i32) -> Self { Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits))) }
    fn shift_right(self, bits: i32) -> Self { Self(_mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits))) }
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(wide::u8x16::new(table).into()), self.0))
    }
    fn saturating_minus(self, other: Self) -> Self { Self(_mm256_subs_epu16(self.0, other.0)) }
    fn if_zero_else(self, test: Self, other: Self) -> Self {
        Self(_mm256_blendv_epi8(other.0, self.0, _mm256_cmpeq_epi16(test.0, _mm256_setzero_si256())))
    }
    fn count(self) -> Self { Self(_mm256_maddubs_epi16(count_bytes(self).0, _mm256_set1_epi8(1))) }
    fn zero_lanes(self) -> u32 {
        let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
        _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero))) as u32
    }
}

impl Square for Avx2 {
    #[inline(always)]
    fn of(lanes: [u16; 16]) -> Self {
        Self(wide::bytemuck::cast(lanes))
    }

    intrinsics! {
        fn left(self) -> Self { Self(_mm256_shufflehi_epi16::<TURN>(_mm256_shufflelo_epi16::<TURN>(self.0))) }
        fn up(self) -> Self { Self(_mm256_permute4x64_epi64::<TURN>(self.0)) }
        fn least(self) -> u16 {
            let halves = _mm_min_epu16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm_cvtsi128_si32(_mm_minpos_epu16(halves)) as u16
        }
    }
}

/// Of four items, picks the second, the third, the first and the last.
const TURN: i32 = 0b11_00_10_01;

// With `BITALG`, the processor counts bits in one instruction.
vector! {
    Avx512<BITALG>(__m512i), 32, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,

    fn splat(value: u16) -> Self { Self(_mm512_set1_epi16(value as i16)) }
    fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
    fn plus(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
    fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi16(self.0, other.0)) }
    fn min(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
    fn shift_left(self, bits: i32) -> Self { Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits))) }
    fn shift_right(self, bits: i32) -> Self { Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits))) }
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(wide::u8x16::new(table).into()), self.0))
    }
    fn saturating_minus(self, other: Self) -> Self { Self(_mm512_subs_epu16(self.0, other.0)) }
    fn if_zero_else(self, test: Self, other: Self) -> Self {
        Self(_mm512_mask_blend_epi16(test.zero_lanes(), other.0, self.0))
    }
    fn count(self) -> Self {
        Self(if BITALG { _mm512_popcnt_epi16(self.0) } else { _mm512_maddubs_epi16(count_bytes(self).0, _mm512_set1_epi8(1)) })
    }
    fn zero_lanes(self) -> u32 { _mm512_testn_epi16_mask(self.0, self.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[target_feature(enable = "avx2,avx512bw")]
    fn counts(bits: u16) -> [u16; 2] {
        [*Avx2::splat(bits).count().lane(3), *Avx512::<false>::splat(bits).count().lane(19)]
    }

    /// A processor that has one instruction for it never searches with this way of counting.
    #[test]
    fn bits_are_counted_by_table() {
        for bits in (0..=u16::MAX).filter(|_| is_x86_feature_detected!("avx512bw")) {
            // SAFETY: the processor has the features that the function enables.
            assert_eq!(unsafe { counts(bits) }, [bits.count_ones() as u16; 2]);
        }
    }
}
