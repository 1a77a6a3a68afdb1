//! Turns a unit, or one digit of a view, into a graph for the matcher, and applies the result.

use super::{Conflict, Propagator};
use crate::bits::Mask;

impl<M: Mask> Propagator<'_, M> {
    /// Cells against digits. Singles must be at their fixpoint.
    pub(super) fn match_unit(&mut self, unit: usize) -> Result<(), Conflict> {
        let layout = self.state.layout();
        let (cells, is_full) = (&layout.units()[unit].cells, unit < layout.full_units().len());
        if cells.len() > layout.digits() {
            return Err(Conflict::Unit(unit));
        }
        let edges = &mut self.edges[..cells.len()];
        let mut open = 0;
        for (values, &cell) in edges.iter_mut().zip(cells) {
            *values = self.state.candidates()[cell];
            open += usize::from(values.has_several());
        }
        // Anything beyond singles needs a pair and a cell outside it; in a full unit, where
        // that cell would be a hidden single, two such cells.
        if open < if is_full { 4 } else { 3 } {
            return Ok(());
        }
        let mates = &mut self.mates[self.first_mate[unit]..][..cells.len()];
        let before = self.meter.sizes.is_some().then(|| edges.to_vec());
        if self.matcher.prune(edges, mates).ok_or(Conflict::Unit(unit))? {
            before.inspect(|before| self.meter.note_hall_sets(before, edges, mates, is_full));
            for (position, &cell) in cells.iter().enumerate() {
                self.restrict(cell, self.edges[position]);
            }
        }
        Ok(())
    }

    /// The view's left units against its right units, joined where `digit` fits in both.
    pub(super) fn match_view(&mut self, index: usize, digit: usize) -> Result<(), Conflict> {
        let layout = self.state.layout();
        let view = &layout.views()[index];
        let size = view.left.len();
        let lefts = || view.left.iter().copied().zip(view.crossing.chunks_exact(layout.digits()));
        // With one place left in each unit, the singles have done all that can be done.
        if self.has_hidden_singles() && !view.left.iter().any(|&unit| self.state.places(unit, digit).has_several()) {
            return Ok(());
        }
        let edges = &mut self.edges[..size];
        for (rights, (unit, crossing)) in edges.iter_mut().zip(lefts()) {
            let places = self.state.places(unit, digit).ones();
            *rights = places.fold(M::EMPTY, |rights, position| rights | M::bit(crossing[position].into()));
        }
        let mates = &mut self.mates[self.first_mate[layout.units().len() + index] + digit * size..][..size];
        let before = self.meter.sizes.is_some().then(|| edges.to_vec());
        if self.matcher.prune(edges, mates).ok_or(Conflict::View { view: index, digit })? {
            before.inspect(|before| self.meter.note_hall_sets(before, edges, mates, true));
            for (left, (unit, crossing)) in lefts().enumerate() {
                for position in self.state.places(unit, digit).ones() {
                    if !self.edges[left].has(crossing[position].into()) {
                        self.remove(layout.units()[unit].cells[position], digit);
                    }
                }
            }
        }
        Ok(())
    }
}
