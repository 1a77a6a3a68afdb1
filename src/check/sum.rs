//! Witnesses that add up: the equation is derived again, and every way to fill it is tried.

use std::collections::{BTreeMap, HashSet};

use super::{Checked, Marks, require};
use crate::limit::{Budget, work};
use crate::model::{DigitSet, Sum};
use crate::step::Candidate;

/// No propagator handles a longer sum, and the search below recurses.
const LONGEST: usize = 512;

pub(super) fn rules_out(marks: &Marks, sum: &Sum, targets: &[Candidate], budget: &mut Budget) -> Checked {
    let terms = derive(marks, sum)?;
    for &target in targets {
        let digits = terms.iter().map(|&(cell, _)| marks.beside(target, cell)).collect();
        let mut fillings = Fillings { marks, terms: &terms, failed: HashSet::new(), budget };
        require!(!fillings.can_make(digits, sum.total)?, "the sum can be made with {}", marks.name(target));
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
    let stated = sum.inside.iter().map(|&cell| (cell, 1)).chain(sum.outside.iter().map(|&cell| (cell, -1)));
    require!(
        stated.clone().count() == signs.len() && stated.collect::<BTreeMap<_, _>>() == signs,
        "the units and cages leave other cells"
    );
    require!(total == sum.total, "the units and cages leave a total of {total}, not {}", sum.total);
    require!(signs.len() <= LONGEST, "the sum has too many cells");
    Ok(signs.into_iter().collect())
}

struct Fillings<'a, 'b> {
    marks: &'a Marks<'a>,
    terms: &'a [(usize, i64)],
    failed: HashSet<(Vec<DigitSet>, i64)>,
    budget: &'a mut Budget<'b>,
}

impl Fillings<'_, '_> {
    /// Whether the last terms, which may take these digits, can make `total`.
    fn can_make(&mut self, digits: Vec<DigitSet>, total: i64) -> Checked<bool> {
        let terms = &self.terms[self.terms.len() - digits.len()..];
        let Some((&(cell, sign), later)) = terms.split_first() else { return Ok(total == 0) };
        self.budget.spend(work::STORED_SET * (1 + digits.len()))?;
        let (mut least, mut most) = (0, 0);
        for (set, &(_, sign)) in digits.iter().zip(terms) {
            let values = || set.iter().map(|digit| sign * i64::from(digit));
            let Some((low, high)) = values().min().zip(values().max()) else { return Ok(false) };
            (least, most) = (least + low, most + high);
        }
        if !(least..=most).contains(&total) || !self.failed.insert((digits.clone(), total)) {
            return Ok(false);
        }
        for digit in digits[0].iter() {
            let left = |(&set, &(other, _)): (&DigitSet, &(usize, i64))| {
                set & self.marks.beside(Candidate { cell, digit }, other)
            };
            if self.can_make(digits[1..].iter().zip(later).map(left).collect(), total - sign * i64::from(digit))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
