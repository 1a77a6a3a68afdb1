//! The singles that only the rating tells apart.

use itertools::Itertools;

use crate::bits::Mask;
use crate::pattern::Position;
use crate::step::{Candidate, Set, Step, Technique};

pub(super) fn last_cells<M: Mask>(position: &Position<M>) -> Vec<Candidate> {
    let open = |unit: usize| position.cells_of(unit).iter().copied().filter(|&cell| !position.is_placed(cell));
    let lone = (0..position.layout().full_units().len()).filter_map(|unit| open(unit).exactly_one().ok());
    lone.map(|cell| Candidate { cell, digit: position.digits(cell).least() }).collect()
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
