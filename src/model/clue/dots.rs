//! Kropki dots and the letters X and V, which stand between two cells.

use super::prelude::*;

clue! {
    /// Neighbours differ by `value`.
    Difference("white dot", 2, "Digits at a white dot differ by 1, or by its number.") {
        /// Its cells. There is a dot between each and the next.
        cells,
        /// 1 if there is none.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<u32>,
    }
}

impl Definition for Difference {
    fn state(&self, it: &mut Statement) -> Stated {
        it.neighbours(&self.cells, Relation(|a, b, [gap, _]| (a - b).abs() == gap, [self.value.unwrap_or(1).into(), 0]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} to differ by {}", neighbours(cells), self.value.unwrap_or(1))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        dots(on, &self.cells, "#fff", self.value.filter(|&value| value != 1));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Difference { cells: shapes.edge()?, value: None })
    }
}

clue! {
    /// Of two neighbours, one is `value` times the other.
    Ratio("black dot", 2, "At a black dot one digit is twice the other, or its number times.") {
        /// Its cells. There is a dot between each and the next.
        cells,
        /// 2 if there is none.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<u32>,
    }
}

impl Ratio {
    pub(super) const USUAL: u32 = 2;
}

impl Definition for Ratio {
    fn state(&self, it: &mut Statement) -> Stated {
        require(self.value != Some(0), "has the value 0, but a ratio is at least 1")?;
        let test = |a, b, [times, _]: [i64; 2]| a == times * b || b == times * a;
        it.neighbours(&self.cells, Relation(test, [self.value.unwrap_or(Self::USUAL).into(), 0]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} to be in the ratio 1:{}", neighbours(cells), self.value.unwrap_or(Self::USUAL))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        dots(on, &self.cells, "#000", self.value.filter(|&value| value != Self::USUAL));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Ratio { cells: shapes.edge()?, value: None })
    }
}

clue! {
    /// Two digits add up to `value`.
    Xv("XV sign", 2, "Digits at an X add up to 10, and at a V to 5.") {
        /// The two cells.
        cells,
        /// 10 for an X, and 5 for a V. Any other is drawn as a number.
        value: u32,
    }
}

impl Definition for Xv {
    fn state(&self, it: &mut Statement) -> Stated {
        require(self.cells.len() == 2, "needs exactly two cells")?;
        it.neighbours(&self.cells, Relation(|a, b, [sum, _]| a + b == sum, [self.value.into(), 0]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} to add up to {}", list(cells), self.value)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        let point = on.halfway(&self.cells);
        on.stroke(Layer::Top, [point], 0.34, Paper);
        match self.value {
            5 => on.label(point, 0.3, "V"),
            10 => on.label(point, 0.3, "X"),
            sum => on.label(point, 0.26, sum),
        }
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Xv { cells: shapes.edge()?, value: [5, 10][shapes.below(2)] })
    }
}

/// "r1c1 and r1c2", or for a longer line "the neighbours along r1c1, r1c2 and r1c3".
pub(super) fn neighbours(cells: &[String]) -> String {
    format!("{}{}", if cells.len() > 2 { "the neighbours along " } else { "" }, list(cells))
}

fn dots(on: &mut Drawing, cells: &[Place], colour: &'static str, value: Option<u32>) {
    for pair in cells.windows(2) {
        let point = on.halfway(pair);
        on.stroke(Layer::Top, [point], 0.27, Ink);
        on.stroke(Layer::Top, [point], 0.22, Solid(colour));
        value.inspect(|value| on.label((point.0 - 0.22, point.1 + 0.2), 0.22, value));
    }
}
