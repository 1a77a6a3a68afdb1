//! Fish of one size: some rows have a digit only in as many columns, or the other way round.

use itertools::Itertools;

use super::choose::choose;
use super::intersections::confine;
use super::{Collector, Flow, Position};
use crate::bits::Mask;
use crate::limit::work;
use crate::lists::Lists;
use crate::model::{Digit, ViewKind};
use crate::step::Technique;

/// Visits each choice of base lines in one direction whose places for a digit are at most `fins` more
/// than their number. `visit` gets the digit, the bases, the lines across them, and those places:
/// a base's position `i` lies in line `i` across.
fn base_lines<M: Mask>(
    position: &Position<M>,
    fins: usize,
    found: &mut Collector,
    mut visit: impl FnMut(Digit, &[usize], &[usize], M, &mut Collector) -> Flow,
) -> Flow {
    let (layout, size, most) = (position.layout(), found.size(), found.size() + fins);
    let views = layout.views().iter().filter(|view| view.kind == ViewKind::Digit);
    let mut items = Vec::new();
    for (lines, across) in views.flat_map(|view| [(&view.left, &view.right), (&view.right, &view.left)]) {
        for digit in position.all_digits().filter(|&digit| position.digit_is_new(digit)) {
            items.clear();
            let places = lines.iter().map(|&line| (line, position.places(line, digit)));
            items.extend(places.filter(|(_, places)| places.has_several() && places.count() <= most));
            choose(&items, (size, most), found, &mut |bases, union, found| visit(digit, bases, across, union, found))?;
        }
    }
    Ok(())
}

pub(super) fn plain<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    base_lines(position, 0, found, |digit, bases, across, union, found| {
        let covers = union.ones().map(|line| across[line]).collect_vec();
        if covers.len() == bases.len() { confine(position, (bases, &covers, &[]), digit, found) } else { Ok(()) }
    })
}

/// A fish but for some fins, which lie in one box. It removes only what also sees the fins. It
/// is sashimi if some base has fewer than two places besides its fins.
pub(super) fn finned<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let (layout, size) = (position.layout(), found.size());
    let wants_sashimi = matches!(found.technique, Technique::SashimiFish(_));
    let mut boxes = Lists::default();
    for (unit, own) in layout.full_units().iter().enumerate() {
        boxes.push(position.crossings(unit).filter(|_| own.kind.is_line()));
    }
    let crossings = (0..layout.full_units().len()).flat_map(|unit| position.crossings(unit));
    let widest = crossings.map(|(_, shared)| shared.count()).max().unwrap_or(0);
    let (mut tried, mut tried_boxes) = (Vec::new(), Vec::new());
    base_lines(position, widest, found, |digit, bases, across, union, found| {
        let places = |base: usize| position.places(base, digit);
        if union.count() <= size {
            return Ok(());
        }
        tried.clear();
        tried_boxes.clear();
        let crossed = bases.iter().flat_map(|&base| boxes[base].iter().filter(move |own| own.1.meets(places(base))));
        for &(fin_box, _) in crossed {
            found.spend(work::VISIT * size)?;
            if tried_boxes.contains(&fin_box) {
                continue;
            }
            tried_boxes.push(fin_box);
            let in_box = |base: usize| boxes[base].iter().find(|own| own.0 == fin_box).map_or(M::EMPTY, |own| own.1);
            let body = bases.iter().fold(M::EMPTY, |body, &base| body | places(base) & !in_box(base));
            let Some(spare) = size.checked_sub(body.count()) else { continue };
            for extra in (union & !body).ones().combinations(spare) {
                found.spend(work::VISIT * size)?;
                let covered = body | M::of(extra.into_iter());
                let is_sashimi = bases.iter().any(|&base| !(places(base) & covered).has_several());
                let all_covered = bases.iter().all(|&base| places(base).meets(covered));
                if !all_covered || is_sashimi != wants_sashimi || tried.contains(&covered) {
                    continue;
                }
                tried.push(covered);
                let fins = bases.iter().flat_map(|&base| position.at(base, places(base) & !covered, digit));
                let covers = covered.ones().map(|line| across[line]).collect_vec();
                confine(position, (bases, &covers, &fins.collect_vec()), digit, found)?;
            }
        }
        Ok(())
    })
}
