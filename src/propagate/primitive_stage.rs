//! A propagation's work on the primitives whose cells have changed.

use super::meter::Stage;
use super::store::Store;
use super::{Failure, PrimitiveAgenda, Propagator, Propagators};
use crate::bits::Mask;
use crate::model::Layout;

/// So many turns of a propagator's own search take as long as a step of the propagation.
const TURNS_PER_STEP: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct PrimitiveStage<M> {
    propagators: Propagators<M>,
    agenda: PrimitiveAgenda,
    /// The primitives below this are used.
    used: usize,
    /// How much of the trail has been turned into work.
    seen: usize,
}

impl<M: Mask> PrimitiveStage<M> {
    /// `None` if it would have nothing to do.
    pub fn new(layout: &Layout, with_implied: bool) -> Option<Box<Self>> {
        let primitives = layout.primitives();
        let used = if with_implied { primitives.all() } else { primitives.stated() }.end;
        (used > 0).then(|| {
            let (propagators, agenda) = (Propagators::new(layout.digits()), PrimitiveAgenda::new(primitives, used));
            Box::new(PrimitiveStage { propagators, agenda, used, seen: 0 })
        })
    }

    pub fn undo(&mut self, kept: usize) {
        self.seen = kept;
        self.agenda.clear();
    }

    /// Prunes changed primitives until one removes something; `None` once none is left. Adds to `steps`.
    #[inline]
    pub fn run(&mut self, store: &mut Store<M>, steps: &mut u64) -> Option<(Stage, Result<(), Failure>)> {
        let layout = store.state.layout();
        self.wake(store);
        loop {
            let index = self.agenda.pop(layout.primitives(), self.used)?;
            let pruning = self.propagators.prune(&layout.primitives()[index], store);
            *steps += (pruning.steps / TURNS_PER_STEP) as u64;
            let stage =
                if layout.primitives().of_other_clues().contains(&index) { Stage::Clue } else { Stage::CageSum };
            if !pruning.holds {
                return Some((stage, Err(Failure::Primitive(index))));
            } else if store.strength.implied {
                self.propagators.point(&layout.primitives()[index], layout, store);
            }
            // A search can be slow, so the caller gets to read the clock after each.
            if store.state.removals() > self.seen || pruning.steps > 0 {
                if pruning.is_exact {
                    self.wake(store);
                    self.agenda.changed.remove(index);
                }
                return Some((stage, Ok(())));
            }
        }
    }

    #[inline]
    fn wake(&mut self, store: &Store<M>) {
        let (state, seen) = (&store.state, std::mem::replace(&mut self.seen, store.state.removals()));
        state.removed(seen).for_each(|gone| self.agenda.changed.wake(state.layout().primitives(), gone.cell));
    }
}
