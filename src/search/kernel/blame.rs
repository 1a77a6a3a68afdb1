//! Which cells have had to do with failures.

use super::lanes::Lanes;

/// Charges each lane's failure to the first thing that shows it.
pub(super) struct Blame {
    /// For each cell, 1 or more.
    pub weights: Vec<u64>,
    /// The lanes that have not failed in this sweep.
    pub alive: u32,
}

impl Blame {
    #[inline(always)]
    pub fn fail<C: Copy + Into<usize>>(&mut self, lanes: u32, cells: &[C]) {
        let new = lanes & self.alive;
        if new != 0 {
            self.alive &= !new;
            cells.iter().for_each(|&cell| self.weights[cell.into()] += u64::from(new.count_ones()));
        }
    }

    #[inline(always)]
    pub fn notice_empty<L: Lanes>(&mut self, board: &[L]) {
        let mut smallest = L::splat(1);
        for &cell in board {
            smallest = smallest.min(cell);
        }
        if smallest.zero_lanes() & self.alive != 0 {
            for (index, cell) in board.iter().enumerate() {
                self.fail(cell.zero_lanes(), &[index]);
            }
        }
    }
}
