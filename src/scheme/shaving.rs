//! Shaving: try a candidate, run some rules, and remove it if they meet a contradiction. Those
//! rules may be shaving again, one level less deep.

use itertools::Itertools;

use super::inert;
use super::ladder::{Ladder, Offer};
use super::meter::Meter;
use super::trial::{Refutation, Trial, partner, probe};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Position, Want};
use crate::step::{Candidate, Step, Technique};

/// Of the quickest refutations, this many are written out to find the shortest.
const SHORTLIST: usize = 6;
/// A removal that leads to a placement is worth an argument this much longer.
const PROGRESS: usize = 6;
/// Up to this many cells, trials are too quick to be worth sifting.
const SMALL: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shaving {
    /// The rules that run after an assumption.
    pub rules: Ladder,
    /// How many assumptions may be in force at once.
    pub depth: usize,
}

/// Where an assumption leads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Refuted,
    /// To a solution, so no depth refutes it or any assumption around it.
    Solved,
    Open,
}

/// The candidates that the least depth refutes, and that depth.
#[derive(Default)]
pub(super) struct Round {
    pub refuted: Vec<Candidate>,
    depth: usize,
    met_solution: bool,
}

impl Shaving {
    pub(super) fn round<M: Mask>(
        &self,
        position: &mut Position<M>,
        budget: &mut Budget,
        meter: &mut Meter,
    ) -> Result<Round, Stop> {
        self.deepen(position, self.depth, false, budget, meter)
    }

    /// A depth is tried only when all trials of the one before are done. Their number grows faster
    /// than exponentially, so the recursion stays shallow however large `most` is.
    fn deepen<M: Mask>(
        &self,
        position: &mut Position<M>,
        most: usize,
        is_nested: bool,
        budget: &mut Budget,
        meter: &mut Meter,
    ) -> Result<Round, Stop> {
        for depth in 1..=most {
            let is_worth_it =
                depth == 1 && position.layout().cells() > SMALL && self.rules.is_singles(position.layout());
            let inert = if is_worth_it { inert::cells(position, budget)? } else { Vec::new() };
            let (mut refuted, mut any_open) = (Vec::new(), inert.contains(&true));
            for assumption in position.open_candidates().filter(|own| inert.get(own.cell) != Some(&true)) {
                let start = position.mark();
                let outcome = self.assume(position, assumption, depth, budget, meter);
                position.undo(start);
                match outcome? {
                    Outcome::Refuted => refuted.push(assumption),
                    Outcome::Solved if is_nested => return Ok(Round { met_solution: true, ..Round::default() }),
                    Outcome::Solved => {}
                    Outcome::Open => any_open = true,
                }
            }
            if !refuted.is_empty() || !any_open {
                return Ok(Round { refuted, depth, met_solution: false });
            }
        }
        Ok(Round::default())
    }

    fn assume<M: Mask>(
        &self,
        position: &mut Position<M>,
        assumption: Candidate,
        depth: usize,
        budget: &mut Budget,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let mut since = position.mark();
        position.place(assumption);
        while self.rules.settle(position, Some(since), budget, meter)? {
            if position.is_complete() {
                return Ok(Outcome::Solved);
            }
            let inner = self.deepen(position, depth - 1, true, budget, meter)?;
            if inner.refuted.is_empty() {
                return Ok(if inner.met_solution { Outcome::Solved } else { Outcome::Open });
            }
            since = position.mark();
            inner.refuted.into_iter().for_each(|candidate| position.remove(candidate));
        }
        Ok(Outcome::Refuted)
    }

    /// Finds a round's removals as steps, or the best of them. For that, singles alone are tried
    /// before the rest.
    pub(super) fn find<M: Mask>(
        &self,
        position: &mut Position<M>,
        want: Want,
        budget: &mut Budget,
        sink: &mut dyn FnMut(&Position<M>, Step) -> bool,
    ) -> Result<(), Stop> {
        let mut quick = Vec::new();
        for assumption in position.open_candidates().take_while(|_| want == Want::First) {
            let outcome = probe(position, assumption, self.rules.singles(), budget)?;
            quick.extend(outcome.fails.then(|| (outcome.placements + handicap(position, assumption), assumption)));
        }
        let (assumptions, depth) = if quick.is_empty() {
            let Round { refuted, depth, .. } = self.round(position, budget, &mut Meter::default())?;
            (best_first(position, refuted), depth)
        } else {
            (quick.into_iter().sorted().map(|(_, assumption)| assumption).collect(), 1)
        };
        let mut shortlist = Vec::new();
        for assumption in assumptions {
            let Some(Refutation { step, .. }) = self.argue(position, assumption, depth, budget)? else { continue };
            let wants_more = match want {
                Want::All => sink(position, step),
                Want::First => {
                    shortlist.push(step);
                    shortlist.len() < SHORTLIST
                }
            };
            if !wants_more {
                break;
            }
        }
        let best = shortlist.into_iter().min_by_key(|step| step.size() + handicap(position, step.eliminations[0]));
        best.map(|step| sink(position, step));
        Ok(())
    }

    fn argue<M: Mask>(
        &self,
        position: &mut Position<M>,
        assumption: Candidate,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<Option<Refutation>, Stop> {
        let (mut trial, mut inner) = (Trial::assume(position, assumption), Round::default());
        let mut advance = || loop {
            let offer = match trial.singles(position, self.rules.singles(), budget)? {
                Some(set) => Offer::Contradiction(set.into()),
                None => self.rules.next(position, |rung| !rung.is(Technique::places), budget)?,
            };
            match offer {
                Offer::Contradiction(violator) => return Ok(Some(violator)),
                Offer::Step(step) => trial.apply(position, step),
                Offer::Stall => match self.argue_inside(position, &mut inner, depth - 1, budget)? {
                    Some(refutation) => trial.nest(position, refutation),
                    None => return Ok(None),
                },
            }
        };
        match advance() {
            Ok(Some(violator)) => Ok(Some(trial.conclude(position, Technique::Shaving, violator))),
            other => {
                trial.abandon(position);
                other.map(|_| None)
            }
        }
    }

    /// The next argument inside an assumption: from what is left of the last `round`, or from a new one.
    fn argue_inside<M: Mask>(
        &self,
        position: &mut Position<M>,
        round: &mut Round,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Refutation>, Stop> {
        for is_new in [false, true] {
            if is_new {
                *round = self.deepen(position, most, true, budget, &mut Meter::default())?;
                round.refuted = best_first(position, std::mem::take(&mut round.refuted));
                round.refuted.reverse();
            }
            while let Some(next) = round.refuted.pop() {
                if position.digits(next.cell).has(usize::from(next.digit) - 1)
                    && let Some(refutation) = self.argue(position, next, round.depth, budget)?
                {
                    return Ok(Some(refutation));
                }
            }
        }
        Ok(None)
    }
}

fn handicap<M: Mask>(position: &Position<M>, assumption: Candidate) -> usize {
    if partner(position, assumption).is_some() { 0 } else { PROGRESS }
}

fn best_first<M: Mask>(position: &Position<M>, mut refuted: Vec<Candidate>) -> Vec<Candidate> {
    refuted.sort_by_key(|&assumption| handicap(position, assumption));
    refuted
}
