//! Two strong links on one digit, joined by a weak one. The techniques are its shapes.

use std::mem::discriminant;

use itertools::Itertools;
use smallvec::SmallVec;

use super::links::UnitLink;
use super::{Collector, Flow, Position};
use crate::bits::Mask;
use crate::limit::work;
use crate::model::Digit;
use crate::step::{Technique, Witness};

const FEW: usize = 32;

pub(super) fn find<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let (layout, technique) = (position.layout(), found.technique);
    let kind = |link: UnitLink<M>| &layout.units()[link.unit].kind;
    // A pair in a line, outside the box that holds the other link.
    let passes_by = |pair: UnitLink<M>, other: UnitLink<M>| {
        let in_box =
            |end| layout.units_of(pair.cell(end, position)).any(|unit| layout.units()[unit].kind == *kind(other));
        kind(pair).is_line() && !pair.is_grouped() && !kind(other).is_line() && !in_box(0) && !in_box(1)
    };
    for digit in position.all_digits().filter(|&digit| position.digit_is_new(digit)) {
        found.spend(layout.cells())?;
        let mut links = position.unit_links(digit, technique == Technique::EmptyRectangle);
        if matches!(technique, Technique::Skyscraper | Technique::TwoStringKite) {
            links.retain(|&link| kind(link).is_line());
        }
        if links.len() < 2 {
            continue;
        }
        // Among few places it is quicker to try them all, with no branch, than to go through the units of an end.
        let holders = open_holders(position, digit);
        let may_be_seen = |&a: &usize, &b: &usize| {
            let sees_both = |any, &cell: &usize| any | (layout.sees(cell, a) & layout.sees(cell, b));
            holders.as_ref().is_none_or(|holders| holders.iter().fold(false, sees_both))
        };
        let firsts = links.iter().map(|link| [link.cell(0, position), link.cell(1, position)]).collect_vec();
        for (at, (&one, [from, to])) in links.iter().zip(&firsts).enumerate() {
            found.spend(work::COMPARISON * (links.len() - at))?;
            for (&other, [other_from, other_to]) in links.iter().zip(&firsts).skip(at + 1) {
                let middles = [[from, other_to], [from, other_from], [to, other_to], [to, other_from]];
                let ways = middles.iter().rfold(0u32, |ways, &[&a, &b]| ways << 1 | u32::from(layout.sees(a, b)));
                let has_shape = || match technique {
                    Technique::Skyscraper => discriminant(kind(one)) == discriminant(kind(other)),
                    Technique::TwoStringKite => discriminant(kind(one)) != discriminant(kind(other)),
                    Technique::EmptyRectangle => passes_by(one.reversed(), other) || passes_by(other.reversed(), one),
                    _ => true,
                };
                if ways != 0 && other.unit != one.unit && has_shape() {
                    for way in
                        ways.ones().filter(|way| may_be_seen([to, from][way / 2], [other_from, other_to][way % 2]))
                    {
                        join(position, [[one.reversed(), one][way / 2], [other.reversed(), other][way % 2]], found)?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// The cells that may take the digit and are not placed, if they are few.
fn open_holders<M: Mask>(position: &Position<M>, digit: Digit) -> Option<SmallVec<[usize; FEW]>> {
    let (mut cells, mut count) = ([0; FEW], 0);
    for (cell, digits) in position.candidates().iter().enumerate() {
        *cells.get_mut(count)? = cell;
        count += usize::from(digits.has_digit(digit) & !position.is_placed(cell));
    }
    Some(SmallVec::from_buf_and_len(cells, count))
}

/// The step of two links, if the end of the first clashes with the start of the second.
fn join<M: Mask>(position: &Position<M>, [first, second]: [UnitLink<M>; 2], found: &mut Collector) -> Flow {
    let (layout, middle) = (position.layout(), [first.cell(1, position), second.cell(0, position)]);
    let joined = first.cells(1, position).all(|a| second.cells(0, position).all(|b| layout.sees(a, b)));
    // A skyscraper's two links stand on one line.
    let on_a_line = || position.units_of_all(&middle).any(|unit| layout.units()[unit].kind.is_line());
    if !joined || (found.technique == Technique::Skyscraper && !on_a_line()) {
        return Ok(());
    }
    let ends = first.cells(0, position).chain(second.cells(1, position)).collect::<SmallVec<[_; 8]>>();
    let witness = || Witness::Chain(vec![first.listed(position), second.listed(position)]);
    found.eliminate(position.seeing(&ends, first.digit), witness)
}
