//! A grid with one row a line. Each way of cutting the lines into cells is tried, and the one
//! that makes a square wins.

use std::ops::Range;

use itertools::Itertools;

use super::ragged;
use super::row::{Reading, is_run_of_cells};
use super::square::CellSquare;
use crate::format::source::{Class, Line, LineSource};
use crate::format::text::{Spacing, are_labels, is_dashes, is_separator};
use crate::format::{Options, Parsed, ReadError};
use crate::model::{MAX_SIDE, Rule};

/// The lines that decide which readings are tried.
const SAMPLE: usize = 6;

struct GridRow {
    /// Its place in the source's look-ahead.
    at: usize,
    cells: Vec<Range<usize>>,
}

impl GridRow {
    fn is_empty(&self) -> bool {
        self.cells.iter().all(Range::is_empty)
    }

    fn texts<'a>(&'a self, source: &'a LineSource) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| &source.peeked(self.at).text[cell.clone()])
    }
}

/// The grid that one reading finds.
struct Block {
    reading: Reading,
    rows: Vec<GridRow>,
    /// The lines that it takes up.
    lines: usize,
}

/// What stands at the head of the source.
pub(crate) enum Read {
    Grid(Parsed<CellSquare>),
    /// The lines up to the one with this number belong to no grid. They are left unread.
    Lone(usize),
    /// Only rules or padding.
    Nothing,
}

/// Among one-line puzzles, lines that make no square are errors one by one, so that the results stay aligned.
pub(crate) fn read(source: &mut LineSource, among_lines: bool, options: &Options) -> Read {
    let (misfit, block) = best(source, 0, options);
    if misfit > 0 {
        if let Some(square) = ragged::read(source) {
            return Read::Grid(Ok(square));
        }
        let is_drawn = |row: &GridRow| row.is_empty() || is_dashes(&source.peeked(row.at).text);
        if block.rows.iter().all(is_drawn) {
            source.skip(block.lines.max(1));
            return Read::Nothing;
        }
        let (first, last) = (&block.rows[0], &block.rows[block.rows.len() - 1]);
        if last.at == 0 || (first.at == 0 && first.cells.len() != block.side() && best(source, 1, options).0 == 0) {
            return Read::Lone(0);
        } else if among_lines {
            return Read::Lone(source.peeked(last.at).number);
        }
    }
    let lines = source.drain(block.lines.max(1));
    Read::Grid(block.square(lines, options))
}

/// The block from the line `start` that is nearest to a square, and how far it is from one.
fn best(source: &mut LineSource, start: usize, options: &Options) -> (usize, Block) {
    let is_row = |line: &Line| line.class != Class::Gap && (line.class.is_in_grid() || line.class == Class::Words);
    let sample = (start..start + SAMPLE).take_while(|&at| source.peek(at).is_some_and(is_row)).count();
    let sample = (start..start + sample).map(|at| source.peeked(at)).filter(|line| line.class != Class::Words);
    let mut best = (usize::MAX, Block { reading: Reading::Fields(','), rows: Vec::new(), lines: start });
    for reading in Reading::candidates(&sample.map(|line| line.text.as_str()).collect_vec(), options.format) {
        let mut block = Block::scan(source, start, reading);
        block.strip_labels(source, options);
        block.trim();
        let misfit = block.misfit(source, options);
        if misfit < best.0 {
            best = (misfit, block);
        }
        if misfit == 0 {
            break;
        }
    }
    best
}

/// Whether the words at the head of `source` are as many lines as each has characters. That is a grid
/// in some alphabet, and must not vanish.
pub(crate) fn is_square_of_words(source: &mut LineSource) -> bool {
    let size = |line: &Line| line.text.chars().filter(|&c| !is_separator(c)).take(MAX_SIDE).count();
    let side = size(source.peeked(0));
    let is_row = |line: &Line| matches!(line.class, Class::Words | Class::Cells) && size(line) == side;
    let rows = (0..2 * side).map_while(|at| source.peek_at_hand(at).filter(|line| is_row(line)).map(|line| line.class));
    let classes = rows.collect_vec();
    // A title may happen to be as long as the rows below it.
    let titles = classes.iter().take_while(|&&class| class == Class::Words).count();
    side >= 6 && classes.len() >= side && (titles >= side || classes.len() < titles + side)
}

impl Block {
    /// Gathers rows up to a blank line, and past it while there are too few.
    fn scan(source: &mut LineSource, start: usize, reading: Reading) -> Block {
        let mut block = Block { reading, rows: Vec::new(), lines: start };
        let mut last_gap = None;
        while let Some(line) = source.peek(block.lines) {
            let (rows, side) = (block.rows.len(), block.side());
            // Twice the side tells grids that follow each other from one with rows to spare.
            let enough = rows >= 2 * side.clamp(2, MAX_SIDE + 1) || block.lines > start + 8 * (rows + 2);
            let cells = if line.class == Class::Gap { Vec::new() } else { reading.cells(&line.text) };
            let belongs = match line.class {
                Class::Gap => rows < side,
                // Words that are as wide as the rows of an unfinished grid are a row with a slip in it.
                Class::Words => {
                    block.lines == 0
                        || (rows < side && cells.len() == side && !block.rows.iter().all(GridRow::is_empty))
                }
                class => class.is_in_grid(),
            };
            if enough || !belongs {
                break;
            }
            if line.class == Class::Gap {
                last_gap = Some((rows, block.lines));
            } else if !cells.is_empty() && line.class != Class::Rule {
                block.rows.push(GridRow { at: block.lines, cells });
            }
            block.lines += 1;
        }
        // Dashes that are too few or too many for a row of blanks are a rule.
        let is_drawn = |row: &GridRow| row.texts(source).all(is_dashes);
        let widths = block.rows.iter().filter(|row| !is_drawn(row)).map(|row| row.cells.len());
        let side = usual(widths).unwrap_or(block.side());
        block.rows.retain(|row| row.cells.len() == side || !is_drawn(row));
        // A line of another width under a whole grid is no part of it.
        let (grid, rest) = block.rows.split_at(side.min(block.rows.len()));
        let fits = |row: &GridRow| row.cells.len() == side;
        let is_whole = side >= 4 && grid.iter().all(|row| fits(row) && !row.is_empty());
        if is_whole && !rest.is_empty() && !rest.iter().any(fits) {
            block.lines = rest[0].at;
            block.rows.truncate(side);
        }
        // A grid that lacks a row must not take the next grid with it.
        if let Some((_, lines)) = last_gap.filter(|&(rows, _)| rows > 0 && block.rows.len() >= rows + side) {
            block.rows.retain(|row| row.at < lines);
            block.lines = lines;
        }
        block
    }

    fn side(&self) -> usize {
        usual(self.rows.iter().map(|row| row.cells.len())).unwrap_or(0)
    }

    /// Drops a header row and a first column that count 1, 2, 3 or A, B, C.
    fn strip_labels(&mut self, source: &LineSource, options: &Options) {
        let (side, is_separated) = (self.side(), self.reading.spacing() == Spacing::Separated);
        let Some(top) = self.rows.first() else { return };
        let labels = top.texts(source).filter(|text| !text.is_empty()).collect_vec();
        let row_labels = |body: &[GridRow]| {
            body.len() + 1 == side && are_labels(body.iter().filter_map(|row| row.texts(source).next()))
        };
        // In a Latin square the first row and column may really count like that.
        let framed = labels.len() + 1 == side && !options.rules.contains(&Rule::Latin) && row_labels(&self.rows[1..]);
        let headed = labels.len() == side && self.rows.len() == side + 1 && is_separated;
        if are_labels(labels.into_iter()) && (framed || headed) {
            self.rows.remove(0);
        }
        if is_separated && row_labels(&self.rows) {
            self.rows.iter_mut().for_each(|row| row.cells = row.cells.split_off(1));
        }
    }

    /// Drops the empty rows and columns that a spreadsheet leaves around a grid, where only one
    /// choice is possible, and leaves the grids that follow for later.
    fn trim(&mut self) {
        let (side, rows) = (self.side(), self.rows.len());
        let used = self.rows.iter().positions(|row| !row.is_empty()).collect_vec();
        let first = used.first().copied().unwrap_or(0);
        let is_spacer = |row: usize| self.rows.get(row).is_some_and(GridRow::is_empty);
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
    fn misfit(&self, source: &LineSource, options: &Options) -> usize {
        let (side, is_separated) = (self.side(), self.reading.spacing() == Spacing::Separated);
        let has_runs = |row: &GridRow| is_separated && row.texts(source).any(|text| is_run_of_cells(text, side));
        let is_bad = |row: &&GridRow| row.cells.len() != side || has_runs(row);
        let too_small = if side < options.smallest_side() { MAX_SIDE } else { 0 };
        self.rows.len().abs_diff(side) + 2 * self.rows.iter().filter(is_bad).count() + too_small
    }

    fn square(self, lines: Vec<Line>, options: &Options) -> Parsed<CellSquare> {
        let (side, rows) = (self.side(), self.rows.len());
        let fail = |row: &GridRow, cause: String| Err(ReadError::new(cause).on(lines[row.at].number));
        if let Some(row) = self.rows.iter().find(|row| row.cells.len() != side) {
            return fail(row, format!("the row has {} cells, but the grid's other rows have {side}", row.cells.len()));
        }
        if rows != side || side < options.smallest_side() {
            let padded = rows > side && self.rows.iter().any(GridRow::is_empty);
            let hint = if padded { "; delete the empty rows that are not part of it" } else { "" };
            let plural = if rows == 1 { "" } else { "s" };
            let size = format!("{rows} row{plural} of {side} cells");
            return fail(&self.rows[0], format!("the grid has {size}, which is no puzzle{hint}"));
        }
        let cells =
            self.rows.into_iter().flat_map(|GridRow { at, cells }| cells.into_iter().map(move |cell| (at, cell)));
        Ok(CellSquare { lines, cells: cells.collect(), spacing: self.reading.spacing() })
    }
}

/// The width of a grid's rows, even if one of its first three is wrong.
fn usual(mut widths: impl Iterator<Item = usize>) -> Option<usize> {
    let first = widths.next()?;
    Some(widths.next().filter(|&second| Some(second) == widths.next()).unwrap_or(first))
}

/// The start of the only run of `length` out of `total` that covers all of `used`.
fn only_window(used: &[usize], length: usize, total: usize) -> Option<usize> {
    let earliest = used.last().map_or(0, |last| (last + 1).saturating_sub(length));
    let latest = total.checked_sub(length)?.min(used.first().copied().unwrap_or(total));
    (earliest == latest).then_some(earliest)
}
