//! Guesses for any layout: in the cell with the fewest candidates for its weight.
//!
//! The lanes that share a puzzle's tree also share the weights, which tell what has had to do with failures.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Task;
use super::blame::Blame;
use super::board::Size;
use super::lanes::Lanes;
use super::schedule::{Brief, Guess, Schedule, Sweeper};
use crate::bits::Mask;
use crate::limit::Stop;
use crate::model::Layout;
use crate::search::{GuessStats, Tally};

/// The search starts again after so many guesses, so that weights choose the top of its tree too.
const RESTARTS: [u64; 3] = [2_000, 6_000, 14_000];
/// A failure adds 1 to the weight of each cell of what failed, and this to that of the last guess.
const GUESS_WEIGHT: u64 = 2;
/// A weight is divided by the cell's number of candidates to the power 1.6. These are the logarithms of
/// that, in eighths of a doubling, by the number of candidates less one.
const HANDICAPS: [u8; 16] = [0, 0, 7, 12, 16, 20, 23, 25, 27, 30, 31, 33, 35, 36, 37, 38];
/// The most that the logarithm of a weight can be.
const HEAVIEST: u16 = 480;

type Board<P, L> = <<P as Pruner<L>>::Size as Size>::Cells<L>;

/// The rules of a layout, in all lanes at once.
pub(super) trait Pruner<L: Copy> {
    type Size: Size;

    fn new(layout: &Layout) -> Self;

    /// One round of pruning. What is left in a lane that fails means nothing.
    fn prune(&mut self, board: &mut Board<Self, L>, blame: &mut Blame);

    /// Of lanes with no open cell, fails those that hold no solution.
    fn confirm(&mut self, board: &Board<Self, L>, blame: &mut Blame);

    /// The bit of the digit to try first.
    fn first_of(digits: u16) -> u16;
}

/// Unless it is `WEIGHTED`, all cells weigh the same, so that the lanes may have different puzzles.
pub(super) struct Guided<L, P, const WEIGHTED: bool> {
    pruner: P,
    blame: Blame,
    /// Each lane's best cell, and the cell of its last guess.
    best: L,
    last_guesses: [usize; 32],
}

impl<L: Lanes, P: Pruner<L>, const WEIGHTED: bool> Guided<L, P, WEIGHTED> {
    #[inline(always)]
    pub fn new(layout: &Layout) -> Self {
        let mut weights = vec![1; layout.cells()];
        let stated = layout.primitives().stated().flat_map(|index| layout.primitives()[index].cells());
        stated.for_each(|cell| weights[cell] += 1);
        Guided { pruner: P::new(layout), blame: Blame { weights, alive: 0 }, best: L::splat(0), last_guesses: [0; 32] }
    }
}

impl<L: Lanes, P: Pruner<L>, const WEIGHTED: bool> Sweeper<L> for Guided<L, P, WEIGHTED> {
    type Size = P::Size;
    const IS_ORDERED: bool = false;
    const FIRST_AUDIT: u64 = 1 << 20;
    const SLACK: u16 = if WEIGHTED { 0 } else { 2 };
    const BRIEF: Option<Brief> = if WEIGHTED { None } else { Some(Brief { alone: 2, most: 10_000 }) };

    #[inline(always)]
    fn sweep(&mut self, board: &mut Board<P, L>, busy: u32) -> (u32, L) {
        self.blame.alive = busy;
        self.pruner.prune(board, &mut self.blame);
        self.blame.notice_empty(board.as_ref());
        let (failed, mut open) = (busy & !self.blame.alive, L::splat(0));
        for lane in failed.ones().filter(|_| WEIGHTED) {
            self.blame.weights[self.last_guesses[lane]] += GUESS_WEIGHT;
        }
        for cell in board.as_ref() {
            open = open.plus(cell.without_lowest().min(L::splat(1)));
        }
        (failed, open)
    }

    #[inline(always)]
    fn holds(&mut self, board: &Board<P, L>, lanes: u32) -> u32 {
        self.blame.alive = lanes;
        self.pruner.confirm(board, &mut self.blame);
        self.blame.alive
    }

    #[inline(always)]
    fn choose(&mut self, board: &Board<P, L>) {
        let (mut best, mut least, mut index) = (L::splat(0), L::splat(u16::MAX), L::splat(0));
        for (cell, &weight) in board.as_ref().iter().zip(&self.blame.weights) {
            let rivals = cell.without_lowest().count();
            let lightness = L::splat(HEAVIEST - if WEIGHTED { logarithm(weight) } else { 0 });
            let rank = L::splat(u16::MAX).if_zero_else(rivals, rivals.look_up(HANDICAPS).plus(lightness));
            best = best.if_zero_else(least.saturating_minus(rank), index);
            (least, index) = (least.min(rank), index.plus(L::splat(1)));
        }
        self.best = best;
    }

    #[inline(always)]
    fn guess(&mut self, board: &Board<P, L>, lane: usize) -> Guess {
        let cell = usize::from(*self.best.lane(lane));
        self.last_guesses[lane] = cell;
        (cell, P::first_of(*board.as_ref()[cell].lane(lane)))
    }

    #[inline(always)]
    fn resume(&mut self, lane: usize, cell: usize) {
        self.last_guesses[lane] = cell;
    }
}

/// In eighths of a doubling, read from a float's exponent.
#[inline(always)]
fn logarithm(weight: u64) -> u16 {
    (((weight as i64 as f32).to_bits() - 1f32.to_bits()) >> 20).min(HEAVIEST.into()) as u16
}

/// One puzzle's search in all lanes.
pub(super) struct SharedSearch<'a, L: Lanes, P: Pruner<L>>(Schedule<'a, L, Guided<L, P, true>>);

impl<'a, L: Lanes, P: Pruner<L>> SharedSearch<'a, L, P> {
    #[inline(always)]
    pub fn new(task: Task<'a>, seed: u64) -> Self {
        let (mut sweeper, mut rng) = (Guided::new(task.puzzles[0].layout()), Pcg64Mcg::seed_from_u64(seed));
        sweeper.blame.weights.iter_mut().filter(|_| seed != 0).for_each(|weight| *weight += rng.random_range(0..4));
        SharedSearch(Schedule::new(task, sweeper))
    }

    /// As a [`Resumable`](crate::search::Resumable) does.
    #[inline(always)]
    pub fn run(&mut self, patience: u64) -> (Tally, GuessStats) {
        let (schedule, mut is_open) = (&mut self.0, true);
        while is_open && schedule.guesses() < patience.saturating_mul(schedule.tallies[0].count + 1) {
            let before = schedule.guesses();
            is_open = schedule.advance();
            if RESTARTS.iter().any(|restart| (before..schedule.guesses()).contains(restart)) {
                schedule.restart();
            }
        }
        let tally = schedule.tallies[0].clone();
        let stop = tally.stop.or(is_open.then_some(Stop::Effort));
        (Tally { stop, ..tally }, GuessStats { guesses: schedule.guesses() })
    }
}

/// A [`SharedSearch`] in a box. It is a macro so that the closure has its caller's instruction set.
macro_rules! resumable {
    ($lanes:ty, $pruner:ident, $task:expr, $seed:expr) => {{
        let mut search = guided::SharedSearch::<$lanes, $pruner<$lanes>>::new($task, $seed);
        Box::new(move |patience| search.run(patience))
    }};
}
pub(super) use resumable;
