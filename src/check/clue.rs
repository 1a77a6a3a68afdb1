//! Witnesses that cite a clue: every way to fill its cells is tried against its definition.

use itertools::Itertools;

use super::{Checked, Marks, require};
use crate::limit::{Budget, work};
use crate::model::DigitSet;
use crate::model::clue::Definition;
use crate::step::Candidate;

pub(super) fn rules_out(
    marks: &Marks,
    index: usize,
    cells: &[usize],
    targets: &[Candidate],
    budget: &mut Budget,
) -> Checked {
    let clues = marks.layout().clues();
    require!(
        index < clues.len() && marks.layout().cells_of_clue(index) == cells,
        "the puzzle has no such constraint on these cells"
    );
    let clue = clues[index].definition();
    for &target in targets {
        let digits = cells.iter().map(|&cell| marks.beside(target, cell)).collect_vec();
        require!(!can_hold(marks, clue, cells, &digits, 0, budget)?, "{} allows {}", clue.name(), marks.name(target));
    }
    Ok(())
}

/// Whether some choice among `digits` satisfies the clue and the units. The first `chosen` cells have their digit.
fn can_hold(
    marks: &Marks,
    clue: &dyn Definition,
    cells: &[usize],
    digits: &[DigitSet],
    chosen: usize,
    budget: &mut Budget,
) -> Checked<bool> {
    budget.spend(work::LIST * cells.len())?;
    if digits.contains(&DigitSet::EMPTY) || !clue.may_hold(digits) {
        return Ok(false);
    }
    let Some(&cell) = cells.get(chosen) else {
        return Ok(clue.holds(&digits.iter().flat_map(|set| set.iter()).collect_vec()));
    };
    for digit in digits[chosen].iter() {
        let left = cells.iter().zip(digits).map(|(&other, &set)| set & marks.beside(Candidate { cell, digit }, other));
        if can_hold(marks, clue, cells, &left.collect_vec(), chosen + 1, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}
