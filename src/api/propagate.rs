//! Fixpoints and true candidates.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{PuzzleOutcome, PuzzleRequest, RunContext};
use crate::format::ByCell;
use crate::model::Puzzle;
use crate::scheme::{Fixpoint, Scheme};
use crate::status::Status;

static MATCHING: LazyLock<Scheme> = LazyLock::new(|| "matching".parse().expect("the name is known"));

/// Apply a scheme's rules until they remove nothing, and show the candidates left
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct PropagateRequest {
    /// Names of rules, joined by + [default: matching]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub scheme: Option<Scheme>,

    /// Keep just the candidates that belong to some solution, by search
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "scheme"))]
    pub true_candidates: bool,
}

impl PuzzleRequest for PropagateRequest {
    type Outcome = Fixpoint;

    fn check(&self) -> Result<(), String> {
        let has_both = self.true_candidates && self.scheme.is_some();
        if has_both { Err("true_candidates takes no scheme".into()) } else { Ok(()) }
    }

    fn answer(&self, puzzles: &[&Puzzle], context: &RunContext) -> Vec<Fixpoint> {
        let fixpoint = |puzzle: &&Puzzle| match self.true_candidates {
            true => context.solver.true_candidates(puzzle),
            false => self.scheme.as_ref().unwrap_or(&MATCHING).fixpoint_within(puzzle, &context.limits),
        };
        puzzles.iter().map(fixpoint).collect()
    }
}

impl PuzzleOutcome for Fixpoint {
    fn status(&self) -> Status {
        self.into()
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        match self {
            Fixpoint::Solved(_) | Fixpoint::Open(_) => None,
            Fixpoint::Unsatisfiable(why) => Some(why.describe(puzzle)),
            Fixpoint::Refused(refusal) => Some(refusal.to_string()),
            Fixpoint::Unknown(stop) => Some(stop.to_string()),
        }
    }

    fn fields(&self, puzzle: &Puzzle) -> impl Serialize {
        #[derive(Serialize)]
        struct FixpointJson<'a> {
            candidates: Option<ByCell<'a, Vec<i64>>>,
            candidates_left: Option<usize>,
        }
        FixpointJson {
            candidates: self.candidates().map(|cells| ByCell::candidates(puzzle.layout(), &cells)),
            candidates_left: (!matches!(self, Fixpoint::Unknown(_))).then(|| self.candidates_left()),
        }
    }
}
