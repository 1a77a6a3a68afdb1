//! A random walk on partial matchings, for puzzles with many solutions.
//!
//! The placed candidates never clash. A move picks a *hole*, a group that still needs a
//! candidate, and one of its members; placing that evicts whatever it clashes with. The walk can
//! find a solution, but can never show that there is none.

mod annealing;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::cover::Cover;
use super::stats::WalkStats;
use crate::model::Digit;
use crate::model::primitive::Primitive;
use annealing::Annealing;

/// The chances are set again after this many proposals.
pub(super) const STRIDE: u64 = 1 << 10;
/// A candidate that would fill no second hole spreads the trouble, and is taken less often.
const LONE: f64 = 0.2;
/// A move never evicts this many.
const TOO_MANY: usize = 4;
const CHANCE_BITS: u32 = 24;

/// The walk moves within the groups of a cover, which say only that cells differ.
pub(crate) fn accepts(primitive: &Primitive) -> bool {
    match primitive {
        Primitive::Linear(_) | Primitive::Table(_) | Primitive::Diagram(_) => false,
    }
}

/// A group and where its members lie, so that a proposal need not look that up.
#[derive(Clone, Copy)]
struct Hole {
    group: u32,
    first: u32,
    size: u32,
}

pub(super) struct Walk<'a> {
    cover: &'a Cover,
    /// The number of groups of each candidate if that is the same for all, and none may stay empty.
    degree: Option<usize>,
    /// For each group, its placed candidate plus one, or 0.
    owners: Vec<u32>,
    /// The first `open` are the holes.
    holes: Vec<Hole>,
    open: usize,
    /// For each group, its index in `holes` while it is one.
    slots: Vec<u32>,
    empty_cells: usize,
    annealing: Annealing,
    rng: Pcg64Mcg,
    pub stats: WalkStats,
}

impl<'a> Walk<'a> {
    pub fn new(cover: &'a Cover, seed: u64) -> Self {
        let empty_cells = cover.open_cells();
        let degree = cover.groups.span(0).len();
        let is_regular = (0..cover.groups.len()).all(|candidate| cover.groups.span(candidate).len() == degree);
        Walk {
            cover,
            degree: (is_regular && cover.exact == cover.members.len()).then_some(degree),
            owners: vec![0; cover.members.len()],
            holes: (0..cover.exact as u32).map(|group| hole(cover, group)).collect(),
            open: cover.exact,
            slots: (0..cover.exact as u32).collect(),
            empty_cells,
            annealing: Annealing::new(cover.candidates.len(), empty_cells),
            rng: Pcg64Mcg::seed_from_u64(seed),
            stats: WalkStats { fewest_empty: empty_cells, ..WalkStats::default() },
        }
    }

    /// Makes up to [`STRIDE`] proposals. If that completes a solution, the next call leaves it.
    pub fn stride(&mut self) -> Option<Vec<Digit>> {
        if self.open == 0 {
            self.kick();
        }
        let p = self.annealing.temperature(self.empty_cells, STRIDE);
        let chances = |two: f64| [1.0, 1.0, two, p * p, 0.0].map(|p| (p * f64::from(1 << CHANCE_BITS)).ceil() as u32);
        // In a Latin square every move that evicts two is a lone one.
        let chances = &[chances(p), chances(if self.degree == Some(3) { p } else { p * LONE })];
        match self.degree {
            Some(3) => self.propose::<3>(chances),
            Some(4) => self.propose::<4>(chances),
            _ => self.propose::<0>(chances),
        }
        self.stats.proposals += STRIDE;
        self.stats.temperature = p;
        self.stats.fewest_empty = self.stats.fewest_empty.min(self.empty_cells);
        (self.open == 0)
            .then(|| self.cover.fill(self.owners[..self.cover.exact].iter().map(|&owner| owner as usize - 1)))
    }

    /// `D` is the degree, or 0 if there is none. Knowing it unrolls every loop.
    fn propose<const D: usize>(&mut self, chances: &[[u32; TOO_MANY + 1]; 2]) {
        let (members, mut rng) = (self.cover.members.items(), self.rng.clone());
        for _ in 0..STRIDE {
            let bits = rng.next_u64();
            let hole = self.holes[(((bits & 0xff_ffff) * self.open as u64) >> 24) as usize];
            let candidate = members[(hole.first + ((((bits >> 24) as u32 & 0xffff) * hole.size) >> 16)) as usize];
            let groups = self.groups_of::<D>(candidate);
            let (mut taken, mut evictions) = (0, 0);
            for (at, &group) in groups.iter().enumerate() {
                let owner = self.owners[group as usize];
                // The first group is the cell's, whose owner has another digit and so no other group.
                let is_new =
                    || groups[..at].iter().skip(1).fold(true, |new, &g| new & (self.owners[g as usize] != owner));
                taken += usize::from(owner != 0);
                evictions += usize::from(if D == 0 { owner != 0 && is_new() } else { (owner != 0) & is_new() });
                if D == 0 && evictions == TOO_MANY {
                    break;
                }
            }
            let is_lone = taken + 1 == groups.len();
            if ((bits >> (64 - CHANCE_BITS)) as u32) < chances[usize::from(is_lone)][evictions] {
                self.place::<D>(candidate, evictions);
                if self.open == 0 {
                    break;
                }
            }
        }
        self.rng = rng;
    }

    #[inline(always)]
    fn groups_of<const D: usize>(&self, candidate: u32) -> &'a [u32] {
        let groups = &self.cover.groups;
        if D == 0 { &groups[candidate as usize] } else { &groups.items()[candidate as usize * D..][..D] }
    }

    #[inline(always)]
    fn place<const D: usize>(&mut self, candidate: u32, evictions: usize) {
        let groups = self.groups_of::<D>(candidate);
        for _ in 0..evictions {
            self.evict::<D>(groups.iter().fold(0, |owner, &group| owner.max(self.owners[group as usize])) - 1);
        }
        for &group in groups {
            self.owners[group as usize] = candidate + 1;
            if D > 0 || (group as usize) < self.cover.exact {
                self.open -= 1;
                let (slot, last) = (self.slots[group as usize], self.holes[self.open]);
                self.holes[slot as usize] = last;
                self.slots[last.group as usize] = slot;
            }
        }
        self.empty_cells -= 1;
        self.stats.moves += 1;
    }

    #[inline(always)]
    fn evict<const D: usize>(&mut self, candidate: u32) {
        for &group in self.groups_of::<D>(candidate) {
            self.owners[group as usize] = 0;
            if D > 0 || (group as usize) < self.cover.exact {
                self.slots[group as usize] = self.open as u32;
                self.holes[self.open] = hole(self.cover, group);
                self.open += 1;
            }
        }
        self.empty_cells += 1;
    }

    /// Leaves a solution, by forcing in a random candidate.
    fn kick(&mut self) {
        let candidate = self.rng.random_range(0..self.cover.candidates.len());
        for &group in &self.cover.groups[candidate] {
            if let Some(owner) = self.owners[group as usize].checked_sub(1) {
                self.evict::<0>(owner);
            }
        }
        if self.empty_cells > 1 {
            self.place::<0>(candidate as u32, 0);
        }
    }
}

#[inline(always)]
fn hole(cover: &Cover, group: u32) -> Hole {
    let span = cover.members.span(group as usize);
    Hole { group, first: span.start as u32, size: span.len() as u32 }
}
