//! Numbers outside the grid, each of which speaks of its row or column.

use super::prelude::*;
use crate::digit;

clue! {
    /// The digits between 1 and the greatest digit add up to `value`.
    Sandwich("sandwich", 2, "A plain number outside is the sum of the digits between the least and the greatest in its line.") {
        /// The row or column, from the clue inward.
        cells,
        /// The sum.
        value: u32,
    }
}

impl Definition for Sandwich {
    fn state(&self, it: &mut Statement) -> Stated {
        const BEFORE: usize = 0;
        const AFTER: usize = 1;
        // From here on, a state tells what the filling still lacks.
        const FILLED: usize = 2;
        it.require_line(&self.cells)?;
        let (side, total) = (it.side(), (self.value as usize).min(it.side().pow(2)));
        it.run(&self.cells, FILLED + total + 1, Some((self.noun(), total)), move |at, state, digit| {
            let next = match (state, digit == 1 || usize::from(digit) == side) {
                (BEFORE, true) => FILLED + total,
                (FILLED, true) => AFTER,
                (BEFORE | AFTER, false) => state,
                (_, true) => return None,
                (_, false) => state.checked_sub(digit.into()).filter(|&next| next >= FILLED)?,
            };
            (at + 1 < side || next == AFTER).then_some(next)
        })
    }

    fn claim(&self, _: &[String], board: &dyn Geometry) -> String {
        format!("the digits between 1 and {} to add up to {}", board.side(), self.value)
    }

    fn location(&self) -> String {
        location(&self.cells)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.outside(&self.cells, self.value);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        // The rule reads alike from both ends, and is printed above or to the left.
        let cells = shapes.outside().filter(|line| line.first() < line.last())?;
        let crusts = [1, digit::worth(shapes.board.side(), shapes.board.side())?];
        let filling = cells.split(|&place| crusts.contains(&shapes.digit(place))).nth(1)?;
        Some(Sandwich { value: shapes.sum(filling), cells })
    }
}

clue! {
    /// The first x digits add up to `value`, where x is the first.
    XSum("X-sum", 2, "A circled number outside is the sum of the first x digits, where x is the first.") {
        /// The row or column, from the clue inward.
        cells,
        /// The sum.
        value: u32,
    }
}

impl Definition for XSum {
    fn state(&self, it: &mut Statement) -> Stated {
        it.require_line(&self.cells)?;
        let (side, total) = (it.side(), (self.value as usize).min(it.side().pow(2) + 1));
        let can_make =
            move |cells: usize, sum: usize| (cells * (cells + 1)..=cells * (2 * side + 1 - cells)).contains(&(2 * sum));
        let lengths = (1..=side).filter(|&length| can_make(length, total)).collect_vec();
        // A state is which of those lengths the sum has, and what it still lacks. It is 0 once the sum is made.
        it.run(
            &self.cells,
            (lengths.len() * (total + 1)).max(1),
            Some((self.noun(), total)),
            move |at, state, digit| {
                let (which, rest) = match at {
                    0 => (lengths.binary_search(&digit.into()).ok()?, total),
                    _ if state == 0 => return Some(0),
                    _ => (state / (total + 1), state % (total + 1)),
                };
                let cells = lengths[which].checked_sub(at + 1)?;
                let rest = rest.checked_sub(digit.into()).filter(|&rest| can_make(cells, rest))?;
                Some(if rest == 0 { 0 } else { which * (total + 1) + rest })
            },
        )
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("its first x digits to add up to {1}, where x is {0}", cells[0], self.value)
    }

    fn location(&self) -> String {
        location(&self.cells)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        let point = on.outside(&self.cells, self.value);
        on.stroke(Layer::Top, [point], 0.72, Ink);
        on.stroke(Layer::Top, [point], 0.67, Paper);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let cells = shapes.outside()?;
        Some(XSum { value: shapes.sum(&cells[..shapes.digit(cells[0]).into()]), cells })
    }
}

clue! {
    /// `value` digits are greater than all before them.
    Skyscraper("skyscraper clue", 2, "A number in a square outside counts the digits that are greater than all before them.") {
        /// The row or column, from the clue inward.
        cells,
        /// The number that are seen.
        value: u32,
    }
}

impl Definition for Skyscraper {
    fn state(&self, it: &mut Statement) -> Stated {
        it.require_line(&self.cells)?;
        let (side, base, wanted) = (it.side(), it.side() + 1, (self.value as usize).min(it.side() + 1));
        // A state is the number seen and the tallest of them. The greatest digit is the last that is seen.
        it.run(&self.cells, (wanted + 1) * base, Some((self.noun(), wanted)), move |at, state, digit| {
            let tallest = usize::from(digit).max(state % base);
            let seen = state / base + usize::from(tallest > state % base);
            let is_done = tallest == side;
            (seen <= wanted && (seen == wanted) == is_done && (is_done || at + 1 < side))
                .then_some(seen * base + tallest)
        })
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("exactly {} of the digits from {} on to be greater than all before them", self.value, cells[0])
    }

    fn location(&self) -> String {
        location(&self.cells)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        let point = on.outside(&self.cells, self.value);
        let corners = [(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)].map(|way| ahead(point, way, 0.42));
        on.stroke(Layer::Top, corners, 0.025, Ink);
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        Some(Skyscraper { cells: shapes.outside()?, value: shapes.below(shapes.board.side().min(9)) as u32 + 1 })
    }
}

clue! {
    /// The x-th digit is `value`, where x is the first.
    NumberedRoom("numbered room", 2, "A number outside with a colon is the x-th digit of its line, where x is the first.") {
        /// The row or column, from the clue inward.
        cells,
        /// The digit in the room.
        value: u32,
    }
}

impl Definition for NumberedRoom {
    fn state(&self, it: &mut Statement) -> Stated {
        it.require_line(&self.cells)?;
        // A line holds the digit once, so the rule works both ways.
        require(digit::worth(self.value, it.side()).is_some(), "has a value that is no digit of the grid")?;
        let test = |first, own, [room, value]: [i64; 2]| (first == room) == (own == value);
        let rooms = self.cells.iter().zip(1..);
        it.pairs(rooms.map(|(&place, room)| ([self.cells[0], place], Relation(test, [room, self.value.into()]))))
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("its x-th digit to be {1}, where x is {0}", cells[0], self.value)
    }

    fn location(&self) -> String {
        location(&self.cells)
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.outside(&self.cells, format!(":{}:", self.value));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let cells = shapes.outside()?;
        Some(NumberedRoom { value: shapes.digit(cells[digit::index(shapes.digit(cells[0]))]).into(), cells })
    }
}

fn location(line: &[Place]) -> String {
    let side = match offset(line[0], line[1]) {
        (1, 0) => "above",
        (-1, 0) => "below",
        (0, 1) => "left of",
        _ => "right of",
    };
    format!("{side} {}", place_name(line[0]))
}
