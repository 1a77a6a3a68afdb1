//! Rating.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{PuzzleOutcome, PuzzleRequest, RunContext};
use crate::model::Puzzle;
use crate::rate::{Rated, rate_within};
use crate::solve::Improper;
use crate::status::Status;

#[derive(Deserialize)]
pub struct RateRequest {}

impl PuzzleRequest for RateRequest {
    type Outcome = Result<Rated, Improper>;

    fn answer(&self, puzzles: &[&Puzzle], context: &RunContext) -> Vec<Self::Outcome> {
        puzzles.iter().map(|puzzle| rate_within(puzzle, &context.limits)).collect()
    }
}

impl PuzzleOutcome for Result<Rated, Improper> {
    fn status(&self) -> Status {
        self.as_ref().map_or_else(Status::from, |_| Status::Rated)
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        self.as_ref().err().map(|improper| improper.describe(puzzle))
    }

    fn fields(&self, _: &Puzzle) -> impl Serialize {
        let rating = self.as_ref().ok().map(|rated| rated.rating());
        let exact = rating.filter(|_| matches!(self, Ok(Rated::At(_))));
        json!({
            "rating": rating.map(|rating| rating.value()),
            "above": rating.map(|_| exact.is_none()),
            "tier": rating.map(|rating| rating.tier().to_string()),
            "hardest": exact.map(|rating| rating.technique()),
            "rung": exact.map(|rating| rating.words()),
        })
    }
}
