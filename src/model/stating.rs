//! Asks a grid's clues, rules and cages for their conditions.
//!
//! Those three are numbered together in that order, and each is a *clue* to the layout.

use std::collections::HashMap;

use itertools::Itertools;

use super::clue::{Geometry, Statement, negative};
use super::condition::Condition;
use super::{Clue, Digit, Grid, ModelError, Place, place_name, refuse};

/// The most cells of a clue, since searches recurse once for each; and the most clues at one cell.
const LONGEST_CLUE: usize = 1024;
const MOST_CLUES: usize = 64;

impl Grid {
    /// The same grid with further clues.
    ///
    /// ```
    /// use hallset::model::clue::{Arrow, Thermometer};
    ///
    /// let rising = Thermometer { cells: vec![(0, 0), (0, 1), (0, 2), (0, 3)] };
    /// let arrow = Arrow { circle: vec![(1, 0)], cells: vec![(2, 1), (3, 2)] };
    /// let grid = hallset::Grid::classic(4)?.with_clues([rising.into(), arrow.into()])?;
    /// assert_eq!(hallset::count(&hallset::Puzzle::empty(&grid), None).found(), 1);
    /// # Ok::<(), hallset::ModelError>(())
    /// ```
    pub fn with_clues(self, clues: impl IntoIterator<Item = Clue>) -> Result<Self, ModelError> {
        let clues = self.clues().iter().cloned().chain(clues).collect::<Vec<_>>();
        if clues.len() == self.clues().len() { Ok(self) } else { self.with_only(clues) }
    }

    /// The same grid with just these clues, besides its cages.
    pub(crate) fn with_only(self, clues: Vec<Clue>) -> Result<Self, ModelError> {
        let (grid, mut counts) = (self.with_unchecked(clues), HashMap::new());
        for (clue, number) in grid.clues().iter().map(Clue::definition).zip(1..) {
            let (name, size) = (|| format!("constraint {number}, the {},", clue.noun()), clue.cells().len());
            if size < clue.fewest_cells() {
                let fewest = ["one cell", "two cells", "three cells"][clue.fewest_cells() - 1];
                refuse!("{} needs at least {fewest}", name());
            } else if size > LONGEST_CLUE {
                refuse!("{} has {size} cells; the limit is {LONGEST_CLUE}", name());
            }
            for &place in clue.cells() {
                if grid.cell_at(place).is_none() {
                    refuse!("{} has {}, which is off the grid", name(), place_name(place));
                } else if *counts.entry(place).and_modify(|count| *count += 1).or_insert(1) > MOST_CLUES {
                    refuse!("{} stands in constraints more than the limit of {MOST_CLUES} times", place_name(place));
                }
            }
        }
        grid.conditions(|clue| clue < grid.first_cage())?;
        Ok(grid)
    }

    /// Whether a full grid obeys a clue that says something. An error is why the clue does not fit the board.
    pub(crate) fn obeys(&self, clue: &Clue, digits: &[Digit]) -> Result<bool, String> {
        let it = &mut Statement::new(self);
        clue.definition().state(it)?;
        Ok(!it.conditions.is_empty() && it.conditions.iter().all(|(_, own)| own.holds(|cell| digits[cell])))
    }

    /// The number of its first cage among the clues.
    pub(crate) fn first_cage(&self) -> usize {
        self.clues().len() + self.rules().len()
    }

    /// The conditions of the clues that it `keeps`, each with its clue, in that order.
    pub(super) fn conditions(&self, keeps: impl Fn(usize) -> bool) -> Result<Vec<(usize, Condition)>, ModelError> {
        let (clues, it) = (self.clues(), &mut Statement::new(self));
        for (clue, index) in clues.iter().map(Clue::definition).zip(0..).filter(|&(_, index)| keeps(index)) {
            clue.state(it.of(index))
                .map_err(|flaw| ModelError(format!("constraint {}, the {}, {flaw}", index + 1, clue.noun())))?;
        }
        for (&rule, index) in self.rules().iter().zip(clues.len()..).filter(|&(_, index)| keeps(index)) {
            negative::state(rule, clues, it.of(index)).map_err(|flaw| ModelError(format!("the rule {rule} {flaw}")))?;
        }
        for (cage, index) in self.extras().cages.iter().zip(self.first_cage()..).filter(|&(_, index)| keeps(index)) {
            // Cages have limits of their own.
            cage.state(it.of(index).uncounted()).map_err(ModelError)?;
        }
        Ok(std::mem::take(&mut it.conditions))
    }
}

impl Geometry for Grid {
    fn side(&self) -> usize {
        self.side()
    }

    fn size(&self) -> (usize, usize) {
        self.size()
    }

    fn cell_at(&self, place: Place) -> Option<usize> {
        self.cell_at(place)
    }

    fn corners(&self, (row, column): Place) -> Vec<Place> {
        let all = Some(&self.extras().subgrids[..]).filter(|all| !all.is_empty()).unwrap_or(&[(0, 0)]);
        let spans = |first: usize, line: usize| (first..first + self.side()).contains(&line);
        all.iter().copied().filter(|&(top, left)| spans(top, row) && spans(left, column)).collect()
    }

    /// A box goes by its corner, and a region by its number.
    fn blocks(&self, (row, column): Place) -> Vec<Place> {
        let Some(shape) = self.boxes() else {
            let region = self.extras().regions.get(row).and_then(|own| own[column]);
            return Vec::from_iter(region.map(|number| (number as usize, 0)));
        };
        let corner = |(top, left): Place| (row - (row - top) % shape.rows, column - (column - left) % shape.columns);
        self.corners((row, column)).into_iter().map(corner).unique().collect()
    }
}
