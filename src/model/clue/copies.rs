//! Palindromes and clones, in which cells repeat each other.

use super::prelude::*;

const SAME: Relation = Relation(|a, b, _| a == b, [0; 2]);

clue! {
    /// The digits read the same from either end.
    Palindrome("palindrome", 2, "A grey line with no bulb reads the same from either end.") {
        /// Its cells, in order.
        cells,
    }
}

impl Definition for Palindrome {
    fn state(&self, it: &mut Statement) -> Stated {
        let mut pairs = self.cells.iter().zip(self.cells.iter().rev()).take(self.cells.len() / 2);
        pairs.try_for_each(|(&a, &b)| it.pairs([([a, b], SAME)]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        cells.join(" = ")
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.25, Grey);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Palindrome { cells: shapes.line(3, 7)? })
    }
}

clue! {
    /// Each cell equals its partner in `copy`. Its `kind` is `clone`.
    Clones("clone", 1, "Shaded cells with the same letter hold the same digit.") {
        /// The original.
        cells,
        /// As many cells again.
        #[serde(with = "crate::model::json::places")]
        copy: Vec<Place>,
    }
}

impl Definition for Clones {
    fn state(&self, it: &mut Statement) -> Stated {
        require(self.cells.len() == self.copy.len(), "needs as many cells in \"copy\" as in \"cells\"")?;
        self.cells.iter().zip(&self.copy).try_for_each(|(&a, &b)| it.pairs([([a, b], SAME)]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        cells.join(" = ")
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        for (&a, &b) in self.cells.iter().zip(&self.copy) {
            let pair =
                on.labels.iter().filter(|label| label.text.starts_with(|c: char| c.is_ascii_lowercase())).count() / 2;
            let letter = char::from(b'a' + (pair % 26) as u8).to_string() + &"′".repeat((pair / 26).min(3));
            for place in [a, b] {
                on.shade(place, Grey);
                on.remark(place, &letter);
            }
        }
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let (cells, target) = (shapes.line(1, 4)?, shapes.cell()?);
        let copy: Vec<_> =
            cells.iter().map(|&place| shapes.board.beside(target, offset(cells[0], place))).collect::<Option<_>>()?;
        copy[1..].iter().try_for_each(|&place| shapes.take(place, (0, 0)))?;
        Some(Clones { cells, copy })
    }
}
