//! Random full grids. They are well mixed, but not exactly uniform.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::draft::Draft;
use super::error::Miss;
use super::request::Recipe;
use super::{clues, shapes};
use crate::digit;
use crate::limit::{Budget, Stop};
use crate::model::{BoxShape, Digit, Grid, Puzzle, Rule};
use crate::solve::{Answer, Solver};

/// The full grids that are tried for one on which every kind of clue finds a place.
const MOST_GRIDS: usize = 50;

impl Recipe {
    /// A full grid, with its regions, cages and clues.
    pub(super) fn full(&self, rng: &mut Pcg64Mcg, budget: &Budget) -> Result<Draft, Miss> {
        let (kinds, rules) = (&self.request.with, self.grid.rules());
        if kinds.is_empty() {
            return self.unclued(&self.grid, rng, budget);
        }
        let strict = self.grid.with_rules(clues::strict_rules(&self.grid, kinds));
        for _ in 0..MOST_GRIDS {
            let Draft { puzzle, solution } = self.unclued(&strict, rng, budget)?;
            // A jigsaw that is made of a Latin square is none.
            let rules = rules.iter().copied().filter(|&rule| rule != Rule::Latin || !self.request.jigsaw);
            let grid = puzzle.layout().grid().ok_or(Stop::Fault)?.with_rules(rules.collect());
            let clued = clues::draw(&grid, kinds, &solution, rng).and_then(|drawn| clues::most_that_fit(&grid, drawn));
            if let Some(grid) = clued.filter(|grid| Puzzle::empty(grid).verify(solution.clone()).is_some()) {
                return Ok(Draft::full(&grid, solution)?);
            }
        }
        Err(Miss::NoRoom)
    }

    fn unclued(&self, base: &Grid, rng: &mut Pcg64Mcg, budget: &Budget) -> Result<Draft, Miss> {
        // Ragged regions hide long counting arguments, which a proof of minimality has to find.
        let for_two_regions = if self.demands.is_small && self.grid.side() > 10 { 3 } else { 12 };
        let trades = for_two_regions * self.grid.cells() / self.grid.side() / 2;
        let (mut trades, mut attempts) = (if self.request.jigsaw { trades } else { 0 }, 0);
        loop {
            let grid = match self.request.jigsaw {
                true => shapes::jigsaw(base, trades, rng).map_err(|_| Stop::Fault)?,
                false => base.clone(),
            };
            let effort = if trades == 0 { effort(base) } else { 0.002 + 4.0 * scale(base) };
            match fill(&grid, std::slice::from_mut(rng), effort, budget).remove(0) {
                Ok(Some(full)) if self.request.killer => {
                    return Ok(Draft::full(&shapes::killer(&grid, &full, rng).map_err(|_| Stop::Fault)?, full)?);
                }
                Ok(Some(full)) => return Ok(Draft::full(&grid, full)?),
                // Many shapes have no solution. Those nearer to boxes more often do.
                Ok(None) | Err(Stop::Effort) if trades > 0 && attempts < 500 => {
                    (trades, attempts) = ((trades * 3 / 4).max(self.grid.side() / 2), attempts + 1)
                }
                Ok(None) if !self.request.jigsaw => return Err(Miss::NoGrid),
                other => return Err(other.err().unwrap_or(Stop::Effort).into()),
            }
        }
    }
}

/// How the work of filling a grid grows with its size.
fn scale(grid: &Grid) -> f64 {
    (grid.cells() as f64 / 4096.0).powi(2)
}

/// For a grid whose shape is settled.
pub(super) fn effort(grid: &Grid) -> f64 {
    8.0 + scale(grid)
}

/// A full grid for each source of randomness, or `None` if the rules allow none.
pub(super) fn fill(
    grid: &Grid,
    rngs: &mut [Pcg64Mcg],
    effort: f64,
    budget: &Budget,
) -> Vec<Result<Option<Vec<Digit>>, Stop>> {
    let solver = Solver::new().first(true).effort(effort).limits(budget.remaining());
    let answers = if grid.is_classic_9x9() {
        solver.solve_batch(&rngs.iter_mut().map(|rng| diagonal_boxes(grid, rng)).collect_vec())
    } else {
        rngs.iter_mut().map(|rng| solver.clone().seed(rng.random()).solve(&Puzzle::empty(grid))).collect()
    };
    let full = |(answer, rng): (Answer, &mut Pcg64Mcg)| match answer {
        Answer::Solved(solution, _) if grid.is_plain() => Ok(Some(shuffled(grid, solution.digits(), rng))),
        Answer::Solved(solution, _) => Ok(Some(solution.digits().into())),
        Answer::Unsatisfiable(_) => Ok(None),
        Answer::Unknown(stop) => Err(stop),
    };
    answers.into_iter().zip(rngs).map(full).collect()
}

/// The kernel makes no random choice, so it starts from three boxes that can always be completed.
fn diagonal_boxes(grid: &Grid, rng: &mut Pcg64Mcg) -> Puzzle {
    let (mut givens, mut digits) = (vec![0; 81], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    for corner in [0, 30, 60] {
        digits.shuffle(rng);
        (0..9).for_each(|at| givens[corner + at / 3 * 9 + at % 3] = digits[at]);
    }
    Puzzle::new(grid, givens).expect("the digits fit a 9×9")
}

/// Moves lines and renames digits, so that the search's order favours no place and no digit.
fn shuffled(grid: &Grid, full: &[Digit], rng: &mut Pcg64Mcg) -> Vec<Digit> {
    let (side, BoxShape { rows, columns }) = (grid.side(), grid.boxes().unwrap_or(BoxShape { rows: 1, columns: 1 }));
    let mut order = |group: usize| {
        let mut groups = (0..side / group).collect_vec();
        groups.shuffle(rng);
        let mut lines = groups.into_iter().flat_map(|index| index * group..(index + 1) * group).collect_vec();
        lines.chunks_mut(group).for_each(|lines| lines.shuffle(rng));
        lines
    };
    let (down, across, mut digits) = (order(rows), order(columns), digit::all(side).collect_vec());
    digits.shuffle(rng);
    let row = |row: usize| across.iter().map(move |column| full[row * side + column]);
    down.into_iter().flat_map(row).map(|digit| digits[digit::index(digit)]).collect()
}
