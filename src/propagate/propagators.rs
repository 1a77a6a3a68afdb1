//! Hands each primitive to its propagator.

use super::context::{Context, Propagator, Pruning};
use super::diagram::DiagramPropagator;
use super::linear::LinearPropagator;
use super::open_cells::OpenCells;
use super::table::TablePropagator;
use crate::bits::Mask;
use crate::model::Layout;
use crate::model::primitive::Primitive;

#[derive(Clone, Debug)]
pub(crate) struct Propagators<M> {
    linear: LinearPropagator<M>,
    diagram: DiagramPropagator<M>,
}

impl<M: Mask> Propagators<M> {
    pub fn new(digits: usize) -> Self {
        Propagators { linear: LinearPropagator::new(digits), diagram: DiagramPropagator::default() }
    }

    /// What the last pruning, which was of this primitive, left of its cells. A table points at nothing.
    #[inline]
    fn left(&self, primitive: &Primitive) -> Option<&OpenCells<M>> {
        match primitive {
            Primitive::Linear(_) => Some(&self.linear.open),
            Primitive::Table(_) => None,
            Primitive::Diagram(_) => Some(&self.diagram.open),
        }
    }

    /// Straight after a pruning that held: some digits that its open cells must hold.
    #[inline]
    pub fn required(&self, primitive: &Primitive) -> M {
        self.left(primitive).map_or(M::EMPTY, |open| open.required)
    }

    /// Also then: takes each of those digits from the cells that share a full unit with all its places.
    #[inline]
    pub fn point(&self, primitive: &Primitive, layout: &Layout, context: &mut impl Context<M>) {
        let crossings = match primitive {
            Primitive::Linear(linear) => linear.crossings.get_or_init(|| layout.crossings_of(linear.cells())),
            Primitive::Table(_) => return,
            Primitive::Diagram(diagram) => &diagram.crossings,
        };
        let Some(open) = self.left(primitive).filter(|_| !crossings.is_empty()) else { return };
        let mut reason = Some(primitive);
        for digit in open.required.digits() {
            let holders = open.kept().fold(0u64, |all, (at, left)| all | u64::from(left.has_digit(digit)) << at);
            for &(unit, _, positions) in crossings.iter().filter(|&&(_, inside, _)| holders & !inside == 0) {
                for position in (context.places(layout, unit, digit) & !M::narrow(positions)).ones() {
                    reason.take().into_iter().for_each(|primitive| context.because_of(primitive.cells()));
                    context.remove(layout.units()[unit].cells[position], M::digit(digit));
                }
            }
        }
    }
}

impl<M: Mask> Propagator<M> for Propagators<M> {
    type Constraint<'a> = &'a Primitive;

    #[inline]
    fn prune(&mut self, primitive: &Primitive, context: &mut impl Context<M>) -> Pruning {
        match primitive {
            Primitive::Linear(linear) => self.linear.prune(linear, context),
            Primitive::Table(table) => TablePropagator.prune(table, context),
            Primitive::Diagram(diagram) => self.diagram.prune(diagram, context),
        }
    }
}
