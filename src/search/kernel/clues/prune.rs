//! One round of pruning for every clue, in every lane.

use super::super::blame::Blame;
use super::super::board::{Nine, whole_units};
use super::super::guided::Pruner;
use super::super::lanes::{ALL, Lanes};
use super::super::sweep;
use super::compile::{Cage, Compiled, GROUPED, MIRRORED};
use super::digits::{least, mirrored, total, up_to};
use crate::bits::Mask;
use crate::model::Layout;

/// More than any part can be, or can use of slack.
const AMPLE: u16 = 100;

/// What is known of a part of the inequalities.
#[derive(Clone, Copy)]
struct Bounds<L> {
    /// The least that it can add up to, and the greatest digit that it then has.
    least: L,
    last: L,
    /// How much more every inequality lets it be.
    slack: L,
}

pub(in super::super) struct Clues<L> {
    clues: Compiled,
    /// The digits of each term. A byte can index it with no check.
    terms: Box<[L; 256]>,
    parts: Vec<Bounds<L>>,
}

impl<L: Lanes> Pruner<L> for Clues<L> {
    type Size = Nine;

    #[inline(always)]
    fn new(layout: &Layout) -> Self {
        let (clues, zero) = (Compiled::new(layout), L::splat(0));
        let parts = vec![Bounds { least: zero, last: zero, slack: zero }; GROUPED + clues.groups.len()];
        Clues { clues, terms: Box::new([zero; 256]), parts }
    }

    #[inline(always)]
    fn prune(&mut self, cells: &mut [L; 81], blame: &mut Blame) {
        blame.alive &= !sweep::prune(cells);
        blame.notice_empty(cells);
        for &(cell, ref supports, ref others) in &self.clues.arcs {
            let allowed = supports.of_any(cells[usize::from(cell)]);
            for &other in others {
                cells[usize::from(other)] = cells[usize::from(other)] & allowed;
                blame.fail(cells[usize::from(other)].zero_lanes(), &[cell, other]);
            }
        }
        for cage in &self.clues.cages {
            blame.fail(prune_cage(cage, cells), &cage.cells);
        }
        if !self.clues.inequalities.is_empty() {
            self.bound_parts(cells);
            self.share_slack(blame);
            self.cap_cells(cells);
        }
    }

    /// A sweep of fixed cells removes nothing, or else fails.
    #[inline(always)]
    fn confirm(&mut self, cells: &[L; 81], blame: &mut Blame) {
        let mut copy = *cells;
        self.prune(&mut copy, blame);
        blame.notice_empty(&copy);
        blame.alive &= whole_units(cells);
    }

    /// The digit that is furthest from the middle, since it says most about a sum.
    #[inline(always)]
    fn first_of(digits: u16) -> u16 {
        let digits = u32::from(digits);
        1 << if digits.least() + digits.greatest() > 9 { digits.highest() } else { digits.lowest() }
    }
}

impl<L: Lanes> Clues<L> {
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
    fn share_slack(&mut self, blame: &mut Blame) {
        for inequality in &self.clues.inequalities {
            let mut slack = L::splat(inequality.limit);
            for &part in &inequality.parts {
                slack = slack.minus(self.parts[part as usize].least);
            }
            blame.fail(!(slack & L::splat(1 << 15)).zero_lanes(), &inequality.cells);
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
