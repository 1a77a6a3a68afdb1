//! Witnesses that assume one solution, and the plain search that confirms the assumption.

use itertools::{Itertools, iproduct};

use super::{Checked, Marks, require};
use crate::limit::{Budget, work};
use crate::model::{Digit, DigitSet, Puzzle};
use crate::step::{Candidate, Set};

/// Each target, if true, must leave the corners no way to be anything but the two digits. Those
/// could then be swapped for a second solution.
pub(super) fn rectangle(
    marks: &Marks,
    cells: [usize; 4],
    digits: [Digit; 2],
    support: &[Set],
    targets: &[Candidate],
    budget: &mut Budget,
) -> Checked {
    let layout = marks.layout();
    let sets = cells.map(Set::Cell).into_iter().chain(support.iter().copied());
    let sets = sets.map(|set| marks.base(set)).collect::<Checked<Vec<_>>>()?;
    require!(cells.iter().all_unique() && digits[0] != digits[1], "a rectangle has four cells and two digits");
    require!(cells.iter().all(|&cell| marks.puzzle.givens()[cell] == 0), "a corner of the rectangle is a given");
    for unit in cells.iter().flat_map(|&cell| layout.units_of(cell)) {
        let corners = cells.iter().filter(|cell| layout.units()[unit].cells.contains(cell)).count();
        require!(corners == 2, "{} does not hold two corners, so the digits cannot be swapped", layout.units()[unit]);
    }
    for &target in targets {
        let escapes = |chosen: &[Candidate]| chosen[1..=4].iter().any(|corner| !digits.contains(&corner.digit));
        let can_escape = any_choice(marks, &sets, &mut vec![target], &escapes, budget)?;
        require!(!can_escape, "{} does not force the rectangle", marks.name(target));
    }
    Ok(())
}

/// Whether `chosen` extends, by a candidate from each set and with no clash, to something wanted.
fn any_choice(
    marks: &Marks,
    sets: &[Vec<Candidate>],
    chosen: &mut Vec<Candidate>,
    wanted: &dyn Fn(&[Candidate]) -> bool,
    budget: &mut Budget,
) -> Checked<bool> {
    require!(chosen.len() < 64, "the rectangle has too much support");
    let Some((set, rest)) = sets.split_first() else { return Ok(wanted(chosen)) };
    for &member in set {
        budget.spend(work::COMPARISON * chosen.len())?;
        if !chosen.iter().any(|&other| marks.clash(member, other)) {
            chosen.push(member);
            if any_choice(marks, rest, chosen, wanted, budget)? {
                return Ok(true);
            }
            chosen.pop();
        }
    }
    Ok(false)
}

/// Without `extra`, each open cell must have two candidates and each unit's digit two places or
/// none. The other choice in every cell would then turn one solution into another.
pub(super) fn grave(marks: &Marks, extra: Candidate) -> Checked {
    marks.require_present([&extra])?;
    let layout = marks.layout();
    let cells = (0..layout.cells()).filter(|&cell| !marks.is_placed(cell)).map(Set::Cell);
    let digits = iproduct!(0..layout.units().len(), DigitSet::up_to(layout.digits()).iter())
        .map(|(unit, digit)| Set::Digit { unit, digit });
    for set in cells.chain(digits) {
        let left =
            marks.base(set)?.into_iter().filter(|&member| member != extra && !marks.is_placed(member.cell)).count();
        let is_paired = left == 2 || (left == 0 && matches!(set, Set::Digit { .. }));
        require!(is_paired, "{} has {left} candidates besides the extra one", marks.set_name(set));
    }
    require!(!marks.is_placed(extra.cell), "{} is placed already", marks.name(extra));
    Ok(())
}

/// Plain backtracking on the givens alone, always in the set with the fewest candidates.
pub(super) fn has_two_solutions(puzzle: &Puzzle, budget: &mut Budget) -> Checked<bool> {
    let layout = puzzle.layout();
    let all = DigitSet::up_to(layout.digits());
    let domains = puzzle.givens().iter().map(|&given| if given == 0 { all } else { [given].into() });
    let digits = (0..layout.full_units().len())
        .flat_map(|unit| layout.digits_of(unit).iter().map(move |digit| Set::Digit { unit, digit }));
    let sets = (0..layout.cells()).map(Set::Cell).chain(digits).collect_vec();
    let mut stack = vec![Marks::with_domains(puzzle, domains.collect())];
    let mut solutions = 0;
    while let Some(marks) = stack.pop() {
        let mut tightest: Option<Vec<Candidate>> = None;
        for &set in &sets {
            budget.spend(layout.digits())?;
            let members = marks.members(set)?;
            let is_settled = members.iter().any(|member| marks.is_placed(member.cell));
            let is_tighter = !is_settled && tightest.as_ref().is_none_or(|best| members.len() < best.len());
            if is_tighter && tightest.insert(members).len() <= 1 {
                break;
            }
        }
        solutions += usize::from(tightest.is_none());
        if solutions == 2 {
            return Ok(true);
        }
        for member in tightest.unwrap_or_default() {
            // A copy is charged by its bytes, so the budget also bounds the stack's memory.
            budget.spend(work::COMPARISON * layout.cells())?;
            stack.push(marks.clone());
            stack.last_mut().into_iter().for_each(|next| next.place(member));
        }
    }
    Ok(false)
}
