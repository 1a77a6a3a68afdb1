//! Runs the propagators inside the learner, which sees literals where they see cells and digits.

use std::sync::Arc;

use super::reasons::{LearnerContext, Reasons};
use super::trail::{Falsified, Lit, Reason, Trail};
use crate::bits::{Mask, with_mask};
use crate::lists::Lists;
use crate::model::Digit;
use crate::propagate::{AllDifferent, PrimitiveAgenda, Propagator, Propagators, UnitGraph, Worklist};
use crate::search::cover::Cover;

/// Most Hall sets have a cell with this few candidates, so only such a cell wakes its units.
const FEW: std::ops::RangeInclusive<usize> = 2..=3;
/// The work of pruning, for each cell.
const PER_CELL: usize = 8;

/// Hides the width of the masks from the learner.
pub(super) trait Theory: Send {
    /// Looks at what has changed until something loses a candidate, and adds to `work`.
    fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Falsified>;
    /// Call it before the trail is cut to `kept` literals.
    fn undo(&mut self, trail: &Trail, kept: usize);
    /// The false literals behind one of its own reasons.
    fn lits(&self, reason: u32) -> &[Lit];
}

pub(super) fn new(cover: &Arc<Cover>, matching: bool) -> Box<dyn Theory> {
    with_mask!(cover.layout.digits(), M => Box::new(MaskTheory::<M>::new(cover, matching)))
}

struct MaskTheory<M> {
    cover: Arc<Cover>,
    candidates: Vec<M>,
    /// How much of the trail has been seen.
    head: usize,
    /// Scratch: the cells that have lost a candidate, each once, and which those are.
    touched: Vec<usize>,
    is_touched: Vec<bool>,
    reasons: Reasons<M>,
    propagators: Propagators<M>,
    agenda: PrimitiveAgenda,
    units: Option<MatchedUnits<M>>,
}

struct MatchedUnits<M> {
    /// Each unit's cells that are open at the root.
    cells: Lists<usize>,
    mates: Vec<u8>,
    changed: Worklist,
    matcher: AllDifferent<M>,
}

impl<M: Mask> MatchedUnits<M> {
    fn new(cover: &Cover) -> Self {
        let mut cells = Lists::default();
        for unit in cover.layout.units() {
            cells.push(unit.cells.iter().copied().filter(|&cell| cover.fixed[cell] == 0));
        }
        let (mates, changed) = (vec![0; cells.items().len()], Worklist::new(cells.len()));
        MatchedUnits { cells, mates, changed, matcher: AllDifferent::new() }
    }
}

impl<M: Mask> MaskTheory<M> {
    fn new(cover: &Arc<Cover>, matching: bool) -> Self {
        let fixed = |&digit: &Digit| if digit == 0 { M::EMPTY } else { M::digit(digit) };
        let mut candidates: Vec<M> = cover.fixed.iter().map(fixed).collect();
        cover.candidates.iter().for_each(|own| candidates[own.get().cell] |= M::digit(own.digit));
        MaskTheory {
            cover: cover.clone(),
            head: 0,
            touched: vec![0; candidates.len() + 1],
            is_touched: vec![false; candidates.len()],
            candidates,
            reasons: Reasons::default(),
            propagators: Propagators::new(cover.layout.digits()),
            agenda: PrimitiveAgenda::new(cover.layout.primitives(), 0),
            units: matching.then(|| MatchedUnits::new(cover)),
        }
    }

    fn removed(&self, lit: Lit) -> Option<(usize, M)> {
        let own = self.cover.candidates.get(lit.var())?.get();
        (!lit.holds()).then(|| (own.cell, M::digit(own.digit)))
    }

    /// Brings the candidates up to the trail, and queues what has changed.
    fn wake(&mut self, trail: &Trail) {
        let mut touched = 0;
        for &lit in &trail.lits[self.head..] {
            if let Some((cell, digit)) = self.removed(lit) {
                self.candidates[cell] &= !digit;
                self.touched[touched] = cell;
                touched += usize::from(!std::mem::replace(&mut self.is_touched[cell], true));
            }
        }
        self.head = trail.lits.len();
        for &cell in &self.touched[..touched] {
            self.is_touched[cell] = false;
            self.agenda.changed.wake(self.cover.layout.primitives(), cell);
            if let Some(units) = self.units.as_mut().filter(|_| FEW.contains(&self.candidates[cell].count())) {
                self.cover.layout.units_of(cell).for_each(|unit| units.changed.push(unit));
            }
        }
    }
}

impl<M: Mask> Theory for MaskTheory<M> {
    fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Falsified> {
        if self.units.is_none() && self.cover.layout.has_only_units() {
            return Ok(());
        }
        self.wake(trail);
        let MaskTheory { cover, candidates, reasons, .. } = self;
        let mut context = LearnerContext { cover, candidates, trail, reasons, kind: Reason::Primitive, conflict: None };
        while context.trail.lits.len() == self.head && context.conflict.is_none() {
            let holds = if let Some(index) = self.agenda.pop(cover.layout.primitives(), usize::MAX) {
                let primitive = &cover.layout.primitives()[index];
                let pruning = self.propagators.prune(primitive, &mut context);
                *work += ((PER_CELL + pruning.steps) * primitive.cells().count()) as u64;
                pruning.holds.then(|| self.propagators.point(primitive, &cover.layout, &mut context)).is_some()
            } else if let Some(units) = &mut self.units
                && let Some(unit) = units.changed.pop()
            {
                let (cells, mates) = (&units.cells[unit], &mut units.mates[units.cells.span(unit)]);
                *work += (PER_CELL * cells.len()) as u64;
                context.kind = Reason::Hall;
                // What is skipped in a short unit is not worth a clause.
                units.matcher.prune(UnitGraph { cells, mates, is_full: true }, &mut context).holds
            } else {
                break;
            };
            if !holds {
                return Err((None, context.last_reason()));
            }
        }
        context.conflict.map_or(Ok(()), Err)
    }

    fn undo(&mut self, trail: &Trail, kept: usize) {
        for &lit in trail.lits.get(kept..self.head).unwrap_or_default() {
            if let Some((cell, digit)) = self.removed(lit) {
                self.candidates[cell] |= digit;
            }
        }
        self.head = self.head.min(kept);
        self.reasons.undo(kept);
        self.agenda.clear();
        self.units.iter_mut().for_each(|units| units.changed.clear());
    }

    fn lits(&self, reason: u32) -> &[Lit] {
        self.reasons.lits(&self.cover, reason)
    }
}
