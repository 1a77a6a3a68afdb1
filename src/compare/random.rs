//! Random grids with holes, for sweeping the phase transition.

use crate::generate::{Generator, Miss, Request};
use crate::limit::{Limits, Stop};
use crate::model::{Grid, Info, Puzzle};

/// A random full grid with `percent` of its cells kept, so it has a solution and may have many.
/// `None` if the rules allow no grid at all.
pub fn random_puzzle(grid: &Grid, percent: u32, seed: u64, limits: &Limits) -> Result<Option<Puzzle>, Stop> {
    let holes = grid.cells() - (grid.cells() * percent.min(100) as usize + 50) / 100;
    let generator = Generator::new(grid.clone(), Request { holes: Some(holes), ..Request::default() });
    match generator.map_err(|_| Stop::Fault)?.seed(seed).limits(limits.clone()).generate(0) {
        Ok(puzzle) => Ok(Some(puzzle.with_info(Info::default()))),
        Err(Miss::NoGrid | Miss::NoRoom) => Ok(None),
        Err(Miss::Stopped(stop) | Miss::NotFound { stop, .. }) => Err(stop),
    }
}
