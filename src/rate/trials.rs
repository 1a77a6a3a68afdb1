//! The top of the ladder: a candidate is supposed, and whole rules lead to a contradiction.

use std::ops::ControlFlow::{Break, Continue};

use super::shortest::Shortest;
use super::{chains, primitives};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Checkpoint, Links, Position, Singles, every};
use crate::scheme::Rung;
use crate::step::Candidate;
use crate::step::Technique::*;

/// The rule that a trial uses whenever singles and sums stall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    /// Intersections, pairs and X-wings. The deeper trials have these too, and do not count them.
    Patterns,
    Chains,
    /// Trials with singles and sums alone.
    Trials,
    /// Trials of the depth before.
    Nested,
}

/// The rounds of the rule that refute `supposed`, if `most` are enough.
pub(super) fn rounds<M: Mask>(
    position: &mut Position<M>,
    supposed: Candidate,
    depth: Depth,
    most: u32,
    budget: &mut Budget,
) -> Result<Option<u32>, Stop> {
    let (mut swept, mut rounds) = (position.checkpoint(), 0);
    position.trial(supposed, |position, since| {
        if !settle(position, since, budget)? {
            return Ok(Break(Some(rounds)));
        } else if depth == Depth::Patterns && rounds == most {
            return Ok(Break(None));
        }
        let swept = std::mem::replace(&mut swept, position.checkpoint());
        let mut targets = position.focused(Some(swept), |position| patterns(position, budget))?;
        rounds += u32::from(depth == Depth::Patterns);
        if targets.is_empty() && depth != Depth::Patterns && rounds < most {
            targets = deeper(position, depth, budget)?;
            rounds += 1;
        }
        Ok(if targets.is_empty() { Break(None) } else { Continue(position.remove_all(targets)) })
    })
}

fn patterns<M: Mask>(position: &Position<M>, budget: &mut Budget) -> Result<Vec<Candidate>, Stop> {
    let mut targets = Vec::new();
    for technique in [Pointing, Claiming, NakedSet(2), HiddenSet(2), Fish(2)] {
        Rung::Named(technique).sweep(position, budget, &mut every(|step| targets.extend(step.eliminations)))?;
    }
    Ok(targets)
}

fn deeper<M: Mask>(position: &mut Position<M>, depth: Depth, budget: &mut Budget) -> Result<Vec<Candidate>, Stop> {
    if depth == Depth::Chains {
        let mut found = Shortest::any();
        chains::find(&chains::graph(position), Links::All, &mut found, budget)?;
        return Ok(found.candidates);
    }
    let mut targets = Vec::new();
    for candidate in position.open_candidates() {
        let inner = if depth == Depth::Nested { (Depth::Trials, u32::MAX) } else { (Depth::Patterns, 0) };
        targets.extend(rounds(position, candidate, inner.0, inner.1, budget)?.map(|_| candidate));
    }
    Ok(targets)
}

/// Runs singles and sums to their end, and returns false on a contradiction.
fn settle<M: Mask>(position: &mut Position<M>, mut since: Checkpoint, budget: &mut Budget) -> Result<bool, Stop> {
    while position.cascade(Some(since), Singles::Hidden, budget, |_, _, _, _| {})?.is_none() {
        let mut found = Shortest::any();
        let holds = primitives::find(None, position, Some(since), &mut found, budget)?;
        if !holds || found.candidates.is_empty() {
            return Ok(holds);
        }
        since = position.remove_all(found.candidates);
    }
    Ok(false)
}
