//! Régin's propagator for cells that differ. The reason for a removal is a Hall set.

use super::context::{Context, Premise, Propagator, Pruning};
use super::matcher::BitMatcher;
use crate::bits::Mask;
use crate::model::MAX_SIDE;

/// Cells that differ, at most as many as there are digits. Singles must be at their fixpoint.
pub(crate) struct UnitGraph<'a> {
    pub cells: &'a [usize],
    /// The last matching, which is only a hint.
    pub mates: &'a mut [u8],
    /// Whether hidden singles have been placed too.
    pub is_full: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct AllDifferent<M> {
    pub(super) matcher: BitMatcher<M>,
    /// What each cell of the last graph keeps.
    pub edges: [M; MAX_SIDE],
}

impl<M: Mask> AllDifferent<M> {
    pub fn new() -> Self {
        AllDifferent { matcher: BitMatcher::new(), edges: [M::EMPTY; MAX_SIDE] }
    }

    /// The smallest Hall set that holds the digit `start`: all that alternating paths reach from it.
    fn hall_set(&self, cells: &[usize], start: M, candidates: &[M], premises: &mut Vec<Premise<M>>) {
        let (mut members, mut digits, mut seen) = (M::EMPTY, start, M::EMPTY);
        while digits != seen {
            let next = (digits & !seen).lowest();
            let at = usize::from(self.matcher.owner[next]);
            seen |= M::bit(next);
            members |= M::bit(at);
            digits |= candidates[cells[at]];
        }
        premises.extend(members.ones().map(|at| (cells[at], digits)));
    }
}

impl<M: Mask> Propagator<M> for AllDifferent<M> {
    type Constraint<'a> = UnitGraph<'a>;

    #[inline]
    fn prune(&mut self, UnitGraph { cells, mates, is_full }: UnitGraph, context: &mut impl Context<M>) -> Pruning {
        let (edges, candidates, mut open) = (&mut self.edges[..cells.len()], context.candidates(), 0);
        for (digits, &cell) in edges.iter_mut().zip(cells) {
            *digits = candidates[cell];
            open += usize::from(digits.has_several());
        }
        // Anything beyond singles needs a pair and a cell outside it; in a full unit, where
        // that cell would be a hidden single, two such cells.
        if open < if is_full { 4 } else { 3 } {
            return Pruning::exact(true);
        }
        let Some(has_changed) = self.matcher.prune(edges, mates) else {
            context.because(|_, premises| {
                let digits = self.matcher.shortage;
                let inside = cells.iter().zip(&*edges).filter(|(_, own)| !own.meets(!digits));
                premises.extend(inside.take(digits.count() + 1).map(|(&cell, _)| (cell, digits)));
            });
            return Pruning::exact(false);
        };
        if has_changed {
            for (&cell, &kept) in cells.iter().zip(&self.edges) {
                for digit in (context.candidates()[cell] & !kept).digits().map(M::digit) {
                    context.because(|candidates, premises| self.hall_set(cells, digit, candidates, premises));
                    context.remove(cell, digit);
                }
            }
        }
        Pruning::exact(true)
    }
}
