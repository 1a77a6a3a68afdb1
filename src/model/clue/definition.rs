//! What each kind of clue must say about itself.

use super::Stroke;
use crate::model::primitive::Lowered;
use crate::model::{Digit, DigitSet, Place};

/// Cells, digits and candidates are passed in the order of [`places`](Self::places).
pub(crate) trait Definition {
    /// Its cells. One may stand twice.
    fn places(&self) -> &[Place];

    /// What it is called after "the", such as "17 cage".
    fn noun(&self) -> String;

    /// Why it makes no sense among so many digits, as words that follow its name.
    fn fault(&self, _digits: usize) -> Option<String> {
        (self.places().len() < 2).then(|| "needs at least two cells".into())
    }

    /// Its meaning. Solutions are verified and steps are checked by this, and never by the lowering.
    fn holds(&self, digits: &[Digit]) -> bool;

    /// False only if no choice among the candidates [`holds`](Self::holds). It spares the checker from trying them all.
    fn may_hold(&self, _candidates: &[DigitSet]) -> bool {
        true
    }

    /// The same meaning in primitives, for the engines and the writers.
    fn lower(&self, cells: &[usize], lowered: &mut Lowered);

    /// What it asks of the cells with these names, as words that follow "needs".
    fn claim(&self, cells: &[String]) -> String;

    /// How it is drawn, apart from any units that it lowers to.
    fn strokes(&self) -> Vec<Stroke> {
        Vec::new()
    }

    /// "the 17 cage at r1c1".
    fn name(&self) -> String {
        let first = self.places().first().copied().unwrap_or_default();
        format!("the {} at {}", self.noun(), crate::model::place_name(first))
    }
}
