//! What a search is after, and what it found.

use super::GuessStats;
use crate::limit::Stop;
use crate::model::Digit;

/// What a search is after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// Stop at this many solutions. At least 1.
    pub limit: u64,
    /// Whether the solutions are wanted, or only their number. The limit is then at most 2.
    pub keep: bool,
}

/// What a search found. Its solutions have not been verified yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// At most the goal's limit. Exact if below it and there was no stop.
    pub count: u64,
    pub solutions: [Option<Vec<Digit>>; 2],
    pub stop: Option<Stop>,
}

/// A search that can pause. It goes on until it has made so many guesses for each solution, the next included,
/// and returns what it has found and guessed since it began.
pub(crate) type Resumable<'a> = Box<dyn FnMut(u64) -> (Tally, GuessStats) + 'a>;

impl Tally {
    /// That of a search that has found nothing, and should be handed on.
    pub(super) const STALLED: Tally = Tally { count: 0, solutions: [None, None], stop: Some(Stop::Effort) };

    pub(super) fn is_stalled(&self) -> bool {
        self.stop == Some(Stop::Effort)
    }

    /// The result of a `later` search that started afresh. A limit must not lose what was found before it.
    pub(super) fn then(self, later: Tally) -> Tally {
        if later.stop.is_some() && self.count > later.count { Tally { stop: later.stop, ..self } } else { later }
    }

    /// Counts a solution, unless it is the one that is kept already.
    pub(super) fn add_if_new(&mut self, goal: Goal, digits: impl FnOnce() -> Vec<Digit>) {
        if goal.keep {
            let digits = Some(digits());
            if digits == self.solutions[0] {
                return;
            }
            self.solutions[self.count as usize] = digits;
        }
        self.count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_keeps_the_solution_from_before_the_handover() {
        let before = Tally { count: 1, solutions: [Some(vec![1]), None], stop: Some(Stop::Effort) };
        let late = Tally { stop: Some(Stop::Time), ..Tally::default() };
        assert_eq!(before.clone().then(late), Tally { stop: Some(Stop::Time), ..before.clone() });

        let complete = Tally { stop: None, ..before.clone() };
        assert_eq!(before.then(complete.clone()), complete);
    }
}
