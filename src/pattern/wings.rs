//! Wings: two cells of which one must hold a digit, because of what lies between them.

use itertools::Itertools;

use super::{Collector, Flow, Position};
use crate::bits::Mask;
use crate::limit::work;
use crate::step::{Technique, Witness};

/// A pivot {x,y} sees the wings {x,z} and {y,z}, so one wing is z. In an XYZ-wing the pivot may
/// be z itself.
pub(super) fn y_wing<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let pivot_has_z = found.technique == Technique::XyzWing;
    let pairs = position.cells_with(2).collect_vec();
    let mut wings = Vec::new();
    for pivot in position.cells_with(2 + usize::from(pivot_has_z)) {
        let digits = position.digits(pivot);
        let fits = |&wing: &usize| (position.digits(wing) & digits).count() == 1 + usize::from(pivot_has_z);
        wings.clear();
        wings.extend(pairs.iter().copied().filter(fits).filter(|&wing| layout.sees(pivot, wing)));
        found.spend(pairs.len() + wings.len().pow(2))?;
        for [&a, &b] in wings.iter().array_combinations() {
            found.poll(1)?;
            let (shared, apart) = (position.digits(a) & position.digits(b), position.digits(a) | position.digits(b));
            if shared.count() != 1 || digits != if pivot_has_z { apart } else { apart & !shared } {
                continue;
            }
            let [x, y, z] = [position.digits(a) & !shared, position.digits(b) & !shared, shared].map(M::least);
            let eliminations = position.seeing(&[a, b, pivot][..2 + usize::from(pivot_has_z)], z);
            found.eliminate(eliminations, || {
                let link = |cells: &[usize], from, to| position.link_within(cells, from, to);
                Witness::Chain(match pivot_has_z {
                    true => vec![link(&[a], z, x), link(&[pivot, b], x, z)],
                    false => vec![link(&[a], z, x), link(&[pivot], x, y), link(&[b], y, z)],
                })
            })?;
        }
    }
    Ok(())
}

/// Two cells {x,z} see the two places of x in some unit, so one of them is z.
pub(super) fn w_wing<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let pairs = position.cells_with(2).collect_vec();
    for x in position.all_digits() {
        let with_x = pairs.iter().copied().filter(|&cell| position.digits(cell).has_digit(x)).collect_vec();
        found.spend(layout.cells() + with_x.len().pow(2) / 2)?;
        if with_x
            .iter()
            .array_combinations()
            .all(|[&a, &b]| position.digits(a) != position.digits(b) || layout.sees(a, b))
        {
            continue;
        }
        for link in position.unit_links(x, false) {
            found.spend(work::COMPARISON * pairs.len())?;
            let wings = |end: usize| with_x.iter().copied().filter(move |&cell| layout.sees(cell, end));
            for (a, b) in wings(link.cell(0, position)).cartesian_product(wings(link.cell(1, position))) {
                found.poll(1)?;
                if a != b && position.digits(a) == position.digits(b) && !layout.sees(a, b) {
                    let z = (position.digits(a) & !M::digit(x)).least();
                    let within = |cell: usize, from, to| position.link_within(&[cell], from, to);
                    let witness = || Witness::Chain(vec![within(a, z, x), link.listed(position), within(b, x, z)]);
                    found.eliminate(position.seeing(&[a, b], z), witness)?;
                }
            }
        }
    }
    Ok(())
}
