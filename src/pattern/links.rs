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

    pub(super) fn is_grouped(&self) -> bool {
        self.from.len() + self.to.len() > 2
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
    pub(super) fn unit_links(&self, digit: Digit, groups: bool) -> Vec<Link> {
        let mut links = Vec::new();
        for unit in (0..self.layout().full_units().len()).filter(|&unit| self.digits_of(unit).has_digit(digit)) {
            let places = self.places(unit, digit);
            let ends = match places.count() {
                2 => places.ones().map(M::bit).collect_vec(),
                3.. if groups => {
                    let crossed = self.crossings(unit).map(|(_, shared)| shared & places);
                    crossed.filter(|end| end.has_several() && *end != places).chain(places.ones().map(M::bit)).collect()
                }
                _ => continue,
            };
            for [&from, &to] in ends.iter().array_combinations().filter(|&[&from, &to]| from | to == places) {
                // Where the ends cross in a candidate, it goes with the first. If either end
                // has just one more, the link is listed with that as a lone end.
                if from.meets(to) && !((from & !to).has_several() && (to & !from).has_several()) {
                    continue;
                }
                let [from, to] = [from, to & !from].map(|end| self.at(unit, end, digit).collect());
                links.push(Link { sets: vec![Set::Digit { unit, digit }], from, to });
            }
        }
        links
    }
}
