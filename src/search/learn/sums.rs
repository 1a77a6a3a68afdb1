//! The sums as a propagator. The reason for what a sum removes is the state of all its cells.

use super::trail::{Conflict, Lit, Reason, Trail};
use crate::bits::Mask;
use crate::propagate::{ChangedSums, SumPruner};
use crate::search::cover::Cover;

pub(super) struct Sums<M> {
    pruner: SumPruner<M>,
    changed: ChangedSums,
    /// For each reason, the length of the trail when it was given, and where its literals start.
    reasons: Vec<(usize, usize)>,
    lits: Vec<Lit>,
    removals: Vec<(usize, usize)>,
}

impl<M: Mask> Sums<M> {
    pub fn new(cover: &Cover) -> Self {
        let (pruner, changed) = (SumPruner::new(cover.layout.digits()), ChangedSums::new(&cover.layout, 0));
        Sums { pruner, changed, reasons: Vec::new(), lits: Vec::new(), removals: Vec::new() }
    }

    pub fn wake(&mut self, cover: &Cover, cell: usize) {
        self.changed.wake(&cover.layout, cell);
    }

    /// Prunes changed sums until one removes something.
    pub fn propagate(
        &mut self,
        cover: &Cover,
        candidates: &[M],
        trail: &mut Trail,
        work: &mut u64,
    ) -> Result<(), Conflict> {
        while let Some(sum) = self.changed.pop() {
            let terms = cover.layout.terms(sum);
            let holds = self.pruner.prune(terms, candidates);
            *work += (8 + self.pruner.steps as u64) * terms.terms.len() as u64;
            if holds {
                let losses =
                    self.pruner.losses(terms).flat_map(|(cell, lost)| lost.ones().map(move |digit| (cell, digit)));
                self.removals.extend(losses);
                let places = |unit: usize, digit: usize| {
                    let cells = cover.layout.units()[unit].cells.iter().enumerate();
                    cells
                        .filter(|&(_, &cell)| candidates[cell].has(digit))
                        .fold(M::EMPTY, |all, (at, _)| all | M::bit(at))
                };
                self.pruner.point(terms, &cover.layout, places, |cell, digit| self.removals.push((cell, digit)));
                if self.removals.is_empty() {
                    continue;
                }
            }
            let reason = Reason::Sum(self.reasons.len() as u32);
            self.reasons.push((trail.lits.len(), self.lits.len()));
            for term in &terms.terms {
                let own = || cover.of_cell(term.cell).map(|candidate| Lit::new(candidate, true));
                match own().find(|&lit| trail.value(lit) > 0) {
                    Some(placed) => self.lits.push(!placed),
                    None => self.lits.extend(own().filter(|&lit| trail.value(lit) < 0)),
                }
            }
            let mut outcome = if holds { Ok(()) } else { Err((None, reason)) };
            for (cell, digit) in self.removals.drain(..) {
                // Pointing may hit a placed candidate, or a cell that was fixed from the start.
                match cover.candidate(cell, digit).map(|candidate| Lit::new(candidate, false)) {
                    Some(lit) if trail.value(lit) == 0 => trail.set(lit, reason),
                    Some(lit) if trail.value(lit) > 0 => {}
                    lit => outcome = Err((lit, reason)),
                }
            }
            return outcome;
        }
        Ok(())
    }

    pub fn undo(&mut self, kept: usize) {
        self.changed.clear();
        let count = self.reasons.partition_point(|&(position, _)| position < kept);
        self.lits.truncate(self.reasons.get(count).map_or(usize::MAX, |&(_, start)| start));
        self.reasons.truncate(count);
    }

    pub fn lits(&self, index: u32) -> &[Lit] {
        let end = self.reasons.get(index as usize + 1).map_or(self.lits.len(), |&(_, start)| start);
        &self.lits[self.reasons[index as usize].1..end]
    }
}
