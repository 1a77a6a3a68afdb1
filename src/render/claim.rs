//! What a clue or a sum asks, in words.

use itertools::Itertools;

use super::text::{cell_names, list};
use crate::model::{Layout, Sum, place_name};

/// "the thermometer at r1c1 needs r1c1 < r1c2".
pub(super) fn of_clue(layout: &Layout, index: usize) -> String {
    let clue = layout.clues()[index].description();
    format!(
        "{} needs {}",
        layout.clue_name(index),
        clue.claim(&clue.places().iter().copied().map(place_name).collect_vec())
    )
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
    let plus = |own: &[usize]| cell_names(layout, own.iter().copied()).join(" + ");
    match (&sum.inside[..], &sum.outside[..], sum.total) {
        ([], [], _) => format!("{premise}, in the same cells"),
        (inside, [], total) => format!("{premise}; inside, {}", make(inside, total)),
        ([], outside, total) => format!("{premise}; outside, {}", make(outside, -total)),
        (inside, outside, 0) => format!("{premise}; {} must equal {}", plus(inside), plus(outside)),
        (inside, outside, total @ 1..) => {
            format!("{premise}; {} must be {total} more than {}", plus(inside), plus(outside))
        }
        (inside, outside, total) => {
            format!("{premise}; {} must be {} less than {}", plus(inside), -total, plus(outside))
        }
    }
}
