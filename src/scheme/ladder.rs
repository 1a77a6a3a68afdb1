//! Applies a scheme's rules to a position: a step at a time, or to their fixpoint.

use super::custom::Custom;
use super::meter::LadderMeter;
use super::rounds::{Rungs, Swept};
use super::rung::Rung;
use super::trial::Offer;
use super::{argument, intervals, primitives};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::{Layout, ViewKind};
use crate::pattern::{Checkpoint, Collector, Flow, Position, Singles, Want};
use crate::propagate::{Propagation, Strength};
use crate::step::{Candidate, Step, Technique, Violator};

/// Rules in the order in which they are tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder<S = ()> {
    pub rungs: Vec<Rung>,
    singles: Singles,
    pub shaving: Option<Box<S>>,
    pub custom: Box<[Custom]>,
}

/// Shaving, as the ladder that holds it calls it. It climbs a ladder of its own, which has `()` here.
pub(crate) trait Shave {
    fn find<M: Mask>(&self, _: &mut Position<M>, _: &mut Collector) -> Flow {
        Ok(())
    }

    /// The removals of one round, with no witnesses.
    fn shave<M: Mask>(&self, _: &mut Position<M>, _: &mut Budget, _: &mut LadderMeter) -> Result<Vec<Candidate>, Stop> {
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

    pub fn singles(&self) -> Singles {
        self.singles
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
    pub fn find<M: Mask>(
        &self,
        rung: Rung,
        position: &mut Position<M>,
        found: &mut Collector,
    ) -> Flow<Option<Violator>> {
        let lone = match (rung, found.want, &self.shaving) {
            (Rung::Custom(index), ..) => self.custom[index].step(position, found.budget)?,
            (Rung::Named(Technique::Shaving), _, Some(shaving)) => return shaving.find(position, found).map(|()| None),
            (Rung::Named(Technique::Contradiction), ..) => argument::nested(position, found.budget)?,
            (Rung::Named(technique), Want::First, _) if technique.places() => position.first_single(technique),
            (Rung::Named(technique), Want::First, _) if technique.reads_primitives() => {
                primitives::first(position, found)?
            }
            _ => return rung.find(position, found),
        };
        found.show(lone).map(|()| None)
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

    /// Runs to the fixpoint, and returns false if that is a contradiction. Only the removals
    /// `since` a checkpoint are new.
    pub fn settle<M: Mask>(
        &self,
        position: &mut Position<M>,
        since: Option<Checkpoint>,
        budget: &mut Budget,
        meter: &mut LadderMeter,
    ) -> Result<bool, Stop> {
        Settling { ladder: self, budget, meter }.climb(position, since)
    }
}

/// A ladder on the way to its fixpoint.
struct Settling<'a, 'b, S> {
    ladder: &'a Ladder<S>,
    budget: &'a mut Budget<'b>,
    meter: &'a mut LadderMeter,
}

impl<M: Mask, S: Shave> Rungs<M> for Settling<'_, '_, S> {
    fn count(&self) -> usize {
        self.ladder.rungs.len()
    }

    /// Singles and matching run to their end between rounds.
    fn start(&mut self, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Option<bool>, Stop> {
        let Settling { ladder, budget, meter } = self;
        let mut holds = meter.singles(position, since, ladder.singles, budget)?;
        if holds && ladder.rungs.iter().any(|rung| matches!(rung, Rung::Matching(_))) && !position.is_complete() {
            let since = Some(position.checkpoint());
            holds = run_matcher(ladder.strength(), position, budget, meter)?
                && meter.singles(position, since, ladder.singles, budget)?;
        }
        // A full grid may still break a clue.
        Ok((!holds || (position.is_complete() && position.layout().has_only_units())).then_some(holds))
    }

    fn sweep(&mut self, index: usize, position: &mut Position<M>, since: Option<Checkpoint>) -> Result<Swept, Stop> {
        let (rung, Settling { ladder, budget, meter }) = (self.ladder.rungs[index], self);
        if !rung.sweeps() || !rung.suits(position.layout()) {
            return Ok(Swept::Removals(Vec::new()));
        }
        meter.rule(rung).calls += 1;
        let of_step = |step: Option<Step>| step.map_or(Vec::new(), |step| step.eliminations);
        Ok(Swept::Removals(match (rung, &ladder.shaving) {
            (Rung::Named(Technique::Shaving), Some(shaving)) => shaving.shave(position, budget, meter)?,
            (Rung::Named(Technique::Contradiction), _) => of_step(argument::nested(position, budget)?),
            (Rung::Custom(index), _) => of_step(ladder.custom[index].step(position, budget)?),
            _ => return position.focused(since, |position| removals(rung, position, budget, meter)),
        }))
    }

    fn note(&mut self, index: usize, removals: usize) {
        self.meter.rule(self.ladder.rungs[index]).removals += removals as u64;
    }
}

fn run_matcher<M: Mask>(
    strength: Strength,
    position: &mut Position<M>,
    budget: &mut Budget,
    meter: &mut LadderMeter,
) -> Result<bool, Stop> {
    let layout = position.layout();
    let mut propagation = Propagation::new(layout, position.candidates().to_vec(), strength, budget);
    propagation.skip_singles_already_placed();
    std::mem::swap(&mut propagation.meter, &mut meter.matcher);
    let outcome = propagation.holds();
    std::mem::swap(&mut propagation.meter, &mut meter.matcher);
    budget.spend(layout.digits() * (layout.digits() + propagation.steps() as usize))?;
    position.remove_all(propagation.state().removed(0));
    outcome
}

/// What a rung removes, each candidate once. Once that empties a cell, the rest cannot matter.
fn removals<M: Mask>(
    rung: Rung,
    position: &Position<M>,
    budget: &mut Budget,
    meter: &mut LadderMeter,
) -> Result<Swept, Stop> {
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
        intervals::removals(position, interior, budget, &mut meter.matcher, |removal| _ = add(removal))?
    } else {
        let mut sink = |step: Step| {
            meter.note(&step);
            step.eliminations.into_iter().all(&mut add)
        };
        rung.collector(Want::All, budget, &mut sink).run(|found| rung.find(position, found))?.is_none()
    };
    Ok(if holds { Swept::Removals(removals) } else { Swept::Contradiction })
}
