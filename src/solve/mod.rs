//! The front door: picks an engine, applies the limits, and verifies every solution.

mod answer;
mod by_scheme;
mod engine;

pub use crate::search::kernel::Simd;
pub use answer::{Answer, Count, Uniqueness};
pub use by_scheme::{Branch, Search, Searched};
pub use engine::{Engine, EngineError};

use crate::limit::{Limits, Stop};
use crate::model::Puzzle;
use crate::propagate::Strength;
use crate::scheme::diagnose;
use crate::search::backtrack::{self, Settings};
use crate::search::{Goal, Tally, kernel, uniqueness_effort};

/// Solves with the default settings, and looks for a second solution.
///
/// ```
/// let puzzle = hallset::parse("1.....2..3.....4")?;
/// let answer = hallset::solve(&puzzle);
/// assert_eq!(answer.solution().unwrap().to_string(), "1243342143122134");
/// assert_eq!(answer.is_unique(), Some(true));
/// # Ok::<(), hallset::ReadError>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Answer {
    Solver::default().solve(puzzle)
}

/// Counts the solutions with the default settings, up to `limit` if there is one.
///
/// ```
/// let empty = hallset::Puzzle::empty(&hallset::Grid::classic(4)?);
/// assert_eq!(hallset::count(&empty, None), hallset::Count::Exact(288));
/// # Ok::<(), hallset::ModelError>(())
/// ```
pub fn count(puzzle: &Puzzle, limit: Option<u64>) -> Count {
    Solver::default().count(puzzle, limit)
}

/// Settings for solving and counting. It runs on the calling thread.
///
/// ```
/// use hallset::{Engine, Solver};
/// use std::time::Duration;
///
/// let solver = Solver::new().engine(Engine::Matching).time_limit(Duration::from_secs(5)).first(true);
/// let answer = solver.solve(&hallset::Puzzle::empty(&hallset::Grid::classic(16)?));
/// assert_eq!((answer.solution().is_some(), answer.is_unique()), (true, None));
/// # Ok::<(), hallset::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    limits: Limits,
    seed: u64,
    first: bool,
}

impl Solver {
    /// The default settings: any engine, no limits, seed 0, and a look for a second solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine. Puzzles that fail [`Engine::check`] go to the matching engine.
    pub fn engine(self, engine: Engine) -> Self {
        Solver { engine, ..self }
    }

    /// Sets the time limit and the switch for cancellation.
    pub fn limits(self, limits: Limits) -> Self {
        Solver { limits, ..self }
    }

    /// Limits the wall-clock time for each puzzle.
    pub fn time_limit(mut self, time: std::time::Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Seeds the matching engine's choices. The kernel makes none at random.
    pub fn seed(self, seed: u64) -> Self {
        Solver { seed, ..self }
    }

    /// Whether to stop at the first solution, and leave uniqueness unknown.
    pub fn first(self, first: bool) -> Self {
        Solver { first, ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        self.solve_batch([puzzle]).remove(0)
    }

    /// Solves each puzzle, with the answers that [`solve`](Self::solve) gives. For 9×9 it is
    /// several times faster, because the kernel works on many puzzles at once.
    pub fn solve_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Answer> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let goal = Goal { limit: if self.first { 1 } else { 2 }, keep: true };
        self.search(&puzzles, goal).into_iter().zip(puzzles).map(|(tally, puzzle)| self.answer(puzzle, tally)).collect()
    }

    /// Counts one puzzle's solutions, up to `limit` if there is one.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        self.count_batch([puzzle], limit).remove(0)
    }

    /// Counts for each puzzle, with the same gain as [`solve_batch`](Self::solve_batch).
    pub fn count_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>, limit: Option<u64>) -> Vec<Count> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let limit = limit.unwrap_or(u64::MAX);
        if limit == 0 {
            return vec![Count::AtLeast(0); puzzles.len()];
        }
        let count = |tally: Tally| match tally.stop {
            Some(stop) => Count::Unknown(tally.count, stop),
            None if tally.count == limit => Count::AtLeast(limit),
            None => Count::Exact(tally.count),
        };
        self.search(&puzzles, Goal { limit, keep: false }).into_iter().map(count).collect()
    }

    fn search(&self, puzzles: &[&Puzzle], goal: Goal) -> Vec<Tally> {
        let simd = match self.engine {
            Engine::Auto => Some(Simd::best()),
            Engine::Kernel(simd) => simd.is_available().then_some(simd),
            Engine::Matching => None,
        };
        let mut tallies = Vec::with_capacity(puzzles.len());
        for run in puzzles.chunk_by(|a, b| kernel::suits(a) == kernel::suits(b)) {
            match simd.filter(|_| kernel::suits(run[0])) {
                Some(simd) => {
                    let task = kernel::Task { puzzles: run, goal, limits: &self.limits };
                    tallies.extend(kernel::search(simd, task));
                }
                None => tallies.extend(run.iter().map(|puzzle| self.backtrack(puzzle, goal))),
            }
        }
        tallies
    }

    fn backtrack(&self, puzzle: &Puzzle, goal: Goal) -> Tally {
        let effort_after_first = if goal.keep { uniqueness_effort(puzzle) } else { u64::MAX };
        backtrack::search(
            puzzle,
            goal,
            Settings { seed: self.seed, effort: u64::MAX, effort_after_first },
            self.limits.start(),
        )
    }

    fn answer(&self, puzzle: &Puzzle, tally: Tally) -> Answer {
        match (tally.solutions.map(|digits| digits.map(|digits| puzzle.verify(digits))), tally.stop) {
            ([None, _], None) => Answer::Unsatisfiable(diagnose(puzzle, Strength::ALL, self.limits.start())),
            ([None, _], Some(stop)) => Answer::Unknown(stop),
            ([Some(Some(only)), None], None) if !self.first => Answer::Solved(only, Uniqueness::Unique),
            ([Some(Some(first)), None], _) => Answer::Solved(first, Uniqueness::Unknown),
            ([Some(Some(first)), Some(Some(second))], _) if first.digits() != second.digits() => {
                Answer::Solved(first, Uniqueness::Multiple(second))
            }
            _ => Answer::Unknown(Stop::Fault),
        }
    }
}
