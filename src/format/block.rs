//! A grid with one row a line. Each way of cutting the lines into cells is tried, and the one
//! that makes a square wins.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{self, Spacing, Token};
use super::row::{Reading, is_run_of_cells};
use super::source::Source;
use super::{Options, ReadError, detect};
use crate::model::{MAX_SIDE, Puzzle, Rule};

/// The lines that decide which readings are tried.
const SAMPLE: usize = 6;

struct Row {
    /// Its place in the source's look-ahead.
    at: usize,
    cells: Vec<Range<usize>>,
}

impl Row {
    fn is_empty(&self) -> bool {
        self.cells.iter().all(Range::is_empty)
    }
}

/// The grid that one reading finds.
struct Block {
    reading: Reading,
    rows: Vec<Row>,
    /// The lines that it takes up.
    lines: usize,
}

/// Reads the grid at the head of `source`. `None` means that there were only rules or padding.
pub(super) fn read(source: &mut Source, options: &Options) -> Option<Result<Puzzle, ReadError>> {
    let sample = (0..SAMPLE).take_while(|&at| source.peek(at).is_some_and(|line| !line.text.is_empty())).count();
    let sample = (0..sample).map(|at| source.peeked(at).text.as_str()).collect_vec();
    let mut best: Option<(usize, Block)> = None;
    for reading in Reading::candidates(&sample, options.format) {
        let mut block = Block::scan(source, reading, options);
        block.strip_labels(source, options);
        block.trim();
        let misfit = block.misfit(source, options);
        if best.as_ref().is_none_or(|(least, _)| misfit < *least) {
            best = Some((misfit, block));
        }
        if misfit == 0 {
            break;
        }
    }
    let (misfit, block) = best?;
    let result = (misfit == 0 || !block.rows.iter().all(Row::is_empty)).then(|| block.puzzle(source, options));
    source.skip(block.lines.max(1));
    result
}

impl Block {
    /// Gathers rows up to a blank line, and past it while there are too few.
    fn scan(source: &mut Source, reading: Reading, options: &Options) -> Block {
        let mut block = Block { reading, rows: Vec::new(), lines: 0 };
        let mut last_gap = None;
        while let Some(line) = source.peek(block.lines) {
            let (rows, side) = (block.rows.len(), block.side());
            // Twice the side tells grids that follow each other from one with rows to spare.
            let enough = rows >= 2 * side.clamp(2, MAX_SIDE + 1) || block.lines > 8 * MAX_SIDE;
            let is_gap = line.text.is_empty();
            if enough
                || (is_gap && rows >= side)
                || (block.lines > 0 && !is_gap && detect::ends_grid(&line.text, options))
            {
                break;
            }
            let cells = if is_gap { Vec::new() } else { reading.cells(&line.text) };
            if is_gap {
                last_gap = Some((rows, block.lines));
            } else if !cells.is_empty() {
                block.rows.push(Row { at: block.lines, cells });
            }
            block.lines += 1;
        }
        // Dashes that are too few or too many for a row of blanks are a rule.
        let is_dashes = |row: &Row| row.cells.iter().all(|cell| is_dash(&source.peeked(row.at).text[cell.clone()]));
        let widths = block.rows.iter().filter(|row| !is_dashes(row)).map(|row| row.cells.len());
        let side = usual(widths).unwrap_or(block.side());
        block.rows.retain(|row| row.cells.len() == side || !is_dashes(row));
        // A grid that lacks a row must not take the next grid with it.
        if let Some((rows, lines)) = last_gap.filter(|&(rows, _)| rows > 0 && block.rows.len() >= rows + side) {
            block.rows.truncate(rows);
            block.lines = lines;
        }
        block
    }

    fn side(&self) -> usize {
        usual(self.rows.iter().map(|row| row.cells.len())).unwrap_or(0)
    }

    /// Drops a header row and a first column that count 1, 2, 3 or A, B, C.
    fn strip_labels(&mut self, source: &Source, options: &Options) {
        let texts = |row: &Row| row.cells.iter().map(|cell| &source.peeked(row.at).text[cell.clone()]).collect_vec();
        let side = self.side();
        let Some(top) = self.rows.first().map(texts) else { return };
        let labels = top.iter().copied().filter(|text| !text.is_empty()).collect_vec();
        let row_labels = |body: &[Row]| body.len() + 1 == side && counts(body.iter().map(|row| texts(row)[0]));
        // In a Latin square the first row and column may really count like that.
        let framed = labels.len() + 1 == side && !options.rules.contains(&Rule::Latin) && row_labels(&self.rows[1..]);
        let headed = labels.len() == side && self.rows.len() == side + 1 && matches!(self.reading, Reading::Fields(_));
        if counts(labels.into_iter()) && (framed || headed) {
            self.rows.remove(0);
        }
        if self.reading.spacing() == Spacing::Separated && row_labels(&self.rows) {
            self.rows.iter_mut().for_each(|row| row.cells = row.cells.split_off(1));
        }
    }

    /// Drops the empty rows and columns that a spreadsheet leaves around a grid, where only one
    /// choice is possible, and leaves the grids that follow for later.
    fn trim(&mut self) {
        let (side, rows) = (self.side(), self.rows.len());
        let used = self.rows.iter().positions(|row| !row.is_empty()).collect_vec();
        let first = used.first().copied().unwrap_or(0);
        let is_spacer = |row: usize| self.rows.get(row).is_some_and(Row::is_empty);
        let start = match only_window(&used, side, rows) {
            Some(start) => {
                self.rows = self.rows.drain(start..start + side).collect();
                return;
            }
            None if used.last().is_none_or(|&last| last < first + side) => None,
            None if is_spacer(first + side) && !is_spacer(first + side - 1) => Some(first),
            None => (rows >= 2 * side).then_some(0),
        };
        if let Some(start) = start {
            self.lines = self.rows[start + side].at;
            self.rows = self.rows.drain(start..start + side).collect();
        } else if rows < side && self.rows.iter().all(|row| row.cells.len() == side) {
            let used =
                (0..side).filter(|&column| self.rows.iter().any(|row| !row.cells[column].is_empty())).collect_vec();
            if let Some(start) = only_window(&used, rows, side) {
                self.rows.iter_mut().for_each(|row| row.cells = row.cells[start..start + rows].to_vec());
            }
        }
    }

    /// How far the block is from a square of plausible cells; 0 if it is one.
    fn misfit(&self, source: &Source, options: &Options) -> usize {
        let side = self.side();
        let is_bad = |row: &&Row| {
            let text = &source.peeked(row.at).text;
            let runs = || row.cells.iter().any(|cell| is_run_of_cells(&text[cell.clone()], side));
            row.cells.len() != side || (self.reading.spacing() == Spacing::Separated && runs())
        };
        let too_small = if side < options.smallest_side() { MAX_SIDE } else { 0 };
        self.rows.len().abs_diff(side) + 2 * self.rows.iter().filter(is_bad).count() + too_small
    }

    fn puzzle(&self, source: &Source, options: &Options) -> Result<Puzzle, ReadError> {
        let (side, rows) = (self.side(), self.rows.len());
        let line = |row: &Row| source.peeked(row.at);
        let fail = |row: &Row, cause: String| Err(ReadError::new(cause).on(line(row).number));
        if let Some(row) = self.rows.iter().find(|row| row.cells.len() != side) {
            return fail(row, format!("the row has {} cells, but the grid's other rows have {side}", row.cells.len()));
        }
        if rows != side || side < options.smallest_side() {
            let padded = rows > side && self.rows.iter().any(Row::is_empty);
            let hint = if padded { "; delete the empty rows that are not part of it" } else { "" };
            let plural = if rows == 1 { "" } else { "s" };
            return fail(
                &self.rows[0],
                format!("the grid has {rows} row{plural} of {side} cells, which is no puzzle{hint}"),
            );
        }
        let tokens = self.rows.iter().flat_map(|row| {
            let line = line(row);
            row.cells.iter().map(|cell| Token::new(line.number, &line.text, cell.clone()))
        });
        let read = |grid| cells::puzzle(&tokens.collect_vec(), &grid, self.reading.spacing(), options);
        options.grid(side).map_err(ReadError::from).and_then(read).map_err(|error| error.on(line(&self.rows[0]).number))
    }
}

fn is_dash(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| "-_*".contains(c))
}

/// The width of a grid's rows, even if one of its first three is wrong.
fn usual(mut widths: impl Iterator<Item = usize>) -> Option<usize> {
    let first = widths.next()?;
    Some(widths.next().filter(|&second| Some(second) == widths.next()).unwrap_or(first))
}

/// Whether the labels count up from 0, 1 or A.
fn counts<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let value =
        |label: &str| label.parse().ok().or_else(|| usize::from_str_radix(label, 36).ok().filter(|_| label.len() == 1));
    let values: Option<Vec<usize>> = labels.map(value).collect();
    values.is_some_and(|values| {
        values.len() >= 4
            && [0, 1, 10].contains(&values[0])
            && values.iter().copied().eq(values[0]..values[0] + values.len())
    })
}

/// The start of the only run of `length` out of `total` that covers all of `used`.
fn only_window(used: &[usize], length: usize, total: usize) -> Option<usize> {
    let earliest = used.last().map_or(0, |last| (last + 1).saturating_sub(length));
    let latest = total.checked_sub(length)?.min(used.first().copied().unwrap_or(total));
    (earliest == latest).then_some(earliest)
}
