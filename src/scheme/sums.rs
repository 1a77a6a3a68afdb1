//! What the sums remove, as steps.

use itertools::{Either, Itertools};

use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Mark, Position, Want, candidate};
use crate::propagate::{ChangedSums, SumPruner};
use crate::step::{Step, Technique, Witness};

/// The steps of one technique, on all sums or on those that have changed `since` a mark. A sum
/// that cannot be made empties one of its cells.
pub(super) fn steps<M: Mask>(
    technique: Technique,
    position: &Position<M>,
    since: Option<Mark>,
    want: Want,
    budget: &mut Budget,
) -> Result<Vec<Step>, Stop> {
    let (layout, candidates, mut steps) = (position.layout(), position.state.candidates(), Vec::new());
    if layout.sums().is_empty() {
        return Ok(steps);
    }
    let indices = since.map_or(Either::Left(0..layout.sums().len()), |mark| {
        let mut changed = ChangedSums::new(layout, 0);
        position.state.trail()[mark.removals..].iter().for_each(|removal| changed.wake(layout, removal.cell.into()));
        Either::Right(std::iter::from_fn(move || changed.pop()))
    });
    let mut pruner = SumPruner::new(layout.digits());
    for index in indices.filter(|&index| layout.sums()[index].is_cage() != (technique == Technique::InniesOuties)) {
        let (sum, terms) = (&layout.sums()[index], layout.terms(index));
        budget.spend(layout.digits().pow(2))?;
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
            eliminations.extend(
                cells
                    .find_or_first(|&cell| candidates[cell].has_several())
                    .into_iter()
                    .flat_map(|cell| each((cell, candidates[cell]))),
            );
        }
        if !eliminations.is_empty() {
            steps.push(Step::eliminating(technique, eliminations, Witness::Sum(sum.clone())));
            if want == Want::First {
                break;
            }
        }
    }
    Ok(steps)
}
