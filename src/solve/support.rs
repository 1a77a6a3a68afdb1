//! The candidates that belong to some solution.

use std::cell::{LazyCell, RefCell};

use super::{Answer, Solver, Uniqueness};
use crate::bits::{Mask, Wide};
use crate::limit::Stop;
use crate::model::{DigitSet, Puzzle, Solution};
use crate::scheme::Fixpoint;
use crate::search::{Route, Tally, bitboard};
use crate::state;

/// Once the questions about single cells have taken this much work, a list of all solutions gets half as much as they do.
const BEFORE_LISTING: u64 = 4_000_000;

impl Solver {
    /// Keeps just the candidates that some solution has. The time limit holds for all the searches together.
    ///
    /// ```
    /// let puzzle = hallset::parse("1234341221..43..")?;
    /// assert_eq!(hallset::Solver::new().true_candidates(&puzzle).candidates_left(), 0);
    /// # Ok::<(), hallset::ReadError>(())
    /// ```
    pub fn true_candidates(&self, puzzle: &Puzzle) -> Fixpoint {
        let budget = &self.plan.limits.start();
        let first = match self.clone().first(false).solve(puzzle) {
            Answer::Solved(only, Uniqueness::Unique) => return Fixpoint::Solved(only),
            Answer::Solved(first, _) => first,
            Answer::Unsatisfiable(why) => return Fixpoint::Unsatisfiable(why),
            Answer::Unknown(stop) => return Fixpoint::Unknown(stop),
        };
        let seen = RefCell::new(vec![DigitSet::EMPTY; first.digits().len()]);
        let note = |solution: &Solution| {
            seen.borrow_mut().iter_mut().zip(solution.digits()).for_each(|(seen, &digit)| seen.insert(digit))
        };
        note(&first);
        let mut possible: Vec<DigitSet> = state::opening::<Wide>(puzzle).into_iter().map(DigitSet::from_mask).collect();
        let tight = LazyCell::new(|| puzzle.tightened());
        let (mut seed, mut work, mut listing) = (self.plan.seed, 0, None);
        'cells: for cell in 0..possible.len() {
            while !(possible[cell] - seen.borrow()[cell]).is_empty() {
                let mut marks = possible.clone();
                marks[cell] = possible[cell] - seen.borrow()[cell];
                // A new seed gives a solution far from the last, which shows more candidates at once.
                seed = seed.wrapping_add(1);
                let Ok(trial) = puzzle.clone().with_marks(marks) else { return Fixpoint::Unknown(Stop::Fault) };
                let solver = self.clone().first(true).seed(seed).limits(budget.remaining());
                let (answer, stats) = solver.solve_with_stats(&trial);
                match answer {
                    Answer::Solved(other, _) => note(&other),
                    Answer::Unsatisfiable(_) => possible[cell] = seen.borrow()[cell],
                    Answer::Unknown(stop) => return Fixpoint::Unknown(stop),
                }
                // With few solutions, each question would search the same tree again.
                work += stats.work;
                if work > BEFORE_LISTING && self.plan.route == Route::Auto && bitboard::suits(puzzle.layout()) {
                    let found = |tally: &mut Tally, cells: &[u32]| {
                        let solution = puzzle.verify(cells.iter().map(|set| set.least()).collect());
                        tally.stop = solution.inspect(note).is_none().then_some(Stop::Fault);
                        tally.stop.is_none()
                    };
                    let listing = listing.get_or_insert_with(|| bitboard::visit(&tight, 0, budget, found));
                    match listing(work / 2 / bitboard::GUESS).0.stop {
                        None => break 'cells,
                        Some(Stop::Effort) => {}
                        Some(stop) => return Fixpoint::Unknown(stop),
                    }
                }
            }
        }
        let seen = seen.take();
        if seen.iter().all(|digits| digits.len() == 1) { Fixpoint::Solved(first) } else { Fixpoint::Open(seen) }
    }
}
