//! Trials with singles and cages: quick ones, and those that are written out as arguments.

use std::ops::ControlFlow::{Break, Continue};

use super::primitives;
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Checkpoint, Collector, Position, Singles, Want, each, every};
use crate::step::{Candidate, Set, Step, Technique, Violator, Witness};

/// What rules offer in a position.
pub(crate) enum Offer<S = Step> {
    Step(S),
    Stall,
    Contradiction(Violator),
}

/// A step, with the earlier removals that it rests on and its witness's sets do not show.
pub(super) struct Inference {
    pub step: Step,
    needs: Vec<Candidate>,
}

impl From<Step> for Inference {
    fn from(step: Step) -> Self {
        Inference { step, needs: Vec::new() }
    }
}

/// The argument against an assumption, if there is one.
pub(super) type Argued = Result<Option<Inference>, Stop>;

enum Deduction {
    Single(Set, Candidate),
    Other(Inference),
}

/// Argues against an assumption. Wherever singles and cages stall, it asks `next`.
pub(super) fn argue<M: Mask>(
    position: &mut Position<M>,
    assumption: Candidate,
    technique: Technique,
    singles: Singles,
    budget: &mut Budget,
    mut next: impl FnMut(&mut Position<M>, &mut Budget) -> Result<Offer<Inference>, Stop>,
) -> Argued {
    let mut log = Vec::new();
    position.trial(assumption, |position, since| {
        let empty = follow(position, since, singles, budget, |before, deduction| log.push((before, deduction)))?;
        Ok(match empty.map_or_else(|| next(position, budget), |set| Ok(Offer::Contradiction(set.into())))? {
            Offer::Step(inference) => {
                let before = position.checkpoint();
                position.apply(&inference.step);
                log.push((before, Deduction::Other(inference)));
                Continue(before)
            }
            Offer::Contradiction(contradiction) => {
                let (steps, mut needed) = trim(position, std::mem::take(&mut log), &contradiction);
                needed.take_rivals(position, assumption);
                let needs = needed.0.into_iter().enumerate().flat_map(|(cell, digits)| each(cell, digits)).collect();
                let witness = Witness::Argument { assumption, steps, contradiction };
                Break(Some(Inference { step: Step::eliminating(technique, vec![assumption], witness), needs }))
            }
            Offer::Stall => Break(None),
        })
    })
}

/// Deductions, each with the moment before it.
type Log = Vec<(Checkpoint, Deduction)>;

/// Undoes the deductions, last first, and keeps each that made a removal that is needed.
fn trim<M: Mask>(position: &mut Position<M>, log: Log, contradiction: &Violator) -> (Vec<Step>, Needed<M>) {
    let mut needed = Needed(vec![M::EMPTY; position.layout().cells()]);
    needed.add_absent(position, &contradiction.bases, &contradiction.covers);
    let mut steps = Vec::new();
    for (before, deduction) in log.into_iter().rev() {
        let matters = position.removed(before.removals).any(|gone| needed.0[gone.cell].has_digit(gone.digit));
        position.undo(before);
        if !matters {
            continue;
        }
        let Inference { mut step, needs } = match deduction {
            Deduction::Single(set, single) => Step::single(set, single).into(),
            Deduction::Other(inference) => inference,
        };
        step.eliminations.retain(|&removal| needed.take(removal));
        step.placements.iter().for_each(|&placement| needed.take_rivals(position, placement));
        needs.into_iter().for_each(|need| needed.add(need));
        // Sue de Coq also removes what merely sees a cover's candidates, so all of them count.
        let covers = match &step.witness {
            Witness::Cover { covers, .. } if step.technique != Technique::SueDeCoq => &covers[..],
            _ => &[],
        };
        needed.add_absent(position, &step.witness.sets(), covers);
        steps.push(step);
    }
    steps.reverse();
    (steps, needed)
}

/// For each cell, the digits whose absence some kept step relies on.
struct Needed<M>(Vec<M>);

impl<M: Mask> Needed<M> {
    fn add(&mut self, Candidate { cell, digit }: Candidate) {
        self.0[cell] |= M::digit(digit);
    }

    fn take(&mut self, Candidate { cell, digit }: Candidate) -> bool {
        let before = self.0[cell];
        self.0[cell] &= !M::digit(digit);
        before != self.0[cell]
    }

    /// Drops what a placement removes anyway.
    fn take_rivals(&mut self, position: &Position<M>, Candidate { cell, digit }: Candidate) {
        self.0[cell] &= M::digit(digit);
        let peers = position.layout().units_of(cell).flat_map(|unit| position.cells_of(unit));
        for &peer in peers.filter(|&&peer| peer != cell) {
            self.take(Candidate { cell: peer, digit });
        }
    }

    /// Adds what is missing from `sets`, unless it would lie in a cover anyway.
    fn add_absent(&mut self, position: &Position<M>, sets: &[Set], covers: &[Set]) {
        let is_covered = |member| covers.iter().any(|cover| cover.holds(position.layout(), member));
        let members = sets.iter().flat_map(|set| set.members(position.layout()));
        members.filter(|&member| !position.has(member) && !is_covered(member)).for_each(|member| self.add(member));
    }
}

/// What every scheme does after the removals `since` a checkpoint: singles, and what the clues state.
#[inline]
fn follow<M: Mask>(
    position: &mut Position<M>,
    mut since: Checkpoint,
    singles: Singles,
    budget: &mut Budget,
    mut log: impl FnMut(Checkpoint, Deduction),
) -> Result<Option<Set>, Stop> {
    let mut removals = None;
    loop {
        let note = |before, set, single, _| log(before, Deduction::Single(set, single));
        let empty = position.cascade(Some(since), singles, budget, note)?;
        if empty.is_some() {
            return Ok(empty);
        }
        let mut steps = Vec::new();
        for technique in primitives::STATED.into_iter().filter(|_| !position.layout().has_only_units()) {
            let removals = removals.get_or_insert_with(|| primitives::Removals::new(position.layout()));
            let mut sink = every(|step| steps.push(step));
            let collector = Collector::new(technique, Want::All, budget, &mut sink);
            collector.run(|found| removals.find(position, Some(since), found))?;
        }
        if steps.is_empty() {
            return Ok(None);
        }
        since = position.checkpoint();
        for mut step in steps {
            // Clues may overlap, and then remove the same candidate.
            step.eliminations.retain(|&gone| position.has(gone));
            let before = position.checkpoint();
            position.apply(&step);
            let emptied = step.eliminations.iter().map(|gone| gone.cell).find(|&cell| position.digits(cell).is_empty());
            log(before, Deduction::Other(step.into()));
            if let Some(cell) = emptied {
                return Ok(Some(Set::Cell(cell)));
            }
        }
    }
}

/// What singles make of an assumption.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub fails: bool,
    pub placements: usize,
}

pub(super) fn probe<M: Mask>(
    position: &mut Position<M>,
    assumption: Candidate,
    singles: Singles,
    budget: &mut Budget,
) -> Result<Probe, Stop> {
    position.trial(assumption, |position, since| {
        let mut placements = 0;
        let count = |_, deduction| placements += usize::from(matches!(deduction, Deduction::Single(..)));
        let fails = follow(position, since, singles, budget, count)?.is_some();
        Ok(Break(Probe { fails, placements }))
    })
}

/// The candidate that would be a single if `removed` went, if there is one.
pub(super) fn partner<M: Mask>(position: &Position<M>, removed: Candidate) -> Option<Candidate> {
    let Candidate { cell, digit } = removed;
    if position.digits(cell).count() == 2 {
        return each(cell, position.digits(cell)).find(|&other| other != removed);
    }
    let places = position.layout().full_units_of(cell).map(|unit| (unit, position.places(unit, digit)));
    let mut pairs = places.filter(|(_, places)| places.count() == 2);
    pairs.find_map(|(unit, places)| position.at(unit, places, digit).find(|&other| other != removed))
}
