//! Witnesses that cite a clue: every way to fill its cells is tried against its definition.

use itertools::Itertools;

use super::{Checked, Marks, require};
use crate::limit::{Budget, work};
use crate::model::DigitSet;
use crate::model::clue::Description;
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
    // A definition does not see that two positions are one cell, until that has its digit.
    let repeats = cells.iter().counts();
    let order = (0..cells.len()).unique_by(|&at| cells[at]).sorted_by_key(|&at| repeats[&cells[at]] == 1).collect_vec();
    let mut search = ClueSearch { marks, clue: clues[index].description(), cells, budget };
    for &target in targets {
        let digits = cells.iter().map(|&cell| marks.beside(target, cell)).collect_vec();
        require!(
            !search.can_hold(&digits, &order)?,
            "{} allows {}",
            marks.layout().clue_name(index),
            marks.name(target)
        );
    }
    Ok(())
}

struct ClueSearch<'a, 'b> {
    marks: &'a Marks<'a>,
    clue: &'a dyn Description,
    cells: &'a [usize],
    budget: &'a mut Budget<'b>,
}

impl ClueSearch<'_, '_> {
    /// Whether some choice among `digits` satisfies the clue and the units. Only the `open` positions may have several.
    fn can_hold(&mut self, digits: &[DigitSet], open: &[usize]) -> Checked<bool> {
        self.budget.spend(work::LIST * digits.len())?;
        if digits.contains(&DigitSet::EMPTY) || !self.clue.may_hold(digits) {
            return Ok(false);
        }
        let Some((&at, rest)) = open.split_first() else {
            return Ok(self.clue.holds(&digits.iter().flat_map(|set| set.iter()).collect_vec()));
        };
        for chosen in digits[at].iter().map(|digit| Candidate { cell: self.cells[at], digit }) {
            let left = self.cells.iter().zip(digits).map(|(&cell, &set)| set & self.marks.beside(chosen, cell));
            if self.can_hold(&left.collect_vec(), rest)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
