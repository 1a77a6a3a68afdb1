//! `hallset convert`.

use hallset::format::{Entry, Target};
use hallset::status::{ExitStatus, Status};
use hallset::{Limits, ReadError};
use itertools::Itertools;

use crate::args::PuzzleArgs;
use crate::batch::{self, ParsedBatch};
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
    let work = |parsed| convert(parsed, to, audience, &limits);
    let output = Output::new(audience, progress::bar(&inputs)).framed(frame);
    batch::each_batch(&inputs, &puzzles, |bytes| bytes, work, &limits, output)
}

fn convert(parsed: ParsedBatch, to: Target, audience: Audience, limits: &Limits) -> Report {
    let mut report = Report::default();
    for (index, entry) in (parsed.index..).zip(parsed.entries) {
        let write = |Entry { puzzle, line, .. }| {
            let refuse = |cause: String| ReadError::new(cause).on(line);
            if index > 1 && !to.holds_several() && audience != Audience::Json {
                return Err(refuse(format!("a {to} file holds one puzzle; --json gives a text for each")));
            }
            let written = to.write_within(&puzzle, limits).map_err(|stop| ReadError::from(stop).on(line))?;
            written.map_err(|error| refuse(error.to_string()))
        };
        match entry.and_then(write).inspect(|_| report.totals.add(Status::Converted)) {
            Ok(text) if audience == Audience::Json => {
                report.json(index, Status::Converted, serde_json::json!({"text": to.file(&text)}));
            }
            Ok(text) => report.text.extend([&text, "\n"]),
            Err(error) => report.invalid(audience, index, &parsed.input, &error),
        }
    }
    report
}
