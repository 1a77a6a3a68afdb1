//! Two strong links on one digit, joined by a weak one. The techniques are its shapes.

use std::mem::discriminant;

use itertools::{Itertools, iproduct};

use super::{Collector, Flow, Position};
use crate::bits::Mask;
use crate::limit::work;
use crate::model::UnitKind;
use crate::step::{Link, Technique, Witness};

pub(super) fn find<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let kind = |link: &Link| link.sets[0].unit().map(|unit| layout.units()[unit].kind);
    let is_line = |link: &Link| kind(link).is_some_and(UnitKind::is_line);
    // A pair in a line, outside the box that holds the other link.
    let passes_by = |pair: &Link, other: &Link| {
        let in_box = |cell: usize| layout.units_of(cell).any(|unit| Some(layout.units()[unit].kind) == kind(other));
        is_line(pair) && !pair.is_grouped() && !is_line(other) && !in_box(pair.from[0].cell) && !in_box(pair.to[0].cell)
    };
    for digit in position.all_digits().filter(|&digit| position.digit_is_new(digit)) {
        found.spend(layout.cells())?;
        let links = position.unit_links(digit, found.technique == Technique::EmptyRectangle);
        let both_ways = links.into_iter().map(|link| [link.reversed(), link]).collect_vec();
        for [one, other] in both_ways.iter().array_combinations() {
            found.spend(work::COMPARISON)?;
            let (a, b) = (&one[0], &other[0]);
            let parallel = kind(a).map(|kind| discriminant(&kind)) == kind(b).map(|kind| discriminant(&kind));
            let has_shape = match found.technique {
                Technique::Skyscraper => is_line(a) && is_line(b) && parallel,
                Technique::TwoStringKite => is_line(a) && is_line(b) && !parallel,
                Technique::EmptyRectangle => passes_by(a, b) || passes_by(b, a),
                _ => true,
            };
            for (first, second) in iproduct!(one, other).filter(|_| has_shape && a.sets != b.sets) {
                let joined = iproduct!(&first.to, &second.from).all(|(x, y)| layout.sees(x.cell, y.cell));
                // A skyscraper's two links stand on one line.
                let is_line = |unit: usize| layout.units()[unit].kind.is_line();
                let on_a_line = || position.units_of_all(&[first.to[0].cell, second.from[0].cell]).any(is_line);
                if joined && (found.technique != Technique::Skyscraper || on_a_line()) {
                    let ends = first.from.iter().chain(&second.to).map(|end| end.cell).collect_vec();
                    let witness = || Witness::Chain(vec![first.clone(), second.clone()]);
                    found.eliminate(position.seeing(&ends, digit), witness)?;
                }
            }
        }
    }
    Ok(())
}
