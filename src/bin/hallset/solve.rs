//! `hallset solve`.

use hallset::format::Status;
use hallset::render::{self, Cells, Look};
use hallset::{
    Answer, Conflict, Limits, Puzzle, Refusal, Scheme, Search, Searched, Solution, Solver, Stats, Uniqueness,
};
use itertools::Either;

use crate::args::{Branching, Puzzles};
use crate::batch::{self, Command};
use crate::engine::{self, EngineChoice, Measured};

/// Solve puzzles, and say whether each solution is the only one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  hallset solve puzzles.csv.gz > solutions.txt
  hallset solve --first --time-limit 30 --json 25x25.txt
  hallset solve --engine learning --stats 25x25.txt
  hallset solve --rules latin square.txt")]
pub struct Args {
    /// Stop at the first solution, and look neither for a second nor for a minimal conflict
    #[arg(long)]
    first: bool,

    /// Search with just these rules at every node, and count the nodes (see propagate --help)
    #[arg(long = "scheme", value_name = "S", id = "searching", conflicts_with_all = ["engine", "stats"])]
    scheme: Option<Scheme>,

    #[command(flatten)]
    branching: Branching,

    #[command(flatten)]
    engine: EngineChoice,

    #[command(flatten)]
    pub puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    let limits = args.puzzles.run.limits();
    if let Some(scheme) = args.scheme {
        let command = ByScheme { scheme, search: args.branching.search(args.first), limits };
        return batch::run(&command, &args.puzzles, &command.limits.cancel);
    }
    let solver = engine::solver(&args.puzzles.run, &limits).engine(args.engine.engine).first(args.first);
    batch::run(&Solve { choice: args.engine, solver }, &args.puzzles, &limits.cancel)
}

struct Solve {
    choice: EngineChoice,
    solver: Solver,
}

impl Command for Solve {
    type Answer = Measured<(Answer, Option<Conflict>)>;

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        self.choice.refusal(puzzle)
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        let answers = match self.choice.stats {
            true => Either::Left(puzzles.iter().map(|puzzle| Measured::new(self.solver.solve_with_stats(puzzle)))),
            false => Either::Right(self.solver.solve_batch(puzzles.iter().copied()).into_iter().map(Measured::plain)),
        };
        let with_conflict = |(Measured { result, stats }, puzzle): (Measured<Answer>, &&Puzzle)| Measured {
            result: self.solver.with_conflict(puzzle, result),
            stats,
        };
        answers.zip(puzzles).map(with_conflict).collect()
    }

    fn stats(answer: &Self::Answer) -> Option<&Stats> {
        answer.stats.as_deref()
    }

    fn write(
        &self,
        Measured { result: (answer, conflict), .. }: &Self::Answer,
        puzzle: &Puzzle,
        look: Look,
        out: &mut String,
    ) -> bool {
        let (Answer::Unsatisfiable(why), Some(conflict)) = (answer, conflict) else {
            return write(answer, puzzle, look, out);
        };
        let (colon, then) = if look == Look::Drawn { (": ", '\n') } else { ("\t", '\t') };
        *out += &format!(
            "{}{colon}{}{then}{}",
            Status::Unsatisfiable.word(),
            why.describe(puzzle),
            conflict.describe(puzzle)
        );
        true
    }
}

struct ByScheme {
    scheme: Scheme,
    search: Search,
    limits: Limits,
}

impl Command for ByScheme {
    type Answer = Result<Searched, Refusal>;

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        puzzles.iter().map(|puzzle| self.search.run(&self.scheme, puzzle, &self.limits)).collect()
    }

    fn write(&self, answer: &Self::Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Some(searched) = answer.as_ref().ok().filter(|searched| write(&searched.answer, puzzle, look, out)) else {
            return false;
        };
        if look == Look::Drawn {
            *out += &format!("\nnodes: {}, failures: {}", searched.nodes, searched.failures);
        }
        true
    }
}

fn write(answer: &Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
    let Answer::Solved(solution, uniqueness) = answer else { return false };
    let mut show =
        |solution: &Solution, remark| batch::write_cells(Cells::Digits(solution.digits()), puzzle, look, remark, out);
    match (look, uniqueness) {
        (Look::Drawn, Uniqueness::Unique) => show(solution, Some("solved: this is the only solution")),
        (Look::Drawn, Uniqueness::Unknown) => show(solution, Some("solved: there may be other solutions")),
        (Look::Drawn, Uniqueness::Multiple(second)) => {
            show(solution, Some(""));
            show(second, None);
            let places = render::differences(puzzle, solution.digits(), second.digits());
            *out += &format!("\nsolved: there are multiple solutions, and these two differ at {places}");
        }
        (_, Uniqueness::Multiple(_)) => show(solution, Some("multiple")),
        _ => show(solution, None),
    }
    true
}
