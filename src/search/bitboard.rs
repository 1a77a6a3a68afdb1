//! Depth-first search on [`Bitboards`], for a small grid with clues.

use super::weights::Weights;
use super::{Goal, GuessStats, Tally};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::{Layout, Puzzle};
use crate::propagate::bitboards::{Bitboards, Snapshot};
use crate::state;
use crate::step::Candidate;

const GUESSES_PER_CHECK: u64 = 32;

/// Without clues, the matcher is worth its cost.
pub(crate) fn suits(layout: &Layout) -> bool {
    !layout.has_only_units() && Bitboards::suits(layout)
}

/// `patience` is the guesses allowed for each solution, the next included.
pub(crate) fn search(puzzle: &Puzzle, goal: Goal, patience: u64, seed: u64, budget: &Budget) -> (Tally, GuessStats) {
    let layout = puzzle.layout();
    let (mut boards, mut weights) = (Bitboards::new(layout, &state::opening(puzzle)), Weights::new(layout, seed));
    let (mut tally, mut stats, mut last) = (Tally::default(), GuessStats::default(), None);
    let mut guesses: Vec<(Candidate, Snapshot)> = Vec::with_capacity(32);
    while tally.count < goal.limit {
        match boards.run().map(|()| {
            weights.choose(&boards.now().cells[..layout.cells()], |unit, digit| boards.places(unit, digit).count())
        }) {
            Err(failure) => weights.blame(failure, last),
            Ok(None) => {
                tally.add_if_new(goal, || boards.now().cells[..layout.cells()].iter().map(|set| set.least()).collect())
            }
            Ok(Some(guess)) => {
                if stats.guesses >= patience.saturating_mul(tally.count + 1) {
                    tally.stop = Some(Stop::Effort);
                } else if stats.guesses.is_multiple_of(GUESSES_PER_CHECK) {
                    tally.stop = budget.check().err();
                }
                if tally.stop.is_some() {
                    break;
                }
                stats.guesses += 1;
                guesses.push((*last.insert(guess), *boards.now()));
                boards.remove(guess.cell, !u32::digit(guess.digit));
                continue;
            }
        }
        let Some((guess, snapshot)) = guesses.last() else { break };
        boards.restore(snapshot);
        boards.remove(guess.cell, u32::digit(last.insert(*guess).digit));
        guesses.truncate(guesses.len() - 1);
    }
    (tally, stats)
}
