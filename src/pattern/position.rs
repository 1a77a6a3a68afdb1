//! The pencil marks that strategies read, and the questions that they ask of them.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use super::agenda::Agenda;
use crate::bits::Mask;
use crate::model::{Digit, Layout, Puzzle};
use crate::state::{self, State};
use crate::step::{Candidate, Set, Step, Violator};

/// Names a candidate whose digit counts from 0, as in masks.
#[inline]
pub(crate) fn candidate(cell: usize, digit: usize) -> Candidate {
    Candidate { cell, digit: digit as Digit + 1 }
}

#[inline]
pub(super) fn digit_set(unit: usize, digit: usize) -> Set {
    Set::Digit { unit, digit: digit as Digit + 1 }
}

/// Where a full unit shares two or more cells with another unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing<M> {
    pub other: usize,
    /// The shared positions in the full unit.
    pub positions: M,
}

/// A moment that a position can go back to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub removals: usize,
    pub(super) placements: usize,
}

pub(crate) struct Position<'a, M> {
    pub state: State<'a, M>,
    /// Whether the cell's digit is written in, and so gone from its peers.
    placed: Vec<bool>,
    placements: Vec<usize>,
    placed_at_first: usize,
    /// The units and digits that have changed since a sweep found all there was. Subsets and the
    /// patterns of one digit look only there. `None` is everything.
    focus: Option<(FixedBitSet, M)>,
    /// The candidates that are known to be in some solution, which no argument can refute.
    possible: HashSet<Candidate>,
    /// Made when a first step is wanted, and dropped by an undo of what it has seen.
    pub(super) agenda: Option<Agenda>,
}

impl<'a, M: Mask> Position<'a, M> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let layout = puzzle.layout();
        let placed: Vec<bool> = (0..layout.cells()).map(|cell| puzzle.domain(cell).single().is_some()).collect();
        Position {
            state: State::new(layout, state::opening(puzzle)),
            placed_at_first: placed.iter().filter(|&&placed| placed).count(),
            placed,
            focus: None,
            possible: HashSet::new(),
            agenda: None,
            placements: Vec::new(),
        }
    }

    #[inline]
    pub fn layout(&self) -> &'a Layout {
        self.state.layout()
    }

    #[inline]
    pub fn digits(&self, cell: usize) -> M {
        self.state.candidates()[cell]
    }

    #[inline]
    pub fn is_placed(&self, cell: usize) -> bool {
        self.placed[cell]
    }

    #[inline]
    pub fn cells_of(&self, unit: usize) -> &'a [usize] {
        &self.layout().units()[unit].cells
    }

    /// The cells with exactly this many candidates.
    pub fn cells_with(&self, count: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.layout().cells()).filter(move |&cell| self.digits(cell).count() == count)
    }

    /// The candidates of all cells that have several now. The position may change meanwhile.
    pub fn open_candidates(&self) -> impl Iterator<Item = Candidate> + use<M> {
        let cells = self.state.candidates().iter().copied().enumerate();
        let open: Vec<_> = cells.filter(|(_, digits)| digits.has_several()).collect();
        open.into_iter().flat_map(|(cell, digits)| digits.ones().map(move |digit| candidate(cell, digit)))
    }

    /// `digit` at some positions of a unit.
    pub fn at(&self, unit: usize, positions: M, digit: usize) -> impl Iterator<Item = Candidate> + use<'a, M> {
        let cells = self.cells_of(unit);
        positions.ones().map(move |position| candidate(cells[position], digit))
    }

    /// The candidates of `digit` among `cells`.
    pub fn holders(&self, cells: &[usize], digit: usize) -> Vec<Candidate> {
        cells.iter().filter(|&&cell| self.digits(cell).has(digit)).map(|&cell| candidate(cell, digit)).collect()
    }

    /// The candidates of `digit` that see all of `cells`, which must not be empty.
    pub fn seeing(&self, cells: &[usize], digit: usize) -> Vec<Candidate> {
        let layout = self.layout();
        let peers = layout.units_of(cells[0]).flat_map(|unit| self.cells_of(unit));
        let sees_all =
            |&&peer: &&usize| self.digits(peer).has(digit) && cells.iter().all(|&cell| layout.sees(cell, peer));
        peers.filter(sees_all).map(|&peer| candidate(peer, digit)).collect()
    }

    #[inline]
    pub(super) fn crossings(&self, unit: usize) -> impl Iterator<Item = Crossing<M>> + use<'a, M> {
        self.layout().crossings(unit).map(|(other, positions)| Crossing { other, positions: M::narrow(positions) })
    }

    /// Narrows the next sweep to what has changed `since` a mark, or widens it again.
    pub fn focus(&mut self, since: Option<Mark>) {
        self.focus = since.map(|mark| {
            let (mut units, mut digits) = (FixedBitSet::with_capacity(self.layout().units().len()), M::EMPTY);
            for removal in &self.state.trail()[mark.removals..] {
                units.extend(self.layout().units_of(removal.cell.into()));
                digits |= M::bit(removal.digit.into());
            }
            (units, digits)
        });
    }

    pub fn unit_is_new(&self, unit: usize) -> bool {
        self.focus.as_ref().is_none_or(|(units, _)| units.contains(unit))
    }

    pub(super) fn digit_is_new(&self, digit: usize) -> bool {
        self.focus.as_ref().is_none_or(|(_, digits)| digits.has(digit))
    }

    pub fn is_complete(&self) -> bool {
        self.placed_at_first + self.placements.len() == self.placed.len()
    }

    pub fn is_possible(&self, candidate: Candidate) -> bool {
        self.possible.contains(&candidate)
    }

    pub fn remember(&mut self, solution: &[Digit]) {
        self.possible.extend(solution.iter().enumerate().map(|(cell, &digit)| Candidate { cell, digit }));
    }

    /// The digits, if every cell is placed.
    pub fn solution(&self) -> Option<Vec<Digit>> {
        self.is_complete().then(|| self.state.candidates().iter().map(|digits| digits.lowest() as Digit + 1).collect())
    }

    /// Two placed cells that clash. Only a puzzle's own givens can.
    pub fn clash(&self) -> Option<Violator> {
        self.layout().units().iter().enumerate().find_map(|(index, unit)| {
            let placed = || unit.cells.iter().copied().filter(|&cell| self.placed[cell]);
            let mut seen = M::EMPTY;
            let second = placed().find(|&cell| {
                let before = seen;
                seen |= self.digits(cell);
                seen == before
            })?;
            let first = placed().find(|&cell| self.digits(cell) == self.digits(second))?;
            Some(Violator {
                bases: vec![Set::Cell(first), Set::Cell(second)],
                covers: vec![digit_set(index, self.digits(first).lowest())],
            })
        })
    }

    pub fn mark(&self) -> Mark {
        Mark { removals: self.state.trail().len(), placements: self.placements.len() }
    }

    pub fn undo(&mut self, mark: Mark) {
        self.agenda.take_if(|agenda| agenda.has_seen_beyond(mark));
        self.state.undo(mark.removals);
        self.placements.drain(mark.placements..).for_each(|cell| self.placed[cell] = false);
    }

    /// Takes a candidate away, if it is there.
    #[inline]
    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        if self.digits(cell).has(usize::from(digit) - 1) {
            self.state.remove(cell, usize::from(digit) - 1, |_, _| {});
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let index = usize::from(digit) - 1;
        (self.digits(cell) & !M::bit(index)).ones().for_each(|other| self.state.remove(cell, other, |_, _| {}));
        for seat in self.layout().seats(cell) {
            let cells = self.cells_of(seat.unit as usize);
            if seat.full {
                let others = self.state.places_around(seat, index) & !M::bit(seat.position.into());
                others.ones().for_each(|position| self.state.remove(cells[position], index, |_, _| {}));
            } else {
                cells
                    .iter()
                    .filter(|&&peer| peer != cell)
                    .for_each(|&peer| self.remove(Candidate { cell: peer, digit }));
            }
        }
        if !std::mem::replace(&mut self.placed[cell], true) {
            self.placements.push(cell);
        }
    }

    pub fn apply(&mut self, step: &Step) {
        step.placements.iter().for_each(|&candidate| self.place(candidate));
        step.eliminations.iter().for_each(|&candidate| self.remove(candidate));
    }
}
