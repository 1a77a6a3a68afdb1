//! The one interface between the propagators and whatever runs them.

use crate::bits::Mask;
use crate::model::{Digit, Layout};

/// That a cell holds one of these digits.
pub(crate) type Premise<M> = (usize, M);

/// Gives a propagator the candidates, and takes its removals with their reasons.
pub(crate) trait Context<M: Mask> {
    /// Each cell's digits. A removal may show here at once, or only after the propagator returns.
    fn candidates(&self) -> &[M];

    /// The positions in a full unit where a digit fits. A context that keeps them can look them up instead.
    fn places(&self, layout: &Layout, unit: usize, digit: Digit) -> M {
        let cells = layout.units()[unit].cells.iter().enumerate();
        let holders = cells.filter(|&(_, &cell)| self.candidates()[cell].has_digit(digit));
        M::of(holders.map(|(at, _)| at))
    }

    /// States why the next removals, or a failure, follow. `reason` adds premises that are true
    /// of the candidates, and is called only by a context that wants them.
    #[inline]
    fn because(&mut self, _reason: impl FnOnce(&[M], &mut Vec<Premise<M>>)) {}

    /// The reason is the whole state of some cells.
    #[inline]
    fn because_of(&mut self, cells: impl Iterator<Item = usize>) {
        self.because(|candidates, premises| premises.extend(cells.map(|cell| (cell, candidates[cell]))));
    }

    /// Takes digits from a cell. Some may be gone already.
    fn remove(&mut self, cell: usize, digits: M);
}

/// Prunes the constraints of one kind. It holds only scratch space, so it needs no undo.
pub(crate) trait Propagator<M: Mask> {
    type Constraint<'a>;

    /// Removes candidates of the constraint's own cells that it does not support. If those are all
    /// fixed, it must fail unless the constraint holds.
    fn prune(&mut self, constraint: Self::Constraint<'_>, context: &mut impl Context<M>) -> Pruning;
}

/// How a pruning went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pruning {
    /// False if the constraint cannot hold.
    pub holds: bool,
    /// Whether every candidate that is left has support, so that pruning again would find nothing.
    pub is_exact: bool,
    /// The turns of any search that it needed.
    pub steps: usize,
}

impl Pruning {
    pub fn exact(holds: bool) -> Self {
        Pruning { holds, is_exact: true, steps: 0 }
    }
}
