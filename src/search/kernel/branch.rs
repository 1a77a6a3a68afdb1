//! Counts the open cells and chooses one to guess in, for every lane at once.

use super::board::LaneGrid;
use super::lanes::{ALL, Lanes, three};

/// The low bits of a rank are the cell's index.
const INDEX_BITS: i32 = 7;

/// The state of every lane after a sweep. The masks have one bit for each lane.
pub(super) struct BranchChoice<L> {
    best: L,
    /// The number of cells with several candidates.
    pub open: L,
    /// Some cell has no candidate.
    pub emptied: u32,
}

impl<L: Lanes> BranchChoice<L> {
    #[inline(always)]
    pub fn of(board: &LaneGrid<L>) -> Self {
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
        BranchChoice { best, open, emptied: smallest.zero_lanes() }
    }

    /// The cell to guess in, for a lane with an open cell and no empty one.
    #[inline(always)]
    pub fn cell(&self, lane: usize) -> usize {
        usize::from(*self.best.lane(lane)) % (1 << INDEX_BITS)
    }
}
