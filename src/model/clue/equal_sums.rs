//! Zippers and region-sum lines, whose parts all have one sum.

use super::prelude::*;

clue! {
    /// Cells equally far from the middle have one common sum, which a middle cell holds.
    Zipper("zipper", 2, "On a lilac line, digits equally far from the middle have one sum, which a middle cell holds.") {
        /// Its cells, in order.
        cells,
    }
}

impl Definition for Zipper {
    fn state(&self, it: &mut Statement) -> Stated {
        let last = self.cells.len() - 1;
        let part = |at: usize| [at, last - at].into_iter().dedup().map(|at| self.cells[at]).collect();
        it.common_sum(&(0..=last / 2).map(part).collect_vec())
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.16, Tint("#9a7bf0"));
        let point = middle(&self.cells[(self.cells.len() - 1) / 2..=self.cells.len() / 2]);
        on.stroke(Layer::Lines, [point], 0.45, Tint("#9a7bf0"));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Zipper { cells: shapes.line(3, 7).filter(|line| line.len() % 2 == 1)? })
    }
}

clue! {
    /// Each run of the line within one box or region has the same sum.
    RegionSum("region-sum line", 2, "Each run of a sky-blue line within one box or region has the same sum.") {
        /// Its cells, in order. A loop repeats its first cell, and its last run goes on into the first.
        cells,
    }
}

impl RegionSum {
    fn runs(&self, board: &dyn Geometry) -> Vec<Vec<Place>> {
        let mut runs = self.cells.chunk_by(|&a, &b| board.blocks(a) == board.blocks(b)).map(Vec::from).collect_vec();
        if runs.len() > 1 && self.cells.first() == self.cells.last() {
            let last = runs.pop().unwrap_or_default();
            runs[0].extend(&last[..last.len() - 1]);
        }
        runs
    }
}

impl Definition for RegionSum {
    fn state(&self, it: &mut Statement) -> Stated {
        match self.cells.iter().find(|&&place| it.board.blocks(place).len() != 1) {
            Some(&place) => Err(format!("has {}, which is not in exactly one box or region", place_name(place))),
            None => it.common_sum(&self.runs(it.board)),
        }
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.22, Tint("#1fb6f2"));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(RegionSum { cells: shapes.line(3, 8)? }).filter(|line| {
            // On a board without boxes, any line will do to be refused.
            line.runs(shapes.board).len() > 1 || shapes.board.blocks(line.cells[0]).is_empty()
        })
    }
}
