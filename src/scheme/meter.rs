//! What each rung did on the way to a fixpoint.

use super::custom::Custom;
use super::rung::Rung;
use crate::bits::Mask;
use crate::cost::{Cost, RuleCost};
use crate::limit::{Budget, Stop};
use crate::pattern::{Checkpoint, Position, Singles};
use crate::propagate;
use crate::step::{Set, Step, Technique, Witness};

#[derive(Default)]
pub(crate) struct LadderMeter {
    /// Naked and hidden.
    singles: [RuleCost; 2],
    rungs: Vec<(Rung, RuleCost)>,
    /// How many Hall sets had each size.
    sizes: Vec<u64>,
    pub matcher: propagate::Meter,
}

impl LadderMeter {
    pub fn new(matcher_hall_sets: bool) -> Self {
        let mut meter = LadderMeter::default();
        meter.matcher.sizes = matcher_hall_sets.then(Vec::new);
        meter
    }

    pub fn rule(&mut self, rung: Rung) -> &mut RuleCost {
        let at = self.rungs.iter().position(|&(other, _)| other == rung).unwrap_or_else(|| {
            self.rungs.push((rung, RuleCost::default()));
            self.rungs.len() - 1
        });
        &mut self.rungs[at].1
    }

    pub fn note(&mut self, step: &Step) {
        if let Witness::Cover { bases, fins, .. } = &step.witness
            && fins.is_empty()
        {
            self.sizes.resize(self.sizes.len().max(bases.len() + 1), 0);
            self.sizes[bases.len()] += 1;
        }
    }

    /// Runs singles to their end, and returns false on a contradiction. A hidden single removes
    /// its cell's other digits; clearing the peers is then a naked single, as for the matcher.
    pub fn singles<M: Mask>(
        &mut self,
        position: &mut Position<M>,
        since: Option<Checkpoint>,
        singles: Singles,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (start, mut in_cells) = (position.checkpoint().removals, 0);
        let empty = position.cascade(since, singles, budget, |_, set, _, rivals| {
            self.singles[0].calls += 1;
            self.singles[1].calls += u64::from(rivals > 0 && matches!(set, Set::Digit { .. }));
            in_cells += rivals as u64;
        });
        self.singles[1].removals += in_cells;
        self.singles[0].removals += (position.checkpoint().removals - start) as u64 - in_cells;
        Ok(empty?.is_none())
    }

    pub fn report(&self, custom: &[Custom], cost: &mut Cost) {
        let singles = [Technique::NakedSingle, Technique::HiddenSingle].map(Rung::Named).into_iter().zip(self.singles);
        for (rung, rule) in singles.chain(self.rungs.iter().copied()).filter(|(_, rule)| rule.calls > 0) {
            let name = match rung {
                Rung::Named(technique) => technique.to_string(),
                Rung::Intervals { interior } => if interior { "range" } else { "bounds" }.into(),
                Rung::Custom(index) => custom[index].0.name().into(),
                Rung::Matching(_) => continue,
            };
            cost.add(name.into(), rule);
        }
        for (size, &count) in self.sizes.iter().enumerate().filter(|&(_, &count)| count > 0) {
            *cost.hall_sets.entry(size).or_default() += count;
        }
        self.matcher.report(cost);
    }
}
