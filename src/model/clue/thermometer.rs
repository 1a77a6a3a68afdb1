//! Thermometers, along which digits rise.

use super::prelude::*;
use crate::model::DigitSet;

clue! {
    /// Each digit is greater than the one before.
    Thermometer("thermometer", 2, "Digits rise from the bulb of a grey thermometer.") {
        /// Its cells, from the bulb on.
        cells,
    }
}

impl Definition for Thermometer {
    fn state(&self, it: &mut Statement) -> Stated {
        it.neighbours(&self.cells, Relation(|a, b, _| a < b, [0; 2]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        cells.join(" < ")
    }

    fn at_sight(&self, place: Place, lost: DigitSet, side: usize) -> Option<String> {
        let before = self.cells.iter().position(|&other| other == place)?;
        let most = (side + before + 1).checked_sub(self.cells.len()).filter(|&most| most > before)?;
        let (low, high): (Vec<_>, Vec<_>) = lost.iter().partition(|&digit| usize::from(digit) <= before);
        let (name, least) = (place_name(place), before + 1);
        high.iter().all(|&digit| usize::from(digit) > most).then(|| match (low.is_empty(), high.is_empty()) {
            (false, true) => format!("{name} is {}, so it is at least {least}", ordinal(least)),
            (true, _) => format!("{name} is {} of {}, so it is at most {most}", ordinal(least), self.cells.len()),
            _ => format!("{name} is {} of {}, so it is from {least} to {most}", ordinal(least), self.cells.len()),
        })
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.25, Grey);
        on.line(&self.cells[..1], 0.75, Grey);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Thermometer { cells: shapes.line(2, 6)? })
    }
}

fn ordinal(number: usize) -> String {
    const WORDS: [&str; 9] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    WORDS.get(number - 1).map_or(format!("number {number}"), |&word| word.into())
}

clue! {
    /// Each digit is no less than the one before.
    SlowThermometer("slow thermometer", 2, "Digits rise or stay the same from the bulb of a blue thermometer.") {
        /// Its cells, from the bulb on.
        cells,
    }
}

impl Definition for SlowThermometer {
    fn state(&self, it: &mut Statement) -> Stated {
        it.neighbours(&self.cells, Relation(|a, b, _| a <= b, [0; 2]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        cells.join(" ≤ ")
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.25, Tint("#6495ed"));
        on.stroke(Layer::Rings, [centre(self.cells[0])], 0.75, Paper);
        on.stroke(Layer::Rings, [centre(self.cells[0])], 0.75, Tint("#6495ed"));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(SlowThermometer { cells: shapes.line(3, 7)? })
    }
}
