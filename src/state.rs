//! The candidates of every cell, with undo.

use crate::bits::Mask;
use crate::model::{Digit, DigitSet, Layout, Occurrence, Puzzle};
use crate::step::Candidate;

/// A candidate in four bytes, for long lists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed {
    cell: u16,
    pub digit: Digit,
}

impl Packed {
    #[inline]
    pub fn new(cell: usize, digit: Digit) -> Self {
        Packed { cell: cell as u16, digit }
    }

    #[inline]
    pub fn get(self) -> Candidate {
        Candidate { cell: self.cell.into(), digit: self.digit }
    }
}

/// Candidates, indexed both ways, and the trail of removals that led to them.
#[derive(Clone, Debug)]
pub(crate) struct State<'a, M> {
    layout: &'a Layout,
    candidates: Vec<M>,
    /// For each full unit and digit, the positions where the digit fits.
    places: Vec<M>,
    trail: Vec<Packed>,
}

impl<'a, M: Mask> State<'a, M> {
    pub fn new(layout: &'a Layout, candidates: Vec<M>) -> Self {
        let mut places = vec![M::EMPTY; layout.table_len()];
        for (unit, &row) in layout.full_units().iter().zip(layout.rows()) {
            let places = &mut places[row as usize..];
            for (position, &cell) in unit.cells.iter().enumerate() {
                candidates[cell].digits().for_each(|digit| places[usize::from(digit)] |= M::bit(position));
            }
        }
        // The trail can never outgrow this, so search does not allocate.
        let trail = Vec::with_capacity(candidates.iter().map(|set| set.count()).sum());
        State { layout, candidates, places, trail }
    }

    #[inline]
    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    #[inline]
    pub fn candidates(&self) -> &[M] {
        &self.candidates
    }

    pub fn digit_sets(&self) -> Vec<DigitSet> {
        self.candidates.iter().map(|&set| DigitSet::from_mask(set)).collect()
    }

    /// The positions in a full `unit` where `digit` fits. It must be one of [the unit's](Self::digits_of).
    #[inline]
    pub fn places(&self, unit: usize, digit: Digit) -> M {
        self.places[self.layout.rows()[unit] as usize + usize::from(digit)]
    }

    /// The same for a full unit that a cell occurs in.
    #[inline]
    pub fn places_around(&self, occurrence: &Occurrence, digit: Digit) -> M {
        self.places[occurrence.row as usize + usize::from(digit)]
    }

    #[inline]
    pub fn digits_of(&self, unit: usize) -> M {
        self.layout.digits_as(unit)
    }

    /// Each full unit with each digit that it must hold.
    #[inline]
    pub fn unit_digits(&self) -> impl Iterator<Item = (usize, Digit)> + use<'a, M> {
        let layout = self.layout;
        let digits = |unit: usize| layout.digits_as::<M>(unit).digits().map(move |digit| (unit, digit));
        (0..layout.full_units().len()).flat_map(digits)
    }

    /// The length of the trail.
    #[inline]
    pub fn removals(&self) -> usize {
        self.trail.len()
    }

    /// The removals after the first `kept`, oldest first.
    #[inline]
    pub fn removed(&self, kept: usize) -> impl Iterator<Item = Candidate> {
        self.trail[kept..].iter().map(|gone| gone.get())
    }

    /// Takes away a candidate that is there, and shows `on_places` what is left of the digit
    /// in each full unit of the cell.
    #[inline]
    pub fn remove(&mut self, cell: usize, digit: Digit, mut on_places: impl FnMut(usize, M)) {
        debug_assert!(self.candidates[cell].has_digit(digit));
        self.candidates[cell] &= !M::digit(digit);
        for occurrence in self.layout.full_occurrences(cell) {
            let places = &mut self.places[occurrence.row as usize + usize::from(digit)];
            *places &= !M::bit(occurrence.position.into());
            on_places(occurrence.unit as usize, *places);
        }
        self.trail.push(Packed::new(cell, digit));
    }

    /// Puts back every removal after the first `kept`.
    pub fn undo(&mut self, kept: usize) {
        for Candidate { cell, digit } in self.trail.drain(kept..).map(Packed::get) {
            self.candidates[cell] |= M::digit(digit);
            for occurrence in self.layout.full_occurrences(cell) {
                self.places[occurrence.row as usize + usize::from(digit)] |= M::bit(occurrence.position.into());
            }
        }
    }
}

/// Each cell's candidates once every fixed cell has taken its digit from its open peers.
/// Two fixed cells that clash are left as they are.
pub(crate) fn opening<M: Mask>(puzzle: &Puzzle) -> Vec<M> {
    let layout = puzzle.layout();
    let domains: Vec<M> = (0..layout.cells()).map(|cell| puzzle.domain_as(cell)).collect();
    let fixed = |cell: usize| domains[cell].if_single();
    let taken: Vec<M> =
        layout.units().iter().map(|unit| unit.cells.iter().fold(M::EMPTY, |set, &cell| set | fixed(cell))).collect();
    let open = |cell: usize| layout.units_of(cell).fold(domains[cell], |set, unit| set & !taken[unit]);
    (0..domains.len()).map(|cell| open(cell) | fixed(cell)).collect()
}
