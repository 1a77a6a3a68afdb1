//! Applies a scheme's rules to a position: a step at a time, or to their fixpoint.

use super::custom::Custom;
use super::meter::Meter;
use super::rung::Rung;
use super::{argument, exclusion, intervals, shaving, sums};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::ViewKind;
use crate::pattern::{self, Mark, Position, Want, candidate};
use crate::propagate::{Halt, Propagator, Strength};
use crate::step::{Step, Technique, Violator};

/// Rules in the order in which they are tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder {
    pub rungs: Vec<Rung>,
    /// The rules that shaving runs after its assumption.
    pub probe: Option<Box<Ladder>>,
    pub custom: Vec<Custom>,
}

/// What a ladder offers in a position.
pub(crate) enum Offer {
    /// None at all means that it stalls.
    Steps(Vec<Step>),
    Contradiction(Violator),
}

impl Ladder {
    pub fn has(&self, technique: Technique) -> bool {
        self.rungs.contains(&Rung::Named(technique))
    }

    pub fn finds_hidden_singles(&self) -> bool {
        self.has(Technique::HiddenSingle) || self.rungs.contains(&Rung::Matching(None))
    }

    /// The part that the propagator can do.
    pub fn strength(&self) -> Strength {
        let matches = |view| self.rungs.contains(&Rung::Matching(view));
        Strength {
            hidden_singles: self.has(Technique::HiddenSingle),
            units: matches(None),
            digits: matches(Some(ViewKind::Digit)),
            bands: matches(Some(ViewKind::Band)),
            sums: false,
        }
    }

    pub fn uses_matching(&self) -> bool {
        self.rungs.iter().any(|rung| matches!(rung, Rung::Matching(_)))
    }

    /// The steps of one rule.
    pub fn offer<M: Mask>(
        &self,
        rung: Rung,
        position: &mut Position<M>,
        want: Want,
        budget: &mut Budget,
    ) -> Result<Offer, Stop> {
        let mut offer = match (rung, &self.probe) {
            (Rung::Matching(view), _) => exclusion::steps(position, view, budget)?,
            (Rung::Intervals { interior }, _) => intervals::steps(position, interior, budget)?,
            (Rung::Custom(index), _) => {
                budget.clock.check()?;
                Offer::Steps(self.custom[index].step(position).into_iter().collect())
            }
            (Rung::Named(Technique::Shaving), Some(probe)) => {
                Offer::Steps(shaving::steps(probe, position, want, budget)?)
            }
            (Rung::Named(Technique::Contradiction), _) => {
                Offer::Steps(argument::nested(position, budget)?.into_iter().collect())
            }
            (Rung::Named(technique), _) if technique.uses_sums() => {
                Offer::Steps(sums::steps(technique, position, None, want, budget)?)
            }
            (Rung::Named(technique), _) => Offer::Steps(pattern::find(technique, position, want, budget)?),
        };
        if let (Offer::Steps(steps), Want::First) = (&mut offer, want) {
            steps.truncate(1);
        }
        Ok(offer)
    }

    /// The first step of the first rule that has one, among those that `allowed` accepts.
    pub fn next<M: Mask>(
        &self,
        position: &mut Position<M>,
        allowed: impl Fn(Rung) -> bool,
        budget: &mut Budget,
    ) -> Result<Offer, Stop> {
        budget.spend(position.layout().cells() / 2)?;
        if let Some(empty) = position.empty_set() {
            return Ok(Offer::Contradiction(empty.into()));
        }
        for &rung in self.rungs.iter().filter(|&&rung| allowed(rung)) {
            match self.offer(rung, position, Want::First, budget)? {
                Offer::Steps(steps) if steps.is_empty() => {}
                offer => return Ok(offer),
            }
        }
        Ok(Offer::Steps(Vec::new()))
    }

    /// Runs to the fixpoint, and returns false if that is a contradiction. Only the removals
    /// `since` a mark are new.
    ///
    /// Singles and matching run to their end first. Then all steps of the first rule that has any
    /// are found on a frozen position and applied together, so no order among them matters.
    pub fn settle<M: Mask>(
        &self,
        position: &mut Position<M>,
        mut since: Option<Mark>,
        budget: &mut Budget,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (layout, mut swept) = (position.layout(), vec![since; self.rungs.len()]);
        'round: loop {
            let mut holds = meter.singles(position, since, self.finds_hidden_singles(), budget)?;
            if holds && self.uses_matching() && !position.is_complete() {
                since = Some(position.mark());
                holds = self.run_matcher(position, budget, meter)?
                    && meter.singles(position, since, self.finds_hidden_singles(), budget)?;
            }
            // A full grid may still break a sum.
            if !holds || (position.is_complete() && layout.sums().is_empty()) {
                return Ok(holds);
            }
            let start = position.mark();
            since = Some(start);
            for (&rung, swept) in
                self.rungs.iter().zip(&mut swept).filter(|(rung, _)| rung.sweeps() && rung.suits(layout))
            {
                meter.rule(rung).calls += 1;
                let removals = match (rung, &self.probe) {
                    (Rung::Named(Technique::Shaving), Some(probe)) => shaving::refuted(probe, position, budget, meter)?,
                    _ => match self.sweep(rung, position, swept.replace(start), budget)? {
                        Offer::Steps(steps) => steps
                            .into_iter()
                            .inspect(|step| meter.note(step))
                            .flat_map(|step| step.eliminations)
                            .collect(),
                        Offer::Contradiction(_) => return Ok(false),
                    },
                };
                if !removals.is_empty() {
                    removals.into_iter().for_each(|candidate| position.remove(candidate));
                    meter.rule(rung).removals += (position.mark().removals - start.removals) as u64;
                    continue 'round;
                }
            }
            return Ok(true);
        }
    }

    /// All steps of a rule that last swept the board at the mark `since`.
    fn sweep<M: Mask>(
        &self,
        rung: Rung,
        position: &mut Position<M>,
        since: Option<Mark>,
        budget: &mut Budget,
    ) -> Result<Offer, Stop> {
        position.focus(since);
        let offer = self.offer(rung, position, Want::All, budget);
        position.focus(None);
        offer
    }

    fn run_matcher<M: Mask>(
        &self,
        position: &mut Position<M>,
        budget: &mut Budget,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let layout = position.layout();
        let mut propagator =
            Propagator::new(layout, position.state.candidates().to_vec(), self.strength(), budget.clock);
        propagator.skip_singles_already_placed();
        std::mem::swap(&mut propagator.meter, &mut meter.matcher);
        let outcome = propagator.run();
        std::mem::swap(&mut propagator.meter, &mut meter.matcher);
        budget.spend(layout.digits() * (layout.digits() + propagator.steps() as usize))?;
        for removal in propagator.state().trail() {
            position.remove(candidate(removal.cell.into(), removal.digit.into()));
        }
        match outcome {
            Err(Halt::Stop(stop)) => Err(stop),
            outcome => Ok(outcome.is_ok()),
        }
    }
}
