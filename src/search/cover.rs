//! What is left of a puzzle after propagation, as an exact cover.
//!
//! The open candidates are numbered densely. A solution picks one from the group of each open
//! cell, one from the group of each full unit and missing digit, and at most one from that of
//! each short unit and digit.

use std::ops::Range;
use std::sync::Arc;

use super::combinations::Combinations;
use crate::bits::{Mask, Wide, with_mask};
use crate::limit::{Budget, Stop};
use crate::lists::Lists;
use crate::model::primitive::Primitive;
use crate::model::{Digit, Layout, Puzzle};
use crate::propagate::{Propagation, Strength};
use crate::state::{self, Packed};

/// The most occurrences of candidates in groups, summed over the threads that each build engines on
/// them. That many take about 3 GB, and an empty 256×256 has two thirds of them.
const MOST_OCCURRENCES: usize = 6 << 24;

pub(crate) struct Cover {
    pub layout: Arc<Layout>,
    /// In the order of their cells, and then of their digits.
    pub candidates: Vec<Packed>,
    /// Each variable's groups, a cell's first. The variables are the candidates, and then those of sums.
    pub groups: Lists<u32>,
    /// Each group's variables.
    pub members: Lists<u32>,
    /// The groups below this need exactly one candidate, and the rest at most one.
    pub exact: usize,
    /// Each cell's digit if it is fixed, or else 0.
    pub fixed: Vec<Digit>,
    first_of_cell: Vec<u32>,
}

impl Cover {
    /// Whether the puzzle's cover is small enough to build.
    pub fn fits(puzzle: &Puzzle) -> bool {
        let layout = puzzle.layout();
        let of_cell = |(cell, digits): (usize, Wide)| digits.count() * (1 + layout.occurrences(cell).len());
        state::opening(puzzle).into_iter().enumerate().map(of_cell).sum::<usize>() <= MOST_OCCURRENCES
    }

    /// How many threads may each build engines on it.
    pub fn most_threads(&self) -> usize {
        MOST_OCCURRENCES / self.members.items().len().max(1)
    }

    /// Propagates with every matching. `None` means that this found a contradiction.
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Self>, Stop> {
        let layout = puzzle.layout();
        budget.check()?;
        with_mask!(layout.digits(), M => {
            let mut propagation = Propagation::<M>::new(layout, state::opening(puzzle), Strength::ALL, budget);
            propagation.holds()?.then(|| Self::new(layout, propagation.state().candidates(), budget)).transpose()
        })
    }

    fn new<M: Mask>(layout: &Arc<Layout>, cells: &[M], budget: &Budget) -> Result<Self, Stop> {
        let open = |cell: usize| if cells[cell].has_several() { cells[cell] } else { M::EMPTY };
        let mut count = (0..cells.len()).filter(|&cell| !open(cell).is_empty()).count() as u32;
        let mut encode = |primitive: &Primitive| match primitive {
            Primitive::Linear(linear) => Combinations::of_sum(linear, cells, &mut count),
            Primitive::Diagram(diagram) => {
                Combinations::of_sets(&diagram.cells, diagram.sets.as_ref()?, cells, &mut count)
            }
            Primitive::Table(_) => None,
        };
        let sums = layout.primitives().iter().map(|(primitive, _)| budget.check().map(|()| encode(primitive)));
        let sums = sums.collect::<Result<Vec<_>, _>>()?;
        let sums_of = Lists::gather(cells.len(), || {
            let cells = sums.iter().map(|own| own.iter().flat_map(|own| &own.cells));
            cells.enumerate().flat_map(|(sum, cells)| cells.map(move |&cell| (cell, sum)))
        });
        let mut exact = count;
        // A short unit constrains a digit only if two of its cells have it.
        let mut digits_of_unit = Vec::new();
        for (index, unit) in layout.units().iter().enumerate() {
            let seen = unit.cells.iter().map(|&cell| open(cell));
            let (_, twice) = seen.fold((M::EMPTY, M::EMPTY), |(once, twice), set| (once | set, twice | once & set));
            digits_of_unit.push((count, twice));
            count += twice.count() as u32;
            if index < layout.full_units().len() {
                exact = count;
            }
        }
        let group = |unit: usize, digit: Digit| {
            let (first, digits) = digits_of_unit[unit];
            digits.has_digit(digit).then(|| first + digits.rank(digit) as u32)
        };

        let (mut candidates, mut groups, mut first_of_cell, mut own) = (Vec::new(), Lists::default(), vec![0], 0);
        for cell in 0..cells.len() {
            if cell.is_multiple_of(64) {
                budget.check()?;
            }
            for digit in open(cell).digits() {
                candidates.push(Packed::new(cell, digit));
                let in_units = layout.units_of(cell).filter_map(|unit| group(unit, digit));
                let in_sums = sums_of[cell].iter().flat_map(|&sum| &sums[sum]).map(|own| own.group(digit));
                groups.push([own].into_iter().chain(in_units).chain(in_sums));
            }
            own += u32::from(!open(cell).is_empty());
            first_of_cell.push(candidates.len() as u32);
        }
        sums.iter().flatten().for_each(|own| own.add_variables(&mut groups));
        // Once the clock has stopped, the rest of the pairs are left out, and so is the result.
        let is_running = |&candidate: &usize| !candidate.is_multiple_of(1 << 12) || budget.check().is_ok();
        let pairs = |candidate: usize| groups[candidate].iter().map(move |&group| (group as usize, candidate as u32));
        let members = Lists::gather(count as usize, || (0..groups.len()).take_while(is_running).flat_map(pairs));
        budget.check()?;
        let fixed = cells.iter().map(|set| if set.has_several() { 0 } else { set.least() }).collect();
        Ok(Cover { layout: layout.clone(), candidates, groups, members, exact: exact as usize, fixed, first_of_cell })
    }

    /// The candidates of a cell. A fixed cell has none.
    #[inline]
    pub fn of_cell(&self, cell: usize) -> Range<usize> {
        self.first_of_cell[cell] as usize..self.first_of_cell[cell + 1] as usize
    }

    pub fn candidate(&self, cell: usize, digit: Digit) -> Option<usize> {
        let own = self.of_cell(cell);
        let at = self.candidates[own.clone()].binary_search_by_key(&digit, |own| own.digit);
        at.ok().map(|at| own.start + at)
    }

    pub fn open_cells(&self) -> usize {
        self.fixed.iter().filter(|&&digit| digit == 0).count()
    }

    /// The digits of the fixed cells and of the `placed` candidates.
    pub fn fill(&self, placed: impl Iterator<Item = usize>) -> Vec<Digit> {
        let mut digits = self.fixed.clone();
        placed.filter_map(|var| self.candidates.get(var)).for_each(|own| digits[own.get().cell] = own.digit);
        digits
    }
}
