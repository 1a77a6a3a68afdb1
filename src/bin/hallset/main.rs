//! The `hallset` command.

mod args;
mod batch;
mod check;
mod compare;
mod convert;
mod explain;
mod files;
mod generate;
mod inputs;
mod output;
mod pipeline;
mod print;
mod progress;
mod rate;
mod report;
mod serve;
mod unit;
mod web;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use hallset::api::{CountRequest, MinimizeRequest, PropagateRequest, SolveRequest};
use hallset::status::ExitStatus;
use itertools::Itertools;
use strum::VariantArray;

use args::{RequestArgs, SCHEMES};
use files::Stream;
use inputs::Input;

/// Small puzzles spend up to a quarter of their time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  hallset solve puzzles.txt
  hallset count --limit 1000 puzzle.txt
  hallset propagate --scheme matching puzzle.txt
  hallset explain --next puzzle.txt
  hallset compare --scheme classic --scheme matching puzzles.txt
  hallset rate puzzles.txt
  hallset generate --tier hard --count 10
  hallset serve
  hallset unit '{1,2},{1,2},{1,2,3}'";

fn after_help() -> String {
    let exits = ExitStatus::VARIANTS.iter().map(|&exit| format!("  {}  {exit}", exit as u8)).join("\n");
    format!("{EXAMPLES}\n\nExit status, the first that applies:\n{exits}")
}

/// Solves N²×N² Sudoku and alldifferent constraints by bipartite matching
#[derive(Parser)]
#[command(version, after_help = after_help(), max_term_width = 100)]
enum Command {
    #[command(after_help = "\
Examples:
  hallset solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  hallset solve puzzles.csv.gz > solutions.txt
  hallset solve --first --time-limit 30 --json 25x25.txt
  hallset solve --engine learning --stats 25x25.txt
  hallset solve --rules latin square.txt")]
    Solve(RequestArgs<SolveRequest>),
    #[command(after_help = "\
Examples:
  hallset count ................
  hallset count --limit 2 puzzles.txt
  hallset count --time-limit 10 --json sparse.txt")]
    Count(RequestArgs<CountRequest>),
    #[command(after_help = format!("{SCHEMES}

Examples:
  hallset propagate --true-candidates draft.json
  hallset propagate --scheme singles puzzle.txt
  hallset propagate --scheme matching+matching-bands --json puzzles.txt"))]
    Propagate(RequestArgs<PropagateRequest>),
    Explain(explain::ExplainArgs),
    Check(check::CheckArgs),
    Compare(compare::CompareArgs),
    Rate(rate::RateArgs),
    Generate(Box<generate::GenerateArgs>),
    #[command(after_help = "\
Examples:
  hallset minimize puzzle.txt
  hallset minimize --remove --symmetry rotate-180 puzzles.txt
  hallset minimize --remove --scheme matching 25x25.txt")]
    Minimize(RequestArgs<MinimizeRequest>),
    Convert(convert::ConvertArgs),
    Unit(unit::UnitArgs),
    Serve(serve::ServeArgs),
    /// Print a script that completes hallset's commands and flags
    #[command(
        after_help = "Examples:\n  source <(hallset completions bash)\n  hallset completions zsh > ~/.zfunc/_hallset"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn inputs(&self) -> Vec<Input> {
        match self {
            Command::Solve(RequestArgs { puzzles, .. })
            | Command::Count(RequestArgs { puzzles, .. })
            | Command::Propagate(RequestArgs { puzzles, .. })
            | Command::Explain(explain::ExplainArgs { puzzles, .. })
            | Command::Rate(rate::RateArgs { puzzles, .. })
            | Command::Minimize(RequestArgs { puzzles, .. })
            | Command::Convert(convert::ConvertArgs { puzzles, .. }) => Input::all(&puzzles.inputs),
            Command::Check(args) => Input::all(&args.inputs),
            Command::Unit(args) => Input::all(&args.inputs),
            Command::Compare(args) => args.inputs(),
            Command::Generate(args) => args.like().into_iter().collect(),
            Command::Serve(_) | Command::Completions { .. } => Vec::new(),
        }
    }
}

fn main() -> ExitCode {
    let command = Command::parse_from(std::env::args_os().map(protect_dashes));
    if refuses_to_write_into(&command.inputs()) {
        return ExitCode::from(ExitStatus::Invalid as u8);
    }
    let exit = match command {
        Command::Solve(args) => batch::run(&args.request, &args.puzzles, None),
        Command::Count(args) => batch::run(&args.request, &args.puzzles, None),
        Command::Propagate(args) => batch::run(&args.request, &args.puzzles, None),
        Command::Explain(args) => explain::run(args),
        Command::Check(args) => check::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Generate(args) => generate::run(*args),
        Command::Minimize(args) => batch::run(&args.request, &args.puzzles, None),
        Command::Convert(args) => convert::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Unit(args) => unit::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "hallset", &mut script);
            Ok(output::print(&script))
        }
    };
    ExitCode::from(exit.inspect_err(|message| output::complain(message)).unwrap_or(ExitStatus::Invalid) as u8)
}

/// A run that read what it wrote would never end. The refusal itself must not land in an input.
fn refuses_to_write_into(inputs: &[Input]) -> bool {
    let message = |stream: Stream| {
        Some(format!("{stream} goes to the same file as {}, which is being read", stream.feeds(inputs)?.name()))
    };
    match [Stream::Output, Stream::Error].map(message) {
        [None, None] => return false,
        [Some(message), None] => output::complain(&message),
        [None, Some(message)] => _ = writeln!(std::io::stdout(), "error: {message}"),
        [Some(_), Some(_)] => {}
    }
    true
}

/// A puzzle whose blanks are dashes can start like a flag; a leading space keeps it a puzzle.
fn protect_dashes(argument: OsString) -> OsString {
    let is_puzzle = |text: &&str| text.starts_with('-') && text.len() >= 16 && text.matches('-').count() > 5;
    let puzzle = argument.to_str().filter(is_puzzle).filter(|text| !text.contains('='));
    puzzle.map_or(argument.clone(), |text| format!(" {text}").into())
}
