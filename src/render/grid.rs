//! Solutions and candidates as a line, as plain rows, or drawn for a terminal.

use std::fmt;

use itertools::Itertools;

use super::style::{BOLD, CYAN, RESET};
use super::text::digit_names;
use super::walls::draw;
use crate::bits::{Mask, with_mask};
use crate::digit;
use crate::model::{Alphabet, Digit, DigitSet, Grid, Puzzle, Solution};

/// How to lay out a grid. The reader reads a classic grid back from each, once any colour is stripped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// One line, with no line break after it.
    Line,
    /// One row a line, with no line break after the last.
    Rows,
    /// As `Rows`, with box-drawing rules and ANSI colour: givens bold, and other fixed cells cyan.
    Drawn,
}

/// What the cells of a puzzle hold.
#[derive(Clone, Copy, Debug)]
pub enum Cells<'a> {
    /// A digit each, or 0 for a blank.
    Digits(&'a [Digit]),
    /// A set of candidates each.
    Candidates(&'a [DigitSet]),
}

impl Cells<'_> {
    /// Appends the cells to `out` in the puzzle's symbols. A model gets `name=value` pairs.
    pub fn write(self, puzzle: &Puzzle, look: Look, out: &mut String) {
        let alphabet = puzzle.alphabet();
        let Some(grid) = puzzle.layout().grid() else {
            let pair =
                |cell| format!("{}={}", super::printable(&puzzle.layout().cell_name(cell)), self.text(puzzle, cell));
            let between = if look == Look::Line { " " } else { "\n" };
            return out.push_str(&(0..puzzle.givens().len()).map(pair).join(between));
        };
        let (rows, columns) = grid.size();
        match (self, look) {
            (Cells::Digits(digits), Look::Line) => write_line(digits, alphabet, out),
            (Cells::Candidates(sets), Look::Line) if alphabet.width() == 1 => {
                let mut symbols = String::new();
                digit::all(alphabet.size()).for_each(|digit| alphabet.write(digit, &mut symbols));
                match symbols.is_ascii() {
                    true => out.push_str(str::from_utf8(&marks(sets, symbols.as_bytes(), b'.')).unwrap_or_default()),
                    false => out.extend(marks(sets, &symbols.chars().collect_vec(), '.')),
                }
            }
            // Without holes or wide symbols there is nothing to align, which would take longer than solving.
            (Cells::Digits(digits), Look::Rows) if alphabet.width() == 1 && digits.len() == rows * columns => {
                out.reserve(2 * digits.len());
                for row in digits.chunks(columns) {
                    for &digit in row {
                        alphabet.write(digit, out);
                        out.push(' ');
                    }
                    out.pop();
                    out.push('\n');
                }
                out.pop();
            }
            (_, Look::Line) => out.push_str(&(0..puzzle.givens().len()).map(|cell| self.text(puzzle, cell)).join(" ")),
            _ => out.push_str(&self.rows(puzzle, grid, look == Look::Drawn)),
        }
    }

    /// The puzzle itself: with `marks` its candidates, and otherwise its givens.
    pub(crate) fn write_puzzle(puzzle: &Puzzle, look: Look, marks: bool) -> String {
        let domains = (0..puzzle.givens().len()).filter(|_| marks).map(|cell| puzzle.domain(cell)).collect_vec();
        let mut text = String::new();
        if marks { Cells::Candidates(&domains) } else { Cells::Digits(puzzle.givens()) }.write(puzzle, look, &mut text);
        text
    }

    fn set(self, cell: usize) -> DigitSet {
        match self {
            Cells::Digits(digits) => Some(digits[cell]).filter(|&digit| digit != 0).into_iter().collect(),
            Cells::Candidates(sets) => sets[cell],
        }
    }

    fn text(self, puzzle: &Puzzle, cell: usize) -> String {
        let text = digit_names(puzzle, cell, self.set(cell));
        if text.is_empty() { ".".into() } else { text }
    }

    fn rows(self, puzzle: &Puzzle, grid: &Grid, drawn: bool) -> String {
        let cell = |cell: usize| match (self.text(puzzle, cell), puzzle.givens()[cell], self.set(cell).len()) {
            (text, 1.., _) if drawn => format!("{BOLD}{text}{RESET}"),
            (text, 0, 1) if drawn => format!("{CYAN}{text}{RESET}"),
            (text, ..) => text,
        };
        let texts = (0..puzzle.givens().len()).map(cell).collect_vec();
        draw(grid, &texts, drawn, puzzle.alphabet().width() > 1 && matches!(self, Cells::Digits(_)))
    }
}

/// For each set, all the symbols, with a blank for each that it lacks.
fn marks<T: Copy>(sets: &[DigitSet], symbols: &[T], blank: T) -> Vec<T> {
    let mut marks = vec![blank; sets.len() * symbols.len()];
    with_mask!(symbols.len(), M => for (set, marks) in sets.iter().zip(marks.chunks_exact_mut(symbols.len())) {
        (set.mask::<M>() & M::below(symbols.len())).ones().for_each(|index| marks[index] = symbols[index]);
    });
    marks
}

fn write_line(digits: &[Digit], alphabet: &Alphabet, out: &mut String) {
    if let (Ok(digits), true) = (<&[Digit; 81]>::try_from(digits), alphabet.is_standard()) {
        // Pushing 81 characters one by one takes a fifth as long as solving.
        let bytes = digits.map(|digit| if digit == 0 { b'.' } else { b'0' + (digit as u8 & 15) });
        return out.push_str(str::from_utf8(&bytes).unwrap_or_default());
    }
    let spaced = alphabet.width() > 1;
    for (cell, &digit) in digits.iter().enumerate() {
        if spaced && cell > 0 {
            out.push(' ');
        }
        alphabet.write(digit, out);
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        match self.layout().grid() {
            Some(_) => write_line(self.digits(), self.alphabet(), &mut line),
            None => line = self.values().map(|(name, value)| format!("{}={value}", super::printable(&name))).join(" "),
        }
        f.write_str(&line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_rows_equal_aligned_rows() {
        for side in [4, 6, 8, 9] {
            let grid = Grid::classic(side).unwrap();
            let digits = (0..side * side).map(|cell| (cell * 7 % (side + 1)) as Digit).collect_vec();
            let puzzle = Puzzle::new(&grid, digits.clone()).unwrap();
            let (cells, mut text) = (Cells::Digits(&digits), String::new());
            cells.write(&puzzle, Look::Rows, &mut text);
            assert_eq!(text, cells.rows(&puzzle, &grid, false));
        }
    }
}
