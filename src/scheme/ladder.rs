//! Applies a scheme's rules to a position: a step at a time, or to their fixpoint.

use super::custom::Custom;
use super::meter::LadderMeter;
use super::rung::Rung;
use super::{intervals, sums};
use crate::bits::{Digit, Mask};
use crate::limit::{Budget, Stop};
use crate::model::{Layout, ViewKind};
use crate::pattern::{Checkpoint, Position, Singles, Want};
use crate::propagate::{Halt, Propagator, Strength};
use crate::step::{Candidate, Step, Technique, Violator};

/// Rules in the order in which they are tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder<T = ()> {
    pub rungs: Vec<Rung>,
    singles: Singles,
    pub trials: T,
    pub custom: Box<[Custom]>,
}

/// Takes each step with its position, and returns whether it wants more.
pub(crate) type PositionSink<'a, M> = &'a mut dyn FnMut(&Position<M>, Step) -> bool;

/// What runs the rungs that try candidates out. They climb a ladder of their own, which has none.
pub(crate) trait Trials {
    fn find<M: Mask>(
        &self,
        _: Technique,
        _: &mut Position<M>,
        _: Want,
        _: &mut Budget,
        _: PositionSink<M>,
    ) -> Result<(), Stop> {
        Ok(())
    }

    /// The removals of one round, with no witnesses.
    fn refuted<M: Mask>(
        &self,
        _: Technique,
        _: &mut Position<M>,
        _: &mut Budget,
        _: &mut LadderMeter,
    ) -> Result<Vec<Candidate>, Stop> {
        Ok(Vec::new())
    }
}

impl Trials for () {}

/// What rules offer in a position.
pub(crate) enum Offer<S = Step> {
    Step(S),
    Stall,
    Contradiction(Violator),
}

/// The removals of one sweep, each once. Many steps may make the same.
struct Removals<M> {
    list: Vec<Candidate>,
    /// What each cell keeps. Empty until there is a removal.
    left: Vec<M>,
}

impl<M: Mask> Removals<M> {
    /// Returns whether the cell keeps some digit.
    fn add(&mut self, position: &Position<M>, removal: Candidate) -> bool {
        if self.left.is_empty() {
            self.left.extend(position.candidates());
        }
        let (left, digit) = (&mut self.left[removal.cell], removal.digit);
        self.list.extend(left.has_digit(digit).then_some(removal));
        *left &= !M::digit(digit);
        !left.is_empty()
    }
}

impl<T: Trials> Ladder<T> {
    pub fn new(rungs: Vec<Rung>, trials: T, custom: Vec<Custom>) -> Self {
        let singles = match () {
            () if rungs.contains(&Rung::Named(Technique::HiddenSingle)) || rungs.contains(&Rung::Matching(None)) => {
                Singles::Hidden
            }
            () if rungs.iter().any(|rung| matches!(rung, Rung::Matching(_)) || rung.is(Technique::reads_places)) => {
                Singles::NakedWithPlaces
            }
            () => Singles::Naked,
        };
        Ladder { rungs, singles, trials, custom: custom.into() }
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
            sums: false,
        }
    }

    /// Whether it has a rule that prunes with no witness: the matcher, or Hall intervals.
    pub fn uses_pruners(&self) -> bool {
        self.rungs.iter().any(|rung| matches!(rung, Rung::Matching(_) | Rung::Intervals { .. }))
    }

    fn uses_matching(&self) -> bool {
        self.rungs.iter().any(|rung| matches!(rung, Rung::Matching(_)))
    }

    /// As [`Rung::find`], for any of its rungs. The agenda spares a first step the search of the board.
    pub fn find<M: Mask>(
        &self,
        rung: Rung,
        position: &mut Position<M>,
        want: Want,
        budget: &mut Budget,
        sink: PositionSink<M>,
    ) -> Result<Option<Violator>, Stop> {
        let lone = match (rung, want) {
            (Rung::Custom(index), _) => {
                budget.clock.check()?;
                self.custom[index].step(position)
            }
            (Rung::Named(technique), _) if technique.is_trial() => {
                return self.trials.find(technique, position, want, budget, sink).map(|()| None);
            }
            (Rung::Named(technique), Want::First) if technique.places() => position.first_single(technique),
            (Rung::Named(technique), Want::First) if technique.uses_sums() => sums::first(technique, position, budget)?,
            _ => return rung.find(position, want, budget, &mut |step| sink(position, step)),
        };
        lone.map(|step| sink(position, step));
        Ok(None)
    }

    /// The first step of the first rule that has one, among those that `allowed` accepts. A rule
    /// that gives up leaves the turn to the next, and singles need no budget.
    pub fn next<M: Mask>(
        &self,
        position: &mut Position<M>,
        allowed: impl Fn(Rung) -> bool,
        budget: &mut Budget,
    ) -> Result<Offer, Stop> {
        budget.clock.check()?;
        if let Some(empty) = position.empty_set(self.singles) {
            return Ok(Offer::Contradiction(empty.into()));
        }
        let mut stall = Ok(Offer::Stall);
        for &rung in self.rungs.iter().filter(|&&rung| allowed(rung)) {
            let mut smallest = None;
            let violator = self.find(rung, position, Want::First, budget, &mut |_, step| {
                smallest =
                    smallest.take().into_iter().chain([step]).min_by_key(|step: &Step| step.witness.sets().len());
                true
            });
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
    ///
    /// Singles and matching run to their end first. Then all steps of the first rule that has any
    /// are found on a frozen position and applied together, so no order among them matters.
    pub fn settle<M: Mask>(
        &self,
        position: &mut Position<M>,
        mut since: Option<Checkpoint>,
        budget: &mut Budget,
        meter: &mut LadderMeter,
    ) -> Result<bool, Stop> {
        let (layout, mut swept) = (position.layout(), vec![since; self.rungs.len()]);
        'round: loop {
            let mut holds = meter.singles(position, since, self.singles, budget)?;
            if holds && self.uses_matching() && !position.is_complete() {
                since = Some(position.checkpoint());
                holds = self.run_matcher(position, budget, meter)?
                    && meter.singles(position, since, self.singles, budget)?;
            }
            // A full grid may still break a sum.
            if !holds || (position.is_complete() && !sums::exist(layout)) {
                return Ok(holds);
            }
            let start = position.checkpoint();
            since = Some(start);
            for (&rung, swept) in
                self.rungs.iter().zip(&mut swept).filter(|(rung, _)| rung.sweeps() && rung.suits(layout))
            {
                meter.rule(rung).calls += 1;
                let Some(removals) = self.sweep(rung, position, swept.replace(start), budget, meter)? else {
                    return Ok(false);
                };
                if !removals.is_empty() {
                    position.remove_all(removals);
                    meter.rule(rung).removals += (position.checkpoint().removals - start.removals) as u64;
                    continue 'round;
                }
            }
            return Ok(true);
        }
    }

    /// The removals of a rule that last swept the board at the checkpoint `since`, or `None` for a
    /// contradiction. Once they empty a cell, the rest cannot matter.
    fn sweep<M: Mask>(
        &self,
        rung: Rung,
        position: &mut Position<M>,
        since: Option<Checkpoint>,
        budget: &mut Budget,
        meter: &mut LadderMeter,
    ) -> Result<Option<Vec<Candidate>>, Stop> {
        if let Rung::Named(technique) = rung
            && technique.is_trial()
        {
            return self.trials.refuted(technique, position, budget, meter).map(Some);
        }
        let mut removals = Removals { list: Vec::new(), left: Vec::new() };
        let holds = position.focused(since, |position| match rung {
            Rung::Intervals { interior } => {
                intervals::removals(position, interior, budget, &mut meter.matcher, |removal| {
                    _ = removals.add(position, removal)
                })
            }
            _ => {
                let mut sink = |position: &Position<M>, step: Step| {
                    meter.note(&step);
                    step.eliminations.into_iter().all(|removal| removals.add(position, removal))
                };
                self.find(rung, position, Want::All, budget, &mut sink).map(|violator| violator.is_none())
            }
        });
        Ok(holds?.then_some(removals.list))
    }

    fn run_matcher<M: Mask>(
        &self,
        position: &mut Position<M>,
        budget: &mut Budget,
        meter: &mut LadderMeter,
    ) -> Result<bool, Stop> {
        let layout = position.layout();
        let mut propagator = Propagator::new(layout, position.candidates().to_vec(), self.strength(), budget.clock);
        propagator.skip_singles_already_placed();
        std::mem::swap(&mut propagator.meter, &mut meter.matcher);
        let outcome = propagator.run();
        std::mem::swap(&mut propagator.meter, &mut meter.matcher);
        budget.spend(layout.digits() * (layout.digits() + propagator.steps() as usize))?;
        let removed = propagator.state().trail().iter();
        position
            .remove_all(removed.map(|gone| Candidate { cell: gone.cell.into(), digit: Digit::from(gone.digit) + 1 }));
        match outcome {
            Err(Halt::Stop(stop)) => Err(stop),
            outcome => Ok(outcome.is_ok()),
        }
    }
}
