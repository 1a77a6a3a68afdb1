//! The sequences of digits that some cells may hold, as the paths of a layered graph.

use std::sync::Arc;

use super::Crossings;
use crate::bits::Mask;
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
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nodes {
    pub side: usize,
    /// For each node, the digits that lead on.
    digits: Vec<DigitSet>,
    /// For each node and digit, where that leads.
    next: Vec<u32>,
}

impl Diagram {
    /// Whether the cells of a group are kept apart when so many digits are open.
    #[inline]
    pub fn tracks(&self, open_digits: usize) -> bool {
        open_digits <= MOST_TRACKED && self.nodes.len() <= MOST_NODES_TRACKED
    }
}

impl Nodes {
    /// Unrolls an automaton, and drops the states from which it cannot accept.
    pub(in crate::model) fn new(automaton: &Automaton, length: usize, side: usize) -> Self {
        const NONE: u32 = u32::MAX;
        // The states that are reached, layer by layer, each with its moves. The last layer is one node.
        let (mut states, mut moves, mut node_of) = (vec![0], Vec::new(), vec![0; automaton.states]);
        let mut layer = 0..1;
        for at in 0..length {
            for (node, digit) in itertools::iproduct!(layer.clone(), 1..=side as Digit) {
                moves.push(automaton.next(at, states[node], digit).map_or(NONE, |state| {
                    let state = if at + 1 == length { 0 } else { state };
                    if (node_of[state] as usize) < layer.end {
                        node_of[state] = states.len() as u32;
                        states.push(state);
                    }
                    node_of[state]
                }));
            }
            layer = layer.end..states.len();
        }
        let mut is_alive = vec![true; states.len()];
        let leads_on = |is_alive: &[bool], next: u32| next != NONE && is_alive[next as usize];
        for (node, row) in moves.chunks(side).enumerate().rev() {
            is_alive[node] = row.iter().any(|&next| leads_on(&is_alive, next));
        }
        let numbers: Vec<u32> = is_alive
            .iter()
            .scan(0, |count, &is_alive| Some(std::mem::replace(count, *count + u32::from(is_alive))))
            .collect();
        let mut nodes = Nodes { side, digits: Vec::new(), next: Vec::new() };
        for (_, row) in moves.chunks(side).enumerate().filter(|&(node, _)| node == 0 || is_alive[node]) {
            nodes.digits.push(
                row.iter().zip(1..).filter(|&(&next, _)| leads_on(&is_alive, next)).map(|(_, digit)| digit).collect(),
            );
            nodes.next.extend(row.iter().map(|&next| numbers.get(next as usize).copied().unwrap_or(0)));
        }
        nodes.digits.push(DigitSet::EMPTY);
        nodes
    }

    pub fn len(&self) -> usize {
        self.digits.len()
    }

    #[inline]
    pub fn digits<M: Mask>(&self, node: usize) -> M {
        self.digits[node].mask()
    }

    /// Where one of a node's digits leads.
    #[inline]
    pub fn next(&self, node: usize, digit: Digit) -> usize {
        self.next[node * self.side + usize::from(digit) - 1] as usize
    }

    pub fn follow(&self, node: usize, digit: Digit) -> Option<usize> {
        self.digits[node].contains(digit).then(|| self.next(node, digit))
    }
}
