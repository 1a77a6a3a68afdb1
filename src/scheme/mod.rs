//! Named sets of rules, and their fixpoints.

mod argument;
mod contradiction;
mod exclusion;
mod ladder;
mod rung;
mod shaving;
mod trial;

pub(crate) use contradiction::diagnose;
pub use contradiction::{Contradiction, Proof};
pub(crate) use ladder::{Ladder, Offer};
pub(crate) use rung::Rung;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::bits::{Mask, with_mask};
use crate::limit::{Budget, Clock, Limits, Stop};
use crate::model::{Digit, DigitSet, Puzzle, Rule, Solution};
use crate::pattern::{Position, with_pattern_mask};
use crate::propagate::{Halt, Propagator};
use crate::search::two_solutions;
use crate::step::Technique;
use crate::{reference, state};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    name: String,
    /// The order in which `explain` tries the rules.
    ladder: Ladder,
    /// The order for the fixpoint, which is the same however the scheme is written.
    rounds: Ladder,
}

/// A name that is no rule's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown scheme {0:?}; join with + any of {names}, or a technique such as naked-pair", names = Scheme::NAMES.join(", "))]
pub struct SchemeError(String);

/// Why a scheme's uniqueness patterns may not be used on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("uniqueness patterns are refused: {0}")]
pub struct Refusal(&'static str);

/// Where a scheme's rules lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fixpoint {
    /// Every cell has one candidate, so this is the only solution.
    Solved(Solution),
    /// The candidates that the rules cannot remove.
    Open(Vec<DigitSet>),
    /// The rules met a contradiction.
    Unsatisfiable(Contradiction),
    /// A limit came first.
    Unknown(Stop),
    /// The scheme has uniqueness patterns, and the puzzle does not allow them.
    Refused(Refusal),
}

impl Fixpoint {
    /// Each cell's candidates, if the puzzle is solved or open.
    pub fn candidates(&self) -> Option<Vec<DigitSet>> {
        match self {
            Fixpoint::Solved(solution) => Some(solution.digits().iter().map(|&digit| [digit].into()).collect()),
            Fixpoint::Open(candidates) => Some(candidates.clone()),
            _ => None,
        }
    }

    /// The number of candidates in cells that still have several.
    pub fn candidates_left(&self) -> usize {
        match self {
            Fixpoint::Open(candidates) => candidates.iter().map(|set| set.len()).filter(|&n| n > 1).sum(),
            _ => 0,
        }
    }
}

impl Scheme {
    /// The names that stand for several rules or for the matcher. Each [`Technique`] is a name too.
    pub const NAMES: [&str; 15] = [
        "singles",
        "intersections",
        "subsets[:K]",
        "naked-subsets[:K]",
        "hidden-subsets[:K]",
        "fish[:K]",
        "finned-fish[:K]",
        "sashimi-fish[:K]",
        "classic",
        "patterns",
        "unique-rectangles",
        "uniqueness",
        "matching",
        "matching-digits",
        "matching-bands",
    ];

    /// Applies the rules until none removes anything.
    pub fn fixpoint(&self, puzzle: &Puzzle) -> Fixpoint {
        self.fixpoint_within(puzzle, &Limits::default())
    }

    /// As [`fixpoint`](Self::fixpoint), unless a limit comes first.
    pub fn fixpoint_within(&self, puzzle: &Puzzle, limits: &Limits) -> Fixpoint {
        let (digits, clock) = (puzzle.layout().digits(), limits.start());
        let outcome = match clock.check().and_then(|()| self.admits(puzzle, clock)) {
            Err(stop) => Err(stop),
            Ok(Err(refusal)) => return Fixpoint::Refused(refusal),
            Ok(Ok(())) if self.rounds.uses_matching() && !self.has_patterns() => {
                with_mask!(digits, M => self.propagate::<M>(puzzle, clock))
            }
            Ok(Ok(())) => with_pattern_mask!(digits, M => self.settle::<M>(puzzle, clock)),
        };
        match outcome {
            Err(stop) => Fixpoint::Unknown(stop),
            Ok(Err(proof)) => {
                let found = diagnose(puzzle, self.rounds.strength(), clock);
                Fixpoint::Unsatisfiable(if found.proof == Proof::Search {
                    Contradiction { proof, ..found }
                } else {
                    found
                })
            }
            Ok(Ok(candidates)) => match candidates.iter().map(|set| set.single()).collect::<Option<Vec<Digit>>>() {
                Some(digits) => puzzle.verify(digits).map_or(Fixpoint::Unknown(Stop::Fault), Fixpoint::Solved),
                None => Fixpoint::Open(candidates),
            },
        }
    }

    /// The candidates that the scheme's singles and matching leave, found slowly by the textbook
    /// matcher. Its patterns are not run. `None` is a contradiction.
    pub fn reference_fixpoint(&self, puzzle: &Puzzle) -> Option<Vec<DigitSet>> {
        let domains = (0..puzzle.layout().cells()).map(|cell| puzzle.domain(cell)).collect();
        reference::fixpoint(puzzle.layout(), domains, self.rounds.strength())
    }

    /// Whether it has a pattern that is right only for a puzzle with one solution.
    pub fn assumes_uniqueness(&self) -> bool {
        self.ladder.rungs.iter().any(|rung| rung.is(Technique::assumes_uniqueness))
    }

    pub(crate) fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    /// Uniqueness must hold for the givens alone: pencil marks may have hidden a second solution.
    pub(crate) fn admits(&self, puzzle: &Puzzle, clock: Clock) -> Result<Result<(), Refusal>, Stop> {
        if !self.assumes_uniqueness() {
            return Ok(Ok(()));
        }
        let plain_grid = puzzle.layout().grid().filter(|grid| grid.rules().iter().all(|&rule| rule == Rule::Latin));
        let Some(Ok(givens)) = plain_grid.map(|grid| Puzzle::new(grid, puzzle.givens().to_vec())) else {
            return Ok(Err(Refusal("they do not hold under these rules")));
        };
        let tally = two_solutions(&givens, clock);
        Ok(match (tally.stop, tally.count) {
            (Some(Stop::Effort), _) => Err(Refusal("the givens could not be proved to have one solution")),
            (Some(stop), _) => return Err(stop),
            (None, 0) => Err(Refusal("the givens have no solution")),
            (None, 1) => Ok(()),
            (None, _) => Err(Refusal("the givens have more than one solution")),
        })
    }

    fn has_patterns(&self) -> bool {
        self.rounds.rungs.iter().any(|rung| rung.is(|technique| !technique.places()))
    }

    fn propagate<M: Mask>(&self, puzzle: &Puzzle, clock: Clock) -> Result<Result<Vec<DigitSet>, Proof>, Stop> {
        let mut propagator =
            Propagator::<M>::new(puzzle.layout(), state::opening(puzzle), self.rounds.strength(), clock);
        match propagator.run() {
            Ok(()) => Ok(Ok(propagator.state().digit_sets())),
            Err(Halt::Stop(stop)) => Err(stop),
            Err(Halt::Conflict(_)) => Ok(Err(Proof::Search)),
        }
    }

    fn settle<M: Mask>(&self, puzzle: &Puzzle, clock: Clock) -> Result<Result<Vec<DigitSet>, Proof>, Stop> {
        let (mut position, mut budget) = (Position::<M>::new(puzzle), Budget::new(clock, u64::MAX));
        if position.clash().is_none() && self.rounds.settle(&mut position, None, &mut budget)? {
            return Ok(Ok(position.state.digit_sets()));
        }
        Ok(Err(match self.rounds.next(&mut position, |rung| matches!(rung, Rung::Matching(_)), &mut budget)? {
            Offer::Contradiction(violator) => Proof::from(&violator),
            Offer::Steps(_) => Proof::Search,
        }))
    }

    /// The rules of `explain` when none are named: every pattern, the matcher, shaving over a
    /// few plain rules, and the contradiction argument.
    pub(crate) fn for_explaining(uniqueness: bool) -> Self {
        let parse = |text: &str| text.parse::<Scheme>().expect("the names are known");
        let rules = "patterns+matching+matching-bands+matching-digits+shaving+contradiction";
        let mut scheme = parse(&format!("{rules}{}", if uniqueness { "+uniqueness" } else { "" }));
        scheme.ladder.probe = Some(Box::new(parse("singles+intersections+subsets:2").ladder));
        scheme
    }
}

impl FromStr for Scheme {
    type Err = SchemeError;

    fn from_str(text: &str) -> Result<Self, SchemeError> {
        let text = text.to_lowercase().replace("bug+1", "bug-plus-one");
        let names = text.split('+').map(str::trim).collect_vec();
        let mut written = vec![Rung::Named(Technique::NakedSingle)];
        for &name in &names {
            written.extend(Rung::named(name).ok_or_else(|| SchemeError(name.to_owned()))?);
        }
        let ladder = |rungs: Vec<Rung>| {
            let is_plain = |rung: &Rung| !rung.is(Technique::is_trial) && !rung.is(Technique::assumes_uniqueness);
            let probe = Ladder { rungs: rungs.iter().copied().filter(is_plain).collect(), probe: None };
            Ladder { rungs, probe: Some(Box::new(probe)) }
        };
        let rounds = ladder(written.iter().copied().unique().sorted_by_key(|rung| rung.difficulty()).collect());
        // The classic ladder has an order of its own. Trials still come last.
        let as_written =
            written.into_iter().unique().sorted_by_key(|rung| rung.is(Technique::is_trial).then(|| rung.difficulty()));
        let ladder = if names.contains(&"classic") { ladder(as_written.collect()) } else { rounds.clone() };
        Ok(Scheme { name: names.join("+"), ladder, rounds })
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
