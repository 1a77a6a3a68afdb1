//! The matcher as a propagator. A removal keeps its Hall set as two masks, and the clause is
//! built only if conflict analysis asks for it.

use std::cell::OnceCell;

use super::trail::{Conflict, Lit, Reason, Trail};
use crate::bits::Mask;
use crate::lists::Lists;
use crate::model::MAX_SIDE;
use crate::propagate::{BitMatcher, Worklist};
use crate::search::cover::Cover;

/// Most Hall sets have a cell with this few candidates, so only such a cell wakes its units.
const SMALL: std::ops::RangeInclusive<usize> = 2..=3;

/// Some cells of a unit, which have only some digits left.
struct Set<M> {
    unit: usize,
    cells: M,
    digits: M,
    /// The length of the trail when it was found.
    position: usize,
    reason: OnceCell<Vec<Lit>>,
}

pub(super) struct HallSets<M> {
    /// Each unit's cells that are open at the root.
    cells: Lists<u16>,
    mates: Vec<u8>,
    changed: Worklist,
    matcher: BitMatcher<M>,
    edges: [M; MAX_SIDE],
    sets: Vec<Set<M>>,
}

impl<M: Mask> HallSets<M> {
    pub fn new(cover: &Cover) -> Self {
        let mut cells = Lists::default();
        for unit in cover.layout.units() {
            cells.push(unit.cells.iter().filter(|&&cell| cover.fixed[cell] == 0).map(|&cell| cell as u16));
        }
        HallSets {
            mates: vec![0; cells.items().len()],
            changed: Worklist::new(cells.len()),
            cells,
            matcher: BitMatcher::new(),
            edges: [M::EMPTY; MAX_SIDE],
            sets: Vec::new(),
        }
    }

    #[inline]
    pub fn wake(&mut self, cover: &Cover, cell: usize, left: M) {
        if SMALL.contains(&left.count()) {
            cover.layout.units_of(cell).for_each(|unit| self.changed.push(unit));
        }
    }

    /// Matches changed units until one loses a candidate.
    pub fn propagate(
        &mut self,
        cover: &Cover,
        candidates: &[M],
        trail: &mut Trail,
        work: &mut u64,
    ) -> Result<(), Conflict> {
        let before = trail.lits.len();
        while trail.lits.len() == before
            && let Some(unit) = self.changed.pop()
        {
            *work += 8 * self.cells[unit].len() as u64;
            self.prune(cover, candidates, unit, trail)?;
        }
        Ok(())
    }

    pub fn undo(&mut self, kept: usize) {
        self.changed.clear();
        self.sets.truncate(self.sets.partition_point(|set| set.position < kept));
    }

    /// The candidates whose absence makes the set a Hall set.
    pub fn lits(&self, cover: &Cover, set: u32) -> &[Lit] {
        let Set { unit, cells, digits, reason, .. } = &self.sets[set as usize];
        reason.get_or_init(|| {
            let candidates = cells.ones().flat_map(|at| cover.of_cell(self.cells[*unit][at].into()));
            let outside = candidates.filter(|&candidate| !digits.has(cover.candidates[candidate].1.into()));
            outside.map(|candidate| Lit::new(candidate, true)).collect()
        })
    }

    fn keep(&mut self, unit: usize, cells: M, digits: M, trail: &Trail) -> Reason {
        self.sets.push(Set { unit, cells, digits, position: trail.lits.len(), reason: OnceCell::new() });
        Reason::Hall(self.sets.len() as u32 - 1)
    }

    fn prune(&mut self, cover: &Cover, candidates: &[M], unit: usize, trail: &mut Trail) -> Result<(), Conflict> {
        let span = self.cells.span(unit);
        let size = span.len();
        let mut open = 0;
        for (digits, &cell) in self.edges.iter_mut().zip(&self.cells[unit]) {
            *digits = candidates[usize::from(cell)];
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
                    for digit in (candidates[cell] & !self.edges[at]).ones() {
                        let (cells, digits) = self.closure(candidates, unit, digit);
                        let reason = match last {
                            Some((same, reason)) if same == digits => reason,
                            _ => self.keep(unit, cells, digits, trail),
                        };
                        last = Some((digits, reason));
                        let candidate = cover.candidate(cell, digit).expect("it was open at the root");
                        trail.set(Lit::new(candidate, false), reason);
                    }
                }
                Ok(())
            }
        }
    }

    /// The smallest Hall set that holds `digit`: all that alternating paths reach from it.
    fn closure(&self, candidates: &[M], unit: usize, digit: usize) -> (M, M) {
        let (mut cells, mut digits, mut seen) = (M::EMPTY, M::bit(digit), M::EMPTY);
        while digits != seen {
            let next = (digits & !seen).lowest();
            let at = self.matcher.owner(next);
            seen |= M::bit(next);
            cells |= M::bit(at);
            digits |= candidates[usize::from(self.cells[unit][at])];
        }
        (cells, digits)
    }
}
