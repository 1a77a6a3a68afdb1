//! Applies a scheme's rules to a position: a step at a time, or to their fixpoint.

use super::custom::Custom;
use super::meter::LadderMeter;
use super::{Offer, Rung, Rungs, Swept, argument, intervals, primitives};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::{Layout, ViewKind};
use crate::pattern::{Checkpoint, Collector, Flow, Position, Singles, Want};
use crate::propagate::{Propagation, Strength};
use crate::step::{Candidate, Set, Step, Technique};

/// Rules in the order in which they are tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder<S = ()> {
    pub rungs: Vec<Rung>,
    pub singles: Singles,
    pub shaving: Option<Box<S>>,
    pub custom: Box<[Custom]>,
}

/// Shaving, as the ladder that holds it calls it. It climbs a ladder of its own, which has `()` here.
pub(crate) trait Shave: Sized {
    fn find<M: Mask>(&self, _: &mut Position<M>, _: &mut Collector) -> Flow {
        Ok(())
    }

    /// The removals of one round, with no witnesses, at the cost of the climb that asks.
    fn shave<M: Mask>(&self, _: &mut Position<M>, _: &mut Settling<Self>) -> Result<Vec<Candidate>, Stop> {
        Ok(Vec::new())
    }
}

impl Shave for () {}

impl<S: Shave> Ladder<S> {
    pub fn new(rungs: Vec<Rung>, shaving: Option<S>, custom: Vec<Custom>) -> Self {
        let is_hidden = |rung: &Rung| matches!(rung, Rung::Named(Technique::HiddenSingle) | Rung::Matching(None));
        let reads_places = |rung: &Rung| matches!(rung, Rung::Matching(_)) || rung.is(Technique::reads_places);
        let singles = match () {
            () if rungs.iter().any(is_hidden) => Singles::Hidden,
            () if rungs.iter().any(reads_places) => Singles::NakedWithPlaces,
            () => Singles::Naked,
        };
        Ladder { rungs, singles, shaving: shaving.map(Box::new), custom: custom.into() }
    }

    pub fn has(&self, technique: Technique) -> bool {
        self.rungs.contains(&Rung::Named(technique))
    }

    /// Whether singles are all that it can do in this layout.
    pub fn is_singles(&self, layout: &Layout) -> bool {
        self.rungs.iter().all(|rung| rung.is(Technique::places) || !rung.suits(layout))
    }

    /// The part that the propagator can do.
    pub fn strength(&self) -> Strength {
        let matches = |view| self.rungs.contains(&Rung::Matching(view));
        Strength {
            hidden_singles: self.has(Technique::HiddenSingle),
            bounds: self.rungs.contains(&Rung::Intervals { interior: false }),
            range: self.rungs.contains(&Rung::Intervals { interior: true }),
            units: matches(None),
            digits: matches(Some(ViewKind::Digit)),
            bands: matches(Some(ViewKind::Band)),
            implied: false,
        }
    }

    /// Whether it has a rule that prunes with no witness: the matcher, or Hall intervals.
    pub fn uses_pruners(&self) -> bool {
        self.rungs.iter().any(|rung| matches!(rung, Rung::Matching(_) | Rung::Intervals { .. }))
    }

    /// As [`Rung::find`], for any of its rungs. The agenda spares a first step the search of the board.
    pub fn find<M: Mask>(&self, rung: Rung, position: &mut Position<M>, found: &mut Collector) -> Flow {
        let lone = match (rung, found.want, &self.shaving) {
            (Rung::Custom(index), ..) => self.custom[index].step(position, found.budget)?,
            (Rung::Named(Technique::Shaving), _, Some(shaving)) => return shaving.find(position, found),
            (Rung::Named(Technique::Contradiction), ..) => argument::nested(position, found.budget)?,
            (Rung::Named(technique), Want::First, _) if technique.places() => position.first_single(technique),
            (Rung::Named(technique), Want::First, _) if technique.reads_primitives() => {
                primitives::first(position, found)?
            }
            (Rung::Named(technique), Want::First, _) => {
                return position.unless_stalled(technique, |position| rung.find(position, found));
            }
            _ => return rung.find(position, found),
        };
        found.show(lone)
    }

    /// The first step of the first rule that has one, among those that `allowed` accepts. A rule
    /// that gives up leaves the turn to the next, and singles need no budget.
    pub fn next<M: Mask>(
        &self,
        position: &mut Position<M>,
        allowed: impl Fn(Rung) -> bool,
        budget: &mut Budget,
    ) -> Result<Offer, Stop> {
        budget.check()?;
        if let Some(empty) = position.empty_set(self.singles) {
            return Ok(Offer::Contradiction(empty.into()));
        }
        let mut stall = Ok(Offer::Stall);
        for &rung in self.rungs.iter().filter(|&&rung| allowed(rung)) {
            let mut smallest: Option<Step> = None;
            let mut sink = |step| {
                smallest = smallest.take().into_iter().chain([step]).min_by_key(|step| step.witness.sets().len());
                true
            };
            let violator = rung.collector(Want::First, budget, &mut sink).run(|found| self.find(rung, position, found));
            match (violator, smallest) {
                (Ok(Some(violator)), _) => return Ok(Offer::Contradiction(violator)),
                (Ok(None), Some(step)) => return Ok(Offer::Step(step)),
                (Ok(None), None) => {}
                (Err(Stop::Effort), _) => stall = Err(Stop::Effort),
                (Err(stop), _) => return Err(stop),
            }
        }
        stall
    }
}

/// A ladder on the way to its fixpoint, which a [climb](Rungs::climb) reaches.
pub(crate) struct Settling<'a, 'b, S = ()> {
    pub ladder: &'a Ladder<S>,
    pub budget: &'a mut Budget<'b>,
    pub meter: &'a mut LadderMeter,
}

impl<M: Mask, S: Shave> Rungs<M> for Settling<'_, '_, S> {
    fn count(&self) -> usize {
        self.ladder.rungs.len()
    }

    /// Singles and matching run to their end between rounds.
    fn start(&mut self, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Option<bool>, Stop> {
        let mut holds = self.run_singles(position, since)?;
        if holds && self.ladder.rungs.iter().any(|rung| matches!(rung, Rung::Matching(_))) && !position.is_complete() {
            let since = Some(position.checkpoint());
            holds = self.run_matcher(position)? && self.run_singles(position, since)?;
        }
        // A full grid may still break a clue.
        Ok((!holds || (position.is_complete() && position.layout().has_only_units())).then_some(holds))
    }

    fn sweep(&mut self, index: usize, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Swept, Stop> {
        let (rung, ladder) = (self.ladder.rungs[index], self.ladder);
        if !rung.sweeps() || !rung.suits(position.layout()) {
            return Ok(Swept::Removals(Vec::new()));
        }
        self.meter.rule(rung).calls += 1;
        let of_step = |step: Option<Step>| step.map_or(Vec::new(), |step| step.eliminations);
        Ok(Swept::Removals(match (rung, &ladder.shaving) {
            (Rung::Named(Technique::Shaving), Some(shaving)) => shaving.shave(position, self)?,
            (Rung::Named(Technique::Contradiction), _) => of_step(argument::nested(position, self.budget)?),
            (Rung::Custom(index), _) => of_step(ladder.custom[index].step(position, self.budget)?),
            _ => return position.focused(since, |position| self.removals(rung, position)),
        }))
    }

    fn note(&mut self, index: usize, removals: usize) {
        self.meter.rule(self.ladder.rungs[index]).removals += removals as u64;
    }
}

impl<S: Shave> Settling<'_, '_, S> {
    /// Runs singles to their end, and returns false on a contradiction. A hidden single removes
    /// its cell's other digits; clearing the peers is then a naked single, as for the matcher.
    fn run_singles<M: Mask>(&mut self, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<bool, Stop> {
        let (start, mut in_cells, [naked, hidden]) = (position.checkpoint().removals, 0, &mut self.meter.singles);
        let empty = position.cascade(since, self.ladder.singles, self.budget, |_, set, _, rivals| {
            naked.calls += 1;
            hidden.calls += u64::from(rivals > 0 && matches!(set, Set::Digit { .. }));
            in_cells += rivals as u64;
        });
        hidden.removals += in_cells;
        naked.removals += (position.checkpoint().removals - start) as u64 - in_cells;
        Ok(empty?.is_none())
    }

    fn run_matcher<M: Mask>(&mut self, position: &mut Position<M>) -> Result<bool, Stop> {
        let (layout, strength) = (position.layout(), self.ladder.strength());
        let mut propagation = Propagation::new(layout, position.candidates().to_vec(), strength, self.budget);
        propagation.skip_singles_already_placed();
        std::mem::swap(&mut propagation.meter, &mut self.meter.matcher);
        let outcome = propagation.holds();
        std::mem::swap(&mut propagation.meter, &mut self.meter.matcher);
        self.budget.spend(layout.digits() * (layout.digits() + propagation.steps() as usize))?;
        position.remove_all(propagation.state().removed(0));
        outcome
    }

    /// What a rung removes, each candidate once. Once that empties a cell, the rest cannot matter.
    fn removals<M: Mask>(&mut self, rung: Rung, position: &Position<M>) -> Result<Swept, Stop> {
        // What each cell keeps. Most sweeps find nothing, so it is filled at the first removal.
        let (mut removals, mut left) = (Vec::new(), Vec::<M>::new());
        let mut add = |removal: Candidate| {
            if left.is_empty() {
                left.extend(position.candidates());
            }
            removals.extend(left[removal.cell].has_digit(removal.digit).then_some(removal));
            left[removal.cell] &= !M::digit(removal.digit);
            !left[removal.cell].is_empty()
        };
        let holds = if let Rung::Intervals { interior } = rung {
            intervals::removals(position, interior, self.budget, &mut self.meter.matcher, |removal| _ = add(removal))?
        } else {
            rung.sweep(position, self.budget, &mut |step| {
                self.meter.note(&step);
                step.eliminations.into_iter().all(&mut add)
            })?
        };
        Ok(if holds { Swept::Removals(removals) } else { Swept::Contradiction })
    }
}
