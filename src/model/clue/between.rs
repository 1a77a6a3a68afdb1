//! Between lines and lockout lines, whose ends bound the digits inside.

use super::prelude::*;

clue! {
    /// The inner digits lie strictly between the two ends.
    Between("between line", 2, "Digits on a grey line between two circles lie strictly between theirs.") {
        /// Its cells, from end to end.
        cells,
    }
}

impl Definition for Between {
    fn state(&self, it: &mut Statement) -> Stated {
        ends_first(it, self, 0, |low, high, digit| low < digit && digit < high)
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        let (ends, inner) = cells.split_at(cells.len().min(2));
        format!("{} to lie between {}", if inner.is_empty() { "its digits".into() } else { list(inner) }, list(ends))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.1, Grey);
        ends(&self.cells).into_iter().for_each(|end| on.ring(&[end]));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Between { cells: shapes.line(3, 6)? })
    }
}

clue! {
    /// The ends differ by `value` or more, and no inner digit equals an end or lies between them.
    Lockout("lockout line", 2, "Two diamonds differ by at least 4, or by their number, and their line lies outside that range.") {
        /// Its cells, from end to end.
        cells,
        /// 4 if there is none.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<u32>,
    }
}

impl Lockout {
    pub(crate) const USUAL_GAP: u32 = 4;
}

impl Definition for Lockout {
    fn state(&self, it: &mut Statement) -> Stated {
        let gap = self.value.unwrap_or(Self::USUAL_GAP) as usize;
        ends_first(it, self, gap, |low, high, digit| digit < low || high < digit)
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        let (ends, inner) = cells.split_at(cells.len().min(2));
        let inner =
            if inner.is_empty() { String::new() } else { format!(", and {} to lie outside their range", list(inner)) };
        format!("{} to differ by at least {}{inner}", list(ends), self.value.unwrap_or(Self::USUAL_GAP))
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.1, Tint("#3b62e0"));
        for end in ends(&self.cells).map(centre) {
            on.stroke(Layer::Rings, [end], 0.74, Paper);
            let corners = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 0)].map(|way| ahead(end, way, 0.46));
            on.stroke(Layer::Rings, corners, 0.04, Solid("#5b7be6"));
        }
        self.value.filter(|&value| value != Self::USUAL_GAP).inspect(|value| on.remark(self.cells[0], value));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let side = shapes.board.side() as u32;
        Some(Lockout { cells: shapes.line(3, 6)?, value: (side < 8).then_some(side / 2) })
    }
}

pub(super) fn ends(line: &[Place]) -> [Place; 2] {
    [line[0], line[line.len() - 1]]
}

/// The ends differ by at least `gap`, and each inner digit `fits` the lower and the higher.
fn ends_first(it: &mut Statement, clue: &dyn Listed, gap: usize, fits: fn(usize, usize, usize) -> bool) -> Stated {
    let line = clue.cells();
    let (places, base) = ([&ends(line), &line[1..line.len() - 1]].concat(), it.side() + 1);
    it.run(&places, base * base, Some((clue.noun(), gap)), move |at, state, digit| match (at, digit.into()) {
        (0, worth) => Some(worth),
        (1, worth) => (state.abs_diff(worth) >= gap).then(|| state.min(worth) * base + state.max(worth)),
        (_, worth) => fits(state / base, state % base, worth).then_some(state),
    })
}
