//! The plain twin of the propagator: every graph is built afresh and pruned by the textbook
//! matcher, until nothing changes.

use itertools::{Itertools, iproduct};

use crate::graph::PermutationGraph;
use crate::model::{Digit, DigitSet, Layout, Sum, View};
use crate::propagate::Strength;

/// The given cells of a unit against all digits.
pub(crate) fn unit_graph(layout: &Layout, candidates: &[DigitSet], cells: &[usize]) -> PermutationGraph<usize, Digit> {
    let digits = DigitSet::up_to(layout.digits());
    PermutationGraph::with_values(digits.iter(), cells.iter().map(|&cell| (cell, candidates[cell].iter())))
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
        singles(layout, &mut candidates, strength.hidden_singles)?;
        layout.sums().iter().filter(|sum| sum.is_cage()).try_for_each(|sum| cage(sum, &mut candidates))?;
        for unit in layout.units().iter().filter(|_| strength.units) {
            let pruned = unit_graph(layout, &candidates, &unit.cells).prune().ok()?;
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

/// Keeps what some combination with a matching uses.
fn cage(sum: &Sum, candidates: &mut [DigitSet]) -> Option<()> {
    let pool = sum.cells().fold(DigitSet::EMPTY, |pool, cell| pool | candidates[cell]);
    let mut kept = vec![DigitSet::EMPTY; sum.inside.len()];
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

fn singles(layout: &Layout, candidates: &mut [DigitSet], hidden: bool) -> Option<()> {
    for unit in layout.units() {
        for &cell in &unit.cells {
            if let Some(digit) = candidates[cell].single() {
                for &peer in unit.cells.iter().filter(|&&peer| peer != cell) {
                    candidates[peer].remove(digit);
                }
            }
        }
    }
    for (unit, digit) in iproduct!(layout.full_units(), DigitSet::up_to(layout.digits()).iter()) {
        match unit.cells.iter().filter(|&&cell| candidates[cell].contains(digit)).collect_vec()[..] {
            [] => return None,
            [&cell] if hidden => candidates[cell] = DigitSet::from([digit]),
            _ => {}
        }
    }
    Some(())
}
