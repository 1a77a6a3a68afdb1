//! Grids whose blanks are spaces or empty fields, so that an editor may have trimmed them from the rows' ends.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::square::CellSquare;
use crate::format::source::{Class, LineSource};
use crate::format::text::{Spacing, before_comment, span};
use crate::model::MAX_SIDE;

/// No usual alphabet makes a longer row of single characters, with its spaces and bars.
const LONGEST: usize = 90;

/// How the cells of a row are found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    Fields(char),
    /// One character each, with bars between boxes.
    Packed,
    /// Every second character from this one, where a bar and a space stand between boxes.
    Spaced(usize),
}

/// A row's cells, each with its line in the look-ahead. A blank is an empty range.
type RaggedRow = Vec<(usize, Range<usize>)>;

/// Reads the grid at the head of `source`, if its rows make a square in one of these ways.
pub(crate) fn read(source: &mut LineSource) -> Option<CellSquare> {
    let cuts = [Cut::Fields('\t'), Cut::Fields(','), Cut::Fields(';'), Cut::Spaced(0), Cut::Spaced(1), Cut::Packed];
    let (rows, lines) = iproduct!(cuts, [true, false]).find_map(|(cut, with_gaps)| scan(source, cut, with_gaps))?;
    let side = rows.len();
    let cells = rows.into_iter().flat_map(|row| row.into_iter().pad_using(side, |_| (0, 0..0)).take(side)).collect();
    Some(CellSquare { lines: source.drain(lines), cells, spacing: Spacing::Separated })
}

/// Gathers rows until the grid ends with as many as the longest is long.
fn scan(source: &mut LineSource, cut: Cut, gaps_are_rows: bool) -> Option<(Vec<RaggedRow>, usize)> {
    let (mut rows, mut previous, mut width) = (Vec::<RaggedRow>::new(), None, 0);
    for at in 0..3 * MAX_SIDE {
        let line = source.peek(at).filter(|line| line.class.is_in_grid())?;
        if line.class == Class::Gap {
            continue;
        }
        let skipped = previous.replace(line.number).map_or(0, |previous| line.number - previous - 1);
        rows.extend(std::iter::repeat_n(RaggedRow::new(), if gaps_are_rows { skipped.min(MAX_SIDE) } else { 0 }));
        if line.text.contains(char::is_alphanumeric) || line.text.chars().all(|c| " \t|,;".contains(c)) {
            let cells = cut.cells(&line.text)?;
            width = width.max(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
            rows.push(cells.into_iter().map(|cell| (at, cell)).collect());
        }
        if rows.len() > width.max(8) + 4 {
            return None;
        }
        let next = source.peek(at + 1);
        if rows.len() < 2 || next.is_some_and(|next| next.class == Class::Cells || next.text.trim() == "|") {
            continue;
        }
        // An empty first or last row shows only if its spaces were kept, and so does an empty last column.
        let below = next.filter(|next| next.raw.bytes().all(|byte| byte == b' ')).map_or(0, |next| next.raw.len());
        let padded = rows.iter().map(Vec::len).filter(|&cells| cells > 0).all_equal_value().ok();
        let is_row = |spaces: usize| cut.cells(&" ".repeat(spaces)).is_some_and(|row| Some(row.len()) == padded);
        let above = is_row(source.peeked(0).spaces_above);
        let side = rows.len() + usize::from(above) + usize::from(is_row(below));
        let fits = side == width || (side > width && padded.is_some_and(|padded| (side..=side + 1).contains(&padded)));
        if side < 4 {
            continue;
        } else if fits {
            rows.splice(..0, above.then(RaggedRow::new));
            rows.resize(side, RaggedRow::new());
            return cut.is_certain(&rows).then_some((rows, at + 1));
        } else if side > width.max(padded.unwrap_or(0)) {
            return None;
        }
    }
    None
}

impl Cut {
    /// Whether short rows were trimmed. Otherwise one has lost a cell, and nobody knows where.
    fn is_certain(self, rows: &[RaggedRow]) -> bool {
        let has_hole = |row: &&RaggedRow| row.iter().tuple_windows().any(|(a, b)| a.1.is_empty() && !b.1.is_empty());
        let is_trimmed = || {
            rows.iter().all(|row| row.last().is_none_or(|cell| !cell.1.is_empty()))
                && rows.iter().filter(|row| row.len() < rows.len()).count() >= 2
        };
        let has_neighbours =
            |row: &RaggedRow| row.iter().tuple_windows().any(|(a, b)| !a.1.is_empty() && !b.1.is_empty());
        rows.iter().filter(has_hole).count() >= rows.len().min(6) / 3
            && match self {
                Cut::Fields(_) => is_trimmed(),
                Cut::Packed => rows.iter().any(has_neighbours),
                Cut::Spaced(_) => true,
            }
    }

    /// `None` if the line has other blanks, or a symbol where no cell is.
    fn cells(self, line: &str) -> Option<Vec<Range<usize>>> {
        let line = before_comment(line);
        if let Cut::Fields(delimiter) = self {
            let fields = line.split(delimiter).map(str::trim).take(MAX_SIDE + 1);
            let is_cell = |field: &str| field.len() <= 3 && field != "0" && field.chars().all(char::is_alphanumeric);
            return fields.map(|field| is_cell(field).then(|| span(line, field))).collect();
        }
        if line.len() > LONGEST || !line.chars().all(|c| " |".contains(c) || (c.is_ascii_alphanumeric() && c != '0')) {
            return None;
        }
        let is_bar = |at: usize| line.as_bytes()[at] == b'|';
        let cell = |at: usize| at..at + usize::from(line.as_bytes()[at] != b' ');
        let Cut::Spaced(indent) = self else {
            return Some((0..line.len()).filter(|&at| !is_bar(at)).map(cell).collect());
        };
        let places = (0..line.len()).filter(|&at| !is_bar(at) && (at == 0 || !is_bar(at - 1))).map(cell).collect_vec();
        let is_between = |at: usize| at % 2 != indent;
        let is_aligned = places.iter().enumerate().all(|(at, cell)| cell.is_empty() || !is_between(at));
        let touches_bar = (1..line.len()).any(|at| is_bar(at - 1) && !is_bar(at) && !cell(at).is_empty());
        (is_aligned && !touches_bar).then(|| places.into_iter().skip(indent).step_by(2).collect())
    }
}
