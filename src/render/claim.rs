//! What a clue or a sum asks, in words.

use itertools::Itertools;

use super::text::{cell_names, list};
use crate::model::clue::negative;
use crate::model::condition::Condition;
use crate::model::{Layout, Sum};
use crate::step::Candidate;

/// The part of a clue that has just these cells.
pub(super) fn condition<'a>(layout: &'a Layout, index: usize, cells: &[usize]) -> Option<&'a Condition> {
    layout.conditions_of(index).find(|condition| condition.cells() == cells)
}

/// "the thermometer at r1c1 needs r1c1 < r1c2", for the condition of a clue on these cells.
pub(super) fn of_clue(layout: &Layout, index: usize, cells: &[usize]) -> String {
    let condition = condition(layout, index, cells);
    // A line that comes back to a cell names it again.
    let line = layout.clues().get(index).zip(layout.grid()).map_or(Vec::new(), |(clue, grid)| {
        clue.definition().cells().iter().filter_map(|&place| grid.cell_at(place)).collect()
    });
    let cited = match condition {
        Some(Condition::Run(own, _)) => own,
        Some(Condition::Pairs(_)) if line.iter().unique().eq(cells) => &line,
        _ => cells,
    };
    let names = cited.iter().map(|&cell| layout.cell_name(cell)).collect_vec();
    let of_rule = || layout.rule_of_clue(index).and_then(|rule| negative::claim(rule, layout.clues()));
    let claim = match (condition, layout.clues().get(index)) {
        (None, _) => String::new(),
        (Some(Condition::Sum(terms, total)), _) => equation(layout, terms, *total),
        (_, Some(clue)) => layout.grid().map_or(String::new(), |grid| clue.definition().claim(&names, grid)),
        (_, None) => format!("{} {}", list(&names), of_rule().unwrap_or_default()),
    };
    format!("{} needs {}", layout.clue_name(index), if claim.is_empty() { "to hold" } else { &claim })
}

/// "on the thermometer at r2c1, r2c3 is third, so it is at least 3", if the clue explains each removal so.
pub(super) fn at_sight(layout: &Layout, index: usize, removals: &[Candidate]) -> Option<String> {
    let (clue, grid) = (layout.clues().get(index)?.definition(), layout.grid()?);
    let reason = |in_cell: &[Candidate]| {
        clue.at_sight(grid.place(in_cell[0].cell), in_cell.iter().map(|gone| gone.digit).collect(), layout.digits())
    };
    let along = |in_cell: &&[Candidate]| clue.cells().iter().position(|&place| place == grid.place(in_cell[0].cell));
    let in_order = removals.chunk_by(|a, b| a.cell == b.cell).sorted_by_key(along);
    let reasons: Vec<_> = in_order.map(reason).collect::<Option<_>>()?;
    Some(format!("on {}, {}", layout.clue_name(index), reasons.join("; ")))
}

/// "r1c2 + r1c3 = 10×r2c1 + r2c2".
fn equation(layout: &Layout, terms: &[(usize, i64)], total: i64) -> String {
    let side = |sign: i64, number: i64| {
        let term = |&(cell, weight): &(usize, i64)| match weight.abs() {
            1 => layout.cell_name(cell),
            times => format!("{times}×{}", layout.cell_name(cell)),
        };
        let own = terms.iter().filter(|(_, weight)| weight.signum() == sign).map(term);
        own.chain((number > 0).then(|| number.to_string())).pad_using(1, |_| "0".into()).join(" + ")
    };
    format!("{} = {}", side(1, -total), side(-1, total))
}

/// "r1c1 and r1c2 must add up to 17 to fill the 17 cage at r1c1", or how innies and outies come about.
pub(super) fn of_sum(layout: &Layout, sum: &Sum) -> String {
    let cells = |cells: &[usize]| list(&cell_names(layout, cells.iter().copied()));
    let units = |units: &[usize]| list(&units.iter().map(|&unit| layout.units()[unit].to_string()).collect_vec());
    let make = |own: &[usize], total: i64| {
        format!("{} must {} {total}", cells(own), if own.len() == 1 { "be" } else { "add up to" })
    };
    if sum.is_cage() {
        return format!("{} to fill {}", make(&sum.inside, sum.total), units(&sum.cages));
    }
    let whole = (sum.units.len() * layout.digits() * (layout.digits() + 1) / 2) as i64;
    let area = match sum.units[..] {
        [_] => format!("{} adds", units(&sum.units)),
        [_, _] => format!("{} add", units(&sum.units)),
        _ => format!("{} to {} add", units(&sum.units[..1]), units(&sum.units[sum.units.len() - 1..])),
    };
    let cages = if sum.cages.len() > 3 { format!("{} cages there", sum.cages.len()) } else { units(&sum.cages) };
    let premise = format!("{area} up to {whole}, and {cages} to {}", whole - sum.total);
    let [inside, outside] = [&sum.inside, &sum.outside].map(|own| cell_names(layout, own.iter().copied()).join(" + "));
    match (&sum.inside[..], &sum.outside[..], sum.total) {
        ([], [], _) => format!("{premise}, in the same cells"),
        (own, [], total) => format!("{premise}; inside, {}", make(own, total)),
        ([], own, total) => format!("{premise}; outside, {}", make(own, -total)),
        (_, _, 0) => format!("{premise}; {inside} must equal {outside}"),
        (_, _, total @ 1..) => format!("{premise}; {inside} must be {total} more than {outside}"),
        (_, _, total) => format!("{premise}; {inside} must be {} less than {outside}", -total),
    }
}
