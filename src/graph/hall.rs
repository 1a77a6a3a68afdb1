//! The witnesses: Hall sets for removals, and violators for failure.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Node, PermutationGraph};

/// Each unmatched node gives a violator, at the cost of a search. The smallest of this many is small enough.
const MOST_TRIED: usize = 256;

/// Which side of the graph a [`HallSet`] confines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HallKind {
    /// The cells hold no other values: a naked set.
    Chain,
    /// The values fit no other cells: a hidden set. Only where every value must be used.
    Pile,
}

/// Cells and values that are confined to each other.
///
/// With as many cells as values it justifies removals. With more on the confined side it is a
/// *violator*, and proves that there is no assignment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HallSet {
    /// Which side is confined.
    pub kind: HallKind,
    /// Indices into [`PermutationGraph::cells`].
    pub cells: FixedBitSet,
    /// Indices into [`PermutationGraph::values`].
    pub values: FixedBitSet,
}

impl HallSet {
    fn new(kind: HallKind, (cells, values): (FixedBitSet, FixedBitSet)) -> Self {
        HallSet { kind, cells, values }
    }

    /// The number of members on the confined side.
    pub fn size(&self) -> usize {
        match self.kind {
            HallKind::Chain => self.cells.count_ones(..),
            HallKind::Pile => self.values.count_ones(..),
        }
    }

    /// Whether the set rules out the edge from `cell` to `value`.
    pub fn excludes(&self, cell: usize, value: usize) -> bool {
        match self.kind {
            HallKind::Chain => self.values.contains(value) && !self.cells.contains(cell),
            HallKind::Pile => self.cells.contains(cell) && !self.values.contains(value),
        }
    }
}

impl<C, V: Ord + Clone> PermutationGraph<C, V> {
    /// Each cell's values that are part of some assignment of different values to all cells.
    ///
    /// # Errors
    /// If there is no such assignment, the [`violator`](Self::violator) that proves it.
    pub fn prune(&self) -> Result<Vec<Vec<V>>, HallSet> {
        if let Some(violator) = self.violator() {
            return Err(violator);
        }
        let removals = self.removals();
        let mut kept = vec![Vec::new(); self.cells().len()];
        for &(cell, value) in self.edges().iter().filter(|edge| removals.binary_search(edge).is_err()) {
            kept[cell].push(self.values()[value].clone());
        }
        Ok(kept)
    }
}

impl<C, V> PermutationGraph<C, V> {
    /// The smallest chain and the smallest pile that rule out an edge of
    /// [`removals`](Self::removals). There is a pile only if every value must be used.
    pub fn witnesses(&self, cell: usize, value: usize) -> (HallSet, Option<HallSet>) {
        // A component alone is not confined: it has to be closed under reachability.
        let chain = HallSet::new(HallKind::Chain, self.descendants(Node::Value(value)));
        let pile = self.is_full().then(|| HallSet::new(HallKind::Pile, self.ancestors([Node::Cell(cell)])));
        (chain, pile)
    }

    /// Hall sets that between them justify every removal, smallest first. Each is the smaller
    /// of the two [`witnesses`](Self::witnesses) of some removal.
    pub fn hall_sets(&self) -> Vec<HallSet> {
        // The chain depends only on the value, and the pile only on the cell.
        let removals = self.removals();
        let mut chains = vec![None; self.values().len()];
        let mut piles = vec![None; self.cells().len()];
        let mut sets = Vec::new();
        for &(cell, value) in &removals {
            if chains[value].is_none() || (piles[cell].is_none() && self.is_full()) {
                let (chain, pile) = self.witnesses(cell, value);
                (chains[value], piles[cell]) = (Some(chain), pile);
            }
            sets.extend(chains[value].iter().chain(&piles[cell]).min_by_key(|set| set.size()).cloned());
        }
        sets.into_iter().unique().sorted_by_key(HallSet::size).collect()
    }

    /// The [`hall_sets`](Self::hall_sets), each with the removals that no set before it justifies.
    /// A set with none is left out. So each removal is listed once, however the sets nest.
    pub fn justifications(&self) -> Vec<(HallSet, Vec<(usize, usize)>)> {
        let mut left = self.removals();
        let claim = |set: HallSet| {
            let own = left.extract_if(.., |&mut (cell, value)| set.excludes(cell, value)).collect_vec();
            (!own.is_empty()).then_some((set, own))
        };
        self.hall_sets().into_iter().filter_map(claim).collect()
    }

    /// If the cells cannot all get different values, a small set that proves it.
    pub fn violator(&self) -> Option<HallSet> {
        let unmatched = self.matching().iter().positions(Option::is_none).take(MOST_TRIED);
        let chains = unmatched.map(|cell| HallSet::new(HallKind::Chain, self.descendants(Node::Cell(cell))));
        let unused = self.free_values().filter(|_| self.is_full()).take(MOST_TRIED);
        let piles = unused.map(|value| HallSet::new(HallKind::Pile, self.ancestors([Node::Value(value)])));
        chains.chain(piles).min_by_key(HallSet::size)
    }

    fn is_full(&self) -> bool {
        self.cells().len() == self.values().len()
    }
}
