//! The front door: picks an engine, applies the limits, and verifies every solution.

mod answer;
mod by_scheme;
mod conflict;
mod engine;
mod prover;
mod support;

pub use crate::search::kernel::Simd;
pub use crate::search::{GuessStats, LearningStats, OpenStats, Stats, WalkStats};
pub use answer::{Answer, Count, Improper, Uniqueness};
pub use by_scheme::{Branch, Search, Searched};
pub use conflict::{Conflict, Culprit};
pub use engine::{Engine, EngineError};
pub use prover::{Assumed, Assumption, Prover};

use std::fmt;
use std::sync::Arc;

use crate::limit::{Budget, Limits, Stop};
use crate::model::{Puzzle, Solution};
use crate::propagate::Strength;
use crate::scheme::diagnose;
use crate::search::{Goal, Plan, SMALL, Tally, Threads};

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

/// Settings for solving and counting. It runs on the calling thread, unless it is given [more](Self::threads).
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
#[derive(Clone, Default)]
pub struct Solver {
    plan: Plan,
    first: bool,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plan { route, limits, seed, .. } = &self.plan;
        write!(f, "Solver({route:?}, {limits:?}, seed {seed}, first {})", self.first)
    }
}

impl Solver {
    /// The default settings: any engine, no limits, seed 0, and a look for a second solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine. Puzzles that fail [`Engine::check`] go to one that can solve them.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.plan.route = engine.route();
        self
    }

    /// Sets the time limit and the switch for cancellation.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.plan.limits = limits;
        self
    }

    /// Limits the wall-clock time for each puzzle.
    pub fn time_limit(mut self, time: std::time::Duration) -> Self {
        self.plan.limits.time = Some(time);
        self
    }

    /// Seeds the engines' choices. Those for a classic 9×9 are never random.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// Lets a hard puzzle call in further threads while fewer than `threads` work for this solver
    /// and its clones. Which of several solutions is found may then vary from run to run.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = Arc::new(Threads { most: threads, busy: 0.into() });
        self
    }

    /// Calls `progress` many times a second while the portfolio runs.
    pub fn on_progress(mut self, progress: impl Fn(&Stats) + Send + Sync + 'static) -> Self {
        self.plan.progress = Some(Arc::new(progress));
        self
    }

    /// Bounds each search by work and not by time, so that it ends alike on every machine. An
    /// effort of 1 takes a few seconds.
    pub(crate) fn effort(mut self, effort: f64) -> Self {
        self.plan.effort = Some(effort);
        self
    }

    /// Whether to stop at the first solution, and leave uniqueness unknown.
    pub fn first(self, first: bool) -> Self {
        Solver { first, ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        self.solve_with_stats(puzzle).0
    }

    /// Solves one puzzle, and tells what each engine did.
    pub fn solve_with_stats(&self, puzzle: &Puzzle) -> (Answer, Stats) {
        let mut stats = Stats::default();
        (self.answer(puzzle, self.plan.search(puzzle, self.goal(), &mut stats)), stats)
    }

    /// Solves each puzzle, with the answers that [`solve`](Self::solve) gives. For small grids that share a
    /// layout it is several times faster, because the kernel works on many puzzles at once.
    pub fn solve_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Answer> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        let tallies = self.plan.search_batch(&puzzles, self.goal());
        tallies.into_iter().zip(puzzles).map(|(tally, puzzle)| self.answer(puzzle, tally)).collect()
    }

    /// Counts one puzzle's solutions, up to `limit` if there is one.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        self.count_with_stats(puzzle, limit).0
    }

    /// Counts one puzzle's solutions, and tells what each engine did.
    pub fn count_with_stats(&self, puzzle: &Puzzle, limit: Option<u64>) -> (Count, Stats) {
        let mut stats = Stats::default();
        (counts(1, limit, |goal| vec![self.plan.search(puzzle, goal, &mut stats)])[0], stats)
    }

    /// Counts for each puzzle, with the same gain as [`solve_batch`](Self::solve_batch).
    pub fn count_batch<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>, limit: Option<u64>) -> Vec<Count> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        counts(puzzles.len(), limit, |goal| self.plan.search_batch(&puzzles, goal))
    }

    /// Searches to the end, unless the puzzle is large and no deadline would stop it. Then it has this effort.
    pub(crate) fn for_proofs(puzzle: &Puzzle, budget: &Budget, effort: f64) -> Self {
        let is_bounded = !budget.is_timed() && puzzle.layout().digits() > SMALL;
        Solver::new().limits(budget.remaining()).effort(if is_bounded { effort } else { f64::INFINITY })
    }

    /// With no deadline, a grid above 16×16 gets about a minute's work.
    pub(crate) fn only_solution(puzzle: &Puzzle, budget: &Budget) -> Result<Solution, Improper> {
        match Solver::for_proofs(puzzle, budget, 16.0).solve(puzzle) {
            Answer::Solved(solution, Uniqueness::Unique) => Ok(solution),
            Answer::Solved(first, Uniqueness::Multiple(second)) => Err(Improper::Multiple([first, second])),
            Answer::Solved(_, Uniqueness::Unknown) => Err(budget.check().err().unwrap_or(Stop::Effort).into()),
            Answer::Unsatisfiable(contradiction) => Err(Improper::Unsatisfiable(contradiction)),
            Answer::Unknown(stop) => Err(stop.into()),
        }
    }

    fn goal(&self) -> Goal {
        Goal { limit: if self.first { 1 } else { 2 }, keep: true }
    }

    fn answer(&self, puzzle: &Puzzle, tally: Tally) -> Answer {
        match (tally.solutions.map(|digits| digits.map(|digits| puzzle.verify(digits))), tally.stop) {
            ([None, _], None) => Answer::Unsatisfiable(diagnose(puzzle, Strength::ALL, &self.plan.limits.start())),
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

fn counts(puzzles: usize, limit: Option<u64>, search: impl FnOnce(Goal) -> Vec<Tally>) -> Vec<Count> {
    let limit = limit.unwrap_or(u64::MAX);
    if limit == 0 {
        return vec![Count::AtLeast(0); puzzles];
    }
    let count = |tally: Tally| match tally.stop {
        Some(stop) => Count::Unknown(tally.count, stop),
        None if tally.count == limit => Count::AtLeast(limit),
        None => Count::Exact(tally.count),
    };
    search(Goal { limit, keep: false }).into_iter().map(count).collect()
}
