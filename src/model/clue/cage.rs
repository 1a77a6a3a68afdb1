//! Killer cages.

use itertools::Itertools;

use super::Definition;
use crate::model::primitive::Lowered;
use crate::model::{Digit, DigitSet, Place, UnitKind};

/// Cells that differ, and perhaps add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cage {
    /// Its cells.
    pub cells: Vec<Place>,
    /// What their digits add up to.
    pub sum: Option<u32>,
}

impl Definition for Cage {
    fn places(&self) -> &[Place] {
        &self.cells
    }

    fn holds(&self, digits: &[Digit]) -> bool {
        digits.iter().copied().collect::<DigitSet>().len() == digits.len()
            && self.sum.is_none_or(|sum| sum == digits.iter().copied().map(u32::from).sum::<u32>())
    }

    fn lower(&self, cells: &[usize], lowered: &mut Lowered) {
        let (cells, corner) = (cells.iter().copied().sorted_unstable().collect_vec(), self.cells.iter().min());
        self.sum.inspect(|&sum| lowered.linear(&cells, sum.into()));
        lowered.all_different(UnitKind::Cage { sum: self.sum, corner: corner.copied().unwrap_or_default() }, cells);
    }
}
