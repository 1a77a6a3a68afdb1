//! What a drawing of a permutation graph shows, whichever language it is written in.

use std::fmt::Display;

use super::printable;
use crate::graph::{Node, PermutationGraph};

/// Fills for components, told apart with any colour vision. They repeat after six.
const FILLS: [&str; 6] = ["#a6d4f2", "#f7d08a", "#9fdcc4", "#e6bfd6", "#f6f0a0", "#c9c5ee"];
pub(super) const INK: &str = "#222222";
pub(super) const FAINT: &str = "#8a8a8a";
pub(super) const ALARM: &str = "#d0342c";

/// In the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Edge {
    Kept,
    Removed,
    Matched,
}

pub(super) struct NodeMark {
    pub label: String,
    /// The number of its component, if it shares that with another node.
    pub component: Option<usize>,
    /// Whether it is in the set that makes the constraint unsatisfiable.
    pub violates: bool,
}

impl NodeMark {
    pub fn fill(&self) -> &'static str {
        self.component.map_or("#ffffff", |number| FILLS[number % FILLS.len()])
    }
}

pub(super) struct Picture {
    pub cells: Vec<NodeMark>,
    pub values: Vec<NodeMark>,
    pub edges: Vec<(Edge, usize, usize)>,
}

impl Picture {
    pub fn of<C: Display, V: Display>(graph: &PermutationGraph<C, V>) -> Self {
        let mark = |label: String| NodeMark { label: printable(&label), component: None, violates: false };
        let mut cells: Vec<_> = graph.cells().iter().map(|cell| mark(cell.to_string())).collect();
        let mut values: Vec<_> = graph.values().iter().map(|value| mark(value.to_string())).collect();
        for (number, nodes) in graph.components().iter().filter(|nodes| nodes.len() > 1).enumerate() {
            for node in nodes {
                match *node {
                    Node::Cell(cell) => cells[cell].component = Some(number),
                    Node::Value(value) => values[value].component = Some(number),
                }
            }
        }
        if let Some(violator) = graph.violator() {
            violator.cells.ones().for_each(|cell| cells[cell].violates = true);
            violator.values.ones().for_each(|value| values[value].violates = true);
        }
        let removals = graph.removals();
        let kind = |cell: usize, value: usize| match removals.binary_search(&(cell, value)) {
            Ok(_) => Edge::Removed,
            Err(_) if graph.matching()[cell] == Some(value) => Edge::Matched,
            Err(_) => Edge::Kept,
        };
        let mut edges: Vec<_> = graph.edges().iter().map(|&(cell, value)| (kind(cell, value), cell, value)).collect();
        edges.sort();
        Picture { cells, values, edges }
    }
}
