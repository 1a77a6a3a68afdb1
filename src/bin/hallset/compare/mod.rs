//! `hallset compare`.

mod finish;
mod json;
mod rows;
mod sweep;
mod witnesses;

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use hallset::api::CompareRequest;
use hallset::compare::{Comparer, Measurement, Summary};
use hallset::status::{ExitStatus, Status};
use hallset::{Puzzle, ReadError};
use sha2::{Digest, Sha256};

use crate::args::{PuzzleArgs, SCHEMES};
use crate::batch::{self, ParsedBatch};
use crate::inputs::Input;
use crate::output::Output;
use crate::report::{Audience, Report};
use crate::{pipeline, progress};
use finish::Files;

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
    hash: Mutex<Sha256>,
}

struct Collected {
    summary: Summary,
    invalid: u64,
    /// The first puzzle, which is shown in full if it stays the only one.
    first: Option<(Puzzle, Vec<Measurement>)>,
}

pub fn run(args: CompareArgs) -> Result<ExitStatus, String> {
    let comparer = args.request.comparer(&args.puzzles.run.options.context())?;
    let found = Mutex::new(Collected { summary: Summary::new(&comparer), invalid: 0, first: None });
    let run = Arc::new(Comparison { args, comparer, found, hash: Mutex::default() });
    let (args, limits) = (&run.args, &run.comparer.limits);
    let sweep = args.sweep.plan(&args.puzzles)?;
    let (inputs, finished) = (args.inputs(), run.clone());
    let (files, csv) = Files::prepare(args, &run.comparer, &inputs).map_err(|error| format!("cannot write {error}"))?;
    let output = Output::new(Audience::Drawing, progress::bar(&inputs))
        .saving(csv)
        .closing(move |ending| finish::finish(&finished, files, ending));

    let Some(sweep) = sweep else {
        let hashed = |input| Box::new(Hashed { input, run: run.clone() }) as Box<dyn Read + Send>;
        return batch::each_batch(&inputs, &args.puzzles, hashed, |parsed| run.batch(parsed), limits, output);
    };
    run.hash.lock().unwrap_or_else(PoisonError::into_inner).update(sweep.to_string());
    let work = |(index, percent): (u64, u32)| {
        let mut report = Report::default();
        match sweep.puzzle(index, percent, limits) {
            Ok(puzzle) => run.measure(puzzle.map(|puzzle| (puzzle, None)), "random", index, Some(percent), &mut report),
            Err(stop) => {
                report.totals.add(Status::Unknown);
                report.notes = format!("random grid {index} was not made: {stop}\n");
            }
        }
        report
    };
    pipeline::run((1..).zip(sweep.percents()), work, args.puzzles.run.options.threads, &limits.cancel, output)
}

impl Comparison {
    fn batch(&self, parsed: ParsedBatch) -> Report {
        let mut report = Report::default();
        for (index, entry) in (parsed.index..).zip(parsed.entries) {
            self.measure(entry.map(|entry| (entry.puzzle, Some(entry.line))), &parsed.input, index, None, &mut report);
        }
        report
    }

    fn measure(
        &self,
        puzzle: Result<(Puzzle, Option<usize>), ReadError>,
        input: &str,
        index: u64,
        givens: Option<u32>,
        report: &mut Report,
    ) {
        let measured = puzzle.and_then(|(puzzle, line)| match self.comparer.measure(&puzzle) {
            Ok(measurements) => Ok((puzzle, line, measurements)),
            Err(refusal) => Err(ReadError { line, ..ReadError::new(refusal.to_string()) }),
        });
        if let (Ok((puzzle, line, measurements)), Some(_)) = (&measured, &self.args.csv) {
            report.saved += &rows::of(&self.comparer, puzzle, measurements, index, (input, *line));
        }
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        match measured {
            Ok((puzzle, _, measurements)) => {
                let is_limited = measurements.iter().any(Measurement::hit_a_limit);
                report.totals.add(if is_limited { Status::Unknown } else { Status::Compared });
                found.summary.add(index, &puzzle, givens, &measurements);
                found.first.get_or_insert((puzzle, measurements));
            }
            Err(error) => {
                found.invalid += u64::from(error.stop.is_none());
                report.invalid(Audience::Drawing, index, input, &error);
            }
        }
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Feeds the bytes of the inputs to the report's hash as they are read.
struct Hashed {
    input: Box<dyn Read + Send>,
    run: Arc<Comparison>,
}

impl Read for Hashed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.run.hash.lock().unwrap_or_else(PoisonError::into_inner).update(&buffer[..length]);
        Ok(length)
    }
}
