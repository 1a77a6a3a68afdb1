//! The solver and counter for small grids, with one search in each SIMD lane.
//!
//! A vector holds the same cell of 16 or 32 different positions. Propagation and the choice
//! of a guess are then straight-line code with no shuffles and no branches. Only guessing and
//! backtracking treat one lane at a time.

#![allow(unsafe_code)]

mod board;
mod classic;
mod clues;
mod lanes;
mod portable;
mod schedule;
mod sweep;
mod task;
#[cfg(test)]
mod tests;
mod units;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::{GuessStats, Resumable, Tally};
pub(crate) use clues::suits_clues;
use lanes::Pair;
use portable::Portable;
pub(crate) use task::{Task, suits};
pub(crate) use units::suits_units;

/// An instruction set that the 9×9 kernel is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Simd {
    /// AVX-512BW: 32 lanes.
    Avx512,
    /// AVX2: 16 lanes.
    Avx2,
    /// What every processor of the target has, such as SSE2 or NEON: 8 lanes.
    #[default]
    Portable,
}

impl Simd {
    /// Whether this processor has the instructions.
    pub fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx2"),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => is_x86_feature_detected!("avx2"),
            other => other == Simd::Portable,
        }
    }

    /// Every set that this processor has, widest first.
    pub fn available() -> impl Iterator<Item = Simd> {
        <Simd as strum::IntoEnumIterator>::iter().filter(|simd| simd.is_available())
    }

    /// The widest set that this processor has.
    pub fn best() -> Simd {
        Self::available().next().unwrap_or_default()
    }
}

/// Searches every puzzle. Unless patience runs out, the counts depend neither on `simd` nor on the rest of the batch.
/// Nor do the solutions that are kept of a classic puzzle.
pub(crate) fn search(simd: Simd, task: Task) -> (Vec<Tally>, GuessStats) {
    if suits(task.puzzles[0]) { search_as::<true>(simd, task) } else { search_as::<false>(simd, task) }
}

fn search_as<const CLASSIC: bool>(simd: Simd, task: Task) -> (Vec<Tally>, GuessStats) {
    match simd {
        // SAFETY: the processor has the features that the function enables.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if simd.is_available() => unsafe { x86::search_avx512::<CLASSIC>(task) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 if simd.is_available() => unsafe { x86::search_avx2::<CLASSIC>(task) },
        _ if CLASSIC => classic::search::<Portable>(task),
        _ => units::search::<Portable>(task),
    }
}

/// The search of one puzzle that [suits](suits_clues) it. There are always 32 lanes, since they share what guides
/// their guesses, and every processor should give the same answer.
pub(crate) fn with_clues(simd: Simd, task: Task, seed: u64) -> Resumable {
    match simd {
        // SAFETY: the processor has the features that the function enables.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if simd.is_available() => unsafe { x86::with_clues_avx512(task, seed) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 if simd.is_available() => unsafe { x86::with_clues_avx2(task, seed) },
        _ => {
            let mut search = clues::ClueSearch::<Pair<Pair<Portable>>>::new(task, seed);
            Box::new(move |patience| search.run(patience))
        }
    }
}
