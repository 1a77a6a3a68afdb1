//! Shaving: try a candidate, run some rules, and remove it if they meet a contradiction.

use itertools::Itertools;

use super::ladder::{Ladder, Offer};
use super::meter::Meter;
use super::trial::{Trial, partner, probe};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Position, Want};
use crate::step::{Candidate, Step, Technique};

/// Of the quickest refutations, this many are written out to find the shortest.
const SHORTLIST: usize = 6;
/// A removal that leads to a placement is worth an argument this much longer.
const PROGRESS: usize = 6;

/// The candidates that `rules` refute.
pub(super) fn refuted<M: Mask>(
    rules: &Ladder,
    position: &mut Position<M>,
    budget: &mut Budget,
    meter: &mut Meter,
) -> Result<Vec<Candidate>, Stop> {
    let mut refuted = Vec::new();
    for assumption in position.open_candidates().collect_vec() {
        let start = position.mark();
        position.place(assumption);
        let survives = rules.settle(position, Some(start), budget, meter);
        position.undo(start);
        refuted.extend((!survives?).then_some(assumption));
    }
    Ok(refuted)
}

/// The same as steps, best first. For a first step, singles alone are tried before the rest.
pub(super) fn steps<M: Mask>(
    rules: &Ladder,
    position: &mut Position<M>,
    want: Want,
    budget: &mut Budget,
) -> Result<Vec<Step>, Stop> {
    let handicap =
        |position: &Position<M>, assumption| if partner(position, assumption).is_some() { 0 } else { PROGRESS };
    let mut quick = Vec::new();
    for assumption in position.open_candidates().filter(|_| want == Want::First).collect_vec() {
        let outcome = probe(position, assumption, rules.finds_hidden_singles(), budget)?;
        quick.extend(outcome.fails.then(|| (outcome.placements + handicap(position, assumption), assumption)));
    }
    let assumptions = match quick.is_empty() {
        true => refuted(rules, position, budget, &mut Meter::default())?
            .into_iter()
            .sorted_by_key(|&assumption| handicap(position, assumption))
            .collect_vec(),
        false => quick.into_iter().sorted().map(|(_, assumption)| assumption).collect(),
    };
    let mut steps = Vec::new();
    for assumption in assumptions {
        steps.extend(argue(rules, position, assumption, budget)?);
        if want == Want::First && steps.len() == SHORTLIST {
            break;
        }
    }
    steps.sort_by_cached_key(|step| step.size() + handicap(position, step.eliminations[0]));
    Ok(steps)
}

fn argue<M: Mask>(
    rules: &Ladder,
    position: &mut Position<M>,
    assumption: Candidate,
    budget: &mut Budget,
) -> Result<Option<Step>, Stop> {
    let mut trial = Trial::assume(position, assumption);
    let outcome = loop {
        let offer = trial.singles(position, rules.finds_hidden_singles(), budget).and_then(|empty| match empty {
            Some(set) => Ok(Offer::Contradiction(set.into())),
            None => rules.next(position, |rung| !rung.is(Technique::places), budget),
        });
        match offer {
            Ok(Offer::Contradiction(violator)) => {
                return Ok(Some(trial.conclude(position, Technique::Shaving, violator).step));
            }
            Ok(Offer::Steps(mut steps)) if !steps.is_empty() => trial.apply(position, steps.remove(0)),
            other => break other.map(|_| None),
        }
    };
    trial.abandon(position);
    outcome
}
