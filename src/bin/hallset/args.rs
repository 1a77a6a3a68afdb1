//! The flags that commands share.

use std::ffi::OsString;
use std::time::Duration;

use hallset::format::{Format, Options};
use hallset::{Alphabet, BoxShape, Limits, Rule};

pub const SCHEMES: &str = "\
Schemes, joined by +:
  singles, intersections, block-block, subsets[:K], fish[:K], finned-fish[:K], sashimi-fish[:K]
  skyscraper, two-string-kite, turbot-fish, empty-rectangle, simple-colouring, remote-pairs
  y-wing, xyz-wing, w-wing, x-chain, xy-chain, aic, als-xz, als-chain, sue-de-coq
  any one technique, such as hidden-single, naked-pair, pointing or x-wing
  cages            cage-sum, which every scheme has, cage-pointing and innies-outies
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
pub struct Run {
    /// Print JSON Lines: one object for each puzzle, in input order
    #[arg(long)]
    pub json: bool,

    /// Threads that share a batch, or race on a hard puzzle [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// Give up on a puzzle after this long, and call it unknown
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,

    /// Seed for random choices; on one thread, the same seed gives the same output [default: 0; for generate, a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Run {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, ..Limits::default() }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 0.5")
}

#[derive(clap::Args)]
pub struct Puzzles {
    /// A file, a puzzle typed as one argument, or - for standard input [default: -]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    pub run: Run,

    /// Any of latin, diagonal, windoku, disjoint-groups, anti-knight, anti-king
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Reading")]
    rules: Vec<Rule>,

    /// The boxes' rows and columns [default: the squarest that is wider than tall]
    #[arg(long = "box", value_name = "RxC", help_heading = "Reading")]
    boxes: Option<BoxShape>,

    /// The digits' symbols in order, such as 0-9A-F, or their numbers, such as 0-24
    #[arg(long, value_name = "SYMBOLS", help_heading = "Reading")]
    alphabet: Option<Alphabet>,

    /// One of line, grid, numbers, csv, pencilmarks, lloyd-amos, pls, json, dzn, xml [default: from the content]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    format: Option<Format>,

    /// Use just the rules that a file encodes, whatever its words, drawings or own solution say
    #[arg(long, help_heading = "Reading")]
    ignore_prose: bool,
}

impl Puzzles {
    pub fn options(&self) -> Options {
        Options {
            format: self.format,
            boxes: self.boxes,
            alphabet: self.alphabet.clone(),
            rules: self.rules.clone(),
            ignore_prose: self.ignore_prose,
            limits: self.run.limits(),
        }
    }
}

/// The options of a search under a scheme, which the flag with the id `searching` turns on.
#[derive(clap::Args)]
pub struct Branching {
    /// Where to branch: first-fail, input-order or degree
    #[arg(long, value_name = "RULE", default_value = "first-fail", requires = "searching")]
    branch: hallset::Branch,

    /// Give up a search after this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), requires = "searching")]
    node_limit: Option<u64>,
}

impl Branching {
    pub fn search(&self, first: bool) -> hallset::Search {
        hallset::Search { branch: self.branch, node_limit: self.node_limit, first }
    }
}
