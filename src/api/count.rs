//! Counting solutions.

use serde::{Deserialize, Serialize};

use super::{EngineOptions, PuzzleOutcome, PuzzleRequest, RunContext};
use crate::model::Puzzle;
use crate::solve::{Count, Engine, Stats};
use crate::status::Status;

/// Count the solutions of puzzles
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct CountRequest {
    /// Stop at this many solutions, and print N+
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..)))]
    #[serde(deserialize_with = "super::decode::positive")]
    pub limit: Option<u64>,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub engine: EngineOptions,
}

pub struct CountOutcome {
    pub count: Count,
    stats: Option<Box<Stats>>,
}

impl PuzzleRequest for CountRequest {
    type Outcome = CountOutcome;

    fn check(&self) -> Result<(), String> {
        let cause = "the walk cannot count, since it never knows that it has seen every solution";
        if self.engine.engine == Some(Engine::Walk) { Err(cause.into()) } else { Ok(()) }
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        self.engine.refusal(puzzle)
    }

    fn answer(&self, puzzles: &[&Puzzle], context: &RunContext) -> Vec<CountOutcome> {
        let (solver, each) = (self.engine.solver(context), puzzles.iter().copied());
        if self.engine.stats {
            let counts = each.map(|puzzle| solver.count_with_stats(puzzle, self.limit));
            return counts.map(|(count, stats)| CountOutcome { count, stats: Some(Box::new(stats)) }).collect();
        }
        solver.count_batch(each, self.limit).into_iter().map(|count| CountOutcome { count, stats: None }).collect()
    }
}

impl PuzzleOutcome for CountOutcome {
    fn status(&self) -> Status {
        if matches!(self.count, Count::Unknown(..)) { Status::Unknown } else { Status::Counted }
    }

    fn reason(&self, _: &Puzzle) -> Option<String> {
        if let Count::Unknown(_, stop) = self.count { Some(stop.to_string()) } else { None }
    }

    fn fields(&self, _: &Puzzle) -> impl Serialize {
        #[derive(Serialize)]
        struct CountJson {
            count: u64,
            exact: bool,
        }
        CountJson { count: self.count.found(), exact: self.count.is_exact() }
    }

    fn stats(&self) -> Option<&Stats> {
        self.stats.as_deref()
    }
}
