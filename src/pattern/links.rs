//! Strong links as a witness lists them, and the weak links of clues. Wings and chains are made of these.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::position::{Position, each};
use crate::bits::Mask;
use crate::model::Digit;
use crate::step::{Candidate, Link, Set};

impl Link {
    pub(super) fn reversed(&self) -> Link {
        Link { sets: self.sets.clone(), from: self.to.clone(), to: self.from.clone() }
    }
}

/// A strong link between the places of a digit in a full unit.
#[derive(Clone, Copy)]
pub(super) struct UnitLink<M> {
    pub unit: usize,
    pub digit: Digit,
    /// The positions of each end.
    pub ends: [M; 2],
}

impl<M: Mask> UnitLink<M> {
    pub fn reversed(self) -> Self {
        UnitLink { ends: [self.ends[1], self.ends[0]], ..self }
    }

    pub fn is_grouped(self) -> bool {
        self.ends[0].has_several() || self.ends[1].has_several()
    }

    pub fn cells<'a>(self, end: usize, position: &Position<'a, M>) -> impl Iterator<Item = usize> + use<'a, M> {
        position.at(self.unit, self.ends[end], self.digit).map(|place| place.cell)
    }

    /// The first cell of an end.
    pub fn cell(self, end: usize, position: &Position<M>) -> usize {
        position.cells_of(self.unit)[self.ends[end].lowest()]
    }

    pub fn listed(self, position: &Position<M>) -> Link {
        let UnitLink { unit, digit, ends } = self;
        let [from, to] = ends.map(|end| position.at(unit, end, digit).collect());
        Link { sets: vec![Set::Digit { unit, digit }], from, to }
    }
}

impl<M: Mask> Position<'_, M> {
    /// The pairs of candidates that one of these primitives, with two open cells, does not allow.
    pub fn primitive_links(&self, indices: Range<usize>) -> Vec<[Candidate; 2]> {
        let mut links = Vec::new();
        for primitive in indices.map(|index| &self.layout().primitives()[index]) {
            let open = primitive.cells().filter(|&cell| !self.is_placed(cell)).collect_array::<2>();
            let Some(cells) = open.filter(|[a, b]| a != b) else { continue };
            let [a, b] = cells.map(|cell| each(cell, self.digits(cell)));
            let is_allowed = |pair: [Candidate; 2]| {
                let chosen = |cell| pair.iter().find(|own| own.cell == cell).map(|own| own.digit);
                primitive.holds(|cell| chosen(cell).unwrap_or_else(|| self.digits(cell).least()))
            };
            links.extend(iproduct!(a, b).map(<[_; 2]>::from).filter(|&pair| !is_allowed(pair)));
        }
        links
    }

    /// Between two digits of a cell that has just those, or of an almost locked set.
    pub(super) fn link_within(&self, cells: &[usize], from: Digit, to: Digit) -> Link {
        let sets = cells.iter().map(|&cell| Set::Cell(cell)).collect();
        Link { sets, from: self.holders(cells, from), to: self.holders(cells, to) }
    }

    /// One link for each cell with two candidates.
    pub(super) fn cell_links(&self) -> impl Iterator<Item = Link> {
        let link = |cell: usize| self.link_within(&[cell], self.digits(cell).least(), self.digits(cell).greatest());
        self.cells_with(2).map(link)
    }

    /// One link for each unit where `digit` has two places. With `groups`, an end may also be
    /// all the places that lie in one crossing unit.
    pub(super) fn unit_links(&self, digit: Digit, groups: bool) -> Vec<UnitLink<M>> {
        let (mut links, mut ends) = (Vec::with_capacity(16), Vec::new());
        for unit in (0..self.layout().full_units().len()).filter(|&unit| self.digits_of(unit).has_digit(digit)) {
            let places = self.places(unit, digit);
            if !places.without_lowest().has_several() {
                let ends = [places & !places.without_lowest(), places.without_lowest()];
                links.extend(places.has_several().then_some(UnitLink { unit, digit, ends }));
                continue;
            } else if !groups {
                continue;
            }
            let crossed = self.crossings(unit).map(|(_, shared)| shared & places);
            ends.clear();
            ends.extend(crossed.filter(|end| end.has_several() && *end != places));
            let grouped = ends.len();
            ends.extend(places.ones().map(M::bit));
            // With three places or more, one of the ends is a group.
            for (at, &from) in ends[..grouped].iter().enumerate() {
                for &to in ends[at + 1..].iter().filter(|&&to| from | to == places) {
                    // Where the ends cross in a candidate, it goes with the first. If either end
                    // has just one more, the link is listed with that as a lone end.
                    if !from.meets(to) || ((from & !to).has_several() && (to & !from).has_several()) {
                        links.push(UnitLink { unit, digit, ends: [from, to & !from] });
                    }
                }
            }
        }
        links
    }

    /// The same as a witness lists them.
    pub(super) fn listed_unit_links(&self, digit: Digit, groups: bool) -> Vec<Link> {
        self.unit_links(digit, groups).into_iter().map(|link| link.listed(self)).collect()
    }
}
