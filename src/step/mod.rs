//! A deduction with its witness, and a trace of deductions.

mod technique;
mod trace;

pub use technique::{Technique, Tier};
pub use trace::{Ending, Mode, Trace};

use std::collections::HashSet;

use itertools::{Either, Itertools};

use crate::digit;
use crate::model::{Digit, DigitSet, Layout, Sum};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: usize,
    /// The digit.
    pub digit: Digit,
}

/// Candidates of which at most one is true. A cell's set has exactly one, and so has a digit's
/// set in a full unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Set {
    /// The digits of a cell.
    Cell(usize),
    /// The places of a digit in a unit.
    Digit {
        /// The unit.
        unit: usize,
        /// The digit.
        digit: Digit,
    },
}

impl Set {
    /// The cell, if this is a cell's set.
    pub(crate) fn cell(&self) -> Option<usize> {
        if let Set::Cell(cell) = *self { Some(cell) } else { None }
    }

    /// The unit, if this is a digit's set.
    pub(crate) fn unit(&self) -> Option<usize> {
        if let Set::Digit { unit, .. } = *self { Some(unit) } else { None }
    }

    /// Whether `candidate` belongs here, be it still possible or not.
    pub(crate) fn holds(&self, layout: &Layout, candidate: Candidate) -> bool {
        match *self {
            Set::Cell(cell) => cell == candidate.cell,
            Set::Digit { unit, digit } => digit == candidate.digit && layout.units_of(candidate.cell).contains(&unit),
        }
    }

    /// All that it [holds](Self::holds).
    pub(crate) fn members(self, layout: &Layout) -> impl Iterator<Item = Candidate> {
        let cells_of = |unit: usize| layout.units()[unit].cells.iter();
        match self {
            Set::Cell(cell) => Either::Left(digit::all(layout.digits()).map(move |digit| Candidate { cell, digit })),
            Set::Digit { unit, digit } => Either::Right(cells_of(unit).map(move |&cell| Candidate { cell, digit })),
        }
    }
}

/// One deduction. It either places or eliminates.
///
/// A placement also takes the other digits from its cell, and its digit from the cell's peers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The rule that found it.
    pub technique: Technique,
    /// For a step of the matcher, the pattern that its Hall set is, if that has a name.
    pub pattern: Option<Technique>,
    /// The digits that it places.
    pub placements: Vec<Candidate>,
    /// The candidates that it removes.
    pub eliminations: Vec<Candidate>,
    /// Why it is right.
    pub witness: Witness,
}

/// The reason for a step, in a form that can be checked without knowing its technique.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Witness {
    /// The set has one candidate left.
    Single(Set),
    /// A Hall set. The bases need as many true candidates as the covers can hold, so unless a fin
    /// is true, every cover holds one of them.
    Cover {
        /// Disjoint sets that each have a true candidate.
        bases: Vec<Set>,
        /// As many sets again.
        covers: Vec<Set>,
        /// The candidates of the bases that lie in no cover.
        fins: Vec<Candidate>,
    },
    /// Strong links, each clashing with the next. The first start or the last end is true.
    Chain(Vec<Link>),
    /// Sets of two candidates that join two colours, so that exactly one colour is true.
    Colouring {
        /// A tree of such sets.
        links: Vec<Set>,
        /// The candidates of each colour.
        colours: [Vec<Candidate>; 2],
    },
    /// Four cells that cannot all take the two digits, since those could then be swapped.
    Rectangle {
        /// The corners, in reading order.
        cells: [usize; 4],
        /// The two digits.
        digits: [Digit; 2],
        /// Further sets that the argument needs.
        support: Vec<Set>,
    },
    /// Without this candidate every set would have two, and solutions would come in pairs.
    Grave(Candidate),
    /// With an eliminated candidate true, the cells of the sum could not make its total.
    Sum(Sum),
    /// With an eliminated candidate true, a clue could not hold.
    Clue {
        /// Its index in the grid's [clues](crate::Grid::clues). The grid's [rules](crate::Grid::rules) follow those.
        index: usize,
        /// The cells of the part of it that is meant, such as one pair of a zipper and its middle.
        cells: Vec<usize>,
    },
    /// An assumption that leads to a contradiction.
    Argument {
        /// The candidate that is supposed true.
        assumption: Candidate,
        /// What follows from it.
        steps: Vec<Step>,
        /// Where that ends.
        contradiction: Violator,
    },
    /// Only the name of the rule from outside the crate that made the step.
    Unchecked(String),
}

/// A strong link: if no candidate of `from` is true, one of `to` is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// One set that has just these candidates; or the cells of an almost locked set, which see
    /// each other and have one digit more than their number.
    pub sets: Vec<Set>,
    /// Candidates of one digit.
    pub from: Vec<Candidate>,
    /// Candidates of one digit.
    pub to: Vec<Candidate>,
}

/// A contradiction: all candidates of the bases lie in fewer covers. An empty set needs none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Violator {
    /// Disjoint sets that each need a true candidate.
    pub bases: Vec<Set>,
    /// Fewer sets.
    pub covers: Vec<Set>,
}

impl From<Set> for Violator {
    fn from(empty: Set) -> Self {
        Violator { bases: vec![empty], covers: Vec::new() }
    }
}

impl Step {
    /// The step that places the last candidate of `set`.
    pub(crate) fn single(set: Set, candidate: Candidate) -> Self {
        let technique = if matches!(set, Set::Cell(_)) { Technique::NakedSingle } else { Technique::HiddenSingle };
        Step { placements: vec![candidate], ..Step::eliminating(technique, Vec::new(), Witness::Single(set)) }
    }

    pub(crate) fn eliminating(technique: Technique, mut eliminations: Vec<Candidate>, witness: Witness) -> Self {
        eliminations.sort_unstable();
        eliminations.dedup();
        Step { technique, pattern: None, placements: Vec::new(), eliminations, witness }
    }

    /// The candidates that make up its pattern, in a position with these candidates.
    pub(crate) fn pattern_in(&self, layout: &Layout, candidates: &[DigitSet]) -> Vec<Candidate> {
        let removed: HashSet<_> = self.eliminations.iter().collect();
        let is_shown = |one: &Candidate| candidates[one.cell].contains(one.digit) && !removed.contains(one);
        self.witness.sets().into_iter().flat_map(|set| set.members(layout)).filter(is_shown).unique().collect()
    }

    /// The number of steps in it: 1, and for an argument all those inside.
    pub fn size(&self) -> usize {
        match &self.witness {
            Witness::Argument { steps, .. } => 1 + steps.iter().map(Step::size).sum::<usize>(),
            _ => 1,
        }
    }

    /// The number of removals and sets that it lists, with those of any steps inside.
    pub(crate) fn length(&self) -> usize {
        let inner = if let Witness::Argument { steps, .. } = &self.witness { &steps[..] } else { &[] };
        1 + self.eliminations.len() + self.witness.sets().len() + inner.iter().map(Step::length).sum::<usize>()
    }
}

impl Witness {
    /// A Hall set with no fins.
    pub(crate) fn cover(bases: impl IntoIterator<Item = Set>, covers: impl IntoIterator<Item = Set>) -> Self {
        Witness::Cover { bases: Vec::from_iter(bases), covers: Vec::from_iter(covers), fins: Vec::new() }
    }

    /// The sets whose candidates make up the pattern. An argument has none of its own.
    pub fn sets(&self) -> Vec<Set> {
        match self {
            Witness::Single(set) => vec![*set],
            Witness::Cover { bases: sets, .. } | Witness::Colouring { links: sets, .. } => sets.clone(),
            Witness::Chain(links) => links.iter().flat_map(|link| link.sets.iter().copied()).collect(),
            Witness::Rectangle { cells, support, .. } => {
                cells.iter().map(|&cell| Set::Cell(cell)).chain(support.clone()).collect()
            }
            Witness::Grave(candidate) => vec![Set::Cell(candidate.cell)],
            Witness::Sum(sum) => sum.cells().map(Set::Cell).collect(),
            Witness::Clue { cells, .. } => cells.iter().copied().map(Set::Cell).collect(),
            Witness::Argument { .. } | Witness::Unchecked(_) => Vec::new(),
        }
    }
}
