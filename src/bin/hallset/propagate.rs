//! `hallset propagate`.

use hallset::render::{Cells, Look};
use hallset::{Fixpoint, Limits, Puzzle, Scheme, Solver};

use crate::args::{Puzzles, SCHEMES};
use crate::batch::{self, Command};
use crate::engine;

/// Apply a scheme's rules until they remove nothing, and show the candidates left
#[derive(clap::Args)]
#[command(after_help = format!("{SCHEMES}

Examples:
  hallset propagate --true-candidates draft.json
  hallset propagate --scheme singles puzzle.txt
  hallset propagate --scheme matching+matching-bands --json puzzles.txt"))]
pub struct Args {
    /// Names of rules, joined by +
    #[arg(long, value_name = "S", default_value = "matching")]
    scheme: Scheme,

    /// Keep just the candidates that belong to some solution, by search
    #[arg(long, conflicts_with = "scheme")]
    true_candidates: bool,

    #[command(flatten)]
    pub puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    let limits = args.puzzles.run.limits();
    let solver = args.true_candidates.then(|| engine::solver(&args.puzzles.run, &limits));
    let command = Propagate { scheme: args.scheme, solver, limits };
    batch::run(&command, &args.puzzles, &command.limits.cancel)
}

struct Propagate {
    scheme: Scheme,
    /// Takes the place of the scheme.
    solver: Option<Solver>,
    limits: Limits,
}

impl Command for Propagate {
    type Answer = Fixpoint;

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Fixpoint> {
        let fixpoint = |puzzle: &&Puzzle| match &self.solver {
            Some(solver) => solver.true_candidates(puzzle),
            None => self.scheme.fixpoint_within(puzzle, &self.limits),
        };
        puzzles.iter().map(fixpoint).collect()
    }

    fn write(&self, fixpoint: &Fixpoint, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Some(candidates) = fixpoint.candidates() else { return false };
        let open = candidates.iter().filter(|set| set.len() > 1).count();
        let remark = (look == Look::Drawn).then(|| match open {
            0 if self.solver.is_some() => "solved: this is the only solution".to_owned(),
            0 => "solved without search".to_owned(),
            _ => format!("open: {} candidates are left in {open} cells", fixpoint.candidates_left()),
        });
        batch::write_cells(Cells::Candidates(&candidates), puzzle, look, remark.as_deref(), out);
        true
    }
}
