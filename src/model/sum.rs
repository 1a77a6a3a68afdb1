//! The sums of cages, and the innies and outies that follow from them.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Layout, ViewKind};
use crate::bits::{Mask, Wide};

/// Innies and outies are kept if they all see each other, or if they are this few.
const MOST_LOOSE: usize = 6;
/// The most neighbouring lines that are added up, unless it is all of them.
const MOST_LINES: usize = 8;

/// That the digits of `inside` add up to `total` more than those of `outside`.
///
/// With no `units`, it is the sum of its one cage. Otherwise it is what is left when the cages
/// are taken from the units: the innies are `inside`, and the outies `outside`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    /// Full units, each of which adds up to the sum of all digits.
    pub units: Vec<usize>,
    /// Cages, as units.
    pub cages: Vec<usize>,
    /// The cells that are added.
    pub inside: Vec<usize>,
    /// The cells that are taken away.
    pub outside: Vec<usize>,
    /// The result.
    pub total: i64,
}

impl Sum {
    /// The cells inside, and then those outside.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.inside.iter().chain(&self.outside).copied()
    }

    /// Whether it is a cage's own.
    pub fn is_cage(&self) -> bool {
        self.units.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub cell: usize,
    pub sign: i32,
    /// The terms of one group have one sign and differ.
    pub group: usize,
    /// The terms that it differs from, and itself. It is every bit if there is just one group.
    pub sees: u64,
}

/// A sum in the form that propagation reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    /// By group.
    pub terms: Vec<Term>,
    pub total: i64,
    /// The full units that have several of its terms, if there are at most 64: those terms, and
    /// their positions in the unit.
    pub crossings: Vec<(usize, u64, Wide)>,
}

impl Terms {
    pub(super) fn new(layout: &Layout, sum: &Sum) -> Self {
        let mut terms: Vec<Term> = Vec::with_capacity(sum.inside.len() + sum.outside.len());
        let is_one_group = is_one_group(layout, sum);
        for (cell, sign) in sum.inside.iter().map(|&cell| (cell, 1)).chain(sum.outside.iter().map(|&cell| (cell, -1))) {
            let fits = |&group: &usize| {
                terms.iter().all(|term| term.group != group || (term.sign == sign && layout.sees(term.cell, cell)))
            };
            let group = if is_one_group { 0 } else { (0..terms.len()).find(fits).unwrap_or(terms.len()) };
            terms.push(Term { cell, sign, group, sees: u64::MAX });
        }
        terms.sort_by_key(|term| term.group);
        for at in (0..terms.len()).filter(|_| !is_one_group) {
            let seen = terms.iter().positions(|other| layout.sees(terms[at].cell, other.cell));
            terms[at].sees = seen.fold(1 << at, |sees, other| sees | 1 << other);
        }
        let mut crossings: Vec<(usize, u64, Wide)> = Vec::with_capacity(16);
        for (at, term) in terms.iter().enumerate().filter(|_| terms.len() <= 64) {
            for seat in layout.seats(term.cell).iter().take_while(|seat| seat.full) {
                let (unit, position) = (seat.unit as usize, Wide::bit(seat.position.into()));
                match crossings.iter_mut().find(|(other, ..)| *other == unit) {
                    Some((_, inside, positions)) => (*inside, *positions) = (*inside | 1 << at, *positions | position),
                    None => crossings.push((unit, 1 << at, position)),
                }
            }
        }
        crossings.retain(|(_, inside, _)| inside.has_several());
        Terms { terms, total: sum.total, crossings }
    }
}

fn is_one_group(layout: &Layout, sum: &Sum) -> bool {
    let holds_all = |unit: usize| sum.cells().all(|cell| layout.units_of(cell).contains(&unit));
    (sum.inside.is_empty() || sum.outside.is_empty())
        && sum.cells().take(1).flat_map(|cell| layout.units_of(cell)).any(holds_all)
}

/// The cages' sums, and then the others from the shortest to the longest.
pub(super) fn all(layout: &Layout) -> Vec<Sum> {
    let of_cage = |(index, unit): (usize, &super::Unit)| {
        let total = unit.sum()?.into();
        Some(Sum { units: Vec::new(), cages: vec![index], inside: unit.cells.clone(), outside: Vec::new(), total })
    };
    let cages = layout.units().iter().enumerate().filter_map(of_cage).collect_vec();
    if cages.is_empty() {
        return cages;
    }
    // Where cages overlap, only the first is counted.
    let mut cage_of = vec![None; layout.cells()];
    for (index, cage) in cages.iter().enumerate() {
        if cage.cells().all(|cell| cage_of[cell].is_none()) {
            cage.cells().for_each(|cell| cage_of[cell] = Some(index));
        }
    }
    let mut ledger =
        Ledger { layout, cages: &cages, cage_of, within: vec![false; layout.cells()], counts: vec![0; cages.len()] };
    let mut derived = Vec::new();
    for units in areas(layout, &ledger.cage_of) {
        ledger.balance(&units, &mut derived);
    }
    derived.sort_by_key(|sum| (sum.inside.len() + sum.outside.len(), sum.units.len()));
    let key = |sum: &Sum| {
        (
            sum.cells().collect_vec(),
            sum.inside.len() % sum.cells().count().max(1),
            sum.total.abs(),
            sum.total.signum() * if sum.inside.is_empty() { -1 } else { 1 },
        )
    };
    let mut known: HashSet<_> = cages.iter().map(key).collect();
    derived.retain(|sum| known.insert(key(sum)));
    [cages, derived].concat()
}

/// Sets of disjoint full units: each alone, runs of lines, and two blocks that a cage joins.
fn areas(layout: &Layout, cage_of: &[Option<usize>]) -> Vec<Vec<usize>> {
    let mut areas = (0..layout.full_units().len()).map(|unit| vec![unit]).collect_vec();
    for lines in
        layout.views().iter().filter(|view| view.kind == ViewKind::Digit).flat_map(|view| [&view.left, &view.right])
    {
        let lengths = (2..lines.len().min(MOST_LINES + 1)).chain([lines.len()]);
        areas.extend(lengths.flat_map(|length| lines.windows(length)).map(<[_]>::to_vec));
    }
    let block_of = |cell: usize| layout.units_of(cell).find(|&unit| layout.units()[unit].kind.is_block());
    let met = (0..layout.cells())
        .filter_map(|cell| Some((cage_of[cell]?, block_of(cell)?)))
        .sorted_unstable()
        .dedup()
        .collect_vec();
    let joined = met.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1]);
    let are_apart =
        |&[a, b]: &[usize; 2]| !layout.units()[a].cells.iter().any(|&cell| layout.units_of(cell).contains(&b));
    areas.extend(joined.sorted_unstable().dedup().filter(are_apart).map(Vec::from));
    areas
}

struct Ledger<'a> {
    layout: &'a Layout,
    cages: &'a [Sum],
    cage_of: Vec<Option<usize>>,
    /// Scratch: which cells are in the area, and how many of each cage.
    within: Vec<bool>,
    counts: Vec<usize>,
}

impl Ledger<'_> {
    /// Takes from an area the cages that lie wholly in it, mostly in it, or in it at all.
    fn balance(&mut self, units: &[usize], sums: &mut Vec<Sum>) {
        let (layout, digits) = (self.layout, self.layout.digits());
        let cells = || units.iter().flat_map(|&unit| &layout.units()[unit].cells).copied();
        let mut met = Vec::with_capacity(32);
        for cell in cells() {
            self.within[cell] = true;
            if let Some(cage) = self.cage_of[cell] {
                met.extend((self.counts[cage] == 0).then_some(cage));
                self.counts[cage] += 1;
            }
        }
        let choices: [fn(usize, usize) -> bool; 3] =
            [|count, size| count == size, |count, size| 2 * count > size, |_, _| true];
        for choice in choices {
            let is_taken = |cage: &usize| choice(self.counts[*cage], self.cages[*cage].inside.len());
            let taken = || met.iter().copied().filter(is_taken);
            let innies = units.len() * digits - taken().map(|cage| self.counts[cage]).sum::<usize>();
            let outies = taken().map(|cage| self.cages[cage].inside.len() - self.counts[cage]).sum::<usize>();
            if innies + outies > if innies * outies == 0 { MOST_LOOSE.max(digits - 1) } else { MOST_LOOSE }
                || taken().next().is_none()
            {
                continue;
            }
            let sum = Sum {
                units: units.into(),
                cages: taken().map(|cage| self.cages[cage].cages[0]).collect(),
                inside: cells()
                    .filter(|&cell| !self.cage_of[cell].as_ref().is_some_and(is_taken))
                    .sorted_unstable()
                    .collect(),
                outside: taken()
                    .flat_map(|cage| self.cages[cage].cells())
                    .filter(|&cell| !self.within[cell])
                    .sorted_unstable()
                    .collect(),
                total: (units.len() * digits * (digits + 1) / 2) as i64
                    - taken().map(|cage| self.cages[cage].total).sum::<i64>(),
            };
            // With no cell left over, a sum says something only if it is false.
            if (innies + outies > 0 || sum.total != 0) && (innies + outies <= MOST_LOOSE || is_one_group(layout, &sum))
            {
                sums.push(sum);
            }
        }
        cells().for_each(|cell| self.within[cell] = false);
        met.into_iter().for_each(|cage| self.counts[cage] = 0);
    }
}
