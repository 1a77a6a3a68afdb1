//! Hands each primitive to its propagator.

use super::context::{Context, Propagator, Pruning};
use super::diagram::DiagramPropagator;
use super::linear::LinearPropagator;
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
        Propagators { linear: LinearPropagator::new(digits), diagram: DiagramPropagator::new() }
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

    #[inline]
    fn required(&self, primitive: &Primitive) -> M {
        match primitive {
            Primitive::Linear(linear) => self.linear.required(linear),
            Primitive::Table(table) => TablePropagator.required(table),
            Primitive::Diagram(diagram) => self.diagram.required(diagram),
        }
    }

    #[inline]
    fn point(&self, primitive: &Primitive, layout: &Layout, context: &mut impl Context<M>) {
        match primitive {
            Primitive::Linear(linear) => self.linear.point(linear, layout, context),
            Primitive::Table(table) => TablePropagator.point(table, layout, context),
            Primitive::Diagram(diagram) => self.diagram.point(diagram, layout, context),
        }
    }
}
