//! Naked and hidden sets of one size, by enumeration.

use super::choose::choose;
use super::{Collector, Flow, Position, each};
use crate::bits::Mask;
use crate::limit::work;
use crate::step::{Set, Witness};

/// `size` cells of a unit hold only `size` digits. If they share a second unit, the one step
/// clears that too.
pub(super) fn naked<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let (layout, size) = (position.layout(), found.size());
    let mut items = Vec::new();
    let is_due = |&unit: &usize| position.cells_of(unit).len() > size && position.unit_is_new(unit);
    for index in (0..layout.units().len()).filter(is_due) {
        items.clear();
        items.extend(position.open_cells(index));
        let is_no_single = |&cell: &usize| position.is_placed(cell) || position.digits(cell).has_several();
        if items.len() <= size && position.cells_of(index).iter().all(is_no_single) {
            continue;
        }
        items.retain(|(_, digits)| digits.count() <= size);
        choose(&items, (size, size), found, &mut |cells, digits, found| {
            let others = |unit: usize| position.cells_of(unit).iter().filter(|cell| !cells.contains(cell));
            let loses = |&unit: &usize| others(unit).any(|&cell| position.digits(cell).meets(digits));
            let mut units =
                position.units_of_all(cells).filter(|&unit| position.cells_of(unit).len() > size).filter(loses);
            if digits.count() < size || units.next() != Some(index) {
                return Ok(());
            }
            let removals = |&cell: &usize| each(cell, position.digits(cell) & digits);
            let eliminations = [index].into_iter().chain(units).flat_map(others).flat_map(removals).collect();
            let covers = digits.digits().map(|digit| Set::Digit { unit: index, digit });
            found.eliminate(eliminations, || Witness::cover(cells.iter().map(|&cell| Set::Cell(cell)), covers))
        })?;
    }
    Ok(())
}

/// `size` digits fit only `size` cells of a full unit.
pub(super) fn hidden<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let (layout, size) = (position.layout(), found.size());
    let mut items = Vec::new();
    for (index, unit) in layout.full_units().iter().enumerate().filter(|&(index, _)| position.unit_is_new(index)) {
        items.clear();
        let places = position.digits_of(index).digits().map(|digit| (digit, position.places(index, digit)));
        items.extend(places.filter(|(_, places)| places.has_several() && places.count() <= size));
        choose(&items, (size, size), found, &mut |digits, places, found| {
            if places.count() < size {
                return Ok(());
            }
            let kept = digits.iter().fold(M::EMPTY, |kept, &digit| kept | M::digit(digit));
            let cells = || places.ones().map(|place| unit.cells[place]);
            if !cells().fold(M::EMPTY, |all, cell| all | position.digits(cell)).meets(!kept) {
                return found.poll(work::LIST);
            }
            let removals = |cell: usize| each(cell, position.digits(cell) & !kept);
            let bases = digits.iter().map(|&digit| Set::Digit { unit: index, digit });
            found.eliminate(cells().flat_map(removals).collect(), || Witness::cover(bases, cells().map(Set::Cell)))
        })?;
    }
    Ok(())
}
