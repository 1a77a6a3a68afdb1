//! Quadruples.

use super::prelude::*;
use crate::model::Digit;

clue! {
    /// The cells hold each listed digit at least as often as it is listed.
    Quadruple("quadruple", 1, "The digits in a small circle appear in the four cells around it.") {
        /// Its cells, which are usually four around a corner.
        cells,
        /// The digits in its circle.
        digits: Vec<Digit>,
    }
}

impl Definition for Quadruple {
    fn state(&self, it: &mut Statement) -> Stated {
        it.require_digits(&self.digits)?;
        let cells = self.cells.iter().copied().unique().collect_vec();
        let fits = (1..=cells.len().min(24)).contains(&self.digits.len());
        require(fits, "must list at least one digit, and no more than it has cells or than 24")?;
        // A state has a bit for each listed digit that has been seen. Each digit sets the first of its own that is clear.
        let (digits, length) = (self.digits.clone(), cells.len());
        it.run(&cells, 1 << digits.len(), None, move |at, seen, digit| {
            let new = (0..digits.len()).find(|&index| digits[index] == digit && seen >> index & 1 == 0);
            let seen = seen | new.map_or(0, |index| 1 << index);
            (digits.len() - (seen.count_ones() as usize) < length - at).then_some(seen)
        })
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} among {}", list(&self.digits.iter().sorted().map(ToString::to_string).collect_vec()), list(cells))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        let point = middle(&self.cells);
        let is_around =
            |&place: &Place| (centre(place).0 - point.0).abs() == 0.5 && (centre(place).1 - point.1).abs() == 0.5;
        if self.cells.len() != 4 || !self.cells.iter().all(is_around) {
            self.cells.iter().for_each(|&place| on.stroke(Layer::Lines, [point, centre(place)], 0.03, Solid("#888")));
        }
        on.stroke(Layer::Top, [point], 0.62, Ink);
        on.stroke(Layer::Top, [point], 0.57, Paper);
        let rows = self.digits.chunks(self.digits.len().div_ceil(2).max(2)).collect_vec();
        for (row, digits) in rows.iter().enumerate() {
            let down = 0.22 * (row as f64 - (rows.len() - 1) as f64 / 2.0);
            on.label((point.0 + down, point.1), 0.22, digits.iter().join(" "));
        }
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let (cells, left_out) = (shapes.square()?, shapes.below(8));
        let shown = cells.iter().enumerate().filter(|&(at, _)| at != left_out);
        Some(Quadruple { digits: shown.map(|(_, &place)| shapes.digit(place)).sorted().collect(), cells })
    }
}
