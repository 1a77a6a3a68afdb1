//! `hallset check`.

use std::ffi::OsString;

use hallset::format::{Claim, TraceReader, trace_status};
use hallset::render::printable;
use hallset::{ReadError, Verdict};

use crate::args::Run;
use crate::inputs::Input;
use crate::output::Output;
use crate::report::{Audience, Report};
use crate::{pipeline, progress};

/// Replay the traces of explain --json, and judge each step from its witness
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset check traces.jsonl
  hallset explain --json puzzles.txt | hallset check --json")]
pub struct Args {
    /// A file of traces, or - for standard input [default: -]
    #[arg(value_name = "TRACES", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    run: Run,
}

pub fn run(args: Args) -> u8 {
    let (inputs, audience, limits) = (Input::all(&args.inputs), Audience::new(args.run.json), args.run.limits());
    let work = |(index, (input, claim)): (u64, (&Input, Result<Claim, ReadError>))| {
        let mut report = Report::default();
        match claim {
            Ok(claim) => write(&claim, claim.check(&limits), index, audience, &mut report),
            Err(error) => report.invalid(audience, index, &input.name(), &error),
        }
        report
    };
    let output = Output::new(audience, progress::bar(&inputs));
    pipeline::run((1..).zip(Input::items(&inputs, TraceReader::new)), work, args.run.threads, &limits.cancel, output)
}

fn write(claim: &Claim, verdict: Verdict, index: u64, audience: Audience, report: &mut Report) {
    let trace = &claim.trace;
    let (status, fields) = claim.verdict_json(&verdict);
    let text = match verdict {
        Verdict::Valid => {
            let assuming = if trace.assumes_uniqueness { ", assuming uniqueness" } else { "" };
            let steps = trace.steps.len();
            format!("{steps} step{}, {}{assuming}", if steps == 1 { "" } else { "s" }, trace_status(trace))
        }
        Verdict::Flawed { step, reason } => {
            printable(&format!("{}: {reason}", step.map_or("the ending".into(), |step| format!("step {step}"))))
        }
        Verdict::Unknown(stop) => stop.to_string(),
    };
    report.totals.add(status);
    if audience == Audience::Json {
        report.json(index, Some(status), fields)
    } else {
        report.line(audience, status, &text)
    }
}
