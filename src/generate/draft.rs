//! A puzzle that is being made from its solution.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::limit::Stop;
use crate::model::{Digit, DigitSet, Grid, Info, Puzzle, Unit};

#[derive(Clone)]
pub(super) struct Draft {
    pub puzzle: Puzzle,
    pub solution: Vec<Digit>,
}

impl Draft {
    /// With every cell given.
    pub fn full(grid: &Grid, solution: Vec<Digit>) -> Result<Self, Stop> {
        Ok(Draft { puzzle: Puzzle::new(grid, solution.clone()).map_err(|_| Stop::Fault)?, solution })
    }

    /// The puzzle, with its verified solution.
    pub fn finish(self) -> Result<Puzzle, Stop> {
        let solution = self.puzzle.verify(self.solution).ok_or(Stop::Fault)?.digits().to_vec();
        Ok(self.puzzle.with_info(Info { solution: Some(solution), ..Info::default() }))
    }

    pub fn has(&self, cells: &[usize]) -> bool {
        cells.iter().any(|&cell| self.puzzle.givens()[cell] != 0)
    }

    pub fn give(&mut self, cells: &[usize]) {
        cells.iter().for_each(|&cell| self.puzzle.set_given(cell, self.solution[cell]));
    }

    pub fn take(&mut self, cells: &[usize]) {
        cells.iter().for_each(|&cell| self.puzzle.set_given(cell, 0));
    }

    pub fn without(&self, cells: &[usize]) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        cells.iter().for_each(|&cell| puzzle.set_given(cell, 0));
        puzzle
    }

    /// The orbits that have a given, in random order.
    pub fn shuffled_givens<'a>(&self, orbits: &'a [Vec<usize>], rng: &mut Pcg64Mcg) -> Vec<&'a [usize]> {
        let mut givens = orbits.iter().map(Vec::as_slice).filter(|cells| self.has(cells)).collect_vec();
        givens.shuffle(rng);
        givens
    }
}

/// The digits that are given in each unit of a draft.
pub(super) struct GivenDigits(Vec<DigitSet>);

impl GivenDigits {
    pub fn of(Draft { puzzle, .. }: &Draft) -> Self {
        let given =
            |unit: &Unit| unit.cells.iter().map(|&cell| puzzle.givens()[cell]).filter(|&digit| digit != 0).collect();
        GivenDigits(puzzle.layout().units().iter().map(given).collect())
    }

    /// Whether each of the cells would be a naked single among the other givens.
    pub fn force(&self, Draft { puzzle, solution }: &Draft, cells: &[usize]) -> bool {
        let layout = puzzle.layout();
        cells.iter().all(|&cell| {
            let mut seen = DigitSet::from([solution[cell]]);
            for unit in layout.units_of(cell) {
                let mut given = self.0[unit];
                for &other in cells.iter().filter(|&&other| other != cell && layout.units_of(other).contains(&unit)) {
                    given.remove(solution[other]);
                }
                seen = seen | given;
            }
            seen == DigitSet::up_to(layout.digits())
        })
    }

    /// Takes cells from the draft, if they have not gone already.
    pub fn take(&mut self, draft: &mut Draft, cells: &[usize]) {
        draft.take(cells);
        for &cell in cells {
            draft.puzzle.layout().units_of(cell).for_each(|unit| _ = self.0[unit].remove(draft.solution[cell]));
        }
    }
}
