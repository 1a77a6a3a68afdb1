//! `hallset solve`.

use hallset::format::ByCell;
use hallset::render::{Cells, Look};
use hallset::{Answer, Engine, Limits, Puzzle, Refusal, Scheme, Search, Searched, Solution, Solver, Stats};
use serde::Serialize;

use crate::args::{Branching, Puzzles};
use crate::batch::{self, Command};
use crate::engine::{EngineChoice, Measured};
use crate::report::Status;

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
    /// Stop at the first solution, and do not look for a second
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
    puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    let limits = args.puzzles.run.limits();
    if let Some(scheme) = args.scheme {
        let command = ByScheme { scheme, search: args.branching.search(args.first), limits };
        return batch::run(&command, &args.puzzles, &command.limits.cancel);
    }
    let solver = args.engine.solver(&args.puzzles.run, &limits).first(args.first);
    batch::run(&Solve { choice: args.engine, solver }, &args.puzzles, &limits.cancel)
}

struct Solve {
    choice: EngineChoice,
    solver: Solver,
}

impl Command for Solve {
    type Answer = Measured<Answer>;

    fn engine(&self) -> Engine {
        self.choice.engine
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        if self.choice.stats {
            return puzzles.iter().map(|puzzle| Measured::new(self.solver.solve_with_stats(puzzle))).collect();
        }
        self.solver.solve_batch(puzzles.iter().copied()).into_iter().map(Measured::plain).collect()
    }

    fn status(answer: &Self::Answer, puzzle: &Puzzle) -> (Status, Option<String>) {
        status(&answer.result, puzzle)
    }

    fn fields(answer: &Self::Answer, puzzle: &Puzzle) -> impl Serialize {
        answer.beside(fields(&answer.result, puzzle))
    }

    fn stats(answer: &Self::Answer) -> Option<&Stats> {
        answer.stats.as_deref()
    }

    fn write(&self, answer: &Self::Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        write(&answer.result, puzzle, look, out)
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

    fn status(answer: &Self::Answer, puzzle: &Puzzle) -> (Status, Option<String>) {
        answer.as_ref().map_or_else(
            |refusal| (Status::Invalid, Some(refusal.to_string())),
            |searched| status(&searched.answer, puzzle),
        )
    }

    fn fields(answer: &Self::Answer, puzzle: &Puzzle) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<T> {
            #[serde(flatten)]
            answer: T,
            nodes: u64,
            failures: u64,
        }
        answer.as_ref().ok().map(|searched| Fields {
            answer: fields(&searched.answer, puzzle),
            nodes: searched.nodes,
            failures: searched.failures,
        })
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

fn status(answer: &Answer, puzzle: &Puzzle) -> (Status, Option<String>) {
    match answer {
        Answer::Solved(..) => (Status::Solved, None),
        Answer::Unsatisfiable(why) => (Status::Unsatisfiable, Some(why.describe(puzzle))),
        Answer::Unknown(stop) => (Status::Unknown, Some(stop.to_string())),
    }
}

fn fields(answer: &Answer, puzzle: &Puzzle) -> impl Serialize {
    #[derive(Serialize)]
    struct Fields<'a> {
        solution: Option<ByCell<'a, i64>>,
        unique: Option<bool>,
    }
    let layout = puzzle.layout();
    let values = |solution: &Solution| ByCell {
        layout,
        items: solution.digits().iter().map(|&digit| layout.value(digit)).collect(),
    };
    Fields { solution: answer.solution().map(values), unique: answer.is_unique() }
}

fn write(answer: &Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
    let Some(solution) = answer.solution() else { return false };
    let remark = match (look, answer.is_unique()) {
        (Look::Drawn, Some(true)) => Some("solved: this is the only solution"),
        (Look::Drawn, Some(false)) => Some("solved: there are multiple solutions, and this is one"),
        (Look::Drawn, None) => Some("solved: there may be other solutions"),
        (_, unique) => (unique == Some(false)).then_some("multiple"),
    };
    batch::write_cells(Cells::Digits(solution.digits()), puzzle, look, remark, out);
    true
}
