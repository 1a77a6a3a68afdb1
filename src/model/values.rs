//! The values of a model's variables, and the digits that stand for them.
//!
//! A digit is a rank in its variable's list of values. Variables that must differ are compared by their
//! digits, so they share a list. Nothing else about a model has a bearing on it.

use std::sync::LazyLock;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::{MAX_SIDE, Unit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Values {
    lists: Vec<Vec<i64>>,
    list_of: Vec<usize>,
}

impl Values {
    /// Fails with a variable that has too many values, with those that units join it to.
    pub fn new(domains: &[&[i64]], units: &[Unit]) -> Result<Self, usize> {
        let mut joined = UnionFind::new(domains.len());
        for (&a, &b) in units.iter().flat_map(|unit| unit.cells.iter().tuple_windows()) {
            joined.union(a, b);
        }
        let (mut lists, mut list_of) = (Vec::new(), vec![0; domains.len()]);
        for cells in joined.into_labeling().into_iter().zip(0..).into_group_map().into_values().sorted() {
            let own = cells.iter().flat_map(|&cell: &usize| domains[cell]).copied().unique().sorted().collect_vec();
            if own.len() > MAX_SIDE {
                return Err(cells[0]);
            }
            cells.into_iter().for_each(|cell| list_of[cell] = lists.len());
            lists.push(own);
        }
        Ok(Values { lists, list_of })
    }

    /// Gives every variable as many nameless values as the model has, or as a list can hold.
    pub fn pooled(&self) -> Self {
        let count = self.lists.iter().flatten().unique().take(MAX_SIDE).count();
        Values { lists: vec![Self::of_grid(count).into()], list_of: vec![0; self.list_of.len()] }
    }

    pub fn of(&self, cell: usize) -> &[i64] {
        &self.lists[self.list_of[cell]]
    }

    pub fn of_grid(side: usize) -> &'static [i64] {
        static DIGITS: LazyLock<Vec<i64>> = LazyLock::new(|| (1..=MAX_SIDE as i64).collect());
        &DIGITS[..side]
    }

    /// The length of the longest list.
    pub fn digits(&self) -> usize {
        self.lists.iter().map(Vec::len).max().unwrap_or(0)
    }
}
