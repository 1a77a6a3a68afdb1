//! Witnesses that add up: the equation is derived again, and every way to fill it is tried.

use std::collections::BTreeMap;

use super::fillings::Fillings;
use super::{Checked, Marks, require};
use crate::limit::Budget;
use crate::model::Sum;
use crate::model::condition::Condition;
use crate::step::Candidate;

/// No propagator handles a longer sum, and the search recurses.
const LONGEST: usize = 512;

pub(super) fn rules_out(marks: &Marks, sum: &Sum, targets: &[Candidate], budget: &mut Budget) -> Checked {
    let condition = Condition::Sum(derive(marks, sum)?, sum.total);
    let mut fillings = Fillings::new(marks, &condition);
    for &target in targets {
        require!(!fillings.allows(target, budget)?, "the sum can be made with {}", marks.name(target));
    }
    Ok(())
}

/// The cells that are left of the units less the cages, each with its sign.
fn derive(marks: &Marks, sum: &Sum) -> Checked<Vec<(usize, i64)>> {
    let (units, digits) = (marks.layout().units(), marks.layout().digits());
    let cage_sign = if sum.units.is_empty() { 1 } else { -1 };
    let (mut signs, mut total) = (BTreeMap::new(), 0);
    for (index, is_cage) in
        sum.units.iter().map(|&unit| (unit, false)).chain(sum.cages.iter().map(|&cage| (cage, true)))
    {
        require!(index < units.len(), "a unit of the sum is not in the puzzle");
        let unit = &units[index];
        let own = if is_cage {
            unit.sum().map(i64::from)
        } else {
            (unit.cells.len() == digits).then_some((digits * (digits + 1) / 2) as i64)
        };
        require!(own.is_some(), "nothing says what {unit} adds up to");
        let sign = if is_cage { cage_sign } else { 1 };
        total += sign * own.unwrap_or(0);
        unit.cells.iter().for_each(|&cell| *signs.entry(cell).or_insert(0) += sign);
    }
    signs.retain(|_, sign| *sign != 0);
    require!(
        sum.terms().count() == signs.len() && sum.terms().collect::<BTreeMap<_, _>>() == signs,
        "the units and cages leave other cells"
    );
    require!(total == sum.total, "the units and cages leave a total of {total}, not {}", sum.total);
    require!(signs.len() <= LONGEST, "the sum has too many cells");
    Ok(signs.into_iter().collect())
}
