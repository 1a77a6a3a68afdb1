//! Bounds and range consistency on a position: as removals for a fixpoint, and as steps.

use itertools::Itertools;

use crate::bits::Mask;
use crate::limit::{Budget, Stop, work};
use crate::pattern::{Collector, Flow, Position, each};
use crate::propagate::{HallInterval, IntervalPruner, Meter, hall_intervals};
use crate::step::{Candidate, Set, Step, Technique, Violator, Witness};

/// Shows `lose` what each cell of the units in focus loses. Returns false on a contradiction.
pub(super) fn removals<M: Mask>(
    position: &Position<M>,
    interior: bool,
    budget: &mut Budget,
    meter: &mut Meter,
    mut lose: impl FnMut(Candidate),
) -> Result<bool, Stop> {
    let (layout, candidates) = (position.layout(), position.candidates());
    let mut pruner = IntervalPruner::new(layout, interior);
    for (index, unit) in layout.units().iter().enumerate().filter(|&(index, _)| position.unit_is_new(index)) {
        budget.spend(work::VISIT * unit.cells.len())?;
        let Some(changed) = pruner.prune(&unit.cells, candidates) else { return Ok(false) };
        if changed {
            meter.note_hall_intervals(layout, index, candidates, interior);
            pruner.kept().flat_map(|(cell, kept)| each(cell, candidates[cell] & !kept)).for_each(&mut lose);
        }
    }
    Ok(true)
}

/// Finds the steps. It ends at an interval that has too many cells.
pub(super) fn find<M: Mask>(position: &Position<M>, interior: bool, found: &mut Collector) -> Flow {
    let (layout, candidates) = (position.layout(), position.candidates());
    let mut pruner = IntervalPruner::new(layout, interior);
    for (unit, cells) in layout.units().iter().map(|unit| &unit.cells).enumerate() {
        found.spend(work::VISIT * cells.len())?;
        if pruner.prune(cells, candidates) == Some(false) {
            continue;
        }
        found.spend(cells.len() * layout.digits())?;
        // Where a model's values have gaps, an interval has more cells than a witness needs.
        let sets = |HallInterval { digits, cells, .. }: &HallInterval<M>, excess: usize| {
            let own = (*digits & position.digits_of(unit)).digits();
            let covers = own.map(|digit| Set::Digit { unit, digit }).collect_vec();
            (cells.iter().take(covers.len() + excess).map(|&cell| Set::Cell(cell)).collect(), covers)
        };
        let intervals = match hall_intervals(layout, unit, candidates, interior) {
            Ok(intervals) => intervals,
            Err(crowded) => {
                let (bases, covers) = sets(&crowded, 1);
                return found.fail(Violator { bases, covers });
            }
        };
        for interval in intervals {
            let (bases, covers) = sets(&interval, 0);
            let eliminations = interval.losses.into_iter().flat_map(|(cell, digits)| each(cell, digits)).collect();
            found.show([Step::eliminating(Technique::HallInterval, eliminations, Witness::cover(bases, covers))])?;
        }
    }
    Ok(())
}
