//! Cells that are less, or greater, than those beside them.

use super::prelude::*;

clue! {
    /// Each cell is less than its orthogonal neighbours that are not in `cells`.
    Minimum("minimum", 1, "A grey cell whose arrows point inward is less than the cells beside it.") {
        /// The cells.
        cells,
    }
}

impl Definition for Minimum {
    fn state(&self, it: &mut Statement) -> Stated {
        state(it, &self.cells, Relation(|a, b, _| a < b, [0; 2]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} to be less than {}", cells[0], list(&cells[1..]))
    }

    fn draw(&self, on: &mut Drawing, board: &dyn Geometry) {
        draw(on, board, &self.cells, -1);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Minimum { cells: vec![shapes.cell()?] })
    }
}

clue! {
    /// Each cell is greater than its orthogonal neighbours that are not in `cells`.
    Maximum("maximum", 1, "A grey cell whose arrows point outward is greater than the cells beside it.") {
        /// The cells.
        cells,
    }
}

impl Definition for Maximum {
    fn state(&self, it: &mut Statement) -> Stated {
        state(it, &self.cells, Relation(|a, b, _| a > b, [0; 2]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} to be greater than {}", cells[0], list(&cells[1..]))
    }

    fn draw(&self, on: &mut Drawing, board: &dyn Geometry) {
        draw(on, board, &self.cells, 1);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Maximum { cells: vec![shapes.cell()?] })
    }
}

fn outer_neighbours(board: &dyn Geometry, cells: &[Place], place: Place) -> Vec<Place> {
    ORTHOGONAL.into_iter().filter_map(|step| board.beside(place, step)).filter(|other| !cells.contains(other)).collect()
}

fn state(it: &mut Statement, cells: &[Place], relation: Relation) -> Stated {
    cells.iter().try_for_each(|&place| {
        it.pairs(outer_neighbours(it.board, cells, place).into_iter().map(|other| ([place, other], relation)))
    })
}

/// Each sign points at the lesser cell: outward if `outward` is 1, and inward if it is -1.
fn draw(on: &mut Drawing, board: &dyn Geometry, cells: &[Place], outward: isize) {
    for &place in cells {
        on.shade(place, Grey);
        for (down, across) in outer_neighbours(board, cells, place).into_iter().map(|other| offset(place, other)) {
            let tip = ahead(centre(place), (down, across), 0.4 + 0.05 * outward as f64);
            on.chevron(Layer::Rings, tip, (outward * down, outward * across), 0.1, Ink);
        }
    }
}
