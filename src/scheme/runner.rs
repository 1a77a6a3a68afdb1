//! One interface to the two ways of running a scheme, for fixpoints and for search.

use super::ladder::Settling;
use super::meter::LadderMeter;
use super::primitives::STATED;
use super::{FullLadder, Offer, Proof, Rung, Rungs, Scheme};
use crate::bits::{Mask, with_mask};
use crate::cost::Cost;
use crate::limit::{Budget, Stop};
use crate::model::{DigitSet, Layout, Puzzle};
use crate::pattern::{Checkpoint, Position, with_pattern_mask};
use crate::propagate::{Propagation, Strength};
use crate::state;
use crate::step::Candidate;

pub(crate) trait Runner {
    /// Runs to the fixpoint, and returns false if that is a contradiction.
    fn settle(&mut self) -> Result<bool, Stop>;
    /// What the last contradiction was, as far as this runner knows.
    fn proof(&mut self) -> Result<Proof, Stop> {
        Ok(Proof::Search)
    }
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
    /// A scheme of singles, clues, Hall intervals and matching alone runs on the incremental propagator.
    pub(crate) fn propagator_strength(&self, layout: &Layout) -> Option<Strength> {
        let is_built_in = |rung| matches!(rung, Rung::Intervals { .. }) || STATED.map(Rung::Named).contains(&rung);
        let needs_rounds = |&rung: &Rung| rung.sweeps() && rung.suits(layout) && !is_built_in(rung);
        (!self.rounds.rungs.iter().any(needs_rounds)).then(|| self.rounds.strength())
    }

    /// Whether its rules all run on the incremental propagator, and at what strength. Singles alone stay with the patterns.
    pub(super) fn pruner_strength(&self, layout: &Layout) -> Option<Strength> {
        self.propagator_strength(layout).filter(|_| self.rounds.uses_pruners())
    }

    /// It starts from the puzzle, or from candidates on which singles have `settled`. If `sized`, it also notes
    /// the sizes of the matcher's Hall sets.
    pub(crate) fn runner<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        settled: Option<&[u32]>,
        budget: &Budget<'a>,
        sized: bool,
    ) -> Box<dyn Runner + 'a> {
        let (layout, ladder) = (puzzle.layout(), &self.rounds);
        if let Some(strength) = self.pruner_strength(layout) {
            return with_mask!(layout.digits(), M => {
                let candidates = settled.map_or_else(|| state::opening(puzzle), widened);
                let mut propagation = Propagation::<M>::new(layout, candidates, strength, budget);
                settled.inspect(|_| propagation.skip_singles_already_placed());
                propagation.meter.sizes = sized.then(Vec::new);
                Box::new(ByPropagation { propagation, guesses: Vec::new() })
            });
        }
        let (budget, mut meter) = (budget.part(u64::MAX).paced(layout.reach()), LadderMeter::default());
        meter.matcher.sizes = sized.then(Vec::new);
        with_pattern_mask!(layout.digits(), M => {
            let position = settled.map_or_else(|| Position::<M>::new(puzzle), |cells| Position::settled(layout, widened(cells)));
            Box::new(ByLadder { ladder, position, budget, meter, since: None, guesses: Vec::new() })
        })
    }
}

fn widened<M: Mask>(cells: &[u32]) -> Vec<M> {
    cells.iter().map(|digits| M::narrow(digits.widen())).collect()
}

struct ByPropagation<'a, M> {
    propagation: Propagation<'a, M>,
    guesses: Vec<(usize, Candidate)>,
}

impl<M: Mask> Runner for ByPropagation<'_, M> {
    fn settle(&mut self) -> Result<bool, Stop> {
        self.propagation.holds()
    }

    fn candidates(&self) -> Vec<DigitSet> {
        self.propagation.state().digit_sets()
    }

    fn sizes(&self, sizes: &mut Vec<usize>) {
        sizes.extend(self.propagation.state().candidates().iter().map(|digits| digits.count()));
    }

    fn guess(&mut self, cell: usize) {
        let state = self.propagation.state();
        let digit = state.candidates()[cell].least();
        self.guesses.push((state.removals(), Candidate { cell, digit }));
        self.propagation.restrict(cell, M::digit(digit));
    }

    fn refute(&mut self) -> bool {
        let Some((trail, Candidate { cell, digit })) = self.guesses.pop() else { return false };
        self.propagation.undo(trail);
        self.propagation.remove(cell, digit);
        true
    }

    fn report(&self, cost: &mut Cost) {
        self.propagation.meter.report(cost);
    }
}

struct ByLadder<'a, M> {
    ladder: &'a FullLadder,
    position: Position<'a, M>,
    budget: Budget<'a>,
    meter: LadderMeter,
    /// The last fixpoint, once there has been one.
    since: Option<Checkpoint>,
    guesses: Vec<(Checkpoint, Candidate)>,
}

impl<M: Mask> Runner for ByLadder<'_, M> {
    fn settle(&mut self) -> Result<bool, Stop> {
        let clashes = self.since.is_none() && self.position.clash().is_some();
        let mut settling = Settling { ladder: self.ladder, budget: &mut self.budget, meter: &mut self.meter };
        Ok(!clashes && settling.climb(&mut self.position, self.since)?)
    }

    fn proof(&mut self) -> Result<Proof, Stop> {
        let can_fail = |rung| matches!(rung, Rung::Matching(_) | Rung::Intervals { .. });
        Ok(match self.ladder.next(&mut self.position, can_fail, &mut self.budget)? {
            Offer::Contradiction(violator) => Proof::from(&violator),
            Offer::Step(_) | Offer::Stall => Proof::Search,
        })
    }

    fn candidates(&self) -> Vec<DigitSet> {
        self.position.digit_sets()
    }

    fn sizes(&self, sizes: &mut Vec<usize>) {
        sizes.extend(self.position.candidates().iter().map(|digits| digits.count()));
    }

    fn guess(&mut self, cell: usize) {
        let (before, digit) = (self.position.checkpoint(), self.position.digits(cell).least());
        self.guesses.push((before, Candidate { cell, digit }));
        self.since = Some(before);
        self.position.place(Candidate { cell, digit });
    }

    fn refute(&mut self) -> bool {
        let Some((before, guess)) = self.guesses.pop() else { return false };
        self.position.undo(before);
        self.since = Some(before);
        self.position.remove(guess);
        true
    }

    fn report(&self, cost: &mut Cost) {
        self.meter.report(&self.ladder.custom, cost);
    }
}
