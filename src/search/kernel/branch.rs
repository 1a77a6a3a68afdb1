//! Chooses the cell to guess in, for every lane at once.

use super::lanes::{ALL, Lanes};
use super::sweep::{Board, three};

/// A cell's rank is, from the top bits down: its candidates beyond two; how many of them are
/// not free to leave both its triads; the undecided digits of those triads; and its index.
/// Few candidates make few branches, and a free digit clears a line and a box when placed.
const COUNT_SHIFT: i32 = 13;
const BOUND_SHIFT: i32 = 12;
const UNDECIDED_SHIFT: i32 = 7;

/// What to do with a quiet lane.
pub(super) enum Choice {
    Guess { cell: usize },
    Solved,
    Failed,
}

pub(super) struct Choices<L> {
    best: L,
    whole_rows: u32,
}

impl<L: Lanes> Choices<L> {
    #[inline(always)]
    pub fn of(board: &Board<L>) -> Self {
        let mut best = L::splat(u16::MAX);
        let mut in_every_row = L::splat(ALL);
        for band in 0..3 {
            let mut rows = [L::splat(0); 3];
            for stack in 0..3 {
                let across = three!(i => board.undecided[band][i][stack]);
                let down = three!(k => board.undecided[3 + stack][k][band]);
                // Subtracting 2 from the count wraps a fixed cell round to the highest rank.
                let corner = L::splat(((band * 27 + stack * 3) as u16).wrapping_sub(2 << COUNT_SHIFT));
                let row_rank = three!(i => {
                    across[i].count().shift_left(UNDECIDED_SHIFT).plus(corner).plus(L::splat(9 * i as u16))
                });
                let column_rank = three!(k => down[k].count().shift_left(UNDECIDED_SHIFT).plus(L::splat(k as u16)));
                for i in 0..3 {
                    for k in 0..3 {
                        let cell = board.cells[band * 27 + i * 9 + stack * 3 + k];
                        let count = cell.count().min(L::splat(8)).shift_left(COUNT_SHIFT);
                        let bound = cell.without(across[i] & down[k]).min(L::splat(1)).shift_left(BOUND_SHIFT);
                        best = best.min(count.plus(bound).plus(row_rank[i]).plus(column_rank[k]));
                        rows[i] = rows[i] | cell;
                    }
                }
            }
            in_every_row = in_every_row & rows[0] & rows[1] & rows[2];
        }
        Choices { best, whole_rows: L::splat(ALL).without(in_every_row).zero_lanes() }
    }

    /// The lane must be quiet and not failed, so its columns and boxes hold every digit.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Choice {
        let rank = *self.best.lane(lane);
        if self.whole_rows >> lane & 1 == 0 {
            Choice::Failed
        } else if rank >> COUNT_SHIFT == u16::MAX >> COUNT_SHIFT {
            Choice::Solved
        } else {
            Choice::Guess { cell: usize::from(rank) % (1 << UNDECIDED_SHIFT) }
        }
    }
}
