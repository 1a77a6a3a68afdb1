//! On one puzzle: the candidates that not every scheme removes, and the steps that do.

use std::collections::BTreeSet;

use super::Measurement;
use crate::bits::Mask;
use crate::limit::{Budget, Limits};
use crate::model::{DigitSet, Puzzle};
use crate::pattern::{Position, candidate, with_pattern_mask};
use crate::scheme::{Fixpoint, Offer, Scheme};
use crate::step::{Candidate, Step};

/// Candidates that one scheme removes and some other keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The index of the first scheme that removes them.
    pub scheme: usize,
    /// The candidates.
    pub candidates: Vec<Candidate>,
    /// The step that removes them. `None` if the scheme met a contradiction or a limit first, or
    /// if its steps one at a time lead elsewhere than its rounds do.
    pub step: Option<Step>,
}

/// Where the measured fixpoints of `schemes` differ, in the order of each scheme's steps.
pub fn differences(
    schemes: &[Scheme],
    puzzle: &Puzzle,
    measurements: &[Measurement],
    limits: &Limits,
) -> Vec<Difference> {
    let all = |marks: Vec<DigitSet>| {
        marks
            .into_iter()
            .enumerate()
            .flat_map(|(cell, digits)| digits.iter().map(move |digit| Candidate { cell, digit }))
    };
    let mut kept: BTreeSet<Candidate> =
        measurements.iter().filter_map(|measurement| measurement.fixpoint.candidates()).flat_map(all).collect();
    let mut differences = Vec::new();
    for (index, (scheme, measurement)) in schemes.iter().zip(measurements).enumerate() {
        let own = measurement.fixpoint.candidates();
        let is_removed = |gone: &Candidate| own.as_ref().is_none_or(|own| !own[gone.cell].contains(gone.digit));
        let mut wanted: BTreeSet<_> = kept.iter().copied().filter(is_removed).collect();
        if matches!(measurement.fixpoint, Fixpoint::Unknown(_)) {
            continue;
        }
        kept.retain(|candidate| !wanted.contains(candidate));
        let mut note = |candidates, step| differences.push(Difference { scheme: index, candidates, step });
        with_pattern_mask!(puzzle.layout().digits(), M => credit::<M>(scheme, puzzle, limits, &mut wanted, &mut note));
        if !wanted.is_empty() {
            note(wanted.into_iter().collect(), None);
        }
    }
    differences
}

fn credit<M: Mask>(
    scheme: &Scheme,
    puzzle: &Puzzle,
    limits: &Limits,
    wanted: &mut BTreeSet<Candidate>,
    note: &mut dyn FnMut(Vec<Candidate>, Option<Step>),
) {
    let (mut position, mut budget) = (Position::<M>::new(puzzle), Budget::new(limits.start(), u64::MAX));
    while !wanted.is_empty() && position.clash().is_none() {
        let Ok(Offer::Step(step)) = scheme.ladder().next(&mut position, |_| true, &mut budget) else { return };
        let before = position.mark().removals;
        position.apply(&step);
        let removed =
            position.state.trail()[before..].iter().map(|removal| candidate(removal.cell.into(), removal.digit.into()));
        let mut candidates: Vec<_> = removed.filter(|gone| wanted.remove(gone)).collect();
        candidates.sort_unstable();
        if !candidates.is_empty() {
            note(candidates, Some(step));
        }
    }
}
