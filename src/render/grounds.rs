//! Why a clue removes digits, as a solver would say it: what its other cells hold, and the bounds that follow.

use itertools::Either::{Left, Right};
use itertools::Itertools;

use super::text::{cell_names, list};
use crate::bits::{Mask, Wide};
use crate::digit;
use crate::model::condition::{Condition, Relation};
use crate::model::{DigitSet, Layout, Puzzle};
use crate::step::Candidate;

/// More facts than these would bury the step.
const MOST_FACTS: usize = 3;

/// What leads from a condition's demand up to the words "remove …", such as ". As r1c2 is 7 or 8,".
pub(super) fn lead(puzzle: &Puzzle, condition: &Condition, candidates: &[Wide], removals: &[Candidate]) -> String {
    let is_lonely = |&gone: &Candidate| has_no_partner(puzzle.layout(), condition, gone);
    if removals.iter().all(is_lonely) {
        let digits = removals.iter().map(|gone| gone.digit).collect();
        return format!(". No digit goes with {}, so", choice(puzzle, digits));
    }
    let losses = removals.chunk_by(|a, b| a.cell == b.cell);
    let losses = losses.map(|own| (own[0].cell, own.iter().map(|gone| gone.digit).collect::<DigitSet>())).collect_vec();
    let loses = |cell: usize| losses.iter().any(|&(other, _)| other == cell);
    let (own, all) = (|cell: usize| DigitSet::from_mask(candidates[cell]), DigitSet::up_to(puzzle.layout().digits()));
    // A cell that loses digits is a cause only of what another loses.
    let is_cause = |&cell: &usize| match condition {
        Condition::Pairs(pairs) => pairs.iter().any(|&([a, b], _)| (a == cell && loses(b)) || (b == cell && loses(a))),
        _ => losses.len() > 1 || !loses(cell),
    };
    let causes = condition.cells().into_iter().filter(is_cause).filter(|&cell| own(cell) != all);
    let mut premises = facts(puzzle, causes.map(|cell| (cell, own(cell))));
    let fits = premises.len() <= MOST_FACTS;
    premises.extend(differing(puzzle, condition, candidates, removals));
    premises.retain(|_| fits);
    let bounds: Option<Vec<_>> =
        losses.iter().map(|&(cell, lost)| Some((cell, bounded(own(cell), lost, all)?))).collect();
    let bounds = bounds.map(|bounds| facts(puzzle, bounds.into_iter())).filter(|own| own.len() <= MOST_FACTS);
    // Between two cells, a bound would only say again what is removed.
    let bounds =
        bounds.filter(|_| premises.is_empty() || !matches!(condition, Condition::Pairs(_)) || removals.len() > 2);
    match (clauses(premises), bounds.map(clauses)) {
        (premises, None) if premises.is_empty() => ", so".into(),
        (premises, None) => format!(". As {premises},"),
        (premises, Some(bounds)) if premises.is_empty() => format!(". Then {bounds}, so"),
        (premises, Some(bounds)) => format!(". Here {premises}. Then {bounds}, so"),
    }
}

fn has_no_partner(layout: &Layout, condition: &Condition, Candidate { cell, digit }: Candidate) -> bool {
    let Condition::Pairs(pairs) = condition else { return false };
    pairs.iter().filter(|([a, b], _)| (*a == cell) != (*b == cell)).any(|&([a, b], relation)| {
        let mut others = digit::all(layout.digits()).filter(|&other| other != digit || !layout.sees(a, b));
        !others.any(|other| relation.allows(digit, other) || relation.allows(other, digit))
    })
}

/// If a cell loses only its least or its greatest digits, and keeps some: all that its new bounds allow.
fn bounded(before: DigitSet, lost: DigitSet, all: DigitSet) -> Option<DigitSet> {
    let (least, greatest) = (before - lost).iter().minmax().into_option()?;
    let [from, to] = [!Wide::less_than(least), Wide::up_to(greatest)].map(DigitSet::from_mask);
    let needed = [from, to].into_iter().filter(|&bound| least == greatest || !(lost - bound).is_empty());
    Some(needed.fold(all, |range, bound| range & bound)).filter(|&range| (range & lost).is_empty())
}

/// That cells differ: the open ones on one side of a sum, or two that could else both hold a digit that goes.
fn differing(puzzle: &Puzzle, condition: &Condition, candidates: &[Wide], removals: &[Candidate]) -> Vec<String> {
    let groups = match condition {
        Condition::Sum(terms, _) => {
            let open = terms.iter().filter(|&&(cell, _)| candidates[cell].has_several());
            let (added, taken) =
                open.partition_map(|&(cell, weight)| if weight > 0 { Left(cell) } else { Right(cell) });
            vec![added, taken]
        }
        Condition::Pairs(pairs) => {
            let matters = |&&(cells, relation): &&([usize; 2], Relation)| {
                let is_shared =
                    |digit| relation.allows(digit, digit) && cells.iter().all(|&own| candidates[own].has_digit(digit));
                removals.iter().any(|gone| cells.contains(&gone.cell) && is_shared(gone.digit))
            };
            pairs.iter().filter(matters).take(1).map(|(cells, _)| cells.to_vec()).collect()
        }
        Condition::Differ(..) | Condition::Run(..) => Vec::new(),
    };
    let layout = puzzle.layout();
    let differ = |own: &Vec<usize>| own.len() > 1 && own.iter().array_combinations().all(|[&a, &b]| layout.sees(a, b));
    groups.into_iter().filter(differ).map(|own| format!("{} differ", list(&cell_names(layout, own)))).collect()
}

/// "r1c1 and r1c2 are at most 3", for each set of digits that some cells have.
fn facts(puzzle: &Puzzle, cells: impl Iterator<Item = (usize, DigitSet)>) -> Vec<String> {
    let alike = cells.map(|(cell, digits)| (digits, cell)).into_group_map();
    let fact = |(digits, cells): (DigitSet, Vec<usize>)| {
        let verb = if cells.len() == 1 { "is" } else { "are" };
        format!("{} {verb} {}", list(&cell_names(puzzle.layout(), cells)), describe(puzzle, digits))
    };
    alike.into_iter().sorted_by_key(|(_, cells)| cells[0]).map(fact).collect()
}

/// "5", "2 or 7", "at least 3", "from 3 to 6" or "not 1, 5 or 9".
fn describe(puzzle: &Puzzle, digits: DigitSet) -> String {
    let (all, name) = (DigitSet::up_to(puzzle.layout().digits()), |digit| puzzle.alphabet().symbol(digit));
    match digits.iter().minmax().into_option() {
        None => "empty".into(),
        Some((least, greatest)) if digits.len() > 1 && (least..=greatest).len() == digits.len() => match () {
            () if least == 1 => format!("at most {}", name(greatest)),
            () if usize::from(greatest) == all.len() => format!("at least {}", name(least)),
            () if digits.len() == 2 => choice(puzzle, digits),
            () => format!("from {} to {}", name(least), name(greatest)),
        },
        _ if digits.len() > (all - digits).len() + 1 => format!("not {}", choice(puzzle, all - digits)),
        _ => choice(puzzle, digits),
    }
}

fn choice(puzzle: &Puzzle, digits: DigitSet) -> String {
    list(&digits.iter().map(|digit| puzzle.alphabet().symbol(digit)).collect_vec()).replace(" and ", " or ")
}

/// The facts may have lists of their own, so a comma comes before the last too.
fn clauses(mut facts: Vec<String>) -> String {
    if let [_, .., last] = &mut facts[..] {
        last.insert_str(0, "and ");
    }
    facts.join(", ")
}
