//! The graph, its maximum matching and its components.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use petgraph::algo::{kosaraju_scc, maximum_matching};
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::visit::{Dfs, Reversed, Walker};

/// A node of a [`PermutationGraph`], by its index among the cells or among the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    /// An index into [`PermutationGraph::cells`].
    Cell(usize),
    /// An index into [`PermutationGraph::values`].
    Value(usize),
}

/// Cells joined to their candidate values, with one maximum matching.
///
/// ```
/// use hallset::PermutationGraph;
///
/// let shifts = PermutationGraph::new([
///     ("cook", vec!["early", "late"]),
///     ("porter", vec!["early", "late"]),
///     ("guard", vec!["early", "late", "night"]),
/// ]);
/// assert_eq!(shifts.prune().unwrap()[2], ["night"]);
/// ```
#[derive(Clone, Debug)]
pub struct PermutationGraph<C, V> {
    cells: Vec<C>,
    values: Vec<V>,
    edges: Vec<(usize, usize)>,
    matching: Vec<Option<usize>>,
    /// Matched edges point to their cell and all others to their value, so that every path
    /// alternates.
    oriented: DiGraph<Node, ()>,
}

impl<V: Ord + Clone> PermutationGraph<usize, V> {
    /// The graph of unnamed cells, which are numbered from 1.
    ///
    /// ```
    /// let unit = hallset::PermutationGraph::from_sets([vec![1, 2], vec![1, 2], vec![1, 2, 3]]);
    /// assert_eq!(unit.prune().unwrap(), [vec![1, 2], vec![1, 2], vec![3]]);
    /// ```
    pub fn from_sets(sets: impl IntoIterator<Item = impl IntoIterator<Item = V>>) -> Self {
        Self::new((1..).zip(sets))
    }
}

impl<C, V: Ord + Clone> PermutationGraph<C, V> {
    /// The graph of cells, each given with its candidates.
    pub fn new(cells: impl IntoIterator<Item = (C, impl IntoIterator<Item = V>)>) -> Self {
        Self::with_values([], cells)
    }

    /// As [`new`](Self::new), with a node for each of `values` even if no cell holds it.
    pub fn with_values(
        values: impl IntoIterator<Item = V>,
        cells: impl IntoIterator<Item = (C, impl IntoIterator<Item = V>)>,
    ) -> Self {
        let (cells, sets): (Vec<C>, Vec<Vec<V>>) =
            cells.into_iter().map(|(cell, set)| (cell, set.into_iter().sorted().dedup().collect())).unzip();
        let values = values.into_iter().chain(sets.iter().flatten().cloned()).sorted().dedup().collect_vec();
        let index = |value: &V| values.partition_point(|other| other < value);
        let edges: Vec<_> =
            sets.iter().enumerate().flat_map(|(cell, set)| set.iter().map(move |value| (cell, index(value)))).collect();

        let mut graph = UnGraph::<Node, ()>::default();
        let cell_nodes = (0..cells.len()).map(|cell| graph.add_node(Node::Cell(cell))).collect_vec();
        let value_nodes = (0..values.len()).map(|value| graph.add_node(Node::Value(value))).collect_vec();
        let mut oriented = graph.clone().into_edge_type();
        for &(cell, value) in &edges {
            graph.add_edge(cell_nodes[cell], value_nodes[value], ());
        }

        let maximum = maximum_matching(&graph);
        let mate = |&cell| maximum.mate(cell).map(|value| value.index() - cells.len());
        let matching = cell_nodes.iter().map(mate).collect_vec();
        for &(cell, value) in &edges {
            let (from, to) = (cell_nodes[cell], value_nodes[value]);
            let (from, to) = if matching[cell] == Some(value) { (to, from) } else { (from, to) };
            oriented.add_edge(from, to, ());
        }
        PermutationGraph { cells, values, edges, matching, oriented }
    }
}

impl<C, V> PermutationGraph<C, V> {
    /// The cells, in the order given.
    pub fn cells(&self) -> &[C] {
        &self.cells
    }

    /// The values, in rising order.
    pub fn values(&self) -> &[V] {
        &self.values
    }

    /// Every candidate as (cell index, value index), in rising order.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// A maximum matching: for each cell, the index of its value.
    pub fn matching(&self) -> &[Option<usize>] {
        &self.matching
    }

    /// The graph with matched edges pointing to their cell, and all others to their value.
    pub fn oriented(&self) -> &DiGraph<Node, ()> {
        &self.oriented
    }

    /// The strongly connected components of [`oriented`](Self::oriented), in rising order.
    pub fn components(&self) -> Vec<Vec<Node>> {
        let nodes = |component: Vec<NodeIndex>| component.into_iter().map(|i| self.oriented[i]).sorted().collect_vec();
        kosaraju_scc(&self.oriented).into_iter().map(nodes).sorted().collect()
    }

    /// The edges that lie in no maximum matching, in rising order. None are reported if the
    /// matching misses a cell, since then the whole constraint fails.
    pub fn removals(&self) -> Vec<(usize, usize)> {
        if self.matching.contains(&None) {
            return Vec::new();
        }
        let mut component = vec![0; self.oriented.node_count()];
        for (number, nodes) in kosaraju_scc(&self.oriented).iter().enumerate() {
            nodes.iter().for_each(|node| component[node.index()] = number);
        }
        let (_, reach_a_free_value) = self.ancestors(self.free_values().map(Node::Value));
        let survives = |&(cell, value): &(usize, usize)| {
            self.matching[cell] == Some(value)
                || component[cell] == component[self.cells.len() + value]
                || reach_a_free_value.contains(value)
        };
        self.edges.iter().copied().filter(|edge| !survives(edge)).collect()
    }

    pub(super) fn free_values(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&value| !self.matching.contains(&Some(value)))
    }

    fn index(&self, node: Node) -> NodeIndex {
        NodeIndex::new(match node {
            Node::Cell(cell) => cell,
            Node::Value(value) => self.cells.len() + value,
        })
    }

    /// The cells and values that `from` reaches, itself included.
    pub(super) fn descendants(&self, from: Node) -> (FixedBitSet, FixedBitSet) {
        self.split(Dfs::new(&self.oriented, self.index(from)).iter(&self.oriented))
    }

    /// The cells and values that reach any of `to`, those included.
    pub(super) fn ancestors(&self, to: impl IntoIterator<Item = Node>) -> (FixedBitSet, FixedBitSet) {
        let reversed = Reversed(&self.oriented);
        let mut search = Dfs::empty(reversed);
        search.stack.extend(to.into_iter().map(|node| self.index(node)));
        self.split(search.iter(reversed))
    }

    fn split(&self, nodes: impl Iterator<Item = NodeIndex>) -> (FixedBitSet, FixedBitSet) {
        let mut cells = FixedBitSet::with_capacity(self.cells.len());
        let mut values = FixedBitSet::with_capacity(self.values.len());
        for node in nodes {
            match self.oriented[node] {
                Node::Cell(cell) => cells.insert(cell),
                Node::Value(value) => values.insert(value),
            }
        }
        (cells, values)
    }
}
