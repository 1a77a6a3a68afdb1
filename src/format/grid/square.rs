//! The cells of a grid that took several lines, cut out but not yet read.

use std::ops::Range;

use itertools::Itertools;

use super::samurai;
use crate::format::source::Line;
use crate::format::text::jigsaw::{self, Regions};
use crate::format::text::{Spacing, cells};
use crate::format::{Options, Parsed};
use crate::model::Puzzle;

#[derive(Debug)]
pub(crate) struct CellSquare {
    pub lines: Vec<Line>,
    /// Each cell's index in `lines`, and its place in that line.
    pub cells: Vec<(usize, Range<usize>)>,
    pub spacing: Spacing,
}

impl CellSquare {
    pub fn first_line(&self) -> usize {
        self.lines[self.cells.first().map_or(0, |cell| cell.0)].number
    }

    /// Its regions, if it is a jigsaw's layout.
    pub fn layout(&self) -> Option<Regions> {
        jigsaw::regions(self.cells.iter().map(|(at, cell)| &self.lines[*at].text[cell.clone()]))
    }

    pub fn puzzle(&self, regions: Option<Regions>, options: &Options) -> Parsed<Puzzle> {
        let tokens = self.cells.iter().map(|(at, cell)| self.lines[*at].token(cell.clone())).collect_vec();
        let grid = options.jigsaw(self.cells.len().isqrt(), regions)?;
        let puzzle = cells::puzzle(&tokens, &grid, self.spacing, options)?;
        if grid.extras().regions.is_empty() { samurai::in_square(puzzle, options) } else { Ok(puzzle) }
    }
}
