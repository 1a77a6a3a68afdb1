//! Compiles the conditions to primitives, with what the units say of their cells, and adds implied ones.

mod groups;
mod innies;
mod tight;

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

pub(crate) use groups::linear;

use super::condition::Condition;
use super::primitive::{Nodes, Primitive, Primitives, Source, Table};
use super::{Layout, Sum};

pub(super) fn run(layout: &Layout) -> Primitives {
    let Some(&(last, _)) = layout.conditions().last() else { return Primitives::default() };
    let mut cage_units = vec![None; last + 1];
    for (index, unit) in layout.units().iter().enumerate().filter(|(_, unit)| unit.sum().is_some()) {
        unit.clue.inspect(|&clue| cage_units[clue] = Some(index));
    }
    let (mut cages, mut others, mut supports) = (Vec::new(), Vec::new(), HashMap::new());
    let mut diagrams = HashMap::new();
    for (index, (clue, condition)) in layout.conditions().iter().enumerate() {
        let mut add = |primitive| others.push((primitive, Source::Condition(index)));
        match (condition, cage_units[*clue]) {
            (Condition::Differ(..), _) => {}
            (&Condition::Sum(_, total), Some(unit)) => cages.push(Sum::of_cage(unit, condition.cells(), total)),
            (Condition::Sum(terms, total), None) => {
                add(Primitive::Linear(linear(layout, terms.iter().copied(), *total)))
            }
            (Condition::Run(cells, automaton), _) => {
                let key = (automaton.name.unwrap_or(("", index)), cells.len());
                let unroll = || Arc::new(Nodes::new(automaton, cells.len(), layout.digits()));
                let nodes = diagrams.entry(key).or_insert_with(unroll).clone();
                add(Primitive::Diagram(groups::diagram(layout, cells, automaton, nodes)))
            }
            (Condition::Pairs(pairs), _) => {
                for &(cells @ [a, b], relation) in pairs {
                    let (may_differ, may_be_equal) = (a != b, !layout.sees(a, b));
                    let allows = |x, y| relation.allows(x, y) && if x == y { may_be_equal } else { may_differ };
                    let own = supports.entry((relation.key(), may_differ, may_be_equal));
                    let supports = own.or_insert_with(|| Table::supports_of(layout.digits(), allows)).clone();
                    add(Primitive::Table(Table { cells, supports }));
                }
            }
        }
    }
    cages.sort_by_key(|sum| sum.cages[0]);
    let of_sum = |sum: Sum| (Primitive::Linear(linear(layout, sum.terms(), sum.total)), Source::Sum(sum));
    let implied = innies::find(layout, &cages).into_iter().map(of_sum).collect();
    Primitives::new(layout.cells(), [cages.into_iter().map(of_sum).collect(), others, implied])
}

/// The layout's primitives, with innies and outies of all its sums, and the tightest combinations of those.
pub(super) fn tightened(layout: &Layout) -> Primitives {
    let primitives = layout.primitives();
    let plain = primitives.stated().filter_map(|index| match &primitives[index] {
        Primitive::Linear(sum) if sum.terms.iter().all(|term| term.weight == 1) => {
            Some(Sum::of_cage(index, sum.cells().sorted().collect(), sum.total))
        }
        Primitive::Linear(_) | Primitive::Table(_) | Primitive::Diagram(_) => None,
    });
    let plain = plain.collect_vec();
    let innies = if plain.len() > primitives.of_cages().len() { innies::find(layout, &plain) } else { Vec::new() };
    let innies = innies.iter().map(|sum| linear(layout, sum.terms(), sum.total));
    let more = innies.chain(tight::find(layout)).map(|sum| (Primitive::Linear(sum), Source::Presolve));
    primitives.with_more(layout.cells(), more)
}
