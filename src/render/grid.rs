//! Solutions and candidates as a line, as plain rows, or drawn for a terminal.

use std::fmt;

use itertools::Itertools;

use crate::model::{Alphabet, BoxShape, Digit, DigitSet, Puzzle, Solution};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const RESET: &str = "\x1b[0m";

/// How to lay out a grid. The reader reads each of them back, once any colour is stripped.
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
            return out.push_str(&(0..puzzle.givens().len()).map(pair).join(if look == Look::Line {
                " "
            } else {
                "\n"
            }));
        };
        match (self, look) {
            (Cells::Digits(digits), Look::Line) => write_line(digits, alphabet, out),
            (Cells::Candidates(sets), Look::Line) if alphabet.width() == 1 => {
                for (set, digit) in itertools::iproduct!(sets, 1..=grid.side() as Digit) {
                    alphabet.write(if set.contains(digit) { digit } else { 0 }, out);
                }
            }
            (_, Look::Line) => out.push_str(&(0..puzzle.givens().len()).map(|cell| self.text(puzzle, cell)).join(" ")),
            _ => {
                let whole = BoxShape { rows: grid.side(), columns: grid.side() };
                self.write_rows(puzzle, grid.side(), (look == Look::Drawn).then(|| grid.boxes().unwrap_or(whole)), out);
            }
        }
    }

    fn set(self, cell: usize) -> DigitSet {
        match self {
            Cells::Digits(digits) => Some(digits[cell]).filter(|&digit| digit != 0).into_iter().collect(),
            Cells::Candidates(sets) => sets[cell],
        }
    }

    fn text(self, puzzle: &Puzzle, cell: usize) -> String {
        let compact = puzzle.alphabet().width() == 1 && puzzle.layout().grid().is_some();
        let text = self.set(cell).iter().map(|digit| puzzle.digit_name(digit)).join(if compact { "" } else { "/" });
        if text.is_empty() { ".".into() } else { text }
    }

    fn write_rows(self, puzzle: &Puzzle, side: usize, boxes: Option<BoxShape>, out: &mut String) {
        let texts = (0..side * side).map(|cell| self.text(puzzle, cell)).collect_vec();
        let widest = |column: usize| texts.iter().skip(column).step_by(side).map(|text| text.chars().count()).max();
        let widths = (0..side).map(|column| widest(column).unwrap_or(0).max(puzzle.alphabet().width())).collect_vec();
        let padded = |cell: usize| match (self, &texts[cell], widths[cell % side]) {
            (Cells::Digits(_), text, width) => format!("{text:>width$}"),
            (Cells::Candidates(_), text, width) => format!("{text:<width$}"),
        };
        let Some(BoxShape { rows, columns }) = boxes else {
            let row = |r: usize| (r * side..(r + 1) * side).map(padded).join(" ").trim_end().to_owned();
            return out.push_str(&(0..side).map(row).join("\n"));
        };
        let coloured = |cell: usize| match (puzzle.givens()[cell], self.set(cell).len()) {
            (1.., _) => format!("{BOLD}{}{RESET}", padded(cell)),
            (0, 1) => format!("{CYAN}{}{RESET}", padded(cell)),
            _ => padded(cell),
        };
        let rule = |left: char, middle: &str, right: char| {
            let mut spans = widths.chunks(columns).map(|widths| "─".repeat(widths.iter().sum::<usize>() + columns + 1));
            format!("{left}{}{right}", spans.join(middle))
        };
        let row = |r: usize| {
            let mut boxes = (r * side..(r + 1) * side)
                .step_by(columns)
                .map(|first| (first..first + columns).map(coloured).join(" "));
            format!("│ {} │\n", boxes.join(" │ "))
        };
        let mut bands = (0..side).step_by(rows).map(|first| (first..first + rows).map(row).join(""));
        let body = bands.join(&(rule('├', "┼", '┤') + "\n"));
        out.push_str(&format!("{}\n{body}{}", rule('┌', "┬", '┐'), rule('└', "┴", '┘')));
    }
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
