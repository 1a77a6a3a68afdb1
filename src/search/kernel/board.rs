//! The positions of all lanes, and how one is moved in or out.

use super::lanes::{ALL, Lanes, three};

/// How an item for each cell is stored.
pub(super) trait Size {
    type Cells<T: Copy>: AsRef<[T]> + AsMut<[T]>;

    fn filled<T: Copy>(item: T, cells: usize) -> Self::Cells<T>;
    fn read<L: Lanes>(board: &Self::Cells<L>, lane: usize, position: &mut Self::Cells<u16>);
    fn write<L: Lanes>(board: &mut Self::Cells<L>, lane: usize, position: &Self::Cells<u16>);

    #[inline(always)]
    fn position<L: Lanes>(board: &Self::Cells<L>, lane: usize) -> Self::Cells<u16> {
        let mut position = Self::filled(0, board.as_ref().len());
        Self::read(board, lane, &mut position);
        position
    }
}

/// A 9×9, whose loops are unrolled.
pub(super) struct Nine;

/// Evaluates `$body` for each of the 81 cells.
macro_rules! every_cell {
    ($cell:ident => $body:expr) => {
        three!(a => three!(b => three!(c => three!(d => { let $cell = a * 27 + b * 9 + c * 3 + d; $body }))))
    };
}
pub(super) use every_cell;

impl Size for Nine {
    type Cells<T: Copy> = [T; 81];

    #[inline(always)]
    fn filled<T: Copy>(item: T, _: usize) -> [T; 81] {
        [item; 81]
    }

    #[inline(always)]
    fn read<L: Lanes>(board: &[L; 81], lane: usize, position: &mut [u16; 81]) {
        every_cell!(cell => position[cell] = scalar(board[cell].lane(lane)));
    }

    #[inline(always)]
    fn write<L: Lanes>(board: &mut [L; 81], lane: usize, position: &[u16; 81]) {
        every_cell!(cell => *board[cell].lane_mut(lane) = scalar(&position[cell]));
    }
}

pub(super) struct AnySize;

impl Size for AnySize {
    type Cells<T: Copy> = Vec<T>;

    #[inline(always)]
    fn filled<T: Copy>(item: T, cells: usize) -> Vec<T> {
        vec![item; cells]
    }

    #[inline(always)]
    fn read<L: Lanes>(board: &Vec<L>, lane: usize, position: &mut Vec<u16>) {
        for (digits, cell) in position.iter_mut().zip(board) {
            *digits = scalar(cell.lane(lane));
        }
    }

    #[inline(always)]
    fn write<L: Lanes>(board: &mut Vec<L>, lane: usize, position: &Vec<u16>) {
        for (cell, digits) in board.iter_mut().zip(position) {
            *cell.lane_mut(lane) = scalar(digits);
        }
    }
}

/// One bit for each lane in which every row, column and box of a 9×9 has every digit.
#[inline(always)]
pub(super) fn whole_units<L: Lanes>(board: &[L; 81]) -> u32 {
    let mut whole = L::splat(ALL);
    for i in 0..9 {
        let (row, column, corner) = (i * 9, i, i / 3 * 27 + i % 3 * 3);
        whole = whole & union(board, row, 3, 1) & union(board, column, 27, 9) & union(board, corner, 9, 1);
    }
    L::splat(ALL).without(whole).zero_lanes()
}

/// The candidates of three runs of three cells.
#[inline(always)]
fn union<L: Lanes>(board: &[L; 81], first: usize, between_runs: usize, within_run: usize) -> L {
    let mut union = L::splat(0);
    three!(run => three!(k => union = union | board[first + run * between_runs + k * within_run]));
    union
}

/// A plain load. Left alone, the compiler moves a lane through vector inserts and extracts,
/// which are slower and compete with the sweep.
#[inline(always)]
fn scalar(value: &u16) -> u16 {
    // SAFETY: a reference is valid for reads.
    unsafe { std::ptr::read_volatile(value) }
}
