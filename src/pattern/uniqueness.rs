//! Patterns that would give a puzzle a second solution. They are right only if it has just one.

use itertools::{Itertools, iproduct};

use super::choose::choose;
use super::{Collector, Flow, Position, als, each};
use crate::bits::Mask;
use crate::limit::work;
use crate::model::Digit;
use crate::step::{Candidate, Set, Witness};

/// Four open cells that could swap two digits, of which the `roof` cells have other candidates.
struct Rectangle<M> {
    cells: [usize; 4],
    digits: M,
    roof: Vec<usize>,
    /// The roof's other candidates.
    extras: M,
}

pub(super) fn rectangles<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let side = layout.digits();
    for floor in position.cells_with(2).filter(|_| layout.grid().is_some()) {
        found.spend(work::VISIT * layout.cells())?;
        let digits = position.digits(floor);
        let fits = |&cell: &usize| !position.is_placed(cell) && position.digits(cell).meets(digits);
        let (row, column) = (floor / side, floor % side);
        let rows = (0..side).filter(|&other| other != row && fits(&(other * side + column)));
        let columns = M::of((0..side).filter(|&other| other != column && fits(&(row * side + other))));
        for (far_row, far_column) in
            rows.flat_map(|far_row| columns.ones().map(move |far_column| (far_row, far_column)))
        {
            let far = far_row * side + far_column;
            let mut cells = [floor, row * side + far_column, far_row * side + column, far];
            let roofs = cells.iter().map(|&cell| usize::from(position.digits(cell).meets(!digits))).sum::<usize>();
            // Only type 5 can have other digits in three corners.
            if (roofs > 2 && found.size() != 5) || !fits(&far) {
                continue;
            }
            cells.sort_unstable();
            let is_first = || cells.into_iter().find(|&cell| position.digits(cell) == digits) == Some(floor);
            // Each unit must hold a whole side of the rectangle or none of it.
            let beside = |corner: usize, unit: usize| {
                [corner ^ 1, corner ^ 2].iter().any(|&other| layout.units_of(cells[other]).contains(&unit))
            };
            let swappable = || (0..4).all(|corner| layout.units_of(cells[corner]).all(|unit| beside(corner, unit)));
            if is_first() && !layout.sees(floor, far) && swappable() {
                let roof = cells.iter().copied().filter(|&cell| position.digits(cell).meets(!digits)).collect_vec();
                let extras = position.digits_in(&roof) & !digits;
                Rectangle { cells, digits, roof, extras }.deduce(position, found)?;
            }
        }
    }
    Ok(())
}

impl<M: Mask> Rectangle<M> {
    fn deduce(&self, position: &Position<M>, found: &mut Collector) -> Flow {
        let Rectangle { cells, digits, ref roof, extras } = *self;
        let report = |eliminations: Vec<Candidate>, support: Vec<Set>, found: &mut Collector| {
            let digits = [digits.least(), digits.greatest()];
            found.eliminate(eliminations, || Witness::Rectangle { cells, digits, support })
        };
        let roof_units = position.units_of_all(roof).collect_vec();
        let only_in_corners = |unit: usize, digit: Digit| {
            position.holders(position.cells_of(unit), digit).iter().all(|holder| cells.contains(&holder.cell))
        };
        match (found.size(), roof.len(), roof_units.is_empty()) {
            // The one roof cell must be an extra.
            (1, 1, _) => report(each(roof[0], position.digits(roof[0]) & digits).collect(), Vec::new(), found)?,
            // Some roof cell must be the one extra digit.
            (2, 2, false) | (5, 2 | 3, true) if !extras.has_several() => {
                report(position.seeing(roof, extras.least()), Vec::new(), found)?
            }
            // The extras act as one cell of a naked set.
            (3, 2, false) => {
                for unit in roof_units {
                    let others = position.open_cells(unit).filter(|(cell, _)| !roof.contains(cell));
                    let items = others.map(|(cell, own)| (cell, own | extras)).collect_vec();
                    for size in 1..items.len().min(als::largest(position.layout().digits())) {
                        choose(&items, (size, size + 1), found, &mut |set, union, found| {
                            let targets = |digit: Digit| {
                                let holders = set.iter().filter(|&&cell| position.digits(cell).has_digit(digit));
                                position.seeing(&holders.chain(roof).copied().collect_vec(), digit)
                            };
                            let is_naked = union.count() == size + 1 && !union.meets(digits);
                            let targets = union.digits().filter(|_| is_naked).flat_map(targets);
                            report(targets.collect(), set.iter().map(|&cell| Set::Cell(cell)).collect(), found)
                        })?;
                    }
                }
            }
            // One digit must be in the roof, so the other cannot be.
            (4, 2, false) => {
                let sets = iproduct!(roof_units, digits.digits());
                for (unit, digit) in sets.filter(|&(unit, digit)| only_in_corners(unit, digit)) {
                    let other = (digits & !M::digit(digit)).least();
                    report(position.holders(roof, other), vec![Set::Digit { unit, digit }], found)?;
                }
            }
            // A digit must be on one diagonal, and it cannot be the roof's.
            (6, 2, true) => {
                for (digit, sides) in digits.digits().cartesian_product([[[0, 1], [2, 3]], [[0, 2], [1, 3]]]) {
                    let line = |side: [usize; 2]| position.units_of_all(&side.map(|corner| cells[corner])).next();
                    let lines = sides.into_iter().filter_map(line);
                    if lines.clone().all(|line| only_in_corners(line, digit)) {
                        let support = lines.map(|unit| Set::Digit { unit, digit }).collect();
                        report(position.holders(roof, digit), support, found)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// BUG+1: but for one candidate, each open cell has two digits and each digit two places.
pub(super) fn grave<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    found.spend(layout.cells())?;
    let odd = (0..layout.cells()).filter(|&cell| !position.is_placed(cell) && position.digits(cell).count() != 2);
    let Some(cell) = odd.exactly_one().ok().filter(|&cell| position.digits(cell).count() == 3) else { return Ok(()) };
    for extra in each(cell, position.digits(cell)) {
        let is_even = |(unit, digit): (usize, Digit)| {
            let is_open = |place: &&Candidate| **place != extra && !position.is_placed(place.cell);
            matches!(position.holders(position.cells_of(unit), digit).iter().filter(is_open).count(), 0 | 2)
        };
        found.spend(layout.units().len() * layout.cells())?;
        if iproduct!(0..layout.units().len(), position.all_digits()).all(is_even) {
            let others = each(cell, position.digits(cell)).filter(|&other| other != extra);
            found.eliminate(others.collect(), || Witness::Grave(extra))?;
        }
    }
    Ok(())
}
