//! Runs a scheme until its rules remove nothing.

use super::runner::Runner;
use super::{Contradiction, Proof, Refusal, Scheme, diagnose};
use crate::limit::{Limits, Stop};
use crate::model::{Digit, DigitSet, Puzzle, Solution};
use crate::reference;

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
        let Fixpoint::Open(candidates) = self else { return 0 };
        candidates.iter().map(|set| set.len()).filter(|&n| n > 1).sum()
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
        let budget = &limits.start();
        match budget.check().and_then(|()| self.admits(puzzle, budget)) {
            Err(stop) => return Fixpoint::Unknown(stop),
            Ok(Err(refusal)) => return Fixpoint::Refused(refusal),
            Ok(Ok(())) => {}
        }
        let seen = self.view(puzzle);
        let mut runner = self.runner(&seen, budget, hall_sets);
        let outcome =
            runner.settle().and_then(|holds| Ok(if holds { Ok(runner.candidates()) } else { Err(runner.proof()?) }));
        on_settled(&*runner);
        match outcome {
            Err(stop) => Fixpoint::Unknown(stop),
            Ok(Err(proof)) => {
                let found = diagnose(puzzle, self.rounds.strength(), budget);
                let proof = if found.proof == Proof::Search { proof } else { found.proof };
                Fixpoint::Unsatisfiable(Contradiction { proof, ..found })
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
        reference::fixpoint(self.view(puzzle).layout(), domains, self.rounds.strength())
    }
}
