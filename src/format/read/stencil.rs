//! Reads a 9×9 quickly if it is written just like the last, with other digits in the cells.
//!
//! It knows no format. The general reader has shown where the cells are.

use std::ops::Range;

use crate::format::grid::square::CellSquare;
use crate::format::line::plain::{CELLS, are_cells};
use crate::format::source::LineSource;

/// Stands for a cell among the bytes of a line.
const CELL: u8 = b'0';

pub(crate) struct Stencil {
    lines: Vec<Vec<u8>>,
    /// The first of them that has a cell.
    first_row: usize,
    blank: u8,
}

impl Stencil {
    /// `None` unless each cell is one digit or dot, and the rest is punctuation.
    pub fn of(square: &CellSquare) -> Option<Self> {
        let is_as_written = square.lines.iter().all(|line| line.raw == line.text);
        (is_as_written && square.cells.len() == CELLS && square.cells.iter().all(|(_, span)| span.len() == 1))
            .then_some(())?;
        let mut lines: Vec<Vec<u8>> = square.lines.iter().map(|line| line.raw.clone().into()).collect();
        let take = |(at, span): &(usize, Range<usize>)| std::mem::replace(&mut lines[*at][span.start], CELL);
        let cells: Vec<u8> = square.cells.iter().map(take).collect();
        let is_bare = lines.iter().flatten().filter(|byte| byte.is_ascii_alphanumeric()).count() == CELLS;
        let blank = if cells.contains(&b'.') { b'.' } else { b'0' };
        (is_bare && are_cells(&cells)).then_some(Stencil { lines, first_row: square.cells[0].0, blank })
    }

    /// If such a grid is next, perhaps after an empty line and surely before one: takes it, appends its cells to `text`,
    /// and returns the line of its first row.
    #[inline]
    pub fn read(&self, source: &mut LineSource, text: &mut String) -> Option<usize> {
        let (mut cells, mut count) = ([0; CELLS + 1], 0);
        let mut lines = source.at_hand().peekable();
        let gap = usize::from(lines.next_if(|line| line.is_empty()).is_some());
        for own in &self.lines {
            let mut fits = true;
            for (&own, &byte) in own.iter().zip(lines.next().filter(|line| line.len() == own.len())?) {
                cells[count] = byte;
                (count, fits) = (count + usize::from(own == CELL), fits & ((own == CELL) | (own == byte)));
            }
            fits.then_some(())?;
        }
        let cells = &cells[..CELLS];
        (lines.next()?.is_empty() && cells.contains(&self.blank) && are_cells(cells)).then_some(())?;
        drop(lines);
        let (start, mut first) = (text.len(), 0);
        for at in 0..gap + self.lines.len() {
            let number = source.take(text)?;
            first = if at == gap + self.first_row { number } else { first };
            text.truncate(start);
        }
        text.push_str(str::from_utf8(cells).ok()?);
        Some(first)
    }
}
