//! Assignments that have been checked against the rules.

use std::sync::Arc;

use super::{Alphabet, Digit, Layout, Puzzle};
use crate::bits::{Mask, with_mask};
use crate::digit;

/// A digit for every cell that obeys all of a puzzle's rules.
///
/// The only way to make one is [`Puzzle::verify`]. It displays on one line, in the puzzle's
/// symbols.
#[derive(Clone, PartialEq, Eq)]
pub struct Solution {
    digits: Vec<Digit>,
    layout: Arc<Layout>,
    alphabet: Alphabet,
}

impl Solution {
    /// Each cell's digit.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// The rows of a grid, without the places that have no cell. A model has a single row.
    pub fn rows(&self) -> impl Iterator<Item = &[Digit]> {
        let row = |cell: usize| self.layout.grid().map(|grid| grid.place(cell).0);
        let mut cell = 0;
        self.digits.chunk_by(move |_, _| {
            cell += 1;
            row(cell - 1) == row(cell)
        })
    }

    /// The value of the variable `name`, or of a cell named like `r2c5`.
    pub fn value(&self, name: &str) -> Option<i64> {
        self.values().find(|(other, _)| other == name).map(|(_, value)| value)
    }

    /// Each variable's or cell's name with its value.
    pub fn values(&self) -> impl Iterator<Item = (String, i64)> {
        let cells = self.digits.iter().enumerate();
        cells.map(|(cell, &digit)| (self.layout.cell_name(cell), self.layout.value(cell, digit)))
    }

    /// The cells, units and views that it satisfies.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The puzzle's symbols.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }
}

impl std::fmt::Debug for Solution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Solution").field(&self.digits).finish()
    }
}

impl Puzzle {
    /// Accepts `digits` if they keep every given and pencil mark, repeat in no unit and satisfy every clue.
    pub fn verify(&self, digits: Vec<Digit>) -> Option<Solution> {
        let layout = self.layout();
        let end = digit::all(layout.digits()).end;
        // No early exit, so that the loop is vectorised.
        let fits = |digit: Digit, given: Digit| (digit != 0) & (digit < end) & ((given == 0) | (given == digit));
        let keeps_givens = digits.iter().zip(self.givens()).fold(true, |ok, (&digit, &given)| ok & fits(digit, given));
        // The conditions are judged as the clues state them, so a wrong primitive cannot give a wrong solution.
        let clues_hold = || layout.conditions().iter().all(|(_, condition)| condition.holds(|cell| digits[cell]));
        let valid = digits.len() == layout.cells()
            && keeps_givens
            && self.marks().is_none_or(|marks| marks.iter().zip(&digits).all(|(set, &digit)| set.contains(digit)))
            && match digits.as_slice().try_into() {
                Ok(cells) if layout.grid().is_some_and(|grid| grid.is_classic_9x9()) => classic_units_hold(cells),
                _ => with_mask!(layout.digits(), M => units_hold::<M>(layout, &digits)) && clues_hold(),
            };
        valid.then(|| Solution { digits, layout: layout.clone(), alphabet: self.alphabet().clone() })
    }
}

fn units_hold<M: Mask>(layout: &Layout, digits: &[Digit]) -> bool {
    layout.units().iter().all(|unit| {
        unit.cells.iter().fold(M::EMPTY, |seen, &cell| seen | M::digit(digits[cell])).count() == unit.cells.len()
    })
}

/// [`units_hold`] for classic 9×9, where the general loop takes a third as long as solving.
fn classic_units_hold(digits: &[Digit; 81]) -> bool {
    // A word holds the sets of a triad's three columns side by side.
    const ALL: u64 = 0b11_1111_1110;
    let triad = |cells: &[Digit]| 1 << cells[0] | 1 << 16 << cells[1] | 1 << 32 << cells[2];
    let union = |word: u64| word | word >> 16 | word >> 32;
    let mut complete = ALL;
    let mut stacks = [0; 3];
    for band in digits.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let triads: [u64; 3] = [triad(&row[..3]), triad(&row[3..6]), triad(&row[6..])];
            complete &= union(triads[0] | triads[1] | triads[2]);
            (0..3).for_each(|stack| boxes[stack] |= triads[stack]);
        }
        complete &= union(boxes[0]) & union(boxes[1]) & union(boxes[2]);
        (0..3).for_each(|stack| stacks[stack] |= boxes[stack]);
    }
    let columns = stacks[0] & stacks[1] & stacks[2];
    complete & columns & columns >> 16 & columns >> 32 == ALL
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{DigitSet, Grid};

    fn full_grid(shift: fn(usize) -> usize) -> Vec<Digit> {
        (0..81).map(|cell| digit::at((shift(cell / 9) + cell % 9) % 9)).collect()
    }

    #[test]
    fn the_classic_check_equals_the_general_one() {
        let layout = Grid::classic(9).unwrap().layout();
        let mut verdicts = [0; 2];
        // A Sudoku and a mere Latin square, with every two cells swapped.
        for grid in [full_grid(|row| row * 3 + row / 3), full_grid(|row| row)] {
            for (a, b) in itertools::iproduct!(0..81, 0..81) {
                let mut digits: [Digit; 81] = grid.clone().try_into().unwrap();
                digits.swap(a, b);
                let valid = units_hold::<u32>(&layout, &digits);
                assert_eq!(classic_units_hold(&digits), valid);
                verdicts[usize::from(valid)] += 1;
            }
        }
        assert_eq!(verdicts[1], 81 * 9);
    }

    #[test]
    fn givens_marks_length_and_range_are_checked() {
        let good = full_grid(|row| row * 3 + row / 3);
        let grid = Grid::classic(9).unwrap();
        let empty = Puzzle::empty(&grid);
        assert!(empty.verify(good.clone()).is_some());
        assert!(empty.verify(good[..80].to_vec()).is_none());
        assert!(empty.verify(good.iter().map(|digit| digit + 1).collect()).is_none());
        assert!(empty.verify(good.iter().map(|digit| digit - 1).collect()).is_none());

        let mut givens = vec![0; 81];
        givens[0] = 2;
        assert!(Puzzle::new(&grid, givens).unwrap().verify(good.clone()).is_none());

        let mut marks = vec![DigitSet::up_to(9); 81];
        marks[80].remove(good[80]);
        assert!(empty.with_marks(marks).unwrap().verify(good).is_none());
    }
}
