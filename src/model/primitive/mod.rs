//! The few constraints that the engines propagate.

mod diagram;
mod linear;
mod list;
mod source;
mod table;

use itertools::Either;

use crate::bits::{Mask, Wide};
use crate::digit::Digit;
pub(crate) use diagram::{Diagram, MOST_TRACKED, Nodes};
pub(crate) use linear::{Crossings, Linear, Term};
pub(crate) use list::Primitives;
pub(crate) use source::Source;
pub use source::Sum;
pub(crate) use table::Table;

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
            Primitive::Diagram(diagram) => {
                let follow = |node, at: usize| diagram.nodes.follow(at, node, digit(diagram.cells[at]));
                (0..diagram.cells.len()).try_fold(0, follow).is_some()
            }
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
