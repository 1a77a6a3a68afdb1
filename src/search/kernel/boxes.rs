//! One 9×9 with a box in each lane. A vector holds the same cell of the nine boxes.

use super::board::every_cell;
use super::lanes::{ALL, Square, three};

/// The lanes that hold a box.
const BOXES: u32 = 0b0111_0111_0111;

/// A cell's vector and its lane.
#[inline(always)]
pub(super) const fn slot(cell: usize) -> (usize, usize) {
    (cell / 9 % 3 * 3 + cell % 3, cell / 27 * 4 + cell % 9 / 3)
}

#[inline(always)]
pub(super) fn board_of<L: Square>(position: &[u16; 81]) -> [L; 9] {
    let mut board = [L::splat(0); 9];
    every_cell!(cell => *board[slot(cell).0].lane_mut(slot(cell).1) = position[cell]);
    board
}

#[inline(always)]
pub(super) fn position_of<L: Square>(board: &[L; 9]) -> [u16; 81] {
    let mut position = [0; 81];
    every_cell!(cell => position[cell] = *board[slot(cell).0].lane(slot(cell).1));
    position
}

/// Whether it is 0 in every box.
#[inline(always)]
pub(super) fn is_zero<L: Square>(vector: L) -> bool {
    vector.zero_lanes() & BOXES == BOXES
}

/// Whether it is 0 in some box.
#[inline(always)]
pub(super) fn has_zero<L: Square>(vector: L) -> bool {
    vector.zero_lanes() & BOXES != 0
}

/// The digits that one of some cells has, and those that two have.
#[derive(Clone, Copy)]
struct Seen<L> {
    once: L,
    twice: L,
}

impl<L: Square> Seen<L> {
    #[inline(always)]
    fn in_all([a, b, c]: [Self; 3]) -> Self {
        let twice = a.twice | b.twice | c.twice | a.once & b.once | (a.once | b.once) & c.once;
        Seen { once: a.once | b.once | c.once, twice }
    }

    #[inline(always)]
    fn in_band(self) -> Self {
        let next = Seen { once: self.once.left(), twice: self.twice.left() };
        Self::in_all([self, next, Seen { once: next.once.left(), twice: next.twice.left() }])
    }

    #[inline(always)]
    fn in_stack(self) -> Self {
        let next = Seen { once: self.once.up(), twice: self.twice.up() };
        Self::in_all([self, next, Seen { once: next.once.up(), twice: next.twice.up() }])
    }
}

/// For each vector, what the rows, the columns and the boxes of its cells have.
#[inline(always)]
fn units<L: Square>(board: &[L; 9]) -> [[[Seen<L>; 3]; 3]; 3] {
    let cells = three!(i => three!(k => Seen { once: board[i * 3 + k], twice: L::splat(0) }));
    let triads = three!(i => Seen::in_all(cells[i]));
    let (rows, boxes) = (three!(i => triads[i].in_band()), Seen::in_all(triads));
    let columns = three!(k => Seen::in_all(three!(i => cells[i][k])).in_stack());
    three!(i => three!(k => [rows[i], columns[k], boxes]))
}

/// Whether every row, column and box has every digit.
#[inline(always)]
pub(super) fn is_whole<L: Square>(board: &[L; 9]) -> bool {
    let (units, mut whole) = (units(board), L::splat(ALL));
    three!(i => three!(unit => whole = whole & units[i][i][unit].once));
    is_zero(L::splat(ALL).without(whole))
}

/// Runs singles to their end, the naked ones first, and adds to `lost` what hidden ones take from their own
/// cells. `None` is a contradiction.
#[inline(always)]
pub(super) fn singles<L: Square>(cells: &mut [u32; 81], lost: &mut [u32; 81], finds_hidden: bool) -> Option<()> {
    let (mut position, zero) = ([0; 81], L::splat(0));
    position.iter_mut().zip(&*cells).for_each(|(narrow, &digits)| *narrow = digits as u16);
    let (mut board, mut taken, mut faults) = (board_of::<L>(&position), [zero; 9], zero);
    let fixed = loop {
        let (mut fixed, mut changes) = (board, zero);
        three!(i => three!(k => fixed[i * 3 + k] = board[i * 3 + k].if_single()));
        let seen = units(&fixed);
        three!(i => three!(k => {
            let ([row, column, block], cell) = (seen[i][k], &mut board[i * 3 + k]);
            let gone = (*cell & (row.once | column.once | block.once)).without(fixed[i * 3 + k]);
            (*cell, changes) = (*cell ^ gone, changes | gone);
        }));
        if finds_hidden && is_zero(changes) {
            let seen = units(&board);
            three!(i => three!(k => {
                let ([row, column, block], cell) = (seen[i][k], &mut board[i * 3 + k]);
                let hidden = cell.without(row.twice & column.twice & block.twice);
                let gone = zero.if_zero_else(hidden, *cell ^ hidden);
                (*cell, changes, faults) = (*cell ^ gone, changes | gone, faults | hidden.without_lowest());
                taken[i * 3 + k] = taken[i * 3 + k] | gone;
            }));
        }
        if is_zero(changes) {
            break fixed;
        }
    };
    let (seen, mut smallest) = (units(&fixed), L::splat(ALL));
    three!(i => three!(k => (faults, smallest) = (faults | seen[i][i][k].twice, smallest.min(board[i * 3 + k]))));
    cells.iter_mut().zip(position_of(&board)).for_each(|(digits, narrow)| *digits = narrow.into());
    lost.iter_mut().zip(position_of(&taken)).for_each(|(digits, narrow)| *digits |= u32::from(narrow));
    if is_zero(faults) && !has_zero(smallest) && is_whole(&board) { Some(()) } else { None }
}
