//! Chooses guesses by what has failed lately.
//!
//! A guess is in a cell, or among the places of a digit in a full unit, whichever has the fewest candidates for
//! its weight. Without the second kind, a puzzle that turns on where its extreme digits go takes far longer.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::bits::Mask;
use crate::digit;
use crate::model::{Digit, Layout};
use crate::propagate::Failure;
use crate::step::Candidate;

/// Each conflict weighs this much more than the one before, so that old ones fade.
const WEIGHT_GROWTH: f32 = 1.01;
/// A digit that has no place left weighs this much more than each cell of its unit.
const PLACE_WEIGHT: f32 = 3.0;
/// At first, the cells of a primitive share this weight.
const CLUE_WEIGHT: f32 = 3.0;

pub(crate) struct Weights<'a> {
    layout: &'a Layout,
    cells: Vec<f32>,
    /// By full unit and digit.
    places: Vec<f32>,
    bump: f32,
    /// What a weight counts for with so many candidates.
    shares: Vec<f32>,
    /// With seed 0 there is none, and the digit that is furthest from the middle goes first.
    rng: Option<Pcg64Mcg>,
}

impl<'a> Weights<'a> {
    /// The layout must be a grid's.
    pub fn new(layout: &'a Layout, seed: u64) -> Self {
        let (mut cells, places) = (vec![1.0; layout.cells()], vec![0.0; layout.full_units().len() * layout.digits()]);
        for (primitive, _) in layout.primitives().iter().take(layout.primitives().stated().end) {
            let share = CLUE_WEIGHT / primitive.cells().count() as f32;
            primitive.cells().for_each(|cell| cells[cell] += share);
        }
        let shares = (0..=layout.digits().max(2))
            .map(|count| count as f32)
            .map(|count| if count < 2.0 { -1.0 } else { 1.0 / (count * count.sqrt()) });
        Weights {
            layout,
            cells,
            places,
            bump: 1.0,
            shares: shares.collect(),
            rng: (seed != 0).then(|| Pcg64Mcg::seed_from_u64(seed)),
        }
    }

    /// `places` counts those of a digit in a full unit. `None` if every cell is fixed.
    #[inline]
    pub fn choose<M: Mask>(&mut self, candidates: &[M], places: impl Fn(usize, Digit) -> usize) -> Option<Candidate> {
        let (side, shares) = (self.layout.digits(), &self.shares[..]);
        // No set can beat the best with a weight below `floor`.
        let (mut floor, mut cell, mut place) = (0.0, None, None);
        let scaled = |weight: f32, count: usize| weight * shares[count] / shares[2];
        for (index, (&digits, &weight)) in candidates.iter().zip(&self.cells).enumerate() {
            if weight > floor && digits.has_several() && scaled(weight, digits.count()) > floor {
                (floor, cell) = (scaled(weight, digits.count()), Some(index));
            }
        }
        let cell = cell?;
        for (index, &weight) in self.places.iter().enumerate() {
            if weight > floor {
                let (unit, digit) = (index / side, digit::at(index % side));
                if scaled(weight, places(unit, digit)) > floor {
                    (floor, place) = (scaled(weight, places(unit, digit)), Some((unit, digit)));
                }
            }
        }
        let (digits, heavier) = (candidates[cell], |&a: &usize, &b: &usize| self.cells[a].total_cmp(&self.cells[b]));
        let (cell, digit) = match (place, &mut self.rng) {
            (Some((unit, digit)), _) => {
                let cells = self.layout.units()[unit].cells.iter().copied();
                (cells.filter(|&cell| candidates[cell].has_digit(digit)).max_by(heavier)?, digit)
            }
            (None, Some(rng)) => (cell, digits.digits().nth(rng.random_range(0..digits.count()))?),
            (None, None) if usize::from(digits.least() + digits.greatest()) > side => (cell, digits.greatest()),
            (None, None) => (cell, digits.least()),
        };
        Some(Candidate { cell, digit })
    }

    pub fn blame_cell(&mut self, cell: usize) {
        self.cells[cell] += self.bump;
    }

    /// Adds weight to what failed, and to the candidate that was last placed or removed.
    pub fn blame(&mut self, failure: Failure, last: Option<Candidate>) {
        let (layout, bump) = (self.layout, self.bump);
        let slot = |unit: usize, digit: Digit| unit * layout.digits() + digit::index(digit);
        match failure {
            Failure::Cell(cell) => self.cells[cell] += bump,
            Failure::Place { unit, digit } => {
                self.places[slot(unit, digit)] += PLACE_WEIGHT * bump;
                layout.units()[unit].cells.iter().for_each(|&cell| self.cells[cell] += bump);
            }
            Failure::Primitive(index) => layout.primitives()[index].cells().for_each(|cell| self.cells[cell] += bump),
            Failure::Unit(_) | Failure::View { .. } => {}
        }
        if let Some(Candidate { cell, digit }) = last {
            self.cells[cell] += bump;
            layout.full_units_of(cell).for_each(|unit| self.places[slot(unit, digit)] += bump);
        }
        self.bump *= WEIGHT_GROWTH;
        if self.bump > 1e20 {
            self.cells.iter_mut().chain(&mut self.places).for_each(|weight| *weight = (*weight / self.bump).max(1e-20));
            self.bump = 1.0;
        }
    }
}
