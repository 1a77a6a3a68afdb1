//! Complete search over the matching propagator, for any puzzle.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Goal, GuessStats, Tally};
use crate::bits::{Mask, with_mask};
use crate::digit;
use crate::limit::{Budget, Stop};
use crate::model::{Digit, Puzzle};
use crate::propagate::{Failure, Halt, Propagation, Strength};
use crate::state;

/// Conflicts in the first run; each later run may have this many times more.
const FIRST_RUN: f64 = 64.0;
const RUN_GROWTH: f64 = 1.2;
/// Each conflict weighs this much more than the one before, so that old ones fade.
const WEIGHT_GROWTH: f32 = 1.01;
/// The weight shared among the removals that led to a conflict.
const TRAIL_WEIGHT: f32 = 8.0;

/// How a search proceeds, and what it may spend. Effort is counted in propagation steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub seed: u64,
    /// The effort allowed for each solution, the next included.
    pub patience: u64,
    /// The further effort allowed once there is a solution.
    pub effort_after_first: u64,
}

pub(crate) fn search(puzzle: &Puzzle, goal: Goal, allowance: Allowance, budget: &Budget) -> (Tally, GuessStats) {
    if let Err(stop) = budget.check() {
        return (Tally { stop: Some(stop), ..Tally::default() }, GuessStats::default());
    }
    with_mask!(puzzle.layout().digits(), M => {
        let mut search = Backtracker::<M>::new(puzzle, allowance.seed, budget);
        (search.run(goal, allowance), search.stats)
    })
}

/// A guess that a cell holds a digit, made when the trail had `trail` entries.
#[derive(Clone, Copy)]
struct Decision {
    cell: usize,
    digit: Digit,
    trail: usize,
}

struct Backtracker<'a, M> {
    propagation: Propagation<'a, M>,
    budget: &'a Budget<'a>,
    decisions: Vec<Decision>,
    /// The cells that are open at the root.
    open: Vec<usize>,
    /// How much each cell has had to do with recent conflicts.
    weights: Vec<f32>,
    bump: f32,
    /// The digit that each cell held last, which it tries first.
    phases: Vec<Digit>,
    rng: Pcg64Mcg,
    stats: GuessStats,
}

impl<'a, M: Mask> Backtracker<'a, M> {
    fn new(puzzle: &'a Puzzle, seed: u64, budget: &'a Budget<'a>) -> Self {
        let layout = puzzle.layout();
        // The digit view costs more in search than it saves.
        let strength = Strength { digits: false, ..Strength::ALL };
        let propagation = Propagation::new(layout, state::opening(puzzle), strength, budget);
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        Backtracker {
            open: (0..layout.cells()).collect(),
            weights: vec![1.0; layout.cells()],
            bump: 1.0,
            phases: (0..layout.cells()).map(|_| digit::at(rng.random_range(0..layout.digits()))).collect(),
            decisions: Vec::new(),
            propagation,
            budget,
            rng,
            stats: GuessStats::default(),
        }
    }

    /// Depth-first search with binary branches. It restarts only until the first solution, so
    /// the run that finds one goes on to see every solution exactly once.
    fn run(&mut self, goal: Goal, allowance: Allowance) -> Tally {
        let mut tally = Tally::default();
        let mut effort = u64::MAX;
        let (mut conflicts, mut run_length) = (0.0, FIRST_RUN);
        loop {
            let is_spent = self.propagation.steps() > effort.min(allowance.patience.saturating_mul(tally.count + 1));
            let allowed = if is_spent { Err(Stop::Effort) } else { self.budget.check() };
            match allowed.map_err(Halt::Stop).and_then(|()| self.propagation.run()) {
                Err(Halt::Stop(stop)) => return Tally { stop: Some(stop), ..tally },
                Err(Halt::Failure(failure)) => {
                    self.blame(failure);
                    conflicts += 1.0;
                }
                Ok(()) if tally.count == 0 && conflicts >= run_length => {
                    (conflicts, run_length) = (0.0, run_length * RUN_GROWTH);
                    if let Some(first) = self.decisions.drain(..).next() {
                        self.propagation.undo(first.trail);
                    }
                    continue;
                }
                Ok(()) if self.decide() => continue,
                Ok(()) => {
                    let cells = self.propagation.state().candidates();
                    tally.add_if_new(goal, || cells.iter().map(|set| set.least()).collect());
                    if tally.count == goal.limit {
                        return tally;
                    }
                    effort = effort.min(self.propagation.steps().saturating_add(allowance.effort_after_first));
                }
            }
            let Some(Decision { cell, digit, trail }) = self.decisions.pop() else { return tally };
            self.propagation.undo(trail);
            self.propagation.remove(cell, digit);
        }
    }

    /// Guesses in the open cell with the fewest candidates for its weight, if there is one.
    fn decide(&mut self) -> bool {
        let state = self.propagation.state();
        let candidates = state.candidates();
        if self.decisions.is_empty() {
            self.open.retain(|&cell| candidates[cell].has_several());
        }
        let mut best = (-1.0, None);
        for &cell in &self.open {
            let set = candidates[cell];
            if !set.has_several() {
                self.phases[cell] = set.least();
            } else if self.weights[cell] > best.0 * set.count() as f32 {
                best = (self.weights[cell] / set.count() as f32, Some(cell));
            }
        }
        let Some(cell) = best.1 else { return false };
        let set = candidates[cell];
        if !set.has_digit(self.phases[cell]) {
            self.phases[cell] = set.digits().nth(self.rng.random_range(0..set.count())).unwrap_or(1);
        }
        let digit = self.phases[cell];
        self.stats.guesses += 1;
        self.decisions.push(Decision { cell, digit, trail: state.removals() });
        self.propagation.restrict(cell, M::digit(digit));
        true
    }

    /// Adds weight to the failed constraint, to the last guess, and to the cells that
    /// propagation passed through between the two.
    fn blame(&mut self, failure: Failure) {
        let state = self.propagation.state();
        let mut bump = |cell: usize| self.weights[cell] += self.bump;
        match failure {
            Failure::Cell(cell) => bump(cell),
            Failure::Place { unit, .. } | Failure::Unit(unit) => {
                state.layout().units()[unit].cells.iter().copied().for_each(bump)
            }
            Failure::Primitive(index) => state.layout().primitives()[index].cells().for_each(bump),
            Failure::View { .. } => {}
        }
        if let Some(last) = self.decisions.last() {
            self.weights[last.cell] += self.bump;
            let share = self.bump * TRAIL_WEIGHT / (state.removals() - last.trail) as f32;
            state.removed(last.trail).for_each(|gone| self.weights[gone.cell] += share);
        }
        self.bump *= WEIGHT_GROWTH;
        if self.bump > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / self.bump).max(1e-20));
            self.bump = 1.0;
        }
    }
}
