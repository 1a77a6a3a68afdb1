//! Runs singles, primitives, Hall intervals and the matcher to a fixpoint, cheapest first, on what changed.

use super::meter::{Meter, Stage};
use super::primitive_stage::PrimitiveStage;
use super::store::Store;
use super::{AllDifferent, Context, Failure, Halt, IntervalPruner, Propagator, Strength, UnitGraph, Worklist};
use crate::bits::Mask;
use crate::digit;
use crate::limit::{Budget, Stop};
use crate::lists::Lists;
use crate::model::{Digit, Layout, ViewKind};
use crate::state::State;
use crate::step::Candidate;

/// The clock is read once in this many steps.
const STEPS_PER_CHECK: u64 = 256;

/// An incremental propagation, with undo.
#[derive(Clone, Debug)]
pub(crate) struct Propagation<'a, M> {
    store: Store<'a, M>,
    budget: Budget<'a>,
    steps: u64,
    pub meter: Meter,
    /// At this length of the trail every cell is fixed, and the matcher has nothing to do.
    removals_to_complete: usize,

    units: Worklist,
    /// Views and digits, by their [`slot`].
    views: Worklist,
    /// How much of the trail has been turned into work for the units, and for the views.
    seen_by_units: usize,
    seen_by_views: usize,
    /// For each full unit, the views in use that have it on the left.
    views_of: Lists<u32>,

    primitives: Option<Box<PrimitiveStage<M>>>,
    /// For bounds or range consistency, where the matcher does not have the units.
    intervals: Option<Box<IntervalPruner<'a, M>>>,

    matcher: AllDifferent<M>,
    /// The last matching of every unit, then of every view and digit.
    mates: Vec<u8>,
    first_mate: Vec<usize>,
}

#[inline]
fn slot(layout: &Layout, view: usize, digit: Digit) -> usize {
    view * layout.digits() + digit::index(digit)
}

impl<'a, M: Mask> Propagation<'a, M> {
    pub fn new(layout: &'a Layout, candidates: Vec<M>, mut strength: Strength, budget: &Budget<'a>) -> Self {
        // Matching finds the hidden singles anyway, and this finds them sooner.
        strength.hidden_singles |= strength.units;
        let sizes = layout.units().iter().map(|unit| unit.cells.len());
        let mut first_mate = vec![0];
        for size in sizes.chain(layout.views().iter().map(|view| view.left.len() * layout.digits())) {
            first_mate.push(first_mate[first_mate.len() - 1] + size);
        }
        let in_use = || layout.views().iter().enumerate().filter(|(_, view)| strength.covers(view.kind));
        let mut own = Propagation {
            removals_to_complete: candidates.iter().map(|digits| digits.count().saturating_sub(1)).sum(),
            meter: Meter::default(),
            store: Store::new(State::new(layout, candidates), strength),
            budget: budget.clone(),
            steps: 0,
            units: Worklist::new(layout.units().len()),
            views: Worklist::new(layout.views().len() * layout.digits()),
            seen_by_units: 0,
            seen_by_views: 0,
            views_of: Lists::gather(layout.full_units().len(), || {
                in_use().flat_map(|(index, view)| view.left.iter().map(move |&unit| (unit, index as u32)))
            }),
            primitives: PrimitiveStage::new(layout, strength.implied),
            intervals: ((strength.bounds || strength.range) && !strength.units)
                .then(|| Box::new(IntervalPruner::new(layout, strength.range))),
            matcher: AllDifferent::new(),
            mates: vec![0; first_mate[first_mate.len() - 1]],
            first_mate,
        };
        if strength.units || own.intervals.is_some() {
            (0..layout.units().len()).for_each(|unit| own.units.push(unit));
        }
        for (index, _) in in_use() {
            digit::all(layout.digits()).for_each(|digit| own.views.push(slot(layout, index, digit)));
        }
        own
    }

    #[inline]
    pub fn state(&self) -> &State<'a, M> {
        &self.store.state
    }

    /// After a [`run`](Self::run) that held: whether every cell is fixed.
    pub fn is_complete(&self) -> bool {
        self.state().removals() == self.removals_to_complete
    }

    /// For candidates on which singles have run to their end already.
    pub fn skip_singles_already_placed(&mut self) {
        self.store.fixed.clear();
        self.store.hidden.clear();
    }

    /// The work done so far, in steps that do not depend on the machine.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Takes away a candidate that is there. [`run`](Self::run) draws the consequences.
    #[inline]
    pub fn remove(&mut self, cell: usize, digit: Digit) {
        self.store.remove_one(cell, digit);
    }

    /// Takes away all of a cell's candidates but `kept`.
    #[inline]
    pub fn restrict(&mut self, cell: usize, kept: M) {
        self.store.remove(cell, !kept);
    }

    /// Goes back to the fixpoint at which the trail had `kept` entries.
    pub fn undo(&mut self, kept: usize) {
        self.store.undo(kept);
        (self.seen_by_units, self.seen_by_views) = (kept, kept);
        self.units.clear();
        self.views.clear();
        self.primitives.iter_mut().for_each(|stage| stage.undo(kept));
    }

    /// As [`run`](Self::run), where it does not matter what failed.
    pub fn holds(&mut self) -> Result<bool, Stop> {
        self.run().map(|()| true).or_else(|halt| if let Halt::Stop(stop) = halt { Err(stop) } else { Ok(false) })
    }

    /// Applies the rules until none removes anything.
    pub fn run(&mut self) -> Result<(), Halt> {
        let layout = self.state().layout();
        loop {
            if let Some(failure) = self.store.failure {
                return Err(failure.into());
            }
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_PER_CHECK) {
                self.budget.check()?;
            }
            let before = self.state().removals();
            let (stage, outcome) = if let Some(cell) = self.store.fixed.pop() {
                self.store.clear_peers(cell as usize);
                (Stage::NakedSingle, Ok(()))
            } else if let Some((unit, digit)) = self.store.hidden.pop() {
                let cell = layout.units()[unit as usize].cells[self.state().places(unit as usize, digit).lowest()];
                if !self.state().candidates()[cell].has_several() {
                    continue;
                }
                self.restrict(cell, M::digit(digit));
                (Stage::HiddenSingle, Ok(()))
            } else if let Some((stage, outcome)) =
                self.primitives.as_mut().and_then(|stage| stage.run(&mut self.store, &mut self.steps))
            {
                self.budget.check()?;
                (stage, outcome)
            } else if before == self.removals_to_complete {
                return Ok(());
            } else if let Some(unit) = self.next_unit() {
                let (stage, holds) = self.prune_unit(unit);
                (stage, holds.then_some(()).ok_or(Failure::Unit(unit)))
            } else if let Some(slot) = self.next_view() {
                let (view, digit) = (slot / layout.digits(), digit::at(slot % layout.digits()));
                let is_band = layout.views()[view].kind == ViewKind::Band;
                let stage = if is_band { Stage::MatchingBands } else { Stage::MatchingDigits };
                (stage, self.match_view(view, digit).then_some(()).ok_or(Failure::View { view, digit }))
            } else {
                return Ok(());
            };
            self.meter.add(stage, 1, self.state().removals() - before);
            outcome?;
        }
    }

    /// By Hall intervals where those are in use, and otherwise by matching. Also says whether the unit holds.
    #[inline]
    fn prune_unit(&mut self, unit: usize) -> (Stage, bool) {
        let Some(pruner) = &mut self.intervals else { return (Stage::Matching, self.match_unit(unit)) };
        let (state, interior) = (&self.store.state, self.store.strength.range);
        let has_changed = pruner.prune(&state.layout().units()[unit].cells, state.candidates());
        if has_changed == Some(true) {
            self.meter.note_hall_intervals(state.layout(), unit, state.candidates(), interior);
            pruner.kept().for_each(|(cell, kept)| self.store.remove(cell, !kept));
        }
        (if interior { Stage::Range } else { Stage::Bounds }, has_changed.is_some())
    }

    fn match_unit(&mut self, unit: usize) -> bool {
        let (layout, trail) = (self.state().layout(), self.state().removals());
        let (cells, is_full) = (&layout.units()[unit].cells, unit < layout.full_units().len());
        if cells.len() > layout.digits() {
            return false;
        }
        let own = |&cell: &usize| self.store.candidates()[cell];
        let before = self.meter.sizes.is_some().then(|| cells.iter().map(own).collect::<Vec<_>>());
        let mates = &mut self.mates[self.first_mate[unit]..][..cells.len()];
        let pruning = self.matcher.prune(UnitGraph { cells, mates, is_full }, &mut self.store);
        if let Some(before) = before.filter(|_| self.store.state.removals() > trail) {
            self.meter.note_hall_sets(&before, &self.matcher.edges, mates, is_full);
        }
        pruning.holds
    }

    /// Matches the view's left units with its right units, which are joined where `digit` fits in both.
    /// Returns false if there is no matching.
    fn match_view(&mut self, index: usize, digit: Digit) -> bool {
        let (layout, store) = (self.store.state.layout(), &mut self.store);
        let (view, first) = (&layout.views()[index], self.first_mate[layout.units().len() + index]);
        // With one place left in each unit, the singles have done all that can be done.
        let is_open = |&unit: &usize| store.state.places(unit, digit).has_several();
        if store.strength.hidden_singles && !view.left.iter().any(is_open) {
            return true;
        }
        let mates = &mut self.mates[first + digit::index(digit) * view.left.len()..][..view.left.len()];
        let edges = &mut self.matcher.edges[..view.left.len()];
        let lefts = || view.left.iter().copied().zip(view.crossing.chunks_exact(layout.digits()));
        for (rights, (unit, crossing)) in edges.iter_mut().zip(lefts()) {
            let places = store.state.places(unit, digit).ones();
            *rights = M::of(places.map(|position| crossing[position].into()));
        }
        let before = self.meter.sizes.is_some().then(|| edges.to_vec());
        let has_changed = self.matcher.matcher.prune(edges, mates);
        if has_changed == Some(true) {
            before.inspect(|before| self.meter.note_hall_sets(before, edges, mates, true));
            for (kept, (unit, crossing)) in edges.iter().zip(lefts()) {
                let lost = store.state.places(unit, digit).ones().filter(|&at| !kept.has(crossing[at].into()));
                lost.for_each(|position| store.remove_one(layout.units()[unit].cells[position], digit));
            }
        }
        has_changed.is_some()
    }

    fn next_unit(&mut self) -> Option<usize> {
        let Store { state, strength, .. } = &self.store;
        if strength.units || self.intervals.is_some() {
            for Candidate { cell, digit } in state.removed(self.seen_by_units) {
                // A Hall interval rests on the bounds alone.
                let (left, below) = (state.candidates()[cell], M::up_to(digit));
                if strength.units || !left.meets(below) || !left.meets(!below) {
                    state.layout().units_of(cell).for_each(|unit| self.units.push(unit));
                }
            }
            self.seen_by_units = state.removals();
        }
        self.units.pop()
    }

    fn next_view(&mut self) -> Option<usize> {
        let Store { state, strength, .. } = &self.store;
        if strength.digits || strength.bands {
            for Candidate { cell, digit } in state.removed(self.seen_by_views) {
                let views = state.layout().full_units_of(cell).flat_map(|unit| &self.views_of[unit]);
                views.for_each(|&view| self.views.push(slot(state.layout(), view as usize, digit)));
            }
            self.seen_by_views = state.removals();
        }
        self.views.pop()
    }
}
