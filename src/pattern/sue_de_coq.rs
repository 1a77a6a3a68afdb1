//! Sue de Coq: cells where a line crosses a box, with more cells in each, that between them
//! must use each of their digits.

use itertools::{Itertools, iproduct};

use super::als::{self, CellSets};
use super::choose::choose;
use super::{Collector, Flow, Position};
use crate::bits::Mask;
use crate::limit::work;
use crate::model::Digit;
use crate::step::{Set, Witness};

pub(super) fn find<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    for line in (0..layout.full_units().len()).filter(|&unit| layout.units()[unit].kind.is_line()) {
        for (other, shared) in position.crossings(line) {
            let shared = shared.ones().map(|place| position.cells_of(line)[place]);
            let shared = shared.filter(|&cell| position.digits(cell).has_several()).collect_vec();
            for core in (2..=shared.len().min(3)).flat_map(|size| shared.iter().copied().combinations(size)) {
                found.spend(work::LIST)?;
                let digits = position.digits_in(&core);
                if digits.count() < core.len() + 2 {
                    continue;
                }
                let in_line = partners(position, line, &core, found)?;
                let in_box = partners(position, other, &core, found)?;
                for ((line_cells, line_digits), (box_cells, box_digits)) in iproduct!(&in_line, &in_box) {
                    found.spend(1)?;
                    let line_digits = *line_digits | digits & !*box_digits;
                    let cell_count = core.len() + line_cells.len() + box_cells.len();
                    if line_digits.count() + box_digits.count() != cell_count
                        || (line_digits & *box_digits).meets(digits)
                        || line_cells.iter().any(|cell| box_cells.contains(cell))
                    {
                        continue;
                    }
                    found.spend(work::PATTERN)?;
                    let cells = [&core[..], line_cells, box_cells].concat();
                    locked(position, &cells, [(line, line_digits), (other, *box_digits)], found)?;
                }
            }
        }
    }
    Ok(())
}

/// The sets of cells in `unit`, outside the core, that bring more cells than new digits.
fn partners<M: Mask>(position: &Position<M>, unit: usize, core: &[usize], found: &mut Collector) -> Flow<CellSets<M>> {
    let digits = position.digits_in(core);
    let cells = position.open_cells(unit).filter(|(cell, _)| !core.contains(cell));
    let items = cells.map(|(cell, own)| (cell, own & !digits)).collect_vec();
    let mut sets = Vec::new();
    for size in 1..=als::largest(position.layout().digits()).min(items.len()) {
        choose(&items, (size, size - 1), found, &mut |cells, _, found| {
            let union = position.digits_in(cells);
            sets.extend((union.count() > size).then(|| (cells.to_vec(), union)));
            found.hold(sets.len() / 4)
        })?;
    }
    Ok(sets)
}

/// The step for cells that have as many digits as their number, counted once in each unit.
fn locked<M: Mask>(position: &Position<M>, cells: &[usize], sides: [(usize, M); 2], found: &mut Collector) -> Flow {
    let layout = position.layout();
    let covers = || sides.into_iter().flat_map(|(unit, digits)| digits.digits().map(move |digit| (unit, digit)));
    let targets = |(unit, digit): (usize, Digit)| {
        let holds = |cell: usize| position.digits(cell).has_digit(digit) && layout.units_of(cell).contains(&unit);
        position.seeing(&cells.iter().copied().filter(|&cell| holds(cell)).collect_vec(), digit)
    };
    let bases = cells.iter().map(|&cell| Set::Cell(cell));
    let witness = || Witness::cover(bases, covers().map(|(unit, digit)| Set::Digit { unit, digit }));
    found.eliminate(covers().flat_map(targets).collect(), witness)
}
