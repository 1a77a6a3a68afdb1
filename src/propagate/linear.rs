//! The propagator for a sum. Cells that differ keep the digits of the combinations that have a matching.
//! The reason for a removal is the state of all its cells.

use std::sync::LazyLock;

use super::context::{Context, Premise, Propagator, Pruning};
use super::matcher::BitMatcher;
use super::memo::Memo;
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
    /// Whether the last pruning has stated its reason.
    has_reason: bool,
    memo: Memo,
    /// The steps that listing the combinations took; 0 if the table had them.
    steps: usize,
    matcher: BitMatcher<M>,
    edges: Vec<M>,
    mates: Vec<u8>,
}

fn reason<M: Mask>(sum: &Linear) -> impl FnOnce(&[M], &mut Vec<Premise<M>>) {
    |candidates, premises| premises.extend(sum.cells().map(|cell| (cell, candidates[cell])))
}

impl<M: Mask> Propagator<M> for LinearPropagator<M> {
    type Constraint<'a> = &'a Linear;

    #[inline]
    fn prune(&mut self, sum: &Linear, context: &mut impl Context<M>) -> Pruning {
        let holds = self.narrow(sum, context.candidates());
        self.has_reason = !holds || self.before.iter().zip(&self.after).any(|(before, after)| before != after);
        if self.has_reason {
            context.because(reason(sum));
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
        let mut has_reason = self.has_reason;
        for digit in self.required.digits().filter(|_| !sum.crossings.is_empty()) {
            let each = self.open.iter().zip(&self.after);
            let holders = each.fold(0u64, |all, (at, left)| all | u64::from(left.has_digit(digit)) << at);
            for &(unit, _, positions) in sum.crossings.iter().filter(|&&(_, inside, _)| holders & !inside == 0) {
                for position in (context.places(unit, digit) & !M::narrow(positions)).ones() {
                    if !std::mem::replace(&mut has_reason, true) {
                        context.because(reason(sum));
                    }
                    context.remove(layout.units()[unit].cells[position], M::digit(digit));
                }
            }
        }
    }
}

impl<M: Mask> LinearPropagator<M> {
    #[inline(always)]
    pub fn new(digits: usize) -> Self {
        let (open, before, after) = Default::default();
        let (edges, mates) = (vec![M::EMPTY; digits], vec![0; digits]);
        LinearPropagator {
            open,
            before,
            after,
            required: M::EMPTY,
            was_exact: false,
            has_reason: false,
            memo: Memo::default(),
            steps: 0,
            matcher: BitMatcher::new(),
            edges,
            mates,
        }
    }

    /// Finds what the open cells keep. Returns false if the sum cannot be made.
    fn narrow(&mut self, sum: &Linear, candidates: &[M]) -> bool {
        let (mut rest, mut signs, mut open_terms, mut seen_by_all) = (sum.total, 0, 0u64, u64::MAX);
        self.open.clear();
        self.before.clear();
        (self.required, self.was_exact, self.steps) = (M::EMPTY, true, 0);
        for (at, term) in sum.terms.iter().enumerate() {
            let digits = candidates[term.cell];
            if digits.has_several() {
                self.open.push(at);
                self.before.push(digits);
                (signs, open_terms, seen_by_all) =
                    (signs + term.sign, open_terms | 1 << (at & 63), seen_by_all & term.sees);
            } else if digits.is_empty() {
                return false;
            } else {
                rest -= i64::from(term.sign) * i64::from(digits.least());
            }
        }
        let size = self.open.len();
        self.after.clear();
        self.after.resize(size, M::EMPTY);
        if size == 0 {
            return rest == 0;
        } else if signs.unsigned_abs() as usize == size && open_terms & !seen_by_all == 0 && size <= self.edges.len() {
            let Ok(total) = usize::try_from(rest * i64::from(signs.signum())) else { return false };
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
        let sign = |at: usize| i64::from(sum.terms[self.open[at]].sign);
        let clash = |a: usize, b: usize| sum.terms[self.open[a]].sees >> self.open[b] & 1 == 1;
        // With two cells there is no middle one, and its loop runs once.
        let (middles, middle_sign) = if last == 2 { (self.before[1], sign(1)) } else { (M::digit(1), 0) };
        let (clash_01, clash_02, clash_12) = (last == 2 && clash(0, 1), clash(0, last), last == 2 && clash(1, 2));
        let mut kept = [M::EMPTY; 3];
        for a in self.before[0].digits() {
            for b in middles.digits().filter(|&b| !(clash_01 && a == b)) {
                let c = (rest - sign(0) * i64::from(a) - middle_sign * i64::from(b)) * sign(last);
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
        // For each group: its cells, the last of its least digits and the first of its greatest.
        let mut groups = [(0, 0, 0); 8];
        let (mut count, mut start, mut least, mut most) = (0, 0, 0, 0);
        for group in self.open.chunk_by(|&a, &b| sum.terms[a].group == sum.terms[b].group) {
            let (mut lows, mut highs, mut low, mut high) = (M::EMPTY, M::EMPTY, 0, 0);
            for digits in &self.before[start..start + group.len()] {
                let (above, below) =
                    (M::below(limit) & !lows & !M::up_to(digits.least() - 1), M::up_to(digits.greatest()) & !highs);
                if above.is_empty() || below.is_empty() {
                    return false;
                }
                (lows, low) = (lows | M::digit(above.least()), low + i64::from(above.least()));
                (highs, high) = (highs | M::digit(below.greatest()), high + i64::from(below.greatest()));
            }
            let is_added = sum.terms[group[0]].sign > 0;
            (least, most) = if is_added { (least + low, most + high) } else { (least - high, most - low) };
            groups[count] = (group.len(), lows.greatest(), highs.least());
            (count, start) = (count + 1, start + group.len());
        }
        let (Ok(rise), Ok(fall)) = (usize::try_from(rest - least), usize::try_from(most - rest)) else { return false };
        let each = groups[..count].iter().flat_map(|&(size, top, bottom)| std::iter::repeat_n((top, bottom), size));
        for (at, (top, bottom)) in each.enumerate() {
            let (up, down) = if sum.terms[self.open[at]].sign > 0 { (rise, fall) } else { (fall, rise) };
            let (most, least) = (limit.min(usize::from(top) + up), usize::from(bottom).saturating_sub(down).max(1));
            self.after[at] = self.before[at] & M::up_to(most as Digit) & !M::up_to(least as Digit - 1);
        }
        self.after.iter().all(|left| !left.is_empty())
    }
}
