//! `hallset convert`.

use std::io::{self, Write};

use hallset::format::{Entry, Status, Target};
use hallset::{Limits, ReadError};

use crate::args::Puzzles;
use crate::batch::{self, Job};
use crate::inputs::Input;
use crate::output::{Output, write_failure};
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
pub struct Args {
    /// One of json, line, grid, numbers, csv, pencilmarks, lloyd-amos, pls, dzn, xcsp3, opensudoku, killer,
    /// killer-short, samurai, f-puzzles, f-puzzles-link, cnf, minizinc, svg
    #[arg(long, value_name = "FORMAT")]
    to: Target,

    #[command(flatten)]
    pub puzzles: Puzzles,
}

pub fn run(Args { to, puzzles }: Args) -> u8 {
    let inputs = Input::all(&puzzles.inputs);
    let audience = if puzzles.run.json { Audience::Json } else { Audience::Drawing };
    let mut output = Output::new(audience, progress::bar(&inputs));
    if let (Audience::Drawing, (head, tail)) = (audience, to.frame()) {
        if let Err(error) = io::stdout().write_all(head.as_bytes()) {
            return write_failure(&error);
        }
        output = output.closing(|_| io::stdout().write_all(tail.as_bytes()));
    }
    let limits = puzzles.run.limits();
    batch::each_batch(
        &inputs,
        &puzzles,
        |bytes| bytes,
        |job| convert(job, to, audience, &limits),
        &limits.cancel,
        output,
    )
}

fn convert(job: Job, to: Target, audience: Audience, limits: &Limits) -> Report {
    let mut report = Report::default();
    for (index, entry) in (job.index..).zip(job.entries) {
        let write = |Entry { puzzle, line, .. }| {
            if index > 1 && !to.holds_several() && audience != Audience::Json {
                return Err(
                    ReadError::new(format!("a {to} file holds one puzzle; --json gives a text for each")).on(line)
                );
            }
            let written = to.write_within(&puzzle, limits).map_err(|stop| ReadError::from(stop).on(line))?;
            written.map_err(|error| ReadError::new(error.to_string()).on(line))
        };
        match entry.and_then(write) {
            Ok(text) => {
                report.totals.add(Status::Converted);
                match audience {
                    Audience::Json => report.json(
                        index,
                        Some(Status::Converted),
                        serde_json::json!({"text": format!("{}{text}\n{}", to.frame().0, to.frame().1)}),
                    ),
                    _ => report.text.extend([&text, "\n"]),
                }
            }
            Err(error) => report.invalid(audience, index, &job.input, &error),
        }
    }
    report
}
