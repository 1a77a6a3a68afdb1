//! What a variant adds to a grid, and the checks that it makes sense.

use itertools::{Itertools, iproduct};

use super::{Cage, Clue, MAX_CELLS, ModelError, Place, place_name, refuse};

/// The most rows or columns of a board of overlapping grids.
const LONGEST: usize = 1024;
const MOST_SUBGRIDS: usize = 1024;
/// The most cages and further units at one cell, and the most grids.
const MOST_UNITS: usize = 64;
const MOST_GRIDS: usize = 16;

/// What a variant adds to a [`Grid`](super::Grid). Each part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// For each row and column of the board, the number of its jigsaw region, if it has one.
    pub regions: Vec<Vec<Option<u32>>>,
    /// The top left corners of overlapping grids. Each has its own rows, columns and boxes, and
    /// its own diagonals, windows and disjoint groups under those rules.
    pub subgrids: Vec<Place>,
    /// Further cells that differ.
    pub units: Vec<Vec<Place>>,
    /// Killer cages.
    pub cages: Vec<Cage>,
}

/// Extras and clues that have been checked, and the cells that they give the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub extras: Extras,
    pub clues: Vec<Clue>,
    pub size: (usize, usize),
    pub places: Vec<Place>,
    pub cells: Vec<Option<u32>>,
}

impl Board {
    pub fn new(side: usize, extras: Extras) -> Result<Self, ModelError> {
        let corners = if extras.subgrids.is_empty() { &[(0, 0)] } else { &extras.subgrids[..] };
        if let Some(&corner) = corners.iter().find(|&&(top, left)| top.max(left) > LONGEST - side) {
            refuse!("the grid at {} lies past the limit of {LONGEST} rows and columns", place_name(corner));
        }
        if corners.len() > MOST_SUBGRIDS {
            refuse!("there are {} subgrids; the limit is {MOST_SUBGRIDS}", corners.len());
        }
        if let Some(&corner) = corners.iter().duplicates().next() {
            refuse!("there are two grids at {}", place_name(corner));
        }
        let widen = |(rows, columns): Place, &(top, left): &Place| (rows.max(top + side), columns.max(left + side));
        let size = corners.iter().fold((0, 0), widen);
        let mut depths = vec![0; size.0 * size.1];
        for (&(top, left), row, column) in iproduct!(corners, 0..side, 0..side) {
            let depth = &mut depths[(top + row) * size.1 + left + column];
            *depth += 1;
            if *depth > MOST_GRIDS {
                refuse!("more than {MOST_GRIDS} grids overlap at {}", place_name((top + row, left + column)));
            }
        }
        let places = depths.iter().positions(|&depth| depth > 0).map(|at| (at / size.1, at % size.1)).collect_vec();
        if places.len() > MAX_CELLS {
            refuse!("the grids have {} cells; the limit is {MAX_CELLS}", places.len());
        }
        let mut cells = vec![None; depths.len()];
        places.iter().zip(0..).for_each(|(&(row, column), cell)| cells[row * size.1 + column] = Some(cell));
        let board = Board { extras, clues: Vec::new(), size, places, cells };
        board.check_regions(side)?;
        board.check_units(side)?;
        Ok(board)
    }

    pub fn cell_at(&self, (row, column): Place) -> Option<usize> {
        (row < self.size.0 && column < self.size.1)
            .then(|| self.cells[row * self.size.1 + column])?
            .map(|cell| cell as usize)
    }

    fn check_regions(&self, side: usize) -> Result<(), ModelError> {
        let (regions, (rows, columns)) = (&self.extras.regions, self.size);
        if regions.is_empty() {
            return Ok(());
        }
        if regions.len() != rows || regions.iter().any(|row| row.len() != columns) {
            refuse!("the regions must have {rows} rows of {columns}, like the grid");
        }
        let is_stray = |&(row, column): &Place| regions[row][column].is_some() && self.cell_at((row, column)).is_none();
        if let Some(place) = iproduct!(0..rows, 0..columns).find(is_stray) {
            refuse!("{} is in a region, but in no grid", place_name(place));
        }
        let sizes = regions.iter().flatten().flatten().sorted_unstable().dedup_with_count();
        match sizes.into_iter().find(|&(size, _)| size != side) {
            Some((size, number)) => refuse!("region {number} has {size} cells, but there are {side} digits"),
            None => Ok(()),
        }
    }

    fn check_units(&self, side: usize) -> Result<(), ModelError> {
        let units = self.extras.units.iter().zip(1..).map(|(cells, number)| ("extra unit", number, cells));
        let cages = self.extras.cages.iter().zip(1..).map(|(cage, number)| ("cage", number, &cage.cells));
        // For each cell, its units so far and the last of them.
        let mut seen = vec![(0, usize::MAX); self.places.len()];
        for (index, (noun, number, cells)) in units.chain(cages).enumerate() {
            for &place in cells {
                let name = || place_name(place);
                let Some(cell) = self.cell_at(place) else {
                    refuse!("{noun} {number} has {}, which is off the grid", name())
                };
                if seen[cell].1 == index {
                    refuse!("{noun} {number} has {} twice", name());
                }
                seen[cell] = (seen[cell].0 + 1, index);
                if seen[cell].0 > MOST_UNITS {
                    refuse!("{} is in more than the limit of {MOST_UNITS} cages and extra units", name());
                }
            }
            let Some(&first) = cells.first() else { refuse!("{noun} {number} has no cells") };
            if cells.len() > side {
                let (first, size) = (place_name(first), cells.len());
                refuse!(
                    "{noun} {number}, at {first}, has {size} cells that must differ, but there are only {side} digits"
                );
            }
        }
        Ok(())
    }
}
