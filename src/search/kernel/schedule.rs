//! Keeps the lanes busy: guesses, backtracks, loads the next puzzle, and at the end of a
//! batch lets idle lanes take over branches of the puzzles that are left.

use std::collections::VecDeque;

use super::Task;
use super::board::Size;
use super::lanes::Lanes;
use super::task::{digits_of, write_root};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::propagate::{Propagation, Strength};
use crate::search::{GuessStats, Tally};

/// The limits are checked once in this many sweeps.
const SWEEPS_PER_CHECK: u32 = 64;

/// A cell, and the bit of a digit.
pub(super) type Guess = (usize, u16);

/// An item for each cell, as a sweeper stores them.
pub(super) type Cells<S, L, T> = <<S as Sweeper<L>>::Size as Size>::Cells<T>;

/// Propagates and chooses guesses in all lanes at once. A set of lanes has a bit for each.
pub(super) trait Sweeper<L: Copy> {
    type Size: Size;
    /// Whether the tree is the same however the lanes share it. Its first solutions are then the ones kept.
    const IS_ORDERED: bool;
    /// A puzzle's open nodes are shown to the matcher after this many guesses, and at each doubling.
    const FIRST_AUDIT: u64;
    /// Until a puzzle first backtracks it may be a loose one, where almost any guess works. So after
    /// its first guess, a sweep that fixes no more cells than this is followed by another guess.
    const SLACK: u16;
    /// For a search that another takes over if it proves hard.
    const BRIEF: Option<Brief> = None;

    /// Returns the lanes that have failed, and the number of open cells in each.
    fn sweep(&mut self, board: &mut Cells<Self, L, L>, busy: u32) -> (u32, L);

    /// Those of some lanes with no open cell that hold a solution.
    fn holds(&mut self, board: &Cells<Self, L, L>, lanes: u32) -> u32;

    /// Is called between a sweep and its guesses, if it has any.
    fn choose(&mut self, _board: &Cells<Self, L, L>) {}

    /// For a lane that the last sweep left with an open cell and no empty one.
    fn guess(&mut self, board: &Cells<Self, L, L>, lane: usize) -> Guess;

    /// Is told that a lane goes on from where a guess in this cell is refuted.
    fn resume(&mut self, _lane: usize, _cell: usize) {}
}

/// How many dead ends a puzzle may meet.
#[derive(Clone, Copy)]
pub(super) struct Brief {
    /// Up to these it has one lane, so it goes alike in any batch. If it has several solutions and meets
    /// more, it stalls, since which of them were kept would depend on its neighbours.
    pub alone: u64,
    /// It stalls in any case once its dead ends times its cells pass this.
    pub most: u64,
}

/// A node's place in its search tree, ordered as a lone depth-first search would visit it.
#[derive(Clone, Copy)]
struct TreePath {
    /// One bit for each guess, from the top down: 1 where the guess was refuted.
    turns: u64,
    /// The bit for the next guess. Below 64 guesses it is 0, and nodes are no longer shared.
    next: u64,
}

/// A branch that waits its turn.
struct OpenBranch<P> {
    cells: P,
    open: u16,
    /// The cell of the guess that it refutes.
    cell: u16,
    path: TreePath,
}

struct Lane<P> {
    job: usize,
    path: TreePath,
    stack: VecDeque<OpenBranch<P>>,
}

/// The search of one puzzle, over one or more lanes.
struct PuzzleSearch<'a> {
    budget: Budget<'a>,
    guesses: u64,
    /// Counted only in a [brief](Sweeper::BRIEF) search. Solutions are among them.
    dead_ends: u64,
    next_audit: u64,
    /// Where the solutions kept so far were found.
    found_at: [u64; 2],
    /// Nodes from here on cannot change the result.
    cutoff: Option<u64>,
}

impl PuzzleSearch<'_> {
    #[inline(always)]
    fn wants(&self, path: TreePath) -> bool {
        self.cutoff.is_none_or(|cutoff| path.turns < cutoff)
    }
}

pub(super) struct Schedule<'a, L: Lanes, S: Sweeper<L>> {
    board: Cells<S, L, L>,
    sweeper: S,
    task: Task<'a>,
    lanes: Vec<Lane<Cells<S, L, u16>>>,
    busy: u32,
    /// Each lane's open cells before the sweep. A lane guesses once a sweep fixes none: waiting
    /// for a true fixpoint costs more sweeps than it saves guesses.
    open: L,
    /// How many cells a lane may fix and still count as stalled.
    slack: L,
    jobs: Vec<PuzzleSearch<'a>>,
    pub tallies: Vec<Tally>,
}

impl<'a, L: Lanes, S: Sweeper<L>> Schedule<'a, L, S> {
    #[inline(always)]
    pub fn new(task: Task<'a>, sweeper: S) -> Self {
        let lane = || Lane { job: 0, path: TreePath { turns: 0, next: 0 }, stack: VecDeque::new() };
        Schedule {
            board: S::Size::filled(L::splat(0), task.puzzles[0].layout().cells()),
            sweeper,
            task,
            lanes: std::iter::repeat_with(lane).take(L::WIDTH).collect(),
            busy: 0,
            open: L::splat(0),
            slack: L::splat(0),
            jobs: Vec::with_capacity(task.puzzles.len()),
            tallies: vec![Tally::default(); task.puzzles.len()],
        }
    }

    /// Makes some sweeps and checks the limits. Returns false once all is done.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        for _ in 0..SWEEPS_PER_CHECK {
            self.fill_idle_lanes();
            if self.busy == 0 {
                return false;
            }
            self.step();
        }
        self.check_limits();
        true
    }

    #[inline(always)]
    pub fn finish(mut self) -> (Vec<Tally>, GuessStats) {
        while self.advance() {}
        for (job, tally) in self.jobs.iter().zip(&mut self.tallies).filter(|_| self.task.goal.keep) {
            if tally.count > 1 && S::BRIEF.is_some_and(|brief| job.dead_ends > brief.alone) {
                tally.stop = Some(Stop::Effort);
            }
        }
        let guesses = self.guesses();
        (self.tallies, GuessStats { guesses })
    }

    pub fn guesses(&self) -> u64 {
        self.jobs.iter().map(|job| job.guesses).sum()
    }

    /// Takes a lone puzzle back to its root, if it has shown no solution. Only the sweeper remembers.
    #[inline(always)]
    pub fn restart(&mut self) {
        if self.busy != 0 && self.tallies[0].count == 0 {
            self.busy.ones().for_each(|lane| self.release(lane));
            self.start_at_root(0, 0);
        }
    }

    /// Sweeps, then guesses in each lane that has stalled and backtracks in each that has ended.
    #[inline(always)]
    fn step(&mut self) {
        let (failed, open) = self.sweeper.sweep(&mut self.board, self.busy);
        let complete = open.zero_lanes() & !failed & self.busy;
        if complete != 0 {
            for lane in self.sweeper.holds(&self.board, complete).ones() {
                // A solution in an earlier lane can end this one's work.
                if self.busy.has(lane) {
                    self.record(lane);
                }
            }
        }
        let stalled = self.open.saturating_minus(open.plus(self.slack)).zero_lanes() & !(failed | complete) & self.busy;
        self.open = open;
        if stalled != 0 {
            self.sweeper.choose(&self.board);
        }
        for lane in stalled.ones() {
            self.guess(lane);
        }
        for lane in ((failed | complete) & self.busy).ones() {
            self.backtrack(lane);
        }
    }

    /// Tries one digit of a cell, and stacks the rest. Nodes are filled and read in place,
    /// since a wide copy of narrow stores would stall.
    #[inline(always)]
    fn guess(&mut self, index: usize) {
        let (cell, bit) = self.sweeper.guess(&self.board, index);
        let lane = &mut self.lanes[index];
        let TreePath { turns, next } = lane.path;
        lane.path.next >>= 1;
        let open = *self.open.lane(index) - 1;
        (*self.open.lane_mut(index), *self.slack.lane_mut(index)) = (open, if turns == 0 { S::SLACK } else { 0 });
        lane.stack.push_back(OpenBranch {
            cells: S::Size::filled(0, self.board.as_ref().len()),
            open,
            cell: cell as u16,
            path: TreePath { turns: turns | next, next: next >> 1 },
        });
        if let Some(OpenBranch { cells, .. }) = lane.stack.back_mut() {
            S::Size::read(&self.board, index, cells);
            cells.as_mut()[cell] &= !bit;
            *self.board.as_mut()[cell].lane_mut(index) = bit;
        }
        self.jobs[lane.job].guesses += 1;
    }

    #[inline(always)]
    fn backtrack(&mut self, index: usize) {
        let lane = &mut self.lanes[index];
        if let Some(brief) = S::BRIEF.filter(|_| self.busy.has(index) && !lane.stack.is_empty()) {
            let job = lane.job;
            self.jobs[job].dead_ends += 1;
            if self.jobs[job].dead_ends * self.board.as_ref().len() as u64 > brief.most {
                self.tallies[job].stop = Some(Stop::Effort);
                return self.cut(job, 0);
            }
        }
        match lane.stack.back().filter(|node| self.jobs[lane.job].wants(node.path)) {
            Some(node) => {
                S::Size::write(&mut self.board, index, &node.cells);
                self.sweeper.resume(index, node.cell.into());
                (*self.open.lane_mut(index), *self.slack.lane_mut(index)) = (node.open, 0);
                lane.path = node.path;
                lane.stack.truncate(lane.stack.len() - 1);
            }
            None => self.release(index),
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, job: usize, node: &OpenBranch<Cells<S, L, u16>>) {
        if self.jobs[job].wants(node.path) {
            S::Size::write(&mut self.board, lane, &node.cells);
            self.sweeper.resume(lane, node.cell.into());
            (self.lanes[lane].job, self.lanes[lane].path) = (job, node.path);
            (*self.open.lane_mut(lane), *self.slack.lane_mut(lane)) = (node.open, 0);
            self.busy |= 1 << lane;
        }
    }

    fn release(&mut self, lane: usize) {
        self.lanes[lane].stack.clear();
        self.busy &= !(1 << lane);
    }

    /// Counts the lane's solution. Those kept are the first in tree order, whichever lane came
    /// to them first.
    #[inline(always)]
    fn record(&mut self, lane: usize) {
        let Lane { job, path, .. } = self.lanes[lane];
        let goal = self.task.goal;
        if goal.keep {
            let digits = digits_of(S::Size::position(&self.board, lane).as_ref());
            let (tally, found_at) = (&mut self.tallies[job], &mut self.jobs[job].found_at);
            let slot = tally.count.min(goal.limit - 1) as usize;
            (tally.solutions[slot], found_at[slot]) = (Some(digits), path.turns);
            if slot == 1 && found_at[1] < found_at[0] {
                tally.solutions.swap(0, 1);
                found_at.swap(0, 1);
            }
        }
        let count = &mut self.tallies[job].count;
        *count = goal.limit.min(*count + 1);
        if *count == goal.limit {
            self.cut(
                job,
                if goal.keep && S::IS_ORDERED { self.jobs[job].found_at[goal.limit as usize - 1] } else { 0 },
            );
        }
    }

    fn cut(&mut self, job: usize, cutoff: u64) {
        self.jobs[job].cutoff = Some(cutoff);
        for lane in self.busy.ones() {
            if self.lanes[lane].job == job && !self.jobs[job].wants(self.lanes[lane].path) {
                self.release(lane);
            }
        }
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self) {
        let mut donors = self.busy;
        for lane in (u32::below(L::WIDTH) & !self.busy).ones() {
            while !self.busy.has(lane) && self.jobs.len() < self.task.puzzles.len() {
                self.load(lane);
            }
            // The oldest branch of a stack is likely the largest.
            while !self.busy.has(lane) && donors != 0 {
                let donor = &mut self.lanes[donors.lowest()];
                donors = donors.without_lowest();
                let shares = S::BRIEF.is_none_or(|brief| self.jobs[donor.job].dead_ends > brief.alone);
                if shares && donor.stack.front().is_some_and(|node| node.path.next != 0) {
                    let job = donor.job;
                    if let Some(node) = donor.stack.pop_front() {
                        self.start(lane, job, &node);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, lane: usize) {
        let job = self.jobs.len();
        let budget = self.task.limits.start();
        self.tallies[job].stop = budget.check().err();
        let next_audit = S::FIRST_AUDIT;
        self.jobs.push(PuzzleSearch { budget, guesses: 0, dead_ends: 0, next_audit, found_at: [0; 2], cutoff: None });
        if self.tallies[job].stop.is_none() {
            self.start_at_root(lane, job);
        }
    }

    #[inline(always)]
    fn start_at_root(&mut self, lane: usize, job: usize) {
        let (size, path) = (self.board.as_ref().len(), TreePath { turns: 0, next: 1 << 63 });
        let mut root = OpenBranch { cells: S::Size::filled(0, size), open: size as u16, cell: 0, path };
        write_root(self.task.puzzles[job], root.cells.as_mut());
        self.start(lane, job, &root);
    }

    #[cold]
    fn check_limits(&mut self) {
        for lane in self.busy.ones() {
            let job = self.lanes[lane].job;
            let is_spent = self.jobs[job].guesses > self.task.patience.saturating_mul(self.tallies[job].count + 1);
            if !self.busy.has(lane) {
                continue;
            } else if let Some(stop) = self.jobs[job].budget.check().err().or(is_spent.then_some(Stop::Effort)) {
                let tally = &mut self.tallies[job];
                tally.stop = (tally.count < self.task.goal.limit).then_some(stop);
                self.cut(job, 0);
            } else if self.jobs[job].guesses > self.jobs[job].next_audit {
                self.audit(job);
            }
        }
    }

    /// Drops the nodes that the matcher refutes. The sweep sees no large Hall set, and could
    /// search beneath a violated one for years.
    fn audit(&mut self, job: usize) {
        self.jobs[job].next_audit = self.jobs[job].guesses.saturating_mul(2);
        let (layout, budget) = (self.task.puzzles[job].layout(), &self.jobs[job].budget.clone());
        let is_viable = |cells: &Cells<S, L, u16>| {
            let candidates = cells.as_ref().iter().copied().map(u32::from).collect();
            Propagation::new(layout, candidates, Strength::ALL, budget).holds() != Ok(false)
        };
        for lane in self.busy.ones() {
            if self.lanes[lane].job == job {
                self.lanes[lane].stack.retain(|node| is_viable(&node.cells));
                if !is_viable(&S::Size::position(&self.board, lane)) {
                    self.backtrack(lane);
                }
            }
        }
    }
}
