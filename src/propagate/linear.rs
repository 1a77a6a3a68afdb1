//! The propagator for a sum. Cells that differ keep the digits of the combinations that have a matching.
//! Others may keep only what their bounds allow, and then the reason for a removal is just those bounds.

use std::ops::Range;
use std::sync::LazyLock;

use super::context::{Context, Premise, Propagator, Pruning};
use super::memo::Memo;
use super::open_cells::OpenCells;
use crate::bits::Mask;
use crate::digit;
use crate::model::Digit;
use crate::model::primitive::Linear;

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

/// The sets of so many digits up to 9 that make a total.
pub(crate) fn combinations(size: usize, total: impl TryInto<usize>) -> &'static [u32] {
    TABLE.get(size).and_then(|row| row.get(total.try_into().ok()?)).map_or(&[], Vec::as_slice)
}

fn triangle(n: usize) -> usize {
    n * (n + 1) / 2
}

/// The quotient, if it is whole. Most weights need no division, which is slow.
#[inline]
fn divided(total: i64, weight: i64) -> Option<i64> {
    if weight.abs() == 1 { Some(total * weight) } else { (total % weight == 0).then(|| total / weight) }
}

/// Open terms that have one weight and differ.
#[derive(Clone, Debug)]
struct Group<M> {
    /// Where they lie among the open cells.
    span: Range<usize>,
    weight: i64,
    pool: M,
    /// The digits that make its least sum, and its greatest.
    lows: M,
    highs: M,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LinearPropagator<M> {
    digits: usize,
    pub open: OpenCells<M>,
    /// Whether every candidate that is left has an assignment.
    was_exact: bool,
    /// If the last pruning was by bounds, its groups, and whether it failed for a total too low or too high.
    groups: Vec<Group<M>>,
    breach: Option<bool>,
    memo: Memo,
    /// The steps that listing the combinations took; 0 if the table had them.
    steps: usize,
}

impl<M: Mask> Propagator<M> for LinearPropagator<M> {
    type Constraint<'a> = &'a Linear;

    #[inline]
    fn prune(&mut self, sum: &Linear, context: &mut impl Context<M>) -> Pruning {
        let holds = self.narrow(sum, context.candidates());
        match (self.groups.is_empty(), self.breach) {
            (true, _) => self.open.apply(holds, sum.cells(), |at| sum.terms[at].cell, context),
            (_, Some(is_too_high)) => {
                context.because(|candidates, premises| self.bounds(sum, is_too_high, candidates, premises))
            }
            (_, None) => self.apply_bounds(sum, context),
        }
        Pruning { holds, is_exact: self.was_exact, steps: self.steps }
    }
}

impl<M: Mask> LinearPropagator<M> {
    pub fn new(digits: usize) -> Self {
        LinearPropagator { digits, ..Self::default() }
    }

    /// Finds what the open cells keep. Returns false if the sum cannot be made.
    fn narrow(&mut self, sum: &Linear, candidates: &[M]) -> bool {
        let (mut rest, mut open_terms, mut seen_by_all) = (sum.total, 0u64, u64::MAX);
        self.open.clear();
        self.groups.clear();
        (self.was_exact, self.steps) = (true, 0);
        for (at, term) in sum.terms.iter().enumerate() {
            let digits = candidates[term.cell];
            if digits.has_several() {
                self.open.push(at, digits);
                (open_terms, seen_by_all) = (open_terms | 1 << (at & 63), seen_by_all & term.sees);
            } else if digits.is_empty() {
                return false;
            } else {
                rest -= term.weight * i64::from(digits.least());
            }
        }
        let size = self.open.len();
        let Some((first, last)) = self.open.at.first().zip(self.open.at.last()) else { return rest == 0 };
        let (first, last) = (&sum.terms[*first], &sum.terms[*last]);
        let is_one_group = first.group == last.group
            || (open_terms & !seen_by_all == 0 && self.open.at.iter().all(|&at| sum.terms[at].weight == first.weight));
        if is_one_group && size <= self.digits {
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
        !self.open.after[0].is_empty()
    }

    /// Returns false if there were too many to list.
    fn by_combinations(&mut self, total: usize) -> bool {
        let pool = self.open.pool();
        self.open.required = pool;
        if pool.meets(!M::below(TABLED)) {
            self.extend(pool, self.open.len(), total, M::EMPTY);
            return self.steps <= MOST_STEPS;
        }
        let size = self.open.len();
        // A deep search meets the same cage in the same state again and again.
        let pack =
            |first: u64, sets: &[M]| sets.iter().fold(first, |word, set| word << TABLED | u64::narrow(set.widen()));
        let key = (REMEMBERED.contains(&size) && total < 1 << TABLED)
            .then(|| pack(total as u64 | 1 << TABLED, &self.open.before));
        if let Some(mut word) = key.and_then(|key| self.memo.get(key)) {
            for set in self.open.after.iter_mut().rev().chain([&mut self.open.required]) {
                (*set, word) = (M::narrow((word & u64::below(TABLED)).widen()), word >> TABLED);
            }
            return true;
        }
        for &combination in combinations(size, total) {
            let combination = M::narrow(combination.widen());
            if !combination.meets(!pool) {
                self.open.admit(combination);
            }
        }
        key.into_iter()
            .for_each(|key| self.memo.put(key, pack(u64::narrow(self.open.required.widen()), &self.open.after)));
        true
    }

    /// Adds `missing` digits of `pool` to `chosen`, in rising order, that make `total`.
    fn extend(&mut self, mut pool: M, missing: usize, total: usize, chosen: M) {
        self.steps += 1;
        if missing == 1 {
            if let Some(last) = digit::worth(total, self.digits).filter(|&last| pool.has_digit(last)) {
                self.open.admit(chosen | M::digit(last));
            }
            return;
        }
        let is_settled = |own: &Self| own.open.required.is_empty() && own.open.after == own.open.before;
        while pool.count() >= missing && self.steps <= MOST_STEPS && !is_settled(self) {
            let (next, low, top) = (M::digit(pool.least()), usize::from(pool.least()), usize::from(pool.greatest()));
            pool = pool.without_lowest();
            if low * missing + triangle(missing - 1) > total {
                return;
            } else if low + top * (missing - 1) >= total + triangle(missing - 2) {
                self.extend(pool, missing - 1, total - low, chosen | next);
            }
        }
    }

    /// For two or three cells that need not all differ.
    fn by_trying_all(&mut self, sum: &Linear, rest: i64) {
        let last = self.open.len() - 1;
        let weight = |at: usize| sum.terms[self.open.at[at]].weight;
        let clash = |a: usize, b: usize| sum.differ(self.open.at[a], self.open.at[b]);
        // With two cells there is no middle one, and its loop runs once.
        let (middles, middle_weight) = if last == 2 { (self.open.before[1], weight(1)) } else { (M::digit(1), 0) };
        let (clash_01, clash_02, clash_12) = (last == 2 && clash(0, 1), clash(0, last), last == 2 && clash(1, 2));
        let (mut kept, first_weight, last_weight) = ([M::EMPTY; 3], weight(0), weight(last));
        for a in self.open.before[0].digits() {
            for b in middles.digits().filter(|&b| !(clash_01 && a == b)) {
                let c = divided(rest - first_weight * i64::from(a) - middle_weight * i64::from(b), last_weight);
                let fits =
                    |&c: &Digit| self.open.before[last].has_digit(c) && !(clash_02 && a == c) && !(clash_12 && b == c);
                if let Some(c) = c.and_then(|c| digit::worth(c, self.digits)).filter(fits) {
                    kept = [kept[0] | M::digit(a), kept[1] | M::digit(b), kept[2] | M::digit(c)];
                }
            }
        }
        (self.open.after[1], self.open.after[0]) = (kept[1], kept[0]);
        self.open.after[last] = kept[2];
    }

    /// No cell can stray further from its group's least or greatest digits than the sum has slack.
    fn by_bounds(&mut self, sum: &Linear, rest: i64) -> bool {
        let OpenCells { at, before, after, required, .. } = &mut self.open;
        (*required, self.was_exact) = (M::EMPTY, false);
        let (mut start, mut least, mut most) = (0, 0, 0);
        for members in at.chunk_by(|&a, &b| sum.terms[a].group == sum.terms[b].group) {
            let (span, weight) = (start..start + members.len(), sum.terms[members[0]].weight);
            let pool = before[span.clone()].iter().fold(M::EMPTY, |pool, &digits| pool | digits);
            let (mut lows, mut highs, mut low, mut high) = (M::EMPTY, M::EMPTY, 0, 0);
            for digits in &before[span.clone()] {
                let (above, below) =
                    (pool & !lows & !M::less_than(digits.least()), pool & !highs & M::up_to(digits.greatest()));
                if above.is_empty() || below.is_empty() {
                    self.groups.clear();
                    return false;
                }
                (lows, low) = (lows | M::digit(above.least()), low + i64::from(above.least()));
                (highs, high) = (highs | M::digit(below.greatest()), high + i64::from(below.greatest()));
            }
            (least, most, start) =
                (least + (weight * low).min(weight * high), most + (weight * low).max(weight * high), span.end);
            self.groups.push(Group { span, weight, pool, lows, highs });
        }
        self.breach = (!(least..=most).contains(&rest)).then_some(least > rest);
        for Group { span, weight, lows, highs, .. } in self.groups.iter().filter(|_| self.breach.is_none()) {
            let steps = |slack: i64| if weight.abs() == 1 { slack } else { slack / weight.abs() } as usize;
            let (up, down) = if *weight > 0 { (rest - least, most - rest) } else { (most - rest, rest - least) };
            let top = (usize::from(lows.greatest()) + steps(up)).min(self.digits);
            let allowed = M::below(top) & !M::below(digit::index(highs.least()).saturating_sub(steps(down)));
            for at in span.clone() {
                after[at] = before[at] & allowed;
                if after[at].is_empty() {
                    self.groups.clear();
                    return false;
                }
            }
        }
        self.breach.is_none()
    }

    /// First removes what would make the total too high, and then what would make it too low.
    #[inline]
    fn apply_bounds(&self, sum: &Linear, context: &mut impl Context<M>) {
        let OpenCells { at, before, after, .. } = &self.open;
        for is_too_high in
            [true, false].into_iter().filter(|_| before.iter().zip(after).any(|(before, after)| before != after))
        {
            let mut has_reason = false;
            for (index, group) in
                self.groups.iter().flat_map(|group| group.span.clone().map(move |index| (index, group)))
            {
                let above = !M::up_to(after[index].least());
                let lost =
                    before[index] & !after[index] & if is_too_high == (group.weight > 0) { above } else { !above };
                if !lost.is_empty() {
                    if !std::mem::replace(&mut has_reason, true) {
                        context.because(|candidates, premises| self.bounds(sum, is_too_high, candidates, premises));
                    }
                    context.remove(sum.terms[at[index]].cell, lost);
                }
            }
        }
    }

    /// Why the total can be no lower, or no higher: the fixed cells, and of each open one just what its group's bound needs.
    fn bounds(&self, sum: &Linear, is_too_high: bool, candidates: &[M], premises: &mut Vec<Premise<M>>) {
        let fixed = sum.terms.iter().enumerate().filter(|(at, _)| self.open.at.binary_search(at).is_err());
        premises.extend(fixed.map(|(_, term)| (term.cell, candidates[term.cell])));
        for Group { span, weight, pool, lows, highs } in &self.groups {
            for index in span.clone() {
                let own = self.open.before[index];
                let digits = match is_too_high == (*weight > 0) {
                    true => (*pool | !M::up_to(lows.greatest())) & !M::less_than(own.least()),
                    false => (*pool | M::up_to(highs.least())) & M::up_to(own.greatest()),
                };
                premises.push((sum.terms[self.open.at[index]].cell, digits));
            }
        }
    }
}
