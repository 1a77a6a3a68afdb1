//! The positions of all lanes, and how one is moved in or out.

use super::lanes::{ALL, Lanes, three};

/// The loop is unrolled for a 9×9.
macro_rules! every_cell {
    ($cell:ident < $used:expr => $body:expr) => {
        if N == 81 {
            three!(a => three!(b => three!(c => three!(d => { let $cell = a * 27 + b * 9 + c * 3 + d; $body }))));
        } else {
            for $cell in 0..$used.min(N) {
                $body
            }
        }
    };
}

/// With room for `N` cells. A grid with room for 81 uses them all.
pub(super) struct LaneGrid<L, const N: usize = 81> {
    pub cells: [L; N],
    pub used: usize,
    /// For each band and then each stack, line and box: the digits that may or may not be in
    /// the triad, as of the last sweep.
    pub undecided: [[[L; 3]; 3]; 6],
}

impl<L: Lanes, const N: usize> LaneGrid<L, N> {
    #[inline(always)]
    pub fn new(used: usize) -> Self {
        LaneGrid { cells: [L::splat(ALL); N], used, undecided: [[[L::splat(0); 3]; 3]; 6] }
    }

    /// One bit for each lane in which every row, column and box has every digit.
    #[inline(always)]
    pub fn whole_units(&self) -> u32 {
        let mut whole = L::splat(ALL);
        for i in 0..9 {
            let (row, column, corner) = (i * 9, i, i / 3 * 27 + i % 3 * 3);
            whole = whole & self.union(row, 3, 1) & self.union(column, 27, 9) & self.union(corner, 9, 1);
        }
        L::splat(ALL).without(whole).zero_lanes()
    }

    /// The candidates of three runs of three cells.
    #[inline(always)]
    fn union(&self, first: usize, between_runs: usize, within_run: usize) -> L {
        let mut union = L::splat(0);
        three!(run => three!(k => union = union | self.cells[first + run * between_runs + k * within_run]));
        union
    }

    #[inline(always)]
    pub fn read(&self, lane: usize, cells: &mut [u16; N]) {
        every_cell!(cell < self.used => cells[cell] = scalar(self.cells[cell].lane(lane)));
    }

    #[inline(always)]
    pub fn position(&self, lane: usize) -> [u16; N] {
        let mut cells = [0; N];
        self.read(lane, &mut cells);
        cells
    }

    #[inline(always)]
    pub fn write(&mut self, lane: usize, cells: &[u16; N]) {
        every_cell!(cell < self.used => *self.cells[cell].lane_mut(lane) = scalar(&cells[cell]));
    }
}

/// A plain load. Left alone, the compiler moves a lane through vector inserts and extracts,
/// which are slower and compete with the sweep.
#[inline(always)]
fn scalar(value: &u16) -> u16 {
    // SAFETY: a reference is valid for reads.
    unsafe { std::ptr::read_volatile(value) }
}
