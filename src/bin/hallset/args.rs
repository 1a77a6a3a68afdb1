//! The flags that commands share.

use std::ffi::OsString;

use hallset::api::{ReadOptions, RunOptions};

pub const SCHEMES: &str = "\
Schemes, joined by +:
  singles, intersections, block-block, subsets[:K], fish[:K], finned-fish[:K], sashimi-fish[:K]
  skyscraper, two-string-kite, turbot-fish, empty-rectangle, simple-colouring, remote-pairs
  y-wing, xyz-wing, w-wing, x-chain, xy-chain, aic, als-xz, als-chain, sue-de-coq
  any one technique, such as hidden-single, naked-pair, pointing or x-wing
  cages            cage-sum, which every scheme has, cage-pointing and innies-outies
  clues            clue, which every scheme has, and clue-pointing, for arrows, lines and the rest
  plain-sums       prune every sum as if its digits could repeat, to see what differing adds
  classic          singles, naked subsets, intersections, x-wing and y-wing
  patterns         every pattern above
  matching         cells against digits in each unit: every naked and hidden set
  matching-digits  rows against columns for each digit: every fish
  matching-bands   lines against boxes for each digit: locked candidates
  value, bounds, range, domain  the classic levels of consistency; domain is matching
  uniqueness       unique-rectangles and bug-plus-one, for a puzzle with one solution
  shaving[:K]      try a candidate with the rest of the scheme, nested K deep
  contradiction    try a candidate, with further trials inside";

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Print JSON Lines: one object for each puzzle, in input order
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// A file, a puzzle typed as one argument, or - for standard input [default: -]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    pub run: RunArgs,

    #[command(flatten)]
    pub reading: ReadOptions,
}

// A command that adds no flag to its request.
#[derive(clap::Args)]
pub struct RequestArgs<R: clap::Args> {
    #[command(flatten)]
    pub request: R,

    #[command(flatten)]
    pub puzzles: PuzzleArgs,
}
