//! Finds which cells of a sum or a diagram must differ, and which full units hold several of them.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::model::Layout;
use crate::model::condition::Automaton;
use crate::model::primitive::{Diagram, Linear, Nodes, Term};

/// A sum of more terms takes its largest groups first.
const SHORT: usize = 8;

/// The groups depend on the order of the terms and on nothing else, so they turn with the grid.
pub(crate) fn linear(layout: &Layout, terms: impl Iterator<Item = (usize, i64)>, total: i64) -> Linear {
    let mut terms = terms.map(|(cell, weight)| Term { cell, weight, group: 0, sees: u64::MAX }).collect_vec();
    if !(terms.iter().map(|term| term.weight).all_equal() && share_a_unit(layout, terms.iter().map(|term| term.cell))) {
        split(layout, &mut terms);
    }
    Linear { terms, total, crossings: OnceLock::new() }
}

/// A sum of groups that are known, each with its weight.
pub(super) fn grouped(layout: &Layout, groups: Vec<(Vec<usize>, i64)>, total: i64) -> Linear {
    let groups = groups.into_iter().filter(|(cells, _)| !cells.is_empty()).enumerate();
    let terms = groups
        .flat_map(|(group, (cells, weight))| cells.into_iter().map(move |cell| Term { cell, weight, group, sees: 0 }));
    let mut terms = terms.collect_vec();
    note_peers(layout, &mut terms);
    Linear { terms, total, crossings: Vec::new().into() }
}

pub(super) fn diagram(layout: &Layout, cells: &[usize], automaton: &Automaton, nodes: Arc<Nodes>) -> Diagram {
    let (mut start, mut is_apart, mut starts_group) = (0, true, Vec::new());
    for (at, &cell) in cells.iter().enumerate() {
        if !cells[start..at].iter().all(|&other| layout.sees(cell, other)) {
            start = at;
        }
        is_apart &= !cells[..start].iter().any(|&other| other == cell || layout.sees(cell, other));
        starts_group.push(start == at);
    }
    let mut crossings = if cells.iter().all_unique() { layout.crossings_of(cells.iter().copied()) } else { Vec::new() };
    // A whole unit needs every digit, and leaves nothing that the units do not.
    crossings.retain(|_| cells.len() < layout.digits() || start > 0);
    Diagram { cells: cells.into(), starts_group, is_apart, crossings, nodes, sets: automaton.sets.clone() }
}

/// Puts each term in the first group that it fits.
fn split(layout: &Layout, terms: &mut [Term]) {
    if terms.len() > SHORT {
        largest_first(layout, terms);
    }
    let mut is_barred: SmallVec<[bool; 16]> = smallvec![false; terms.len()];
    for at in 0..terms.len() {
        is_barred.fill(false);
        for other in &terms[..at] {
            is_barred[other.group] |= (other.weight != terms[at].weight) | !layout.sees(other.cell, terms[at].cell);
        }
        terms[at].group = is_barred.iter().position(|&is_barred| !is_barred).unwrap_or(at);
    }
    terms.sort_by_key(|term| term.group);
    note_peers(layout, terms);
}

fn note_peers(layout: &Layout, terms: &mut [Term]) {
    let count = terms.len();
    for at in 0..count {
        terms[at].sees = if count <= 64 { 1 << at } else { 0 };
        for other in (0..at).filter(|_| count <= 64) {
            let sees = u64::from(layout.sees(terms[at].cell, terms[other].cell));
            terms[at].sees |= sees << other;
            terms[other].sees |= sees << at;
        }
    }
}

/// Again and again, moves to the front the most terms of one weight that a unit has.
fn largest_first(layout: &Layout, terms: &mut [Term]) {
    let keys = |(at, term): (usize, &Term)| layout.units_of(term.cell).zip(std::iter::repeat((term.weight, at)));
    let mut shared =
        terms.iter().enumerate().flat_map(keys).map(|(unit, (weight, at))| ((unit, weight), at)).into_group_map();
    let mut turns = vec![usize::MAX; terms.len()];
    for turn in 0.. {
        let best = shared.values().min_by_key(|members| (Reverse(members.len()), *members));
        let Some(best) = best.filter(|members| members.len() > 2) else { break };
        best.iter().for_each(|&at| turns[at] = turn);
        shared.values_mut().for_each(|members| members.retain(|&at| turns[at] == usize::MAX));
    }
    terms.iter_mut().zip(turns).for_each(|(term, turn)| term.group = turn);
    terms.sort_by_key(|term| term.group);
}

pub(super) fn share_a_unit(layout: &Layout, cells: impl Iterator<Item = usize> + Clone) -> bool {
    let holds_all = |unit: usize| cells.clone().all(|cell| layout.units_of(cell).contains(&unit));
    cells.clone().take(1).flat_map(|cell| layout.units_of(cell)).any(holds_all)
}
