//! Which engines a puzzle goes through: a simple search first, and the portfolio if that stalls.

use std::sync::Arc;

use super::cover::Cover;
use super::kernel::{self, Simd};
use super::portfolio::Members;
use super::race::{Race, Threads};
use super::stats::{GuessStats, Stats};
use super::{Goal, SmallFixpoint, Tally, backtrack, bitboard, walk};
use crate::bits::Mask;
use crate::limit::{Budget, Limits};
use crate::model::{Layout, Puzzle};
use crate::propagate::Strength;

/// Up to this many digits the simple search goes first, and uniqueness is always settled.
pub(crate) const SMALL: usize = 16;
/// The classic kernel's guesses for each solution before it counts as stalled.
const KERNEL_ALONE: u64 = 1 << 24;
/// The same for backtracking, in propagation steps.
const BACKTRACKING: u64 = 100_000;
/// Each of its guesses looks at every open cell, so with more than these the portfolio goes first.
const MOST_BACKTRACKED: usize = 4096;
/// The guesses on bitboards for each solution. Most puzzles are done before it would pay to tighten their sums, or to start the kernel.
const BRIEF: u64 = 60;
/// A search of a small grid runs alone for this much work, and then takes turns with the learner.
const HEAD_START: u64 = 6_000_000;
/// What a guess costs in the learner's units of work: with clues in the kernel, and for each cell with units alone.
const KERNEL_GUESS: u64 = 100;
const UNITS_GUESS: u64 = 2;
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
    /// Whether a puzzle that is not classic goes to the kernel all the same.
    pub(super) fn takes_units(&self, puzzle: &Puzzle) -> bool {
        self.route == Route::Auto && !kernel::suits(puzzle) && kernel::suits_units(puzzle.layout())
    }

    /// Whether the seed is to choose among solutions, which the kernel cannot do.
    pub(super) fn is_random(&self, goal: Goal) -> bool {
        goal.keep && self.seed != 0
    }

    /// The kernel's brief search of puzzles that share a layout of units. It always looks for a second solution,
    /// since the first is the same in every batch if there is none.
    pub(super) fn briefly(&self, puzzles: &[&Puzzle], goal: Goal) -> (Vec<Tally>, GuessStats) {
        let wider = Goal { limit: if goal.keep { 2 } else { goal.limit }, ..goal };
        let task = kernel::Task { puzzles, goal: wider, limits: &self.limits, patience: u64::MAX };
        let (mut tallies, stats) = kernel::search(Simd::best(), task);
        for tally in tallies.iter_mut().filter(|_| goal.keep) {
            if tally.is_stalled() || (tally.count > 1 && self.is_random(goal)) {
                *tally = Tally::STALLED;
            } else if tally.count >= goal.limit {
                (tally.count, tally.stop) = (goal.limit, None);
                tally.solutions[goal.limit as usize..].fill(None);
            }
        }
        (tallies, stats)
    }

    pub fn search(&self, puzzle: &Puzzle, goal: Goal, stats: &mut Stats) -> Tally {
        let (budget, _busy) = (&self.limits.start(), self.threads.enter());
        let (members, so_far) = match self.route {
            Route::Portfolio(Members::Walk) if !goal.keep => (Members::Both, None),
            Route::Portfolio(members) => (members, None),
            Route::Auto if self.takes_units(puzzle) && !self.is_random(goal) => {
                return self.with_units(puzzle, goal, budget, stats);
            }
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

    /// Singles finish most published puzzles sooner than the kernel is set up for their layout.
    fn with_units(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget, stats: &mut Stats) -> Tally {
        let (singles, mut tally) = (Strength { hidden_singles: true, ..Strength::default() }, Tally::default());
        if let Some(end) =
            SmallFixpoint::of(puzzle, singles, false).filter(|end| end.is_complete() && budget.check().is_ok())
        {
            stats.kernel = Some(GuessStats::default());
            tally.add_if_new(goal, || end.candidates.iter().map(|digits| digits.least()).collect());
            return tally;
        }
        let (mut tallies, own) = self.briefly(&[puzzle], goal);
        (tally, stats.kernel, stats.work) = (tallies.remove(0), Some(own), own.guesses * guess_cost(puzzle.layout()));
        if tally.is_stalled() { tally.then(self.in_turns(puzzle, goal, budget, stats)) } else { tally }
    }

    /// A brief search on bitboards, where that may spare the start of a longer one.
    fn with_clues(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget, stats: &mut Stats) -> Tally {
        let (layout, mut first) = (puzzle.layout(), Tally::default());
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
        first.then(self.in_turns(puzzle, goal, budget, stats))
    }

    /// A depth-first search, which the learner joins if it goes on.
    pub(super) fn in_turns(&self, puzzle: &Puzzle, goal: Goal, budget: &Budget, stats: &mut Stats) -> Tally {
        let (layout, effort) = (puzzle.layout(), self.efforts(puzzle, goal, BOUNDED_WORK).0);
        let (tight, limits) = (&puzzle.tightened(), &budget.remaining());
        let task = kernel::Task { puzzles: &[tight], goal, limits, patience: u64::MAX };
        let in_kernel = layout.has_only_units() || kernel::suits_clues(tight.layout());
        let (mut search, cost) = match in_kernel {
            true => (kernel::shared(Simd::best(), task, self.seed), guess_cost(layout)),
            false => (bitboard::search(tight, goal, self.seed, budget), bitboard::GUESS),
        };
        let (mut tally, mut guesses) = search(HEAD_START.min(effort) / cost);
        if tally.is_stalled() && effort > HEAD_START {
            // With no cage or renban, the learner has no combinations of a sum to reason about.
            let has_bare_sums = layout.has_sums() && layout.units().iter().all(|unit| unit.clue.is_none());
            let is_likely = (in_kernel && !layout.has_only_units()) || has_bare_sums;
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
        tally
    }

    pub(super) fn simd(&self, puzzle: &Puzzle) -> Option<Simd> {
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

fn guess_cost(layout: &Layout) -> u64 {
    if layout.has_only_units() { UNITS_GUESS * layout.cells() as u64 } else { KERNEL_GUESS }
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
