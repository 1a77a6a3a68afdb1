//! `hallset generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use hallset::api::{BoardOptions, GenerateRequest, RunContext};
use hallset::format::{Options, Reader, Target};
use hallset::generate::{Generator, Miss};
use hallset::model::Alphabet;
use hallset::render::{Cells, Look, printable};
use hallset::status::{ExitStatus, Status};
use hallset::{Grid, Puzzle};

use crate::args::{RunArgs, SCHEMES};
use crate::inputs::Input;
use crate::output::Output;
use crate::print::{clue_count, write_cells};
use crate::report::{Audience, Report, locate};
use crate::{pipeline, progress};

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = format!("{SCHEMES}

Examples:
  hallset generate --count 10 --seed 1
  hallset generate --tier hard --symmetry rotate-180
  hallset generate --killer --to svg > killer.svg
  hallset generate --needs x-wing --count 5
  hallset generate --size 16 --solved-by matching --not-by singles+subsets
  hallset generate --size 36 --holes 55% --to lloyd-amos"))]
pub struct GenerateArgs {
    /// How many puzzles
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// Any format of convert [default: drawn on a terminal; else line if that holds the rules, or json]
    #[arg(long, visible_alias = "format", value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Target>,

    /// The digits' symbols in order, such as 0-9A-F
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<Alphabet>,

    #[command(flatten)]
    board: BoardOptions,

    /// Take the board and all rules from this puzzle, such as a samurai
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["size", "boxes"], help_heading = "Rules")]
    like: Option<std::ffi::OsString>,

    #[command(flatten)]
    request: GenerateRequest,

    #[command(flatten)]
    run: RunArgs,
}

impl GenerateArgs {
    pub fn like(&self) -> Option<Input> {
        Input::all(std::slice::from_ref(self.like.as_ref()?)).pop()
    }
}

pub fn run(args: GenerateArgs) -> Result<ExitStatus, String> {
    let seed = args.run.options.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let context = RunContext::new(args.run.options.limits(), seed);
    let plan = Generation::new(&args, &context).map_err(|message| printable(&message))?;
    if args.run.options.seed.is_none() && io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "--seed {seed} repeats this run");
    }
    if let Some(scheme) = plan.generator.default_scheme() {
        let note = format!("puzzles of this size are minimal for the scheme {scheme}; --solved-by names another");
        let _ = writeln!(io::stderr(), "{note}");
    }
    let audience = if plan.to.is_none() { Audience::Terminal } else { Audience::Drawing };
    let output = Output::new(audience, progress::counter(args.count)).framed(plan.to.map_or(("", ""), Target::frame));
    let (size, bar) = (plan.generator.batch_size(), output.progress.clone());
    let jobs = (0..args.count).step_by(size as usize).map(|first| first..args.count.min(first.saturating_add(size)));
    let work = |indices, report: &mut Report| {
        plan.report(indices, report);
        bar.inc(report.totals.sum());
    };
    pipeline::run(jobs, work, args.run.options.threads, &context.limits.cancel, output)
}

struct Generation {
    generator: Generator,
    /// `None` draws the puzzles.
    to: Option<Target>,
    alphabet: Option<Alphabet>,
}

impl Generation {
    /// Refuses now whatever would fail for every puzzle.
    fn new(args: &GenerateArgs, context: &RunContext) -> Result<Self, String> {
        let grid = grid(args)?;
        let generator = args.request.generator(&grid, context).map_err(|error| error.to_string())?;
        let GenerateRequest { jigsaw, killer, with, .. } = &args.request;
        let is_classic =
            !jigsaw && !killer && with.is_empty() && Grid::classic(grid.side()).is_ok_and(|own| own == grid);
        let to = match args.to {
            Some(to) if args.count > 1 && !to.holds_several() => return Err(format!("a {to} file holds one puzzle")),
            Some(to) => Some(to),
            None if args.run.json => Some(Target::Json),
            None if io::stdout().is_terminal() => None,
            None => Some(if is_classic && (4..=25).contains(&grid.side()) { Target::Line } else { Target::Json }),
        };
        // A line is usually written with one symbol a cell.
        let letters = (to == Some(Target::Line) && (10..=35).contains(&grid.side()))
            .then(|| ('1'..='9').chain('A'..='Z').take(grid.side()).collect::<String>().parse().ok());
        let alphabet = args.alphabet.clone().or(letters.flatten());
        if let Some(alphabet) = &alphabet {
            Puzzle::empty(&grid).with_alphabet(alphabet.clone()).map_err(|error| error.to_string())?;
        }
        Ok(Generation { generator, to, alphabet })
    }

    /// The run ends at the first puzzle that cannot be made or written.
    fn report(&self, indices: Range<u64>, report: &mut Report) {
        for (index, made) in indices.clone().zip(self.generator.generate_batch(indices)) {
            let status = |miss: &Miss| if *miss == Miss::NoGrid { Status::Unsatisfiable } else { Status::Unknown };
            let made = made.map_err(|miss| (status(&miss), miss.to_string()));
            match made.and_then(|puzzle| self.text(index, puzzle).map_err(|message| (Status::Invalid, message))) {
                Ok(text) => {
                    report.text.extend([&text, "\n"]);
                    report.totals.add(Status::Generated);
                }
                Err((status, message)) => {
                    report.errors.push((report.text.len(), format!("puzzle {}: {message}", index + 1)));
                    report.totals.add(status);
                    report.is_last = true;
                    return;
                }
            }
        }
    }

    fn text(&self, index: u64, mut puzzle: Puzzle) -> Result<String, String> {
        if let Some(alphabet) = &self.alphabet {
            puzzle = puzzle.with_alphabet(alphabet.clone()).map_err(|error| error.to_string())?;
        }
        let Some(to) = self.to else {
            let mut text = String::from(if index > 0 { "\n" } else { "" });
            let remark = format!("{} clues", clue_count(&puzzle));
            write_cells(Cells::Digits(puzzle.givens()), &puzzle, Look::Drawn, Some(&remark), &mut text);
            return Ok(text);
        };
        to.write(&puzzle).map_err(|error| error.to_string())
    }
}

fn grid(args: &GenerateArgs) -> Result<Grid, String> {
    let Some(input) = args.like() else {
        return args.board.grid(args.request.jigsaw).map_err(|error| error.to_string());
    };
    let options = Options { rules: args.board.rules.clone(), ..Options::default() };
    let first = input.open().and_then(|bytes| Reader::new(bytes, options).next().transpose());
    let first = first.map_err(|error| locate(&input.name(), &error))?;
    first.and_then(|entry| entry.puzzle.layout().grid().cloned()).ok_or(format!("{} holds no grid", input.name()))
}
