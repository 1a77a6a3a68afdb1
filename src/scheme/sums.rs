//! What the sums remove, as steps.

use itertools::{Either, Itertools};

use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Mark, Position, Sink, candidate};
use crate::propagate::{ChangedSums, SumPruner};
use crate::step::{Step, Technique, Witness};

/// Finds the steps of one technique, on all sums or on those that have changed `since` a mark.
pub(super) fn find<M: Mask>(
    technique: Technique,
    position: &Position<M>,
    since: Option<Mark>,
    budget: &mut Budget,
    sink: Sink,
) -> Result<(), Stop> {
    let layout = position.layout();
    if layout.sums().is_empty() {
        return Ok(());
    }
    let read = technique.sums_read(layout.sums());
    let indices = since.map_or(Either::Left(read.clone()), |mark| {
        let mut changed = ChangedSums::new(layout, 0);
        position.state.trail()[mark.removals..].iter().for_each(|removal| changed.wake(layout, removal.cell.into()));
        Either::Right(std::iter::from_fn(move || changed.pop()))
    });
    let mut pruner = SumPruner::new(layout.digits());
    for index in indices.filter(|index| read.contains(index)) {
        if step(technique, position, index, &mut pruner, budget)?.is_some_and(|step| !sink(step)) {
            break;
        }
    }
    Ok(())
}

/// The first of those steps.
pub(super) fn first<M: Mask>(
    technique: Technique,
    position: &mut Position<M>,
    budget: &mut Budget,
) -> Result<Option<Step>, Stop> {
    let mut pruner = None;
    position.first_on_sums(technique, |position, index| {
        let pruner = pruner.get_or_insert_with(|| SumPruner::new(position.layout().digits()));
        step(technique, position, index, pruner, budget)
    })
}

/// A sum that cannot be made empties one of its cells.
fn step<M: Mask>(
    technique: Technique,
    position: &Position<M>,
    index: usize,
    pruner: &mut SumPruner<M>,
    budget: &mut Budget,
) -> Result<Option<Step>, Stop> {
    let (layout, candidates) = (position.layout(), position.state.candidates());
    let (sum, terms) = (&layout.sums()[index], layout.terms(index));
    let each = |(cell, digits): (usize, M)| digits.ones().map(move |digit| candidate(cell, digit));
    let mut eliminations = Vec::new();
    if pruner.prune(terms, candidates) {
        if technique != Technique::CagePointing {
            eliminations.extend(pruner.losses(terms).flat_map(each));
        }
        if technique != Technique::CageSum && eliminations.is_empty() {
            let places = |unit, digit| position.state.places(unit, digit);
            pruner.point(terms, layout, places, |cell, digit| eliminations.push(candidate(cell, digit)));
        }
    } else if technique != Technique::CagePointing {
        let cells = sum.cells().chain(sum.units.iter().map(|&unit| position.cells_of(unit)[0]));
        let emptied = cells.find_or_first(|&cell| candidates[cell].has_several());
        eliminations.extend(emptied.into_iter().flat_map(|cell| each((cell, candidates[cell]))));
    }
    budget.spend(layout.digits().pow(2) + pruner.steps)?;
    Ok((!eliminations.is_empty()).then(|| Step::eliminating(technique, eliminations, Witness::Sum(sum.clone()))))
}
