//! Measures Hallset's speed and memory. `docs/benchmarks.md` has the method and the figures.

mod alone;
mod cactus;
mod explain;
mod generate;
mod interfaces;
mod large;
mod matcher;
mod memory;
mod paths;
mod process;
mod samples;
mod warm;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measures Hallset's speed and memory. Run `cargo build --release` first
#[derive(Parser)]
struct Cli {
    /// The binary to measure
    #[arg(long, global = true, default_value = "target/release/hallset")]
    hallset: PathBuf,

    /// Times each command is run. The runs take turns, and the median counts
    #[arg(long, global = true, default_value_t = 11, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,

    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(Subcommand)]
enum Benchmark {
    /// hallset on one thread beside other programs, as whole processes
    Peers {
        /// NAME=COMMAND, where {} is the file; without {} the file is its standard input. It must print at least a line for each puzzle. If its last line is `answer: SECONDS`, that is its time
        #[arg(long = "peer", value_name = "NAME=COMMAND")]
        peers: Vec<String>,
        /// What hallset runs
        #[arg(long, default_value = "solve")]
        command: String,
        /// Files of puzzles [default: four 9×9 sets under $HALLSET_CORPUS]
        files: Vec<PathBuf>,
    },
    /// Every kind of input, command and interface, on puzzles that are made for the run
    Paths(paths::Args),
    /// A call of `hallset::solve` for each puzzle. It prints its own time, so it can stand as a peer of `peers`
    Alone {
        /// A file of puzzles
        file: PathBuf,
    },
    /// Hard puzzles one at a time, beside other solvers: solved counts, medians and a cactus plot
    Large(large::Args),
    /// Variant puzzles one at a time in a warm process, beside a peer: totals and geometric means
    Warm(warm::Args),
    /// `hallset solve` on two threads against one
    Threads {
        /// Files of puzzles [default: four 9×9 sets under $HALLSET_CORPUS]
        files: Vec<PathBuf>,
    },
    /// The time for each hint and for each whole explanation
    Explain {
        /// Files of puzzles
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// `hallset generate` on one thread, beside other programs and on large grids
    Generate {
        /// NAME=COMMAND, where {} is the number of minimal 9×9 puzzles to print, one a line
        #[arg(long = "peer", value_name = "NAME=COMMAND")]
        peers: Vec<String>,
        /// That number
        #[arg(long, default_value_t = 1000)]
        count: usize,
    },
    /// The bit-parallel matcher against the reference graph
    Matcher,
    /// The peak memory of `hallset solve` on a long pipe (Linux)
    Memory {
        /// How many puzzles to send
        #[arg(long, default_value_t = 10_000_000)]
        puzzles: usize,
    },
}

fn main() -> Result<()> {
    let Cli { hallset, runs, benchmark } = Cli::parse();
    match benchmark {
        Benchmark::Peers { peers, command, files } => {
            process::peers(&hallset, &command, &peers, &or_corpus(files), runs)
        }
        Benchmark::Paths(args) => paths::run(&hallset, &args, runs),
        Benchmark::Alone { file } => alone::run(&file),
        Benchmark::Large(args) => large::run(&hallset, &args),
        Benchmark::Warm(args) => warm::run(&args, runs),
        Benchmark::Threads { files } => process::threads(&hallset, &or_corpus(files), runs),
        Benchmark::Explain { files } => explain::run(&files),
        Benchmark::Generate { peers, count } => generate::run(&hallset, &peers, count, runs),
        Benchmark::Matcher => matcher::run(runs),
        Benchmark::Memory { puzzles } => memory::run(&hallset, puzzles),
    }
}

fn or_corpus(files: Vec<PathBuf>) -> Vec<PathBuf> {
    match std::env::var_os("HALLSET_CORPUS") {
        _ if !files.is_empty() => files,
        Some(corpus) => ["17-clue", "top1465", "forum-hardest", "many-solutions"]
            .map(|name| PathBuf::from(&corpus).join(format!("9x9/{name}.txt")))
            .to_vec(),
        None => {
            println!("skipped: name some files, or set HALLSET_CORPUS");
            std::process::exit(0)
        }
    }
}

/// Each contender's seconds in each round.
struct Times(Vec<Vec<f64>>);

/// The contenders take turns, so that a slow spell of the machine falls on all alike.
fn race(contenders: usize, runs: u16, mut run: impl FnMut(usize) -> Result<()>) -> Result<Times> {
    let mut times = vec![Vec::new(); contenders];
    for _ in 0..runs {
        for (contender, times) in times.iter_mut().enumerate() {
            let start = std::time::Instant::now();
            run(contender)?;
            times.push(start.elapsed().as_secs_f64());
        }
    }
    Ok(Times(times))
}

impl Times {
    fn seconds(&self, contender: usize) -> f64 {
        median(self.0[contender].clone())
    }

    /// The median over the rounds of one contender's time divided by another's.
    fn ratio(&self, slow: usize, fast: usize) -> f64 {
        median(self.0[slow].iter().zip(&self.0[fast]).map(|(slow, fast)| slow / fast).collect())
    }
}

/// The seconds in a peer's line `answer: SECONDS`.
fn own_time(line: &str) -> Option<f64> {
    line.split_once("answer:")?.1.trim().parse().ok()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
