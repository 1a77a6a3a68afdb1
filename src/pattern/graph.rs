//! The link graph: the open candidates of a position, numbered, with their weak and strong links.

use std::cell::OnceCell;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Collector, Flow, Position, each};
use crate::bits::Mask;
use crate::lists::Lists;
use crate::model::Digit;
use crate::step::{Candidate, Link, Set, Technique};

/// Which of the graph's links a search may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Links {
    /// Those between the places of one digit.
    OneDigit,
    All,
}

pub(crate) struct LinkGraph {
    /// In rising order. Placed cells are left out.
    pub candidates: Vec<Candidate>,
    first_of_cell: Vec<u32>,
    /// What is false if a candidate is true.
    pub weak: Lists<u32>,
    /// What is true if it is false.
    pub strong: Lists<u32>,
    /// The open cells, and then the digits with several places in a full unit. Each has one true member.
    pub sets: Lists<u32>,
    /// A candidate's cell comes first.
    pub sets_of: Lists<u32>,
    /// The weak links as a table, for links between groups of candidates.
    table: OnceCell<Vec<FixedBitSet>>,
}

impl LinkGraph {
    /// The links of cells and units, and `more` weak ones. Before each candidate, `pace` gets the
    /// number of weak links so far, and may give up.
    pub fn new<M: Mask, E>(
        position: &Position<M>,
        more: &[[Candidate; 2]],
        mut pace: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let layout = position.layout();
        let (mut candidates, mut first_of_cell, mut sets) = (Vec::new(), Vec::new(), Lists::default());
        for cell in 0..layout.cells() {
            first_of_cell.push(candidates.len() as u32);
            if !position.is_placed(cell) {
                candidates.extend(each(cell, position.digits(cell)));
                sets.push(first_of_cell[cell]..candidates.len() as u32);
            }
        }
        let number = |cell: usize, digit: Digit| first_of_cell[cell] + position.digits(cell).rank(digit) as u32;
        for (unit, digit) in position.unit_digits() {
            let places = position.places(unit, digit);
            if places.has_several() {
                sets.push(position.at(unit, places, digit).map(|place| number(place.cell, digit)));
            }
        }
        let sets_of = Lists::gather(candidates.len(), || {
            (0..sets.len()).flat_map(|set| sets[set].iter().map(move |&member| (member as usize, set as u32)))
        });
        let more = Lists::gather(candidates.len(), || {
            let pairs = more.iter().map(|pair| pair.map(|end| number(end.cell, end.digit)));
            pairs.flat_map(|[a, b]| [(a as usize, b), (b as usize, a)])
        });

        let (mut weak, mut strong) = (Lists::default(), Lists::default());
        let (mut seen_by, mut rivals) = (vec![0; candidates.len()], vec![0; candidates.len()]);
        for (own, &Candidate { cell, digit }) in candidates.iter().enumerate() {
            pace(weak.items().len())?;
            seen_by[own] = own + 1;
            let mut count = 0;
            // A rival is always written, and kept if it is new, since no branch could foresee that.
            let mut add = |other: u32| {
                rivals[count] = other;
                count += usize::from(std::mem::replace(&mut seen_by[other as usize], own + 1) != own + 1);
            };
            let own_sets = sets_of[own].iter().map(|&set| &sets[set as usize]);
            own_sets.clone().for_each(|set| set.iter().for_each(|&other| add(other)));
            more[own].iter().for_each(|&other| add(other));
            for occurrence in layout.occurrences(cell).iter().filter(|occurrence| !occurrence.full) {
                let holders = position.holders_in(occurrence.unit as usize, digit);
                holders.filter(|peer| !position.is_placed(peer.cell)).for_each(|peer| add(number(peer.cell, digit)));
            }
            weak.push(rivals[..count].iter().copied());
            strong.push(own_sets.filter(|set| set.len() == 2).map(|pair| pair[0] ^ pair[1] ^ own as u32));
        }
        Ok(LinkGraph { candidates, first_of_cell, weak, strong, sets, sets_of, table: OnceCell::new() })
    }

    /// The graph for a finder, which pays for it. The chains that may take any link also get those of clues.
    pub(super) fn charged<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow<Self> {
        found.afford(position.unplaced_candidates())?;
        let (layout, takes_any) = (position.layout(), matches!(found.technique, Technique::Aic | Technique::AlsChain));
        let more = position.primitive_links(if takes_any { layout.primitives().of_other_clues() } else { 0..0 });
        Self::new(position, &more, |links| found.hold(links / 1024).and_then(|()| found.spend(3 * layout.digits())))
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// Whether a link between two candidates is one of `links`.
    #[inline]
    pub fn joins(&self, links: Links, a: u32, b: u32) -> bool {
        links == Links::All || self.candidates[a as usize].digit == self.candidates[b as usize].digit
    }

    pub fn number(&self, candidate: Candidate) -> usize {
        let first = self.first_of_cell[candidate.cell] as usize;
        first + self.candidates[first..].iter().take_while(|&&other| other != candidate).count()
    }

    /// The candidates that clash with every one of `group`.
    pub fn targets<'a>(&self, group: impl IntoIterator<Item = &'a Candidate>) -> FixedBitSet {
        let row = |own: usize| {
            let mut row = FixedBitSet::with_capacity(self.len());
            self.weak[own].iter().for_each(|&other| row.insert(other as usize));
            row
        };
        let table = self.table.get_or_init(|| (0..self.len()).map(row).collect());
        let mut clashes = group.into_iter().map(|&member| &table[self.number(member)]);
        let mut targets = clashes.next().cloned().unwrap_or_default();
        clashes.for_each(|more| targets.intersect_with(more));
        targets
    }

    /// What a chain removes: whatever clashes with both its ends. If its ends clash, it is a
    /// loop, in which each weak link has a true side and each almost locked set keeps its other
    /// digits.
    pub fn eliminations<M: Mask>(&self, position: &Position<M>, chain: &[Link]) -> Vec<Candidate> {
        let (start, end) = (&chain[0].from, &chain[chain.len() - 1].to);
        let mut targets = self.targets(start.iter().chain(end));
        let denied = self.targets(start);
        if end.iter().all(|&member| denied.contains(self.number(member))) {
            for (link, next) in chain.iter().zip(&chain[1..]) {
                targets.union_with(&self.targets(link.to.iter().chain(&next.from)));
            }
            for link in chain.iter().filter(|link| link.sets.len() > 1) {
                let cells = link.sets.iter().filter_map(Set::cell).collect_vec();
                let digits = position.digits_in(&cells);
                for digit in (digits & !M::digit(link.from[0].digit) & !M::digit(link.to[0].digit)).digits() {
                    targets.union_with(&self.targets(&position.holders(&cells, digit)));
                }
            }
        }
        targets.ones().map(|number| self.candidates[number]).collect()
    }
}
