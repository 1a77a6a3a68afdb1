//! `hallset count`.

use hallset::render::Look;
use hallset::{Count, Engine, Puzzle, Solver};
use serde::Serialize;

use crate::args::{EngineChoice, Puzzles};
use crate::batch::{self, Command};
use crate::report::Status;

/// Count the solutions of puzzles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset count ................
  hallset count --limit 2 puzzles.txt
  hallset count --time-limit 10 --json sparse.txt")]
pub struct Args {
    /// Stop at this many solutions, and print N+
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    engine: EngineChoice,

    #[command(flatten)]
    puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    let (engine, limits) = (args.engine.engine, args.puzzles.run.limits());
    let solver = Solver::new().engine(engine).limits(limits.clone()).seed(args.puzzles.run.seed);
    batch::run(&Counter { engine, solver, limit: args.limit }, &args.puzzles, &limits.cancel)
}

struct Counter {
    engine: Engine,
    solver: Solver,
    limit: Option<u64>,
}

impl Command for Counter {
    type Answer = Count;

    fn engine(&self) -> Engine {
        self.engine
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Count> {
        self.solver.count_batch(puzzles.iter().copied(), self.limit)
    }

    fn status(count: &Count, _: &Puzzle) -> (Status, Option<String>) {
        match count {
            Count::Unknown(_, stop) => (Status::Unknown, Some(stop.to_string())),
            _ => (Status::Counted, None),
        }
    }

    fn fields(count: &Count, _: &Puzzle) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields {
            count: u64,
            exact: bool,
        }
        Fields { count: count.found(), exact: count.is_exact() }
    }

    fn write(&self, count: &Count, _: &Puzzle, look: Look, out: &mut String) -> bool {
        let noun = if count.found() == 1 { "solution" } else { "solutions" };
        *out += &match (look, count) {
            (Look::Drawn, Count::Exact(n)) => format!("{n} {noun}"),
            (Look::Drawn, Count::AtLeast(n)) => format!("at least {n} {noun}"),
            (Look::Drawn, Count::Unknown(n, stop)) => format!("unknown: {stop}, with {n} {noun} found"),
            (_, Count::Unknown(..)) => format!("{count}\tunknown"),
            _ => count.to_string(),
        };
        true
    }
}
