//! What each kind of clue must say about itself. Cells, digits and candidates are passed in the clue's order.

use super::Stroke;
use crate::model::primitive::Lowered;
use crate::model::{Digit, DigitSet, Place};

/// What a clue means.
pub(crate) trait Definition {
    /// Its cells. One may stand twice.
    fn places(&self) -> &[Place];

    /// Solutions are verified and steps are checked by this, and never by the lowering.
    fn holds(&self, digits: &[Digit]) -> bool;

    /// The same meaning in primitives, for the engines and the writers.
    fn lower(&self, cells: &[usize], lowered: &mut Lowered);
}

/// How steps and pictures show a clue. A cage needs none, since they show it as a unit with a sum.
pub(crate) trait Description: Definition {
    /// What it is called after "the".
    fn noun(&self) -> &'static str;

    /// What it asks of the cells with these names, as words that follow "needs".
    fn claim(&self, cells: &[String]) -> String;

    /// False only if no choice among the candidates [`holds`](Definition::holds). It spares the checker
    /// from trying them all.
    fn may_hold(&self, candidates: &[DigitSet]) -> bool;

    fn strokes(&self) -> Vec<Stroke>;
}
