//! What each rung did on the way to a fixpoint.

use super::custom::Custom;
use super::rung::Rung;
use crate::cost::{Cost, RuleCost};
use crate::propagate;
use crate::step::{Step, Technique, Witness};

#[derive(Default)]
pub(crate) struct LadderMeter {
    /// Naked and hidden.
    pub singles: [RuleCost; 2],
    rungs: Vec<(Rung, RuleCost)>,
    /// How many Hall sets had each size.
    sizes: Vec<u64>,
    pub matcher: propagate::Meter,
}

impl LadderMeter {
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
