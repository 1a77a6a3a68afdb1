//! Conflict-driven clause learning over the candidates of a cover. `docs/engines.md` explains it.
//!
//! Work is counted in units of a few nanoseconds that do not depend on the machine.

mod analysis;
mod clauses;
mod enumerator;
mod formula;
mod groups;
mod order;
mod reasons;
mod restarts;
#[cfg(test)]
mod tests;
mod theory;
mod trail;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::cover::Cover;
use super::stats::LearningStats;
use crate::limit::{Budget, Stop};
use crate::model::Digit;
use analysis::Analysis;
pub(super) use enumerator::Enumerator;
use formula::Formula;
use order::ActivityOrder;
use restarts::RestartPolicy;
pub(crate) use trail::Lit;
use trail::{Falsified, Reason};

/// A hint is followed for this many conflicts.
const HINT_CONFLICTS: u64 = 100;

/// How a search under the current assumptions ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Resolution {
    /// Every candidate is decided, and [`Learner::solution`] has the digits.
    Solved,
    /// No solution agrees with these of the assumptions.
    Refuted(Vec<Lit>),
}

pub(crate) struct Learner {
    cover: Arc<Cover>,
    formula: Formula,
    analysis: Analysis,
    order: ActivityOrder,
    policy: RestartPolicy,
    /// A solution that decisions follow, until there have been `hinted_until` conflicts.
    hint: Vec<Digit>,
    hinted_until: u64,
    /// The first decisions of every descent, one level each.
    assumptions: Vec<Lit>,
    refuted: bool,
    decisions: u64,
}

impl Learner {
    pub fn new(cover: &Arc<Cover>, matching: bool, seed: u64, budget: &Budget) -> Result<Self, Stop> {
        let (vars, mut rng) = (cover.groups.len(), Pcg64Mcg::seed_from_u64(seed));
        let order = ActivityOrder::new((0..vars).map(|_| rng.random_range(1e-4..1e-3)).collect());
        budget.check()?;
        Ok(Learner {
            cover: cover.clone(),
            formula: Formula::new(cover, matching),
            analysis: Analysis::new(vars),
            order,
            policy: RestartPolicy::new(),
            hint: Vec::new(),
            hinted_until: 0,
            assumptions: Vec::new(),
            refuted: false,
            decisions: 0,
        })
    }

    pub fn work(&self) -> u64 {
        self.formula.work() + self.analysis.work
    }

    /// The usual number of levels in a learnt clause. The lower, the nearer a proof is.
    pub fn glue(&self) -> Option<f64> {
        (self.policy.conflicts > 0).then_some(self.policy.usual_glue)
    }

    pub fn stats(&self) -> LearningStats {
        let RestartPolicy { conflicts, restarts, usual_glue: glue, .. } = self.policy;
        let (clauses, hall_reasons) = (self.formula.clauses.len(), self.analysis.hall_reasons);
        LearningStats { decisions: self.decisions, conflicts, restarts, hall_reasons, clauses, glue, solutions: 0 }
    }

    /// Replaces the assumptions. What was learnt stays, since it never depends on them.
    pub fn assume(&mut self, lits: &[Lit]) {
        self.backtrack(self.assumptions.iter().zip(lits).take_while(|(old, new)| old == new).count());
        self.assumptions.clear();
        self.assumptions.extend(lits);
    }

    /// For a while, decisions follow a solution where they can.
    pub fn hint(&mut self, digits: &[Digit]) {
        self.hint = digits.to_vec();
        self.hinted_until = self.policy.conflicts + HINT_CONFLICTS;
    }

    /// Takes back every decision that is not an assumption.
    pub fn restart(&mut self) {
        self.policy.note_restart();
        self.backtrack(self.assumptions.len());
    }

    /// Searches on, until it has an outcome or its [`work`](Self::work) reaches `until`.
    pub fn run(&mut self, until: u64) -> Option<Resolution> {
        std::iter::from_fn(|| (self.work() < until).then(|| self.step())).flatten().next()
    }

    pub fn solution(&self) -> Vec<Digit> {
        self.cover.fill(self.formula.trail.lits.iter().filter(|lit| lit.holds()).map(|lit| lit.var()))
    }

    /// Propagates, and then learns, tidies up or decides.
    fn step(&mut self) -> Option<Resolution> {
        let (level, assumed) = (self.formula.trail.level(), self.assumptions.len());
        if self.refuted {
            return Some(Resolution::Refuted(Vec::new()));
        } else if let Err(conflict) = self.formula.propagate() {
            self.learn(conflict);
        } else if self.policy.wants_reduction() || self.formula.clauses.is_full() {
            // From a higher level, it is the next step that finds the root at its fixpoint.
            if level == 0 {
                self.formula.clauses.reduce(&self.formula.trail);
                self.policy.note_reduction();
            }
            self.backtrack(0);
        } else if let Some(&lit) = self.assumptions.get(level) {
            if self.formula.trail.value(lit) < 0 {
                let decisions = self.analysis.decisions_behind(&self.formula, lit.var());
                return Some(Resolution::Refuted([decisions, vec![lit]].concat()));
            }
            self.formula.trail.decide(lit);
        } else if level > assumed && self.policy.wants_restart(level - assumed) {
            self.restart();
        } else {
            let Some(candidate) = self.choose() else { return Some(Resolution::Solved) };
            self.decisions += 1;
            self.formula.trail.decide(Lit::new(candidate, true));
        }
        None
    }

    /// A candidate to place: an active one with few rivals, so that refuting it decides much too.
    fn choose(&mut self) -> Option<usize> {
        let Formula { trail, groups, .. } = &self.formula;
        if trail.lits.len() == self.cover.groups.len() {
            return None;
        }
        let is_open = |var: usize| trail.value(Lit::new(var, true)) == 0;
        let best = self.order.best(|var| {
            is_open(var).then(|| 2.0 / groups.fewest_rivals(var) as f32).map(|share| share * share.sqrt())
        })?;
        let cell = self.cover.candidates.get(best).filter(|_| self.policy.conflicts < self.hinted_until);
        let hinted = cell.and_then(|own| self.cover.candidate(own.get().cell, self.hint[own.get().cell]));
        Some(hinted.filter(|&var| is_open(var)).unwrap_or(best))
    }

    fn learn(&mut self, conflict: Falsified) {
        self.analysis.learn(&self.formula, conflict);
        self.policy.note_conflict(self.analysis.glue);
        self.order.note_conflict(&self.analysis.involved);
        self.formula.clauses.note_use(&self.analysis.used);
        let clause = std::mem::take(&mut self.analysis.clause);
        self.assert(&clause, false);
        self.analysis.clause = clause;
    }

    /// Adds a false clause whose literals run from the latest to the earliest, only one of them
    /// on the highest level, and goes back to where it sets that one.
    fn assert(&mut self, clause: &[Lit], must_stay: bool) {
        let Some(&first) = clause.first() else { return self.refuted = true };
        self.backtrack(clause.get(1).map_or(0, |&lit| self.formula.trail.level_of(lit)));
        let stored = (clause.len() > 1).then(|| self.formula.clauses.add(clause, must_stay));
        self.formula.trail.set(first, stored.map_or(Reason::Decision, Reason::Clause));
    }

    fn backtrack(&mut self, level: usize) {
        let trail = &self.formula.trail;
        let Some(&kept) = trail.levels.get(level) else { return };
        trail.lits[kept..].iter().for_each(|lit| self.order.insert(lit.var()));
        self.formula.backtrack(level);
    }
}
