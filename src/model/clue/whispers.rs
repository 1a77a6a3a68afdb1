//! German whispers.

use super::dots::neighbours;
use super::prelude::*;

clue! {
    /// Neighbours differ by `value` or more.
    Whispers("whisper", 2, "Neighbours on a green line differ by at least half the digits, or by its number.") {
        /// Its cells, in order.
        cells,
        /// If there is none, half the number of digits, rounded up.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<u32>,
    }
}

impl Whispers {
    pub(crate) fn usual_gap(side: usize) -> u32 {
        side.div_ceil(2) as u32
    }

    fn gap(&self, side: usize) -> i64 {
        self.value.unwrap_or(Self::usual_gap(side)).into()
    }
}

impl Definition for Whispers {
    fn state(&self, it: &mut Statement) -> Stated {
        it.neighbours(&self.cells, Relation(|a, b, [gap, _]| (a - b).abs() >= gap, [self.gap(it.side()), 0]))
    }

    fn claim(&self, cells: &[String], board: &dyn Geometry) -> String {
        format!("{} to differ by at least {}", neighbours(cells), self.gap(board.side()))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.22, Tint("#2fc24d"));
        self.value.inspect(|value| on.remark(self.cells[0], format!("≥{value}")));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Whispers { cells: shapes.line(2, 7)?, value: None })
    }
}
