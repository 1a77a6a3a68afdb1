//! `hallset count`.

use hallset::render::Look;
use hallset::{Count, Engine, Puzzle, Solver, Stats};

use crate::args::Puzzles;
use crate::batch::{self, Command};
use crate::engine::{self, EngineChoice, Measured};
use crate::output::complain;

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
    pub puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    if args.engine.engine == Engine::Walk {
        complain("the walk cannot count, since it never knows that it has seen every solution");
        return 2;
    }
    let limits = args.puzzles.run.limits();
    let solver = engine::solver(&args.puzzles.run, &limits).engine(args.engine.engine);
    batch::run(&Counter { choice: args.engine, solver, limit: args.limit }, &args.puzzles, &limits.cancel)
}

struct Counter {
    choice: EngineChoice,
    solver: Solver,
    limit: Option<u64>,
}

impl Command for Counter {
    type Answer = Measured<Count>;

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        self.choice.refusal(puzzle)
    }

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        if self.choice.stats {
            return puzzles
                .iter()
                .map(|puzzle| Measured::new(self.solver.count_with_stats(puzzle, self.limit)))
                .collect();
        }
        self.solver.count_batch(puzzles.iter().copied(), self.limit).into_iter().map(Measured::plain).collect()
    }

    fn stats(count: &Self::Answer) -> Option<&Stats> {
        count.stats.as_deref()
    }

    fn write(&self, Measured { result: count, .. }: &Self::Answer, _: &Puzzle, look: Look, out: &mut String) -> bool {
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
