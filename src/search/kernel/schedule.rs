//! Keeps the lanes busy: guesses, backtracks, loads the next puzzle, and at the end of a
//! batch lets idle lanes take over branches of the puzzles that are left.

use std::collections::VecDeque;

use super::Task;
use super::branch::{Choice, Choices};
use super::lanes::{ALL, Lanes};
use super::sweep::Board;
use crate::bits::Mask;
use crate::limit::Clock;
use crate::model::Digit;
use crate::propagate::{Halt, Propagator, Strength};
use crate::search::Tally;

/// The limits are checked once in this many sweeps.
const SWEEPS_PER_CHECK: u32 = 64;
/// A puzzle's open nodes are shown to the matcher after this many guesses, and at each doubling.
const FIRST_AUDIT: u64 = 1 << 15;

/// A node's place in its search tree, ordered as a lone depth-first search would visit it.
#[derive(Clone, Copy)]
struct Path {
    /// One bit for each guess, from the top down: 1 where the guess was refuted.
    turns: u64,
    /// The bit for the next guess. Below 64 guesses it is 0, and nodes are no longer shared.
    next: u64,
}

/// A branch that waits its turn.
struct Node {
    cells: [u16; 81],
    path: Path,
}

struct Lane {
    job: usize,
    path: Path,
    stack: VecDeque<Node>,
}

/// The search of one puzzle, over one or more lanes.
struct Job<'a> {
    clock: Clock<'a>,
    guesses: u64,
    next_audit: u64,
    /// Where the solutions kept so far were found.
    found_at: [u64; 2],
    /// Nodes from here on cannot change the result.
    cutoff: Option<u64>,
}

struct Schedule<'a, L> {
    board: Board<L>,
    task: Task<'a>,
    lanes: Vec<Lane>,
    busy: u32,
    jobs: Vec<Job<'a>>,
    tallies: Vec<Tally>,
}

#[inline(always)]
pub(super) fn search<L: Lanes>(task: Task) -> Vec<Tally> {
    let lane = || Lane { job: 0, path: Path { turns: 0, next: 0 }, stack: VecDeque::new() };
    let mut schedule = Schedule::<L> {
        board: Board::new(),
        task,
        lanes: std::iter::repeat_with(lane).take(L::WIDTH).collect(),
        busy: 0,
        jobs: Vec::with_capacity(task.puzzles.len()),
        tallies: vec![Tally::default(); task.puzzles.len()],
    };
    let mut sweeps = 0u32;
    loop {
        schedule.fill_idle_lanes();
        if schedule.busy == 0 {
            return schedule.tallies;
        }
        let swept = schedule.board.sweep();
        let mut ended = swept.failed & schedule.busy;
        let quiet = swept.quiet & !swept.failed & schedule.busy;
        if quiet != 0 {
            let choices = Choices::of(&schedule.board);
            for lane in quiet.ones() {
                match choices.get(lane) {
                    // A solution in an earlier lane can end this one's work.
                    _ if !schedule.busy.has(lane) => continue,
                    Choice::Guess { cell } => {
                        schedule.guess(lane, cell);
                        continue;
                    }
                    Choice::Solved => schedule.record(lane),
                    Choice::Failed => {}
                }
                ended |= 1 << lane;
            }
        }
        for lane in (ended & schedule.busy).ones() {
            schedule.backtrack(lane);
        }
        sweeps = sweeps.wrapping_add(1);
        if sweeps.is_multiple_of(SWEEPS_PER_CHECK) {
            schedule.check_limits();
        }
    }
}

impl<L: Lanes> Schedule<'_, L> {
    #[inline(always)]
    fn read(&self, lane: usize) -> [u16; 81] {
        let mut cells = [0; 81];
        for (cell, vector) in cells.iter_mut().zip(&self.board.cells) {
            *cell = scalar(vector.lane(lane));
        }
        cells
    }

    #[inline(always)]
    fn write(&mut self, lane: usize, cells: &[u16; 81]) {
        for (vector, cell) in self.board.cells.iter_mut().zip(cells) {
            *vector.lane_mut(lane) = scalar(cell);
        }
    }

    /// Tries the cell's lowest digit, and stacks the rest.
    #[inline(always)]
    fn guess(&mut self, index: usize, cell: usize) {
        let mut cells = self.read(index);
        let rest = cells[cell] & (cells[cell] - 1);
        *self.board.cells[cell].lane_mut(index) ^= rest;
        cells[cell] = rest;
        let lane = &mut self.lanes[index];
        let Path { turns, next } = lane.path;
        lane.path.next >>= 1;
        lane.stack.push_back(Node { cells, path: Path { turns: turns | next, next: next >> 1 } });
        self.jobs[lane.job].guesses += 1;
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.lanes[lane].stack.pop_back() {
            Some(node) => self.resume(lane, self.lanes[lane].job, &node),
            None => self.busy &= !(1 << lane),
        }
    }

    #[inline(always)]
    fn resume(&mut self, lane: usize, job: usize, node: &Node) {
        if self.jobs[job].cutoff.is_some_and(|cutoff| node.path.turns >= cutoff) {
            return self.release(lane);
        }
        self.write(lane, &node.cells);
        (self.lanes[lane].job, self.lanes[lane].path) = (job, node.path);
        self.busy |= 1 << lane;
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
            let digits = self.read(lane).iter().map(|set| set.trailing_zeros() as Digit + 1).collect();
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
            self.cut(job, if goal.keep { self.jobs[job].found_at[goal.limit as usize - 1] } else { 0 });
        }
    }

    fn cut(&mut self, job: usize, cutoff: u64) {
        self.jobs[job].cutoff = Some(cutoff);
        for lane in self.busy.ones() {
            if self.lanes[lane].job == job && self.lanes[lane].path.turns >= cutoff {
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
                if donor.stack.front().is_some_and(|node| node.path.next != 0) {
                    let job = donor.job;
                    donor.stack.pop_front().into_iter().for_each(|node| self.resume(lane, job, &node));
                }
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, lane: usize) {
        let job = self.jobs.len();
        let clock = self.task.limits.start();
        self.jobs.push(Job { clock, guesses: 0, next_audit: FIRST_AUDIT, found_at: [0; 2], cutoff: None });
        self.tallies[job].stop = clock.check().err();
        if self.tallies[job].stop.is_some() {
            return;
        }
        let puzzle = self.task.puzzles[job];
        let mut cells = [0; 81];
        for (cell, &given) in cells.iter_mut().zip(puzzle.givens()) {
            *cell = if given == 0 { ALL } else { (1u32 << (given & 15) >> 1) as u16 };
        }
        for (cell, marks) in cells.iter_mut().zip(puzzle.marks().unwrap_or_default()) {
            *cell &= marks.mask::<u32>() as u16;
        }
        self.resume(lane, job, &Node { cells, path: Path { turns: 0, next: 1 << 63 } });
    }

    #[cold]
    fn check_limits(&mut self) {
        for lane in self.busy.ones() {
            let job = self.lanes[lane].job;
            if !self.busy.has(lane) {
                continue;
            } else if let Err(stop) = self.jobs[job].clock.check() {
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
        let (layout, clock) = (self.task.puzzles[job].layout(), self.jobs[job].clock);
        let is_viable = |cells: &[u16; 81]| {
            let mut propagator = Propagator::new(layout, cells.map(u32::from).to_vec(), Strength::ALL, clock);
            !matches!(propagator.run(), Err(Halt::Conflict(_)))
        };
        for lane in self.busy.ones() {
            if self.lanes[lane].job == job {
                self.lanes[lane].stack.retain(|node| is_viable(&node.cells));
                if !is_viable(&self.read(lane)) {
                    self.backtrack(lane);
                }
            }
        }
    }
}

/// A plain load. Left alone, the compiler moves a lane through vector inserts and extracts,
/// which are slower and compete with the sweep.
#[inline(always)]
fn scalar(value: &u16) -> u16 {
    // SAFETY: a reference is valid for reads.
    unsafe { std::ptr::read_volatile(value) }
}
