//! Random grids with holes, for sweeping the phase transition.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::limit::{Limits, Stop};
use crate::model::{BoxShape, Grid, Puzzle};
use crate::solve::{Answer, Engine, Solver};

/// A full grid with `percent` of its cells kept, so it has a solution and may have many. `None`
/// if the rules allow no grid at all.
///
/// The full grid comes from a search with random digits. Under classic or Latin rules its lines
/// are then shuffled, so that no place is favoured. That mixes well, but is not exactly uniform.
pub fn random_puzzle(grid: &Grid, percent: u32, seed: u64, limits: &Limits) -> Result<Option<Puzzle>, Stop> {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let solver = Solver::new().engine(Engine::Matching).first(true).seed(rng.random()).limits(limits.clone());
    let full = match solver.solve(&Puzzle::empty(grid)) {
        Answer::Solved(solution, _) => solution,
        Answer::Unsatisfiable(_) => return Ok(None),
        Answer::Unknown(stop) => return Err(stop),
    };
    let side = grid.side();
    let BoxShape { rows, columns } = grid.boxes().unwrap_or(BoxShape { rows: 1, columns: 1 });
    let mut lines = |group: usize| {
        let mut groups: Vec<Vec<usize>> =
            (0..side / group).map(|index| (index * group..(index + 1) * group).collect()).collect();
        if grid.is_plain() {
            groups.iter_mut().for_each(|lines| lines.shuffle(rng));
            groups.shuffle(rng);
        }
        groups.concat()
    };
    let (down, across) = (lines(rows), lines(columns));
    let source = |cell: usize| if grid.is_plain() { down[cell / side] * side + across[cell % side] } else { cell };
    let mut cells: Vec<usize> = (0..grid.cells()).collect();
    cells.shuffle(rng);
    let mut givens = vec![0; cells.len()];
    for &cell in &cells[..(cells.len() * percent.min(100) as usize + 50) / 100] {
        givens[cell] = full.digits()[source(cell)];
    }
    Ok(Puzzle::new(grid, givens).ok())
}
