//! Almost locked sets: n cells of a unit with n + 1 digits.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::choose::choose;
use super::{Collector, Flow, LinkGraph, Position};
use crate::bits::Mask;
use crate::limit::work;
use crate::model::Digit;
use crate::step::{Candidate, Witness};

/// The most cells in a set: any number up to 9×9, and above that few enough to enumerate.
pub(super) fn largest(side: usize) -> usize {
    if side <= 9 { 8 } else { 4 }
}

/// Sets of cells, each with its digits.
pub(super) type CellSets<M> = Vec<(Vec<usize>, M)>;

/// The sets of at least `smallest` cells, smallest first.
pub(super) fn all<M: Mask>(position: &Position<M>, smallest: usize, found: &mut Collector) -> Flow<CellSets<M>> {
    let layout = position.layout();
    let mut sets = Vec::new();
    for (size, unit) in (smallest..=largest(layout.digits())).cartesian_product(0..layout.units().len()) {
        let items = position.open_cells(unit).collect_vec();
        choose(&items, (size, size + 1), found, &mut |cells, digits, found| {
            sets.extend((digits.count() == size + 1).then(|| (cells.to_vec(), digits)));
            found.hold(sets.len() / 4)
        })?;
        found.afford(sets.len() / 4)?;
    }
    // Cells that share two units are listed for the first.
    let mut seen = FxHashSet::default();
    let is_first = sets.iter().map(|(cells, _)| seen.insert(&cells[..])).collect_vec();
    Ok(sets.into_iter().zip(is_first).filter_map(|(set, is_first)| is_first.then_some(set)).collect())
}

/// Two sets share a digit x that at most one of them can hold, so one of them holds their other
/// common digit z. With two such digits x, both sets are locked.
pub(super) fn xz<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let graph = LinkGraph::charged(position, found)?;
    let sets = all(position, 1, found)?;
    // For each set and digit in rising order: the numbers of its holders, and what they all see.
    let describe = |(cells, digits): &(Vec<usize>, M)| {
        let numbers = |holders: &[Candidate]| holders.iter().map(|&holder| graph.number(holder)).collect_vec();
        let holders = digits.digits().map(|digit| position.holders(cells, digit));
        holders.map(|holders| (numbers(&holders), graph.targets(&holders))).collect_vec()
    };
    found.afford(sets.len())?;
    let groups = sets.iter().map(describe).collect_vec();
    let group = |set: usize, digit: Digit| &groups[set][sets[set].1.rank(digit)];
    // For each candidate, the sets in which every holder of its digit clashes with it.
    let mut clashing = vec![FixedBitSet::with_capacity(sets.len()); graph.len()];
    for (index, (own, (_, digits))) in groups.iter().zip(&sets).enumerate() {
        for ((_, targets), digit) in own.iter().zip(digits.digits()) {
            let alike = targets.ones().filter(|&target| graph.candidates[target].digit == digit);
            alike.for_each(|target| clashing[target].insert(index));
        }
    }
    let (mut partners, mut by_digit) = (FixedBitSet::with_capacity(sets.len()), FixedBitSet::new());
    for b in 0..sets.len() {
        found.spend(work::COMPARISON * b)?;
        partners.clear();
        for (holders, _) in &groups[b] {
            by_digit.clone_from(&clashing[holders[0]]);
            holders[1..].iter().for_each(|&holder| by_digit.intersect_with(&clashing[holder]));
            partners.union_with(&by_digit);
        }
        for a in partners.ones().take_while(|&a| a < b) {
            let common = sets[a].1 & sets[b].1;
            if !common.has_several() {
                continue;
            }
            let is_restricted = |&x: &Digit| group(a, x).0.iter().all(|&holder| group(b, x).1.contains(holder));
            let mut restricted = common.digits().filter(is_restricted);
            let Some(x) = restricted.next() else { continue };
            let ends = restricted.next().map_or(common & !M::digit(x), M::digit);
            for z in ends.digits().filter(|z| is_restricted(z) || !group(a, *z).1.is_disjoint(&group(b, *z).1)) {
                found.spend(work::PATTERN)?;
                let chain = vec![position.link_within(&sets[a].0, z, x), position.link_within(&sets[b].0, x, z)];
                found.eliminate(graph.eliminations(position, &chain), || Witness::Chain(chain))?;
            }
        }
    }
    Ok(())
}
