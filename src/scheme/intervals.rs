//! Bounds and range consistency: Hall sets whose values are an interval.

use itertools::Itertools;

use super::ladder::Offer;
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::Digit;
use crate::pattern::{Position, candidate};
use crate::step::{Set, Step, Technique, Violator, Witness};

/// If as many cells lie within an interval as it has values, the others lose those values: all
/// of them if `interior`, and otherwise only where they are a cell's least or greatest.
pub(super) fn steps<M: Mask>(position: &Position<M>, interior: bool, budget: &mut Budget) -> Result<Offer, Stop> {
    let layout = position.layout();
    let value = |digit: usize| i128::from(layout.value(digit as Digit + 1));
    let mut steps = Vec::new();
    for (index, unit) in layout.units().iter().enumerate() {
        if unit.cells.iter().all(|&cell| position.is_placed(cell)) {
            continue;
        }
        let span = |&cell: &usize| Some((position.digits(cell).ones().last()?, position.digits(cell).lowest(), cell));
        let spans = unit.cells.iter().filter_map(span).sorted().collect_vec();
        let lows = spans.iter().fold(M::EMPTY, |lows, &(_, low, _)| lows | M::bit(low));
        for low in lows.ones() {
            budget.spend(spans.len())?;
            let (mut inside, mut has_open) = (Vec::new(), false);
            for group in spans.chunk_by(|a, b| a.0 == b.0).filter(|group| group[0].0 >= low) {
                let high = group[0].0;
                for &(.., cell) in group.iter().filter(|&&(_, own, _)| own >= low) {
                    inside.push(cell);
                    has_open |= !position.is_placed(cell);
                }
                let room = value(high) - value(low) + 1 - inside.len() as i128;
                if room > 0 || !has_open {
                    continue;
                }
                let sets = || {
                    (
                        inside.iter().map(|&cell| Set::Cell(cell)).collect(),
                        (low..=high).map(|digit| Set::Digit { unit: index, digit: digit as Digit + 1 }).collect(),
                    )
                };
                if room < 0 {
                    let (bases, covers) = sets();
                    return Ok(Offer::Contradiction(Violator { bases, covers }));
                }
                let interval = M::below(high + 1) & !M::below(low);
                let losers = spans.iter().filter(|&&(top, bottom, _)| {
                    (bottom < low || top > high) && (interior || interval.has(top) || interval.has(bottom))
                });
                let eliminations = losers
                    .flat_map(|&(.., cell)| {
                        (position.digits(cell) & interval).ones().map(move |digit| candidate(cell, digit))
                    })
                    .collect_vec();
                if !eliminations.is_empty() {
                    let (bases, covers) = sets();
                    steps.push(Step::eliminating(
                        Technique::HallInterval,
                        eliminations,
                        Witness::Cover { bases, covers, fins: Vec::new() },
                    ));
                }
            }
        }
    }
    steps.sort_by_key(|step| step.witness.sets().len());
    Ok(Offer::Steps(steps))
}
