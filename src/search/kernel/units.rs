//! The kernel on any layout of units, with up to 16 digits.
//!
//! A sweep finds singles, and the digits that are locked where a line crosses a box or a region.

use super::blame::Blame;
use super::board::{AnySize, whole_units};
use super::guided::{Guided, Pruner};
use super::lanes::Lanes;
use super::schedule::Schedule;
use super::segments::{Pass, Segments};
use super::{GuessStats, Tally, Task, sweep};
use crate::bits::Mask;
use crate::model::Layout;

/// A lane has a bit for each.
pub(crate) const MOST_DIGITS: usize = 16;
/// Every sweep goes over the whole board, which pays only while that is small.
const MOST_CELLS: usize = 1024;

pub(crate) fn suits_units(layout: &Layout) -> bool {
    layout.grid().is_some() && layout.has_only_units() && layout.digits() <= MOST_DIGITS && layout.cells() <= MOST_CELLS
}

/// A brief search of puzzles that share a layout.
#[inline(always)]
pub(super) fn search<L: Lanes>(task: Task) -> (Vec<Tally>, GuessStats) {
    Schedule::new(task, Guided::<L, Units<L>, false>::new(task.puzzles[0].layout())).finish()
}

/// The digits of a unit's segments together.
#[derive(Clone, Copy)]
struct Unit<L> {
    /// Those that one of them has, and that two have.
    once: L,
    twice: L,
    /// Those that are locked in one of them, and that would have to be in two places.
    locked: L,
    clashes: L,
}

#[derive(Clone, Copy)]
struct Segment<L> {
    /// First the digits that it has, and then just those that are locked in it.
    digits: L,
    /// Those that two of its cells have, and that one is fixed to.
    twice: L,
    fixed: L,
}

pub(super) struct Units<L> {
    layout: Segments,
    all: u16,
    /// Those of the pass in hand.
    units: Vec<Unit<L>>,
    segments: Vec<Segment<L>>,
}

impl<L: Lanes> Pruner<L> for Units<L> {
    type Size = AnySize;

    #[inline(always)]
    fn new(layout: &Layout) -> Self {
        let (all, layout) = (u32::below(layout.digits()) as u16, Segments::new(layout));
        let (most, zero) = (|size: fn(&Pass) -> usize| layout.passes.iter().map(size).max().unwrap_or(0), L::splat(0));
        let units = vec![Unit { once: zero, twice: zero, locked: zero, clashes: zero }; most(|pass| pass.units.len())];
        let segments = vec![Segment { digits: zero, twice: zero, fixed: zero }; most(|pass| pass.crossing.len())];
        Units { layout, all, units, segments }
    }

    #[inline(always)]
    fn prune(&mut self, board: &mut Vec<L>, blame: &mut Blame) {
        let (Segments { has_classic_boxes, passes, units: cells_of, peers }, board) = (&self.layout, &mut board[..]);
        if let Some(board) = board.first_chunk_mut().filter(|_| *has_classic_boxes) {
            blame.alive &= !sweep::prune(board);
        }
        for pass in passes {
            // With a constant length, the loops over a segment are unrolled.
            let (cells, scratch) = (pass.cells.items(), (&mut self.segments[..], &mut self.units[..]));
            match pass.length {
                Some(3) => sweep_pass(cells.as_chunks::<3>().0.iter(), &pass.crossing, board, scratch),
                Some(4) => sweep_pass(cells.as_chunks::<4>().0.iter(), &pass.crossing, board, scratch),
                _ => sweep_pass(pass.cells.iter(), &pass.crossing, board, scratch),
            }
            for (&index, unit) in pass.units.iter().zip(&mut self.units) {
                let (faults, zero) = (unit.clashes | L::splat(self.all).without(unit.once), L::splat(0));
                blame.fail(!faults.zero_lanes(), &cells_of[index.into()]);
                *unit = Unit { once: zero, twice: zero, locked: zero, clashes: zero };
            }
        }
        for cell in 0..peers.len() {
            let fixed = board[cell].if_single();
            for &peer in &peers[cell] {
                board[usize::from(peer)] = board[usize::from(peer)].without(fixed);
            }
        }
    }

    #[inline(always)]
    fn confirm(&mut self, board: &Vec<L>, blame: &mut Blame) {
        let (Segments { has_classic_boxes, passes, units, peers }, mut faults) = (&self.layout, L::splat(0));
        if let Some(board) = board.first_chunk().filter(|_| *has_classic_boxes) {
            blame.alive &= whole_units(board);
        }
        for pass in passes {
            for &unit in &pass.units {
                let mut missing = L::splat(self.all);
                for &cell in &units[unit.into()] {
                    missing = missing.without(board[usize::from(cell)]);
                }
                faults = faults | missing;
            }
        }
        for cell in 0..peers.len() {
            for &peer in &peers[cell] {
                faults = faults | board[cell] & board[usize::from(peer)];
            }
        }
        blame.alive &= faults.zero_lanes();
    }

    #[inline(always)]
    fn first_of(digits: u16) -> u16 {
        digits & digits.wrapping_neg()
    }
}

/// Takes the digits that are locked in a segment from the rest of its two units, and places singles. Both units are
/// read before either is written, since they may be the same.
#[inline(always)]
fn sweep_pass<L: Lanes>(
    cells: impl Iterator<Item: AsRef<[u16]>> + Clone,
    crossings: &[[u16; 2]],
    board: &mut [L],
    (segments, units): (&mut [Segment<L>], &mut [Unit<L>]),
) {
    let zero = L::splat(0);
    for ((cells, &[line, block]), segment) in cells.clone().zip(crossings).zip(&mut *segments) {
        let (mut own, mut clashes) = (Segment { digits: zero, twice: zero, fixed: zero }, zero);
        for &cell in cells.as_ref() {
            let (digits, single) = (board[usize::from(cell)], board[usize::from(cell)].if_single());
            (own.digits, own.twice) = (own.digits | digits, own.twice | own.digits & digits);
            (own.fixed, clashes) = (own.fixed | single, clashes | own.fixed & single);
        }
        let (line, block) = (usize::from(line), usize::from(block));
        let (a, b) = (units[line].once, units[block].once);
        (units[line].once, units[line].twice) = (a | own.digits, units[line].twice | a & own.digits);
        (units[block].once, units[block].twice) = (b | own.digits, units[block].twice | b & own.digits);
        (units[block].clashes, *segment) = (units[block].clashes | clashes, own);
    }
    for (&[line, block], segment) in crossings.iter().zip(&mut *segments) {
        let (line, block) = (usize::from(line), usize::from(block));
        let locked = segment.fixed | segment.digits.without(units[line].twice & units[block].twice);
        let (a, b) = (units[line].locked, units[block].locked);
        (units[line].locked, units[line].clashes) = (a | locked, units[line].clashes | a & locked);
        (units[block].locked, units[block].clashes) = (b | locked, units[block].clashes | b & locked);
        segment.digits = locked;
    }
    for ((cells, &[line, block]), &Segment { digits: locked, twice, fixed }) in cells.zip(crossings).zip(&*segments) {
        // As many locked digits as cells fill the segment.
        let room = L::splat(cells.as_ref().len() as u16).saturating_minus(locked.count());
        let elsewhere = units[usize::from(line)].locked | units[usize::from(block)].locked;
        let barred = L::splat(u16::MAX).if_zero_else(room, elsewhere).without(locked) | fixed;
        for &cell in cells.as_ref() {
            let digits = board[usize::from(cell)];
            let (left, hidden) = (digits.without(barred) | digits.if_single(), digits & locked.without(twice));
            board[usize::from(cell)] = left.if_zero_else(hidden, hidden);
        }
    }
}
