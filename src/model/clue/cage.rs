//! Killer cages.

use super::prelude::*;
use crate::model::UnitKind;

/// Cells that differ, and perhaps add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cage {
    /// Its cells.
    pub cells: Vec<Place>,
    /// What their digits add up to.
    pub sum: Option<u32>,
}

impl Cage {
    /// Steps and pictures show a cage as a unit with a sum, so it needs no more of a [`Definition`].
    pub(in crate::model) fn state(&self, it: &mut Statement) -> Stated {
        let cells = self.cells.iter().copied().sorted_unstable().collect_vec();
        it.differ(UnitKind::Cage { sum: self.sum, corner: cells[0] }, &cells)?;
        self.sum.map_or(Ok(()), |sum| it.sum(cells.iter().map(|&place| (place, 1)), sum.into()))
    }
}
