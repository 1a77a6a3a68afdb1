//! Named sets of rules, and their fixpoints.

mod argument;
mod contradiction;
mod custom;
pub(crate) mod exclusion;
mod inert;
mod intervals;
mod ladder;
mod meter;
mod parse;
mod rung;
mod runner;
mod shaving;
mod sums;
mod trial;

pub(crate) use contradiction::diagnose;
pub use contradiction::{Contradiction, Proof};
pub use custom::Strategy;
pub(crate) use ladder::{Ladder, Offer};
pub use parse::SchemeError;
pub(crate) use rung::Rung;
use runner::Runner;

use std::fmt;

use crate::limit::{Clock, Limits, Stop};
use crate::model::{Digit, DigitSet, Puzzle, Solution};
use crate::reference;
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    name: String,
    /// The order in which `explain` tries the rules.
    ladder: Ladder,
    /// The order for the fixpoint, which is the same however the scheme is written.
    rounds: Ladder,
}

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
    /// Applies the rules until none removes anything.
    pub fn fixpoint(&self, puzzle: &Puzzle) -> Fixpoint {
        self.fixpoint_within(puzzle, &Limits::default())
    }

    /// As [`fixpoint`](Self::fixpoint), unless a limit comes first.
    pub fn fixpoint_within(&self, puzzle: &Puzzle, limits: &Limits) -> Fixpoint {
        self.metered_fixpoint(puzzle, limits, false, |_| {})
    }

    /// Also shows `on_settled` the rules' work, with the sizes of the matcher's Hall sets if asked.
    pub(crate) fn metered_fixpoint(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        hall_sets: bool,
        on_settled: impl FnOnce(&dyn Runner),
    ) -> Fixpoint {
        let clock = limits.start();
        match clock.check().and_then(|()| self.admits(puzzle, clock)) {
            Err(stop) => return Fixpoint::Unknown(stop),
            Ok(Err(refusal)) => return Fixpoint::Refused(refusal),
            Ok(Ok(())) => {}
        }
        let mut runner = self.runner(puzzle, clock, hall_sets);
        let outcome =
            runner.settle().and_then(|holds| Ok(if holds { Ok(runner.candidates()) } else { Err(runner.proof()?) }));
        on_settled(&*runner);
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

    /// The candidates that the scheme's singles, cages, Hall intervals and matching leave, found slowly by
    /// the textbook methods. Its patterns are not run. `None` is a contradiction.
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

    pub(crate) fn admits(&self, puzzle: &Puzzle, clock: Clock) -> Result<Result<(), Refusal>, Stop> {
        if self.assumes_uniqueness() { allows_uniqueness_patterns(puzzle, clock) } else { Ok(Ok(())) }
    }

    /// Whether it has every rule of `other`.
    pub(crate) fn includes(&self, other: &Scheme) -> bool {
        let depth = |scheme: &Scheme| scheme.rounds.shaving.as_ref().map(|shaving| shaving.depth);
        other.rounds.custom.is_empty()
            && depth(other) <= depth(self)
            && other.rounds.rungs.iter().all(|rung| self.rounds.rungs.contains(rung))
    }

    /// Roughly how many times dearer its fixpoint is than one pass of singles.
    pub(crate) fn weight(&self) -> usize {
        let is_heavy = |rung: Rung| rung.difficulty() >= Rung::Named(Technique::FinnedFish(2)).difficulty();
        let weight = |&rung: &Rung| match rung {
            Rung::Matching(_) => 2,
            _ if rung.is(Technique::is_trial) => 200,
            _ if is_heavy(rung) => 20,
            _ => 1,
        };
        self.rounds.rungs.iter().map(weight).sum()
    }

    /// The patterns that `explain` tries before `technique`, and the same with it.
    pub(crate) fn around(technique: Technique) -> Option<[Scheme; 2]> {
        let own = Rung::named(&technique.to_string())?[0];
        let is_easier = |other: &Technique| {
            let is_pattern = Rung::named(&other.to_string()).is_some() && !other.is_trial();
            let is_allowed = technique.assumes_uniqueness() || !other.assumes_uniqueness();
            is_pattern && is_allowed && Rung::Named(*other).difficulty() < own.difficulty()
        };
        let largest =
            if let Technique::NakedSet(k) | Technique::HiddenSet(k) | Technique::Fish(k) = technique { k } else { 4 };
        let easier =
            Technique::all(largest).filter(is_easier).map(|other| other.to_string()).collect::<Vec<_>>().join("+");
        let named = |rules: &str, name: String| rules.parse().ok().map(|scheme| Scheme { name, ..scheme });
        // Shaving over every pattern would be very slow, and over singles it nearly always does.
        let with_it = format!("{}+{technique}", if technique.is_trial() { "singles" } else { &easier });
        Some([
            named(&easier, format!("the rules before {technique}"))?,
            named(&with_it, format!("the rules up to {technique}"))?,
        ])
    }

    /// The rules of `explain` when none are named: every pattern, the matcher, shaving over a
    /// few plain rules, and the contradiction argument.
    pub(crate) fn for_explaining(uniqueness: bool) -> Self {
        let parse = |text: &str| text.parse::<Scheme>().expect("the names are known");
        let rules = "patterns+matching+matching-bands+matching-digits+shaving+contradiction";
        let mut scheme = parse(&format!("{rules}{}", if uniqueness { "+uniqueness" } else { "" }));
        scheme.ladder.shaving = parse("singles+intersections+subsets:2+cages+shaving").ladder.shaving;
        scheme
    }
}

/// Uniqueness must hold for the givens alone: pencil marks may have hidden a second solution.
pub(crate) fn allows_uniqueness_patterns(puzzle: &Puzzle, clock: Clock) -> Result<Result<(), Refusal>, Stop> {
    let plain_grid = puzzle.layout().grid().filter(|grid| grid.is_plain());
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

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
