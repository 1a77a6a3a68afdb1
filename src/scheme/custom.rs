//! Rules from outside the crate.

use std::fmt;
use std::sync::Arc;

use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::{DigitSet, Layout};
use crate::pattern::Position;
use crate::step::{Candidate, Step, Technique, Witness};

/// A propagator or strategy of your own, for [`Scheme::with_strategies`](crate::Scheme::with_strategies).
///
/// Solutions are still verified, but "unsatisfiable" and "unique" are only as sound as the rule:
/// test it with [`test_soundness`](crate::compare::test_soundness). `examples/own_rule.rs` shows both.
pub trait Strategy: Send + Sync {
    /// Its name in a scheme.
    fn name(&self) -> &str;

    /// The candidates that cannot be in a solution. No cell is empty, and the digit of a cell
    /// with one candidate has left its peers. It is called until it removes nothing.
    fn deduce(&self, layout: &Layout, candidates: &[DigitSet]) -> Vec<Candidate>;
}

#[derive(Clone)]
pub(crate) struct Custom(pub Arc<dyn Strategy>);

impl Custom {
    /// Its removals as one step, if it makes any.
    pub fn step<M: Mask>(&self, position: &Position<M>, budget: &Budget) -> Result<Option<Step>, Stop> {
        budget.check()?;
        let candidates = position.digit_sets();
        let mut removals = self.0.deduce(position.layout(), &candidates);
        removals.retain(|gone| candidates.get(gone.cell).is_some_and(|digits| digits.contains(gone.digit)));
        let witness = || Witness::Unchecked(self.0.name().into());
        Ok((!removals.is_empty()).then(|| Step::eliminating(Technique::Custom, removals, witness())))
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Custom {}
