//! One round of pruning for every clue, in every lane.

use super::super::board::LaneGrid;
use super::super::lanes::{ALL, Lanes};
use super::compile::{Cage, Compiled, GROUPED, MIRRORED};
use super::digits::{least, mirrored, total, up_to};
use crate::model::Layout;

/// More than any part can be, or can use of slack.
const AMPLE: u16 = 100;

/// Charges each lane's failure to the first thing that shows it.
pub(super) struct Blame {
    /// For each cell, 1 or more.
    pub weights: [u64; 81],
    alive: u32,
}

impl Blame {
    #[inline(always)]
    fn fail(&mut self, lanes: u32, cells: &[u8]) {
        let new = lanes & self.alive;
        if new != 0 {
            self.alive &= !new;
            cells.iter().for_each(|&cell| self.weights[usize::from(cell)] += u64::from(new.count_ones()));
        }
    }
}

/// What is known of a part of the inequalities.
#[derive(Clone, Copy)]
struct Bounds<L> {
    /// The least that it can add up to, and the greatest digit that it then has.
    least: L,
    last: L,
    /// How much more every inequality lets it be.
    slack: L,
}

pub(super) struct Pruner<L> {
    clues: Compiled,
    pub blame: Blame,
    /// The digits of each term. A byte can index it with no check.
    terms: Box<[L; 256]>,
    parts: Vec<Bounds<L>>,
}

impl<L: Lanes> Pruner<L> {
    #[inline(always)]
    pub fn new(layout: &Layout) -> Self {
        let (clues, zero, mut weights) = (Compiled::new(layout), L::splat(0), [1; 81]);
        let stated = layout.primitives().stated().flat_map(|index| layout.primitives()[index].cells());
        stated.for_each(|cell| weights[cell] += 1);
        let parts = vec![Bounds { least: zero, last: zero, slack: zero }; GROUPED + clues.groups.len()];
        Pruner { clues, blame: Blame { weights, alive: 0 }, terms: Box::new([zero; 256]), parts }
    }

    /// Returns those of `lanes` that fail. What is left in them means nothing.
    #[inline(always)]
    pub fn prune(&mut self, board: &mut LaneGrid<L>, lanes: u32) -> u32 {
        self.blame.alive = lanes & !board.sweep();
        let cells = &mut board.cells;
        self.notice_empty(cells);
        for &(cell, ref supports, ref others) in &self.clues.arcs {
            let allowed = supports.of_any(cells[usize::from(cell)]);
            for &other in others {
                cells[usize::from(other)] = cells[usize::from(other)] & allowed;
                self.blame.fail(cells[usize::from(other)].zero_lanes(), &[cell, other]);
            }
        }
        for cage in &self.clues.cages {
            self.blame.fail(prune_cage(cage, cells), &cage.cells);
        }
        if !self.clues.inequalities.is_empty() {
            self.bound_parts(cells);
            self.share_slack();
            self.cap_cells(cells);
        }
        self.notice_empty(cells);
        lanes & !self.blame.alive
    }

    #[inline(always)]
    fn notice_empty(&mut self, cells: &[L; 81]) {
        for (index, cell) in cells.iter().enumerate() {
            self.blame.fail(cell.zero_lanes(), &[index as u8]);
        }
    }

    #[inline(always)]
    fn bound_parts(&mut self, cells: &[L; 81]) {
        let (zero, slack) = (L::splat(0), L::splat(AMPLE));
        let (lone, grouped) = self.parts.split_at_mut(GROUPED);
        for (index, &cell) in cells.iter().enumerate() {
            for (term, digits) in [(index, cell), (MIRRORED + index, mirrored(cell))] {
                self.terms[term] = digits;
                (lone[term].least, lone[term].slack) = (least(digits), slack);
            }
        }
        for (index, part) in grouped.iter_mut().enumerate() {
            let mut pool = zero;
            for &term in &self.clues.groups[index] {
                pool = pool | self.terms[usize::from(term)];
            }
            // Each term takes the least digit that is free, from its own least on.
            let (mut free, mut lowest, mut highest) = (pool, slack, zero);
            for &term in &self.clues.groups[index] {
                let digits = self.terms[usize::from(term)];
                let above = free & (digits | zero.minus(digits));
                let bit = above & zero.minus(above);
                (free, lowest, highest) = (free ^ bit, lowest.min(bit), highest.plus(bit.saturating_minus(highest)));
            }
            *part = Bounds { least: slack.if_zero_else(lowest, total(pool ^ free)), last: least(highest), slack };
        }
    }

    #[inline(always)]
    fn share_slack(&mut self) {
        for inequality in &self.clues.inequalities {
            let mut slack = L::splat(inequality.limit);
            for &part in &inequality.parts {
                slack = slack.minus(self.parts[part as usize].least);
            }
            self.blame.fail(!(slack & L::splat(1 << 15)).zero_lanes(), &inequality.cells);
            for &part in &inequality.parts {
                let part = &mut self.parts[part as usize];
                part.slack = part.slack.min(slack);
            }
        }
    }

    /// No term passes the last digit of a part that it is in by more than that part's slack.
    #[inline(always)]
    fn cap_cells(&mut self, cells: &mut [L; 81]) {
        let (caps, (lone, grouped)) = (&mut self.terms, self.parts.split_at(GROUPED));
        for (cap, part) in caps.iter_mut().zip(lone) {
            *cap = part.least.plus(part.slack);
        }
        for (index, part) in grouped.iter().enumerate() {
            for &term in &self.clues.groups[index] {
                caps[usize::from(term)] = caps[usize::from(term)].min(part.last.plus(part.slack));
            }
        }
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = (*cell & up_to(caps[index])).without(up_to(L::splat(9).saturating_minus(caps[MIRRORED + index])));
        }
    }
}

/// Runs singles in a cage, keeps the digits of the sets that may fit, and points with those that all
/// such sets have. Returns the lanes that fail.
#[inline(always)]
fn prune_cage<L: Lanes>(cage: &Cage, cells: &mut [L; 81]) -> u32 {
    let zero = L::splat(0);
    let (mut fixed, mut clashes, mut once, mut twice) = (zero, zero, zero, zero);
    for &cell in &cage.cells {
        let (digits, single) = (cells[usize::from(cell)], cells[usize::from(cell)].if_single());
        (fixed, clashes) = (fixed | single, clashes | fixed & single);
        (once, twice) = (once | digits, twice | once & digits);
    }
    let mut left = [zero; 9];
    let left = &mut left[..cage.cells.len()];
    for (left, &cell) in left.iter_mut().zip(&cage.cells) {
        *left = cells[usize::from(cell)].without(fixed) | cells[usize::from(cell)].if_single();
    }
    let (mut allowed, mut required) = if cage.sets.is_some() { (zero, L::splat(ALL)) } else { (L::splat(ALL), zero) };
    for &set in cage.sets.as_deref().unwrap_or_default() {
        // A set is out if a digit has no cell, a cell has no digit, or two cells have just the same one.
        let set = L::splat(set);
        let (mut fewest, mut taken, mut faults) = (set, zero, set.without(once));
        for &digits in &*left {
            let single = (digits & set).if_single();
            (fewest, taken, faults) = (fewest.min(digits & set), taken | single, faults | taken & single);
        }
        let fits = fewest.if_zero_else(faults, zero);
        (allowed, required) = (allowed.if_zero_else(fits, allowed | set), required.if_zero_else(fits, required & set));
    }
    let (hidden, mut fewest) = (required.without(twice), L::splat(1).if_zero_else(clashes, zero));
    for (&digits, &cell) in left.iter().zip(&cage.cells) {
        let digits = (digits & allowed).if_zero_else(digits & hidden, digits & hidden & allowed);
        (cells[usize::from(cell)], fewest) = (digits, fewest.min(digits));
    }
    for [own, others] in &cage.crossings {
        let mut locked = required;
        for &cell in own {
            locked = locked.without(cells[usize::from(cell)]);
        }
        for &cell in others {
            cells[usize::from(cell)] = cells[usize::from(cell)].without(locked);
        }
    }
    fewest.zero_lanes()
}
