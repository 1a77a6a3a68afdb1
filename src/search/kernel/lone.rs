//! The search of one classic 9×9 by itself, with [a box in each lane](super::boxes).
//!
//! An easy puzzle has no branches to share, so it would leave all lanes but one idle. This search has the
//! same sweeps and guesses as theirs, and so finds the same solutions.

use super::boxes::{board_of, has_zero, is_whole, is_zero, position_of, slot};
use super::classic::{SLACK, Survey, ranked};
use super::lanes::{ALL, Square, three};
use super::sweep::{Band, sweep_band};
use super::task::{digits_of, write_root};
use super::{GuessStats, Tally, Task};
use crate::limit::Stop;

/// After so many dead ends and solutions, the tree is wide enough for the lanes.
const MOST_ENDS: usize = 24;

/// All three bands, or all three stacks.
#[derive(Clone, Copy)]
struct Bands<const STACK: bool>;

impl<L: Square, const STACK: bool> Band<L> for Bands<STACK> {
    const BOXES: usize = 1;

    #[inline(always)]
    fn cell(self, line: usize, _: usize, place: usize) -> usize {
        if STACK { place * 3 + line } else { line * 3 + place }
    }

    #[inline(always)]
    fn beside([boxes, ..]: [L; 3], _: usize) -> [L; 2] {
        if STACK { [boxes.up(), boxes.up().up()] } else { [boxes.left(), boxes.left().left()] }
    }
}

/// It stalls if the puzzle proves hard.
#[inline(always)]
pub(super) fn search<L: Square>(Task { puzzles, goal, limits, .. }: Task) -> (Tally, GuessStats) {
    let (mut tally, mut stats) =
        (Tally { stop: limits.start().check().err(), ..Tally::default() }, GuessStats::default());
    let mut root = [0; 81];
    write_root(puzzles[0], &mut root);
    let (mut board, mut stack) = (board_of::<L>(&root), Vec::with_capacity(16));
    let (mut before, mut slack, mut ends) = (81, 0, 0);
    while tally.stop.is_none() {
        match sweep(&mut board) {
            Some((open @ 1.., _)) if before > open + slack => before = open,
            Some((open @ 1.., rank)) => {
                let ((vector, lane), mut rest) = (slot(ranked(rank)), board);
                let digits = *board[vector].lane(lane);
                *rest[vector].lane_mut(lane) = digits & (digits - 1);
                *board[vector].lane_mut(lane) = digits & digits.wrapping_neg();
                stack.push((rest, open - 1));
                (before, slack) = (open - 1, if ends == 0 { SLACK } else { 0 });
                stats.guesses += 1;
            }
            end => {
                if end.is_some() && is_whole(&board) {
                    tally.add_if_new(goal, || digits_of(&position_of(&board)));
                }
                let Some(branch) = stack.pop().filter(|_| tally.count < goal.limit) else { break };
                ((board, before), slack, ends) = (branch, 0, ends + 1);
                tally.stop = (ends > MOST_ENDS).then_some(Stop::Effort);
            }
        }
    }
    (tally, stats)
}

/// The number of open cells, and the rank of the best. `None` is a contradiction.
#[inline(always)]
fn sweep<L: Square>(board: &mut [L; 9]) -> Option<(u16, u16)> {
    let (mut across, mut down, mut survey) = ([[L::splat(0); 3]; 3], [[L::splat(0); 3]; 3], Survey::new());
    let placeable = sweep_band(Bands::<false>, board, &mut across) & sweep_band(Bands::<true>, board, &mut down);
    let corners = L::of([0, 3, 6, 0, 27, 30, 33, 0, 54, 57, 60, 0, 0, 0, 0, 0]);
    three!(i => three!(k => {
        survey.add(board[i * 3 + k], across[i][0] & down[k][0], corners.plus(L::splat((i * 9 + k) as u16)));
    }));
    let holds = is_zero(L::splat(ALL).without(placeable)) && !has_zero(survey.smallest);
    let in_rows = survey.weight.plus(survey.weight.left()).plus(survey.weight.left().left());
    let weight = in_rows.plus(in_rows.up()).plus(in_rows.up().up());
    if holds { Some((*weight.lane(0) - 81, survey.best.least())) } else { None }
}
