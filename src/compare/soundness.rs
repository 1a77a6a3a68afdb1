//! Tests a rule against exhaustive search, and shrinks what it finds.

use std::iter::successors;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::random_puzzle;
use crate::digit;
use crate::limit::Limits;
use crate::model::{Digit, DigitSet, Grid, Puzzle, Rule, Solution};
use crate::scheme::{Scheme, Strategy};
use crate::solve::Solver;
use crate::step::Candidate;

/// A position in which a rule removes a digit of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CounterExample {
    /// The position, as pencil marks. Without any one more of them, the rule is sound here.
    pub position: Puzzle,
    /// What the rule removes.
    pub removed: Candidate,
    /// A solution that has it.
    pub solution: Solution,
}

/// Runs `rule` on `cases` random positions of sides 4 to 9, most with several solutions, and
/// searches exhaustively for a solution with each candidate that it removes.
pub fn test_soundness(rule: &dyn Strategy, cases: usize, seed: u64) -> Result<(), Box<CounterExample>> {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let shapes: [(usize, &[Rule]); 5] = [(4, &[]), (5, &[Rule::Latin]), (6, &[]), (6, &[Rule::Diagonal]), (9, &[])];
    let position = |case: usize| {
        // Small grids come first, since their counter-examples are easier to read.
        let (side, rules) = shapes[case * shapes.len() / cases];
        let grid = Grid::new(side, None, rules).ok()?;
        let full = random_puzzle(&grid, 100, rng.random(), &Limits::default()).ok()??;
        let density = rng.random_range(0.1..0.7);
        let cell = |&own: &Digit| digit::all(side).filter(|&digit| digit == own || rng.random_bool(density)).collect();
        Some((grid, full.givens().iter().map(cell).collect()))
    };
    let shrunk = |(grid, marks)| successors(refute(rule, &grid, marks), |found| shrink(rule, &grid, found)).last();
    let size = |found: &CounterExample| {
        found.position.marks().unwrap_or_default().iter().map(|digits| digits.len()).sum::<usize>()
    };
    // Shrinking can stick at a large position, so it starts from several.
    let smallest = (0..cases).filter_map(position).filter_map(shrunk).take(16).min_by_key(size);
    smallest.map_or(Ok(()), |found| Err(Box::new(found)))
}

fn refute(rule: &dyn Strategy, grid: &Grid, marks: Vec<DigitSet>) -> Option<CounterExample> {
    let position = |marks| Puzzle::empty(grid).with_marks(marks).ok();
    let marks = "naked-single".parse::<Scheme>().ok()?.fixpoint(&position(marks)?).candidates()?;
    rule.deduce(&grid.layout(), &marks).into_iter().find_map(|removed| {
        let mut forced = marks.clone();
        let digits = forced.get_mut(removed.cell).filter(|digits| digits.contains(removed.digit))?;
        *digits = [removed.digit].into();
        let solution = Solver::new().first(true).solve(&position(forced)?).solution()?.clone();
        Some(CounterExample { position: position(marks.clone())?, removed, solution })
    })
}

/// A counter-example with one candidate less, if there is one.
fn shrink(rule: &dyn Strategy, grid: &Grid, found: &CounterExample) -> Option<CounterExample> {
    let marks = found.position.marks()?;
    let mut candidates = marks.iter().enumerate().flat_map(|(cell, set)| set.iter().map(move |digit| (cell, digit)));
    candidates.find_map(|(cell, digit)| {
        let mut fewer = marks.to_vec();
        fewer[cell].remove(digit);
        refute(rule, grid, fewer)
    })
}
