//! The propagator's work on the sums that have changed.

use super::{ChangedSums, Conflict, Propagator, SumPruner};
use crate::bits::Mask;
use crate::model::Layout;

#[derive(Clone, Debug)]
pub(super) struct SumStage<M> {
    pruner: SumPruner<M>,
    changed: ChangedSums,
    /// The sums below this are used.
    used: usize,
    /// Whether a digit that a sum needs leaves the cells that see all its places.
    points: bool,
    /// The last sum if pruning it again would find nothing, and the trail's length just after it.
    settled: Option<(usize, usize)>,
    /// How much of the trail has been turned into work.
    seen: usize,
    removals: Vec<(usize, M)>,
}

impl<M: Mask> SumStage<M> {
    /// The cages always take part, and with `all` their innies, outies and pointing too.
    pub fn new(layout: &Layout, all: bool) -> Option<Box<Self>> {
        let used = layout.sums().iter().take_while(|sum| all || sum.is_cage()).count();
        (used > 0).then(|| {
            let (pruner, changed) = (SumPruner::new(layout.digits()), ChangedSums::new(layout, used));
            Box::new(SumStage { pruner, changed, used, points: all, settled: None, seen: 0, removals: Vec::new() })
        })
    }

    pub fn undo(&mut self, kept: usize) {
        (self.seen, self.settled) = (kept, None);
        self.changed.clear();
    }
}

impl<M: Mask> Propagator<'_, M> {
    /// Prunes changed sums until one removes something; `None` once none is left.
    #[inline]
    pub(super) fn prune_sums(&mut self) -> Option<Result<(), Conflict>> {
        let (stage, state, layout) = (self.sums.as_deref_mut()?, &self.state, self.state.layout());
        let mut wake_until = |end: usize, changed: &mut ChangedSums| {
            let removals = &state.trail()[std::mem::replace(&mut stage.seen, end)..end];
            removals.iter().for_each(|removal| changed.wake(layout, removal.cell.into()));
        };
        if let Some((sum, end)) = stage.settled.take() {
            wake_until(end, &mut stage.changed);
            stage.changed.remove(sum);
        }
        wake_until(state.trail().len(), &mut stage.changed);
        let sum = loop {
            let sum = stage.changed.pop().filter(|&sum| sum < stage.used)?;
            let terms = layout.terms(sum);
            if !stage.pruner.prune(terms, state.candidates()) {
                return Some(Err(Conflict::Sum(sum)));
            }
            stage.removals.extend(stage.pruner.losses(terms));
            if stage.points {
                let places = |unit, digit| state.places(unit, digit);
                stage.pruner.point(terms, layout, places, |cell, digit| stage.removals.push((cell, M::bit(digit))));
            }
            // Listing combinations can be slow, so the caller gets to read the clock after each.
            if !stage.removals.is_empty() || stage.pruner.steps > 0 {
                break stage.pruner.was_exact.then_some(sum);
            }
        };
        let mut removals = std::mem::take(&mut stage.removals);
        removals.drain(..).for_each(|(cell, lost)| self.restrict(cell, !lost));
        let stage = self.sums.as_deref_mut()?;
        (stage.removals, stage.settled) = (removals, sum.map(|sum| (sum, self.state.trail().len())));
        Some(Ok(()))
    }
}
