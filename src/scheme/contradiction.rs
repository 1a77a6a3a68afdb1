//! Why a puzzle has no solution, in the most direct terms that propagation can give.

use std::cell::LazyCell;

use itertools::Itertools;

use super::primitives::Removals;
use crate::bits::{Mask, Wide, with_mask};
use crate::graph::{HallKind, PermutationGraph};
use crate::limit::Budget;
use crate::model::primitive::Source;
use crate::model::{Digit, DigitSet, Layout, Puzzle, Sum, Unit};
use crate::pattern::Position;
use crate::propagate::{Failure, Halt, Matcher, Propagation, Strength};
use crate::step::{Set, Violator};
use crate::{reference, state};

/// Why a puzzle has no solution. [`describe`](Self::describe) puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// What is wrong.
    pub proof: Proof,
    /// Whether it shows only after deductions, and not in the givens and their peers.
    pub derived: bool,
}

/// What is wrong with a position. Cells and units are indices into the puzzle's layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Two cells of a unit hold the same digit.
    Clash {
        /// The unit.
        unit: usize,
        /// The two cells.
        cells: [usize; 2],
        /// Their digit.
        digit: Digit,
    },
    /// This cell has no candidate.
    EmptyCell(usize),
    /// In a unit, some cells have too few digits (a chain), or some digits too few cells (a pile).
    Hall {
        /// The unit.
        unit: usize,
        /// Which side is too large.
        kind: HallKind,
        /// The cells.
        cells: Vec<usize>,
        /// The digits.
        digits: Vec<Digit>,
    },
    /// Some units each need a digit, and have it only within fewer other units.
    Confined {
        /// The digit.
        digit: Digit,
        /// The units that need it.
        units: Vec<usize>,
        /// The units that hold all their places for it.
        within: Vec<usize>,
    },
    /// The cells of this sum cannot make its total.
    Sum(Box<Sum>),
    /// A part of a clue or rule cannot hold. It is named as in [`Witness::Clue`](crate::step::Witness::Clue).
    Clue {
        /// The clue.
        index: usize,
        /// The cells of the part.
        cells: Vec<usize>,
    },
    /// Propagation shows nothing, but a complete search found no solution.
    Search,
}

impl From<&Violator> for Proof {
    fn from(Violator { bases, covers }: &Violator) -> Self {
        let cells = bases.iter().chain(covers).filter_map(Set::cell).collect_vec();
        let parts = |set: &Set| if let Set::Digit { unit, digit } = *set { Some((unit, digit)) } else { None };
        let digit_sets = |sets: &[Set]| -> (Vec<usize>, Vec<Digit>) { sets.iter().filter_map(parts).unzip() };
        match (digit_sets(bases), digit_sets(covers), &cells[..]) {
            (_, (units, digits), &[a, b]) if units.len() == 1 => {
                Proof::Clash { unit: units[0], cells: [a, b], digit: digits[0] }
            }
            ((units, digits), (within, _), []) if !units.is_empty() && !within.is_empty() => {
                Proof::Confined { digit: digits[0], units, within }
            }
            ((units, digits), ..) if !units.is_empty() => {
                Proof::Hall { unit: units[0], kind: HallKind::Pile, cells, digits }
            }
            (_, (units, digits), _) if !units.is_empty() => {
                Proof::Hall { unit: units[0], kind: HallKind::Chain, cells, digits }
            }
            _ => cells.first().map_or(Proof::Search, |&cell| Proof::EmptyCell(cell)),
        }
    }
}

/// Finds the reason for a puzzle that is known to have no solution.
pub(crate) fn diagnose(puzzle: &Puzzle, strength: Strength, budget: &Budget) -> Contradiction {
    with_mask!(puzzle.layout().digits(), M => diagnose_with::<M>(puzzle, strength, budget))
}

fn diagnose_with<M: Mask>(puzzle: &Puzzle, strength: Strength, budget: &Budget) -> Contradiction {
    let layout = puzzle.layout();
    let mut propagation = Propagation::<M>::new(layout, state::opening(puzzle), strength, budget);
    if let Some(proof) = evident(layout, &propagation.state().digit_sets(), puzzle) {
        return Contradiction { proof, derived: false };
    }
    let proof = match propagation.run() {
        Err(Halt::Failure(failure)) => witness(layout, &propagation.state().digit_sets(), failure),
        _ => None,
    };
    Contradiction { proof: proof.unwrap_or(Proof::Search), derived: true }
}

/// A contradiction that needs no deduction: a clash, an empty cell, an unmatchable unit or a
/// primitive that cannot hold.
fn evident(layout: &Layout, candidates: &[DigitSet], puzzle: &Puzzle) -> Option<Proof> {
    let clash = layout.units().iter().enumerate().find_map(|(index, unit)| {
        let mut holder = vec![None; layout.digits() + 1];
        unit.cells.iter().find_map(|&cell| {
            let digit = puzzle.domain(cell).single()?;
            let first = holder[usize::from(digit)].replace(cell)?;
            Some(Proof::Clash { unit: index, cells: [first, cell], digit })
        })
    });
    let empty_cell = || candidates.iter().position(|set| set.is_empty()).map(Failure::Cell);
    let unmatchable_unit = || {
        let mut matcher = Matcher::new(layout.digits());
        let sets = |unit: &Unit| unit.cells.iter().map(|&cell| candidates[cell]).collect_vec();
        layout.units().iter().position(|unit| !matcher.prune(&mut sets(unit))).map(Failure::Unit)
    };
    let broken_primitive = || {
        let (position, mut removals) = (LazyCell::new(|| Position::<Wide>::new(puzzle)), Removals::new(layout));
        layout.primitives().all().find(|&index| !removals.prune(None, &position, index).holds).map(Failure::Primitive)
    };
    clash.or_else(|| witness(layout, candidates, empty_cell().or_else(unmatchable_unit).or_else(broken_primitive)?))
}

fn witness(layout: &Layout, candidates: &[DigitSet], failure: Failure) -> Option<Proof> {
    Some(match failure {
        Failure::Cell(cell) => Proof::EmptyCell(cell),
        Failure::Primitive(index) => match layout.primitives().source(index) {
            Source::Presolve => Proof::Search,
            Source::Sum(sum) => Proof::Sum(sum.clone().into()),
            &Source::Condition(index) => {
                let (index, condition) = &layout.conditions()[index];
                Proof::Clue { index: *index, cells: condition.cells() }
            }
        },
        Failure::Place { unit, digit } => {
            Proof::Hall { unit, kind: HallKind::Pile, cells: Vec::new(), digits: vec![digit] }
        }
        Failure::Unit(unit) => {
            let (kind, cells, digits) = violator(&reference::unit_graph(layout, candidates, unit))?;
            Proof::Hall { unit, kind, cells, digits }
        }
        Failure::View { view, digit } => {
            let graph = reference::view_graph(layout, candidates, &layout.views()[view], digit);
            let ((HallKind::Chain, units, within) | (HallKind::Pile, within, units)) = violator(&graph)?;
            Proof::Confined { digit, units, within }
        }
    })
}

fn violator<C: Copy, V: Copy>(graph: &PermutationGraph<C, V>) -> Option<(HallKind, Vec<C>, Vec<V>)> {
    let set = graph.violator()?;
    let cells = set.cells.ones().map(|cell| graph.cells()[cell]).collect();
    Some((set.kind, cells, set.values.ones().map(|value| graph.values()[value]).collect()))
}
