//! Sums whose digits may repeat: those with any weights, and little killers.

use super::prelude::*;

/// No sum of a thousand such terms can overflow.
const HEAVIEST: i64 = 1 << 31;

clue! {
    /// The digits, each times its coefficient, add up to `value`. Its `kind` is `sum`.
    WeightedSum("sum", 1, "Digits on a brown line, each times its factor, add up to its Σ.") {
        /// Its cells.
        cells,
        /// The total.
        value: i64,
        /// One for each cell; all 1 if there are none.
        #[serde(skip_serializing_if = "Option::is_none")]
        coefficients: Option<Vec<i64>>,
    }
}

impl Definition for WeightedSum {
    fn state(&self, it: &mut Statement) -> Stated {
        let weights = self.coefficients.clone().unwrap_or_else(|| vec![1; self.cells.len()]);
        require(weights.len() == self.cells.len(), "needs as many coefficients as cells")?;
        let are_light = weights.iter().all(|weight| (-HEAVIEST..=HEAVIEST).contains(weight));
        require(are_light, "has a coefficient past the limit of ±2³¹")?;
        require(self.value.unsigned_abs() <= 1 << 53, "has a value past the limit of ±2⁵³")?;
        it.sum(self.cells.iter().copied().zip(weights), self.value)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.16, Tint("#b07a3c"));
        on.remark(self.cells[0], format!("Σ{}", self.value));
        let terms = self.cells.iter().zip(self.coefficients.iter().flatten());
        for (&place, weight) in terms.filter(|(_, weight)| **weight != 1) {
            on.label(ahead(centre(place), (1, 1), 0.42), 0.2, format!("×{weight}"));
        }
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let cells = shapes.line(2, 4)?;
        Some(WeightedSum { value: shapes.sum(&cells).into(), cells, coefficients: None })
    }
}

clue! {
    /// The digits along a diagonal add up to `value`, which stands outside the grid.
    LittleKiller("little killer", 1, "A number with a small arrow is the sum of the diagonal that it points along.") {
        /// Its cells, from the number inward.
        cells,
        /// The total.
        value: u32,
    }
}

impl LittleKiller {
    /// The move from each cell to the next, if they are a diagonal that starts at the rim.
    pub(crate) fn direction(&self, board: &dyn Geometry) -> Option<(isize, isize)> {
        let runs = |&(down, across): &(isize, isize)| {
            board.beside(self.cells[0], (-down, -across)).is_none()
                && board.ray(self.cells[0], (down, across)) == self.cells
        };
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().find(runs)
    }
}

impl Definition for LittleKiller {
    fn state(&self, it: &mut Statement) -> Stated {
        it.sum(self.cells.iter().map(|&place| (place, 1)), self.value.into())
    }

    fn draw(&self, on: &mut Drawing, board: &dyn Geometry) {
        let Some(way) = self.direction(board) else {
            return WeightedSum { cells: self.cells.clone(), value: self.value.into(), coefficients: None }
                .draw(on, board);
        };
        let [tip, tail, number] = [-0.78, -1.1, -1.46].map(|length| ahead(centre(self.cells[0]), way, length));
        on.stroke(Layer::Top, [tail, tip], 0.04, Ink);
        on.chevron(Layer::Top, tip, way, 0.12, Ink);
        on.label(number, 0.36, self.value);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let cells = shapes.diagonal()?;
        Some(LittleKiller { value: shapes.sum(&cells), cells })
    }
}
