//! The record of what followed from an assumption, trimmed to what its contradiction needs.

use super::sums;
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Mark, Position, Singles, candidate};
use crate::step::{Candidate, Set, Step, Technique, Violator, Witness};

/// An argument, with the earlier removals that it rests on.
pub(super) struct Refutation {
    pub step: Step,
    needs: Vec<Candidate>,
}

enum Entry {
    Single(Set, Candidate),
    Step(Step),
    Nested(Refutation),
}

/// An assumption in force. It must end with [`abandon`](Self::abandon) or [`conclude`](Self::conclude).
pub(super) struct Trial {
    assumption: Candidate,
    start: Mark,
    /// Each deduction, with the moment before it.
    log: Vec<(Mark, Entry)>,
    /// Where the removals that singles have not seen begin.
    fresh: Mark,
}

impl Trial {
    pub fn assume<M: Mask>(position: &mut Position<M>, assumption: Candidate) -> Self {
        let start = position.mark();
        position.place(assumption);
        Trial { assumption, start, log: Vec::new(), fresh: start }
    }

    /// Places singles and prunes cages, and returns a set that ran empty.
    pub fn singles<M: Mask>(
        &mut self,
        position: &mut Position<M>,
        singles: Singles,
        budget: &mut Budget,
    ) -> Result<Option<Set>, Stop> {
        let empty = follow(position, self.fresh, singles, budget, |mark, entry| self.log.push((mark, entry)));
        self.fresh = position.mark();
        empty
    }

    pub fn apply<M: Mask>(&mut self, position: &mut Position<M>, step: Step) {
        let before = position.mark();
        position.apply(&step);
        self.log.push((before, Entry::Step(step)));
    }

    pub fn nest<M: Mask>(&mut self, position: &mut Position<M>, inner: Refutation) {
        let before = position.mark();
        position.apply(&inner.step);
        self.log.push((before, Entry::Nested(inner)));
    }

    pub fn abandon<M: Mask>(self, position: &mut Position<M>) {
        position.undo(self.start);
    }

    /// Undoes the deductions, last first, and keeps each that made a removal that is needed.
    pub fn conclude<M: Mask>(
        self,
        position: &mut Position<M>,
        technique: Technique,
        contradiction: Violator,
    ) -> Refutation {
        let mut needed = Needed(vec![M::EMPTY; position.layout().cells()]);
        needed.add_absent(position, &contradiction.bases, &contradiction.covers);
        let mut steps = Vec::new();
        for (before, entry) in self.log.into_iter().rev() {
            let removals = &position.state.trail()[before.removals..];
            let matters = removals.iter().any(|removal| needed.0[usize::from(removal.cell)].has(removal.digit.into()));
            position.undo(before);
            if !matters {
                continue;
            }
            let (mut step, inner_needs) = match entry {
                Entry::Single(set, single) => (Step::single(set, single), Vec::new()),
                Entry::Step(step) => (step, Vec::new()),
                Entry::Nested(Refutation { step, needs }) => (step, needs),
            };
            step.eliminations.retain(|&removal| needed.take(removal));
            step.placements.iter().for_each(|&placement| needed.take_rivals(position, placement));
            inner_needs.into_iter().for_each(|need| needed.add(need));
            // Sue de Coq also removes what merely sees a cover's candidates, so all of them count.
            let covers = match &step.witness {
                Witness::Cover { covers, .. } if step.technique != Technique::SueDeCoq => &covers[..],
                _ => &[],
            };
            needed.add_absent(position, &step.witness.sets(), covers);
            steps.push(step);
        }
        position.undo(self.start);
        needed.take_rivals(position, self.assumption);
        steps.reverse();
        let needs = needed
            .0
            .iter()
            .enumerate()
            .flat_map(|(cell, digits)| digits.ones().map(move |digit| candidate(cell, digit)));
        let witness = Witness::Argument { assumption: self.assumption, steps, contradiction };
        Refutation { step: Step::eliminating(technique, vec![self.assumption], witness), needs: needs.collect() }
    }
}

/// For each cell, the digits whose absence some kept step relies on.
struct Needed<M>(Vec<M>);

impl<M: Mask> Needed<M> {
    fn add(&mut self, Candidate { cell, digit }: Candidate) {
        self.0[cell] |= M::bit(usize::from(digit) - 1);
    }

    fn take(&mut self, Candidate { cell, digit }: Candidate) -> bool {
        let before = self.0[cell];
        self.0[cell] &= !M::bit(usize::from(digit) - 1);
        before != self.0[cell]
    }

    /// Drops what a placement removes anyway.
    fn take_rivals(&mut self, position: &Position<M>, Candidate { cell, digit }: Candidate) {
        self.0[cell] &= M::bit(usize::from(digit) - 1);
        for &peer in
            position.layout().units_of(cell).flat_map(|unit| position.cells_of(unit)).filter(|&&peer| peer != cell)
        {
            self.take(Candidate { cell: peer, digit });
        }
    }

    /// Adds what is missing from `sets`, unless it would lie in a cover anyway.
    fn add_absent(&mut self, position: &Position<M>, sets: &[Set], covers: &[Set]) {
        let layout = position.layout();
        for &set in sets {
            let members: Vec<Candidate> = match set {
                Set::Cell(cell) => (0..layout.digits()).map(|digit| candidate(cell, digit)).collect(),
                Set::Digit { unit, digit } => {
                    position.cells_of(unit).iter().map(|&cell| Candidate { cell, digit }).collect()
                }
            };
            let is_absent = |member: &Candidate| !position.digits(member.cell).has(usize::from(member.digit) - 1);
            members
                .into_iter()
                .filter(is_absent)
                .filter(|&member| !covers.iter().any(|cover| cover.holds(layout, member)))
                .for_each(|member| self.add(member));
        }
    }
}

/// What every scheme does after the removals `since` a mark: singles, and the sums of cages.
#[inline]
fn follow<M: Mask>(
    position: &mut Position<M>,
    mut since: Mark,
    singles: Singles,
    budget: &mut Budget,
    mut log: impl FnMut(Mark, Entry),
) -> Result<Option<Set>, Stop> {
    loop {
        let empty = position
            .cascade(Some(since), singles, budget, |mark, set, single, _| log(mark, Entry::Single(set, single)))?;
        if empty.is_some() {
            return Ok(empty);
        }
        let mut steps = Vec::new();
        sums::find(Technique::CageSum, position, Some(since), budget, &mut |step| {
            steps.push(step);
            true
        })?;
        if steps.is_empty() {
            return Ok(None);
        }
        since = position.mark();
        for mut step in steps {
            // Cages may overlap, and then remove the same candidate.
            step.eliminations.retain(|gone| position.digits(gone.cell).has(usize::from(gone.digit) - 1));
            let before = position.mark();
            position.apply(&step);
            log(before, Entry::Step(step));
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
    let start = position.mark();
    position.place(assumption);
    let mut placements = 0;
    let empty = follow(position, start, singles, budget, |_, entry| {
        placements += usize::from(matches!(entry, Entry::Single(..)))
    });
    position.undo(start);
    Ok(Probe { fails: empty?.is_some(), placements })
}

/// The candidate that would be a single if `removed` went, if there is one.
pub(super) fn partner<M: Mask>(position: &Position<M>, removed: Candidate) -> Option<Candidate> {
    let (cell, digit) = (removed.cell, usize::from(removed.digit) - 1);
    if position.digits(cell).count() == 2 {
        return Some(candidate(cell, (position.digits(cell) & !M::bit(digit)).lowest()));
    }
    let full_units = position.layout().seats(cell).iter().filter(|seat| seat.full).map(|seat| seat.unit as usize);
    let mut pairs =
        full_units.map(|unit| (unit, position.state.places(unit, digit))).filter(|(_, places)| places.count() == 2);
    pairs.find_map(|(unit, places)| position.at(unit, places, digit).find(|&other| other != removed))
}
