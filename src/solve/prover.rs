//! Many questions about one puzzle, each answered with all that was learnt before.

use std::sync::Arc;

use crate::limit::{Budget, Limits, Stop};
use crate::model::{Digit, Puzzle, Solution};
use crate::search::cover::Cover;
use crate::search::learn::{Learner, Lit, Resolution};

/// The clock is read after this much of the learner's work.
const WORK_PER_CHECK: u64 = 1 << 18;

/// Something to suppose about a cell, for one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    /// The cell holds the digit.
    Holds(usize, Digit),
    /// The cell does not hold the digit.
    Lacks(usize, Digit),
}

/// The answer of a [`Prover`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Assumed {
    /// A verified solution that agrees with every assumption.
    Solved(Solution),
    /// No solution agrees with these of the assumptions, which need not be a minimal set.
    Refuted(Vec<Assumption>),
    /// A limit came first.
    Unknown(Stop),
}

/// Solves one puzzle under changing assumptions, by clause learning.
///
/// ```
/// use hallset::{Assumed, Assumption::Holds, Grid, Limits, Prover, Puzzle};
///
/// let mut prover = Prover::new(Puzzle::empty(&Grid::classic(9)?));
/// let limits = Limits::default();
/// assert!(matches!(prover.solve(&[Holds(0, 5), Holds(40, 5)], &limits), Assumed::Solved(_)));
/// let clash = prover.solve(&[Holds(0, 5), Holds(40, 1), Holds(8, 5)], &limits);
/// assert_eq!(clash, Assumed::Refuted(vec![Holds(0, 5), Holds(8, 5)]));
/// # Ok::<(), hallset::ModelError>(())
/// ```
pub struct Prover {
    puzzle: Puzzle,
    /// Built for the first question, within its limits.
    engine: Option<(Arc<Cover>, Learner)>,
}

impl Prover {
    /// A prover that has learnt nothing yet.
    pub fn new(puzzle: Puzzle) -> Self {
        Prover { puzzle, engine: None }
    }

    /// Looks for a solution that agrees with all of `assumptions`. A cell or digit that the puzzle
    /// does not have is held by no solution.
    pub fn solve(&mut self, assumptions: &[Assumption], limits: &Limits) -> Assumed {
        self.try_solve(assumptions, &limits.start()).unwrap_or_else(Assumed::Unknown)
    }

    fn try_solve(&mut self, assumptions: &[Assumption], budget: &Budget) -> Result<Assumed, Stop> {
        let (cover, learner) = match &mut self.engine {
            Some(engine) => engine,
            none => {
                let Some(cover) = Cover::of(&self.puzzle, budget)?.map(Arc::new) else {
                    return Ok(Assumed::Refuted(Vec::new()));
                };
                none.insert((cover.clone(), Learner::new(&cover, true, 0, budget)?))
            }
        };
        if let Some(&false_one) = assumptions.iter().find(|assumption| assumption.on(cover) == Err(false)) {
            return Ok(Assumed::Refuted(vec![false_one]));
        }
        learner.assume(&assumptions.iter().flat_map(|assumption| assumption.on(cover)).collect::<Vec<_>>());
        loop {
            budget.check()?;
            match learner.run(learner.work() + WORK_PER_CHECK) {
                None => {}
                Some(Resolution::Refuted(core)) => {
                    let in_core = |assumption: &Assumption| assumption.on(cover).is_ok_and(|lit| core.contains(&lit));
                    return Ok(Assumed::Refuted(assumptions.iter().copied().filter(in_core).collect()));
                }
                Some(Resolution::Solved) => {
                    let agrees = |solution: &Solution| assumptions.iter().all(|one| one.is_true(solution.digits()));
                    let solution = self.puzzle.verify(learner.solution()).filter(agrees);
                    return solution.map(Assumed::Solved).ok_or(Stop::Fault);
                }
            }
        }
    }
}

impl Assumption {
    fn parts(self) -> (usize, Digit, bool) {
        match self {
            Assumption::Holds(cell, digit) => (cell, digit, true),
            Assumption::Lacks(cell, digit) => (cell, digit, false),
        }
    }

    fn is_true(self, digits: &[Digit]) -> bool {
        let (cell, digit, holds) = self.parts();
        (digit != 0 && digits.get(cell) == Some(&digit)) == holds
    }

    /// Its literal, or its truth if propagation has settled that.
    fn on(self, cover: &Cover) -> Result<Lit, bool> {
        let (cell, digit, holds) = self.parts();
        let candidate = (cell < cover.fixed.len()).then(|| cover.candidate(cell, digit)).flatten();
        candidate.map(|candidate| Lit::new(candidate, holds)).ok_or_else(|| self.is_true(&cover.fixed))
    }
}
