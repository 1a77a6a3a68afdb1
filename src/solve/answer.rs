//! What solving and counting return. Neither type can claim more than was proved.

use crate::limit::Stop;
use crate::model::Solution;
use crate::scheme::Contradiction;

/// The result of solving a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A verified solution, and what is known of others.
    Solved(Solution, Uniqueness),
    /// It is proved that there is no solution.
    Unsatisfiable(Contradiction),
    /// A limit came first.
    Unknown(Stop),
}

/// Whether a solution is the only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// A complete search found no other.
    Unique,
    /// Here is another.
    Multiple(Solution),
    /// No other was looked for, or a limit ended the search for one.
    Unknown,
}

/// Why a puzzle is not known to have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Improper {
    /// It has these two, and perhaps more.
    #[error("the puzzle has more than one solution")]
    Multiple([Solution; 2]),
    /// It has none.
    #[error("the puzzle has no solution")]
    Unsatisfiable(Contradiction),
    /// A limit came first.
    #[error(transparent)]
    Unknown(#[from] Stop),
}

impl Answer {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        if let Answer::Solved(solution, _) = self { Some(solution) } else { None }
    }

    /// Whether the solution is the only one; `None` if that is not established.
    pub fn is_unique(&self) -> Option<bool> {
        match self {
            Answer::Solved(_, Uniqueness::Unique) => Some(true),
            Answer::Solved(_, Uniqueness::Multiple(_)) => Some(false),
            _ => None,
        }
    }
}

/// The number of solutions. It displays as `125`, or as `2+` when it is a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}{}", self.found(), if self.is_exact() { "" } else { "+" })]
pub enum Count {
    /// There are exactly this many.
    Exact(u64),
    /// Counting ended at the number asked for.
    AtLeast(u64),
    /// This many had been found when a limit ended the count.
    Unknown(u64, Stop),
}

impl Count {
    /// The number of solutions that were found.
    pub fn found(self) -> u64 {
        let (Count::Exact(n) | Count::AtLeast(n) | Count::Unknown(n, _)) = self;
        n
    }

    /// Whether there are no others.
    pub fn is_exact(self) -> bool {
        matches!(self, Count::Exact(_))
    }
}
