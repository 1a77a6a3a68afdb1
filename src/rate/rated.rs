//! The rating of a whole puzzle.

use itertools::Itertools;

use super::{ClimbOptions, Rating, climb};
use crate::limit::{Limits, Stop};
use crate::model::Puzzle;
use crate::scheme::allows_uniqueness_patterns;
use crate::solve::{Improper, Solver};

/// The difficulty of a puzzle that has one solution. It displays as `7.2` or `above 9.9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Rated {
    /// This is the highest rung on the way to the solution.
    At(Rating),
    /// The ladder for a position of its size ends at this rung, and does not finish it.
    #[display("above {_0}")]
    Above(Rating),
}

impl Rated {
    /// The rung that it is at or above.
    pub fn rating(self) -> Rating {
        let (Rated::At(rating) | Rated::Above(rating)) = self;
        rating
    }
}

/// Rates a puzzle, with no time limit.
///
/// ```
/// let puzzle = hallset::parse(
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
/// )?;
/// let rating = hallset::rate(&puzzle)?.rating();
/// assert_eq!((rating.value(), rating.technique()), (1.2, "hidden-single"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(puzzle: &Puzzle) -> Result<Rated, Improper> {
    rate_within(puzzle, &Limits::default())
}

/// As [`rate()`], unless a limit comes first. With no time limit, a grid above 16×16 gets about a
/// minute's work to prove that it has one solution.
pub fn rate_within(puzzle: &Puzzle, limits: &Limits) -> Result<Rated, Improper> {
    let budget = &limits.start();
    let solution = Solver::only_solution(puzzle, budget)?;
    let digits_given = || puzzle.givens().iter().filter(|&&given| given != 0).unique().count();
    let uniqueness = match puzzle.marks() {
        None => puzzle.layout().grid().is_some_and(|grid| grid.is_plain()),
        // Two digits that are never given could be swapped. On a large grid, a search takes long to show it.
        Some(_) if digits_given() + 2 <= puzzle.layout().digits() => false,
        Some(_) => allows_uniqueness_patterns(puzzle, budget)?.is_ok(),
    };
    match climb(puzzle, ClimbOptions { solution: solution.digits(), uniqueness, cap: None }, budget)? {
        climb if climb.is_refuted => Err(Stop::Fault.into()),
        climb if climb.left == 0 => Ok(Rated::At(climb.highest())),
        climb => Ok(Rated::Above(climb.top)),
    }
}
