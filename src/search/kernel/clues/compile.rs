//! A layout's primitives and further units, as the lists that a sweep runs through.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::super::lanes::ALL;
use super::super::task::{has_classic_boxes, is_built_in};
use super::digits::Supports;
use crate::lists::Lists;
use crate::model::Layout;
use crate::model::primitive::{Linear, Primitive, Term};
use crate::propagate::combinations;

/// A sweep takes as long as all its lists, so a search that looks only at changes is better for more.
const MOST_CONSTRAINTS: usize = 1_000;
/// A *term* is a cell, or from here on a cell with each digit d as 10 − d. A sum is then two inequalities
/// that only add.
pub(super) const MIRRORED: usize = 81;
/// A *part* of an inequality is a term, or from here on a group of terms that differ.
pub(super) const GROUPED: usize = 2 * MIRRORED;

/// Whether the kernel can search a layout that has clues.
pub(crate) fn suits_clues(layout: &Layout) -> bool {
    let accepts = |primitive: &Primitive| match primitive {
        Primitive::Linear(sum) => sum.terms.iter().all(|term| term.weight.abs() == 1),
        Primitive::Table(_) => true,
        Primitive::Diagram(diagram) => diagram.sets.is_some(),
    };
    let size = layout.units().len() + layout.primitives().all().len();
    has_classic_boxes(layout) && size <= MOST_CONSTRAINTS && layout.suits(accepts)
}

/// Cells that differ.
pub(super) struct Cage {
    pub cells: Vec<u8>,
    /// The sets of digits that they may hold, unless that is any.
    pub sets: Option<Vec<u16>>,
    /// For each full unit that has several of them: its cells outside the unit, and the unit's outside it.
    pub crossings: Vec<[Vec<u8>; 2]>,
}

/// Its parts add up to no more than its limit.
pub(super) struct Inequality {
    pub parts: Vec<u32>,
    /// Below 2¹⁵, or else −1 in two's complement.
    pub limit: u16,
    pub cells: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Compiled {
    pub cages: Vec<Cage>,
    pub groups: Lists<u8>,
    pub inequalities: Vec<Inequality>,
    /// A cell, what its digits go with, and the cells that it has that relation to.
    pub arcs: Vec<(u8, Supports, Vec<u8>)>,
}

impl Compiled {
    pub fn new(layout: &Layout) -> Self {
        let (mut own, mut parts, mut seen) = (Compiled::default(), HashMap::new(), HashSet::new());
        let mut arcs = Vec::new();
        for (primitive, _) in layout.primitives().iter() {
            let cells = primitive.cells().map(|cell| cell as u8).collect_vec();
            match primitive {
                Primitive::Linear(sum) if sum.is_one_group() && (1..=9).contains(&cells.len()) => {
                    let sets = combinations(cells.len(), sum.total * sum.terms[0].weight);
                    own.add_cage(layout, cells, Some(sets.iter().map(|&set| set as u16).collect()));
                }
                Primitive::Linear(sum) => {
                    let both = [1, -1].map(|sign| own.inequality(sum, sign, &mut parts));
                    own.inequalities.extend(both.into_iter().filter(|new| seen.insert((new.parts.clone(), new.limit))));
                }
                Primitive::Table(table) => arcs.extend([0, 1].map(|side| {
                    ((cells[side], Supports::new(|digits| table.supports_of_any(side, digits))), cells[1 - side])
                })),
                Primitive::Diagram(diagram) => {
                    let sets = diagram.sets.iter().flat_map(|sets| sets.iter());
                    own.add_cage(layout, cells, Some(sets.map(|set| set.mask::<u32>() as u16).collect()));
                }
            }
        }
        for unit in layout.units().iter().filter(|unit| !is_built_in(unit)) {
            let cells = unit.cells.iter().map(|&cell| cell as u8).collect_vec();
            if !own.cages.iter().any(|cage| cells.iter().all(|cell| cage.cells.contains(cell))) {
                own.add_cage(layout, cells, (unit.cells.len() == 9).then(|| vec![ALL]));
            }
        }
        arcs.sort_by_key(|&((cell, _), _)| cell);
        let alike = arcs.chunk_by(|a, b| a.0 == b.0);
        own.arcs = alike.map(|arcs| (arcs[0].0.0, arcs[0].0.1, arcs.iter().map(|arc| arc.1).collect())).collect();
        own
    }

    fn add_cage(&mut self, layout: &Layout, cells: Vec<u8>, sets: Option<Vec<u16>>) {
        let units = cells.iter().flat_map(|&cell| layout.full_units_of(cell.into())).filter(|_| sets.is_some());
        let crossing = |unit: usize| {
            let theirs = layout.units()[unit].cells.iter().map(|&cell| cell as u8).collect_vec();
            [(&cells, &theirs), (&theirs, &cells)]
                .map(|(all, others)| all.iter().copied().filter(|cell| !others.contains(cell)).collect())
        };
        let crossings = units.sorted_unstable().dedup_with_count().filter(|&(count, _)| (2..9).contains(&count));
        self.cages.push(Cage { crossings: crossings.map(|(_, unit)| crossing(unit)).collect(), cells, sets });
    }

    /// That a sum is no more than its total, with both times `sign`. `parts` has the number of each group.
    fn inequality(&mut self, sum: &Linear, sign: i64, parts: &mut HashMap<Vec<u8>, usize>) -> Inequality {
        let mut part = |group: &[Term]| {
            let first = if sign * group[0].weight < 0 { MIRRORED } else { 0 };
            match group.iter().map(|term| (first + term.cell) as u8).sorted_unstable().collect_vec() {
                terms if terms.len() == 1 => terms[0].into(),
                terms => *parts.entry(terms).or_insert_with_key(|terms| {
                    self.groups.push(terms.iter().copied());
                    GROUPED + self.groups.len() - 1
                }) as u32,
            }
        };
        let mirrored = sum.terms.iter().filter(|term| sign * term.weight < 0).count() as i64;
        Inequality {
            parts: sum.terms.chunk_by(|a, b| a.group == b.group).map(&mut part).sorted_unstable().collect(),
            limit: (sign * sum.total + 10 * mirrored).clamp(-1, i16::MAX.into()) as u16,
            cells: sum.cells().map(|cell| cell as u8).collect(),
        }
    }
}
