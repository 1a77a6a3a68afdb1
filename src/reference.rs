//! The plain twin of the propagator: every graph is built afresh and pruned by the textbook
//! matcher, until nothing changes.

use itertools::{Itertools, iproduct};

use crate::bits::{Mask, Wide};
use crate::graph::PermutationGraph;
use crate::model::primitive::{Linear, Primitive, Table};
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
                Primitive::Linear(sum) => cage(sum, &mut candidates)?,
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

/// Keeps what some combination with a matching uses. Every sum that a clue states is of cells that differ.
fn cage(sum: &Linear, candidates: &mut [DigitSet]) -> Option<()> {
    let pool = sum.cells().fold(DigitSet::EMPTY, |pool, cell| pool | candidates[cell]);
    let mut kept = vec![DigitSet::EMPTY; sum.terms.len()];
    for digits in pool
        .iter()
        .combinations(kept.len())
        .filter(|digits| digits.iter().map(|&digit| i64::from(digit)).sum::<i64>() == sum.total)
    {
        let digits: DigitSet = digits.into_iter().collect();
        let graph = PermutationGraph::with_values(
            digits.iter(),
            sum.cells().map(|cell| (cell, (candidates[cell] & digits).iter())),
        );
        for (kept, used) in kept.iter_mut().zip(graph.prune().unwrap_or_default()) {
            *kept = *kept | used.into_iter().collect();
        }
    }
    sum.cells().zip(&kept).for_each(|(cell, &kept)| candidates[cell] = kept);
    (!kept.contains(&DigitSet::EMPTY)).then_some(())
}

/// Tries every interval for as many cells as it has values. Other cells lose those: all if
/// `interior`, and otherwise their least and greatest.
fn intervals(layout: &Layout, cells: &[usize], candidates: &mut [DigitSet], interior: bool) -> Option<()> {
    let ends = |set: DigitSet| set.iter().minmax().into_option().into_iter().flat_map(<[Digit; 2]>::from).collect();
    for (low, high) in cells
        .iter()
        .take(1)
        .flat_map(|&cell| layout.digits_in(cell).iter())
        .flat_map(|high| (1..=high).map(move |low| (low, high)))
    {
        let interval: DigitSet = (low..=high).collect();
        let (inside, outside): (Vec<usize>, Vec<usize>) =
            cells.iter().partition(|&&cell| (candidates[cell] - interval).is_empty());
        let room = (i128::from(layout.value(cells[0], high)) - i128::from(layout.value(cells[0], low)) + 1)
            - inside.len() as i128;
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
    let full_units = layout.full_units().iter().enumerate().filter(|_| strength.reads_places());
    for (unit, digit) in
        full_units.flat_map(|(index, unit)| layout.digits_of(index).iter().map(move |digit| (unit, digit)))
    {
        match unit.cells.iter().filter(|&&cell| candidates[cell].contains(digit)).collect_vec()[..] {
            [] => return None,
            [&cell] if strength.hidden_singles => candidates[cell] = DigitSet::from([digit]),
            _ => {}
        }
    }
    Some(())
}
