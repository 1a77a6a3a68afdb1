//! The candidates during a propagation, which notice each single and each contradiction as it arises.

use super::{Context, Failure, Strength};
use crate::bits::Mask;
use crate::model::{Digit, Layout};
use crate::state::State;

/// As a [`Context`], it has no use for reasons.
#[derive(Clone, Debug)]
pub(super) struct Store<'a, M> {
    pub state: State<'a, M>,
    pub strength: Strength,
    /// The first since the last undo.
    pub failure: Option<Failure>,
    /// Fixed cells whose digit has yet to leave their peers.
    pub fixed: Vec<u32>,
    /// Full units and digits with one place left.
    pub hidden: Vec<(u32, Digit)>,
}

impl<'a, M: Mask> Store<'a, M> {
    pub fn new(state: State<'a, M>, strength: Strength) -> Self {
        let layout = state.layout();
        let (fixed, hidden) = (Vec::with_capacity(layout.cells()), Vec::with_capacity(layout.table_len()));
        let mut store = Store { state, strength, failure: None, fixed, hidden };
        (0..layout.cells()).for_each(|cell| store.notice_cell(cell));
        if strength.reads_places() {
            store.state.unit_digits().for_each(|(unit, digit)| {
                let places = store.state.places(unit, digit);
                if places.is_empty() {
                    store.failure.get_or_insert(Failure::Place { unit, digit });
                } else if strength.hidden_singles && !places.has_several() {
                    store.hidden.push((unit as u32, digit));
                }
            });
        }
        store
    }

    /// Takes away a candidate that is there.
    #[inline]
    pub fn remove_one(&mut self, cell: usize, digit: Digit) {
        self.state.remove(cell, digit, |unit, places| {
            if places.is_empty() && self.strength.reads_places() {
                self.failure.get_or_insert(Failure::Place { unit, digit });
            } else if !places.has_several() && self.strength.hidden_singles {
                self.hidden.push((unit as u32, digit));
            }
        });
        self.notice_cell(cell);
    }

    #[inline]
    fn notice_cell(&mut self, cell: usize) {
        let left = self.state.candidates()[cell];
        if left.is_empty() {
            self.failure.get_or_insert(Failure::Cell(cell));
        } else if !left.has_several() {
            self.fixed.push(cell as u32);
        }
    }

    /// Takes the digit of a fixed cell from its peers.
    pub fn clear_peers(&mut self, cell: usize) {
        let layout = self.state.layout();
        let digit = self.state.candidates()[cell].least();
        for occurrence in layout.occurrences(cell) {
            let cells = &layout.units()[occurrence.unit as usize].cells;
            if occurrence.full {
                let others = self.state.places_around(occurrence, digit) & !M::bit(occurrence.position.into());
                others.ones().for_each(|position| self.remove_one(cells[position], digit));
            } else {
                for &peer in cells {
                    if peer != cell && self.state.candidates()[peer].has_digit(digit) {
                        self.remove_one(peer, digit);
                    }
                }
            }
        }
    }

    pub fn undo(&mut self, kept: usize) {
        self.state.undo(kept);
        self.failure = None;
        self.fixed.clear();
        self.hidden.clear();
    }
}

impl<M: Mask> Context<M> for Store<'_, M> {
    #[inline]
    fn candidates(&self) -> &[M] {
        self.state.candidates()
    }

    #[inline]
    fn places(&self, _: &Layout, unit: usize, digit: Digit) -> M {
        self.state.places(unit, digit)
    }

    #[inline]
    fn remove(&mut self, cell: usize, digits: M) {
        (self.state.candidates()[cell] & digits).digits().for_each(|digit| self.remove_one(cell, digit));
    }
}
