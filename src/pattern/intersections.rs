//! A digit that is locked where units cross.

use itertools::{Itertools, iproduct};

use super::{Collector, Flow, Position};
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
            for (other, _) in position.crossings(source).filter(|&(_, shared)| !places.meets(!shared)) {
                confine(position, (&[source], &[other], &[]), digit, found)?;
            }
        }
    }
    Ok(())
}

/// Two boxes of a band have a digit only in the same two lines.
pub(super) fn block_block<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let bands = layout.views().iter().filter(|view| view.kind == ViewKind::Band);
    for (band, digit) in iproduct!(bands, position.all_digits()).filter(|&(_, digit)| position.digit_is_new(digit)) {
        found.spend(layout.digits())?;
        let lines = |&unit: &usize| {
            let lines = position.crossed(unit, digit).filter(|other| band.left.contains(other));
            Some((unit, lines.sorted().collect_array::<2>()?))
        };
        for [(first, lines), (second, other_lines)] in band.right.iter().filter_map(lines).array_combinations() {
            if lines == other_lines {
                confine(position, (&[first, second], &lines, &[]), digit, found)?;
            }
        }
    }
    Ok(())
}

/// The step for disjoint `bases` that have `digit` only within as many `covers`, but for some `fins`.
pub(super) fn confine<M: Mask>(
    position: &Position<M>,
    (bases, covers, fins): (&[usize], &[usize], &[Candidate]),
    digit: Digit,
    found: &mut Collector,
) -> Flow {
    let layout = position.layout();
    let is_outside = |one: &Candidate| !layout.units_of(one.cell).any(|unit| bases.contains(&unit));
    let sees_fins = |one: &Candidate| fins.iter().all(|fin| layout.sees(fin.cell, one.cell));
    let mut eliminations = Vec::new();
    for &unit in covers {
        eliminations.extend(position.holders_in(unit, digit).filter(sees_fins).filter(is_outside));
    }
    let sets = |units: &[usize]| units.iter().map(|&unit| Set::Digit { unit, digit }).collect();
    found.eliminate(eliminations, || Witness::Cover { bases: sets(bases), covers: sets(covers), fins: fins.into() })
}
