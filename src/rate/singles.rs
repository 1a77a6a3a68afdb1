//! The rungs that place a digit.

use itertools::Itertools;

use crate::bits::Mask;
use crate::pattern::{Position, candidate};
use crate::step::{Candidate, Set, Step, Technique};

pub(super) fn last_cells<M: Mask>(position: &Position<M>) -> Vec<Candidate> {
    let lone = position
        .layout()
        .full_units()
        .iter()
        .filter_map(|unit| unit.cells.iter().copied().filter(|&cell| !position.is_placed(cell)).exactly_one().ok());
    lone.map(|cell| candidate(cell, position.digits(cell).lowest())).collect()
}

pub(super) fn hidden<M: Mask>(position: &Position<M>, in_block: bool) -> Vec<Candidate> {
    let layout = position.layout();
    let sets = position.state.unit_digits().filter(|&(unit, _)| layout.units()[unit].kind.is_block() == in_block);
    let lone = sets.filter(|&(unit, digit)| !position.state.places(unit, digit).has_several());
    lone.flat_map(|(unit, digit)| position.at(unit, position.state.places(unit, digit), digit))
        .filter(|single| !position.is_placed(single.cell))
        .collect()
}

pub(super) fn naked<M: Mask>(position: &Position<M>) -> Vec<Candidate> {
    let open = position.cells_with(1).filter(|&cell| !position.is_placed(cell));
    open.map(|cell| candidate(cell, position.digits(cell).lowest())).collect()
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
        let digit = usize::from(digit) - 1;
        let places = position.at(unit, position.state.places(unit, digit), digit);
        places.filter(|place| !step.eliminations.contains(place)).exactly_one().ok()
    };
    hit.filter(|&(unit, _)| counts(unit)).filter_map(single).collect()
}
