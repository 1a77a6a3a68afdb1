//! The checker's own pencil marks.

use super::{Checked, require};
use crate::model::{Digit, DigitSet, Layout, Puzzle};
use crate::step::{Candidate, Set, Step};

#[derive(Clone)]
pub(super) struct Marks<'a> {
    pub puzzle: &'a Puzzle,
    digits: Vec<DigitSet>,
    placed: Vec<bool>,
}

impl<'a> Marks<'a> {
    /// Cells with a given or a lone mark are placed, and their digits leave their open peers.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::with_domains(puzzle, (0..puzzle.layout().cells()).map(|cell| puzzle.domain(cell)).collect())
    }

    pub fn with_domains(puzzle: &'a Puzzle, domains: Vec<DigitSet>) -> Self {
        let placed: Vec<bool> = domains.iter().map(|digits| digits.len() == 1).collect();
        let mut digits = domains.clone();
        for unit in puzzle.layout().units() {
            let own = unit.cells.iter().filter(|&&cell| placed[cell]);
            let taken: DigitSet = own.filter_map(|&cell| domains[cell].single()).collect();
            unit.cells.iter().filter(|&&cell| !placed[cell]).for_each(|&cell| digits[cell] = digits[cell] - taken);
        }
        Marks { puzzle, digits, placed }
    }

    pub fn layout(&self) -> &'a Layout {
        self.puzzle.layout()
    }

    pub fn is_placed(&self, cell: usize) -> bool {
        self.placed[cell]
    }

    pub fn placed_digits(&self) -> Option<Vec<Digit>> {
        self.digits.iter().zip(&self.placed).map(|(digits, &placed)| digits.single().filter(|_| placed)).collect()
    }

    pub fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.digits.get(cell).is_some_and(|digits| digits.contains(digit))
    }

    pub fn require_present<'c>(&self, candidates: impl IntoIterator<Item = &'c Candidate>) -> Checked {
        for &candidate in candidates {
            require!(candidate.cell < self.digits.len(), "there is no cell number {}", candidate.cell);
            require!(self.has(candidate), "{} is not a candidate here", self.name(candidate));
        }
        Ok(())
    }

    /// Whether two candidates cannot both be true.
    pub fn clash(&self, a: Candidate, b: Candidate) -> bool {
        if a.cell == b.cell { a.digit != b.digit } else { a.digit == b.digit && self.layout().sees(a.cell, b.cell) }
    }

    /// The digits that a cell keeps if a candidate is true.
    pub fn beside(&self, truth: Candidate, cell: usize) -> DigitSet {
        match self.digits[cell] {
            own if cell == truth.cell => own & [truth.digit].into(),
            own if self.layout().sees(cell, truth.cell) => own - [truth.digit].into(),
            own => own,
        }
    }

    /// Whether they cannot both be true, by the units or by a clue. A cage's sum has a witness of its own.
    pub fn is_weak_link(&self, a: Candidate, b: Candidate) -> bool {
        let own = |cell: usize| {
            [a, b].iter().find(|one| one.cell == cell).map_or(self.digits[cell], |one| [one.digit].into())
        };
        self.clash(a, b)
            || (a.cell != b.cell
                && self.layout().conditions_between(a.cell, b.cell).any(|(_, condition)| !condition.may_hold(own)))
    }

    pub fn clashes_with_all(&self, target: Candidate, group: &[Candidate]) -> bool {
        group.iter().all(|&member| self.is_weak_link(target, member))
    }

    /// The candidates of a set, of which at most one is true.
    pub fn members(&self, set: Set) -> Checked<Vec<Candidate>> {
        let layout = self.layout();
        match set {
            Set::Cell(cell) => {
                require!(cell < layout.cells(), "there is no cell number {cell}");
                Ok(self.digits[cell].iter().map(|digit| Candidate { cell, digit }).collect())
            }
            Set::Digit { unit, digit } => {
                let exists = unit < layout.units().len() && DigitSet::up_to(layout.digits()).contains(digit);
                require!(exists, "a set is not in the puzzle");
                let members = layout.units()[unit].cells.iter().map(|&cell| Candidate { cell, digit });
                Ok(members.filter(|&member| self.has(member)).collect())
            }
        }
    }

    /// The candidates of a set that must have a true one.
    pub fn base(&self, set: Set) -> Checked<Vec<Candidate>> {
        let members = self.members(set)?;
        if let Set::Digit { unit, digit } = set {
            let digits = self.layout().digits_of(unit);
            let is_full = self.layout().units()[unit].cells.len() == digits.len();
            require!(is_full && digits.contains(digit), "nothing says that there is a {}", self.set_name(set));
        }
        Ok(members)
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for unit in self.layout().units_of(cell) {
            for &peer in &self.layout().units()[unit].cells {
                self.digits[peer].remove(digit);
            }
        }
        (self.digits[cell], self.placed[cell]) = ([digit].into(), true);
    }

    pub fn apply(&mut self, step: &Step) {
        step.placements.iter().for_each(|&placement| self.place(placement));
        for target in &step.eliminations {
            self.digits[target.cell].remove(target.digit);
        }
    }

    pub fn name(&self, Candidate { cell, digit }: Candidate) -> String {
        format!("{digit} in {}", self.layout().cell_name(cell))
    }

    pub fn set_name(&self, set: Set) -> String {
        match set {
            Set::Cell(cell) => self.layout().cell_name(cell),
            Set::Digit { unit, digit } => format!("{digit} in {}", self.layout().units()[unit]),
        }
    }
}
