//! `compare --random`: a sweep over random grids.

use std::ops::RangeInclusive;

use hallset::compare::random_puzzle;
use hallset::status::{ExitStatus, Status};
use hallset::{Grid, ReadError};
use itertools::Itertools;
use sha2::Digest;

use super::Comparison;
use crate::output::Output;
use crate::pipeline;
use crate::report::Report;

#[derive(clap::Args)]
#[command(next_help_heading = "Random grids")]
pub struct SweepArgs {
    /// Compare on random grids of this side, with --rules latin for Latin squares
    #[arg(long, value_name = "SIDE", conflicts_with = "inputs")]
    pub random: Option<usize>,

    /// The percentages of cells given
    #[arg(long, value_name = "LOW-HIGH", default_value = "20-70", value_parser = percentages, requires = "random")]
    givens: RangeInclusive<u32>,

    /// The distance between those percentages
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=100), requires = "random")]
    step: u8,

    /// The grids at each percentage
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..), requires = "random")]
    count: u32,
}

fn percentages(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) = text.split_once("..").or(text.split_once(['-', ':'])).unwrap_or((text, text));
    match [low, high].map(|end| end.trim_matches([' ', '%', '=']).parse()) {
        [Ok(low), Ok(high @ ..=100)] if low <= high => Ok(low..=high),
        _ => Err("expected percentages such as 30-60"),
    }
}

pub fn run(run: &Comparison, grid: &Grid, output: Output) -> Result<ExitStatus, String> {
    let (SweepArgs { givens, step, count, .. }, options) = (&run.args.sweep, &run.args.puzzles.run.options);
    let (seed, limits) = (options.seed(), &run.comparer.limits);
    run.found().hash.update(format!("{grid:?} {givens:?} {step} {count} {seed}"));
    let grids = givens.clone().step_by((*step).into()).cartesian_product(0..u64::from(*count));
    let work = |(index, (percent, place)): (u64, (u32, u64)), report: &mut Report| {
        // A grid's seed follows from its percentage and its place there, so that no other flag changes it.
        let seed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (place << 8 | u64::from(percent));
        report.input_name = "random".into();
        match random_puzzle(grid, percent, seed, limits) {
            Ok(Some(puzzle)) => run.measure(puzzle, index, None, Some(percent), report),
            Ok(None) => report.invalid(index, &ReadError::new("no grid obeys these rules")),
            Err(stop) => {
                report.totals.add(Status::Unknown);
                report.notes = format!("random grid {index} was not made: {stop}\n");
            }
        }
    };
    pipeline::run((1..).zip(grids), work, options.threads, &limits.cancel, output)
}
