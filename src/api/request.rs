//! What the requests that answer each puzzle by itself have in common.

use serde::Serialize;

use super::options::RunContext;
use crate::model::Puzzle;
use crate::scheme::Refusal;
use crate::search::Stats;
use crate::status::Status;

pub trait PuzzleRequest: Sync {
    type Outcome: PuzzleOutcome;

    /// Refuses options that contradict each other.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
    /// Why this puzzle cannot be answered, if that is known before the work.
    fn refusal(&self, _: &Puzzle) -> Option<String> {
        None
    }
    /// One outcome for each puzzle. They come in batches so that the kernel can fill its lanes.
    fn answer(&self, puzzles: &[&Puzzle], context: &RunContext) -> Vec<Self::Outcome>;

    fn answer_one(&self, puzzle: &Puzzle, context: &RunContext) -> Self::Outcome {
        self.answer(&[puzzle], context).remove(0)
    }
}

pub trait PuzzleOutcome {
    fn status(&self) -> Status;
    /// Why there is no result, if there is none.
    fn reason(&self, puzzle: &Puzzle) -> Option<String>;
    /// Its own fields of the JSON.
    fn fields(&self, puzzle: &Puzzle) -> impl Serialize;
    /// What the engines did, if that was asked for.
    fn stats(&self) -> Option<&Stats> {
        None
    }
}

impl<T: PuzzleOutcome> PuzzleOutcome for Result<T, Refusal> {
    fn status(&self) -> Status {
        self.as_ref().map_or(Status::Invalid, T::status)
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        self.as_ref().map_or_else(|refusal| Some(refusal.to_string()), |outcome| outcome.reason(puzzle))
    }

    fn fields(&self, puzzle: &Puzzle) -> impl Serialize {
        self.as_ref().ok().map(|outcome| outcome.fields(puzzle))
    }

    fn stats(&self) -> Option<&Stats> {
        self.as_ref().ok()?.stats()
    }
}
