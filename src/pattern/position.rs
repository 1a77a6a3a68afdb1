//! The pencil marks that finders read, and the questions that they ask of them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::{ControlFlow, Range};

use fixedbitset::FixedBitSet;
use itertools::Either;

use crate::bits::Mask;
use crate::digit::{self, Digit};
use crate::limit::Stop;
use crate::model::{Layout, Puzzle};
use crate::state::{self, State};
use crate::step::{Candidate, Set, Step, Technique, Violator};

/// Evaluates `$body` with `$mask` naming a mask of at least `$width` bits. Two widths are
/// enough here, and each is another copy of every finder.
macro_rules! with_pattern_mask {
    ($width:expr, $mask:ident => $body:expr) => {
        if $width <= 64 {
            type $mask = u64;
            $body
        } else {
            type $mask = $crate::bits::Wide;
            $body
        }
    };
}
pub(crate) use with_pattern_mask;

/// Some digits of a cell, as candidates.
#[inline]
pub(crate) fn each<M: Mask>(cell: usize, digits: M) -> impl Iterator<Item = Candidate> + Clone {
    digits.digits().map(move |digit| Candidate { cell, digit })
}

/// A moment that a position can go back to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    pub removals: usize,
    placements: usize,
}

/// Why a set is on the agenda. People look in boxes before lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Finding {
    Empty,
    Naked,
    HiddenInBlock,
    HiddenInLine,
}

/// Where a first step may be.
pub(crate) struct Agenda {
    pub(super) seen: Checkpoint,
    /// Every empty set and every single, and some singles that have been placed since.
    pub(super) sets: BTreeSet<(Finding, Set)>,
    /// When each pattern last swept the board and found nothing.
    pub stalls: Vec<(Technique, Checkpoint)>,
    /// For each technique on primitives: when it last looked, and those that might have had a step then.
    pub primitives: HashMap<Technique, (Option<Checkpoint>, FixedBitSet)>,
}

#[derive(derive_more::Deref)]
pub(crate) struct Position<'a, M> {
    /// The candidates may be read by anyone, and changed only here.
    #[deref]
    state: State<'a, M>,
    /// Whether the cell's digit is written in, and so gone from its peers.
    placed: Vec<bool>,
    placements: Vec<usize>,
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
        let is_given = |cell: usize| !puzzle.domain_as::<M>(cell).if_single().is_empty();
        Self::with_placed(puzzle.layout(), state::opening(puzzle), (0..puzzle.givens().len()).map(is_given).collect())
    }

    /// A position in which every fixed cell's digit has left its peers.
    pub fn settled(layout: &'a Layout, candidates: Vec<M>) -> Self {
        let placed = candidates.iter().map(|digits| !digits.has_several()).collect();
        Self::with_placed(layout, candidates, placed)
    }

    fn with_placed(layout: &'a Layout, candidates: Vec<M>, placed: Vec<bool>) -> Self {
        Position {
            state: State::new(layout, candidates),
            placements: (0..placed.len()).filter(|&cell| placed[cell]).collect(),
            placed,
            focus: None,
            possible: HashSet::new(),
            agenda: None,
        }
    }

    pub fn digits(&self, cell: usize) -> M {
        self.state.candidates()[cell]
    }

    pub fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.digits(cell).has_digit(digit)
    }

    pub fn all_digits(&self) -> Range<Digit> {
        digit::all(self.layout().digits())
    }

    pub fn is_placed(&self, cell: usize) -> bool {
        self.placed[cell]
    }

    pub fn cells_of(&self, unit: usize) -> &'a [usize] {
        &self.layout().units()[unit].cells
    }

    /// The cells of a unit that have several digits, each with those.
    pub fn open_cells(&self, unit: usize) -> impl Iterator<Item = (usize, M)> {
        self.cells_of(unit).iter().map(|&cell| (cell, self.digits(cell))).filter(|(_, digits)| digits.has_several())
    }

    /// The digits of some cells together.
    pub fn digits_in(&self, cells: &[usize]) -> M {
        cells.iter().fold(M::EMPTY, |digits, &cell| digits | self.digits(cell))
    }

    /// The units that hold all of `cells`.
    pub fn units_of_all(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let holds_all = |unit: &usize| cells.iter().all(|&cell| self.layout().units_of(cell).any(|own| own == *unit));
        cells.iter().take(1).flat_map(|&cell| self.layout().units_of(cell)).filter(holds_all)
    }

    /// The cells with exactly this many candidates.
    pub fn cells_with(&self, count: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.layout().cells()).filter(move |&cell| self.digits(cell).count() == count)
    }

    /// The number of candidates in the cells that are not placed.
    pub fn unplaced_candidates(&self) -> usize {
        (0..self.placed.len()).filter(|&cell| !self.placed[cell]).map(|cell| self.digits(cell).count()).sum()
    }

    /// The candidates of all cells that have several now. The position may change meanwhile.
    pub fn open_candidates(&self) -> impl Iterator<Item = Candidate> + use<M> {
        let cells = self.candidates().iter().copied().enumerate();
        let open: Vec<_> = cells.filter(|(_, digits)| digits.has_several()).collect();
        open.into_iter().flat_map(|(cell, digits)| each(cell, digits))
    }

    /// `digit` at some positions of a unit.
    pub fn at(&self, unit: usize, positions: M, digit: Digit) -> impl Iterator<Item = Candidate> + use<'a, M> {
        let cells = self.cells_of(unit);
        positions.ones().map(move |position| Candidate { cell: cells[position], digit })
    }

    /// The candidates of `digit` among `cells`.
    pub fn holders(&self, cells: &[usize], digit: Digit) -> Vec<Candidate> {
        cells.iter().map(|&cell| Candidate { cell, digit }).filter(|&one| self.has(one)).collect()
    }

    /// The candidates of `digit` that see all of `cells`, which must not be empty.
    pub fn seeing(&self, cells: &[usize], digit: Digit) -> Vec<Candidate> {
        let mut targets = Vec::new();
        for occurrence in self.layout().occurrences(cells[0]) {
            self.holders_in(occurrence.unit as usize, digit).for_each(|one| {
                if cells.iter().fold(true, |all, &cell| all & self.layout().sees(cell, one.cell)) {
                    targets.push(one);
                }
            });
        }
        targets
    }

    /// The candidates of `digit` in any unit.
    #[inline]
    pub(super) fn holders_in(&self, unit: usize, digit: Digit) -> impl Iterator<Item = Candidate> + use<'a, '_, M> {
        if unit < self.layout().full_units().len() && self.digits_of(unit).has_digit(digit) {
            return Either::Left(self.at(unit, self.places(unit, digit), digit));
        }
        Either::Right(
            self.cells_of(unit).iter().map(move |&cell| Candidate { cell, digit }).filter(|&one| self.has(one)),
        )
    }

    /// The units that share two or more cells with a full unit, each with those positions in it.
    #[inline]
    pub(super) fn crossings(&self, unit: usize) -> impl Iterator<Item = (usize, M)> + use<'a, M> {
        self.layout().crossings(unit).map(|(other, shared)| (other, M::narrow(shared)))
    }

    /// Those of them that share a place of `digit`.
    pub(super) fn crossed(&self, unit: usize, digit: Digit) -> impl Iterator<Item = usize> {
        let places = self.places(unit, digit);
        self.crossings(unit).filter(move |(_, shared)| shared.meets(places)).map(|(other, _)| other)
    }

    /// Runs a sweep that need look only at what has changed `since` a checkpoint.
    pub fn focused<T>(&mut self, since: Option<Checkpoint>, sweep: impl FnOnce(&mut Self) -> T) -> T {
        self.focus = since.map(|since| {
            let (mut units, mut digits) = (FixedBitSet::with_capacity(self.layout().units().len()), M::EMPTY);
            for gone in self.removed(since.removals) {
                units.extend(self.layout().units_of(gone.cell));
                digits |= M::digit(gone.digit);
            }
            (units, digits)
        });
        let result = sweep(self);
        self.focus = None;
        result
    }

    pub fn unit_is_new(&self, unit: usize) -> bool {
        self.focus.as_ref().is_none_or(|(units, _)| units.contains(unit))
    }

    pub(super) fn digit_is_new(&self, digit: Digit) -> bool {
        self.focus.as_ref().is_none_or(|(_, digits)| digits.has_digit(digit))
    }

    pub fn is_complete(&self) -> bool {
        self.placements.len() == self.placed.len()
    }

    pub fn is_possible(&self, candidate: Candidate) -> bool {
        self.possible.contains(&candidate)
    }

    pub fn knows_a_solution(&self) -> bool {
        !self.possible.is_empty()
    }

    pub fn remember(&mut self, solution: &[Digit]) {
        self.possible.extend(solution.iter().enumerate().map(|(cell, &digit)| Candidate { cell, digit }));
    }

    /// The digits, if every cell is placed.
    pub fn solution(&self) -> Option<Vec<Digit>> {
        self.is_complete().then(|| self.candidates().iter().map(|digits| digits.least()).collect())
    }

    /// Two placed cells that clash. Only a puzzle's own givens can.
    pub fn clash(&self) -> Option<Violator> {
        self.layout().units().iter().enumerate().find_map(|(index, unit)| {
            let placed = || unit.cells.iter().copied().filter(|&cell| self.placed[cell]);
            let mut seen = M::EMPTY;
            let second = placed().find(|&cell| {
                let more = seen | self.digits(cell);
                std::mem::replace(&mut seen, more) == more
            })?;
            let first = placed().find(|&cell| self.digits(cell) == self.digits(second))?;
            let cover = Set::Digit { unit: index, digit: self.digits(first).least() };
            Some(Violator { bases: vec![Set::Cell(first), Set::Cell(second)], covers: vec![cover] })
        })
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { removals: self.state.removals(), placements: self.placements.len() }
    }

    pub fn undo(&mut self, to: Checkpoint) {
        self.agenda.take_if(|Agenda { seen, .. }| seen.removals > to.removals || seen.placements > to.placements);
        self.state.undo(to.removals);
        self.placements.drain(to.placements..).for_each(|cell| self.placed[cell] = false);
    }

    /// Assumes a candidate, runs rounds of rules until one breaks off, and undoes it all. A round
    /// gets the checkpoint since which the removals are new, and gives the next round its own.
    #[inline]
    pub fn trial<T>(
        &mut self,
        assumption: Candidate,
        mut round: impl FnMut(&mut Self, Checkpoint) -> Result<ControlFlow<T, Checkpoint>, Stop>,
    ) -> Result<T, Stop> {
        let start = self.checkpoint();
        self.place(assumption);
        let mut since = start;
        let end = loop {
            match round(self, since) {
                Ok(ControlFlow::Continue(next)) => since = next,
                Ok(ControlFlow::Break(end)) => break Ok(end),
                Err(stop) => break Err(stop),
            }
        };
        self.undo(start);
        end
    }

    /// Takes a candidate away, if it is there.
    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        if self.has(candidate) {
            self.state.remove(candidate.cell, candidate.digit, |_, _| {});
        }
    }

    /// Returns the moment before the removals.
    pub fn remove_all(&mut self, candidates: impl IntoIterator<Item = Candidate>) -> Checkpoint {
        let before = self.checkpoint();
        candidates.into_iter().for_each(|candidate| self.remove(candidate));
        before
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for other in (self.digits(cell) & !M::digit(digit)).digits() {
            self.state.remove(cell, other, |_, _| {});
        }
        for occurrence in self.layout().occurrences(cell) {
            let cells = self.cells_of(occurrence.unit as usize);
            if occurrence.full {
                let others = self.places_around(occurrence, digit) & !M::bit(occurrence.position.into());
                others.ones().for_each(|at| self.state.remove(cells[at], digit, |_, _| {}));
            } else {
                self.remove_all(cells.iter().filter(|&&peer| peer != cell).map(|&cell| Candidate { cell, digit }));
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
