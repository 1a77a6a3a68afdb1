//! Takes the primitives that clues lower to.

use std::collections::HashMap;
use std::sync::Arc;

use super::table::Supports;
use super::{Linear, Primitive, Table};
use crate::model::{Digit, DigitSet, Unit, UnitKind};

pub(crate) struct Lowered {
    digits: DigitSet,
    /// The clue that is being lowered.
    pub(in crate::model) clue: usize,
    pub(in crate::model) units: Vec<Unit>,
    /// Each with its clue.
    pub(in crate::model) primitives: Vec<(Primitive, usize)>,
    /// Many tables have the same pairs, and share them.
    supports: HashMap<Vec<DigitSet>, Supports>,
}

impl Lowered {
    pub(in crate::model) fn new(digits: usize, units: Vec<Unit>) -> Self {
        Lowered { digits: DigitSet::up_to(digits), clue: 0, units, primitives: Vec::new(), supports: HashMap::new() }
    }

    /// The cells hold different digits. None may stand twice.
    pub fn all_different(&mut self, kind: UnitKind, cells: Vec<usize>) {
        self.units.push(Unit { kind, subgrid: None, cells, clue: Some(self.clue) });
    }

    /// The digits of the cells add up to `total`. None may stand twice, and more than eight must share a unit.
    pub fn linear(&mut self, cells: &[usize], total: i64) {
        self.primitives.push((Primitive::Linear(Linear::new(cells, &[], total)), self.clue));
    }

    /// With a digit in the first cell, the second holds one that is `allowed` for it.
    pub fn table(&mut self, cells: [usize; 2], allowed: impl Fn(Digit) -> DigitSet) {
        let all = self.digits;
        let row = |digit: Digit| allowed(digit) & if cells[0] == cells[1] { [digit].into() } else { all };
        let supports = self.supports.entry(all.iter().map(row).collect()).or_insert_with_key(|rows| {
            let column =
                |second| all.iter().zip(rows).filter_map(move |(first, row)| row.contains(second).then_some(first));
            Arc::new([rows.clone(), all.iter().map(|second| column(second).collect()).collect()])
        });
        self.primitives.push((Primitive::Table(Table { cells, supports: supports.clone() }), self.clue));
    }
}
