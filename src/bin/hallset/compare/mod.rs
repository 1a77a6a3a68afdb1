//! `hallset compare`.

mod finish;
mod json;
mod rows;
mod sweep;
mod witnesses;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hallset::api::CompareRequest;
use hallset::compare::{Comparer, Measurement, Summary};
use hallset::status::{ExitStatus, Status};
use hallset::{Grid, Puzzle, ReadError};
use sha2::{Digest, Sha256};

use crate::args::{PuzzleArgs, SCHEMES};
use crate::batch::{self, Entries};
use crate::inputs::Input;
use crate::output::Output;
use crate::progress;
use crate::report::{Audience, Report};

/// Compare what schemes deduce, where they differ, and what each costs
#[derive(clap::Args)]
#[command(after_help = format!("{SCHEMES}

Examples:
  hallset compare puzzles.txt
  hallset compare --scheme singles+subsets --scheme matching --witnesses found 16x16.txt
  hallset compare --search --node-limit 10000 --csv rows.csv --html report.html puzzles.txt
  hallset compare --random 16 --givens 30-60 --count 50 --search --first --html sweep.html"))]
pub struct CompareArgs {
    #[command(flatten)]
    request: CompareRequest,

    /// Write one row for each puzzle and scheme
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    csv: Option<PathBuf>,

    /// Write a page with the tables and plots
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    html: Option<PathBuf>,

    /// Save the smallest position that separates each two schemes, for explain to open
    #[arg(long, value_name = "DIR", help_heading = "Saving")]
    witnesses: Option<PathBuf>,

    #[command(flatten)]
    sweep: sweep::SweepArgs,

    #[command(flatten)]
    puzzles: PuzzleArgs,
}

impl CompareArgs {
    pub fn inputs(&self) -> Vec<Input> {
        if self.sweep.random.is_some() { Vec::new() } else { Input::all(&self.puzzles.inputs) }
    }
}

/// What the threads share.
struct Comparison {
    args: CompareArgs,
    comparer: Comparer,
    found: Mutex<Collected>,
}

type Measured = (Puzzle, Vec<Measurement>);

struct Collected {
    summary: Summary,
    /// The first puzzle, which is shown in full if it stays the only one.
    first: Option<Measured>,
    hash: Sha256,
}

pub fn run(args: CompareArgs) -> Result<ExitStatus, String> {
    let comparer = args.request.comparer(&args.puzzles.run.options.context())?;
    let found = Collected { summary: Summary::new(&comparer), first: None, hash: Sha256::new() };
    let run = Arc::new(Comparison { args, comparer, found: Mutex::new(found) });
    let (inputs, puzzles) = (run.args.inputs(), &run.args.puzzles);
    let random = run.args.sweep.random.map(|side| Grid::new(side, puzzles.reading.boxes, &puzzles.reading.rules));
    let random = random.transpose().map_err(|error| error.to_string())?;
    let output = Output::new(Audience::Drawing, progress::bar(&inputs));
    let output = finish::prepare(run.clone(), &inputs, output).map_err(|error| format!("cannot write {error}"))?;
    if let Some(grid) = random {
        return sweep::run(&run, &grid, output);
    }
    let hash = |bytes: &[u8]| {
        run.found().hash.update(bytes);
        Ok(())
    };
    let work = |first, entries: Entries, report: &mut Report| {
        for (index, entry) in (first..).zip(entries) {
            match entry {
                Ok(entry) => run.measure(entry.puzzle, index, Some(entry.line), None, report),
                Err(error) => report.invalid(index, &error),
            }
        }
    };
    batch::each_batch(&inputs, puzzles, hash, work, &run.comparer.limits, output)
}

impl Comparison {
    fn found(&self) -> MutexGuard<'_, Collected> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A puzzle that was read has a `line`, and a random one its percentage of `givens`.
    fn measure(&self, puzzle: Puzzle, index: u64, line: Option<usize>, givens: Option<u32>, report: &mut Report) {
        let measured = match self.comparer.measure(&puzzle) {
            Ok(measurements) => (puzzle, measurements),
            Err(cause) => return report.invalid(index, &ReadError { line, ..ReadError::new(cause.to_string()) }),
        };
        if self.args.csv.is_some() {
            report.saved += &rows::of(&self.comparer.schemes, &measured, index, &report.input_name, line);
        }
        let ((puzzle, measurements), mut found) = (&measured, self.found());
        let is_limited = measurements.iter().any(Measurement::hit_a_limit);
        report.totals.add(if is_limited { Status::Unknown } else { Status::Compared });
        found.summary.add(index, puzzle, givens, measurements);
        found.first.get_or_insert(measured);
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
