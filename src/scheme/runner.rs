//! One interface to the two ways of running a scheme, for fixpoints and for search.

use super::Scheme;
use super::contradiction::Proof;
use super::ladder::{Ladder, Offer};
use super::meter::Meter;
use super::rung::Rung;
use crate::bits::{Mask, with_mask};
use crate::cost::Cost;
use crate::limit::{Budget, Clock, Stop};
use crate::model::{DigitSet, Layout, Puzzle};
use crate::pattern::{Mark, Position, candidate, with_pattern_mask};
use crate::propagate::{Halt, Propagator, Strength};
use crate::state;
use crate::step::Technique;

pub(crate) trait Runner {
    /// Runs to the fixpoint, and returns false if that is a contradiction.
    fn settle(&mut self) -> Result<bool, Stop>;
    /// What the last contradiction was, as far as this runner knows.
    fn proof(&mut self) -> Result<Proof, Stop>;
    fn candidates(&self) -> Vec<DigitSet>;
    /// The number of candidates in each cell.
    fn sizes(&self, sizes: &mut Vec<usize>);
    /// Supposes the lowest digit of a cell.
    fn guess(&mut self, cell: usize);
    /// Takes back the last guess and removes its digit. Returns false if there is none.
    fn refute(&mut self) -> bool;
    fn report(&self, cost: &mut Cost);
}

impl Scheme {
    /// A scheme of singles, cage sums, Hall intervals and matching alone runs on the incremental propagator.
    pub(crate) fn propagator_strength(&self, layout: &Layout) -> Option<Strength> {
        let needs_rounds = |&rung: &Rung| {
            rung.sweeps()
                && rung.suits(layout)
                && !matches!(rung, Rung::Named(Technique::CageSum) | Rung::Intervals { .. })
        };
        (!self.rounds.rungs.iter().any(needs_rounds)).then(|| self.rounds.strength())
    }

    pub(crate) fn runner<'a>(&'a self, puzzle: &'a Puzzle, clock: Clock<'a>, hall_sets: bool) -> Box<dyn Runner + 'a> {
        let (layout, ladder) = (puzzle.layout(), &self.rounds);
        // Singles alone are a baseline for the matcher, so they share no code with it.
        if let Some(strength) = self.propagator_strength(layout).filter(|_| ladder.uses_pruners()) {
            return with_mask!(layout.digits(), M => {
                let mut propagator = Propagator::<M>::new(layout, state::opening(puzzle), strength, clock);
                propagator.meter.sizes = hall_sets.then(Vec::new);
                Box::new(Matching { propagator, guesses: Vec::new() })
            });
        }
        let (budget, meter) = (Budget::new(clock, u64::MAX).paced(layout.reach()), Meter::new(hall_sets));
        with_pattern_mask!(layout.digits(), M => {
            Box::new(Patterns { ladder, position: Position::<M>::new(puzzle), budget, meter, since: None, guesses: Vec::new() })
        })
    }
}

struct Matching<'a, M> {
    propagator: Propagator<'a, M>,
    guesses: Vec<(usize, usize, usize)>,
}

impl<M: Mask> Runner for Matching<'_, M> {
    fn settle(&mut self) -> Result<bool, Stop> {
        match self.propagator.run() {
            Err(Halt::Stop(stop)) => Err(stop),
            outcome => Ok(outcome.is_ok()),
        }
    }

    fn proof(&mut self) -> Result<Proof, Stop> {
        Ok(Proof::Search)
    }

    fn candidates(&self) -> Vec<DigitSet> {
        self.propagator.state().digit_sets()
    }

    fn sizes(&self, sizes: &mut Vec<usize>) {
        sizes.extend(self.propagator.state().candidates().iter().map(|digits| digits.count()));
    }

    fn guess(&mut self, cell: usize) {
        let state = self.propagator.state();
        let digit = state.candidates()[cell].lowest();
        self.guesses.push((state.trail().len(), cell, digit));
        self.propagator.restrict(cell, M::bit(digit));
    }

    fn refute(&mut self) -> bool {
        let Some((trail, cell, digit)) = self.guesses.pop() else { return false };
        self.propagator.undo(trail);
        self.propagator.remove(cell, digit);
        true
    }

    fn report(&self, cost: &mut Cost) {
        self.propagator.meter.report(cost);
    }
}

struct Patterns<'a, M> {
    ladder: &'a Ladder,
    position: Position<'a, M>,
    budget: Budget<'a>,
    meter: Meter,
    /// The last fixpoint, once there has been one.
    since: Option<Mark>,
    guesses: Vec<(Mark, usize, usize)>,
}

impl<M: Mask> Runner for Patterns<'_, M> {
    fn settle(&mut self) -> Result<bool, Stop> {
        let clashes = self.since.is_none() && self.position.clash().is_some();
        Ok(!clashes && self.ladder.settle(&mut self.position, self.since, &mut self.budget, &mut self.meter)?)
    }

    fn proof(&mut self) -> Result<Proof, Stop> {
        let can_fail = |rung| matches!(rung, Rung::Matching(_) | Rung::Intervals { .. });
        Ok(match self.ladder.next(&mut self.position, can_fail, &mut self.budget)? {
            Offer::Contradiction(violator) => Proof::from(&violator),
            Offer::Step(_) | Offer::Stall => Proof::Search,
        })
    }

    fn candidates(&self) -> Vec<DigitSet> {
        self.position.state.digit_sets()
    }

    fn sizes(&self, sizes: &mut Vec<usize>) {
        sizes.extend(self.position.state.candidates().iter().map(|digits| digits.count()));
    }

    fn guess(&mut self, cell: usize) {
        let (mark, digit) = (self.position.mark(), self.position.digits(cell).lowest());
        self.guesses.push((mark, cell, digit));
        self.since = Some(mark);
        self.position.place(candidate(cell, digit));
    }

    fn refute(&mut self) -> bool {
        let Some((mark, cell, digit)) = self.guesses.pop() else { return false };
        self.position.undo(mark);
        self.since = Some(mark);
        self.position.remove(candidate(cell, digit));
        true
    }

    fn report(&self, cost: &mut Cost) {
        self.meter.report(self.ladder, cost);
    }
}
