//! Finds which terms of a sum must differ, and which full units hold several of them.

use itertools::Itertools;

use crate::bits::{Mask, Wide};
use crate::model::Layout;
use crate::model::primitive::{Linear, Term};

pub(super) fn arrange(layout: &Layout, mut linear: Linear) -> Linear {
    if !(linear.terms.iter().map(|term| term.sign).all_equal() && share_a_unit(layout, linear.cells())) {
        split(layout, &mut linear.terms);
    }
    let Linear { terms, crossings, .. } = &mut linear;
    crossings.reserve(16);
    for (at, term) in terms.iter().enumerate().filter(|_| terms.len() <= 64) {
        for occurrence in layout.occurrences(term.cell).iter().take_while(|occurrence| occurrence.full) {
            let (unit, position) = (occurrence.unit as usize, Wide::bit(occurrence.position.into()));
            match crossings.iter_mut().find(|(other, ..)| *other == unit) {
                Some((_, inside, positions)) => (*inside, *positions) = (*inside | 1 << at, *positions | position),
                None => crossings.push((unit, 1 << at, position)),
            }
        }
    }
    crossings.retain(|(_, inside, _)| inside.has_several());
    linear
}

/// Puts each of a few terms in the first group that it fits.
fn split(layout: &Layout, terms: &mut [Term]) {
    for at in 0..terms.len() {
        let clashes = |other: &Term| other.sign != terms[at].sign || !layout.sees(other.cell, terms[at].cell);
        let barred =
            terms[..at].iter().filter(|other| clashes(other)).fold(0u64, |groups, other| groups | 1 << other.group);
        terms[at].group = barred.trailing_ones() as usize;
    }
    terms.sort_by_key(|term| term.group);
    for (a, b) in (0..terms.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if terms[a].group != terms[b].group && !layout.sees(terms[a].cell, terms[b].cell) {
            terms[a].sees &= !(1 << b);
            terms[b].sees &= !(1 << a);
        }
    }
}

pub(super) fn share_a_unit(layout: &Layout, cells: impl Iterator<Item = usize> + Clone) -> bool {
    let holds_all = |unit: usize| cells.clone().all(|cell| layout.units_of(cell).contains(&unit));
    cells.clone().take(1).flat_map(|cell| layout.units_of(cell)).any(holds_all)
}
