//! Entropic and modular lines, on which classes of digits take turns.

use super::prelude::*;

clue! {
    /// Within any three cells in a row, no two are from the same third of the digits.
    Entropic("entropic line", 2, "Any three cells along an orange line hold a low, a middle and a high digit.") {
        /// Its cells, in order.
        cells,
    }
}

impl Definition for Entropic {
    fn state(&self, it: &mut Statement) -> Stated {
        require(it.side().is_multiple_of(3), "needs a number of digits that 3 divides")?;
        let test = |a, b, [third, same]: [i64; 2]| i64::from((a - 1) / third == (b - 1) / third) == same;
        let third = it.side() as i64 / 3;
        in_turns(it, &self.cells, 3, |same| Relation(test, [third, same.into()]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("low, middle and high digits to take turns along {}", list(cells))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.22, Tint("#ff9a3c"));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Entropic { cells: shapes.line(3, 8)? })
    }
}

clue! {
    /// Within any `value` cells in a row, no two leave the same remainder by `value`.
    Modular("modular line", 2, "Any three cells along a teal line, or its number of them, leave different remainders by that.") {
        /// Its cells, in order.
        cells,
        /// 3 if there is none.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<u32>,
    }
}

impl Definition for Modular {
    fn state(&self, it: &mut Statement) -> Stated {
        let modulus = self.value.unwrap_or(3);
        require(modulus > 0, "has the value 0, which divides nothing")?;
        let test = |a, b, [modulus, same]: [i64; 2]| i64::from(a % modulus == b % modulus) == same;
        in_turns(it, &self.cells, modulus as usize, |same| Relation(test, [modulus.into(), same.into()]))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("the remainders by {} to take turns along {}", self.value.unwrap_or(3), list(cells))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.22, Tint("#12a59c"));
        self.value.filter(|&value| value != 3).inspect(|value| on.remark(self.cells[0], format!("%{value}")));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Modular { cells: shapes.line(3, 8)?, value: None })
    }
}

/// Cells that are less than a period apart are of different classes, so those a period apart are of the same.
fn in_turns(it: &mut Statement, line: &[Place], period: usize, in_same_class: impl Fn(bool) -> Relation) -> Stated {
    let pairs = (0..line.len()).flat_map(|b| (b.saturating_sub(period)..b).map(move |a| (a, b)));
    it.pairs(pairs.map(|(a, b)| ([line[a], line[b]], in_same_class(b - a == period))))
}
