//! The candidates of a position, numbered, with which clashes with which.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::position::Position;
use super::{Exit, Flow, Found};
use crate::bits::Mask;
use crate::limit::Stop;
use crate::step::{Candidate, Link, Set};

/// Tables here take a bit for each two things, so this many is 128 MiB.
const MOST_ITEMS: usize = 1 << 15;

pub(super) struct Web {
    /// In rising order. Placed cells are left out.
    pub candidates: Vec<Candidate>,
    clashes: Vec<FixedBitSet>,
    first_of_cell: Vec<usize>,
}

/// Refuses a list that has grown too long for a table.
pub(super) fn hold(items: usize) -> Flow {
    if items > MOST_ITEMS { Err(Exit::Stop(Stop::Effort)) } else { Ok(()) }
}

/// Charges for a table of `items` by `items` bits, and refuses one that is too large.
pub(super) fn afford(items: usize, found: &mut Found) -> Flow {
    hold(items)?;
    found.spend(items * items / 256)
}

impl Web {
    pub fn new<M: Mask>(position: &Position<M>, found: &mut Found) -> Flow<Self> {
        let layout = position.layout();
        let (mut candidates, mut first_of_cell) = (Vec::new(), Vec::new());
        for cell in 0..layout.cells() {
            first_of_cell.push(candidates.len());
            if !position.is_placed(cell) && candidates.len() <= MOST_ITEMS {
                candidates.extend(position.digits(cell).ones().map(|digit| super::candidate(cell, digit)));
            }
        }
        afford(candidates.len(), found)?;
        let mut web = Web { clashes: Vec::new(), candidates, first_of_cell };
        for (own, &Candidate { cell, digit }) in web.candidates.iter().enumerate() {
            found.spend(3 * layout.digits())?;
            let mut clashes = FixedBitSet::with_capacity(web.candidates.len());
            clashes.insert_range(web.first_of_cell[cell]..web.first_of_cell[cell] + position.digits(cell).count());
            for &peer in layout.units_of(cell).flat_map(|unit| position.cells_of(unit)) {
                if position.digits(peer).has(usize::from(digit) - 1) && !position.is_placed(peer) {
                    clashes.insert(web.number(Candidate { cell: peer, digit }));
                }
            }
            clashes.remove(own);
            web.clashes.push(clashes);
        }
        Ok(web)
    }

    pub fn number(&self, candidate: Candidate) -> usize {
        let first = self.first_of_cell[candidate.cell];
        first + self.candidates[first..].iter().take_while(|&&other| other != candidate).count()
    }

    /// The candidates that clash with every one of `group`.
    pub fn victims<'a>(&self, group: impl IntoIterator<Item = &'a Candidate>) -> FixedBitSet {
        let mut clashes = group.into_iter().map(|&member| &self.clashes[self.number(member)]);
        let mut victims = clashes.next().cloned().unwrap_or_default();
        clashes.for_each(|more| victims.intersect_with(more));
        victims
    }

    fn clash(&self, one: &[Candidate], other: &[Candidate]) -> bool {
        let victims = self.victims(one);
        other.iter().all(|&member| victims.contains(self.number(member)))
    }

    /// What a chain removes: whatever clashes with both its ends. If its ends clash, it is a
    /// loop, in which each weak link has a true side and each almost locked set keeps its other
    /// digits.
    pub fn eliminations<M: Mask>(&self, position: &Position<M>, chain: &[Link]) -> Vec<Candidate> {
        let (start, end) = (&chain[0].from, &chain[chain.len() - 1].to);
        let mut victims = self.victims(start.iter().chain(end));
        if self.clash(start, end) {
            for (link, next) in chain.iter().zip(&chain[1..]) {
                victims.union_with(&self.victims(link.to.iter().chain(&next.from)));
            }
            for link in chain.iter().filter(|link| link.sets.len() > 1) {
                let cells = link.sets.iter().filter_map(Set::cell).collect_vec();
                let linked = [link.from[0], link.to[0]].map(|end| usize::from(end.digit) - 1);
                let digits = cells.iter().fold(M::EMPTY, |digits, &cell| digits | position.digits(cell));
                for digit in digits.ones().filter(|digit| !linked.contains(digit)) {
                    victims.union_with(&self.victims(&position.holders(&cells, digit)));
                }
            }
        }
        victims.ones().map(|number| self.candidates[number]).collect()
    }
}
