//! `hallset rate`.

use hallset::api::RateRequest;
use hallset::rate::Rating;
use hallset::status::ExitStatus;

use crate::args::PuzzleArgs;
use crate::{batch, output};

/// Rate puzzles on Sukaku Explainer's scale, from 1.0 to 11.9
#[derive(clap::Args)]
#[command(after_help = "\
Tiers: easy below 1.5, medium from 1.5, hard from 2.5, diabolical from 5.0, extreme from 9.4

Examples:
  hallset rate puzzles.txt
  hallset rate --json killer.json
  hallset rate --ladder")]
pub struct RateArgs {
    /// List the rungs and their techniques, and rate nothing
    #[arg(long, exclusive = true)]
    ladder: bool,

    #[command(flatten)]
    pub puzzles: PuzzleArgs,
}

pub fn run(args: RateArgs) -> Result<ExitStatus, String> {
    if args.ladder {
        let line = |rung: Rating| {
            let (value, tier) = (rung.to_string(), rung.tier().to_string());
            format!("{value:>4}  {tier:<10}  {:<21}  {}\n", rung.technique(), rung.words())
        };
        let text: String = Rating::all().map(line).collect();
        return Ok(output::print(text.as_bytes()));
    }
    batch::run(&RateRequest {}, &args.puzzles, None)
}
