//! What a puzzle needs of a format.

use itertools::Itertools;

use super::Target::{self, *};
use crate::model::{BoxShape, Puzzle, Rule};

/// Whether its pencil marks say more than its givens.
pub(super) fn has_marks(puzzle: &Puzzle) -> bool {
    let size = |cell: usize| if puzzle.givens()[cell] == 0 { puzzle.layout().digits() } else { 1 };
    puzzle.marks().is_some() && (0..puzzle.givens().len()).any(|cell| puzzle.domain(cell).len() != size(cell))
}

/// Names the first thing that `target`, which does not hold every rule, would lose.
pub(super) fn check(target: Target, puzzle: &Puzzle) -> Result<(), String> {
    let grid = puzzle.layout().grid().ok_or("a model")?;
    let (extras, side, is_rich) = (grid.extras(), grid.side(), matches!(target, FPuzzles | FPuzzlesLink));
    let is_latin = grid.rules().contains(&Rule::Latin);
    let holds = |rule: &&Rule| match rule {
        Rule::Latin => matches!(target, Pls | Xcsp3),
        Rule::Diagonal => target == Killer,
        _ => false,
    };
    if let Some(rule) = grid.rules().iter().find(|rule| !is_rich && !holds(rule)) {
        return Err(format!("the rule {rule}"));
    }
    let lost = [
        ("regions", !extras.regions.is_empty() && !is_rich),
        ("overlapping grids", !extras.subgrids.is_empty() && target != Samurai),
        ("extra units", !extras.units.is_empty() && !is_rich),
        ("cages", !extras.cages.is_empty() && !is_rich && !matches!(target, Killer | KillerShort)),
        ("pencil marks", has_marks(puzzle) && !is_rich && !matches!(target, Line | Pencilmarks)),
        ("a cell with no candidate", (0..grid.cells()).any(|cell| puzzle.domain(cell).is_empty()) && target != Line),
        ("givens", matches!(target, Killer | KillerShort) && puzzle.givens().iter().any(|&given| given != 0)),
        ("boxes", matches!(target, Pls | Xcsp3) && !is_latin),
        ("boxes that are not square", target == LloydAmos && side.isqrt().pow(2) != side),
        ("boxes of this shape", !is_rich && target != Killer && !is_latin && grid.boxes() != BoxShape::for_side(side)),
        ("a side other than 9", side != 9 && matches!(target, OpenSudoku | KillerShort | Samurai)),
    ];
    lost.into_iter().find(|&(_, is_lost)| is_lost).map_or(Ok(()), |(what, _)| Err(what.into()))
}

/// Whether two puzzles have the same candidates, units and sums.
pub(super) fn are_alike(a: &Puzzle, b: &Puzzle) -> bool {
    let units = |puzzle: &Puzzle| {
        let units =
            puzzle.layout().units().iter().map(|unit| (unit.cells.iter().copied().sorted().collect_vec(), unit.sum()));
        units.filter(|(cells, sum)| cells.len() > 1 || sum.is_some()).sorted().dedup().collect_vec()
    };
    a.givens().len() == b.givens().len()
        && (0..a.givens().len()).all(|cell| a.domain(cell) == b.domain(cell))
        && (a.layout().grid() == b.layout().grid() || units(a) == units(b))
}
