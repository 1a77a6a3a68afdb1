//! Lanes in AVX2 and AVX-512 registers.
//!
//! The two vector types are private to this file, and are named only in the functions at its top,
//! which enable their instructions, as their closures do too. So wherever one of their methods runs, the
//! processor has those instructions. Every `unsafe` block here rests on that.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Lanes, Pair};
use super::{GuessStats, Resumable, Tally, Task, classic, clues, units};

#[target_feature(enable = "avx2")]
pub(super) fn search_avx2<const CLASSIC: bool>(task: Task) -> (Vec<Tally>, GuessStats) {
    if CLASSIC { classic::search::<Avx2>(task) } else { units::search::<Avx2>(task) }
}

#[target_feature(enable = "avx2,avx512bw")]
pub(super) fn search_avx512<const CLASSIC: bool>(task: Task) -> (Vec<Tally>, GuessStats) {
    if CLASSIC { classic::search::<Avx512>(task) } else { units::search::<Avx512>(task) }
}

#[target_feature(enable = "avx2")]
pub(super) fn with_clues_avx2(task: Task, seed: u64) -> Resumable {
    let mut search = clues::ClueSearch::<Pair<Avx2>>::new(task, seed);
    Box::new(move |patience| search.run(patience))
}

#[target_feature(enable = "avx2,avx512bw")]
pub(super) fn with_clues_avx512(task: Task, seed: u64) -> Resumable {
    let mut search = clues::ClueSearch::<Avx512>::new(task, seed);
    Box::new(move |patience| search.run(patience))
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
    ($name:ident($register:ty), $width:literal, $and:ident, $or:ident, $xor:ident, $($methods:tt)*) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        impl BitAnd for $name {
            type Output = Self;
            intrinsics!(fn bitand(self, other: Self) -> Self { Self($and(self.0, other.0)) });
        }

        impl BitOr for $name {
            type Output = Self;
            intrinsics!(fn bitor(self, other: Self) -> Self { Self($or(self.0, other.0)) });
        }

        impl BitXor for $name {
            type Output = Self;
            intrinsics!(fn bitxor(self, other: Self) -> Self { Self($xor(self.0, other.0)) });
        }

        impl Lanes for $name {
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
    fn zero_lanes(self) -> u32 {
        let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
        _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(zero), _mm256_extracti128_si256::<1>(zero))) as u32
    }
}

vector! {
    Avx512(__m512i), 32, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,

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
    fn zero_lanes(self) -> u32 { _mm512_testn_epi16_mask(self.0, self.0) }
}
