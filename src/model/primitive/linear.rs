//! Digits that are added or taken away, and make a total.

use crate::bits::Wide;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub cell: usize,
    pub sign: i32,
    /// The terms of one group have one sign and differ.
    pub group: usize,
    /// The terms that it differs from, and itself. Bits past the last term are set too.
    pub sees: u64,
}

/// The presolve fills in how the terms lie in the units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Linear {
    /// By group.
    pub terms: Vec<Term>,
    pub total: i64,
    /// The full units that have several of its terms, if there are at most 64: those terms, and
    /// their positions in the unit.
    pub crossings: Vec<(usize, u64, Wide)>,
}

impl Linear {
    pub fn new(added: &[usize], taken: &[usize], total: i64) -> Self {
        let term = |sign: i32| move |&cell: &usize| Term { cell, sign, group: 0, sees: u64::MAX };
        let terms = added.iter().map(term(1)).chain(taken.iter().map(term(-1))).collect();
        Linear { terms, total, crossings: Vec::new() }
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.terms.iter().map(|term| term.cell)
    }

    /// Whether all its cells have one sign and differ.
    pub fn is_one_group(&self) -> bool {
        self.terms.iter().all(|term| term.group == 0)
    }
}
