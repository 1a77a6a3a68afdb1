//! The propagator for a sum. Cells that differ keep the digits of the combinations that have a matching.
//! The reason for a removal is the state of all its cells.

use std::sync::LazyLock;

use super::context::{Context, Propagator, Pruning};
use super::matcher::BitMatcher;
use super::memo::Memo;
use super::pointing;
use crate::bits::Mask;
use crate::model::primitive::Linear;
use crate::model::{Digit, Layout};

/// If listing the combinations takes more steps, only the bounds are used.
const MOST_STEPS: usize = 1 << 14;
const TABLED: usize = 9;
/// The numbers of cells for which a result is worth remembering, and fits a word.
const REMEMBERED: std::ops::RangeInclusive<usize> = 3..=6;

/// The combinations of the digits up to [`TABLED`], by size and total.
static TABLE: LazyLock<Vec<Vec<Vec<u32>>>> = LazyLock::new(|| {
    let mut table = vec![vec![Vec::new(); triangle(TABLED) + 1]; TABLED + 1];
    (0..1u32 << TABLED).for_each(|set| table[set.count()][set.digits().map(usize::from).sum::<usize>()].push(set));
    table
});

fn triangle(n: usize) -> usize {
    n * (n + 1) / 2
}

/// The quotient, if it is whole. Most weights need no division, which is slow.
#[inline]
fn divided(total: i64, weight: i64) -> Option<i64> {
    if weight.abs() == 1 { Some(total * weight) } else { (total % weight == 0).then(|| total / weight) }
}

#[derive(Clone, Debug)]
pub(super) struct LinearPropagator<M> {
    /// The terms whose cells have several candidates, and those.
    open: Vec<usize>,
    before: Vec<M>,
    /// What they keep.
    after: Vec<M>,
    /// Digits that one of them must hold.
    required: M,
    /// Whether every candidate that is left has an assignment.
    was_exact: bool,
    /// For each group: where it ends, its weight, the last of its least digits and the first of its greatest.
    groups: Vec<(usize, i64, Digit, Digit)>,
    memo: Memo,
    /// The steps that listing the combinations took; 0 if the table had them.
    steps: usize,
    matcher: BitMatcher<M>,
    edges: Vec<M>,
    mates: Vec<u8>,
}

impl<M: Mask> Propagator<M> for LinearPropagator<M> {
    type Constraint<'a> = &'a Linear;

    #[inline]
    fn prune(&mut self, sum: &Linear, context: &mut impl Context<M>) -> Pruning {
        let holds = self.narrow(sum, context.candidates());
        if !holds || self.before.iter().zip(&self.after).any(|(before, after)| before != after) {
            context.because_of(sum.cells());
            for ((&at, &before), &after) in self.open.iter().zip(&self.before).zip(&self.after) {
                if holds && before != after {
                    context.remove(sum.terms[at].cell, before & !after);
                }
            }
        }
        Pruning { holds, is_exact: self.was_exact, steps: self.steps }
    }

    #[inline]
    fn point(&self, sum: &Linear, layout: &Layout, context: &mut impl Context<M>) {
        let kept = self.open.iter().copied().zip(self.after.iter().copied());
        pointing::point(self.required, kept, sum.cells(), &sum.crossings, layout, context);
    }
}

impl<M: Mask> LinearPropagator<M> {
    #[inline(always)]
    pub fn new(digits: usize) -> Self {
        let (open, before, after, groups) = Default::default();
        let (edges, mates) = (vec![M::EMPTY; digits], vec![0; digits]);
        LinearPropagator {
            open,
            before,
            after,
            required: M::EMPTY,
            was_exact: false,
            groups,
            memo: Memo::default(),
            steps: 0,
            matcher: BitMatcher::new(),
            edges,
            mates,
        }
    }

    /// Finds what the open cells keep. Returns false if the sum cannot be made.
    fn narrow(&mut self, sum: &Linear, candidates: &[M]) -> bool {
        let (mut rest, mut open_terms, mut seen_by_all) = (sum.total, 0u64, u64::MAX);
        self.open.clear();
        self.before.clear();
        (self.required, self.was_exact, self.steps) = (M::EMPTY, true, 0);
        for (at, term) in sum.terms.iter().enumerate() {
            let digits = candidates[term.cell];
            if digits.has_several() {
                self.open.push(at);
                self.before.push(digits);
                (open_terms, seen_by_all) = (open_terms | 1 << (at & 63), seen_by_all & term.sees);
            } else if digits.is_empty() {
                return false;
            } else {
                rest -= term.weight * i64::from(digits.least());
            }
        }
        let size = self.open.len();
        self.after.clear();
        self.after.resize(size, M::EMPTY);
        let Some((first, last)) = self.open.first().zip(self.open.last()) else { return rest == 0 };
        let (first, last) = (&sum.terms[*first], &sum.terms[*last]);
        let is_one_group = first.group == last.group
            || (open_terms & !seen_by_all == 0 && self.open.iter().all(|&at| sum.terms[at].weight == first.weight));
        if is_one_group && size <= self.edges.len() {
            let Some(total) = divided(rest, first.weight).and_then(|total| usize::try_from(total).ok()) else {
                return false;
            };
            if !self.by_combinations(total) {
                return self.by_bounds(sum, rest);
            }
        } else if size <= 3 {
            self.by_trying_all(sum, rest);
        } else {
            return self.by_bounds(sum, rest);
        }
        !self.after[0].is_empty()
    }

    /// Returns false if there were too many to list.
    fn by_combinations(&mut self, total: usize) -> bool {
        let pool = self.before.iter().fold(M::EMPTY, |pool, &digits| pool | digits);
        self.required = pool;
        if pool.meets(!M::below(TABLED)) {
            self.extend(pool, self.open.len(), total, M::EMPTY);
            return self.steps <= MOST_STEPS;
        }
        let size = self.open.len();
        // A deep search meets the same cage in the same state again and again.
        let pack =
            |first: u64, sets: &[M]| sets.iter().fold(first, |word, set| word << TABLED | u64::narrow(set.widen()));
        let key =
            (REMEMBERED.contains(&size) && total < 1 << TABLED).then(|| pack(total as u64 | 1 << TABLED, &self.before));
        if let Some(mut word) = key.and_then(|key| self.memo.get(key)) {
            for set in self.after.iter_mut().rev().chain([&mut self.required]) {
                (*set, word) = (M::narrow((word & u64::below(TABLED)).widen()), word >> TABLED);
            }
            return true;
        }
        for &combination in TABLE.get(size).and_then(|row| row.get(total)).into_iter().flatten() {
            let combination = M::narrow(combination.widen());
            if !combination.meets(!pool) {
                self.admit(combination);
            }
        }
        key.into_iter().for_each(|key| self.memo.put(key, pack(u64::narrow(self.required.widen()), &self.after)));
        true
    }

    /// Adds `missing` digits of `pool` to `chosen`, in rising order, that make `total`.
    fn extend(&mut self, mut pool: M, missing: usize, total: usize, chosen: M) {
        self.steps += 1;
        if missing == 1 {
            if (1..=self.edges.len()).contains(&total) && pool.has_digit(total as Digit) {
                self.admit(chosen | M::digit(total as Digit));
            }
            return;
        }
        let is_settled = |own: &Self| own.required.is_empty() && own.after == own.before;
        while pool.count() >= missing && self.steps <= MOST_STEPS && !is_settled(self) {
            let (next, digit, top) = (M::digit(pool.least()), usize::from(pool.least()), usize::from(pool.greatest()));
            pool = pool.without_lowest();
            if digit * missing + triangle(missing - 1) > total {
                return;
            } else if digit + top * (missing - 1) >= total + triangle(missing - 2) {
                self.extend(pool, missing - 1, total - digit, chosen | next);
            }
        }
    }

    /// Keeps what some matching of the cells to the combination uses.
    #[inline]
    fn admit(&mut self, combination: M) {
        let size = self.open.len();
        let (mut news, mut once, mut twice, mut is_dense) = (self.required & !combination, M::EMPTY, M::EMPTY, true);
        let mut any_empty = false;
        for ((edges, &before), &after) in self.edges.iter_mut().zip(&self.before).zip(&self.after) {
            *edges = before & combination;
            any_empty |= edges.is_empty();
            news |= *edges & !after;
            (once, twice) = (once | *edges, twice | once & *edges);
            is_dense &= !(combination & !before).has_several();
        }
        if any_empty || once != combination || news.is_empty() {
            return;
        }
        // If no cell lacks two digits and every digit fits two cells, there is no Hall set.
        let edges = &mut self.edges[..size];
        if (is_dense && twice == combination) || self.matcher.prune(edges, &mut self.mates[..size]).is_some() {
            self.after.iter_mut().zip(edges).for_each(|(after, edges)| *after |= *edges);
            self.required &= combination;
        }
    }

    /// For two or three cells that need not all differ.
    fn by_trying_all(&mut self, sum: &Linear, rest: i64) {
        let (last, limit) = (self.open.len() - 1, self.edges.len() as i64);
        let weight = |at: usize| sum.terms[self.open[at]].weight;
        let clash = |a: usize, b: usize| sum.differ(self.open[a], self.open[b]);
        // With two cells there is no middle one, and its loop runs once.
        let (middles, middle_weight) = if last == 2 { (self.before[1], weight(1)) } else { (M::digit(1), 0) };
        let (clash_01, clash_02, clash_12) = (last == 2 && clash(0, 1), clash(0, last), last == 2 && clash(1, 2));
        let (mut kept, first_weight, last_weight) = ([M::EMPTY; 3], weight(0), weight(last));
        for a in self.before[0].digits() {
            for b in middles.digits().filter(|&b| !(clash_01 && a == b)) {
                let c = divided(rest - first_weight * i64::from(a) - middle_weight * i64::from(b), last_weight)
                    .unwrap_or(0);
                let fits = |c: Digit| self.before[last].has_digit(c) && !(clash_02 && a == c) && !(clash_12 && b == c);
                if (1..=limit).contains(&c) && fits(c as Digit) {
                    kept = [kept[0] | M::digit(a), kept[1] | M::digit(b), kept[2] | M::digit(c as Digit)];
                }
            }
        }
        (self.after[1], self.after[0]) = (kept[1], kept[0]);
        self.after[last] = kept[2];
    }

    /// No cell can stray further from its group's least or greatest digits than the sum has slack.
    fn by_bounds(&mut self, sum: &Linear, rest: i64) -> bool {
        let limit = self.edges.len();
        (self.required, self.was_exact) = (M::EMPTY, false);
        self.groups.clear();
        let (mut start, mut least, mut most) = (0, 0, 0);
        for group in self.open.chunk_by(|&a, &b| sum.terms[a].group == sum.terms[b].group) {
            let cells = &self.before[start..start + group.len()];
            let pool = cells.iter().fold(M::EMPTY, |pool, &digits| pool | digits);
            let (mut lows, mut highs, mut low, mut high) = (M::EMPTY, M::EMPTY, 0, 0);
            for digits in cells {
                let (above, below) =
                    (pool & !lows & !M::up_to(digits.least() - 1), pool & !highs & M::up_to(digits.greatest()));
                if above.is_empty() || below.is_empty() {
                    return false;
                }
                (lows, low) = (lows | M::digit(above.least()), low + i64::from(above.least()));
                (highs, high) = (highs | M::digit(below.greatest()), high + i64::from(below.greatest()));
            }
            let weight = sum.terms[group[0]].weight;
            (least, most) = (least + (weight * low).min(weight * high), most + (weight * low).max(weight * high));
            start += group.len();
            self.groups.push((start, weight, lows.greatest(), highs.least()));
        }
        let (Ok(rise), Ok(fall)) = (u64::try_from(rest - least), u64::try_from(most - rest)) else { return false };
        let mut start = 0;
        for &(end, weight, top, bottom) in &self.groups {
            let steps = |slack: u64| {
                if weight.abs() == 1 { slack } else { slack / weight.unsigned_abs() }.min(limit as u64) as Digit
            };
            let (up, down) = if weight > 0 { (rise, fall) } else { (fall, rise) };
            let kept =
                M::up_to((top + steps(up)).min(limit as Digit)) & !M::up_to(bottom.saturating_sub(steps(down) + 1));
            (start..end).for_each(|at| self.after[at] = self.before[at] & kept);
            start = end;
        }
        self.after.iter().all(|left| !left.is_empty())
    }
}
