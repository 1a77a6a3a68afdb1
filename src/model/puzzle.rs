//! A layout with its givens and candidates.

use std::sync::Arc;

use super::{Alphabet, Digit, DigitSet, Grid, Layout, ModelError, Unit, refuse};
use crate::bits::{Mask, Wide};

/// What a file said about a puzzle. It is carried along and never used to solve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// The puzzle's name.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// The solution that the file claims, unverified.
    pub solution: Option<Vec<Digit>>,
}

/// A puzzle: constraints, givens and perhaps pencil marks.
///
/// ```
/// use hallset::{Grid, Puzzle};
///
/// let givens = vec![1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
/// let puzzle = Puzzle::new(&Grid::classic(4)?, givens)?;
/// assert_eq!(puzzle.layout().units().len(), 12);
/// # Ok::<(), hallset::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    layout: Arc<Layout>,
    givens: Vec<Digit>,
    marks: Option<Vec<DigitSet>>,
    alphabet: Alphabet,
    info: Option<Box<Info>>,
}

impl Puzzle {
    /// A grid with its givens in reading order, 0 for a blank.
    pub fn new(grid: &Grid, givens: Vec<Digit>) -> Result<Self, ModelError> {
        Self::on(grid.layout(), givens)
    }

    /// A grid with no givens.
    pub fn empty(grid: &Grid) -> Self {
        Self::new(grid, vec![0; grid.cells()]).expect("blanks fit any grid")
    }

    /// A puzzle on an existing layout, with one given or 0 for each cell.
    pub fn on(layout: Arc<Layout>, givens: Vec<Digit>) -> Result<Self, ModelError> {
        let puzzle = Self::unmarked(layout, givens)?;
        if puzzle.layout.grid().is_some() {
            return Ok(puzzle);
        }
        let marks = (0..puzzle.givens.len()).map(|cell| puzzle.layout.digits_in(cell)).collect();
        puzzle.with_marks(marks)
    }

    /// The same on a [pooled](Layout::pooled) layout, if it is a model.
    pub(crate) fn pooled(&self) -> Option<Self> {
        Some(self.on_layout(self.layout.pooled()?.into()))
    }

    /// The same on another layout with the same cells.
    pub(crate) fn on_layout(&self, layout: Arc<Layout>) -> Self {
        Puzzle { layout, ..self.clone() }
    }

    /// The same with the [tight sums](Layout::tightened), for a search that has proved hard.
    pub(crate) fn tightened(&self) -> Self {
        self.on_layout(self.layout.tightened())
    }

    pub(super) fn unmarked(layout: Arc<Layout>, givens: Vec<Digit>) -> Result<Self, ModelError> {
        let digits = layout.digits();
        if givens.len() != layout.cells() {
            refuse!("there are {} givens and blanks for {} cells", givens.len(), layout.cells());
        }
        let largest = givens.iter().copied().max().unwrap_or(0);
        if usize::from(largest) > digits {
            let cell = givens.iter().position(|&given| given == largest).unwrap_or(0);
            refuse!("{} holds {largest}, but the digits run from 1 to {digits}", layout.cell_name(cell));
        }
        Ok(Puzzle { layout, givens, marks: None, alphabet: Alphabet::standard(digits), info: None })
    }

    #[inline]
    pub(crate) fn set_given(&mut self, cell: usize, given: Digit) {
        self.givens[cell] = given;
    }

    /// The pencil marks, which allow every digit if there were none. A caller may only take digits out and put them back.
    pub(crate) fn marks_mut(&mut self) -> &mut [DigitSet] {
        self.marks.get_or_insert_with(|| vec![DigitSet::up_to(self.layout.digits()); self.givens.len()])
    }

    pub(crate) fn forget_marks(&mut self) {
        self.marks = None;
    }

    /// Allows each cell only the digits of its set.
    pub fn with_marks(mut self, marks: Vec<DigitSet>) -> Result<Self, ModelError> {
        let (layout, cells) = (&self.layout, self.layout.cells());
        if marks.len() != cells {
            refuse!("there are {} sets of candidates for {cells} cells", marks.len());
        }
        if let Some(cell) = (0..cells).find(|&cell| !(marks[cell] - layout.digits_in(cell)).is_empty()) {
            refuse!("{} has a candidate above {}", layout.cell_name(cell), layout.values(cell).len());
        }
        self.marks = Some(marks);
        // A model's units are full only within its stated domains, so wider ones need another layout.
        let outgrows = |(index, unit): (usize, &Unit)| {
            unit.cells.iter().any(|&cell| !(self.domain(cell) - layout.digits_of(index)).is_empty())
        };
        if !layout.digits_of.is_empty() && layout.units().iter().enumerate().any(outgrows) {
            self.layout = Arc::new(layout.keeping(|_| true, |_| true));
        }
        Ok(self)
    }

    /// Writes the digits in other symbols.
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Result<Self, ModelError> {
        let digits = self.layout.digits();
        if alphabet.size() != digits {
            refuse!("the alphabet {alphabet} has {} symbols, but the puzzle has {digits} digits", alphabet.size());
        }
        self.alphabet = alphabet;
        Ok(self)
    }

    /// Attaches a name, an author or a claimed solution.
    pub fn with_info(mut self, info: Info) -> Self {
        self.info = (info != Info::default()).then(|| Box::new(info));
        self
    }

    /// The cells, units and views.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Each cell's given, or 0.
    pub fn givens(&self) -> &[Digit] {
        &self.givens
    }

    /// Each cell's pencil marks, if the puzzle came with any.
    pub fn marks(&self) -> Option<&[DigitSet]> {
        self.marks.as_deref()
    }

    /// The digits that `cell`'s own given and pencil marks allow, before any deduction.
    #[inline]
    pub fn domain(&self, cell: usize) -> DigitSet {
        DigitSet::from_mask(self.domain_as::<Wide>(cell))
    }

    /// The same in a mask that is wide enough for the digits.
    #[inline]
    pub(crate) fn domain_as<M: Mask>(&self, cell: usize) -> M {
        let given = self.givens[cell];
        let allowed =
            std::hint::select_unpredictable(given == 0, M::below(self.layout.digits()), M::digit(given.max(1)));
        self.marks.as_ref().map_or(allowed, |marks| allowed & marks[cell].mask())
    }

    /// The symbols for the digits.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// How `digit` is written in `cell`: its symbol in a grid, its value in a model.
    pub fn digit_name(&self, cell: usize, digit: Digit) -> String {
        match self.layout.grid() {
            Some(_) => self.alphabet.symbol(digit),
            None => self.layout.value(cell, digit).to_string(),
        }
    }

    /// What its file said about the puzzle, if anything.
    pub fn info(&self) -> Option<&Info> {
        self.info.as_deref()
    }
}
