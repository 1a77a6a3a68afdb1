//! Makes a layout: lowers the clues, indexes the units, and runs the presolve.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::condition::Condition;
use super::layout::{Occurrence, Origin};
use super::{DigitSet, Layout, Unit, View, presolve};
use crate::bits::{Mask, Wide};
use crate::lists::Lists;

impl Layout {
    /// `units` are those of the rules, and not of clues, with those of the views first. `digits_of` has the digits
    /// of each if not all have every digit, and the full units must then come first.
    pub(super) fn assemble(
        origin: Origin,
        mut units: Vec<Unit>,
        digits_of: Vec<DigitSet>,
        views: Vec<View>,
        keeps_clue: impl Fn(usize) -> bool,
    ) -> Self {
        let (cells, digits) = match &origin {
            Origin::Grid(grid) => (grid.cells(), grid.side()),
            Origin::Variables { names, values } => (names.len(), values.digits()),
        };
        let mut conditions = Vec::new();
        if let Origin::Grid(grid) = &origin {
            for (clue, condition) in grid.conditions(keeps_clue).expect("a grid's clues were checked") {
                match condition {
                    Condition::Differ(kind, cells) => units.push(Unit { kind, subgrid: None, cells, clue: Some(clue) }),
                    _ => conditions.push((clue, condition)),
                }
            }
        }
        let rows: Vec<u32> = if digits_of.is_empty() {
            units.sort_by_key(|unit| unit.cells.len() != digits);
            (0..units.partition_point(|unit| unit.cells.len() == digits)).map(|unit| (unit * digits) as u32).collect()
        } else {
            let full = units.iter().zip(&digits_of).take_while(|(unit, own)| unit.cells.len() == own.len());
            interleave(full.map(|(_, own)| own))
        };
        let occurrences = Lists::gather(cells, || {
            units.iter().enumerate().flat_map(|(index, unit)| {
                let (row, full) = (rows.get(index).copied().unwrap_or(0), index < rows.len());
                let occurrence = move |at: usize| Occurrence { unit: index as u32, row, position: at as u8, full };
                unit.cells.iter().enumerate().map(move |(at, &cell)| (cell, occurrence(at)))
            })
        });
        let size = |occurrence: &Occurrence| units[occurrence.unit as usize].cells.len();
        let peers = |cell: usize| occurrences[cell].iter().map(size).sum();
        let bits = |cell: usize| occurrences[cell].iter().fold(0, |bits, own| bits | 1 << (own.unit % 128));
        let (reach, unit_bits) = ((0..cells).map(peers).max().unwrap_or(0), (0..cells).map(bits).collect());
        let (none, crossings, conditions_at, shared_names, tightened) = Default::default();
        let mut layout = Layout {
            digits,
            units,
            digits_of,
            rows,
            reach,
            views,
            occurrences,
            conditions,
            conditions_at,
            shared_names,
            tightened,
            primitives: none,
            unit_bits,
            crossings,
            origin,
        };
        layout.primitives = presolve::run(&layout);
        layout
    }

    /// The same with further implied sums, which take a while to find. No step can cite them.
    pub(crate) fn tightened(self: &Arc<Self>) -> Arc<Self> {
        let tighten = || {
            let primitives = presolve::tightened(self);
            Arc::new(Layout { primitives, tightened: OnceLock::new(), ..Layout::clone(self) })
        };
        if self.has_sums() { self.tightened.get_or_init(tighten).clone() } else { self.clone() }
    }

    /// The same where no sum knows that its cells differ.
    pub(crate) fn with_plain_sums(&self) -> Self {
        let mut layout = self.clone();
        layout.primitives.sums_mut().for_each(|sum| sum.forget_groups());
        layout
    }

    /// For a model, the same units with room for each variable to take any of the model's values. The
    /// digits keep their order within each unit, but no longer stand for those values.
    pub(crate) fn pooled(&self) -> Option<Self> {
        let Origin::Variables { names, values } = &self.origin else { return None };
        let origin = Origin::Variables { names: names.clone(), values: values.pooled() };
        Some(Self::assemble(origin, self.units.clone(), self.digits_of.clone(), Vec::new(), |_| true))
    }

    /// The same with fewer units and clues, where each unit may hold any value of its cells. The units of the views
    /// must stay. A clue goes with any of its units.
    pub(crate) fn keeping(&self, keeps_unit: impl Fn(usize) -> bool, keeps_clue: impl Fn(usize) -> bool) -> Self {
        let (mut units, mut dropped) = (Vec::new(), FixedBitSet::new());
        for (index, unit) in self.units.iter().enumerate() {
            match (unit.clue, keeps_unit(index)) {
                (None, true) => units.push(unit.clone()),
                (Some(clue), false) => dropped.grow_and_insert(clue),
                _ => {}
            }
        }
        let all = DigitSet::up_to(self.digits);
        let own = |unit: &Unit| unit.cells.first().map_or(all, |&cell| self.digits_in(cell));
        let mut digits_of = Vec::new();
        if units.iter().any(|unit| own(unit) != all) {
            units.sort_by_key(|unit| unit.cells.len() != own(unit).len());
            digits_of.extend(units.iter().map(own));
        }
        let keeps_clue = |clue| !dropped.contains(clue) && keeps_clue(clue);
        Self::assemble(self.origin.clone(), units, digits_of, self.views.clone(), keeps_clue)
    }
}

/// Starts each row at the next place where its digits meet none of an earlier row. So many small
/// constraints among many values take little room.
fn interleave<'a>(digits_of: impl Iterator<Item = &'a DigitSet>) -> Vec<u32> {
    let (mut used, mut row) = (FixedBitSet::new(), 0);
    let place = |digits: &DigitSet| {
        let digits = digits.mask::<Wide>().ones();
        while digits.clone().any(|digit| used.contains(row + digit)) {
            row += 1;
        }
        digits.for_each(|digit| used.grow_and_insert(row + digit));
        row as u32
    };
    digits_of.map(place).collect()
}
