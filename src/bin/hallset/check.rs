//! `hallset check`.

use std::ffi::OsString;

use hallset::format::{Claim, read_traces};
use hallset::render::printable;
use hallset::status::{ExitStatus, Status};
use hallset::{Limits, Verdict};

use crate::args::RunArgs;
use crate::batch;
use crate::report::{Audience, Report};

/// Replay the traces of explain --json, and judge each step from its witness
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hallset check traces.jsonl
  hallset explain --json puzzles.txt | hallset check --json")]
pub struct CheckArgs {
    /// A file of traces, or - for standard input [default: -]
    #[arg(value_name = "TRACES", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: CheckArgs) -> Result<ExitStatus, String> {
    batch::each_item((&args.inputs, &args.run, Audience::new(args.run.json)), read_traces, judge)
}

fn judge(claim: Claim, index: u64, limits: &Limits, report: &mut Report) {
    let verdict = claim.check(limits);
    let (trace, (status, fields)) = (&claim.trace, claim.verdict_json(&verdict));
    let text = match verdict {
        Verdict::Valid => {
            let assuming = if trace.assumes_uniqueness { ", assuming uniqueness" } else { "" };
            let steps = trace.steps.len();
            format!("{steps} step{}, {}{assuming}", if steps == 1 { "" } else { "s" }, Status::from(&trace.ending))
        }
        Verdict::Flawed { step, reason } => {
            printable(&format!("{}: {reason}", step.map_or("the ending".into(), |step| format!("step {step}"))))
        }
        Verdict::Unknown(stop) => stop.to_string(),
    };
    report.totals.add(status);
    if report.audience == Audience::Json { report.json(index, status, fields) } else { report.line(status, &text) }
}
