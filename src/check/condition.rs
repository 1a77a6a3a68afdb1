//! Witnesses that cite a clue or a sum: every way to fill the cells is tried. A clue is judged by its own
//! conditions, and a sum is derived again.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::fillings::Fillings;
use super::{Checked, Marks, require};
use crate::limit::Budget;
use crate::model::Sum;
use crate::model::condition::Condition;
use crate::step::Candidate;

/// No propagator handles a longer sum, and the search recurses.
const LONGEST: usize = 512;

pub(super) fn clue(marks: &Marks, index: usize, cells: &[usize], targets: &[Candidate], mut budget: Budget) -> Checked {
    let cited = marks.layout().conditions_of(index).filter(|condition| condition.cells() == cells);
    let mut cited = cited.map(|condition| Fillings::new(marks, condition)).collect_vec();
    require!(!cited.is_empty(), "the puzzle has no such constraint on these cells");
    for &target in targets {
        let is_allowed =
            cited.iter_mut().try_fold(true, |so_far, own| Checked::Ok(so_far && own.allows(target, &mut budget)?))?;
        require!(!is_allowed, "{} allows {}", marks.layout().clue_name(index), marks.name(target));
    }
    Ok(())
}

pub(super) fn sum(marks: &Marks, sum: &Sum, targets: &[Candidate], mut budget: Budget) -> Checked {
    let condition = Condition::Sum(derive(marks, sum)?, sum.total);
    let mut fillings = Fillings::new(marks, &condition);
    for &target in targets {
        require!(!fillings.allows(target, &mut budget)?, "the sum can be made with {}", marks.name(target));
    }
    Ok(())
}

/// The cells that are left of the units less the cages, each with its sign.
fn derive(marks: &Marks, sum: &Sum) -> Checked<Vec<(usize, i64)>> {
    let (units, digits) = (marks.layout().units(), marks.layout().digits());
    let cage_sign = if sum.units.is_empty() { 1 } else { -1 };
    let (mut signs, mut total) = (BTreeMap::new(), 0);
    let full = sum.units.iter().map(|&unit| (unit, false));
    for (index, is_cage) in full.chain(sum.cages.iter().map(|&cage| (cage, true))) {
        require!(index < units.len(), "a unit of the sum is not in the puzzle");
        let unit = &units[index];
        let whole = (unit.cells.len() == digits).then_some((digits * (digits + 1) / 2) as i64);
        let (own, sign) = if is_cage { (unit.sum().map(i64::from), cage_sign) } else { (whole, 1) };
        total += sign * own.ok_or_else(|| format!("nothing says what {unit} adds up to"))?;
        unit.cells.iter().for_each(|&cell| *signs.entry(cell).or_insert(0) += sign);
    }
    signs.retain(|_, sign| *sign != 0);
    let is_same = sum.terms().count() == signs.len() && sum.terms().collect::<BTreeMap<_, _>>() == signs;
    require!(is_same, "the units and cages leave other cells");
    require!(total == sum.total, "the units and cages leave a total of {total}, not {}", sum.total);
    require!(signs.len() <= LONGEST, "the sum has too many cells");
    Ok(signs.into_iter().collect())
}
