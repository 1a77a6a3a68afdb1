//! Runs the portfolio for one puzzle: within its limits, and on every thread that is idle.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::cover::Cover;
use super::portfolio::{Members, Portfolio};
use super::stats::{OpenStats, Stats};
use super::{Goal, Tally};
use crate::limit::{Budget, Stop};
use crate::model::Puzzle;

/// Idle threads are called in, and progress is reported, once in this many turns.
const TURNS_PER_LOOK: u32 = 16;
/// The search for a second solution may take this many times the work for the first.
const SECOND_TO_FIRST: u64 = 4;

/// A count of the threads that are busy, shared by all searches that may not exceed `most`.
#[derive(Debug, Default)]
pub(crate) struct Threads {
    pub most: usize,
    pub busy: AtomicUsize,
}

/// Counts a thread as busy while it lives.
pub(crate) struct Busy<'a>(&'a Threads);

impl Threads {
    pub fn enter(&self) -> Busy<'_> {
        self.busy.fetch_add(1, Ordering::Relaxed);
        Busy(self)
    }

    fn recruit(&self) -> Option<Busy<'_>> {
        let one_more = |busy: usize| (busy < self.most).then_some(busy + 1);
        self.busy.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok().map(|_| Busy(self))
    }
}

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Ordering::Relaxed);
    }
}

/// One puzzle's search. Effort is in the learner's units of work.
#[derive(Clone, Copy)]
pub(crate) struct Race<'a> {
    pub goal: Goal,
    pub members: Members,
    pub seed: u64,
    pub effort: u64,
    /// The least further effort allowed once there is a solution.
    pub effort_after_first: u64,
    pub budget: &'a Budget<'a>,
    pub threads: &'a Threads,
    pub progress: &'a (dyn Fn(&Stats) + Sync),
}

impl Race<'_> {
    /// Each thread has a portfolio with its own seed, and the first to finish gives the answer. After each
    /// turn on this thread, `is_beaten` gets the work so far, and says whether another search has ended.
    pub fn run(self, puzzle: &Puzzle, stats: &mut Stats, is_beaten: &mut dyn FnMut(u64) -> bool) -> Tally {
        let cover = match Cover::of(puzzle, self.budget) {
            Ok(Some(cover)) => Arc::new(cover),
            other => return Tally { stop: other.err(), ..Tally::default() },
        };
        stats.open = Some(OpenStats { cells: cover.open_cells(), candidates: cover.candidates.len() });
        if cover.candidates.is_empty() {
            let mut tally = Tally::default();
            tally.add_if_new(self.goal, || cover.fixed.clone());
            return tally;
        }
        let (cover, over, before) = (&cover, &AtomicBool::new(false), &*stats);
        let (tally, own) = std::thread::scope(|scope| {
            let (mut helpers, most_threads) = (Vec::new(), cover.most_threads());
            let own = self.compete(cover, over, before.clone(), is_beaten, |stats| {
                while helpers.len() + 1 < most_threads
                    && let Some(busy) = self.threads.recruit()
                {
                    let seed = self.seed ^ (helpers.len() as u64 + 1) << 32;
                    let race = Race { seed, ..self };
                    let work = move || (race.compete(cover, over, before.clone(), &mut |_| false, |_| {}), busy).0;
                    let Ok(helper) = std::thread::Builder::new().spawn_scoped(scope, work) else { break };
                    helpers.push(helper);
                }
                stats.helpers = helpers.len();
                (self.progress)(stats);
            });
            let count = helpers.len();
            let results = helpers.into_iter().map(|helper| helper.join().expect("an engine does not panic"));
            let rank = |tally: &Tally| (tally.stop.is_none(), tally.count, tally.stop != Some(Stop::Cancelled));
            let (tally, stats) =
                results.fold(own, |best, other| if rank(&other.0) > rank(&best.0) { other } else { best });
            (tally, Stats { helpers: count, ..stats })
        });
        *stats = own;
        tally
    }

    fn compete(
        self,
        cover: &Arc<Cover>,
        over: &AtomicBool,
        mut stats: Stats,
        is_beaten: &mut dyn FnMut(u64) -> bool,
        mut look: impl FnMut(&mut Stats),
    ) -> (Tally, Stats) {
        let mut portfolio = Portfolio::new(cover, self.goal, self.members, self.seed);
        let (mut effort, mut turns) = (self.effort, 0u32);
        let mut run = || {
            while !portfolio.turn(self.budget)? {
                self.budget.check()?;
                let work = portfolio.work();
                if over.load(Ordering::Relaxed) || is_beaten(work) {
                    return Err(Stop::Cancelled);
                } else if work > effort {
                    return Err(Stop::Effort);
                } else if portfolio.tally.count > 0 {
                    effort = effort.min(work.saturating_add(self.effort_after_first.max(work * SECOND_TO_FIRST)));
                }
                turns = turns.wrapping_add(1);
                if turns.is_multiple_of(TURNS_PER_LOOK) {
                    portfolio.report(&mut stats);
                    look(&mut stats);
                }
            }
            Ok(())
        };
        let stop = run().err();
        over.store(true, Ordering::Relaxed);
        portfolio.report(&mut stats);
        (Tally { stop, ..portfolio.tally }, stats)
    }
}
