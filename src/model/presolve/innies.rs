//! The innies and outies that follow from the sums of cages.

use itertools::Itertools;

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
    let mut subtraction = Subtraction { layout, cages, cage_of, counts: vec![0; cages.len()] };
    let mut derived = Vec::new();
    for units in areas(layout, &subtraction.cage_of) {
        subtraction.take_cages(&units, &mut derived);
    }
    // Several areas can leave the same cells. The smallest area is the easiest to follow.
    let key = |sum: &Sum| (sum.inside.len() + sum.outside.len(), sum.total.abs());
    derived.sort_by(|a, b| {
        key(a).cmp(&key(b)).then_with(|| a.cells().cmp(b.cells())).then(a.units.len().cmp(&b.units.len()))
    });
    derived.dedup_by(|a, b| a.says_the_same(b));
    let first_cage = |sum: &Sum| subtraction.cage_of[sum.cells().next()?];
    derived.retain(|sum| !first_cage(sum).is_some_and(|cage| sum.says_the_same(&cages[cage])));
    derived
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

struct Subtraction<'a> {
    layout: &'a Layout,
    cages: &'a [Sum],
    cage_of: Vec<Option<usize>>,
    /// Scratch: how many cells of each cage are in the area.
    counts: Vec<usize>,
}

impl Subtraction<'_> {
    /// Takes from an area the cages that lie wholly in it, mostly in it, or in it at all.
    fn take_cages(&mut self, units: &[usize], sums: &mut Vec<Sum>) {
        let (layout, digits) = (self.layout, self.layout.digits());
        let mut met = Vec::with_capacity(32);
        for &cell in units.iter().flat_map(|&unit| &layout.units()[unit].cells) {
            if let Some(cage) = self.cage_of[cell] {
                met.extend((self.counts[cage] == 0).then_some(cage));
                self.counts[cage] += 1;
            }
        }
        // Each choice takes the cages of the one before, and more.
        let choice = |&cage: &usize| match (self.counts[cage], self.cages[cage].inside.len()) {
            (count, size) if count == size => 0,
            (count, size) => 1 + usize::from(2 * count <= size),
        };
        let (mut taken, mut innies, mut outies) = (Vec::with_capacity(met.len()), units.len() * digits, 0);
        for next in 0..3 {
            let before = taken.len();
            for &cage in met.iter().filter(|cage| choice(cage) == next) {
                taken.push(cage);
                innies -= self.counts[cage];
                outies += self.cages[cage].inside.len() - self.counts[cage];
            }
            let is_short = innies + outies <= MOST_LOOSE;
            if taken.len() > before && (is_short || (units.len() == 1 && innies * outies == 0)) {
                let sum = self.sum(units, &taken, |cage| choice(&cage) <= next);
                // With no cell left over, a sum says something only if it is false.
                if (innies + outies > 0 || sum.total != 0) && (is_short || share_a_unit(layout, sum.cells())) {
                    sums.push(sum);
                }
            }
        }
        met.into_iter().for_each(|cage| self.counts[cage] = 0);
    }

    fn sum(&self, units: &[usize], taken: &[usize], is_taken: impl Fn(usize) -> bool) -> Sum {
        let (layout, digits) = (self.layout, self.layout.digits());
        let cells = units.iter().flat_map(|&unit| &layout.units()[unit].cells).copied();
        let straddling = taken.iter().filter(|&&cage| self.counts[cage] < self.cages[cage].inside.len());
        let is_outside = |&cell: &usize| !layout.units_of(cell).any(|unit| units.contains(&unit));
        let mut sum = Sum {
            units: units.into(),
            cages: taken.iter().map(|&cage| self.cages[cage].cages[0]).collect(),
            inside: cells.filter(|&cell| !self.cage_of[cell].is_some_and(&is_taken)).collect(),
            outside: straddling.flat_map(|&cage| self.cages[cage].cells()).filter(is_outside).collect(),
            total: (units.len() * digits * (digits + 1) / 2) as i64
                - taken.iter().map(|&cage| self.cages[cage].total).sum::<i64>(),
        };
        [&mut sum.cages, &mut sum.inside, &mut sum.outside].into_iter().for_each(|list| list.sort_unstable());
        sum
    }
}
