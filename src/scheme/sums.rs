//! The sums of a layout, as schemes and ratings see them. No other file of either prunes one.

use std::cell::LazyCell;
use std::ops::Range;

use itertools::{Either, Itertools, iproduct};

use crate::bits::{Mask, Wide};
use crate::model::{Digit, Layout, Puzzle, Sum};
use crate::pattern::{Checkpoint, Collector, Flow, Position, each};
use crate::propagate::{ChangedSums, SumPruner};
use crate::step::Technique::{CagePointing, CageSum, InniesOuties};
use crate::step::{Candidate, Step, Technique, Witness};

pub(crate) fn exist(layout: &Layout) -> bool {
    !layout.sums().is_empty()
}

/// The sums that a technique reads. `None` stands for all three techniques.
fn read_by(technique: Option<Technique>, layout: &Layout) -> Range<usize> {
    let (cages, all) = (layout.sums().partition_point(Sum::is_cage), layout.sums().len());
    technique.map_or(0..all, |own| if own == InniesOuties { cages..all } else { 0..cages })
}

/// Those of them that have changed `since` a checkpoint, or else all, in rising order.
#[inline]
pub(crate) fn changed<M: Mask>(
    technique: Option<Technique>,
    position: &Position<M>,
    since: Option<Checkpoint>,
) -> impl Iterator<Item = usize> + use<M> {
    let (layout, read) = (position.layout(), read_by(technique, position.layout()));
    let Some(since) = since.filter(|_| !read.is_empty()) else { return Either::Left(read) };
    let mut changed = ChangedSums::new(layout, 0);
    position.removed(since.removals).for_each(|gone| changed.wake(layout, gone.cell));
    Either::Right(std::iter::from_fn(move || changed.pop()).filter(move |index| read.contains(index)))
}

/// What the last sum that was pruned removes.
pub(crate) struct SumRemovals<M> {
    pruner: SumPruner<M>,
    /// From its own cells.
    pub inside: Vec<Candidate>,
    /// From the cells that see all its places for a digit that it needs.
    pub outside: Vec<Candidate>,
    /// Whether every candidate that it keeps has an assignment.
    pub is_exact: bool,
    /// The work of listing its combinations.
    pub work: usize,
}

impl<M: Mask> SumRemovals<M> {
    /// The pruner's tables take a while to clear, so hot paths wait until they have a sum.
    #[inline]
    pub fn new(layout: &Layout) -> Self {
        let (inside, outside) = Default::default();
        SumRemovals { pruner: SumPruner::new(layout.digits()), inside, outside, is_exact: false, work: 0 }
    }

    /// Finds the removals that the technique makes on one sum. Returns false if the sum cannot be made.
    pub fn prune(&mut self, technique: Option<Technique>, position: &Position<M>, index: usize) -> bool {
        let (layout, terms, pruner) = (position.layout(), position.layout().terms(index), &mut self.pruner);
        let holds = pruner.prune(terms, position.candidates());
        (self.is_exact, self.work) = (pruner.was_exact, pruner.steps);
        self.inside.clear();
        self.outside.clear();
        if holds && technique != Some(CagePointing) {
            pruner.losses(terms).for_each(|(cell, digits)| self.inside.extend(each(cell, digits)));
        }
        if holds && technique != Some(CageSum) {
            let places = |unit, digit| position.places(unit, digit as Digit + 1);
            pruner.point(terms, layout, places, |cell, digit| {
                self.outside.push(Candidate { cell, digit: digit as Digit + 1 })
            });
        }
        holds
    }
}

/// Whether all cells of a sum have one sign and differ.
pub(crate) fn is_one_group(layout: &Layout, index: usize) -> bool {
    layout.terms(index).terms.iter().all(|term| term.group == 0)
}

/// The pairs of candidates that do not make a sum with two open cells.
pub(crate) fn weak_links<M: Mask>(position: &Position<M>) -> Vec<[Candidate; 2]> {
    let mut links = Vec::new();
    for sum in position.layout().sums() {
        let Some(open) = sum.cells().filter(|&cell| !position.is_placed(cell)).collect_array::<2>() else { continue };
        let value =
            |Candidate { cell, digit }| if sum.outside.contains(&cell) { -i64::from(digit) } else { digit.into() };
        let placed = sum.cells().filter(|cell| !open.contains(cell)).flat_map(|cell| each(cell, position.digits(cell)));
        let rest = sum.total - placed.map(value).sum::<i64>();
        let [a, b] = open.map(|cell| each(cell, position.digits(cell)));
        links.extend(iproduct!(a, b).filter(|&(a, b)| value(a) + value(b) != rest).map(|(a, b)| [a, b]));
    }
    links
}

/// The first sum that cannot be made in a puzzle's first position.
pub(super) fn first_impossible(puzzle: &Puzzle) -> Option<usize> {
    let (position, mut removals) = (LazyCell::new(|| Position::<Wide>::new(puzzle)), SumRemovals::new(puzzle.layout()));
    read_by(None, puzzle.layout()).find(|&index| !removals.prune(Some(CageSum), &position, index))
}

/// Finds the steps on all sums or on those that have changed `since` a checkpoint.
pub(super) fn find<M: Mask>(position: &Position<M>, since: Option<Checkpoint>, found: &mut Collector) -> Flow {
    let mut indices = changed(Some(found.technique), position, since);
    let Some(first) = indices.next() else { return Ok(()) };
    let mut removals = SumRemovals::new(position.layout());
    [first].into_iter().chain(indices).try_for_each(|index| {
        let step = step(position, index, &mut removals, found)?;
        found.show(step)
    })
}

/// The first of those steps. A sum that had none is passed over until its cells change.
pub(super) fn first<M: Mask>(position: &mut Position<M>, found: &mut Collector) -> Flow<Option<Step>> {
    let slot = usize::from(found.technique != CageSum) + usize::from(found.technique == InniesOuties);
    let (since, mut due) = std::mem::take(&mut position.agenda().sums[slot]);
    due.extend(changed(Some(found.technique), position, since));
    let (mut removals, mut first) = (None, None);
    while let (None, Some(index)) = (&first, due.minimum()) {
        let removals = removals.get_or_insert_with(|| SumRemovals::new(position.layout()));
        first = step(position, index, removals, found).transpose();
        due.set(index, first.is_some());
    }
    position.agenda().sums[slot] = (Some(position.checkpoint()), due);
    first.transpose()
}

/// A sum that cannot be made empties one of its cells.
fn step<M: Mask>(
    position: &Position<M>,
    index: usize,
    removals: &mut SumRemovals<M>,
    found: &mut Collector,
) -> Flow<Option<Step>> {
    let (sum, technique) = (&position.layout().sums()[index], found.technique);
    if !removals.prune(Some(technique), position, index) && technique != CagePointing {
        let cells = sum.cells().chain(sum.units.iter().map(|&unit| position.cells_of(unit)[0]));
        let emptied = cells.find_or_first(|&cell| position.digits(cell).has_several());
        removals.inside.extend(emptied.into_iter().flat_map(|cell| each(cell, position.digits(cell))));
    }
    found.spend(position.layout().digits().pow(2) + removals.work)?;
    let eliminations = [&removals.inside, &removals.outside].into_iter().find(|list| !list.is_empty());
    Ok(eliminations.map(|list| Step::eliminating(technique, list.clone(), Witness::Sum(sum.clone()))))
}
