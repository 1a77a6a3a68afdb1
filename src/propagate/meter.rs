//! What the propagator's rules did, for those who compare them.

use itertools::Itertools;
use strum::{EnumCount, VariantNames};

use super::hall_intervals;
use crate::bits::Mask;
use crate::cost::{Cost, RuleCost};
use crate::model::Layout;

/// Each goes by the name of its rule.
#[derive(Clone, Copy, Debug, strum::EnumCount, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Stage {
    NakedSingle,
    HiddenSingle,
    Bounds,
    Range,
    Matching,
    MatchingDigits,
    MatchingBands,
    CageSum,
    Clue,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Meter {
    stages: [RuleCost; Stage::COUNT],
    /// The sizes of the Hall sets, if they are asked for: finding them costs as much as pruning.
    pub sizes: Option<Vec<usize>>,
}

impl Meter {
    #[inline]
    pub fn add(&mut self, stage: Stage, calls: usize, removals: usize) {
        self.stages[stage as usize].calls += calls as u64;
        self.stages[stage as usize].removals += removals as u64;
    }

    pub fn removals(&self) -> usize {
        self.stages.iter().map(|stage| stage.removals as usize).sum()
    }

    /// Notes the smaller of the chain and the pile behind each edge that pruning removed.
    pub fn note_hall_sets<M: Mask>(&mut self, before: &[M], after: &[M], mates: &[u8], is_full: bool) {
        let Some(sizes) = &mut self.sizes else { return };
        let mate = |cell: usize| M::bit(mates[cell].into());
        // Both closures are sets of matched values.
        let close = |start: M, grow: &dyn Fn(M, usize) -> M| {
            let step = |set: &M| {
                Some((0..before.len()).fold(*set, |set, cell| set | grow(set, cell))).filter(|grown| grown != set)
            };
            std::iter::successors(Some(start), step).last().unwrap_or(start)
        };
        let mut sets = Vec::new();
        for cell in (0..before.len()).filter(|&cell| before[cell] != after[cell]) {
            let pile = close(mate(cell), &|set, other| if before[other].meets(set) { mate(other) } else { M::EMPTY });
            for value in (before[cell] & !after[cell]).ones() {
                let chain =
                    close(M::bit(value), &|set, other| if set.meets(mate(other)) { before[other] } else { M::EMPTY });
                let is_pile = is_full && pile.count() < chain.count();
                sets.push((if is_pile { pile.widen() } else { chain.widen() }, is_pile));
            }
        }
        sizes.extend(sets.into_iter().unique().map(|(set, _)| set.count()));
    }

    /// Notes the open cells of each Hall interval that removes something from a unit.
    pub fn note_hall_intervals<M: Mask>(&mut self, layout: &Layout, unit: usize, candidates: &[M], interior: bool) {
        let Some(sizes) = &mut self.sizes else { return };
        for interval in hall_intervals(layout, unit, candidates, interior).unwrap_or_default() {
            let open = interval.cells.iter().filter(|&&cell| candidates[cell].has_several()).count();
            sizes.extend((open > 1).then_some(open));
        }
    }

    pub fn report(&self, cost: &mut Cost) {
        for (&name, stage) in Stage::VARIANTS.iter().zip(self.stages).filter(|(_, stage)| stage.calls > 0) {
            cost.add(name.into(), stage);
        }
        self.sizes.iter().flatten().for_each(|&size| *cost.hall_sets.entry(size).or_default() += 1);
    }
}
