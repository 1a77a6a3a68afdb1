//! The innies and outies that follow from the sums of cages.

use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use super::groups::share_a_unit;
use crate::model::{Layout, Sum, ViewKind};

/// Innies and outies are kept if they are this few, or if they are one unit's and share a unit.
pub(super) const MOST_LOOSE: usize = 6;
/// The most neighbouring lines that are added up, unless it is all of them.
const MOST_LINES: usize = 8;

/// From the shortest to the longest.
pub(super) fn find(layout: &Layout, cages: &[Sum]) -> Vec<Sum> {
    if cages.is_empty() {
        return Vec::new();
    }
    // Where cages overlap, only the first is counted.
    let mut cage_of = vec![None; layout.cells()];
    for (index, cage) in cages.iter().enumerate() {
        if cage.cells().all(|cell| cage_of[cell].is_none()) {
            cage.cells().for_each(|cell| cage_of[cell] = Some(index));
        }
    }
    let (areas, (met, taken, found)) = (areas(layout, &cage_of), Default::default());
    let cage_or_last = cage_of.iter().map(|cage| cage.unwrap_or(cages.len())).collect();
    let (counts, area_of) = (vec![0; cages.len() + 1], vec![usize::MAX; layout.cells()]);
    let (choices, scratch) = (vec![NEVER; cages.len() + 1], Vec::new());
    let mut subtraction =
        Subtraction { layout, cages, cage_of: cage_or_last, counts, choices, area_of, scratch, met, taken, found };
    areas.iter().enumerate().for_each(|(area, units)| subtraction.take_cages(area, units));
    // Several areas can leave the same cells. The smallest area is the easiest to follow.
    let mut order = subtraction.found.iter().collect_vec();
    order.sort_by(|a, b| {
        let key = |own: &Remainder| (own.cells.len(), own.total.abs());
        key(a).cmp(&key(b)).then_with(|| (&a.cells, areas[a.area].len()).cmp(&(&b.cells, areas[b.area].len())))
    });
    order.dedup_by(|a, b| a.says(b.sides(), b.total));
    let first_cage = |own: &Remainder| Some(&cages[cage_of[*own.cells.first()?]?]);
    order.retain(|own| !first_cage(own).is_some_and(|cage| own.says((&cage.inside, &cage.outside), cage.total)));
    let sum = |own: &Remainder| {
        let taken = subtraction.taken[own.taken.clone()].iter().map(|&cage| cages[cage].cages[0]);
        let (units, (inside, outside)) = (areas[own.area].clone(), own.sides());
        let cages = taken.sorted_unstable().collect();
        Sum { units, cages, inside: inside.into(), outside: outside.into(), total: own.total }
    };
    order.into_iter().map(sum).collect()
}

/// A [`Sum`] that may yet prove to be a repeat, and so holds nothing on the heap.
struct Remainder {
    area: usize,
    /// Where its cages are listed.
    taken: Range<usize>,
    /// So many innies, and then the outies.
    cells: SmallVec<[usize; 8]>,
    innies: usize,
    total: i64,
}

impl Remainder {
    fn sides(&self) -> (&[usize], &[usize]) {
        self.cells.split_at(self.innies)
    }

    fn says(&self, (inside, outside): (&[usize], &[usize]), total: i64) -> bool {
        (self.total, self.sides()) == (total, (inside, outside))
            || (self.total, self.sides()) == (-total, (outside, inside))
    }
}

/// Sets of disjoint full units: each alone, runs of lines, and two blocks that a cage joins.
fn areas(layout: &Layout, cage_of: &[Option<usize>]) -> Vec<Vec<usize>> {
    let mut areas = (0..layout.full_units().len()).map(|unit| vec![unit]).collect_vec();
    let digit_views = layout.views().iter().filter(|view| view.kind == ViewKind::Digit);
    for lines in digit_views.flat_map(|view| [&view.left, &view.right]) {
        let lengths = (2..lines.len().min(MOST_LINES + 1)).chain([lines.len()]);
        areas.extend(lengths.flat_map(|length| lines.windows(length)).map(<[_]>::to_vec));
    }
    let block_of = |cell: usize| layout.units_of(cell).find(|&unit| layout.units()[unit].kind.is_block());
    let cage_and_block = |cell: usize| Some((cage_of[cell]?, block_of(cell)?));
    let met = (0..layout.cells()).filter_map(cage_and_block).sorted_unstable().dedup().collect_vec();
    let blocks_of_cages = met.chunk_by(|a, b| a.0 == b.0);
    let joined = blocks_of_cages.flat_map(|blocks| blocks.iter().map(|&(_, block)| block).array_combinations());
    let are_apart =
        |&[a, b]: &[usize; 2]| !layout.units()[a].cells.iter().any(|&cell| layout.units_of(cell).contains(&b));
    areas.extend(joined.sorted_unstable().dedup().filter(are_apart).map(Vec::from));
    areas
}

/// The choice that takes the cells of no cage.
const NEVER: usize = 3;

/// Its loops write every item and keep those that are wanted, since no branch could foresee which.
struct Subtraction<'a> {
    layout: &'a Layout,
    cages: &'a [Sum],
    /// The cells of no cage count as one more.
    cage_of: Vec<usize>,
    /// For each cage: how many of its cells are in the area in hand, and the first choice that takes it.
    counts: Vec<usize>,
    choices: Vec<usize>,
    /// The last area that each cell was in.
    area_of: Vec<usize>,
    scratch: Vec<usize>,
    /// The cages that the area meets: those that lie wholly in it, those mostly in it, and the rest.
    met: [Vec<usize>; NEVER],
    /// The cages of all that was found, end to end.
    taken: Vec<usize>,
    found: Vec<Remainder>,
}

impl Subtraction<'_> {
    /// Takes from an area the cages that lie wholly in it, mostly in it, or in it at all.
    fn take_cages(&mut self, area: usize, units: &[usize]) {
        let Subtraction { layout, cages, cage_of, counts, choices, area_of, scratch, met, taken, found } = self;
        let (digits, cells_of) = (layout.digits(), |unit: &usize| &layout.units()[*unit].cells);
        scratch.resize(scratch.len().max(units.len() * digits + digits + MOST_LOOSE + 1), 0);
        let (cage_of, counts, area_of, scratch) = (&cage_of[..], &mut counts[..], &mut area_of[..], &mut scratch[..]);
        let mut count = 0;
        for unit in units {
            for &cell in cells_of(unit) {
                (scratch[count], area_of[cell]) = (cage_of[cell], area);
                count += usize::from((counts[cage_of[cell]] == 0) & (cage_of[cell] < cages.len()));
                counts[cage_of[cell]] += 1;
            }
        }
        let mut parts = [(0, 0, 0); NEVER];
        met.iter_mut().for_each(Vec::clear);
        for &cage in &scratch[..count] {
            let (inside, size) = (std::mem::take(&mut counts[cage]), cages[cage].inside.len());
            choices[cage] = usize::from(inside < size) + usize::from(2 * inside <= size);
            met[choices[cage]].push(cage);
            let part = &mut parts[choices[cage]];
            *part = (part.0 + inside, part.1 + size - inside, part.2 + cages[cage].total);
        }
        let (mut innies, mut outies) = (units.len() * digits, 0);
        let mut total = (units.len() * digits * (digits + 1) / 2) as i64;
        // Each choice takes the cages of the one before, and more.
        for (choice, part) in parts.into_iter().enumerate().filter(|(_, part)| part.0 > 0) {
            (innies, outies, total) = (innies - part.0, outies + part.1, total - part.2);
            let is_short = innies + outies <= MOST_LOOSE;
            // Outies that share a unit are no more than it has cells.
            let may_share = units.len() == 1 && innies * outies == 0 && outies <= digits;
            // With no cell left over, a sum says something only if it is false.
            if !(is_short || may_share) || (innies + outies == 0 && total == 0) {
                continue;
            }
            let mut count = 0;
            let mut add =
                |cell: usize, is_wanted: bool| (scratch[count], count) = (cell, count + usize::from(is_wanted));
            for unit in units.iter().filter(|_| innies > 0) {
                cells_of(unit).iter().for_each(|&cell| add(cell, choices[cage_of[cell]] > choice));
            }
            for &cage in met[1..choice + 1].iter().flatten() {
                cages[cage].inside.iter().for_each(|&cell| add(cell, area_of[cell] != area));
            }
            let cells = &mut scratch[..count];
            if is_short || share_a_unit(layout, cells.iter().copied()) {
                cells[..innies].sort_unstable();
                cells[innies..].sort_unstable();
                let start = taken.len();
                met[..=choice].iter().for_each(|cages| taken.extend(cages));
                found.push(Remainder {
                    area,
                    taken: start..taken.len(),
                    cells: SmallVec::from_slice(cells),
                    innies,
                    total,
                });
            }
        }
    }
}
