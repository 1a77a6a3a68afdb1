//! Contradictions, conflicts, ratings and Hall sets in words.

use std::fmt::Display;

use itertools::Itertools;

use super::claim;
use super::text::{cell_names, list};
use crate::graph::{HallKind, HallSet, PermutationGraph};
use crate::model::{Digit, Puzzle};
use crate::rate::Rated;
use crate::scheme::{Contradiction, Proof};
use crate::solve::{Conflict, Culprit, Improper};

impl Contradiction {
    /// The reason in words, such as "in box 8, the digits 1, 5 and 6 fit only r8c5 and r9c5".
    pub fn describe(&self, puzzle: &Puzzle) -> String {
        let layout = puzzle.layout();
        let noun = if layout.grid().is_some() { "digit" } else { "value" };
        let unit_name = |&unit: &usize| layout.units()[unit].to_string();
        let digit_name = |unit: usize, digit| puzzle.digit_name(layout.units()[unit].cells[0], digit);
        let reason = match &self.proof {
            Proof::Search => return "a complete search found no solution".into(),
            Proof::Clash { unit, cells, digit } => {
                let digit = puzzle.digit_name(cells[0], *digit);
                format!("{} both hold {digit} in {}", list(&cell_names(layout, *cells)), unit_name(unit))
            }
            Proof::Sum(sum) => format!("{}, which cannot be", claim::of_sum(layout, sum)),
            Proof::Clue { index, cells } => format!("{}, which cannot be", claim::of_clue(layout, *index, cells)),
            Proof::EmptyCell(cell) => format!("{} has no candidate", layout.cell_name(*cell)),
            Proof::Hall { unit, kind, cells, digits } => {
                let cells = cell_names(layout, cells.iter().copied());
                let digits: Vec<_> = digits.iter().map(|&digit| digit_name(*unit, digit)).collect();
                format!("in {}, {}", unit_name(unit), confinement(*kind, &cells, &digits, noun))
            }
            Proof::Confined { digit, units, within } => {
                let names = |units: &[usize]| list(&units.iter().map(unit_name).collect::<Vec<_>>());
                let digit = digit_name(units[0], *digit);
                match within[..] {
                    [] => format!("{} has no place for {digit}", names(units)),
                    _ => format!("{} each need a {digit}, but have it only in {}", names(units), names(within)),
                }
            }
        };
        super::printable(&if self.derived { format!("after propagation, {reason}") } else { reason })
    }
}

/// A Hall set or violator in words, such as "cell 1 and cell 2 hold only the values 1 and 2".
/// `name` is what to call a cell.
pub fn hall_set<C, V: Display>(graph: &PermutationGraph<C, V>, set: &HallSet, name: impl Fn(&C) -> String) -> String {
    let cells: Vec<_> = set.cells.ones().map(|cell| name(&graph.cells()[cell])).collect();
    let values: Vec<_> = set.values.ones().map(|value| graph.values()[value].to_string()).collect();
    super::printable(&confinement(set.kind, &cells, &values, "value"))
}

fn confinement(kind: HallKind, cells: &[String], values: &[String], noun: &str) -> String {
    let ending = |one: bool| if one { "s" } else { "" };
    let named = format!("the {noun}{} {}", ending(values.len() != 1), list(values));
    match kind {
        HallKind::Chain if values.is_empty() => format!("{} has no candidate", list(cells)),
        HallKind::Chain => format!("{} hold{} only {named}", list(cells), ending(cells.len() == 1)),
        HallKind::Pile if cells.is_empty() => format!("{named} fits no cell"),
        HallKind::Pile => format!("{named} fit{} only {}", ending(values.len() == 1), list(cells)),
    }
}

impl Conflict {
    /// The set in words, such as "5 in r1c1, 5 in r9c9 and the main diagonal".
    pub fn describe(&self, puzzle: &Puzzle) -> String {
        let layout = puzzle.layout();
        let name = |culprit: &Culprit| match *culprit {
            Culprit::Given(cell) => {
                format!("{} in {}", puzzle.digit_name(cell, puzzle.givens()[cell]), layout.cell_name(cell))
            }
            Culprit::Marks(cell) => format!("the candidates of {}", layout.cell_name(cell)),
            Culprit::Unit(unit) => layout.units()[unit].to_string(),
            Culprit::Clue(clue) => layout.clue_name(clue),
            Culprit::Rule(rule) => format!("the rule {rule}"),
        };
        let cell = |culprit: &&Culprit| culprit_cell(culprit).unwrap_or(usize::MAX);
        let names: Vec<_> = self.culprits.iter().sorted_by_key(cell).map(name).collect();
        super::printable(&match (&names[..], self.is_minimal) {
            ([], _) => "the rows, columns and regions allow no solution by themselves".into(),
            ([only], true) => format!("the conflict is {only} alone"),
            (_, true) => format!("a minimal conflict is {}", list(&names)),
            (_, false) if names.len() > 30 => {
                format!("{} clues and rules conflict; no smaller set was found in time", names.len())
            }
            (_, false) => format!("a conflict, perhaps not minimal, is {}", list(&names)),
        })
    }
}

pub(super) fn culprit_cell(culprit: &Culprit) -> Option<usize> {
    if let Culprit::Given(cell) | Culprit::Marks(cell) = *culprit { Some(cell) } else { None }
}

impl Improper {
    /// The reason in words, with the contradiction or with where two solutions differ.
    pub fn describe(&self, puzzle: &Puzzle) -> String {
        match self {
            Improper::Multiple([a, b]) => {
                format!("{self}; two differ at {}", differences(puzzle, a.digits(), b.digits()))
            }
            Improper::Unsatisfiable(contradiction) => contradiction.describe(puzzle),
            Improper::Unknown(stop) => stop.to_string(),
        }
    }
}

impl Rated {
    /// The rating in words, such as "3.2, hard: the hardest step is an X-wing".
    pub fn describe(self) -> String {
        match self {
            Rated::At(rating) => format!("{self}, {}: the hardest step is {}", rating.tier(), rating.words()),
            Rated::Above(rating) => format!("{self}, {}: the ladder for this size does not finish it", rating.tier()),
        }
    }
}

/// The cells where two grids differ.
pub(crate) fn differing(a: &[Digit], b: &[Digit]) -> Vec<usize> {
    a.iter().zip(b).positions(|(a, b)| a != b).collect()
}

/// "r1c1 (2 or 7) and r1c2 (7 or 2)": the first few cells where two solutions differ.
pub fn differences(puzzle: &Puzzle, a: &[Digit], b: &[Digit]) -> String {
    let cells = differing(a, b);
    let choice = |&cell: &usize| {
        let [one, other] = [a, b].map(|digits| puzzle.digit_name(cell, digits[cell]));
        format!("{} ({one} or {other})", puzzle.layout().cell_name(cell))
    };
    let mut shown: Vec<_> = cells.iter().take(12).map(choice).collect();
    shown.extend((cells.len() > 12).then(|| format!("{} more cells", cells.len() - 12)));
    super::printable(&list(&shown))
}
