//! The values of a model's variables, and the digits that stand for them.
//!
//! A digit is a rank in its variable's list of values. Variables that must differ are compared by their
//! digits, so they share a list. Others need not, and only a single list is limited in length.

use std::collections::BTreeSet;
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
        let (mut lists, mut list_of) = (vec![BTreeSet::new()], vec![0; domains.len()]);
        for cells in joined.into_labeling().into_iter().zip(0..).into_group_map().into_values().sorted() {
            let own: BTreeSet<i64> = cells.iter().flat_map(|&cell: &usize| domains[cell]).copied().collect();
            // A list serves several groups while it has room, which keeps the lists few.
            match lists.last_mut() {
                _ if own.len() > MAX_SIDE => return Err(cells[0]),
                Some(last) if last.len() + own.difference(last).count() <= MAX_SIDE => last.extend(own),
                _ => lists.push(own),
            }
            cells.into_iter().for_each(|cell| list_of[cell] = lists.len() - 1);
        }
        Ok(Values { lists: lists.into_iter().map(Vec::from_iter).collect(), list_of })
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
