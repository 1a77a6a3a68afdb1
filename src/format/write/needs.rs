//! What a puzzle needs of a format.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

use crate::format::json::fpuzzles;
use crate::model::primitive::Primitive;
use crate::model::{BoxShape, Extras, Grid, Puzzle, Rule};

/// Whether its pencil marks say more than its givens.
pub(super) fn has_marks(puzzle: &Puzzle) -> bool {
    let size = |cell: usize| if puzzle.givens()[cell] == 0 { puzzle.layout().digits() } else { 1 };
    puzzle.marks().is_some() && (0..puzzle.givens().len()).any(|cell| puzzle.domain(cell).len() != size(cell))
}

/// What some formats hold and others do not. Each displays as the words of a refusal.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Feature {
    Latin,
    Diagonals,
    OtherRules,
    /// The clues that f-puzzles has.
    Clues,
    Regions,
    #[strum(to_string = "overlapping grids")]
    Subgrids,
    #[strum(to_string = "extra units")]
    ExtraUnits,
    Cages,
    #[strum(to_string = "pencil marks")]
    Marks,
    #[strum(to_string = "a cell with no candidate")]
    EmptyCells,
    Givens,
    Boxes,
    #[strum(to_string = "boxes that are not square")]
    OblongBoxes,
    #[strum(to_string = "boxes of this shape")]
    OtherBoxes,
    #[strum(to_string = "a side other than 9")]
    OtherSides,
}

use Feature::*;

/// Names the first thing that a format would lose, if it `holds` only these.
pub(super) fn check(holds: &[Feature], puzzle: &Puzzle, grid: &Grid) -> Result<(), String> {
    let Extras { regions, subgrids, units, cages } = grid.extras();
    let (side, is_latin) = (grid.side(), grid.rules().contains(&Rule::Latin));
    let feature = |rule: &Rule| match rule {
        Rule::Latin => Latin,
        Rule::Diagonal => Diagonals,
        _ => OtherRules,
    };
    if let Some(rule) = grid.rules().iter().find(|rule| !holds.contains(&feature(rule))) {
        return Err(format!("the rule {rule}"));
    }
    for (index, clue) in grid.clues().iter().enumerate() {
        let held = if holds.contains(&Clues) { fpuzzles::entries(clue, grid) } else { Err("") };
        held.map_err(|why| puzzle.layout().clue_name(index) + why)?;
    }
    let needs = [
        (Regions, !regions.is_empty()),
        (Subgrids, !subgrids.is_empty()),
        (ExtraUnits, !units.is_empty()),
        (Cages, !cages.is_empty()),
        (Marks, has_marks(puzzle)),
        (EmptyCells, (0..grid.cells()).any(|cell| puzzle.domain(cell).is_empty())),
        (Givens, puzzle.givens().iter().any(|&given| given != 0)),
        (Boxes, !is_latin),
        (OblongBoxes, side.isqrt().pow(2) != side),
        (OtherBoxes, !is_latin && grid.boxes() != BoxShape::for_side(side)),
        (OtherSides, side != 9),
    ];
    let lost = needs.into_iter().find(|(feature, is_needed)| *is_needed && !holds.contains(feature));
    lost.map_or(Ok(()), |(feature, _)| Err(feature.to_string()))
}

/// Whether two puzzles have the same candidates, units, sums and other clues.
pub(super) fn are_alike(a: &Puzzle, b: &Puzzle) -> bool {
    let units = |puzzle: &Puzzle| {
        let units =
            puzzle.layout().units().iter().map(|unit| (unit.cells.iter().copied().sorted().collect_vec(), unit.sum()));
        units.filter(|(cells, sum)| cells.len() > 1 || sum.is_some()).sorted().dedup().collect_vec()
    };
    // A format may split a clue or join several, so what they come to is compared.
    let hasher = RandomState::new();
    let meaning = |primitive: &Primitive| match primitive {
        Primitive::Linear(sum) => {
            hasher.hash_one((sum.terms.iter().map(|term| (term.cell, term.weight)).sorted().collect_vec(), sum.total))
        }
        Primitive::Table(table) => hasher.hash_one(table),
        Primitive::Diagram(diagram) => hasher.hash_one((&diagram.cells, &diagram.nodes)),
    };
    let clues = |puzzle: &Puzzle| {
        let primitives = puzzle.layout().primitives();
        primitives.of_other_clues().map(|index| meaning(&primitives[index])).collect::<HashSet<_>>()
    };
    a.givens().len() == b.givens().len()
        && (0..a.givens().len()).all(|cell| a.domain(cell) == b.domain(cell))
        && (a.layout().grid() == b.layout().grid() || (units(a) == units(b) && clues(a) == clues(b)))
}
