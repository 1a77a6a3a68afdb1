//! `hallset rate`.

use std::io::Write;

use hallset::rate::{Rated, Rating, rate_within};
use hallset::render::Look;
use hallset::{Improper, Limits, Puzzle};

use crate::args::Puzzles;
use crate::batch::{self, Command};
use crate::output::write_failure;

/// Rate puzzles on Sukaku Explainer's scale, from 1.0 to 11.9
#[derive(clap::Args)]
#[command(after_help = "\
Tiers: easy below 1.5, medium from 1.5, hard from 2.5, diabolical from 5.0, extreme from 9.4

Examples:
  hallset rate puzzles.txt
  hallset rate --json killer.json
  hallset rate --ladder")]
pub struct Args {
    /// List the rungs and their techniques, and rate nothing
    #[arg(long, exclusive = true)]
    ladder: bool,

    #[command(flatten)]
    pub puzzles: Puzzles,
}

pub fn run(args: Args) -> u8 {
    if args.ladder {
        let line = |rung: Rating| {
            format!(
                "{:>4}  {:<10}  {:<21}  {}\n",
                rung.to_string(),
                rung.tier().to_string(),
                rung.technique(),
                rung.words()
            )
        };
        let text: String = Rating::all().map(line).collect();
        return std::io::stdout().write_all(text.as_bytes()).map_or_else(|error| write_failure(&error), |()| 0);
    }
    let command = Rate(args.puzzles.run.limits());
    batch::run(&command, &args.puzzles, &command.0.cancel)
}

struct Rate(Limits);

impl Command for Rate {
    type Answer = Result<Rated, Improper>;

    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer> {
        puzzles.iter().map(|puzzle| rate_within(puzzle, &self.0)).collect()
    }

    fn write(&self, answer: &Self::Answer, _: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok(rated) = answer else { return false };
        let (rating, is_above) = (rated.rating(), matches!(rated, Rated::Above(_)));
        *out += &match look {
            Look::Drawn => rated.describe(),
            _ => format!("{rated}\t{}\t{}", rating.tier(), if is_above { "unknown" } else { rating.technique() }),
        };
        true
    }
}
