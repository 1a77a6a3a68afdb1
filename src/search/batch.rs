//! Fills the kernel's lanes with the puzzles of a batch that share a layout.

use std::sync::Arc;

use super::{Goal, Plan, Stats, Tally, kernel};
use crate::model::Puzzle;

/// The guesses for each solution of a classic puzzle. Their number depends on what shares the lanes, so
/// a puzzle leaves a batch early and is judged when it runs alone.
const PATIENCE: u64 = 1 << 15;

impl Plan {
    /// The same tallies as [`search`](Self::search) gives one by one.
    pub fn search_batch(&self, puzzles: &[&Puzzle], goal: Goal) -> Vec<Tally> {
        let are_alike =
            |a: &&Puzzle, b: &&Puzzle| Arc::ptr_eq(a.layout(), b.layout()) || (kernel::suits(a) && kernel::suits(b));
        itertools::concat(puzzles.chunk_by(are_alike).map(|run| self.search_alike(run, goal)))
    }

    fn search_alike(&self, puzzles: &[&Puzzle], goal: Goal) -> Vec<Tally> {
        let (is_batch, busy) = (puzzles.len() > 1, self.threads.enter());
        let by_units = is_batch && self.takes_units(puzzles[0]);
        let mut tallies = match self.simd(puzzles[0]).filter(|_| is_batch) {
            Some(simd) => {
                kernel::search(simd, kernel::Task { puzzles, goal, limits: &self.limits, patience: PATIENCE }).0
            }
            None if by_units => self.briefly(puzzles, goal).0,
            None => vec![Tally::STALLED; puzzles.len()],
        };
        drop(busy);
        for (tally, puzzle) in tallies.iter_mut().zip(puzzles).filter(|(tally, _)| tally.is_stalled()) {
            *tally = if by_units && !self.is_random(goal) {
                // Alone, it would stall in the brief search too.
                let (budget, _busy) = (&self.limits.start(), self.threads.enter());
                std::mem::take(tally).then(self.in_turns(puzzle, goal, budget, &mut Stats::default()))
            } else {
                self.search(puzzle, goal, &mut Stats::default())
            };
        }
        tallies
    }
}
