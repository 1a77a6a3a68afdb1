//! Lays out a text for each cell, between the walls of boxes, regions, cages and overlapping grids.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::model::{Grid, Place, UnitKind};

/// The box-drawing character for the walls up, right, down and left of a point, as the digits of a
/// number in base 3: none, light or heavy.
const JOINTS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// What a cell belongs to, in rising order of the wall that a difference makes.
#[derive(Clone, Default, PartialEq)]
pub(super) struct CellGroups {
    pub cages: Vec<usize>,
    pub blocks: Vec<usize>,
    pub subgrids: Vec<usize>,
}

pub(super) fn groups(grid: &Grid) -> Vec<CellGroups> {
    let mut groups = vec![CellGroups::default(); grid.cells()];
    for (index, unit) in grid.layout().units().iter().enumerate() {
        for &cell in &unit.cells {
            match unit.kind {
                UnitKind::Cage { .. } => groups[cell].cages.push(index),
                UnitKind::Row(_) => groups[cell].subgrids.extend(unit.subgrid),
                kind if kind.is_block() => groups[cell].blocks.push(index),
                _ => {}
            }
        }
    }
    groups
}

struct Walls<'a> {
    grid: &'a Grid,
    groups: Vec<CellGroups>,
}

impl Walls<'_> {
    /// The weight of the wall between two places. Heavy walls set apart what light ones divide.
    fn between(&self, a: Place, b: Place) -> usize {
        let (extras, groups_at) = (self.grid.extras(), |place| self.grid.cell_at(place).map(|cell| &self.groups[cell]));
        let (block, outline) =
            (1 + usize::from(!extras.cages.is_empty()), 1 + usize::from(!extras.subgrids.is_empty()));
        match (groups_at(a), groups_at(b)) {
            (None, None) => 0,
            (Some(a), Some(b)) if a.subgrids == b.subgrids && a.blocks == b.blocks => usize::from(a.cages != b.cages),
            (Some(a), Some(b)) if a.subgrids == b.subgrids => block,
            _ => block.max(outline),
        }
    }

    fn left_of(&self, row: usize, column: usize) -> usize {
        self.between((row, column.wrapping_sub(1)), (row, column))
    }

    fn above(&self, row: usize, column: usize) -> usize {
        self.between((row.wrapping_sub(1), column), (row, column))
    }

    /// The sums of the cages that start at a place. Where a heavy wall cuts a cage, its later parts
    /// show the sum in brackets.
    fn label(&self, (row, column): Place) -> String {
        let Some(cell) = self.grid.cell_at((row, column)) else { return String::new() };
        let (layout, own) = (self.grid.layout(), &self.groups[cell]);
        let label = |&cage: &usize| {
            let unit = &layout.units()[cage];
            let sum = unit.sum().map_or("*".into(), |sum| sum.to_string());
            let first_of_part = unit.cells.iter().find(|&&other| self.groups[other].blocks == own.blocks);
            (first_of_part == Some(&cell)).then(|| if unit.cells[0] == cell { sum } else { format!("({sum})") })
        };
        own.cages.iter().filter_map(label).join("/")
    }
}

fn joint(up: usize, right: usize, down: usize, left: usize) -> char {
    JOINTS.chars().nth(27 * up + 9 * right + 3 * down + left).unwrap_or(' ')
}

/// The width of a text, without its colour codes, each of which runs from an escape to an `m`.
fn shown(text: &str) -> usize {
    let codes: usize = text.split('\x1b').skip(1).map(|rest| rest.find('m').map_or(0, |end| end + 2)).sum();
    text.chars().count() - codes
}

/// Lays out one text for each cell in aligned columns, with box-drawing walls if `ruled`.
pub(super) fn draw(grid: &Grid, texts: &[String], ruled: bool, flush_right: bool) -> String {
    let (rows, columns) = grid.size();
    let walls = Walls { grid, groups: if ruled { groups(grid) } else { Vec::new() } };
    let has_cages = ruled && !grid.extras().cages.is_empty();
    let text = |row: usize, column: usize| grid.cell_at((row, column)).map_or("", |cell| &texts[cell]);
    let label = |row: usize, column: usize| if has_cages { walls.label((row, column)) } else { String::new() };
    let widest = |column: usize| {
        (0..rows).map(|row| shown(text(row, column)).max(label(row, column).len().saturating_sub(2))).max()
    };
    let mut widths = (0..columns).map(|column| widest(column).unwrap_or(0)).collect_vec();
    if has_cages {
        widths = vec![widths.iter().copied().max().unwrap_or(0); columns];
    }
    let padded = |row: usize, column: usize| {
        let padding = " ".repeat(widths[column] - shown(text(row, column)));
        if flush_right { padding + text(row, column) } else { text(row, column).to_owned() + &padding }
    };
    let mut lines = Vec::new();
    // A line or column of walls is drawn only if it has one somewhere.
    let is_walled = |column: usize| has_cages || (ruled && (0..rows).any(|row| walls.left_of(row, column) > 0));
    let has_wall = (0..=columns).map(is_walled).collect_vec();
    for row in 0..=rows {
        if ruled && (0..columns).any(|column| walls.above(row, column) > 0 || !label(row, column).is_empty()) {
            let mut line = String::new();
            for (column, &has_wall) in has_wall.iter().enumerate() {
                let (right, left) = (walls.above(row, column), walls.above(row, column.wrapping_sub(1)));
                let (up, down) = (walls.left_of(row.wrapping_sub(1), column), walls.left_of(row, column));
                line.extend(has_wall.then(|| joint(up, right, down, left)));
                if let Some(width) = widths.get(column) {
                    let label = label(row, column);
                    let length = usize::from(has_wall) + width + 1 - label.len();
                    line.extend(label.chars().chain(repeat_n(joint(0, right, 0, right), length)));
                }
            }
            lines.push(line);
        }
        let mut line = String::new();
        for column in (0..=columns).filter(|_| row < rows) {
            if has_wall[column] {
                line.extend([joint(walls.left_of(row, column), 0, walls.left_of(row, column), 0), ' ']);
            }
            line.extend((column < columns).then(|| padded(row, column) + " "));
        }
        lines.extend((row < rows).then_some(line));
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}
