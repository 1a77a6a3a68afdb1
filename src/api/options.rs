//! The options that requests share.

use std::num::NonZeroU16;
use std::sync::LazyLock;
use std::time::Duration;

use serde::{Deserialize, Deserializer};

use super::decode;
use crate::format::{Format, Options};
use crate::limit::Limits;
use crate::model::{Alphabet, BoxShape, Puzzle, Rule};
use crate::solve::{Branch, Engine, Search, Solver};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct RunOptions {
    /// Threads that share a batch, or race on a hard puzzle [default: all cores]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024)))]
    #[serde(deserialize_with = "threads")]
    pub threads: Option<u16>,

    /// Give up on a puzzle after this long, and call it unknown
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS", value_parser = decode::seconds, allow_negative_numbers = true))]
    #[serde(deserialize_with = "decode::duration")]
    pub time_limit: Option<Duration>,

    /// Seed for random choices; on one thread, the same seed gives the same output [default: 0; for generate, a new one]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

fn threads<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u16>, D::Error> {
    let threads = NonZeroU16::deserialize(from)?.get();
    if threads <= 1024 { Ok(Some(threads)) } else { Err(serde::de::Error::custom("at most 1024")) }
}

/// What the requests of one run share: one switch cancels them all, and they draw on the same threads.
pub struct RunContext {
    pub limits: Limits,
    pub seed: u64,
    pub solver: Solver,
}

impl RunContext {
    /// For the calling thread alone.
    pub fn new(limits: Limits, seed: u64) -> Self {
        RunContext { solver: Solver::new().limits(limits.clone()).seed(seed), limits, seed }
    }
}

impl RunOptions {
    pub(crate) fn threads(&self) -> usize {
        // Asking reads several files, which takes longer than a small puzzle.
        static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or_else(|| *CORES, usize::from)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// With a new switch for cancellation.
    pub fn limits(&self) -> Limits {
        Limits { time: self.time_limit, ..Limits::default() }
    }

    pub fn context(&self) -> RunContext {
        self.context_within(self.limits())
    }

    pub(crate) fn context_within(&self, limits: Limits) -> RunContext {
        let context = RunContext::new(limits, self.seed());
        RunContext { solver: context.solver.threads(self.threads()), ..context }
    }
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Reading"))]
#[serde(default)]
pub struct ReadOptions {
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(help = format!("Any of {}", crate::names::list::<Rule>())))]
    pub rules: Vec<Rule>,

    /// The boxes' rows and columns [default: the squarest that is wider than tall]
    #[cfg_attr(feature = "cli", arg(long = "box", value_name = "RxC"))]
    #[serde(rename = "box")]
    pub boxes: Option<BoxShape>,

    /// The digits' symbols in order, such as 0-9A-F, or their numbers, such as 0-24
    #[cfg_attr(feature = "cli", arg(long, value_name = "SYMBOLS"))]
    pub alphabet: Option<Alphabet>,

    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[cfg_attr(feature = "cli", arg(help = format!("One of {} [default: from the content]", crate::names::list::<Format>())))]
    pub format: Option<Format>,

    /// Use just the rules that a file encodes, whatever its words, drawings or own solution say
    #[cfg_attr(feature = "cli", arg(long))]
    pub ignore_prose: bool,
}

impl ReadOptions {
    pub fn within(&self, limits: &Limits) -> Options {
        let (alphabet, rules, limits) = (self.alphabet.clone(), self.rules.clone(), limits.clone());
        Options { format: self.format, boxes: self.boxes, alphabet, rules, ignore_prose: self.ignore_prose, limits }
    }
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct EngineOptions {
    /// auto, portfolio, learning, learning-singles, walk, matching, or kernel (classic 9×9; also
    /// kernel-avx512, kernel-avx2, kernel-portable) [default: auto]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub engine: Option<Engine>,

    /// Report what each engine did, on standard error or as the field stats
    #[cfg_attr(feature = "cli", arg(long))]
    pub stats: bool,
}

impl EngineOptions {
    pub(super) fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        self.engine?.check(puzzle).err().map(|error| error.to_string())
    }

    pub(super) fn solver(&self, context: &RunContext) -> Solver {
        context.solver.clone().engine(self.engine.unwrap_or_default())
    }
}

/// The options of a search under a scheme, which the flag with the id `searching` turns on.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct BranchOptions {
    /// Where to branch: first-fail, input-order or degree [default: first-fail]
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULE", requires = "searching"))]
    pub branch: Option<Branch>,

    /// Give up a search after this many nodes
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), requires = "searching"))]
    #[serde(deserialize_with = "decode::positive")]
    pub node_limit: Option<u64>,
}

impl BranchOptions {
    /// The name of an option that is given, if any is.
    pub(super) fn given(&self) -> Option<&'static str> {
        self.branch.map(|_| "branch").or(self.node_limit.map(|_| "node_limit"))
    }

    pub(super) fn search(&self, first: bool) -> Search {
        Search { branch: self.branch.unwrap_or_default(), node_limit: self.node_limit, first }
    }
}
