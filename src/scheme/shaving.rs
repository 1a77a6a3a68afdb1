//! Shaving: try a candidate, run some rules, and remove it if they meet a contradiction. Those
//! rules may be shaving again, one level less deep.

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;

use super::ladder::{Ladder, Settling, Shave};
use super::meter::LadderMeter;
use super::trial::{Argued, Offer, argue, partner, probe};
use super::{Rungs, inert};
use crate::bits::Mask;
use crate::limit::Stop;
use crate::pattern::{Collector, Flow, Position, Want};
use crate::step::{Candidate, Technique};

/// Of the quickest refutations, this many are written out to find the shortest.
const SHORTLIST: usize = 6;
/// A removal that leads to a placement is worth an argument this much longer.
const PROGRESS: usize = 6;
/// Up to this many cells, trials are too quick to be worth sifting.
const SMALL: usize = 1024;

pub(crate) type FullLadder = Ladder<Shaving>;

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
struct Round {
    refuted: Vec<Candidate>,
    depth: usize,
    met_solution: bool,
}

impl Shave for Shaving {
    /// Finds a round's removals as steps, or the best of them. For that, singles alone are tried
    /// before the rest.
    fn find<M: Mask>(&self, position: &mut Position<M>, found: &mut Collector) -> Flow {
        let (want, ladder, meter) = (found.want, &self.rules, &mut LadderMeter::default());
        let mut quick = Vec::new();
        for assumption in position.open_candidates().take_while(|_| want == Want::First) {
            let outcome = probe(position, assumption, ladder.singles, found.budget)?;
            quick.extend(outcome.fails.then(|| (outcome.placements + handicap(position, assumption), assumption)));
        }
        let (assumptions, depth) = if quick.is_empty() {
            let round = Settling { ladder, budget: found.budget, meter }.deepen(position, self.depth, false)?;
            (best_first(position, round.refuted), round.depth)
        } else {
            (quick.into_iter().sorted().map(|(_, assumption)| assumption).collect(), 1)
        };
        let mut shortlist = Vec::new();
        for assumption in assumptions {
            let argued = Settling { ladder, budget: found.budget, meter }.argue(position, assumption, depth)?;
            let step = argued.map(|inference| inference.step);
            match want {
                Want::All => found.show(step)?,
                Want::First => shortlist.extend(step),
            }
            if shortlist.len() == SHORTLIST {
                break;
            }
        }
        found.show(shortlist.into_iter().min_by_key(|step| step.size() + handicap(position, step.eliminations[0])))
    }

    fn shave<M: Mask>(&self, position: &mut Position<M>, outer: &mut Settling<Self>) -> Result<Vec<Candidate>, Stop> {
        let mut inner = Settling { ladder: &self.rules, budget: outer.budget, meter: outer.meter };
        Ok(inner.deepen(position, self.depth, false)?.refuted)
    }
}

/// The trials, on the ladder of the rules that run after an assumption.
impl Settling<'_, '_> {
    /// A depth is tried only when all trials of the one before are done. Their number grows faster
    /// than exponentially, so the recursion stays shallow however large `most` is.
    fn deepen<M: Mask>(&mut self, position: &mut Position<M>, most: usize, is_nested: bool) -> Result<Round, Stop> {
        let layout = position.layout();
        for depth in 1..=most {
            let is_worth_it = depth == 1 && layout.cells() > SMALL && self.ladder.is_singles(layout);
            let inert = if is_worth_it { inert::cells(position, self.budget)? } else { Vec::new() };
            let (mut refuted, mut any_open) = (Vec::new(), inert.contains(&true));
            for assumption in position.open_candidates().filter(|own| inert.get(own.cell) != Some(&true)) {
                match self.assume(position, assumption, depth)? {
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

    fn assume<M: Mask>(&mut self, position: &mut Position<M>, tried: Candidate, depth: usize) -> Result<Outcome, Stop> {
        position.trial(tried, |position, since| {
            if !self.climb(position, Some(since))? {
                return Ok(Break(Outcome::Refuted));
            } else if position.is_complete() {
                return Ok(Break(Outcome::Solved));
            }
            Ok(match self.deepen(position, depth - 1, true)? {
                Round { met_solution: true, .. } => Break(Outcome::Solved),
                Round { refuted, .. } if refuted.is_empty() => Break(Outcome::Open),
                Round { refuted, .. } => Continue(position.remove_all(refuted)),
            })
        })
    }

    fn argue<M: Mask>(&mut self, position: &mut Position<M>, assumption: Candidate, depth: usize) -> Argued {
        let (ladder, mut round) = (self.ladder, Round::default());
        argue(position, assumption, Technique::Shaving, ladder.singles, self.budget, |position, budget| {
            Ok(match ladder.next(position, |rung| !rung.is(Technique::places), budget)? {
                Offer::Contradiction(violator) => Offer::Contradiction(violator),
                Offer::Step(step) => Offer::Step(step.into()),
                Offer::Stall => {
                    let mut inside = Settling { ladder, budget, meter: self.meter };
                    inside.argue_inside(position, &mut round, depth - 1)?.map_or(Offer::Stall, Offer::Step)
                }
            })
        })
    }

    /// The next argument inside an assumption: from what is left of the last `round`, or from a new one.
    fn argue_inside<M: Mask>(&mut self, position: &mut Position<M>, round: &mut Round, most: usize) -> Argued {
        for is_new in [false, true] {
            if is_new {
                *round = self.deepen(position, most, true)?;
                round.refuted = best_first(position, std::mem::take(&mut round.refuted));
                round.refuted.reverse();
            }
            while let Some(next) = round.refuted.pop() {
                if position.has(next)
                    && let Some(refutation) = self.argue(position, next, round.depth)?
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
