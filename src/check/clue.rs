//! Witnesses that cite a clue: every way to fill the cells is tried against the clue's own conditions.

use itertools::Itertools;

use super::fillings::Fillings;
use super::{Checked, Marks, require};
use crate::limit::Budget;
use crate::step::Candidate;

pub(super) fn rules_out(
    marks: &Marks,
    index: usize,
    cells: &[usize],
    targets: &[Candidate],
    budget: &mut Budget,
) -> Checked {
    let cited = marks.layout().conditions_of(index).filter(|condition| condition.cells() == cells);
    let mut cited = cited.map(|condition| Fillings::new(marks, condition)).collect_vec();
    require!(!cited.is_empty(), "the puzzle has no such constraint on these cells");
    for &target in targets {
        let is_allowed =
            cited.iter_mut().try_fold(true, |so_far, own| Checked::Ok(so_far && own.allows(target, budget)?))?;
        require!(!is_allowed, "{} allows {}", marks.layout().clue_name(index), marks.name(target));
    }
    Ok(())
}
