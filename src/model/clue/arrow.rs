//! Arrows and double arrows, whose lines add up to their circles.

use super::between::ends;
use super::prelude::*;

clue! {
    /// The digits along it add up to its circle, read as a decimal number.
    Arrow("arrow", 1, "Digits along an arrow add up to the number in its circle.") {
        /// Its cells, from the circle to the tip.
        cells,
        /// One cell, or the cells of a pill from the highest place down.
        #[serde(with = "crate::model::json::places")]
        circle: Vec<Place>,
    }
}

impl Arrow {
    /// The cell of the circle that the line leaves from.
    pub(crate) fn root(&self) -> Place {
        let distance = |&&place: &&Place| offset(place, self.cells[0]).0.pow(2) + offset(place, self.cells[0]).1.pow(2);
        self.circle.iter().min_by_key(distance).copied().unwrap_or(self.cells[0])
    }
}

impl Definition for Arrow {
    fn state(&self, it: &mut Statement) -> Stated {
        require((1..=6).contains(&self.circle.len()), "needs from one to six cells in \"circle\"")?;
        let flaw = "has a circle of several cells, which is a decimal number only with digits up to 9";
        require(self.circle.len() == 1 || it.side() <= 9, flaw)?;
        let powers = (0..self.circle.len() as u32).rev();
        let circle = self.circle.iter().zip(powers).map(|(&place, power)| (place, -10i64.pow(power)));
        it.sum(self.cells.iter().map(|&place| (place, 1)).chain(circle), 0)
    }

    fn location(&self) -> String {
        format!("at {}", place_name(self.circle[0]))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        let line = [&[self.root()], &self.cells[..]].concat();
        let (last, way) = (line[line.len() - 1], offset(line[line.len() - 2], line[line.len() - 1]));
        on.line(&line, 0.04, Solid("#888"));
        on.chevron(Layer::Lines, centre(last), way, 0.18, Solid("#888"));
        on.ring(&self.circle);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let mut circle = shapes.line(3, 5)?;
        Some(Arrow { cells: circle.split_off(1), circle })
    }
}

clue! {
    /// The inner digits add up to the two ends.
    DoubleArrow("double arrow", 3, "Digits on a red line add up to the sum of its two circles.") {
        /// Its cells, from end to end.
        cells,
    }
}

impl Definition for DoubleArrow {
    fn state(&self, it: &mut Statement) -> Stated {
        it.equal_sums(&self.cells[1..self.cells.len() - 1], &ends(&self.cells))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.08, Tint("#e0442f"));
        ends(&self.cells).into_iter().for_each(|end| on.ring(&[end]));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(DoubleArrow { cells: shapes.line(3, 6)? })
    }
}
