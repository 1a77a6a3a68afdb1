//! What a user may ask of a puzzle, and what that comes to.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::error::RequestError;
use super::symmetry::Symmetry;
use crate::model::{ClueKind, Grid};
use crate::rate::{Rating, RatingTier};
use crate::scheme::{Scheme, primitives};
use crate::step::Technique;

/// Up to this many digits a puzzle is minimal unless more is asked.
const MINIMAL_UP_TO: usize = 16;

/// What a puzzle must be. The default is any minimal puzzle.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Random regions in place of the boxes.
    pub jigsaw: bool,
    /// Random cages that cover the grid.
    pub killer: bool,
    /// Clues of these kinds, in place of as many givens as they can stand for.
    pub with: Vec<ClueKind>,
    /// The pattern of the givens.
    pub symmetry: Symmetry,
    /// The tier of its rating.
    pub tier: Option<RatingTier>,
    /// The range of its rating.
    pub ratings: Option<RangeInclusive<f64>>,
    /// The name of a technique that finishes it where all easier ones stall.
    pub needs: Option<String>,
    /// A scheme that solves it.
    pub solved_by: Option<Scheme>,
    /// A scheme that does not.
    pub not_by: Option<Scheme>,
    /// Blank just this many cells of a full grid. The puzzle may then have many solutions.
    pub holes: Option<usize>,
}

/// A request for one grid, with what it comes to there.
#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub grid: Grid,
    pub request: Request,
    pub demands: Demands,
    pub orbits: Vec<Vec<usize>>,
}

/// A request's demands on difficulty.
#[derive(Clone, Debug, Default)]
pub(super) struct Demands {
    /// Schemes that must solve the puzzle, and schemes that must stall.
    pub strong: Vec<Scheme>,
    pub weak: Vec<Scheme>,
    /// The ratings that will do, from the lowest. None at all means any.
    pub ratings: Vec<Rating>,
    /// Whether the puzzle may be searched for and rated with no bound on its difficulty.
    pub is_small: bool,
}

fn refuse<T>(message: impl Into<String>) -> Result<T, RequestError> {
    Err(RequestError(message.into()))
}

impl Request {
    pub(super) fn demands(&self, grid: &Grid) -> Result<Demands, RequestError> {
        let has_sums = self.killer || !grid.layout().primitives().of_cages().is_empty();
        let has_clues = !self.with.is_empty() || !grid.layout().primitives().of_other_clues().is_empty();
        let is_plain = grid.is_plain() && !self.jigsaw && !self.killer && self.with.is_empty();
        let is_small = grid.side() <= MINIMAL_UP_TO;
        let (strong, weak) = (self.solved_by.iter().cloned().collect(), self.not_by.iter().cloned().collect());
        let mut demands = Demands { strong, weak, ratings: Vec::new(), is_small };
        let is_rated = self.tier.is_some() || self.ratings.is_some();
        if let Some(holes) = self.holes {
            return match () {
                () if is_rated || self.needs.is_some() || self.solved_by.is_some() || self.not_by.is_some() => {
                    refuse("a puzzle with holes may have many solutions, so it has no difficulty to ask for")
                }
                () if holes > grid.cells() => refuse(format!("{holes} holes do not fit {} cells", grid.cells())),
                () => Ok(demands),
            };
        }

        let name = self.needs.as_ref().map(|name| name.to_lowercase());
        let name = name.map(|name| if name == "contradiction" { "nested-dynamic-chains".into() } else { name });
        let technique = name.as_ref().and_then(|name| Technique::named(name));
        let name = technique.map(|technique| technique.to_string()).or(name);
        let on_ladder = name.as_ref().filter(|&name| Rating::all().any(|rating| rating.technique() == name));
        match technique.filter(|technique| !technique.places()) {
            Some(technique) if technique.assumes_uniqueness() && !is_plain => {
                return refuse(format!("{technique} does not hold under these rules"));
            }
            Some(technique) if technique.uses_sums() && !has_sums => return refuse(format!("{technique} needs cages")),
            Some(technique) if technique.reads_primitives() && !technique.uses_sums() && !has_clues => {
                return refuse(format!("{technique} needs a grid with constraints"));
            }
            Some(technique) if primitives::STATED.contains(&technique) => {}
            Some(technique) => {
                let Some([easier, with_it]) = Scheme::around(technique) else {
                    return refuse(format!("{technique} is no rule of its own"));
                };
                demands.weak.push(easier);
                demands.strong.push(with_it);
            }
            None if name.is_some() && on_ladder.is_none() => {
                let known = Rating::all().map(Rating::technique).unique().join(", ");
                let name = name.unwrap_or_default();
                return refuse(format!("unknown technique {name:?}; use one that explain has, or {known}"));
            }
            None => {}
        }
        if is_rated || on_ladder.is_some() {
            let ranges = self.tier.map(RatingTier::ratings).into_iter().chain(self.ratings.clone()).collect_vec();
            let will_do = |rating: &Rating| {
                ranges.iter().all(|range| range.contains(&rating.value()))
                    && on_ladder.is_none_or(|name| rating.technique() == name)
            };
            demands.ratings = Rating::all().filter(will_do).collect();
            if demands.ratings.is_empty() {
                return refuse("no rung of the ladder fits the request; `hallset rate --ladder` lists them");
            }
        }
        if !is_small && demands.strong.is_empty() && demands.ratings.is_empty() {
            let rules = if has_sums { "matching+cages" } else { "matching" };
            demands.strong.push(rules.parse().expect("the names are known"));
        }
        if demands.strong.iter().chain(&demands.weak).any(Scheme::assumes_uniqueness) && !is_plain {
            return refuse("uniqueness patterns do not hold under these rules");
        }
        match demands.weak.iter().cartesian_product(&demands.strong).find(|(weak, strong)| weak.includes(strong)) {
            Some((weak, strong)) => {
                refuse(format!("{weak} has every rule of {strong}, so it solves whatever that does"))
            }
            None => Ok(demands),
        }
    }
}
