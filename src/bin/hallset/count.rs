//! `hallset count`.

use hallset::api::{CountOutcome, CountRequest};
use hallset::render::Look;
use hallset::{Count, Puzzle};

use crate::batch::Print;

pub const EXAMPLES: &str = "\
Examples:
  hallset count ................
  hallset count --limit 2 puzzles.txt
  hallset count --time-limit 10 --json sparse.txt";

impl Print for CountRequest {
    fn write(&self, CountOutcome { count, .. }: &CountOutcome, _: &Puzzle, look: Look, out: &mut String) -> bool {
        let noun = if count.found() == 1 { "solution" } else { "solutions" };
        *out += &match (look, count) {
            (Look::Drawn, Count::Exact(n)) => format!("{n} {noun}"),
            (Look::Drawn, Count::AtLeast(n)) => format!("at least {n} {noun}"),
            (Look::Drawn, Count::Unknown(n, stop)) => format!("unknown: {stop}, with {n} {noun} found"),
            (_, Count::Unknown(..)) => format!("{count}\tunknown"),
            _ => count.to_string(),
        };
        true
    }
}
