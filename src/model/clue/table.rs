//! Any rule, as the list of what it allows.

use std::collections::HashMap;

use super::prelude::*;
use crate::digit::{self, Digit};

clue! {
    /// The digits are one of the tuples.
    Table("table", 1, "Digits on a yellow line are one of the rows of its table.") {
        /// Its cells.
        cells,
        /// Each has a digit for each cell.
        tuples: Vec<Vec<Digit>>,
    }
}

impl Definition for Table {
    fn state(&self, it: &mut Statement) -> Stated {
        let are_whole = self.tuples.iter().all(|tuple| tuple.len() == self.cells.len());
        require(are_whole, "needs a digit for each cell in each tuple")?;
        it.require_digits(self.tuples.iter().flatten())?;
        // A state is the first tuple that starts with the digits so far.
        let mut moves = HashMap::new();
        for (index, tuple) in self.tuples.iter().enumerate() {
            tuple.iter().enumerate().fold(0, |state, (at, &digit)| *moves.entry((at, state, digit)).or_insert(index));
        }
        let next = move |at, state, digit| moves.get(&(at, state, digit)).copied();
        it.run(&self.cells, self.tuples.len().max(1), None, next)
    }

    fn claim(&self, cells: &[String], _: &dyn Geometry) -> String {
        format!("{} to be one of its {} tuples", list(cells), self.tuples.len())
    }

    fn draw(&self, on: &mut Drawing, _: &dyn Geometry) {
        on.line(&self.cells, 0.16, Tint("#e3c41b"));
        on.line(&self.cells[..1], 0.4, Tint("#e3c41b"));
    }

    fn sketch(shapes: &mut Sketch) -> Option<Self> {
        let (cells, side) = (shapes.line(2, 3)?, shapes.board.side());
        let mut tuples = vec![cells.iter().map(|&place| shapes.digit(place)).collect_vec()];
        tuples.extend((0..3).map(|_| cells.iter().map(|_| digit::at(shapes.below(side))).collect()));
        Some(Table { tuples: tuples.into_iter().sorted().dedup().collect(), cells })
    }
}
