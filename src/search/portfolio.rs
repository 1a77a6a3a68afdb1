//! Shares one thread between the walk and the learner, by work done and not by the clock.

use std::sync::Arc;

use super::cover::Cover;
use super::learn::{Enumerator, Learner};
use super::stats::Stats;
use super::walk::{STRIDE, Walk};
use super::{Goal, Tally};
use crate::limit::{Budget, Stop};
use crate::model::Digit;

/// A proposal of the walk, in the learner's units of work.
const PROPOSAL: u64 = 5;
/// The work of one turn, a millisecond or so.
const TURN: u64 = 1 << 18;
/// The walk runs alone for this many proposals a candidate. The loosest grids need no more.
const HEAD_START: u64 = 50;
/// At this glue the engines share evenly. Each level more quadruples the walk's share, because a
/// proof is that much further away.
const EVEN_GLUE: f64 = 11.3;
/// Neither engine gets more than this many turns for one of the other.
const MOST_TURNS: f64 = 32.0;
/// The walk has at least an even share until the work is this many head starts. Then its share may fall.
const EVEN_SHARE: f64 = 20.0;

/// The engines that take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Members {
    Both,
    Walk,
    Learner { matching: bool },
}

pub(super) struct Portfolio<'a> {
    cover: &'a Arc<Cover>,
    goal: Goal,
    members: Members,
    seed: u64,
    walk: Option<Walk<'a>>,
    /// Built at its first turn, which a huge loose grid never comes to.
    enumerator: Option<Enumerator>,
    /// The turns that the walk has to come before the learner's next.
    credit: f64,
    /// A solution from the walk that is counted, and that the learner has yet to come to.
    counted: Option<Vec<Digit>>,
    pub tally: Tally,
}

impl<'a> Portfolio<'a> {
    /// The cover must have a candidate.
    pub fn new(cover: &'a Arc<Cover>, goal: Goal, members: Members, seed: u64) -> Self {
        let walk = matches!(members, Members::Both | Members::Walk).then(|| Walk::new(cover, seed));
        let (tally, credit) = (Tally::default(), (head_start(cover) / TURN) as f64);
        Portfolio { cover, goal, members, seed, walk, enumerator: None, credit, counted: None, tally }
    }

    pub fn work(&self) -> u64 {
        self.walk.as_ref().map_or(0, |walk| walk.stats.proposals * PROPOSAL)
            + self.enumerator.as_ref().map_or(0, |enumerator| enumerator.learner.work())
    }

    pub fn report(&self, stats: &mut Stats) {
        stats.work = self.work();
        stats.walk = self.walk.as_ref().map(|walk| walk.stats);
        stats.learning = self.enumerator.as_ref().map(Enumerator::stats);
    }

    /// Gives one engine a turn, and says whether the tally is complete.
    pub fn turn(&mut self, budget: &Budget) -> Result<bool, Stop> {
        // The walk cannot tell whether a third solution is new, so it leaves counting to the learner.
        let walk_helps = self.members == Members::Both && (self.goal.keep || self.tally.count == 0);
        if self.members == Members::Walk || (walk_helps && self.credit > 0.0) {
            self.credit -= 1.0;
            self.walk_on();
        } else if self.learn_on(budget)? {
            return Ok(true);
        } else if walk_helps {
            self.credit += self.walk_turns();
        }
        Ok(self.tally.count == self.goal.limit)
    }

    /// The turns that the walk gets for one of the learner, whose glue tells how it fares.
    fn walk_turns(&self) -> f64 {
        let glue = self.enumerator.as_ref().and_then(|enumerator| enumerator.learner.glue()).unwrap_or(EVEN_GLUE);
        let early = (EVEN_SHARE * head_start(self.cover) as f64 / self.work() as f64).min(1.0);
        (2.0 * (glue - EVEN_GLUE)).exp2().max(early).clamp(1.0 / MOST_TURNS, MOST_TURNS)
    }

    fn walk_on(&mut self) {
        let Some(walk) = &mut self.walk else { return };
        let Some(digits) = (0..TURN / PROPOSAL / STRIDE).find_map(|_| walk.stride()) else { return };
        if self.tally.count == 0 {
            if let Some(Enumerator { learner, .. }) = &mut self.enumerator {
                learner.restart();
                learner.hint(&digits);
            }
            self.counted = Some(digits.clone());
        }
        self.tally.add_if_new(self.goal, || digits);
    }

    /// Returns whether the learner has seen every solution.
    fn learn_on(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let enumerator = match &mut self.enumerator {
            Some(enumerator) => enumerator,
            none => {
                let matching = self.members != Members::Learner { matching: false };
                let mut learner = Learner::new(self.cover, matching, self.seed, budget)?;
                self.counted.iter().for_each(|digits| learner.hint(digits));
                none.insert(Enumerator::new(learner))
            }
        };
        let until = enumerator.learner.work() + TURN;
        while self.tally.count < self.goal.limit {
            match enumerator.next(until) {
                None => break,
                Some(false) => return Ok(true),
                Some(true) if self.counted.take_if(|digits| *digits == enumerator.learner.solution()).is_some() => {}
                Some(true) => self.tally.add_if_new(self.goal, || enumerator.learner.solution()),
            }
        }
        Ok(false)
    }
}

fn head_start(cover: &Cover) -> u64 {
    cover.candidates.len() as u64 * HEAD_START * PROPOSAL
}
