//! Runs of one-line puzzles: telling small ones from the rows of a large grid, and from lines that were cut.

use std::collections::HashSet;

use crate::format::source::{Class, LineSource};
use crate::format::text::{BLANKS, is_padding, is_spare_blank};
use crate::format::{Options, Parsed, line};
use crate::model::{MAX_SIDE, Puzzle};
use crate::solve::Solver;

/// Shorter lines than this may be what is left of a longer one.
const CLASSIC: usize = 81;

/// The number of cells in the one-line puzzles that stand just before the next line.
#[derive(Default)]
pub(crate) struct LineRun {
    /// 0 after any other kind of line.
    pub width: usize,
    /// The same, but kept across gaps.
    last: usize,
    /// The last line that is known to be in no grid.
    pub lone_until: usize,
}

/// A line that is shorter than its neighbours.
#[derive(Debug)]
pub(crate) struct ShortLine {
    pub width: usize,
    pub longer: usize,
    /// Whether it is read if it has one solution, as in a list that goes on to larger sizes.
    pub may_stand: bool,
}

impl LineRun {
    /// Whether the last one-line puzzle was a 9×9.
    #[inline]
    pub fn was_classic(&self) -> bool {
        self.last == CLASSIC
    }

    /// Adds a line of `width` cells. Only for a short one is the next line of `source` looked at.
    #[inline]
    pub fn add(&mut self, width: usize, source: &mut LineSource) -> Option<ShortLine> {
        if width == self.width || width.isqrt().pow(2) != width || width == 0 {
            return None;
        }
        let (before, after) = (self.width, if width < CLASSIC { next_width(source) } else { 0 });
        let longer = before.max(if after.isqrt().pow(2) == after { after } else { 0 });
        if width < CLASSIC && width < longer {
            return Some(ShortLine { width, longer, may_stand: after > before });
        }
        (self.width, self.last) = (width, width);
        None
    }

    /// Whether the line at `start`, of `width` cells, is a puzzle and not a row. Sixteen cells may be a
    /// 4×4 or a row of a 16×16; the number of different symbols tells which.
    pub fn starts(&self, source: &mut LineSource, start: usize, width: usize, options: &Options) -> bool {
        let side = width.isqrt();
        if side * side != width || side < options.smallest_side() {
            return false;
        }
        if width == self.last && source.peek(start + 1).is_none_or(|next| next.class != Class::Cells) {
            return true;
        }
        // Blank lines may stand between bands. They count as such only if a square of rows ends the same way.
        let (mut symbols, mut lines, mut paragraph) = (HashSet::new(), 0, None);
        let is_grid = |symbols: usize, lines: usize| {
            (symbols > side + 2 && lines > 1) || ((symbols == 0 || width < 16) && lines >= width)
        };
        for at in start..start + 3 * width.min(MAX_SIDE) {
            let Some(line) = source.peek(at).filter(|line| line.class.is_in_grid()) else { break };
            if line.class == Class::Gap {
                paragraph.get_or_insert(is_grid(symbols.len(), lines));
            }
            if lines >= width && line.class == Class::Gap {
                break;
            } else if lines >= width && line.class == Class::Cells {
                return !paragraph.unwrap_or(is_grid(symbols.len(), lines));
            } else if line.class == Class::Cells && (at == start || !is_padding(&line.text)) {
                let cells = line::cells(&line.text).0.into_iter().flat_map(|cell| cell.split('/'));
                let is_symbol = |cell: &&str| {
                    !cell.is_empty() && !cell.starts_with(BLANKS) && *cell != "0" && !is_spare_blank(cell)
                };
                symbols.extend(cells.filter(is_symbol).map(str::to_owned));
                lines += 1;
            }
        }
        !paragraph.filter(|_| 2 * lines < width).unwrap_or(is_grid(symbols.len(), lines))
    }
}

fn next_width(source: &mut LineSource) -> usize {
    source.peek(0).map_or(0, |next| match next.class {
        Class::Puzzle(width) => width,
        Class::Cells if next.text.len() <= 40 => line::cells(&next.text).0.len(),
        _ => 0,
    })
}

impl ShortLine {
    pub fn judge(&self, puzzle: Parsed<Puzzle>, options: &Options) -> Parsed<Puzzle> {
        let ShortLine { width, longer, may_stand } = *self;
        let hint = "if it is a smaller puzzle, set it apart with blank lines";
        match puzzle {
            Ok(puzzle) if may_stand && Solver::only_solution(&puzzle, &options.limits.start()).is_ok() => Ok(puzzle),
            Err(error) if width < 16 || error.cause.contains("spreadsheet") => Err(error),
            _ => Err(format!("the line has {width} cells among lines of {longer}; {hint}").into()),
        }
    }
}
