//! Has the learner visit every solution once, in bounded memory.

use super::{Learner, Lit, Resolution};
use crate::search::stats::LearningStats;

/// So many solutions are each barred by a clause, which leaves the search free. After them the
/// tree of decisions is walked in order, under assumptions, and nothing more is stored.
const MOST_BARRED: u64 = 16;

pub(in crate::search) struct Enumerator {
    pub learner: Learner,
    /// The solutions that it has come to.
    found: u64,
    /// For each assumption, whether its other branch has been seen.
    flipped: Vec<bool>,
    /// Whether the learner stands at a solution that has been reported.
    at_solution: bool,
}

impl Enumerator {
    pub fn new(learner: Learner) -> Self {
        Enumerator { learner, found: 0, flipped: Vec::new(), at_solution: false }
    }

    pub fn stats(&self) -> LearningStats {
        LearningStats { solutions: self.found, ..self.learner.stats() }
    }

    /// Whether the learner has come to a new solution, or else has seen them all. `None` if its
    /// work reached `until` first.
    pub fn next(&mut self, until: u64) -> Option<bool> {
        if std::mem::take(&mut self.at_solution) && !self.leave_solution() {
            return Some(false);
        }
        while self.learner.run(until)? != Resolution::Solved {
            if self.learner.refuted || !self.flip(self.learner.assumptions.clone()) {
                return Some(false);
            }
        }
        self.at_solution = true;
        self.found += 1;
        Some(true)
    }

    /// Returns false if no other solution can be left.
    fn leave_solution(&mut self) -> bool {
        let learner = &mut self.learner;
        let trail = &learner.formula.trail;
        let decisions = trail.levels[learner.assumptions.len()..].iter().map(|&at| trail.lits[at]);
        if self.found > MOST_BARRED {
            let path = learner.assumptions.iter().copied().chain(decisions).collect();
            return self.flip(path);
        }
        let clause: Vec<Lit> = decisions.rev().map(|lit| !lit).collect();
        // The next solution is most likely near this one.
        learner.hint(&learner.solution());
        learner.assert(&clause, true);
        true
    }

    /// Moves on from `path`, below which all is seen, to the next branch if there is one.
    fn flip(&mut self, mut path: Vec<Lit>) -> bool {
        self.flipped.resize(path.len(), false);
        let Some(last) = self.flipped.iter().rposition(|&flipped| !flipped) else { return false };
        self.flipped.truncate(last);
        self.flipped.push(true);
        path.truncate(last + 1);
        // The levels above `last` are on the trail already.
        self.learner.assumptions.clone_from(&path);
        path[last] = !path[last];
        self.learner.assume(&path);
        true
    }
}
