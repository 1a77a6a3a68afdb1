//! `compare --random`: which grids to make.

use std::fmt;
use std::ops::RangeInclusive;

use hallset::compare::random_puzzle;
use hallset::{Grid, Limits, Puzzle, ReadError, Stop};

use crate::args::PuzzleArgs;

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

pub struct Sweep<'a> {
    args: &'a SweepArgs,
    grid: Grid,
    seed: u64,
}

impl SweepArgs {
    pub fn plan(&self, puzzles: &PuzzleArgs) -> Result<Option<Sweep<'_>>, String> {
        let Some(side) = self.random else { return Ok(None) };
        let grid = Grid::new(side, puzzles.reading.boxes, &puzzles.reading.rules).map_err(|error| error.to_string())?;
        Ok(Some(Sweep { args: self, grid, seed: puzzles.run.options.seed() }))
    }
}

impl Sweep<'_> {
    /// One percentage for each grid.
    pub fn percents(&self) -> impl Iterator<Item = u32> + use<> {
        let SweepArgs { ref givens, step, count, .. } = *self.args;
        givens.clone().step_by(step.into()).flat_map(move |percent| std::iter::repeat_n(percent, count as usize))
    }

    /// A grid's seed follows from its percentage and its place there, so that no other flag
    /// changes it.
    pub fn puzzle(&self, index: u64, percent: u32, limits: &Limits) -> Result<Result<Puzzle, ReadError>, Stop> {
        let place = (index - 1) % u64::from(self.args.count);
        let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (place << 8 | u64::from(percent));
        let puzzle = random_puzzle(&self.grid, percent, seed, limits)?;
        Ok(puzzle.ok_or_else(|| ReadError::new("no grid obeys these rules")))
    }
}

impl fmt::Display for Sweep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SweepArgs { givens, step, count, .. } = self.args;
        write!(f, "{:?} {givens:?} {step} {count} {}", self.grid, self.seed)
    }
}
