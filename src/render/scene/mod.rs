//! Positions, steps and graphs as JSON that a page can draw without reasoning.
//!
//! It is the protocol between the library and its own page, and changes with them.

mod board;
mod contrast;
mod graph;
mod story;

pub use board::{answer, board};
pub use contrast::contrast;
pub use graph::{GraphId, graph};
pub use story::story;

use crate::bits::Wide;
use crate::model::{Digit, Grid, Puzzle};
use crate::pattern::Position;
use crate::step::Candidate;

/// A page draws no larger board.
const MOST_CELLS: usize = 4096;

/// A cell and a digit.
type Pair = (usize, Digit);

fn pairs<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> Vec<Pair> {
    candidates.into_iter().map(|candidate| (candidate.cell, candidate.digit)).collect()
}

/// The puzzle's grid, if a page can draw it.
pub fn drawable(puzzle: &Puzzle) -> Result<&Grid, String> {
    match puzzle.layout().grid() {
        Some(grid) if grid.cells() <= MOST_CELLS => Ok(grid),
        Some(grid) => Err(format!("the page draws up to {MOST_CELLS} cells, and this puzzle has {}", grid.cells())),
        None => Err("the page draws grids, and this is a model".into()),
    }
}

/// What has been done to a puzzle's first position.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct Moves {
    placed: Vec<Pair>,
    removed: Vec<Pair>,
}

impl Moves {
    /// Whether nothing has been done.
    pub fn is_empty(&self) -> bool {
        self.placed.is_empty() && self.removed.is_empty()
    }

    /// The puzzle, with the candidates that are left as its pencil marks.
    pub fn applied_to(&self, puzzle: &Puzzle) -> Result<Puzzle, String> {
        puzzle.clone().with_marks(self.position(puzzle)?.digit_sets()).map_err(|error| error.to_string())
    }

    fn position<'a>(&self, puzzle: &'a Puzzle) -> Result<Position<'a, Wide>, String> {
        let (layout, mut position) = (puzzle.layout(), Position::new(puzzle));
        let fits = |&(cell, digit): &Pair| cell < layout.cells() && (1..=layout.digits()).contains(&digit.into());
        if !self.placed.iter().chain(&self.removed).all(fits) {
            return Err("a move is not on the grid".into());
        }
        self.placed.iter().for_each(|&(cell, digit)| position.place(Candidate { cell, digit }));
        self.removed.iter().for_each(|&(cell, digit)| position.remove(Candidate { cell, digit }));
        Ok(position)
    }
}
