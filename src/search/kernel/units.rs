//! The kernel on a batch of puzzles that share any layout of units, with up to 16 digits and 256 cells.
//!
//! A sweep runs naked and hidden singles unit by unit. A 9×9 with 3×3 boxes gets the classic sweep for its rows,
//! columns and boxes.

use itertools::Itertools;

use super::board::LaneGrid;
use super::lanes::Lanes;
use super::schedule::{Guess, Schedule, Sweeper};
use super::task::{has_classic_boxes, is_built_in};
use super::{GuessStats, Tally, Task};
use crate::bits::Mask;
use crate::lists::Lists;
use crate::model::Layout;

/// A byte can index the cells with no check.
const CELLS: usize = 256;

pub(crate) fn suits_units(layout: &Layout) -> bool {
    layout.grid().is_some() && layout.has_only_units() && layout.digits() <= 16 && layout.cells() <= CELLS
}

#[inline(always)]
pub(super) fn search<L: Lanes>(task: Task) -> (Vec<Tally>, GuessStats) {
    Schedule::new(task, Units::<L>::new(task.puzzles[0].layout())).finish()
}

struct Units<L> {
    side: usize,
    has_classic_boxes: bool,
    /// The cells of the full units that are not built in, end to end.
    full: Vec<u8>,
    /// For each cell, those that share only short units with it.
    peers: Lists<u8>,
    /// The rank of each lane's best cell, with its index in the low byte.
    best: L,
}

impl<L: Lanes> Units<L> {
    #[inline(always)]
    fn new(layout: &Layout) -> Self {
        let has_classic_boxes = has_classic_boxes(layout);
        let own = layout.full_units().iter().filter(|unit| !(has_classic_boxes && is_built_in(unit)));
        let mut peers = Lists::default();
        for cell in (0..layout.cells()).filter(|_| layout.units().len() > layout.full_units().len()) {
            let is_apart = |&peer: &usize| !layout.full_units_of(cell).any(|own| layout.units_of(peer).contains(&own));
            let short = layout.units_of(cell).filter(|&unit| unit >= layout.full_units().len());
            let others = short.flat_map(|unit| layout.units()[unit].cells.iter().copied()).filter(is_apart);
            peers.push(others.map(|peer| peer as u8));
        }
        let full = own.flat_map(|unit| &unit.cells).map(|&cell| cell as u8).collect();
        Units { side: layout.digits(), has_classic_boxes, full, peers, best: L::splat(0) }
    }

    /// Returns the lanes in which a unit lacks a digit, or has one twice.
    #[inline(always)]
    fn prune(&self, board: &mut LaneGrid<L, CELLS>) -> u32 {
        let unmatched = if self.has_classic_boxes { board.sweep() } else { 0 };
        let (cells, zero, all) = (&mut board.cells, L::splat(0), L::splat(u32::below(self.side) as u16));
        let mut present = all;
        for unit in self.full.chunks_exact(self.side) {
            let (mut fixed, mut once, mut twice) = (zero, zero, zero);
            for &cell in unit {
                let digits = cells[usize::from(cell)];
                (fixed, present) = (fixed | digits.if_single(), present.without(fixed & digits.if_single()));
                (once, twice) = (once | digits, twice | once & digits);
            }
            let hidden = once.without(twice);
            present = present & once;
            for &cell in unit {
                let digits = cells[usize::from(cell)];
                let left = digits.without(fixed) | digits.if_single();
                cells[usize::from(cell)] = left.if_zero_else(digits & hidden, digits & hidden);
            }
        }
        for cell in 0..self.peers.len() {
            let fixed = cells[cell].if_single();
            for &peer in &self.peers[cell] {
                cells[usize::from(peer)] = cells[usize::from(peer)].without(fixed);
            }
        }
        unmatched | !all.without(present).zero_lanes()
    }
}

impl<L: Lanes> Sweeper<L, CELLS> for Units<L> {
    const IS_ORDERED: bool = false;
    /// A puzzle leaves the batch long before the matcher would pay.
    const FIRST_AUDIT: u64 = u64::MAX;
    const SLACK: u16 = 0;

    #[inline(always)]
    fn sweep(&mut self, board: &mut LaneGrid<L, CELLS>, _: u32) -> (u32, L) {
        let (failed, one) = (self.prune(board), L::splat(1));
        let (mut best, mut smallest, mut open) = (L::splat(u16::MAX), one, L::splat(0));
        for (index, &cell) in board.cells[..board.used].iter().enumerate() {
            let rivals = (cell & L::splat(0xff)).count().plus(cell.shift_right(8).count()).minus(one);
            // The subtraction wraps a fixed cell round to the highest ranks.
            best = best.min(rivals.minus(one).shift_left(8) | L::splat(index as u16));
            (smallest, open) = (smallest.min(cell), open.plus(rivals.min(one)));
        }
        self.best = best;
        (failed | smallest.zero_lanes(), open)
    }

    /// Cells that the last sweep fixed have not been compared yet.
    #[inline(always)]
    fn holds(&mut self, board: &mut LaneGrid<L, CELLS>, lanes: u32) -> u32 {
        let (cells, zero, all) = (&board.cells, L::splat(0), L::splat(u32::below(self.side) as u16));
        let mut faults = zero;
        for unit in self.full.chunks_exact(self.side) {
            let mut missing = all;
            for &cell in unit {
                missing = missing.without(cells[usize::from(cell)]);
            }
            faults = faults | missing;
        }
        for cell in 0..self.peers.len() {
            for &peer in &self.peers[cell] {
                faults = faults | cells[cell] & cells[usize::from(peer)];
            }
        }
        lanes & faults.zero_lanes() & if self.has_classic_boxes { board.whole_units() } else { lanes }
    }

    #[inline(always)]
    fn guess(&mut self, board: &LaneGrid<L, CELLS>, lane: usize) -> Guess {
        let cell = usize::from(*self.best.lane(lane)) % CELLS;
        let digits = *board.cells[cell].lane(lane);
        (cell, digits & digits.wrapping_neg())
    }
}
