//! The solver and counter for small grids, with one search in each SIMD lane.
//!
//! A vector holds the same cell of 16 or 32 different positions. Propagation and the choice
//! of a guess are then straight-line code with no shuffles and no branches. Only guessing and
//! backtracking treat one lane at a time.

#![allow(unsafe_code)]

mod blame;
mod board;
mod boxes;
mod classic;
mod clues;
mod guided;
mod lanes;
mod lone;
mod portable;
mod schedule;
mod segments;
mod sweep;
mod task;
#[cfg(test)]
mod tests;
mod units;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::{GuessStats, Resumable, Tally};
use clues::Clues;
pub(crate) use clues::suits_clues;
use guided::resumable;
use lanes::Pair;
use portable::Portable;
pub(crate) use task::{Task, suits};
use units::Units;
pub(crate) use units::{MOST_DIGITS, suits_units};

/// An instruction set that the kernel is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Simd {
    /// AVX-512 with BW and VL: 32 lanes.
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
            Simd::Avx512 => is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl"),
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

/// Whether the processor has AVX-512, and counts the bits of its lanes in one instruction.
#[cfg(target_arch = "x86_64")]
fn has_bitalg() -> bool {
    Simd::Avx512.is_available() && is_x86_feature_detected!("avx512bitalg")
}

/// Searches every puzzle. Unless one stalls, its count and the solutions that are kept depend neither on `simd` nor on
/// the rest of the batch. The search of any but classic puzzles is brief.
pub(crate) fn search(simd: Simd, task: Task) -> (Vec<Tally>, GuessStats) {
    if !suits(task.puzzles[0]) {
        // A lone puzzle seldom fills the lanes, and narrow ones are quicker to set up.
        let is_narrow = task.puzzles.len() == 1 && simd == Simd::Avx512;
        return in_lanes::<false>(if is_narrow { Simd::Avx2 } else { simd }, task);
    } else if task.puzzles.len() > 1 {
        return in_lanes::<true>(simd, task);
    }
    match alone(simd, task) {
        (tally, before) if tally.is_stalled() => {
            let (mut tallies, GuessStats { guesses }) = in_lanes::<true>(simd, task);
            tallies[0] = tally.then(std::mem::take(&mut tallies[0]));
            (tallies, GuessStats { guesses: before.guesses + guesses })
        }
        (tally, stats) => (vec![tally], stats),
    }
}

/// A brief search of one classic puzzle.
pub(crate) fn alone(simd: Simd, task: Task) -> (Tally, GuessStats) {
    match simd {
        // SAFETY: the processor has the features that the function enables.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if simd.is_available() => unsafe { x86::lone_avx512(task) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 if simd.is_available() => unsafe { x86::lone_avx2(task) },
        _ => lone::search::<Pair<Portable>>(task),
    }
}

/// Runs singles on a classic 9×9, and adds to `lost` what hidden ones take from their cells. `None` is a contradiction.
pub(crate) fn singles(simd: Simd, cells: &mut [u32; 81], lost: &mut [u32; 81], finds_hidden: bool) -> Option<()> {
    match simd {
        // SAFETY: the processor has the features that the function enables.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 | Simd::Avx2 if Simd::Avx2.is_available() => unsafe {
            x86::singles_avx2(cells, lost, finds_hidden)
        },
        _ => boxes::singles::<Pair<Portable>>(cells, lost, finds_hidden),
    }
}

fn in_lanes<const CLASSIC: bool>(simd: Simd, task: Task) -> (Vec<Tally>, GuessStats) {
    match simd {
        // SAFETY: the processor has the features that the function enables.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if has_bitalg() => unsafe { x86::search_bitalg::<CLASSIC>(task) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if simd.is_available() => unsafe { x86::search_avx512::<CLASSIC>(task) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 if simd.is_available() => unsafe { x86::search_avx2::<CLASSIC>(task) },
        _ if CLASSIC => classic::search::<Portable>(task),
        _ => units::search::<Portable>(task),
    }
}

/// The search of one puzzle whose [clues](suits_clues) or [units](suits_units) suit it. There are always 32 lanes,
/// since they share what guides their guesses, and every processor should give the same answer.
pub(crate) fn shared(simd: Simd, task: Task, seed: u64) -> Resumable {
    let has_clues = !task.puzzles[0].layout().has_only_units();
    if has_clues { shared_as::<true>(simd, task, seed) } else { shared_as::<false>(simd, task, seed) }
}

fn shared_as<const CLUES: bool>(simd: Simd, task: Task, seed: u64) -> Resumable {
    match simd {
        // SAFETY: the processor has the features that the function enables.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if !CLUES && has_bitalg() => unsafe { x86::shared_units_bitalg(task, seed) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 if simd.is_available() => unsafe { x86::shared_avx512::<CLUES>(task, seed) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 if simd.is_available() => unsafe { x86::shared_avx2::<CLUES>(task, seed) },
        _ if CLUES => resumable!(Pair<Pair<Portable>>, Clues, task, seed),
        _ => resumable!(Pair<Pair<Portable>>, Units, task, seed),
    }
}
