//! A digit that is locked where units cross.

use itertools::{Itertools, iproduct};

use super::collector::{Collector, Flow};
use super::position::Position;
use crate::bits::Mask;
use crate::model::{Digit, ViewKind};
use crate::step::{Candidate, Set, Technique, Witness};

/// All places of a digit in one unit lie in another. It is claiming from a row or column, and
/// pointing from any other unit.
pub(super) fn locked<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    for (source, unit) in layout.full_units().iter().enumerate() {
        if unit.kind.is_line() != (found.technique == Technique::Claiming) || !position.unit_is_new(source) {
            continue;
        }
        found.spend(layout.digits())?;
        for digit in position.digits_of(source).digits() {
            let places = position.places(source, digit);
            if !places.has_several() {
                continue;
            }
            for crossing in position.crossings(source).filter(|crossing| !places.meets(!crossing.positions)) {
                confine(position, &[source], &[crossing.other], digit, found)?;
            }
        }
    }
    Ok(())
}

/// Two boxes of a band have a digit only in the same two lines.
pub(super) fn block_block<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let bands = layout.views().iter().filter(|view| view.kind == ViewKind::Band);
    for (band, digit) in iproduct!(bands, position.all_digits()) {
        found.spend(layout.digits())?;
        let lines = |&unit: &usize| {
            let places = position.places(unit, digit);
            let crossed = position.crossings(unit).filter(|crossing| crossing.positions.meets(places));
            let lines = crossed.map(|crossing| crossing.other).filter(|other| band.left.contains(other));
            Some((unit, lines.sorted().collect_array::<2>()?))
        };
        for [(first, lines), (second, other_lines)] in band.right.iter().filter_map(lines).array_combinations() {
            if lines == other_lines {
                confine(position, &[first, second], &lines, digit, found)?;
            }
        }
    }
    Ok(())
}

/// The step for disjoint `bases` that have `digit` only within as many `covers`.
pub(super) fn confine<M: Mask>(
    position: &Position<M>,
    bases: &[usize],
    covers: &[usize],
    digit: Digit,
    found: &mut Collector,
) -> Flow {
    let eliminations = outside(position, bases, covers, digit);
    found.eliminate(eliminations, || cover(bases, covers, digit, Vec::new()))
}

/// The candidates of `digit` that lie in some cover and in no base.
pub(super) fn outside<M: Mask>(
    position: &Position<M>,
    bases: &[usize],
    covers: &[usize],
    digit: Digit,
) -> Vec<Candidate> {
    let is_outside = |one: &Candidate| !position.layout().units_of(one.cell).any(|unit| bases.contains(&unit));
    let all = covers.iter().flat_map(|&unit| position.cells_of(unit)).map(|&cell| Candidate { cell, digit });
    all.filter(|&one| position.has(one)).filter(is_outside).collect()
}

pub(super) fn cover(bases: &[usize], covers: &[usize], digit: Digit, fins: Vec<Candidate>) -> Witness {
    let sets = |units: &[usize]| units.iter().map(|&unit| Set::Digit { unit, digit }).collect();
    Witness::Cover { bases: sets(bases), covers: sets(covers), fins }
}
