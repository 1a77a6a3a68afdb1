//! `hallset convert`.

use hallset::format::{Entry, Target};
use hallset::status::{ExitStatus, Status};
use hallset::{Limits, ReadError};
use itertools::Itertools;

use crate::args::PuzzleArgs;
use crate::batch::{self, Entries};
use crate::inputs::Input;
use crate::output::Output;
use crate::progress;
use crate::report::{Audience, Report};

/// Write puzzles in another format, unless it would lose a rule or a candidate
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset convert --to json puzzles.txt
  hallset convert --to svg killer.json > killer.svg
  hallset convert --to cnf puzzle.txt | cadical
  hallset convert --to minizinc puzzle.txt > puzzle.mzn")]
pub struct ConvertArgs {
    #[arg(long, value_name = "FORMAT", help = format!("One of {}", Target::all().join(", ")))]
    to: Target,

    #[command(flatten)]
    pub puzzles: PuzzleArgs,
}

pub fn run(ConvertArgs { to, puzzles }: ConvertArgs) -> Result<ExitStatus, String> {
    let inputs = Input::all(&puzzles.inputs);
    let audience = if puzzles.run.json { Audience::Json } else { Audience::Drawing };
    let (limits, frame) = (puzzles.run.options.limits(), if puzzles.run.json { ("", "") } else { to.frame() });
    let work = |first, entries, report: &mut Report| convert(first, entries, to, &limits, report);
    let output = Output::new(audience, progress::bar(&inputs)).framed(frame);
    batch::each_batch(&inputs, &puzzles, |_| Ok(()), work, &limits, output)
}

fn convert(first: u64, entries: Entries, to: Target, limits: &Limits, report: &mut Report) {
    let is_json = report.audience == Audience::Json;
    for (index, entry) in (first..).zip(entries) {
        let write = |Entry { puzzle, line, .. }| {
            let refuse = |cause: String| ReadError::new(cause).on(line);
            if index > 1 && !to.holds_several() && !is_json {
                return Err(refuse(format!("a {to} file holds one puzzle; --json gives a text for each")));
            }
            let written = to.write_within(&puzzle, limits).map_err(|stop| ReadError::from(stop).on(line))?;
            written.map_err(|error| refuse(error.to_string()))
        };
        match entry.and_then(write).inspect(|_| report.totals.add(Status::Converted)) {
            Ok(text) if is_json => report.json(index, Status::Converted, serde_json::json!({"text": to.file(&text)})),
            Ok(text) => report.text.extend([&text, "\n"]),
            Err(error) => report.invalid(index, &error),
        }
    }
}
