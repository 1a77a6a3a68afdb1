//! The steps for one puzzle, and how they end.

use itertools::Itertools;

use super::{Step, Technique, Violator};
use crate::limit::Stop;
use crate::model::{Digit, Puzzle};

/// An explanation. [`check`](crate::check()) verifies one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// The puzzle. In the first position, each cell with a given or a lone pencil mark is placed.
    pub puzzle: Puzzle,
    /// How the steps relate to each other.
    pub mode: Mode,
    /// Whether the steps may rely on the givens having only one solution.
    pub assumes_uniqueness: bool,
    /// The deductions.
    pub steps: Vec<Step>,
    /// What holds after them.
    pub ending: Ending,
}

/// Which steps a trace has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Each step follows the one before, as far as they go.
    #[default]
    Path,
    /// Only the first step of the path.
    Next,
    /// Every step of the first position. None builds on another.
    All,
}

/// What holds at the end of a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every cell is placed, so this is the only solution.
    Solved(Vec<Digit>),
    /// No more steps were asked for.
    Open,
    /// The rules found no further step, or with `true`, the effort budget was spent.
    Stalled(bool),
    /// The puzzle has these two solutions, so no deduction can finish it.
    Multiple([Vec<Digit>; 2]),
    /// The last position has this contradiction.
    Unsatisfiable(Violator),
    /// A limit came first.
    Unknown(Stop),
}

impl Trace {
    /// The numbers, from 1, of the steps that try a candidate out.
    pub fn guesses(&self) -> Vec<usize> {
        self.steps.iter().positions(|step| step.technique.is_trial()).map(|index| index + 1).collect()
    }

    /// How often each technique is used, in order of first use.
    pub fn tally(&self) -> Vec<(Technique, usize)> {
        let techniques = self.steps.iter().map(|step| step.technique);
        let counts = techniques.clone().counts();
        techniques.unique().map(|technique| (technique, counts[&technique])).collect()
    }
}
