//! The open candidates of a position, numbered, with their weak and strong links.

use itertools::{Itertools, iproduct};

use crate::bits::Mask;
use crate::lists::Lists;
use crate::pattern::{Position, candidate};
use crate::step::Candidate;

pub(super) struct Net {
    pub candidates: Vec<Candidate>,
    /// What is false if a candidate is true.
    pub clashes: Lists<u32>,
    /// What is true if it is false.
    pub partners: Lists<u32>,
    /// The open cells, and then the digits of full units. Each has one true member.
    pub sets: Lists<u32>,
    /// A candidate's cell comes first.
    pub sets_of: Lists<u32>,
}

impl Net {
    /// Every single must be placed.
    pub fn new<M: Mask>(position: &Position<M>) -> Self {
        let layout = position.layout();
        let open = |cell: usize| if position.is_placed(cell) { M::EMPTY } else { position.digits(cell) };
        let (mut candidates, mut first, mut sets) = (Vec::new(), Vec::new(), Lists::default());
        for cell in 0..layout.cells() {
            first.push(candidates.len() as u32);
            candidates.extend(open(cell).ones().map(|digit| candidate(cell, digit)));
            if !open(cell).is_empty() {
                sets.push(first[cell]..candidates.len() as u32);
            }
        }
        let number = |cell: usize, digit: usize| first[cell] + (open(cell) & M::below(digit)).count() as u32;
        for (unit, digit) in position.state.unit_digits() {
            let places = position.state.places(unit, digit);
            if places.has_several() {
                sets.push(position.at(unit, places, digit).map(|place| number(place.cell, digit)));
            }
        }
        let sets_of = Lists::gather(candidates.len(), || {
            (0..sets.len()).flat_map(|set| sets[set].iter().map(move |&member| (member as usize, set as u32)))
        });

        // The two open cells of a sum rule out each other's digits that do not make it.
        let mut by_sums = Vec::new();
        for terms in (0..layout.sums().len()).map(|sum| layout.terms(sum)) {
            let value = |sign: i32, digit: usize| i64::from(sign) * (digit as i64 + 1);
            let Some([a, b]) = terms.terms.iter().filter(|term| !open(term.cell).is_empty()).collect_array() else {
                continue;
            };
            let placed = terms.terms.iter().filter(|term| open(term.cell).is_empty());
            let rest =
                terms.total - placed.map(|term| value(term.sign, position.digits(term.cell).lowest())).sum::<i64>();
            for (x, y) in iproduct!(open(a.cell).ones(), open(b.cell).ones()) {
                if value(a.sign, x) + value(b.sign, y) != rest {
                    let (x, y) = (number(a.cell, x), number(b.cell, y));
                    by_sums.extend([(x as usize, y), (y as usize, x)]);
                }
            }
        }
        let by_sums = Lists::gather(candidates.len(), || by_sums.iter().copied());

        let (mut clashes, mut partners, mut seen_by) = (Lists::default(), Lists::default(), vec![0; candidates.len()]);
        for (own, &Candidate { cell, digit }) in candidates.iter().enumerate() {
            let digit = usize::from(digit) - 1;
            let own_sets = sets_of[own].iter().map(|&set| &sets[set as usize]);
            let short_units = layout.seats(cell).iter().filter(|seat| !seat.full);
            let peers = short_units.flat_map(|seat| position.cells_of(seat.unit as usize));
            let by_short_units = peers.filter(|&&peer| open(peer).has(digit)).map(|&peer| number(peer, digit));
            seen_by[own] = own + 1;
            let all = own_sets.clone().flatten().chain(&by_sums[own]).copied().chain(by_short_units);
            clashes.push(all.filter(|&other| std::mem::replace(&mut seen_by[other as usize], own + 1) != own + 1));
            partners.push(own_sets.filter(|set| set.len() == 2).map(|pair| pair[0] ^ pair[1] ^ own as u32));
        }
        Net { candidates, clashes, partners, sets, sets_of }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }
}
