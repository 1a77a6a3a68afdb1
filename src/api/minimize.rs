//! Finding and removing redundant clues.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{PuzzleOutcome, PuzzleRequest, RunContext};
use crate::format::{cell_json_with, puzzle_json};
use crate::generate::{Minimizer, Spare, Symmetry, Unminimized};
use crate::limit::Stop;
use crate::model::Puzzle;
use crate::scheme::Scheme;
use crate::solve::Improper;
use crate::status::Status;

/// List the clues that a puzzle could do without, or remove them
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct MinimizeRequest {
    /// Remove clues until none is redundant, in an order that --seed decides, and print the puzzle
    #[cfg_attr(feature = "cli", arg(long))]
    pub remove: bool,

    /// A clue is redundant only if these rules still solve the puzzle without it
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub scheme: Option<Scheme>,

    /// Clues go only with their images: rotate-180, rotate-90, mirror, flip, diagonal, anti-diagonal or full
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", default_value = "none"))]
    pub symmetry: Symmetry,
}

/// The clues that could go or went, and what is left if they went.
pub type MinimizeOutcome = Result<(Spare, Option<Puzzle>), Unminimized>;

impl PuzzleRequest for MinimizeRequest {
    type Outcome = MinimizeOutcome;

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        puzzle.layout().grid().is_none().then(|| "a model has no clues".into())
    }

    fn answer(&self, puzzles: &[&Puzzle], context: &RunContext) -> Vec<MinimizeOutcome> {
        let (scheme, limits) = (self.scheme.clone(), context.limits.clone());
        let minimizer = Minimizer { scheme, symmetry: self.symmetry, seed: context.seed, limits };
        let answer = |puzzle: &&Puzzle| {
            if !self.remove {
                return Ok((minimizer.spare(puzzle)?, None));
            }
            minimizer.reduce(puzzle).map(|(minimal, gone)| (gone, Some(minimal)))
        };
        puzzles.iter().map(answer).collect()
    }
}

impl PuzzleOutcome for MinimizeOutcome {
    fn status(&self) -> Status {
        match self {
            Ok((spare, _)) if *spare == Spare::default() => Status::Minimal,
            Ok((_, None)) => Status::Redundant,
            Ok(_) => Status::Minimized,
            Err(Unminimized::Improper(improper)) => improper.into(),
            Err(Unminimized::Stalled) => Status::Stalled,
            Err(Unminimized::Refused(_)) => Status::Invalid,
        }
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        Some(match self.as_ref().err()? {
            Unminimized::Improper(Improper::Unknown(stop @ Stop::Effort)) => {
                format!("{stop}; give a --time-limit, or a --scheme such as matching")
            }
            Unminimized::Improper(improper) => improper.describe(puzzle),
            other => other.to_string(),
        })
    }

    fn fields(&self, puzzle: &Puzzle) -> impl Serialize {
        let clue = |&cell: &usize| cell_json_with(puzzle.layout(), cell, "digit", puzzle.givens()[cell]);
        let constraint = |&index: &usize| json!({"constraint": index + 1, "name": puzzle.layout().clue_name(index)});
        let Ok((spare @ Spare { givens, constraints }, minimal)) = self else { return json!({}) };
        let (key, mut fields) = match minimal {
            None => ("redundant", json!({"minimal": *spare == Spare::default()})),
            Some(minimal) => ("removed", json!({"puzzle": puzzle_json(minimal)})),
        };
        fields[key] = givens.iter().map(clue).collect();
        if !puzzle.layout().clues().is_empty() {
            fields[format!("{key}_constraints")] = constraints.iter().map(constraint).collect();
        }
        fields
    }
}
