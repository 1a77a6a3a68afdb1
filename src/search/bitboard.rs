//! Depth-first search on [`Bitboards`], for a small grid with clues.

use super::weights::Weights;
use super::{Goal, GuessStats, Resumable, Tally};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::{Layout, Puzzle};
use crate::propagate::bitboards::{Bitboards, Snapshot};
use crate::state;
use crate::step::Candidate;

/// What a guess costs in the learner's units of work.
pub(crate) const GUESS: u64 = 2_000;
const GUESSES_PER_CHECK: u64 = 32;

/// Without clues, the matcher is worth its cost.
pub(crate) fn suits(layout: &Layout) -> bool {
    !layout.has_only_units() && Bitboards::suits(layout)
}

pub(crate) fn search<'a>(puzzle: &'a Puzzle, goal: Goal, seed: u64, budget: &'a Budget) -> Resumable<'a> {
    visit(puzzle, seed, budget, move |tally, cells| {
        tally.add_if_new(goal, || cells.iter().map(|set| set.least()).collect());
        tally.count < goal.limit
    })
}

/// Shows `found` the tally and the cells of each solution, for as long as it returns true.
pub(crate) fn visit<'a>(
    puzzle: &'a Puzzle,
    seed: u64,
    budget: &'a Budget,
    mut found: impl FnMut(&mut Tally, &[u32]) -> bool + 'a,
) -> Resumable<'a> {
    let layout = puzzle.layout();
    let (mut boards, mut weights) = (Bitboards::new(layout, &state::opening(puzzle)), Weights::new(layout, seed));
    let (mut tally, mut stats, mut last) = (Tally::default(), GuessStats::default(), None);
    let mut guesses: Vec<(Candidate, Snapshot)> = Vec::with_capacity(32);
    Box::new(move |patience| {
        loop {
            let (outcome, cells) = (boards.run(), &boards.now().cells[..layout.cells()]);
            match outcome.map(|()| weights.choose(cells, |unit, digit| boards.places(unit, digit).count())) {
                Err(failure) => weights.blame(failure, last),
                Ok(None) if found(&mut tally, cells) => {}
                Ok(None) => break,
                Ok(Some(guess)) => {
                    let is_spent = stats.guesses >= patience.saturating_mul(tally.count + 1);
                    let late = || stats.guesses.is_multiple_of(GUESSES_PER_CHECK).then(|| budget.check().err())?;
                    if let stop @ Some(_) = is_spent.then_some(Stop::Effort).or_else(late) {
                        return (Tally { stop, ..tally.clone() }, stats);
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
        (std::mem::take(&mut tally), stats)
    })
}
