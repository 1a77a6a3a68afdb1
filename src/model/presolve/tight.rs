//! Sums of several sums that leave little slack.
//!
//! Two diagonals that cross one box cannot both have its least digits. So their sum, with the cells of each
//! box as a group, has tighter bounds than either has alone. And sums that nearly fill some boxes leave few
//! cells when they are taken from those, even if they overlap.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use super::groups;
use super::innies::MOST_LOOSE;
use crate::model::primitive::{Linear, Primitive, Term};
use crate::model::{Layout, UnitKind};

/// With more sums or blocks than these, the search would take longer than it is likely to save.
const MOST_SUMS: usize = 64;
const MOST_BLOCKS: usize = 16;
/// No cell of a combination weighs more than this.
const HEAVIEST: i64 = 3;
/// The most combinations that are kept of each of the two kinds, and the most slack that one may have.
const MOST_LOPSIDED: usize = 4;
const MOST_LEFTOVERS: usize = 8;
const LOOSEST_SHARE: f64 = 0.5;
const LOOSEST_LEFTOVER: f64 = 60.0;
/// The most blocks of a 9×9 that are covered together.
const LARGEST_AREA: usize = 5;

pub(super) fn find(layout: &Layout) -> Vec<Linear> {
    let family = |test: fn(UnitKind) -> bool| {
        layout.units().iter().filter(|unit| test(unit.kind)).map(|unit| &unit.cells[..]).collect_vec()
    };
    let tiles = |blocks: &Vec<&[usize]>| {
        blocks.len() <= MOST_BLOCKS && blocks.iter().copied().flatten().sorted().copied().eq(0..layout.cells())
    };
    let families = [family(UnitKind::is_block), family(|kind| matches!(kind, UnitKind::Row(_)))];
    let Some(blocks) = families.into_iter().find(tiles) else { return Vec::new() };
    let search = Combiner::new(layout, blocks);
    let best = |found: Vec<(f64, Combination)>, most: usize| {
        found.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0)).take(most)
    };
    let found = best(search.lopsided(), MOST_LOPSIDED).chain(best(search.leftovers(), MOST_LEFTOVERS));
    found.map(|(_, own)| search.as_linear(&own)).filter(|sum| !sum.terms.is_empty()).dedup().collect()
}

struct Combiner<'a> {
    layout: &'a Layout,
    blocks: Vec<&'a [usize]>,
    /// What the digits of a full unit add up to.
    whole: i64,
    /// Each with the blocks that it lies in.
    sums: Vec<(Linear, Vec<usize>)>,
}

/// Sums that are each added, taken away or left out.
#[derive(Clone)]
struct Combination {
    signs: Vec<i64>,
    weights: Vec<i64>,
    total: i64,
    /// For each block, twice the most that its part can fall below its mean.
    falls: Vec<i64>,
}

impl<'a> Combiner<'a> {
    fn new(layout: &'a Layout, blocks: Vec<&'a [usize]>) -> Self {
        let whole = (layout.digits() * (layout.digits() + 1) / 2) as i64;
        let stated = layout.primitives().stated().filter_map(|index| match &layout.primitives()[index] {
            Primitive::Linear(sum) if sum.terms.iter().all(|term| term.weight.abs() < HEAVIEST) => Some(sum.clone()),
            Primitive::Linear(_) | Primitive::Table(_) | Primitive::Diagram(_) => None,
        });
        let is_diagonal = |kind| matches!(kind, UnitKind::MainDiagonal | UnitKind::AntiDiagonal);
        let diagonals = layout.full_units().iter().filter(|unit| is_diagonal(unit.kind));
        let diagonals = diagonals.map(|unit| groups::grouped(layout, vec![(unit.cells.clone(), 1)], whole));
        let with_blocks = |sum: Linear| {
            let met = blocks.iter().positions(|cells| sum.cells().any(|cell| cells.contains(&cell))).collect();
            (sum, met)
        };
        let sums = stated.chain(diagonals).take(MOST_SUMS).map(with_blocks).collect();
        Combiner { layout, blocks, whole, sums }
    }

    fn empty(&self) -> Combination {
        let (signs, weights) = (vec![0; self.sums.len()], vec![0; self.layout.cells()]);
        Combination { signs, weights, total: 0, falls: vec![0; self.blocks.len()] }
    }

    /// Returns false if a cell gets too heavy, and the sum must then be taken back.
    fn add(&self, own: &mut Combination, index: usize, sign: i64) -> bool {
        let (sum, blocks) = &self.sums[index];
        sum.terms.iter().for_each(|term| own.weights[term.cell] += sign * term.weight);
        own.total += sign * sum.total;
        own.signs[index] += sign;
        let is_light = sum.cells().all(|cell| own.weights[cell].abs() <= HEAVIEST);
        for &block in blocks.iter().filter(|_| is_light) {
            // The heaviest cells take the least digits.
            let mut counts = [0; 2 * HEAVIEST as usize + 1];
            self.blocks[block].iter().for_each(|&cell| counts[(HEAVIEST - own.weights[cell]) as usize] += 1);
            let heavier = counts.iter().scan(0, |heavier, count| Some(std::mem::replace(heavier, *heavier + count)));
            own.falls[block] = heavier.map(|heavier| heavier * (self.layout.digits() as i64 - heavier)).sum();
        }
        is_light
    }

    /// How far the mean lies above the least that the cells can make, and how far above the total. Both are doubled.
    fn distances(&self, own: &Combination) -> (f64, f64) {
        let mean = (self.layout.digits() as i64 + 1) * own.weights.iter().sum::<i64>();
        (own.falls.iter().sum::<i64>() as f64, (mean - 2 * own.total) as f64)
    }

    /// The share of the way from the least to the mean at which the total lies.
    fn slack(&self, own: &Combination) -> f64 {
        let (fall, drop) = self.distances(own);
        if fall > 0.0 { 1.0 - drop / fall } else { 1.0 }
    }

    /// From each sum, adds whichever other leaves the least slack, for as long as that shrinks.
    fn lopsided(&self) -> Vec<(f64, Combination)> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        for (first, sign) in iproduct!(0..self.sums.len(), [1, -1]) {
            let mut own = self.empty();
            self.add(&mut own, first, sign);
            let mut slack = self.slack(&own);
            while (0.0..1.0).contains(&slack) {
                let mut best = None;
                for (next, sign) in iproduct!(0..self.sums.len(), [1, -1]) {
                    if own.signs[next] == 0 && self.sums[next].1.iter().any(|&block| own.falls[block] > 0) {
                        if self.add(&mut own, next, sign) && self.slack(&own) < slack {
                            (best, slack) = (Some((next, sign)), self.slack(&own));
                        }
                        self.add(&mut own, next, -sign);
                    }
                }
                if !best.is_some_and(|(next, sign)| self.add(&mut own, next, sign) && seen.insert(own.signs.clone())) {
                    break;
                }
                found.extend((slack < LOOSEST_SHARE).then(|| (slack, own.clone())));
            }
        }
        found
    }

    /// Covers each few blocks with the sums that fit them best, and rates what is left by its slack in digits.
    fn leftovers(&self) -> Vec<(f64, Combination)> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        let most = if self.blocks.len() <= 9 { LARGEST_AREA } else { 2 };
        for area in (1..=most).flat_map(|size| self.blocks.iter().combinations(size)) {
            let mut uncovered = vec![0i64; self.layout.cells()];
            area.into_iter().copied().flatten().for_each(|&cell| uncovered[cell] = 1);
            let mut chosen = Vec::new();
            loop {
                let nearer = |term: &Term| uncovered[term.cell].abs() - (uncovered[term.cell] - term.weight).abs();
                let gain = |index: usize| self.sums[index].0.terms.iter().map(nearer).sum::<i64>();
                let Some((1.., index)) = (0..self.sums.len()).map(|index| (gain(index), index)).max() else { break };
                self.sums[index].0.terms.iter().for_each(|term| uncovered[term.cell] -= term.weight);
                chosen.push(index);
            }
            let mut own = self.empty();
            let is_light = chosen.len() > 1 && chosen.into_iter().all(|index| self.add(&mut own, index, 1));
            if is_light && seen.insert(own.signs.clone()) {
                let (fall, drop) = self.distances(&own);
                // Those of a few cells are innies and outies, which the layout has.
                let is_new = self.as_linear(&own).terms.len() > MOST_LOOSE;
                let slack = fall - drop.abs();
                found.extend((is_new && slack < 2.0 * LOOSEST_LEFTOVER).then_some((slack, own)));
            }
        }
        found
    }

    /// For each block and each weight, a group of the cells that weigh at least so much, or else the fewer
    /// that do not. So a cell may stand in several.
    fn as_linear(&self, own: &Combination) -> Linear {
        let (mut total, mut parts) = (own.total, Vec::new());
        for (cells, level, sign) in iproduct!(&self.blocks, 1..=HEAVIEST, [1, -1]) {
            let is_inside = |cell: &&usize| sign * own.weights[**cell] >= level;
            if 2 * cells.iter().filter(is_inside).count() <= cells.len() {
                parts.push((cells.iter().filter(is_inside).copied().collect(), sign));
            } else {
                total -= sign * self.whole;
                parts.push((cells.iter().filter(|cell| !is_inside(cell)).copied().collect(), -sign));
            }
        }
        groups::grouped(self.layout, parts, total)
    }
}
