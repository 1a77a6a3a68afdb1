//! The last resort: a contradiction argument, with further assumptions inside it where singles
//! stall. It is a complete search, so it can refute any false candidate.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::trial::{Argued, Offer, Probe, argue, partner, probe};
use crate::bits::Mask;
use crate::limit::{Budget, Stop, work};
use crate::pattern::{Position, Singles, each};
use crate::propagate::Failure;
use crate::search::Weights;
use crate::step::{Candidate, Set, Step, Technique, Witness};

/// This many candidates are refuted to find a short argument, unless one is already this long.
const SHORTLIST: usize = 4;
const LONG: usize = 2000;
/// Assumptions nest no deeper, which keeps a trace within what JSON readers take.
const DEEPEST: usize = 36;

/// A short argument against some candidate, unless each belongs to a solution.
pub(super) fn nested<M: Mask>(position: &mut Position<M>, budget: &mut Budget) -> Result<Option<Step>, Stop> {
    let mut probes = Vec::new();
    for assumption in position.open_candidates() {
        let Probe { fails, placements } = probe(position, assumption, Singles::Hidden, budget)?;
        probes.push((!fails, partner(position, assumption).is_none(), Reverse(placements), assumption));
    }
    probes.sort_unstable();
    // Deeper nesting is used only where one level refutes nothing.
    for depth in [2, DEEPEST] {
        let mut steps: Vec<Step> = Vec::new();
        for &(.., assumption) in &probes {
            if !position.is_possible(assumption) {
                steps.extend(refute(position, assumption, depth, budget)?.map(|refutation| refutation.step));
            }
            if steps.len() == SHORTLIST || steps.last().is_some_and(|step| step.size() > LONG) {
                break;
            }
        }
        if !steps.is_empty() {
            return Ok(steps.into_iter().min_by_key(Step::size));
        }
    }
    let all_possible = position.open_candidates().all(|candidate| position.is_possible(candidate));
    if all_possible { Ok(None) } else { Err(Stop::Effort) }
}

/// An argument that is quick to find, and may be long: its assumptions are a search's guesses. The position must
/// know its one solution.
pub(crate) fn by_search<M: Mask>(
    position: &mut Position<M>,
    weights: &mut Weights,
    budget: &mut Budget,
) -> Result<Step, Stop> {
    let first = guess(position, weights)?;
    let others = each(first.cell, position.digits(first.cell));
    let assumption = [first].into_iter().chain(others).find(|&own| !position.is_possible(own)).ok_or(Stop::Fault)?;
    Ok(search(position, assumption, DEEPEST, weights, budget)?.ok_or(Stop::Effort)?.step)
}

fn guess<M: Mask>(position: &Position<M>, weights: &mut Weights) -> Result<Candidate, Stop> {
    weights.choose(position.candidates(), |unit, digit| position.places(unit, digit).count()).ok_or(Stop::Fault)
}

fn search<M: Mask>(
    position: &mut Position<M>,
    assumption: Candidate,
    depth: usize,
    weights: &mut Weights,
    budget: &mut Budget,
) -> Argued {
    let mut last = assumption;
    let found = argue(position, assumption, Technique::Contradiction, Singles::Hidden, budget, |position, budget| {
        if depth == 1 {
            return Ok(Offer::Stall);
        }
        budget.spend(work::PATTERN * position.layout().digits())?;
        last = guess(position, weights)?;
        Ok(search(position, last, depth - 1, weights, budget)?.map_or(Offer::Stall, Offer::Step))
    })?;
    if let Some(Witness::Argument { steps, contradiction, .. }) = found.as_ref().map(|found| &found.step.witness) {
        let failure = match (contradiction.bases[0], steps.last().map(|step| &step.witness)) {
            (Set::Digit { unit, digit }, _) => Failure::Place { unit, digit },
            (Set::Cell(cell), Some(Witness::Clue { cells, .. })) => {
                cells.iter().for_each(|&cell| weights.blame_cell(cell));
                Failure::Cell(cell)
            }
            (Set::Cell(cell), _) => Failure::Cell(cell),
        };
        weights.blame(failure, Some(last));
    }
    Ok(found)
}

/// An argument with at most `depth` assumptions inside each other, this one included. `None`
/// means that it leads to a solution, or needs more.
fn refute<M: Mask>(position: &mut Position<M>, assumption: Candidate, depth: usize, budget: &mut Budget) -> Argued {
    argue(position, assumption, Technique::Contradiction, Singles::Hidden, budget, |position, budget| {
        position.solution().inspect(|solution| position.remember(solution));
        if position.is_complete() || depth == 1 {
            return Ok(Offer::Stall);
        }
        let next = look_ahead(position, budget)?;
        Ok(refute(position, next, depth - 1, budget)?.map_or(Offer::Stall, Offer::Step))
    })
}

/// The candidate to refute next. Among those whose removal places a digit, the best fails
/// at once. Next comes any that fails at once, and last the one with most consequences either way.
fn look_ahead<M: Mask>(position: &mut Position<M>, budget: &mut Budget) -> Result<Candidate, Stop> {
    let open = position.open_candidates().collect_vec();
    budget.spend(work::VISIT * open.len())?;
    let mut probes = FxHashMap::default();
    let mut best = None;
    for &assumption in &open {
        let Some(other) = partner(position, assumption) else { continue };
        for side in [assumption, other] {
            if let Entry::Vacant(entry) = probes.entry(side) {
                entry.insert(probe(position, side, Singles::Hidden, budget)?);
            }
        }
        let (this, that) = (probes[&assumption], probes[&other]);
        let gain = match (this.fails, that.fails) {
            (true, true) => usize::MAX - this.placements - that.placements,
            (true, false) => (that.placements + 1) * 64 / (this.placements + 8),
            (false, _) => (this.placements + 2) * (that.placements + 1),
        };
        best = best.max(Some((this.fails, gain, assumption)));
    }
    if best.is_none_or(|(fails, ..)| !fails) {
        for &assumption in open.iter().filter(|assumption| !probes.contains_key(assumption)) {
            if probe(position, assumption, Singles::Hidden, budget)?.fails {
                return Ok(assumption);
            }
        }
    }
    let tightest = || open.iter().copied().min_by_key(|candidate| position.digits(candidate.cell).count());
    best.map(|(.., assumption)| assumption).or_else(tightest).ok_or(Stop::Fault)
}
