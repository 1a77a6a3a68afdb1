//! The propagators that see cells as sets of digits: the sums, and the matcher.

use std::sync::Arc;

use super::hall::HallSets;
use super::sums::Sums;
use super::trail::{Conflict, Lit, Reason, Trail};
use crate::bits::{Mask, with_mask};
use crate::search::cover::Cover;

/// Hides the width of the masks from the learner.
pub(super) trait Theory: Send {
    /// Looks at what has changed until something loses a candidate, and adds to `work`.
    fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Conflict>;
    /// Call it before the trail is cut to `kept` literals.
    fn undo(&mut self, trail: &Trail, kept: usize);
    /// The false literals behind one of its own reasons.
    fn lits(&self, reason: Reason) -> &[Lit];
}

pub(super) fn new(cover: &Arc<Cover>, matching: bool) -> Box<dyn Theory> {
    with_mask!(cover.layout.digits(), M => Box::new(Cells::<M>::new(cover, matching)))
}

struct Cells<M> {
    cover: Arc<Cover>,
    candidates: Vec<M>,
    /// How much of the trail has been seen.
    head: usize,
    /// Scratch: the cells that have lost a candidate, each once, and which those are.
    touched: Vec<u16>,
    is_touched: Vec<bool>,
    sums: Option<Sums<M>>,
    hall: Option<HallSets<M>>,
}

impl<M: Mask> Cells<M> {
    fn new(cover: &Arc<Cover>, matching: bool) -> Self {
        let fixed = |&digit: &u16| digit.checked_sub(1).map_or(M::EMPTY, |digit| M::bit(digit.into()));
        let mut candidates: Vec<M> = cover.fixed.iter().map(fixed).collect();
        cover.candidates.iter().for_each(|&(cell, digit)| candidates[usize::from(cell)] |= M::bit(digit.into()));
        Cells {
            cover: cover.clone(),
            head: 0,
            touched: vec![0; candidates.len() + 1],
            is_touched: vec![false; candidates.len()],
            candidates,
            sums: (!cover.layout.sums().is_empty()).then(|| Sums::new(cover)),
            hall: matching.then(|| HallSets::new(cover)),
        }
    }

    fn removed(&self, lit: Lit) -> Option<(usize, M)> {
        let &(cell, digit) = self.cover.candidates.get(lit.var())?;
        (!lit.holds()).then(|| (cell.into(), M::bit(digit.into())))
    }
}

impl<M: Mask> Theory for Cells<M> {
    fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Conflict> {
        if self.sums.is_none() && self.hall.is_none() {
            return Ok(());
        }
        let mut touched = 0;
        for &lit in &trail.lits[self.head..] {
            if let Some((cell, digit)) = self.removed(lit) {
                self.candidates[cell] &= !digit;
                self.touched[touched] = cell as u16;
                touched += usize::from(!std::mem::replace(&mut self.is_touched[cell], true));
            }
        }
        self.head = trail.lits.len();
        for cell in self.touched[..touched].iter().map(|&cell| usize::from(cell)) {
            self.is_touched[cell] = false;
            self.sums.iter_mut().for_each(|sums| sums.wake(&self.cover, cell));
            self.hall.iter_mut().for_each(|hall| hall.wake(&self.cover, cell, self.candidates[cell]));
        }
        self.sums.iter_mut().try_for_each(|sums| sums.propagate(&self.cover, &self.candidates, trail, work))?;
        let hall = self.hall.as_mut().filter(|_| trail.lits.len() == self.head);
        hall.map_or(Ok(()), |hall| hall.propagate(&self.cover, &self.candidates, trail, work))
    }

    fn undo(&mut self, trail: &Trail, kept: usize) {
        for &lit in trail.lits.get(kept..self.head).unwrap_or_default() {
            if let Some((cell, digit)) = self.removed(lit) {
                self.candidates[cell] |= digit;
            }
        }
        self.head = self.head.min(kept);
        self.sums.iter_mut().for_each(|sums| sums.undo(kept));
        self.hall.iter_mut().for_each(|hall| hall.undo(kept));
    }

    fn lits(&self, reason: Reason) -> &[Lit] {
        match (reason, &self.hall, &self.sums) {
            (Reason::Hall(set), Some(hall), _) => hall.lits(&self.cover, set),
            (Reason::Sum(index), _, Some(sums)) => sums.lits(index),
            _ => &[],
        }
    }
}
