//! The closed list of primitives.

use itertools::Either;

use super::{Diagram, Linear, Table};
use crate::bits::{Mask, Wide};
use crate::digit::Digit;

/// A constraint that the engines know, other than a unit. Units are the alldifferent primitive, and
/// have a list of their own, since the patterns and the fastest engines are built on them.
///
/// Match on it without a wildcard, so that the compiler shows every place that a new one must reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Primitive {
    Linear(Linear),
    Table(Table),
    Diagram(Diagram),
}

impl Primitive {
    /// Its meaning, given the digit of each cell.
    pub fn holds(&self, digit: impl Fn(usize) -> Digit) -> bool {
        match self {
            Primitive::Linear(sum) => {
                sum.total == sum.terms.iter().map(|term| term.weight * i64::from(digit(term.cell))).sum::<i64>()
            }
            Primitive::Table(table) => {
                table.supports::<Wide>(0, digit(table.cells[0])).has_digit(digit(table.cells[1]))
            }
            Primitive::Diagram(diagram) => diagram
                .cells
                .iter()
                .enumerate()
                .try_fold(0, |node, (at, &cell)| diagram.nodes.follow(at, node, digit(cell)))
                .is_some(),
        }
    }

    /// Whether pruning it costs as much as pruning many others.
    pub fn is_slow(&self) -> bool {
        match self {
            Primitive::Linear(sum) => sum.terms.len() > 12,
            Primitive::Table(_) => false,
            Primitive::Diagram(diagram) => diagram.sets.is_none(),
        }
    }

    /// One may stand twice.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        match self {
            Primitive::Linear(linear) => Either::Left(linear.cells()),
            Primitive::Table(table) => Either::Right(table.cells.iter().copied()),
            Primitive::Diagram(diagram) => Either::Right(diagram.cells.iter().copied()),
        }
    }
}
