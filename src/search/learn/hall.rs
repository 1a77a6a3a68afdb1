//! The matcher as a propagator. A removal keeps its Hall set as two masks, and the clause is
//! built only if conflict analysis asks for it.

use std::cell::OnceCell;
use std::sync::Arc;

use super::trail::{Conflict, Lit, Reason, Trail};
use crate::bits::{Mask, with_mask};
use crate::lists::Lists;
use crate::model::MAX_SIDE;
use crate::propagate::{BitMatcher, Worklist};
use crate::search::cover::Cover;

/// Most Hall sets have a cell with this few candidates, so only such a cell wakes its units.
const SMALL: std::ops::RangeInclusive<usize> = 2..=3;

/// Hides the width of the masks from the learner.
pub(super) trait Hall: Send {
    /// Matches changed units until one loses a candidate, and adds to `work`.
    fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Conflict>;
    /// Call it before the trail is cut to `kept` literals.
    fn undo(&mut self, trail: &Trail, kept: usize);
    /// The candidates whose absence makes the set a Hall set.
    fn reason(&self, set: u32) -> &[Lit];
}

pub(super) fn new(cover: &Arc<Cover>) -> Box<dyn Hall> {
    with_mask!(cover.layout.digits(), M => Box::new(Units::<M>::new(cover)))
}

/// Some cells of a unit, which have only some digits left.
struct Set<M> {
    unit: usize,
    cells: M,
    digits: M,
    /// The length of the trail when it was found.
    position: usize,
    reason: OnceCell<Vec<Lit>>,
}

struct Units<M> {
    cover: Arc<Cover>,
    /// Each unit's cells that are open at the root.
    cells: Lists<u16>,
    mates: Vec<u8>,
    candidates: Vec<M>,
    /// How much of the trail has been seen.
    head: usize,
    /// Scratch: the cells that have lost a candidate, each once, and which those are.
    touched: Vec<u16>,
    is_touched: Vec<bool>,
    changed: Worklist,
    matcher: BitMatcher<M>,
    edges: [M; MAX_SIDE],
    sets: Vec<Set<M>>,
}

impl<M: Mask> Units<M> {
    fn new(cover: &Arc<Cover>) -> Self {
        let mut cells = Lists::default();
        for unit in cover.layout.units() {
            cells.push(unit.cells.iter().filter(|&&cell| cover.fixed[cell] == 0).map(|&cell| cell as u16));
        }
        let mut candidates = vec![M::EMPTY; cover.layout.cells()];
        cover.candidates.iter().for_each(|&(cell, digit)| candidates[usize::from(cell)] |= M::bit(digit.into()));
        Units {
            cover: cover.clone(),
            mates: vec![0; cells.items().len()],
            changed: Worklist::new(cells.len()),
            cells,
            candidates,
            head: 0,
            touched: vec![0; cover.layout.cells() + 1],
            is_touched: vec![false; cover.layout.cells()],
            matcher: BitMatcher::new(),
            edges: [M::EMPTY; MAX_SIDE],
            sets: Vec::new(),
        }
    }

    fn removed(&self, lit: Lit) -> Option<(usize, M)> {
        let (cell, digit) = self.cover.candidates[lit.var()];
        (!lit.holds()).then(|| (cell.into(), M::bit(digit.into())))
    }

    fn keep(&mut self, unit: usize, cells: M, digits: M, trail: &Trail) -> Reason {
        self.sets.push(Set { unit, cells, digits, position: trail.lits.len(), reason: OnceCell::new() });
        Reason::Hall(self.sets.len() as u32 - 1)
    }

    fn prune(&mut self, unit: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let span = self.cells.span(unit);
        let size = span.len();
        let mut open = 0;
        for (digits, &cell) in self.edges.iter_mut().zip(&self.cells[unit]) {
            *digits = self.candidates[usize::from(cell)];
            open += usize::from(digits.has_several());
        }
        if open < 4 {
            return Ok(());
        }
        match self.matcher.prune(&mut self.edges[..size], &mut self.mates[span.clone()]) {
            Some(false) => Ok(()),
            None => {
                let digits = self.matcher.shortage();
                let inside = (0..size).filter(|&at| !self.edges[at].meets(!digits)).take(digits.count() + 1);
                let cells = inside.fold(M::EMPTY, |cells, at| cells | M::bit(at));
                Err((None, self.keep(unit, cells, digits, trail)))
            }
            Some(true) => {
                let mut last = None;
                for at in 0..size {
                    let cell = usize::from(self.cells[unit][at]);
                    for digit in (self.candidates[cell] & !self.edges[at]).ones() {
                        let (cells, digits) = self.closure(unit, digit);
                        let reason = match last {
                            Some((same, reason)) if same == digits => reason,
                            _ => self.keep(unit, cells, digits, trail),
                        };
                        last = Some((digits, reason));
                        let candidate = self.cover.candidate(cell, digit).expect("it was open at the root");
                        trail.set(Lit::new(candidate, false), reason);
                    }
                }
                Ok(())
            }
        }
    }

    /// The smallest Hall set that holds `digit`: all that alternating paths reach from it.
    fn closure(&self, unit: usize, digit: usize) -> (M, M) {
        let (mut cells, mut digits, mut seen) = (M::EMPTY, M::bit(digit), M::EMPTY);
        while digits != seen {
            let next = (digits & !seen).lowest();
            let at = self.matcher.owner(next);
            seen |= M::bit(next);
            cells |= M::bit(at);
            digits |= self.candidates[usize::from(self.cells[unit][at])];
        }
        (cells, digits)
    }
}

impl<M: Mask> Hall for Units<M> {
    fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Conflict> {
        let mut touched = 0;
        for &lit in &trail.lits[self.head..] {
            if let Some((cell, digit)) = self.removed(lit) {
                self.candidates[cell] &= !digit;
                self.touched[touched] = cell as u16;
                touched += usize::from(!std::mem::replace(&mut self.is_touched[cell], true));
            }
        }
        for &cell in &self.touched[..touched] {
            let cell = usize::from(cell);
            self.is_touched[cell] = false;
            if SMALL.contains(&self.candidates[cell].count()) {
                self.cover.layout.units_of(cell).for_each(|unit| self.changed.push(unit));
            }
        }
        self.head = trail.lits.len();
        while trail.lits.len() == self.head
            && let Some(unit) = self.changed.pop()
        {
            *work += 8 * self.cells[unit].len() as u64;
            self.prune(unit, trail)?;
        }
        Ok(())
    }

    fn undo(&mut self, trail: &Trail, kept: usize) {
        for &lit in trail.lits.get(kept..self.head).unwrap_or_default() {
            if let Some((cell, digit)) = self.removed(lit) {
                self.candidates[cell] |= digit;
            }
        }
        self.head = self.head.min(kept);
        self.changed.clear();
        self.sets.truncate(self.sets.partition_point(|set| set.position < kept));
    }

    fn reason(&self, set: u32) -> &[Lit] {
        let Set { unit, cells, digits, reason, .. } = &self.sets[set as usize];
        reason.get_or_init(|| {
            let candidates = cells.ones().flat_map(|at| self.cover.of_cell(self.cells[*unit][at].into()));
            let outside = candidates.filter(|&candidate| !digits.has(self.cover.candidates[candidate].1.into()));
            outside.map(|candidate| Lit::new(candidate, true)).collect()
        })
    }
}
