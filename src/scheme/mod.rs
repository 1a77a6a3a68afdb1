//! Named sets of rules, and their fixpoints.

mod contradiction;

pub(crate) use contradiction::diagnose;
pub use contradiction::{Contradiction, Proof};

use std::fmt;
use std::str::FromStr;

use crate::bits::with_mask;
use crate::limit::{Limits, Stop};
use crate::model::{Digit, DigitSet, Puzzle, Solution};
use crate::propagate::{Halt, Propagator, Strength};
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
    strength: Strength,
}

/// A name that is no rule's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown scheme {0:?}; join any of these with +: {names}", names = Scheme::NAMES.join(", "))]
pub struct SchemeError(String);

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
}

impl Fixpoint {
    /// Each cell's candidates, unless there was a contradiction or a limit.
    pub fn candidates(&self) -> Option<Vec<DigitSet>> {
        match self {
            Fixpoint::Solved(solution) => Some(solution.digits().iter().map(|&digit| [digit].into()).collect()),
            Fixpoint::Open(candidates) => Some(candidates.clone()),
            Fixpoint::Unsatisfiable(_) | Fixpoint::Unknown(_) => None,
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
    /// The names that a scheme may join.
    pub const NAMES: [&str; 6] =
        ["singles", "naked-single", "hidden-single", "matching", "matching-digits", "matching-bands"];

    /// Applies the rules until none removes anything.
    pub fn fixpoint(&self, puzzle: &Puzzle) -> Fixpoint {
        self.fixpoint_within(puzzle, &Limits::default())
    }

    /// As [`fixpoint`](Self::fixpoint), unless a limit comes first.
    pub fn fixpoint_within(&self, puzzle: &Puzzle, limits: &Limits) -> Fixpoint {
        let (layout, clock) = (puzzle.layout(), limits.start());
        if let Err(stop) = clock.check() {
            return Fixpoint::Unknown(stop);
        }
        let candidates = with_mask!(layout.digits(), M => {
            let mut propagator = Propagator::<M>::new(layout, state::opening(puzzle), self.strength, clock);
            match propagator.run() {
                Ok(()) => propagator.state().digit_sets(),
                Err(Halt::Stop(stop)) => return Fixpoint::Unknown(stop),
                Err(Halt::Conflict(_)) => return Fixpoint::Unsatisfiable(diagnose(puzzle, self.strength, clock)),
            }
        });
        match candidates.iter().map(|set| set.single()).collect::<Option<Vec<Digit>>>() {
            Some(digits) => puzzle.verify(digits).map_or(Fixpoint::Unknown(Stop::Fault), Fixpoint::Solved),
            None => Fixpoint::Open(candidates),
        }
    }

    /// The candidates of [`fixpoint`](Self::fixpoint), found slowly by the textbook matcher.
    /// `None` is a contradiction.
    pub fn reference_fixpoint(&self, puzzle: &Puzzle) -> Option<Vec<DigitSet>> {
        let domains = (0..puzzle.layout().cells()).map(|cell| puzzle.domain(cell)).collect();
        reference::fixpoint(puzzle.layout(), domains, self.strength)
    }
}

impl FromStr for Scheme {
    type Err = SchemeError;

    fn from_str(text: &str) -> Result<Self, SchemeError> {
        let names: Vec<String> = text.split('+').map(|name| name.trim().to_lowercase()).collect();
        let mut strength = Strength::default();
        for name in &names {
            match name.as_str() {
                "naked-single" => {}
                "singles" | "hidden-single" => strength.hidden_singles = true,
                "matching" => strength.units = true,
                "matching-digits" => strength.digits = true,
                "matching-bands" => strength.bands = true,
                _ => return Err(SchemeError(name.clone())),
            }
        }
        Ok(Scheme { name: names.join("+"), strength })
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
