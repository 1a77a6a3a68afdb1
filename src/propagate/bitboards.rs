//! Propagation for a small grid with clues, where the places of a digit are the bits of one word.
//!
//! It runs singles, locked candidates and the primitives' propagators. It has no matcher and no trail: a
//! search goes back by a copy. So a node costs a fraction of a [`Propagation`](super::Propagation)'s.

use super::{Context, Failure, PrimitiveAgenda, Propagator, Propagators};
use crate::bits::Mask;
use crate::model::{Digit, Layout};

const MOST_CELLS: usize = 128;
const MOST_UNITS: usize = 64;
/// One more than the most digits, since those count from 1.
const DIGITS: usize = 16;

/// All that a search must keep to go back.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot {
    pub cells: [u32; MOST_CELLS],
    /// For each digit, the cells that had it when they were last noticed.
    holders: [u128; DIGITS],
}

struct Board<'a> {
    layout: &'a Layout,
    now: Snapshot,
    /// The cells that have changed since they were last noticed.
    changed: u128,
}

impl Context<u32> for Board<'_> {
    #[inline]
    fn candidates(&self) -> &[u32] {
        &self.now.cells
    }

    #[inline]
    fn remove(&mut self, cell: usize, digits: u32) {
        if self.now.cells[cell].meets(digits) {
            self.changed |= u128::bit(cell);
            self.now.cells[cell] &= !digits;
        }
    }
}

pub(crate) struct Bitboards<'a> {
    board: Board<'a>,
    /// Each cell's digits when it was last noticed.
    noticed: [u32; MOST_CELLS],
    peers: [u128; MOST_CELLS],
    /// The full units of each cell, and the cells of each.
    units_of: [u64; MOST_CELLS],
    cells_of: [u128; MOST_UNITS],
    /// The digits that have lost a place, and for each the full units where it has.
    lost_digits: u32,
    lost_in: [u64; DIGITS],
    /// The cells of each primitive.
    scopes: Vec<u128>,
    agenda: PrimitiveAgenda,
    propagators: Propagators<u32>,
}

impl<'a> Bitboards<'a> {
    pub fn suits(layout: &Layout) -> bool {
        layout.grid().is_some()
            && layout.digits() < DIGITS
            && layout.cells() <= MOST_CELLS
            && layout.full_units().len() <= MOST_UNITS
    }

    pub fn new(layout: &'a Layout, candidates: &[u32]) -> Self {
        let (everywhere, primitives) = (u128::below(layout.cells()), layout.primitives());
        let mut now = Snapshot { cells: [0; _], holders: [everywhere; _] };
        now.cells[..candidates.len()].copy_from_slice(candidates);
        let (mut peers, mut units_of, mut cells_of) = ([0; _], [0; _], [0; _]);
        for (index, unit) in layout.units().iter().enumerate() {
            let cells = u128::of(unit.cells.iter().copied());
            unit.cells.iter().for_each(|&cell| peers[cell] |= cells & !u128::bit(cell));
            if index < layout.full_units().len() {
                cells_of[index] = cells;
                unit.cells.iter().for_each(|&cell| units_of[cell] |= u64::bit(index));
            }
        }
        let scopes = primitives.iter().map(|(own, _)| u128::of(own.cells()));
        Bitboards {
            board: Board { layout, now, changed: everywhere },
            noticed: [u32::below(layout.digits()); _],
            peers,
            units_of,
            cells_of,
            lost_digits: 0,
            lost_in: [0; _],
            scopes: scopes.collect(),
            agenda: PrimitiveAgenda::new(primitives, primitives.all().len()),
            propagators: Propagators::new(layout.digits()),
        }
    }

    #[inline]
    pub fn now(&self) -> &Snapshot {
        &self.board.now
    }

    /// The cells of a full unit that have a digit.
    #[inline]
    pub fn places(&self, unit: usize, digit: Digit) -> u128 {
        self.board.now.holders[slot(digit)] & self.cells_of[unit]
    }

    #[inline]
    pub fn remove(&mut self, cell: usize, digits: u32) {
        self.board.remove(cell, digits);
    }

    /// Goes back to a fixpoint.
    #[inline]
    pub fn restore(&mut self, snapshot: &Snapshot) {
        (self.board.now, self.noticed) = (*snapshot, snapshot.cells);
        (self.board.changed, self.lost_digits, self.lost_in) = (0, 0, [0; _]);
        self.agenda.clear();
    }

    /// Applies the rules, cheapest first, until none removes anything.
    pub fn run(&mut self) -> Result<(), Failure> {
        loop {
            if self.board.changed != 0 {
                self.notice()?;
            } else if self.lost_digits != 0 {
                self.look_at_places()?;
            } else if let Some(index) = self.agenda.pop(self.board.layout.primitives(), usize::MAX) {
                self.prune(index)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Brings the holders up to the changed cells, and clears the peers of those that are fixed.
    #[inline(always)]
    fn notice(&mut self) -> Result<(), Failure> {
        for cell in std::mem::take(&mut self.board.changed).ones() {
            let digits = self.board.now.cells[cell];
            let lost = std::mem::replace(&mut self.noticed[cell], digits) ^ digits;
            self.lost_digits |= lost;
            for digit in lost.digits().map(slot) {
                self.board.now.holders[digit] &= !u128::bit(cell);
                self.lost_in[digit] |= self.units_of[cell];
            }
            if digits.is_empty() {
                return Err(Failure::Cell(cell));
            } else if !digits.has_several() {
                self.point(u128::bit(cell), digits.least());
            }
            self.agenda.changed.wake(self.board.layout.primitives(), cell);
        }
        Ok(())
    }

    /// Finds hidden singles, and digits that are locked in two or three cells.
    #[inline(always)]
    fn look_at_places(&mut self) -> Result<(), Failure> {
        for digit in std::mem::take(&mut self.lost_digits).digits() {
            for unit in std::mem::take(&mut self.lost_in[slot(digit)]).ones() {
                let places = self.places(unit, digit);
                if places.is_empty() {
                    return Err(Failure::Place { unit, digit });
                } else if !places.has_several() {
                    self.board.remove(places.lowest(), !u32::digit(digit));
                } else if !places.without_lowest().without_lowest().has_several() {
                    self.point(places, digit);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn prune(&mut self, index: usize) -> Result<(), Failure> {
        let primitive = &self.board.layout.primitives()[index];
        let pruning = self.propagators.prune(primitive, &mut self.board);
        if !pruning.holds {
            return Err(Failure::Primitive(index));
        } else if self.board.changed != 0 {
            self.notice()?;
            if pruning.is_exact {
                self.agenda.changed.remove(index);
            }
        }
        for digit in self.propagators.required(primitive).digits() {
            self.point(self.board.now.holders[slot(digit)] & self.scopes[index], digit);
        }
        Ok(())
    }

    /// One of the places holds the digit, so it leaves the cells that see them all.
    #[inline(always)]
    fn point(&mut self, mut places: u128, digit: Digit) {
        let mut targets = self.board.now.holders[slot(digit)];
        while places != 0 && targets != 0 {
            targets &= self.peers[places.lowest()];
            places = places.without_lowest();
        }
        self.board.changed |= targets;
        targets.ones().for_each(|cell| self.board.now.cells[cell] &= !u32::digit(digit));
    }
}

/// A digit as an index that needs no check.
#[inline(always)]
fn slot(digit: Digit) -> usize {
    usize::from(digit) % DIGITS
}
