//! `hallset propagate`.

use hallset::format::ByCell;
use hallset::render::{Cells, Look};
use hallset::{Fixpoint, Limits, Puzzle, Scheme};
use serde::Serialize;

use crate::args::{Puzzles, SCHEMES};
use crate::batch::{self, Command};
use crate::report::Status;

/// Apply a scheme's rules until they remove nothing, and show the candidates left
#[derive(clap::Args)]
#[command(after_help = format!("{SCHEMES}

Examples:
  hallset propagate --scheme singles puzzle.txt
  hallset propagate --scheme matching+matching-bands --json puzzles.txt"))]
pub struct Args {
    /// Names of rules, joined by +
    #[arg(long, value_name = "S", default_value = "matching")]
    scheme: Scheme,

    #[command(flatten)]
    puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    let command = Propagate { scheme: args.scheme, limits: args.puzzles.run.limits() };
    batch::run(&command, &args.puzzles, &command.limits.cancel)
}

struct Propagate {
    scheme: Scheme,
    limits: Limits,
}

impl Command for Propagate {
    type Answer = Fixpoint;

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Fixpoint> {
        puzzles.iter().map(|puzzle| self.scheme.fixpoint_within(puzzle, &self.limits)).collect()
    }

    fn status(fixpoint: &Fixpoint, puzzle: &Puzzle) -> (Status, Option<String>) {
        match fixpoint {
            Fixpoint::Solved(_) => (Status::Solved, None),
            Fixpoint::Open(_) => (Status::Open, None),
            Fixpoint::Unsatisfiable(why) => (Status::Unsatisfiable, Some(why.describe(puzzle))),
            Fixpoint::Refused(refusal) => (Status::Invalid, Some(refusal.to_string())),
            Fixpoint::Unknown(stop) => (Status::Unknown, Some(stop.to_string())),
        }
    }

    fn fields(fixpoint: &Fixpoint, puzzle: &Puzzle) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a> {
            candidates: Option<ByCell<'a, Vec<i64>>>,
            candidates_left: Option<usize>,
        }
        Fields {
            candidates: fixpoint.candidates().map(|cells| ByCell::candidates(puzzle.layout(), &cells)),
            candidates_left: (!matches!(fixpoint, Fixpoint::Unknown(_))).then(|| fixpoint.candidates_left()),
        }
    }

    fn write(&self, fixpoint: &Fixpoint, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Some(candidates) = fixpoint.candidates() else { return false };
        let open = candidates.iter().filter(|set| set.len() > 1).count();
        let remark = (look == Look::Drawn).then(|| match open {
            0 => "solved without search".to_owned(),
            _ => format!("open: {} candidates are left in {open} cells", fixpoint.candidates_left()),
        });
        batch::write_cells(Cells::Candidates(&candidates), puzzle, look, remark.as_deref(), out);
        true
    }
}
