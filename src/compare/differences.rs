//! On one puzzle: the candidates that not every scheme removes, and the steps that do.

use itertools::Itertools;

use super::Measurement;
use crate::bits::Mask;
use crate::limit::Limits;
use crate::model::{DigitSet, Puzzle};
use crate::pattern::{Position, with_pattern_mask};
use crate::scheme::{Fixpoint, Offer, Scheme};
use crate::step::{Candidate, Step};

/// Each step scans the whole puzzle, so above this many cells a scheme's steps get a bounded effort of a few seconds.
const SMALL: usize = 256;
const EFFORT: u64 = 1 << 28;
/// The work of that scan for each cell of each unit.
const PER_MEMBER: usize = 2;

/// Candidates that one scheme removes and some other keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The index of the first scheme that removes them.
    pub scheme: usize,
    /// The candidates.
    pub candidates: Vec<Candidate>,
    /// The step that removes them. `None` if the scheme met a contradiction or a limit first, if
    /// a large puzzle used up the effort for finding steps, or if its steps one at a time lead
    /// elsewhere than its rounds do.
    pub step: Option<Step>,
}

/// Where the measured fixpoints of `schemes` differ, in the order of each scheme's steps.
pub fn differences(
    schemes: &[Scheme],
    puzzle: &Puzzle,
    measurements: &[Measurement],
    limits: &Limits,
) -> Vec<Difference> {
    let layout = puzzle.layout();
    // A unit with more cells than digits fails before any step, and its graph can be huge.
    let is_overfull = layout.units().iter().any(|unit| unit.cells.len() > layout.digits());
    let mut kept = vec![DigitSet::default(); layout.cells()];
    for left in measurements.iter().filter_map(|measurement| measurement.fixpoint.candidates()) {
        kept.iter_mut().zip(left).for_each(|(kept, left)| *kept = *kept | left);
    }
    let mut differences = Vec::new();
    for (index, (scheme, measurement)) in schemes.iter().zip(measurements).enumerate() {
        if matches!(measurement.fixpoint, Fixpoint::Unknown(_)) {
            continue;
        }
        let own = measurement.fixpoint.candidates().unwrap_or_else(|| vec![DigitSet::default(); kept.len()]);
        let mut wanted = kept.iter().zip(&own).map(|(&kept, &own)| kept - own).collect_vec();
        kept.iter_mut().zip(own).for_each(|(kept, own)| *kept = *kept & own);
        let difference = |(candidates, step)| Difference { scheme: index, candidates, step };
        let is_hopeless = is_overfull && matches!(measurement.fixpoint, Fixpoint::Unsatisfiable(_));
        if !is_hopeless && wanted.iter().any(|digits| !digits.is_empty()) {
            let steps = with_pattern_mask!(layout.digits(), M => credit::<M>(scheme, puzzle, limits, &mut wanted));
            differences.extend(steps.into_iter().map(difference));
        }
        let of_cell = |(cell, digits): (usize, DigitSet)| digits.iter().map(move |digit| Candidate { cell, digit });
        let rest = wanted.into_iter().enumerate().flat_map(of_cell).collect_vec();
        differences.extend((!rest.is_empty()).then(|| difference((rest, None))));
    }
    differences
}

type Credit = (Vec<Candidate>, Option<Step>);

/// The scheme's steps that remove some of `wanted`, each with those, which it takes out.
fn credit<M: Mask>(scheme: &Scheme, puzzle: &Puzzle, limits: &Limits, wanted: &mut [DigitSet]) -> Vec<Credit> {
    let (mut left, mut credits) = (wanted.iter().map(|digits| digits.len()).sum::<usize>(), Vec::new());
    let (layout, mut position) = (puzzle.layout(), Position::<M>::new(puzzle));
    let mut budget = limits.start().part(if layout.cells() > SMALL { EFFORT } else { u64::MAX });
    let per_step = PER_MEMBER * layout.units().iter().map(|unit| unit.cells.len()).sum::<usize>();
    while left > 0 && budget.spend(per_step).is_ok() && position.clash().is_none() {
        let Ok(Offer::Step(step)) = scheme.ladder.next(&mut position, |_| true, &mut budget) else { break };
        let before = position.checkpoint().removals;
        position.apply(&step);
        let removed = position.removed(before);
        let candidates = removed.filter(|gone| wanted[gone.cell].remove(gone.digit)).sorted_unstable().collect_vec();
        left -= candidates.len();
        credits.extend((!candidates.is_empty()).then_some((candidates, Some(step))));
    }
    credits
}
