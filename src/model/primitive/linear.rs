//! Digits that are weighted, and make a total.

use std::sync::OnceLock;

use crate::bits::Wide;

/// The full units that have several of a primitive's cells, if it has at most 64: each with a bit for
/// those cells, and their positions in the unit.
pub(crate) type Crossings = Vec<(usize, u64, Wide)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub cell: usize,
    /// Never 0.
    pub weight: i64,
    /// The terms of one group have one weight and differ.
    pub group: usize,
    /// A bit for each term that it differs from, and for itself. None in a sum of more than 64.
    pub sees: u64,
}

#[derive(Clone, Debug, derive_more::PartialEq, derive_more::Eq)]
pub(crate) struct Linear {
    /// By group. A cell stands twice only in a sum that the presolve has combined.
    pub terms: Vec<Term>,
    pub total: i64,
    /// Found when they are first needed, which for an easy puzzle is never.
    #[partial_eq(skip)]
    pub crossings: OnceLock<Crossings>,
}

impl Linear {
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.terms.iter().map(|term| term.cell)
    }

    /// Whether all its cells have one weight and differ.
    pub fn is_one_group(&self) -> bool {
        self.terms.last().is_none_or(|term| term.group == 0)
    }

    pub(in crate::model) fn forget_groups(&mut self) {
        self.terms.iter_mut().enumerate().for_each(|(at, term)| (term.group, term.sees) = (at, 0));
    }

    /// Whether two terms are known to differ, or are the same.
    #[inline]
    pub fn differ(&self, a: usize, b: usize) -> bool {
        self.terms[a].group == self.terms[b].group || self.terms[a].sees >> (b & 63) & 1 == 1
    }
}
