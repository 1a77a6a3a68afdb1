//! Inequality signs between cells.

use super::prelude::*;

clue! {
    /// Each digit is greater than the one after.
    GreaterThan("greater-than sign", 2, "A sign between two cells points at the lesser digit.") {
        /// Its cells, from the greatest on.
        cells,
    }
}

impl Definition for GreaterThan {
    fn state(&self, it: &mut Statement) -> Stated {
        it.neighbours(&self.cells, Relation(|a, b, _| a > b, [0; 2]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        cells.join(" > ")
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        for pair in self.cells.windows(2) {
            let (point, way) = (on.halfway(pair), offset(pair[0], pair[1]));
            on.stroke(Layer::Top, [point], 0.3, Paper);
            on.chevron(Layer::Top, ahead(point, way, 0.08), way, 0.16, Ink);
        }
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(GreaterThan { cells: shapes.edge()? })
    }
}
