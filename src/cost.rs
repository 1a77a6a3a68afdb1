//! Counters of work that do not depend on the machine.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// What one rule did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct RuleCost {
    /// For singles, the cells fixed; a scheme of singles and matching alone counts the givens
    /// too. For the matcher, the graphs examined. For any other rule, its sweeps of the board.
    pub calls: u64,
    /// The candidates that it removed.
    pub removals: u64,
}

/// What a scheme's rules did. Work inside shaving counts for the rules that it runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// By the rule's name.
    pub rules: BTreeMap<Cow<'static, str>, RuleCost>,
    /// How many Hall sets of each size made a removal, singles apart.
    pub hall_sets: BTreeMap<usize, u64>,
}

impl Cost {
    /// Adds another's counts to these.
    pub fn merge(&mut self, other: &Cost) {
        other.rules.iter().for_each(|(name, &cost)| self.add(name.clone(), cost));
        other.hall_sets.iter().for_each(|(&size, count)| *self.hall_sets.entry(size).or_default() += count);
    }

    /// The sums over all rules.
    pub fn total(&self) -> RuleCost {
        let sum = |part: fn(&RuleCost) -> u64| self.rules.values().map(part).sum();
        RuleCost { calls: sum(|rule| rule.calls), removals: sum(|rule| rule.removals) }
    }

    /// Whether singles made every removal.
    pub(crate) fn is_of_singles(&self) -> bool {
        self.rules.iter().all(|(name, rule)| rule.removals == 0 || ["naked-single", "hidden-single"].contains(&&**name))
    }

    pub(crate) fn add(&mut self, name: Cow<'static, str>, RuleCost { calls, removals }: RuleCost) {
        let rule = self.rules.entry(name).or_default();
        rule.calls += calls;
        rule.removals += removals;
    }
}
