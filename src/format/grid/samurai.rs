//! Samurai: five 9×9 grids on 21 lines, with spaces where there is no cell.

use itertools::Itertools;

use super::row::Reading;
use crate::format::source::LineSource;
use crate::format::text::{Spacing, cells};
use crate::format::{Options, Parsed, ReadError};
use crate::model::{Digit, Extras, Grid, ModelError, Place, Puzzle};

pub(crate) const CORNERS: [Place; 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];
const SIDE: usize = 21;
/// Rows may have a rule and a blank line between them.
const MOST_LINES: usize = 3 * SIDE + 2;

fn grid(options: &Options) -> Result<Grid, ModelError> {
    options.variant(9, &[], Extras { subgrids: CORNERS.into(), ..Extras::default() })
}

/// The cells in each row.
fn width(row: usize) -> usize {
    [18, 18, 21, 9, 21, 18, 18][row / 3]
}

/// The next rows with their places in the look-ahead. Gaps may be trimmed, so only the cells count.
fn rows(source: &mut LineSource, most: usize) -> Vec<(usize, Vec<std::ops::Range<usize>>)> {
    let cells = |at: usize| {
        let text = &source.peek(at).filter(|line| line.class.is_in_grid())?.text;
        let is_rule = text.contains("---") && !text.contains(char::is_numeric);
        let rules: &[char] = if is_rule || text.contains(['.', '0', '_']) { &['-', '*', '+'] } else { &['+'] };
        Some((at, Reading::Symbols(rules).cells(text)))
    };
    (0..MOST_LINES).map_while(cells).filter(|(_, cells)| !cells.is_empty()).take(most).collect()
}

/// Whether the first rows have the widths of a samurai's, but for one slip.
pub(crate) fn starts(source: &mut LineSource) -> bool {
    let is_near = |(_, cells): &(usize, Vec<_>)| (17..=19).contains(&cells.len());
    source.peek(0).is_some_and(|line| (17..200).contains(&line.text.len()))
        && rows(source, 1).iter().all(is_near)
        && rows(source, 12).iter().enumerate().filter(|(row, (_, cells))| cells.len() == width(*row)).count() >= 11
}

pub(crate) fn read(source: &mut LineSource, options: &Options) -> Parsed<Puzzle> {
    let rows = rows(source, SIDE);
    let lines = source.drain(rows.last().map_or(1, |(at, _)| at + 1));
    if let Some((row, (at, cells))) = rows.iter().enumerate().find(|(row, (_, cells))| cells.len() != width(*row)) {
        let cause = format!("the row has {} cells, but row {} of a samurai has {}", cells.len(), row + 1, width(row));
        return Err(ReadError::new(cause).on(lines[*at].number));
    } else if rows.len() < SIDE {
        return Err(format!("the samurai has {} rows, but needs {SIDE}", rows.len()).into());
    }
    let tokens = rows.iter().flat_map(|(at, cells)| cells.iter().map(|cell| lines[*at].token(cell.clone())));
    cells::puzzle(&tokens.collect_vec(), &grid(options)?, Spacing::Compact, options)
}

/// A spreadsheet has no way to tell a gap from a blank. A 21×21 with digits up to 9, and none in the
/// gaps, is a samurai unless the options say that it is a square.
pub(crate) fn in_square(puzzle: Puzzle, options: &Options) -> Parsed<Puzzle> {
    let is_open = options.boxes.is_none() && options.alphabet.is_none() && puzzle.marks().is_none();
    if puzzle.layout().digits() != SIDE || !is_open || puzzle.givens().iter().any(|&given| given > 9) {
        return Ok(puzzle);
    }
    let (grid, count) = (grid(options)?, |givens: &[Digit]| givens.iter().filter(|&&given| given > 0).count());
    let given = |(row, column): Place| puzzle.givens()[row * SIDE + column];
    let givens = (0..grid.cells()).map(|cell| given(grid.place(cell))).collect_vec();
    let is_samurai = count(&givens) >= SIDE && count(&givens) == count(puzzle.givens());
    Ok(if is_samurai { Puzzle::new(&grid, givens)? } else { puzzle })
}
