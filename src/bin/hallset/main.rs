//! The `hallset` command.

mod args;
mod batch;
mod check;
mod compare;
mod convert;
mod count;
mod engine;
mod explain;
mod files;
mod generate;
mod inputs;
mod minimize;
mod output;
mod pipeline;
mod progress;
mod propagate;
mod rate;
mod report;
mod serve;
mod solve;
mod unit;
mod web;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use files::Stream;
use inputs::Input;

const AFTER_HELP: &str = "\
Examples:
  hallset solve puzzles.txt
  hallset count --limit 1000 puzzle.txt
  hallset propagate --scheme matching puzzle.txt
  hallset explain --next puzzle.txt
  hallset compare --scheme classic --scheme matching puzzles.txt
  hallset rate puzzles.txt
  hallset generate --tier hard --count 10
  hallset serve
  hallset unit '{1,2},{1,2},{1,2,3}'

Exit status, the first that applies:
  2  wrong usage, or some input could not be read
  3  a time limit or Ctrl-C ended some puzzle
  1  some puzzle has no solution, or a check failed
  0  everything was answered";

/// Solves N²×N² Sudoku and alldifferent constraints by bipartite matching
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Propagate(propagate::Args),
    Explain(explain::Args),
    Check(check::Args),
    Compare(compare::Args),
    Rate(rate::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Convert(convert::Args),
    Unit(unit::Args),
    Serve(serve::Args),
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
            Command::Solve(solve::Args { puzzles, .. })
            | Command::Count(count::Args { puzzles, .. })
            | Command::Propagate(propagate::Args { puzzles, .. })
            | Command::Explain(explain::Args { puzzles, .. })
            | Command::Rate(rate::Args { puzzles, .. })
            | Command::Minimize(minimize::Args { puzzles, .. })
            | Command::Convert(convert::Args { puzzles, .. }) => Input::all(&puzzles.inputs),
            Command::Check(check::Args { inputs, .. }) | Command::Unit(unit::Args { inputs, .. }) => Input::all(inputs),
            Command::Compare(args) => args.inputs(),
            Command::Generate(args) => args.like().into_iter().collect(),
            Command::Serve(_) | Command::Completions { .. } => Vec::new(),
        }
    }
}

fn main() -> ExitCode {
    let command = Cli::parse_from(std::env::args_os().map(protect_dashes)).command;
    if refuses_to_write_into(&command.inputs()) {
        return ExitCode::from(2);
    }
    let code = match command {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Propagate(args) => propagate::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Check(args) => check::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Minimize(args) => minimize::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Unit(args) => unit::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hallset", &mut script);
            std::io::stdout().write_all(&script).map_or_else(|error| output::write_failure(&error), |()| 0)
        }
    };
    ExitCode::from(code)
}

/// A run that read what it wrote would never end. The refusal itself must not land in an input.
fn refuses_to_write_into(inputs: &[Input]) -> bool {
    let message = |stream: Stream| {
        stream
            .feeds(inputs)
            .map(|input| format!("{} goes to the same file as {}, which is being read", stream.name(), input.name()))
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
    argument
        .to_str()
        .filter(is_puzzle)
        .filter(|text| !text.contains('='))
        .map_or(argument.clone(), |text| format!(" {text}").into())
}
