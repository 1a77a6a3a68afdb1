//! The top of the ladder: a candidate is supposed, and whole rules lead to a contradiction.

use super::chains::{self, Links};
use super::net::Net;
use super::shortest::Shortest;
use super::sums;
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{self, Mark, Position, Singles, Want};
use crate::propagate::ChangedSums;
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
    let start = position.mark();
    position.place(supposed);
    let (mut since, mut swept, mut rounds) = (start, start, 0);
    let refuted = loop {
        if !settle(position, since, budget)? {
            break true;
        }
        since = position.mark();
        if depth == Depth::Patterns && rounds == most {
            break false;
        }
        let mut victims = patterns(position, std::mem::replace(&mut swept, since), budget)?;
        rounds += u32::from(depth == Depth::Patterns);
        if victims.is_empty() && depth != Depth::Patterns && rounds < most {
            victims = deeper(position, depth, budget)?;
            rounds += 1;
        }
        if victims.is_empty() {
            break false;
        }
        victims.into_iter().for_each(|victim| position.remove(victim));
    };
    position.undo(start);
    Ok(refuted.then_some(rounds))
}

fn patterns<M: Mask>(position: &mut Position<M>, swept: Mark, budget: &mut Budget) -> Result<Vec<Candidate>, Stop> {
    position.focus(Some(swept));
    let mut victims = Vec::new();
    for technique in [Pointing, Claiming, NakedSet(2), HiddenSet(2), Fish(2)] {
        pattern::find(technique, position, Want::All, budget, &mut |step| {
            victims.extend(step.eliminations);
            true
        })?;
    }
    position.focus(None);
    Ok(victims)
}

fn deeper<M: Mask>(position: &mut Position<M>, depth: Depth, budget: &mut Budget) -> Result<Vec<Candidate>, Stop> {
    if depth == Depth::Chains {
        let mut found = Shortest::any();
        chains::alternating(&Net::new(position), Links::All, &mut found, budget)?;
        return Ok(found.candidates);
    }
    let mut victims = Vec::new();
    for candidate in position.open_candidates() {
        let inner = if depth == Depth::Nested { (Depth::Trials, u32::MAX) } else { (Depth::Patterns, 0) };
        victims.extend(rounds(position, candidate, inner.0, inner.1, budget)?.map(|_| candidate));
    }
    Ok(victims)
}

/// Runs singles and sums to their end, and returns false on a contradiction.
fn settle<M: Mask>(position: &mut Position<M>, mut since: Mark, budget: &mut Budget) -> Result<bool, Stop> {
    let layout = position.layout();
    while position.cascade(Some(since), Singles::Hidden, budget, |_, _, _, _| {})?.is_none() {
        if layout.sums().is_empty() {
            return Ok(true);
        }
        let (mut changed, mut found) = (ChangedSums::new(layout, 0), Shortest::any());
        position.state.trail()[since.removals..].iter().for_each(|removal| changed.wake(layout, removal.cell.into()));
        let holds = sums::find(None, std::iter::from_fn(|| changed.pop()), position, &mut found, budget)?;
        if !holds || found.candidates.is_empty() {
            return Ok(holds);
        }
        since = position.mark();
        found.candidates.into_iter().for_each(|victim| position.remove(victim));
    }
    Ok(false)
}
