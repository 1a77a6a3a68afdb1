//! The learner as a propagator's context. A reason is kept as its premises, and its clause is built
//! only if conflict analysis asks for it.

use std::cell::OnceCell;
use std::ops::Range;

use super::trail::{Falsified, Lit, Reason, Trail};
use crate::bits::Mask;
use crate::propagate::{Context, Premise};
use crate::search::cover::Cover;

struct Stated {
    /// The length of the trail when it was stated.
    position: usize,
    premises: Range<usize>,
    lits: OnceCell<Vec<Lit>>,
}

#[derive(Default)]
pub(super) struct Reasons<M> {
    stated: Vec<Stated>,
    premises: Vec<Premise<M>>,
}

impl<M: Mask> Reasons<M> {
    /// The false literals that make the premises true.
    pub fn lits(&self, cover: &Cover, index: u32) -> &[Lit] {
        let Stated { premises, lits, .. } = &self.stated[index as usize];
        lits.get_or_init(|| {
            let premises = &self.premises[premises.clone()];
            let mut lits = Vec::with_capacity(premises.iter().map(|&(cell, _)| cover.of_cell(cell).len()).sum());
            for &(cell, digits) in premises {
                // A cell with one digit is placed, and one literal says so.
                let is_placed = !digits.has_several();
                let cited =
                    cover.of_cell(cell).filter(|&var| digits.has_digit(cover.candidates[var].digit) == is_placed);
                lits.extend(cited.map(|var| Lit::new(var, !is_placed)));
            }
            lits
        })
    }

    pub fn undo(&mut self, kept: usize) {
        self.stated.truncate(self.stated.partition_point(|reason| reason.position < kept));
        self.premises.truncate(self.stated.last().map_or(0, |reason| reason.premises.end));
    }
}

/// Sets a literal for each removal. The candidates stay as they were until the groups have seen those.
pub(super) struct LearnerContext<'a, M> {
    pub cover: &'a Cover,
    pub candidates: &'a [M],
    pub trail: &'a mut Trail,
    pub reasons: &'a mut Reasons<M>,
    /// Makes a reason of its index.
    pub kind: fn(u32) -> Reason,
    pub conflict: Option<Falsified>,
}

impl<M> LearnerContext<'_, M> {
    pub fn last_reason(&self) -> Reason {
        (self.kind)(self.reasons.stated.len() as u32 - 1)
    }
}

impl<M: Mask> Context<M> for LearnerContext<'_, M> {
    #[inline]
    fn candidates(&self) -> &[M] {
        self.candidates
    }

    #[inline]
    fn because(&mut self, reason: impl FnOnce(&[M], &mut Vec<Premise<M>>)) {
        let Reasons { stated, premises } = self.reasons;
        let start = premises.len();
        reason(self.candidates, premises);
        // One Hall set is often the reason for several removals in a row.
        if stated.last().is_some_and(|last| premises[last.premises.clone()] == premises[start..]) {
            premises.truncate(start);
        } else {
            let position = self.trail.lits.len();
            stated.push(Stated { position, premises: start..premises.len(), lits: OnceCell::new() });
        }
    }

    #[inline]
    fn remove(&mut self, cell: usize, digits: M) {
        let reason = self.last_reason();
        for digit in (digits & self.candidates[cell]).digits() {
            // Pointing may hit a placed candidate, or a cell that was fixed from the start.
            match self.cover.candidate(cell, digit).map(|candidate| Lit::new(candidate, false)) {
                Some(lit) if self.trail.value(lit) == 0 => self.trail.set(lit, reason),
                Some(lit) if self.trail.value(lit) > 0 => {}
                lit => self.conflict = Some((lit, reason)),
            }
        }
    }
}
