//! A scheme, what can be told from its rules alone, and the puzzles that it admits.

use std::borrow::Cow;

use super::{FullLadder, Rung};
use crate::limit::{Budget, Stop};
use crate::model::Puzzle;
use crate::search::two_solutions;
use crate::step::Technique;

/// Rules to propagate with: names joined by `+`.
///
/// ```
/// use hallset::{Fixpoint, Scheme};
///
/// let puzzle = hallset::parse("1.....2..3.....4")?;
/// let scheme: Scheme = "matching+matching-bands".parse()?;
/// assert!(matches!(scheme.fixpoint(&puzzle), Fixpoint::Solved(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{name}")]
pub struct Scheme {
    pub(super) name: String,
    /// The order in which `explain` tries the rules.
    pub(crate) ladder: FullLadder,
    /// The order for the fixpoint, which is the same however the scheme is written.
    pub(super) rounds: FullLadder,
    /// Whether sums are pruned as if their digits could repeat.
    pub(super) has_plain_sums: bool,
}

impl Scheme {
    /// Whether it has a pattern that is right only for a puzzle with one solution.
    pub fn assumes_uniqueness(&self) -> bool {
        self.ladder.rungs.iter().any(|rung| rung.is(Technique::assumes_uniqueness))
    }

    /// The puzzle as its rules see it.
    pub(crate) fn view<'a>(&self, puzzle: &'a Puzzle) -> Cow<'a, Puzzle> {
        let plain = || puzzle.on_layout(puzzle.layout().with_plain_sums().into());
        if self.has_plain_sums { Cow::Owned(plain()) } else { Cow::Borrowed(puzzle) }
    }

    pub(crate) fn admits(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Result<(), Refusal>, Stop> {
        if self.assumes_uniqueness() { allows_uniqueness_patterns(puzzle, budget) } else { Ok(Ok(())) }
    }

    /// Whether it has every rule of `other`.
    pub(crate) fn includes(&self, other: &Scheme) -> bool {
        let depth = |scheme: &Scheme| scheme.rounds.shaving.as_ref().map(|shaving| shaving.depth);
        other.rounds.custom.is_empty()
            && self.has_plain_sums <= other.has_plain_sums
            && depth(other) <= depth(self)
            && other.rounds.rungs.iter().all(|rung| self.rounds.rungs.contains(rung))
    }

    /// Roughly how many times dearer its fixpoint is than one pass of singles.
    pub(crate) fn weight(&self) -> usize {
        let is_heavy = |rung: Rung| rung.difficulty() >= Rung::Named(Technique::FinnedFish(2)).difficulty();
        let weight = |&rung: &Rung| match rung {
            Rung::Matching(_) => 2,
            // The size of the layout counts for it.
            Rung::Named(Technique::Clue | Technique::CluePointing) => 0,
            _ if rung.is(Technique::is_trial) => 200,
            _ if is_heavy(rung) => 20,
            _ => 1,
        };
        self.rounds.rungs.iter().map(weight).sum()
    }
}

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
