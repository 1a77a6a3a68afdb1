//! The sweeps and guesses of a grid that has only rows, columns and boxes.

use super::board::LaneGrid;
use super::lanes::{ALL, Lanes, three};
use super::schedule::{Guess, INDEX_BITS, Schedule, Sweeper};
use super::{GuessStats, Tally, Task};

#[inline(always)]
pub(super) fn search<L: Lanes>(task: Task) -> (Vec<Tally>, GuessStats) {
    Schedule::new(task, Classic(L::splat(0))).finish()
}

/// Holds the rank of each lane's best cell.
struct Classic<L>(L);

impl<L: Lanes> Sweeper<L> for Classic<L> {
    const IS_ORDERED: bool = true;
    const FIRST_AUDIT: u64 = 1 << 15;
    const SLACK: u16 = 2;

    #[inline(always)]
    fn sweep(&mut self, board: &mut LaneGrid<L>, _: u32) -> (u32, L) {
        let unmatched = board.sweep();
        let (mut best, mut smallest) = (L::splat(u16::MAX), L::splat(ALL));
        let mut open = L::splat(81u16.wrapping_neg());
        for band in 0..3 {
            for stack in 0..3 {
                let across = three!(i => board.undecided[band][i][stack]);
                let down = three!(k => board.undecided[3 + stack][k][band]);
                three!(i => three!(k => {
                    let index = band * 27 + i * 9 + stack * 3 + k;
                    let cell = board.cells[index];
                    let count = cell.count();
                    // Fewest candidates first. Then a cell whose digits are locked in neither
                    // of its triads, since placing one clears a row, a column and a box.
                    let bound = cell.without(across[i] & down[k]).min(L::splat(1));
                    let rank = count.plus(count).plus(bound).shift_left(INDEX_BITS);
                    // The subtraction wraps a fixed cell round to the highest ranks.
                    best = best.min(rank.plus(L::splat((index as u16).wrapping_sub(4 << INDEX_BITS))));
                    smallest = smallest.min(cell);
                    open = open.plus(count.min(L::splat(2)));
                }));
            }
        }
        self.0 = best;
        (unmatched | smallest.zero_lanes(), open)
    }

    #[inline(always)]
    fn holds(&mut self, board: &mut LaneGrid<L>, lanes: u32) -> u32 {
        lanes & board.whole_units()
    }

    #[inline(always)]
    fn guess(&mut self, board: &LaneGrid<L>, lane: usize) -> Guess {
        let cell = usize::from(*self.0.lane(lane)) % (1 << INDEX_BITS);
        let digits = *board.cells[cell].lane(lane);
        (cell, digits & digits.wrapping_neg())
    }
}
