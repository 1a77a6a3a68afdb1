//! Whether a puzzle allows the patterns that assume one solution.

use crate::limit::{Budget, Stop};
use crate::model::Puzzle;
use crate::search::two_solutions;

/// Why a scheme's uniqueness patterns may not be used on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("uniqueness patterns are refused: {0}")]
pub struct Refusal(&'static str);

/// Uniqueness must hold for the givens alone: pencil marks may have hidden a second solution.
pub(crate) fn allows_uniqueness_patterns(puzzle: &Puzzle, budget: &Budget) -> Result<Result<(), Refusal>, Stop> {
    let plain_grid = puzzle.layout().grid().filter(|grid| grid.is_plain());
    let Some(Ok(givens)) = plain_grid.map(|grid| Puzzle::new(grid, puzzle.givens().to_vec())) else {
        return Ok(Err(Refusal("they do not hold under these rules")));
    };
    let tally = two_solutions(&givens, budget);
    Ok(match (tally.stop, tally.count) {
        (Some(Stop::Effort), _) => Err(Refusal("the givens could not be proved to have one solution")),
        (Some(stop), _) => return Err(stop),
        (None, 0) => Err(Refusal("the givens have no solution")),
        (None, 1) => Ok(()),
        (None, _) => Err(Refusal("the givens have more than one solution")),
    })
}
