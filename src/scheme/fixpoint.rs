//! Runs a scheme until its rules remove nothing.

use super::{Contradiction, Proof, Refusal, Scheme, diagnose};
use crate::bits::{Mask, Wide};
use crate::cost::Cost;
use crate::limit::{Limits, Stop};
use crate::model::{DigitSet, Puzzle, Solution};
use crate::propagate::Strength;
use crate::reference;
use crate::search::SmallFixpoint;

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
    /// No cell may be empty.
    fn of<M: Mask>(puzzle: &Puzzle, candidates: &[M]) -> Self {
        if candidates.iter().any(|digits| digits.has_several()) {
            return Fixpoint::Open(candidates.iter().copied().map(DigitSet::from_mask).collect());
        }
        let solution = puzzle.verify(candidates.iter().map(|digits| digits.least()).collect());
        solution.map_or(Fixpoint::Unknown(Stop::Fault), Fixpoint::Solved)
    }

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
        candidates.iter().map(|set| set.len()).map(|n| n * usize::from(n > 1)).sum()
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

    /// Once the rules have run, gives `on_settled` a function that adds up their work, with the sizes of the
    /// matcher's Hall sets if asked.
    pub(crate) fn metered_fixpoint(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        hall_sets: bool,
        on_settled: impl FnOnce(&dyn Fn(&mut Cost)),
    ) -> Fixpoint {
        let budget = &limits.start();
        match budget.check().and_then(|()| self.admits(puzzle, budget)) {
            Err(stop) => return Fixpoint::Unknown(stop),
            Ok(Err(refusal)) => return Fixpoint::Refused(refusal),
            Ok(Ok(())) => {}
        }
        let (seen, layout) = (self.view(puzzle), puzzle.layout());
        // Every scheme starts a small grid alike, so that their times can be compared.
        let strength = self.rounds.strength();
        let small = Strength { hidden_singles: strength.hidden_singles, units: strength.units, ..Strength::default() };
        let is_all = self.propagator_strength(layout) == Some(small);
        let first =
            Strength { hidden_singles: small.hidden_singles || small.units, units: small.units && is_all, ..small };
        let start = SmallFixpoint::of(puzzle, first, hall_sets);
        let report_start = |cost: &mut Cost| {
            start.iter().for_each(|start| start.meter(self.pruner_strength(layout).is_some()).report(cost))
        };
        if let Some(start) = start.as_ref().filter(|start| is_all || start.is_complete()) {
            on_settled(&report_start);
            return Fixpoint::of(puzzle, &start.candidates);
        }
        let mut runner = self.runner(&seen, start.as_ref().map(|start| &start.candidates[..]), budget, hall_sets);
        let outcome =
            runner.settle().and_then(|holds| Ok(if holds { Ok(runner.candidates()) } else { Err(runner.proof()?) }));
        on_settled(&|cost| {
            report_start(cost);
            runner.report(cost);
        });
        match outcome {
            Err(stop) => Fixpoint::Unknown(stop),
            Ok(Err(proof)) => {
                let found = diagnose(puzzle, strength, budget);
                let proof = if found.proof == Proof::Search { proof } else { found.proof };
                Fixpoint::Unsatisfiable(Contradiction { proof, ..found })
            }
            Ok(Ok(candidates)) => Fixpoint::of(puzzle, &candidates.iter().map(|set| set.mask()).collect::<Vec<Wide>>()),
        }
    }

    /// The candidates that the scheme's singles, cages, Hall intervals and matching leave, found slowly by
    /// the textbook methods. Its patterns are not run. `None` is a contradiction.
    pub fn reference_fixpoint(&self, puzzle: &Puzzle) -> Option<Vec<DigitSet>> {
        let domains = (0..puzzle.layout().cells()).map(|cell| puzzle.domain(cell)).collect();
        reference::fixpoint(self.view(puzzle).layout(), domains, self.rounds.strength())
    }
}
