//! Strengthens the primitives with what the units say of their cells, and adds implied ones.

mod groups;
mod innies;

use super::primitive::{Linear, Primitive, Primitives, Source};
use super::{Layout, Sum};

/// `stated` has the primitives of the clues, each with its clue.
pub(super) fn run(layout: &Layout, stated: Vec<(Primitive, usize)>) -> Primitives {
    if stated.is_empty() {
        return Primitives::default();
    }
    let mut cage_units = vec![None; stated[stated.len() - 1].1 + 1];
    for (index, unit) in layout.units().iter().enumerate().filter(|(_, unit)| unit.sum().is_some()) {
        unit.clue.inspect(|&clue| cage_units[clue] = Some(index));
    }
    let (mut cages, mut others) = (Vec::new(), Vec::new());
    for (primitive, clue) in stated {
        match primitive {
            Primitive::Linear(linear) => match cage_units[clue] {
                Some(unit) => {
                    let (inside, total) = (linear.cells().collect(), linear.total);
                    cages.push(Sum { units: Vec::new(), cages: vec![unit], inside, outside: Vec::new(), total })
                }
                None => others.push((Primitive::Linear(groups::arrange(layout, linear)), Source::Clue(clue))),
            },
            Primitive::Table(_) => others.push((primitive, Source::Clue(clue))),
        }
    }
    cages.sort_by_key(|sum| sum.cages[0]);
    let of_sum = |sum: Sum| {
        let linear = groups::arrange(layout, Linear::new(&sum.inside, &sum.outside, sum.total));
        (Primitive::Linear(linear), Source::Sum(sum))
    };
    let implied = innies::find(layout, &cages).into_iter().map(of_sum).collect();
    Primitives::new(layout.cells(), [cages.into_iter().map(of_sum).collect(), others, implied])
}
