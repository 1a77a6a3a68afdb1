//! Cells whose digit says where their own column's or row's number stands.

use super::prelude::*;

clue! {
    /// For each cell: digit d at row r, column c puts c at row r, column d.
    ColumnIndex("column index", 1, "A red cell's digit is the column in which its row holds the cell's own column number.") {
        /// The cells that index.
        cells,
    }
}

impl Definition for ColumnIndex {
    fn state(&self, it: &mut Statement) -> Stated {
        self.cells.iter().try_for_each(|&place| state(it, place, |place| place))
    }

    fn claim(&self, cells: &[String], board: &dyn Geometry) -> String {
        format!("{} to give the column of the {} in its row", cells[0], number(&self.cells, &cells[0], board).1)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        self.cells.iter().for_each(|&place| on.shade(place, Tint("#f08c8c")));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(ColumnIndex { cells: vec![shapes.cell()?] })
    }
}

clue! {
    /// For each cell: digit d at row r, column c puts r at row d, column c.
    RowIndex("row index", 1, "A blue cell's digit is the row in which its column holds the cell's own row number.") {
        /// The cells that index.
        cells,
    }
}

impl Definition for RowIndex {
    fn state(&self, it: &mut Statement) -> Stated {
        self.cells.iter().try_for_each(|&place| state(it, place, |(row, column)| (column, row)))
    }

    fn claim(&self, cells: &[String], board: &dyn Geometry) -> String {
        format!("{} to give the row of the {} in its column", cells[0], number(&self.cells, &cells[0], board).0)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        self.cells.iter().for_each(|&place| on.shade(place, Tint("#8cb8f0")));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(RowIndex { cells: vec![shapes.cell()?] })
    }
}

/// The row and column within its own grid, from 1, of the one of `cells` that has this name.
fn number(cells: &[Place], name: &str, board: &dyn Geometry) -> (usize, usize) {
    let place = cells.iter().copied().find(|&place| place_name(place) == name).unwrap_or(cells[0]);
    let corner = board.corners(place)[0];
    (place.0 - corner.0 + 1, place.1 - corner.1 + 1)
}

/// States a column index, on the board as `turn` shows it. A line holds each number once, so the rule works both ways.
fn state(it: &mut Statement, place: Place, turn: fn(Place) -> Place) -> Stated {
    let [corner] = it.board.corners(place)[..] else {
        return Err(format!("has {}, which is in several grids and so has no one number", place_name(place)));
    };
    let ((row, column), left) = (turn(place), turn(corner).1);
    let own = (column - left + 1) as i64;
    let others = (1..=it.side()).filter(|&number| number as i64 != own);
    let test = |a, b, [number, own]: [i64; 2]| (a == number) == (b == own);
    it.pairs(others.map(|number| ([place, turn((row, left + number - 1))], Relation(test, [number as i64, own]))))
}
