//! `hallset minimize`.

use hallset::format::{Outcome, Status, Target, cell_json, puzzle_json};
use hallset::generate::{Minimizer, Symmetry, Unminimized};
use hallset::render::{Cells, Look};
use hallset::{Improper, Puzzle, Scheme, Stop};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use crate::args::Puzzles;
use crate::batch::{self, Command};

/// List the clues that a puzzle could do without, or remove them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset minimize puzzle.txt
  hallset minimize --remove --symmetry rotate-180 puzzles.txt
  hallset minimize --remove --scheme matching 25x25.txt")]
pub struct Args {
    /// Remove clues until none is redundant, in an order that --seed decides, and print the puzzle
    #[arg(long)]
    remove: bool,

    /// A clue is redundant only if these rules still solve the puzzle without it
    #[arg(long, value_name = "S")]
    scheme: Option<Scheme>,

    /// Clues go only with their images: rotate-180, rotate-90, mirror, flip, diagonal, anti-diagonal or full
    #[arg(long, value_name = "NAME", default_value = "none")]
    symmetry: Symmetry,

    #[command(flatten)]
    pub puzzles: Puzzles,
}

pub fn run(Args { remove, scheme, symmetry, puzzles }: Args) -> u8 {
    let minimizer = Minimizer { scheme, symmetry, seed: puzzles.run.seed(), limits: puzzles.run.limits() };
    let command = Minimize { minimizer, remove };
    batch::run(&command, &puzzles, &command.minimizer.limits.cancel)
}

struct Minimize {
    minimizer: Minimizer,
    remove: bool,
}

impl Command for Minimize {
    type Answer = Spared;

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        puzzle.layout().grid().is_none().then(|| "a model has no clues".into())
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        let answer = |puzzle: &&Puzzle| {
            if !self.remove {
                return Ok((self.minimizer.redundant(puzzle)?, None));
            }
            let minimal = self.minimizer.minimize(puzzle)?;
            Ok((
                puzzle.givens().iter().zip(minimal.givens()).positions(|(old, new)| old != new).collect(),
                Some(minimal),
            ))
        };
        puzzles.iter().map(answer).map(Spared).collect()
    }

    fn write(&self, Spared(answer): &Self::Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok((cells, minimal)) = answer else { return false };
        let clue =
            |&cell: &usize| format!("{}={}", puzzle.layout().cell_name(cell), puzzle.digit_name(puzzle.givens()[cell]));
        let (list, clues) =
            (cells.iter().map(clue).join(" "), puzzle.givens().iter().filter(|&&given| given != 0).count());
        match (minimal, look) {
            (None, Look::Drawn) if cells.is_empty() => *out += &format!("minimal: all {clues} clues are needed"),
            (None, Look::Drawn) => *out += &format!("{} of {clues} clues could each go: {list}", cells.len()),
            (None, _) if cells.is_empty() => *out += "minimal",
            (None, _) => *out += &format!("redundant\t{list}"),
            (Some(minimal), Look::Drawn) => {
                let remark = format!("{} of {clues} clues are left", clues - cells.len());
                batch::write_cells(Cells::Digits(minimal.givens()), minimal, look, Some(&remark), out);
            }
            (Some(minimal), _) => {
                let own = if look == Look::Line { Target::Line } else { Target::Grid };
                *out += &own.write(minimal).unwrap_or_else(|_| puzzle_json(minimal).to_string());
            }
        }
        true
    }
}

/// The cells of the clues that could go or went, and what is left if they went.
struct Spared(Result<(Vec<usize>, Option<Puzzle>), Unminimized>);

impl Outcome for Spared {
    fn status(&self) -> Status {
        match &self.0 {
            Ok((cells, _)) if cells.is_empty() => Status::Minimal,
            Ok((_, None)) => Status::Redundant,
            Ok(_) => Status::Minimized,
            Err(Unminimized::Improper(improper)) => improper.into(),
            Err(Unminimized::Stalled) => Status::Stalled,
            Err(Unminimized::Refused(_)) => Status::Invalid,
        }
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        Some(match self.0.as_ref().err()? {
            Unminimized::Improper(Improper::Unknown(stop @ Stop::Effort)) => {
                format!("{stop}; give a --time-limit, or a --scheme such as matching")
            }
            Unminimized::Improper(improper) => improper.describe(puzzle),
            other => other.to_string(),
        })
    }

    fn fields(&self, puzzle: &Puzzle) -> impl Serialize {
        let clue = |&cell: &usize| {
            let mut place = json!(cell_json(puzzle.layout(), cell));
            place["digit"] = puzzle.givens()[cell].into();
            place
        };
        let clues = |cells: &[usize]| cells.iter().map(clue).collect_vec();
        match &self.0 {
            Ok((cells, None)) => json!({"minimal": cells.is_empty(), "redundant": clues(cells)}),
            Ok((cells, Some(minimal))) => json!({"removed": clues(cells), "puzzle": puzzle_json(minimal)}),
            Err(_) => json!({}),
        }
    }
}
