//! Which engines a puzzle goes through: a simple search first, and the portfolio if that stalls.

use std::sync::Arc;

use super::cover::Cover;
use super::kernel::{self, Simd};
use super::portfolio::Members;
use super::race::{Race, Threads};
use super::stats::Stats;
use super::{Goal, Tally, backtrack, bitboard, walk};
use crate::limit::{Budget, Limits};
use crate::model::Puzzle;

/// Up to this many digits the simple search goes first, and uniqueness is always settled.
pub(crate) const SMALL: usize = 16;
/// The kernel's guesses for each solution before it counts as stalled. That number depends on
/// what shares the lanes, so a puzzle leaves a batch early and is judged when it runs alone.
const KERNEL_IN_BATCH: u64 = 1 << 15;
const KERNEL_ALONE: u64 = 1 << 24;
/// The same above 9 digits, where the matcher soon pays; and how many puzzles must share another layout for a batch to pay.
const LARGER_IN_BATCH: u64 = 1 << 7;
const FEWEST_ALIKE: usize = 4;
/// The same for backtracking, in propagation steps.
const BACKTRACKING: u64 = 100_000;
/// Each of its guesses looks at every open cell, so with more than these the portfolio goes first.
const MOST_BACKTRACKED: usize = 4096;
/// The guesses on bitboards for each solution. Most puzzles are done before it would pay to tighten their sums, or to start the kernel.
const BRIEF: u64 = 60;
/// A search for a small grid with clues runs alone for this much work, and then takes turns with the learner.
const HEAD_START: u64 = 6_000_000;
/// What a guess of the kernel with clues costs in the learner's units of work.
const KERNEL_GUESS: u64 = 100;
/// The engine that is likely to be the quicker one works this many times as much as the other.
const FAVOUR: f64 = 4.0;
/// A bounded effort of a few seconds: in propagation steps, and in the portfolio's work.
const BOUNDED_STEPS: u64 = 10_000_000;
const BOUNDED_WORK: u64 = 1 << 29;
/// The walk alone cannot end by a proof. With no time limit it gives up after this much work for
/// each pair of cells, and it looks for a second solution with a thousandth of that.
const WALK_ALONE: u64 = 1 << 14;

/// The engines to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Route {
    #[default]
    Auto,
    Kernel(Simd),
    Backtrack,
    Portfolio(Members),
}

/// Is told now and then how a long search is going.
pub(crate) type Progress = Arc<dyn Fn(&Stats) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Plan {
    pub route: Route,
    pub limits: Limits,
    pub seed: u64,
    /// The work for the whole search, in bounded efforts. With `None`, only the look for a second
    /// solution of a large grid is bounded.
    pub effort: Option<f64>,
    pub threads: Arc<Threads>,
    pub progress: Option<Progress>,
}

impl Plan {
    /// The same tallies as [`search`](Self::search) gives one by one.
    pub fn search_batch(&self, puzzles: &[&Puzzle], goal: Goal) -> Vec<Tally> {
        let mut tallies = Vec::with_capacity(puzzles.len());
        let alone = |puzzle: &&Puzzle| self.search(puzzle, goal, &mut Stats::default());
        let are_alike =
            |a: &&Puzzle, b: &&Puzzle| Arc::ptr_eq(a.layout(), b.layout()) || (kernel::suits(a) && kernel::suits(b));
        for run in puzzles.chunk_by(are_alike) {
            let is_classic = kernel::suits(run[0]);
            let (simd, goal_in_lanes, patience) = match self.simd(run[0]) {
                Some(simd) if run.len() > 1 => (simd, goal, KERNEL_IN_BATCH),
                None if self.route == Route::Auto
                    && run.len() >= FEWEST_ALIKE
                    && kernel::suits_units(run[0].layout()) =>
                {
                    let patience = if run[0].layout().digits() > 9 { LARGER_IN_BATCH } else { KERNEL_IN_BATCH };
                    (Simd::best(), Goal { limit: if goal.keep { 2 } else { goal.limit }, ..goal }, patience)
                }
                _ => {
                    tallies.extend(run.iter().map(alone));
                    continue;
                }
            };
            let task = kernel::Task { puzzles: run, goal: goal_in_lanes, limits: &self.limits, patience };
            let busy = self.threads.enter();
            let first = kernel::search(simd, task).0.into_iter().zip(run);
            drop(busy);
            // Which of several solutions a puzzle gets must not depend on its batch.
            let is_due = |tally: &Tally| tally.is_stalled() || (goal.keep && !is_classic && tally.count > 1);
            tallies.extend(first.map(|(tally, puzzle)| if is_due(&tally) { alone(puzzle) } else { tally }));
        }
        tallies
    }

    pub fn search(&self, puzzle: &Puzzle, goal: Goal, stats: &mut Stats) -> Tally {
        let (budget, _busy) = (&self.limits.start(), self.threads.enter());
        let (members, so_far) = match self.route {
            Route::Portfolio(Members::Walk) if !goal.keep => (Members::Both, None),
            Route::Portfolio(members) => (members, None),
            Route::Auto if bitboard::suits(puzzle.layout()) => return self.with_clues(puzzle, goal, budget, stats),
            _ => match self.simple(puzzle, goal, budget, stats) {
                Some(tally) if self.route != Route::Auto || !tally.is_stalled() => return tally,
                so_far => (Members::Both, so_far),
            },
        };
        if !Cover::fits(puzzle) {
            let backtracking = Plan { route: Route::Backtrack, ..self.clone() };
            let tally = backtracking.simple(puzzle, goal, budget, stats).expect("backtracking takes any puzzle");
            return so_far.unwrap_or_default().then(tally);
        }
        so_far.unwrap_or_default().then(self.race(puzzle, goal, members, budget, stats, &mut |_| false))
    }

    fn race(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        members: Members,
        budget: &Budget,
        stats: &mut Stats,
        is_beaten: &mut dyn FnMut(u64) -> bool,
    ) -> Tally {
        // Beside primitives that the walk cannot take, the matcher costs more than it saves.
        let members = match members {
            Members::Both | Members::Walk if !puzzle.layout().suits(walk::accepts) => {
                Members::Learner { matching: false }
            }
            members => members,
        };
        let (mut effort, mut effort_after_first) = self.efforts(puzzle, goal, BOUNDED_WORK);
        if members == Members::Walk {
            let enough = WALK_ALONE * (puzzle.layout().cells() as u64).pow(2);
            (effort, effort_after_first) = (self.limits.time.map_or(enough, |_| u64::MAX), enough / 1000);
        }
        let progress = &|stats: &Stats| self.progress.iter().for_each(|progress| progress(stats));
        let race = Race {
            goal,
            members,
            seed: self.seed,
            effort,
            effort_after_first,
            budget,
            threads: &self.threads,
            progress,
        };
        race.run(&puzzle.tightened(), stats, is_beaten)
    }

    /// The kernel or backtracking, unless the portfolio should go first.
    fn simple(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget, stats: &mut Stats) -> Option<Tally> {
        let patience = |patience| if self.route == Route::Auto { patience } else { u64::MAX };
        if let Some(simd) = self.simd(puzzle) {
            let task =
                kernel::Task { puzzles: &[puzzle], goal, limits: &self.limits, patience: patience(KERNEL_ALONE) };
            let (mut tallies, own) = kernel::search(simd, task);
            stats.kernel = Some(own);
            return tallies.pop();
        }
        // Where solutions are dense, backtracking counts them fastest at any size.
        if self.route == Route::Auto
            && goal.keep
            && (puzzle.layout().digits() > SMALL || puzzle.layout().cells() > MOST_BACKTRACKED)
        {
            return None;
        }
        let (effort, effort_after_first) = self.efforts(puzzle, goal, BOUNDED_STEPS);
        let patience = patience(BACKTRACKING).min(effort);
        let allowance = backtrack::Allowance { seed: self.seed, patience, effort_after_first };
        let (tally, own) = backtrack::search(puzzle, goal, allowance, budget);
        stats.matching = Some(own);
        Some(tally)
    }

    /// A depth-first search, which the learner joins if it goes on.
    fn with_clues(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget, stats: &mut Stats) -> Tally {
        let (layout, effort) = (puzzle.layout(), self.efforts(puzzle, goal, BOUNDED_WORK).0);
        let mut first = Tally::default();
        if layout.has_sums() || kernel::suits_clues(layout) {
            // A long count is quicker in the kernel too.
            let (few, own) =
                (Goal { limit: goal.limit.min(BRIEF), ..goal }, stats.bitboards.insert(Default::default()));
            (first, *own) = bitboard::search(puzzle, few, self.seed, budget)(BRIEF);
            stats.work = own.guesses * bitboard::GUESS;
            if !first.is_stalled() && (first.count < few.limit || few.limit == goal.limit) {
                return first;
            }
        }
        let (tight, limits) = (&puzzle.tightened(), &budget.remaining());
        let (task, in_kernel) =
            (kernel::Task { puzzles: &[tight], goal, limits, patience: u64::MAX }, kernel::suits_clues(tight.layout()));
        let (mut search, cost) = match in_kernel {
            true => (kernel::with_clues(Simd::best(), task, self.seed), KERNEL_GUESS),
            false => (bitboard::search(tight, goal, self.seed, budget), bitboard::GUESS),
        };
        let (mut tally, mut guesses) = search(HEAD_START.min(effort) / cost);
        if tally.is_stalled() && effort > HEAD_START {
            // With no cage or renban, the learner has no combinations of a sum to reason about.
            let is_likely = in_kernel || (layout.has_sums() && layout.units().iter().all(|unit| unit.clue.is_none()));
            let share = if is_likely { FAVOUR } else { 1.0 / FAVOUR };
            let plan = Plan { effort: self.effort.map(|effort| effort / (1.0 + share)), ..self.clone() };
            let learnt = plan.race(puzzle, goal, Members::Both, budget, stats, &mut |work| {
                (tally, guesses) = search((HEAD_START + (work as f64 * share) as u64) / cost / (tally.count + 1));
                !tally.is_stalled()
            });
            tally = if tally.is_stalled() || learnt.stop.is_none() { tally.then(learnt) } else { learnt.then(tally) };
        }
        let own = if in_kernel { &mut stats.kernel } else { &mut stats.bitboards };
        own.get_or_insert_default().guesses += guesses.guesses;
        stats.work += guesses.guesses * cost;
        first.then(tally)
    }

    fn simd(&self, puzzle: &Puzzle) -> Option<Simd> {
        match self.route {
            _ if !kernel::suits(puzzle) => None,
            Route::Auto => Some(Simd::best()),
            Route::Kernel(simd) => simd.is_available().then_some(simd),
            _ => None,
        }
    }

    /// The effort allowed in all, and after the first solution.
    fn efforts(&self, puzzle: &Puzzle, goal: Goal, bound: u64) -> (u64, u64) {
        match self.effort {
            Some(effort) => ((effort * bound as f64) as u64, u64::MAX),
            None => (u64::MAX, if goal.keep && puzzle.layout().digits() > SMALL { bound } else { u64::MAX }),
        }
    }
}

/// Looks for two solutions. Above 16 digits the effort is bounded.
pub(crate) fn two_solutions(puzzle: &Puzzle, budget: &Budget) -> Tally {
    let (cells, digits) = (puzzle.layout().cells(), puzzle.layout().digits());
    // Beyond 160×160, the same work takes ten times as long.
    let effort = if cells > 160 * 160 { 0.1 } else { 1.0 };
    let plan = Plan {
        limits: budget.remaining(),
        effort: (digits > SMALL || cells > 64 * 64).then_some(effort),
        ..Plan::default()
    };
    plan.search(puzzle, Goal { limit: 2, keep: true }, &mut Stats::default())
}
