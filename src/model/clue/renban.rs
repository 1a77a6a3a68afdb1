//! Renban lines.

use super::prelude::*;
use crate::model::{DigitSet, UnitKind};

clue! {
    /// The digits differ and are consecutive, in any order.
    Renban("renban", 2, "A pink line holds consecutive digits, in any order.") {
        /// Its cells. A line may come back to a cell, which then counts once.
        cells,
    }
}

impl Definition for Renban {
    fn state(&self, it: &mut Statement) -> Stated {
        let cells = self.cells.iter().copied().unique().collect_vec();
        let length = cells.len();
        it.differ(UnitKind::Clue { noun: self.noun(), first: cells[0] }, &cells)?;
        // A state is the least digit so far, and how far the greatest is above it.
        it.run(&cells, (it.side() + 1) * length, Some((self.noun(), 0)), move |at, state, digit| {
            let (low, high) = if at == 0 { (usize::MAX, 0) } else { (state / length, state / length + state % length) };
            let (low, high) = (low.min(digit.into()), high.max(digit.into()));
            (high - low < length).then(|| low * length + high - low)
        })?;
        it.in_any_order((0..=it.side() - length).map(|below| DigitSet::up_to(below + length) - DigitSet::up_to(below)));
        Ok(())
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} to be {} consecutive digits", list(cells), cells.len())
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.22, Tint("#e852e8"));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Renban { cells: shapes.line(2, 6)? })
    }
}
