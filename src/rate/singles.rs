//! The singles that only the rating tells apart.

use itertools::Itertools;

use crate::bits::Mask;
use crate::model::Digit;
use crate::pattern::{Checkpoint, Position};
use crate::step::{Candidate, Set, Step, Technique};

pub(super) fn last_cells<M: Mask>(position: &Position<M>) -> Vec<Candidate> {
    let open = |unit: usize| position.cells_of(unit).iter().copied().filter(|&cell| !position.is_placed(cell));
    let units = (0..position.layout().full_units().len()).filter(|&unit| open(unit).count() == 1);
    let lone = units.flat_map(open);
    lone.map(|cell| Candidate { cell, digit: position.digits(cell).least() }).collect()
}

/// The hidden singles in blocks, or in the other units, where there were none `since` a checkpoint. They may repeat.
pub(super) fn hidden<M: Mask>(position: &Position<M>, in_block: bool, since: Option<Checkpoint>) -> Vec<Candidate> {
    let (layout, mut singles) = (position.layout(), Vec::new());
    let mut look = |unit: usize, digit: Digit| {
        if !position.places(unit, digit).has_several() && layout.units()[unit].kind.is_block() == in_block {
            singles.extend(position.singles([Set::Digit { unit, digit }].into_iter()).map(|(_, single)| single));
        }
    };
    match since {
        None => position.unit_digits().for_each(|(unit, digit)| look(unit, digit)),
        Some(since) => position
            .removed(since.removals)
            .for_each(|gone| layout.full_units_of(gone.cell).for_each(|unit| look(unit, gone.digit))),
    }
    singles
}

/// The hidden singles that a step leaves: pointing in a box, and a hidden set in its own unit.
pub(super) fn left_by<M: Mask>(step: &Step, position: &Position<M>) -> Vec<Candidate> {
    let (layout, sets) = (position.layout(), step.witness.sets());
    let counts = |unit: usize| match step.technique {
        Technique::Pointing => layout.units()[unit].kind.is_block(),
        _ => matches!(sets[0], Set::Digit { unit: own, .. } if own == unit),
    };
    let hit = step.eliminations.iter().flat_map(|gone| layout.units_of(gone.cell).map(move |unit| (unit, gone.digit)));
    let single = |(unit, digit): (usize, _)| {
        let places = position.at(unit, position.places(unit, digit), digit);
        places.filter(|place| !step.eliminations.contains(place)).exactly_one().ok()
    };
    hit.filter(|&(unit, _)| counts(unit)).filter_map(single).collect()
}
