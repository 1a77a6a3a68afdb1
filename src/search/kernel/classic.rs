//! The sweeps and guesses of a grid that has only rows, columns and boxes.

use super::board::{Nine, whole_units};
use super::lanes::{ALL, Lanes, three};
use super::schedule::{Guess, Schedule, Sweeper};
use super::sweep::{Undecided, sweep};
use super::{GuessStats, Tally, Task};

/// The low bits of a cell's rank, as a choice for the next guess, are its index.
const INDEX_BITS: i32 = 7;
pub(super) const SLACK: u16 = 2;

#[inline(always)]
pub(super) fn search<L: Lanes>(task: Task) -> (Vec<Tally>, GuessStats) {
    Schedule::new(task, Classic { undecided: [[[L::splat(0); 3]; 3]; 6], best: L::splat(0) }).finish()
}

/// What each lane has among the cells that have been looked at.
pub(super) struct Survey<L> {
    /// The rank of the best cell to guess in.
    pub best: L,
    /// 0 if a cell is empty.
    pub smallest: L,
    /// A fixed cell counts 1, and an open one 2.
    pub weight: L,
}

impl<L: Lanes> Survey<L> {
    #[inline(always)]
    pub fn new() -> Self {
        Survey { best: L::splat(u16::MAX), smallest: L::splat(ALL), weight: L::splat(0) }
    }

    /// `free` has the digits that are undecided in both of the cell's triads.
    #[inline(always)]
    pub fn add(&mut self, cell: L, free: L, index: L) {
        let count = cell.count();
        // Fewest candidates first. Then a cell whose digits are locked in neither
        // of its triads, since placing one clears a row, a column and a box.
        let bound = cell.without(free).min(L::splat(1));
        let rank = count.plus(count).plus(bound).shift_left(INDEX_BITS);
        // The subtraction wraps a fixed cell round to the highest ranks.
        self.best = self.best.min(rank.plus(index.minus(L::splat(4 << INDEX_BITS))));
        self.smallest = self.smallest.min(cell);
        self.weight = self.weight.plus(count.min(L::splat(2)));
    }
}

/// The cell that has this rank.
#[inline(always)]
pub(super) fn ranked(rank: u16) -> usize {
    usize::from(rank) % (1 << INDEX_BITS)
}

struct Classic<L> {
    undecided: [Undecided<L>; 6],
    best: L,
}

impl<L: Lanes> Sweeper<L> for Classic<L> {
    type Size = Nine;
    const IS_ORDERED: bool = true;
    const FIRST_AUDIT: u64 = 1 << 15;
    const SLACK: u16 = SLACK;

    #[inline(always)]
    fn sweep(&mut self, board: &mut [L; 81], _: u32) -> (u32, L) {
        let (unmatched, mut survey) = (sweep(board, &mut self.undecided), Survey::new());
        for band in 0..3 {
            for stack in 0..3 {
                let across = three!(i => self.undecided[band][i][stack]);
                let down = three!(k => self.undecided[3 + stack][k][band]);
                let corner = band * 27 + stack * 3;
                three!(i => three!(k => {
                    let index = L::splat(corner as u16).plus(L::splat((i * 9 + k) as u16));
                    survey.add(board[corner + i * 9 + k], across[i] & down[k], index);
                }));
            }
        }
        self.best = survey.best;
        (unmatched | survey.smallest.zero_lanes(), survey.weight.minus(L::splat(81)))
    }

    #[inline(always)]
    fn holds(&mut self, board: &[L; 81], lanes: u32) -> u32 {
        lanes & whole_units(board)
    }

    #[inline(always)]
    fn guess(&mut self, board: &[L; 81], lane: usize) -> Guess {
        let cell = ranked(*self.best.lane(lane));
        let digits = *board[cell].lane(lane);
        (cell, digits & digits.wrapping_neg())
    }
}
