//! The kernel on one grid with clues: sums, pairs, sets of digits and further units.
//!
//! Every sweep prunes every clue, a little less than its propagator would. That takes a few times as
//! many guesses as the bitboards, each at a small part of the cost. The lanes share the puzzle's tree, and
//! the weights that tell which cells have had to do with failures.

mod compile;
mod digits;
mod prune;

pub(crate) use compile::suits_clues;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Task;
use super::board::LaneGrid;
use super::lanes::Lanes;
use super::schedule::{Guess, INDEX_BITS, Schedule, Sweeper};
use crate::bits::Mask;
use crate::limit::Stop;
use crate::search::{GuessStats, Tally};
use prune::Pruner;

/// The search starts again after so many guesses, so that weights choose the top of its tree too.
const RESTARTS: [u64; 3] = [2_000, 6_000, 14_000];
/// A failure adds 1 to the weight of each cell of what failed, and this to that of the last guess.
const GUESS_WEIGHT: u64 = 2;
/// A weight is divided by the cell's number of candidates to the power 1.6. These are the logarithms of
/// that, in eighths of a doubling, from two candidates on.
const HANDICAPS: [u8; 16] = [0, 0, 0, 7, 12, 16, 20, 23, 25, 27, 0, 0, 0, 0, 0, 0];

pub(super) struct ClueSearch<'a, L>(Schedule<'a, L, WithClues<L>>);

impl<'a, L: Lanes> ClueSearch<'a, L> {
    #[inline(always)]
    pub fn new(task: Task<'a>, seed: u64) -> Self {
        let (mut pruner, mut rng) = (Pruner::new(task.puzzles[0].layout()), Pcg64Mcg::seed_from_u64(seed));
        pruner.blame.weights.iter_mut().filter(|_| seed != 0).for_each(|weight| *weight += rng.random_range(0..4));
        ClueSearch(Schedule::new(task, WithClues { pruner, best: L::splat(0), last_guesses: [0; 32] }))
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

struct WithClues<L> {
    pruner: Pruner<L>,
    /// The rank of each lane's best cell.
    best: L,
    /// The cell of each lane's last guess.
    last_guesses: [usize; 32],
}

impl<L: Lanes> Sweeper<L> for WithClues<L> {
    const IS_ORDERED: bool = false;
    const FIRST_AUDIT: u64 = 1 << 20;
    const SLACK: u16 = 0;

    #[inline(always)]
    fn sweep(&mut self, board: &mut LaneGrid<L>, busy: u32) -> (u32, L) {
        let failed = self.pruner.prune(board, busy);
        let weights = &mut self.pruner.blame.weights;
        failed.ones().for_each(|lane| weights[self.last_guesses[lane]] += GUESS_WEIGHT);
        let (mut best, mut open, one) = (L::splat(u16::MAX), L::splat(0), L::splat(1));
        for (index, cell) in board.cells.iter().enumerate() {
            let count = cell.count();
            let (rivals, lightness) = (count.saturating_minus(one), 480 - logarithm(weights[index]));
            let rank = count.look_up(HANDICAPS).plus(L::splat(lightness)).shift_left(INDEX_BITS);
            best = best.if_zero_else(rivals, best.min(rank | L::splat(index as u16)));
            open = open.plus(rivals.min(one));
        }
        self.best = best;
        (failed, open)
    }

    /// A sweep of fixed cells removes nothing, or else fails.
    #[inline(always)]
    fn holds(&mut self, board: &mut LaneGrid<L>, lanes: u32) -> u32 {
        let mut copy = LaneGrid { ..*board };
        lanes & board.whole_units() & !self.pruner.prune(&mut copy, lanes)
    }

    /// The digit that is furthest from the middle goes first, since it says most about a sum.
    #[inline(always)]
    fn guess(&mut self, board: &LaneGrid<L>, lane: usize) -> Guess {
        let cell = usize::from(*self.best.lane(lane)) % (1 << INDEX_BITS);
        let digits = u32::from(*board.cells[cell].lane(lane));
        self.last_guesses[lane] = cell;
        (cell, 1 << if digits.least() + digits.greatest() > 9 { digits.highest() } else { digits.lowest() })
    }

    #[inline(always)]
    fn resume(&mut self, lane: usize, cell: usize) {
        self.last_guesses[lane] = cell;
    }
}

/// In eighths of a doubling, read from a float's exponent. It is at most 480.
#[inline(always)]
fn logarithm(weight: u64) -> u16 {
    (((weight as i64 as f32).to_bits() - 1f32.to_bits()) >> 20).min(480) as u16
}
