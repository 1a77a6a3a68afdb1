//! The propagator for a table. A digit goes because the other cell has none of its supports.

use super::context::{Context, Propagator, Pruning};
use crate::bits::Mask;
use crate::model::primitive::Table;

#[derive(Clone, Debug)]
pub(super) struct TablePropagator;

impl<M: Mask> Propagator<M> for TablePropagator {
    type Constraint<'a> = &'a Table;

    #[inline]
    fn prune(&mut self, table: &Table, context: &mut impl Context<M>) -> Pruning {
        let before = table.cells.map(|cell| context.candidates()[cell]);
        for (own, other) in [(0, 1), (1, 0)] {
            let lost = before[own] & !table.supports_of_any(other, before[other]);
            let absence = || (table.cells[other], !table.supports_of_any(own, lost));
            if lost == before[own] {
                context.because(|_, premises| premises.extend([(table.cells[own], lost), absence()]));
                return Pruning::exact(false);
            } else if !lost.is_empty() {
                context.because(|_, premises| premises.push(absence()));
                context.remove(table.cells[own], lost);
            }
        }
        Pruning::exact(true)
    }
}
