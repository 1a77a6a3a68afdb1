//! The propagator for a table. A digit goes because the other cell has none of its supports.

use super::context::{Context, Propagator, Pruning};
use crate::bits::Mask;
use crate::model::primitive::Table;

#[derive(Clone, Debug)]
pub(super) struct TablePropagator;

impl<M: Mask> Propagator<M> for TablePropagator {
    type Constraint<'a> = &'a Table;

    fn prune(&mut self, table: &Table, context: &mut impl Context<M>) -> Pruning {
        let before = table.cells.map(|cell| context.candidates()[cell]);
        for (own, other) in [(0, 1), (1, 0)] {
            let unsupported =
                before[own].digits().filter(|&digit| !table.supports::<M>(own, digit).meets(before[other]));
            let (lost, absent) = unsupported.fold((M::EMPTY, M::EMPTY), |(lost, absent), digit| {
                (lost | M::digit(digit), absent | table.supports(own, digit))
            });
            if lost == before[own] {
                context
                    .because(|_, premises| premises.extend([(table.cells[own], lost), (table.cells[other], !absent)]));
                return Pruning::exact(false);
            } else if !lost.is_empty() {
                context.because(|_, premises| premises.push((table.cells[other], !absent)));
                context.remove(table.cells[own], lost);
            }
        }
        Pruning::exact(true)
    }
}
