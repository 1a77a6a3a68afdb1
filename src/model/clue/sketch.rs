//! Random shapes for clues, as a setter would print them.

use std::collections::HashSet;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::geometry::{Geometry, ORTHOGONAL};
use crate::model::{Digit, Place};

const DIAGONAL: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A centre, a side or a corner of a cell, on the board or next to it, in half cells.
pub(crate) type Spot = (isize, isize);

/// Offers shapes that keep clear of the clues that are there. The clue need not hold; its caller tries again.
pub(crate) struct Sketch<'a> {
    pub board: &'a dyn Geometry,
    /// The full grid.
    pub digits: &'a [Digit],
    pub rng: &'a mut Pcg64Mcg,
    /// The length of a line, from 0 for its kind's shortest to 1 for its longest.
    pub stretch: f64,
    pub taken: &'a HashSet<Spot>,
    /// What the shapes so far would take.
    pub wanted: Vec<Spot>,
}

impl Sketch<'_> {
    pub fn digit(&self, place: Place) -> Digit {
        self.board.cell_at(place).map_or(0, |cell| self.digits[cell])
    }

    pub fn sum(&self, places: &[Place]) -> u32 {
        places.iter().map(|&place| u32::from(self.digit(place))).sum()
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.rng.random_range(0..end.max(1))
    }

    /// Takes the spot that is so many half cells from a centre, if it is free.
    pub fn take(&mut self, (row, column): Place, (down, across): (isize, isize)) -> Option<()> {
        let spot = (2 * row as isize + down, 2 * column as isize + across);
        (!self.taken.contains(&spot) && !self.wanted.contains(&spot)).then(|| self.wanted.push(spot))
    }

    fn place(&mut self) -> Option<Place> {
        let place = (self.below(self.board.size().0), self.below(self.board.size().1));
        self.board.cell_at(place).map(|_| place)
    }

    pub fn cell(&mut self) -> Option<Place> {
        self.place().filter(|&place| self.take(place, (0, 0)).is_some())
    }

    /// Cells that touch in turn, on a line that crosses no other and turns gently.
    pub fn line(&mut self, shortest: usize, longest: usize) -> Option<Vec<Place>> {
        let length = shortest + ((longest - shortest) as f64 * self.stretch).round() as usize;
        let (mut line, mut last) = (vec![self.cell()?], (0, 0));
        while line.len() < length {
            let moves = ORTHOGONAL.into_iter().chain(ORTHOGONAL).chain(DIAGONAL);
            let from = line[line.len() - 1];
            last = *moves.filter(|step| step.0 * last.0 + step.1 * last.1 >= 0).collect_vec().choose(self.rng)?;
            line.push(self.board.beside(from, last)?);
            self.take(from, last).and(self.take(from, (2 * last.0, 2 * last.1)))?;
        }
        Some(line)
    }

    /// Two cells that share a side.
    pub fn edge(&mut self) -> Option<Vec<Place>> {
        let (from, step) = (self.place()?, *ORTHOGONAL.choose(self.rng)?);
        self.take(from, step).and(Some(vec![from, self.board.beside(from, step)?]))
    }

    /// Four cells around a corner.
    pub fn square(&mut self) -> Option<Vec<Place>> {
        let from = self.place()?;
        self.take(from, (1, 1))?;
        [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| self.board.beside(from, step)).collect()
    }

    /// A row or a column, from the rim inward.
    pub fn outside(&mut self) -> Option<Vec<Place>> {
        self.ray(ORTHOGONAL).and_then(|line| Some(line.get(..self.board.side())?.into()))
    }

    /// A diagonal from rim to rim.
    pub fn diagonal(&mut self) -> Option<Vec<Place>> {
        self.ray(DIAGONAL).filter(|line| line.len() > 1)
    }

    fn ray(&mut self, moves: [(isize, isize); 4]) -> Option<Vec<Place>> {
        let (board, (down, across)) = (self.board, *moves.choose(self.rng)?);
        let first = board.ray(self.place()?, (-down, -across)).pop()?;
        self.take(first, (-2 * down, -2 * across))?;
        Some(board.ray(first, (down, across)))
    }
}
