//! The plain twin of the propagator: every graph is built afresh and pruned by the textbook
//! matcher, until nothing changes.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};

use crate::bits::{Mask, Wide};
use crate::graph::PermutationGraph;
use crate::model::primitive::{Diagram, Linear, Primitive, Table, Term};
use crate::model::{Digit, DigitSet, Layout, View};
use crate::propagate::Strength;

/// A unit's cells against its digits. One cell more than it has digits is already too many, and the rest are left out.
pub(crate) fn unit_graph(layout: &Layout, candidates: &[DigitSet], unit: usize) -> PermutationGraph<usize, Digit> {
    let digits = layout.digits_of(unit);
    let cells = layout.units()[unit].cells.iter().take(digits.len() + 1);
    PermutationGraph::with_values(digits.iter(), cells.map(|&cell| (cell, candidates[cell].iter())))
}

/// A view's left units against its right units, joined where `digit` fits in both.
pub(crate) fn view_graph(
    layout: &Layout,
    candidates: &[DigitSet],
    view: &View,
    digit: Digit,
) -> PermutationGraph<usize, usize> {
    let rights = |left: usize| {
        let places = layout.units()[left].cells.iter().filter(|&&cell| candidates[cell].contains(digit));
        places.flat_map(|&cell| layout.units_of(cell)).filter(|unit| view.right.contains(unit)).collect_vec()
    };
    PermutationGraph::with_values(view.right.iter().copied(), view.left.iter().map(|&left| (left, rights(left))))
}

/// The fixpoint of `candidates`, or `None` if it is a contradiction.
pub(crate) fn fixpoint(layout: &Layout, mut candidates: Vec<DigitSet>, strength: Strength) -> Option<Vec<DigitSet>> {
    loop {
        let before = candidates.clone();
        singles(layout, &mut candidates, strength)?;
        for index in layout.primitives().stated() {
            match &layout.primitives()[index] {
                Primitive::Linear(sum) => linear(layout, sum, &mut candidates)?,
                Primitive::Diagram(diagram) => paths(diagram, &mut candidates),
                Primitive::Table(table) => pairs(table, &mut candidates),
            }
        }
        for unit in layout.units().iter().filter(|_| strength.bounds || strength.range) {
            intervals(layout, &unit.cells, &mut candidates, strength.range)?;
        }
        for (index, unit) in layout.units().iter().enumerate().filter(|_| strength.units) {
            let pruned = unit_graph(layout, &candidates, index).prune().ok()?;
            for (&cell, digits) in unit.cells.iter().zip(pruned) {
                candidates[cell] = digits.into_iter().collect();
            }
        }
        let views = layout.views().iter().filter(|view| strength.covers(view.kind));
        for (view, digit) in iproduct!(views, DigitSet::up_to(layout.digits()).iter()) {
            let pruned = view_graph(layout, &candidates, view, digit).prune().ok()?;
            for (&left, rights) in view.left.iter().zip(pruned) {
                for &cell in &layout.units()[left].cells {
                    if !layout.units_of(cell).any(|unit| rights.contains(&unit)) {
                        candidates[cell].remove(digit);
                    }
                }
            }
        }
        if candidates == before {
            return (!candidates.contains(&DigitSet::EMPTY)).then_some(candidates);
        }
    }
}

/// Keeps the digits of the pairs that are allowed.
fn pairs(table: &Table, candidates: &mut [DigitSet]) {
    let [a, b] = table.cells;
    let all = iproduct!(candidates[a].iter(), candidates[b].iter());
    let allowed = all.filter(|&(first, second)| table.supports::<Wide>(0, first).has_digit(second));
    (candidates[a], candidates[b]) =
        (allowed.clone().map(|pair| pair.0).collect(), allowed.map(|pair| pair.1).collect());
}

/// Keeps the digits of the paths on which the cells of each group differ, if few digits are open.
fn paths(diagram: &Diagram, candidates: &mut [DigitSet]) {
    let open = diagram.cells.iter().map(|&cell| candidates[cell]).filter(|digits| digits.len() > 1);
    let tracks = diagram.tracks(open.fold(DigitSet::EMPTY, |pool, digits| pool | digits).len());
    // Each layer's edges, between pairs of a node and the digits that its group has used.
    let (mut layers, mut reached) = (Vec::new(), HashSet::from([(0, DigitSet::EMPTY)]));
    for (at, (&cell, &starts_group)) in diagram.cells.iter().zip(&diagram.starts_group).enumerate() {
        let edge = |(&from @ (node, used), digit): (&(usize, DigitSet), Digit)| {
            let used = if tracks && !starts_group { used } else { DigitSet::EMPTY };
            let next = diagram.nodes.follow(at, node, digit).filter(|_| !used.contains(digit))?;
            Some((from, digit, (next, used | [digit].into())))
        };
        let edges = iproduct!(&reached, candidates[cell].iter()).filter_map(edge).collect_vec();
        reached = edges.iter().map(|edge| edge.2).collect();
        layers.push((cell, edges));
    }
    for (cell, mut edges) in layers.into_iter().rev() {
        edges.retain(|edge| reached.contains(&edge.2));
        reached = edges.iter().map(|edge| edge.0).collect();
        candidates[cell] = candidates[cell] & edges.iter().map(|edge| edge.1).collect();
    }
}

/// Is exact for open cells that have one weight and differ, or are at most three. Otherwise it uses bounds.
fn linear(layout: &Layout, sum: &Linear, candidates: &mut [DigitSet]) -> Option<()> {
    let value = |term: &Term, digit: Digit| term.weight * i64::from(digit);
    let (open, fixed): (Vec<usize>, Vec<usize>) =
        (0..sum.terms.len()).partition(|&at| candidates[sum.terms[at].cell].len() > 1);
    let fixed = fixed.iter().map(|&at| Some(value(&sum.terms[at], candidates[sum.terms[at].cell].single()?)));
    let (rest, terms) = (sum.total - fixed.sum::<Option<i64>>()?, open.iter().map(|&at| sum.terms[at]).collect_vec());
    let (sets, pairs) =
        (terms.iter().map(|term| candidates[term.cell]).collect_vec(), || (0..open.len()).array_combinations());
    let adds_up =
        |digits: &Vec<Digit>| terms.iter().zip(digits).map(|(term, &digit)| value(term, digit)).sum::<i64>() == rest;
    let mut kept = vec![DigitSet::EMPTY; open.len()];
    if open.is_empty() {
        return (rest == 0).then_some(());
    } else if pairs().all(|[a, b]| terms[a].weight == terms[b].weight && sum.differ(open[a], open[b])) {
        for digits in layout.digits_in(terms[0].cell).iter().combinations(open.len()).filter(adds_up) {
            let digits: DigitSet = digits.into_iter().collect();
            let cells = sets.iter().map(|&set| ((), (set & digits).iter()));
            let used = PermutationGraph::with_values(digits.iter(), cells).prune().unwrap_or_default();
            kept.iter_mut().zip(used).for_each(|(kept, used)| *kept = *kept | used.into_iter().collect());
        }
    } else if open.len() <= 3 {
        let is_apart =
            |digits: &Vec<Digit>| pairs().all(|[a, b]| digits[a] != digits[b] || !sum.differ(open[a], open[b]));
        for digits in sets.iter().map(|set| set.iter()).multi_cartesian_product().filter(adds_up).filter(is_apart) {
            kept.iter_mut().zip(digits).for_each(|(kept, digit)| kept.insert(digit));
        }
    } else {
        kept.clone_from(&sets);
        [1, -1].into_iter().try_for_each(|sign| bounds(&terms, &sets, sign, rest, &mut kept))?;
    }
    terms.iter().zip(&kept).for_each(|(term, &kept)| candidates[term.cell] = kept);
    (!kept.contains(&DigitSet::EMPTY)).then_some(())
}

/// With every value times `sign`: each group takes its least values, and no cell passes the last of those
/// by more than the total has to spare.
fn bounds(terms: &[Term], sets: &[DigitSet], sign: i64, total: i64, kept: &mut [DigitSet]) -> Option<()> {
    let values = |at: usize| sets[at].iter().map(move |digit| sign * terms[at].weight * i64::from(digit));
    let mut taken: Vec<(usize, i64)> = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        let (least, group) = (values(at).min()?, (0..terms.len()).filter(|&other| terms[other].group == term.group));
        let offered = group.flat_map(values).map(|value| (term.group, value));
        taken.push(offered.filter(|own| own.1 >= least && !taken.contains(own)).min()?);
    }
    let slack = Some(sign * total - taken.iter().map(|own| own.1).sum::<i64>()).filter(|&slack| slack >= 0)?;
    for (term, kept) in terms.iter().zip(kept) {
        let (_, top) = taken.iter().filter(|own| own.0 == term.group).max()?;
        *kept = kept.iter().filter(|&digit| sign * term.weight * i64::from(digit) <= top + slack).collect();
    }
    Some(())
}

/// Tries every interval for as many cells as it has values. Other cells lose those: all if
/// `interior`, and otherwise their least and greatest.
fn intervals(layout: &Layout, cells: &[usize], candidates: &mut [DigitSet], interior: bool) -> Option<()> {
    let ends = |set: DigitSet| set.iter().minmax().into_option().into_iter().flat_map(<[Digit; 2]>::from).collect();
    let digits = cells.first().map_or(DigitSet::EMPTY, |&cell| layout.digits_in(cell));
    let value = |digit: Digit| i128::from(layout.value(cells[0], digit));
    for (low, high) in digits.iter().flat_map(|high| (1..=high).map(move |low| (low, high))) {
        let interval: DigitSet = (low..=high).collect();
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            cells.iter().partition(|&&cell| (candidates[cell] - interval).is_empty());
        let room = value(high) - value(low) + 1 - inside.len() as i128;
        if room < 0 {
            return None;
        }
        for cell in outside.into_iter().filter(|_| room == 0) {
            candidates[cell] = candidates[cell] - if interior { interval } else { interval & ends(candidates[cell]) };
        }
    }
    Some(())
}

fn singles(layout: &Layout, candidates: &mut [DigitSet], strength: Strength) -> Option<()> {
    for unit in layout.units() {
        for &cell in &unit.cells {
            if let Some(digit) = candidates[cell].single() {
                for &peer in unit.cells.iter().filter(|&&peer| peer != cell) {
                    candidates[peer].remove(digit);
                }
            }
        }
    }
    for (index, unit) in layout.full_units().iter().enumerate().filter(|_| strength.reads_places()) {
        for digit in layout.digits_of(index).iter() {
            match unit.cells.iter().filter(|&&cell| candidates[cell].contains(digit)).collect_vec()[..] {
                [] => return None,
                [&cell] if strength.hidden_singles => candidates[cell] = DigitSet::from([digit]),
                _ => {}
            }
        }
    }
    Some(())
}
