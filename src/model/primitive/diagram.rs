//! The sequences of digits that some cells may hold, as the paths of a layered graph.

use std::sync::Arc;

use super::Crossings;
use crate::bits::Mask;
use crate::digit;
use crate::lists::Lists;
use crate::model::condition::Automaton;
use crate::model::{Digit, DigitSet};

/// The most open digits, and the most nodes, for which the propagator knows that digits differ.
pub(crate) const MOST_TRACKED: usize = 9;
const MOST_NODES_TRACKED: usize = 1 << 13;

/// A decision diagram with a layer for each cell. Every node lies on a path from node 0 to the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagram {
    /// One may stand twice.
    pub cells: Vec<usize>,
    /// For each position, whether it starts a *group*, which is a run of cells that differ.
    pub starts_group: Vec<bool>,
    /// Whether cells of different groups have nothing to do with each other.
    pub is_apart: bool,
    pub crossings: Crossings,
    pub nodes: Arc<Nodes>,
    /// If its cells differ and their order does not matter, the sets of digits that they may hold.
    pub sets: Option<Arc<[DigitSet]>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nodes {
    pub side: usize,
    count: usize,
    /// For each layer and digit, the nodes that it leads from and to, in rising order.
    edges: Lists<(u32, u32)>,
}

impl Diagram {
    /// What is left of each of the `sets` that has the `fixed` digits, if that lies within the `pool` of the open cells.
    #[inline]
    pub fn rests<M: Mask>(sets: &[DigitSet], fixed: M, pool: M) -> impl Iterator<Item = M> {
        let fitting = sets.iter().map(|set| set.mask::<M>()).filter(move |set| !fixed.meets(!*set));
        fitting.map(move |set| set & !fixed).filter(move |rest| !rest.meets(!pool))
    }

    /// Whether the cells of a group are kept apart when so many digits are open.
    #[inline]
    pub fn tracks(&self, open_digits: usize) -> bool {
        self.sets.is_some() || (open_digits <= MOST_TRACKED && self.nodes.len() <= MOST_NODES_TRACKED)
    }
}

impl Nodes {
    /// Unrolls an automaton, and drops the states from which it cannot accept.
    pub(in crate::model) fn new(automaton: &Automaton, length: usize, side: usize) -> Self {
        // The states that are reached, layer by layer. The last layer is one node.
        let (mut states, mut edges, mut node_of, mut layer) =
            (vec![0], Lists::default(), vec![0; automaton.states], 0..1);
        for at in 0..length {
            for digit in digit::all(side) {
                edges.push(layer.clone().filter_map(|node| {
                    let state = (automaton.next)(at, states[node], digit)
                        .map(|state| if at + 1 == length { 0 } else { state })?;
                    if (node_of[state] as usize) < layer.end {
                        node_of[state] = states.len() as u32;
                        states.push(state);
                    }
                    Some((node as u32, node_of[state]))
                }));
            }
            layer = layer.end..states.len();
        }
        let mut is_alive = vec![false; states.len()];
        is_alive[layer].fill(true);
        edges.items().iter().rev().for_each(|&(from, to)| is_alive[from as usize] |= is_alive[to as usize]);
        let number = |count: &mut u32, &is_alive: &bool| Some(std::mem::replace(count, *count + u32::from(is_alive)));
        let numbers: Vec<u32> = is_alive.iter().scan(0, number).collect();
        // With no path, there are still a first node and a last.
        let mut nodes = Nodes { side, count: (numbers[states.len() - 1] as usize + 1).max(2), edges: Lists::default() };
        for list in 0..edges.len() {
            let alive = edges[list].iter().filter(|&&(_, to)| is_alive[to as usize]);
            nodes.edges.push(alive.map(|&(from, to)| (numbers[from as usize], numbers[to as usize])));
        }
        nodes
    }

    pub fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn edges(&self, layer: usize, digit: Digit) -> &[(u32, u32)] {
        &self.edges[layer * self.side + digit::index(digit)]
    }

    /// Where a digit leads from a node of a layer.
    pub fn follow(&self, layer: usize, node: usize, digit: Digit) -> Option<usize> {
        let edges = self.edges(layer, digit);
        edges.binary_search_by_key(&node, |edge| edge.0 as usize).ok().map(|at| edges[at].1 as usize)
    }
}
