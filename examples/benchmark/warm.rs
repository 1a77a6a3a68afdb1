//! Reads, solves and proves unique each puzzle of a file in this process, beside a peer that is warm too.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use hallset::{Answer, Solver, Uniqueness};

use crate::Result;

/// A puzzle that takes longer than this is run only once.
const LONG: f64 = 0.5;

#[derive(clap::Args)]
pub struct Args {
    /// A file with a puzzle on each line
    file: PathBuf,
    /// A shell command that prints the peer's seconds for each of those puzzles, one on a line
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// The time limit for each puzzle. A longer time counts as this, for the peer too
    #[arg(long, value_name = "SECONDS", default_value_t = 40.0)]
    limit: f64,
    /// The engine to use
    #[arg(long, default_value = "auto")]
    engine: hallset::Engine,
}

pub fn run(args: &Args, runs: u16) -> Result<()> {
    let text = std::fs::read_to_string(&args.file)?;
    let solver = Solver::new().engine(args.engine).time_limit(Duration::from_secs_f64(args.limit));
    let mut own = vec![(f64::MAX, ""); text.lines().count()];
    // Whole rounds take turns, so that no puzzle finds its layout left from its last run.
    for round in 0..runs {
        for (line, best) in text.lines().zip(&mut own).filter(|(_, best)| round == 0 || best.0 < LONG) {
            let start = Instant::now();
            let result = match solver.solve(&hallset::parse(line)?) {
                Answer::Solved(_, Uniqueness::Unique) => "unique",
                Answer::Solved(_, Uniqueness::Multiple(_)) => "multiple",
                Answer::Unsatisfiable(_) => "unsatisfiable",
                _ => "unknown",
            };
            *best = (best.0.min(start.elapsed().as_secs_f64()).min(args.limit), result);
        }
    }
    let peer: Vec<f64> = match &args.peer {
        None => Vec::new(),
        Some(command) => {
            let output = String::from_utf8(Command::new("sh").args(["-c", command]).output()?.stdout)?;
            output
                .lines()
                .map(|line| line.parse().map(|seconds: f64| seconds.min(args.limit)))
                .collect::<std::result::Result<_, _>>()?
        }
    };
    if args.peer.is_some() && peer.len() != own.len() {
        return Err(format!("the peer gave {} times for {} puzzles", peer.len(), own.len()).into());
    }
    println!("| Line | Result | hallset ms | Peer ms | Ratio |\n|---:|---|---:|---:|---:|");
    for (index, (seconds, result)) in own.iter().enumerate() {
        let other = peer.get(index).map_or(" |".into(), |other| format!("{:.3} | {:.2}", 1e3 * other, other / seconds));
        println!("| {} | {result} | {:.3} | {other} |", index + 1, 1e3 * seconds);
    }
    let summary = |times: &[f64]| {
        (times.iter().sum::<f64>(), (times.iter().map(|time| time.ln()).sum::<f64>() / times.len() as f64).exp())
    };
    let (total, mean) = summary(&own.iter().map(|best| best.0).collect::<Vec<_>>());
    println!("\nhallset: {total:.3} s in all, {:.3} ms in geometric mean", 1e3 * mean);
    if !peer.is_empty() {
        let (its_total, its_mean) = summary(&peer);
        println!(
            "peer: {its_total:.3} s, {:.3} ms; ratios {:.2} and {:.2}",
            1e3 * its_mean,
            its_total / total,
            its_mean / mean
        );
    }
    Ok(())
}
