//! The candidates that belong to some solution.

use super::{Answer, Solver, Uniqueness};
use crate::bits::Wide;
use crate::limit::Stop;
use crate::model::{DigitSet, Puzzle};
use crate::scheme::Fixpoint;
use crate::state;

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
        let mut seen: Vec<DigitSet> = first.digits().iter().map(|&digit| [digit].into()).collect();
        let mut possible: Vec<DigitSet> = state::opening::<Wide>(puzzle).into_iter().map(DigitSet::from_mask).collect();
        let mut seed = self.plan.seed;
        for cell in 0..seen.len() {
            while !(possible[cell] - seen[cell]).is_empty() {
                let mut marks = possible.clone();
                marks[cell] = possible[cell] - seen[cell];
                // A new seed gives a solution far from the last, which shows more candidates at once.
                seed = seed.wrapping_add(1);
                let Ok(trial) = puzzle.clone().with_marks(marks) else { return Fixpoint::Unknown(Stop::Fault) };
                match self.clone().first(true).seed(seed).limits(budget.remaining()).solve(&trial) {
                    Answer::Solved(other, _) => {
                        seen.iter_mut().zip(other.digits()).for_each(|(seen, &digit)| seen.insert(digit))
                    }
                    Answer::Unsatisfiable(_) => possible[cell] = seen[cell],
                    Answer::Unknown(stop) => return Fixpoint::Unknown(stop),
                }
            }
        }
        if seen.iter().all(|digits| digits.len() == 1) { Fixpoint::Solved(first) } else { Fixpoint::Open(seen) }
    }
}
