//! Making puzzles.

use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer};

use super::options::RunContext;
use crate::generate::{Generator, Request, RequestError, Symmetry};
use crate::model::{BoxShape, ClueKind, Grid, ModelError, Rule};
use crate::rate::RatingTier;
use crate::scheme::Scheme;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Rules"))]
#[serde(default)]
pub struct BoardOptions {
    /// The number of digits [default: 9, or what --box gives]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub size: Option<usize>,

    /// The boxes' rows and columns [default: the squarest that is wider than tall]
    #[cfg_attr(feature = "cli", arg(long = "box", value_name = "RxC"))]
    #[serde(rename = "box")]
    pub boxes: Option<BoxShape>,

    #[cfg_attr(feature = "cli", arg(help = format!("Any of {}", crate::names::list::<Rule>())))]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", value_delimiter = ','))]
    pub rules: Vec<Rule>,
}

impl BoardOptions {
    pub fn grid(&self, is_jigsaw: bool) -> Result<Grid, ModelError> {
        let side = self.size.or(self.boxes.map(|shape| shape.rows * shape.columns)).unwrap_or(9);
        let lacks_boxes = is_jigsaw && self.boxes.is_none() && BoxShape::for_side(side).is_none();
        let rules: Vec<_> = self.rules.iter().copied().chain(lacks_boxes.then_some(Rule::Latin)).collect();
        Grid::new(side, self.boxes, &rules)
    }
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Difficulty"))]
#[serde(default)]
pub struct GenerateRequest {
    /// Random regions in place of the boxes
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Rules"))]
    pub jigsaw: bool,

    /// Random cages with sums
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Rules"))]
    pub killer: bool,

    #[cfg_attr(feature = "cli", arg(help = format!("Clues of these kinds: {}", crate::names::list::<ClueKind>())))]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND,...", value_delimiter = ',', help_heading = "Rules"))]
    #[serde(rename = "with_")]
    pub with: Vec<ClueKind>,

    /// Of the givens: rotate-180, rotate-90, mirror, flip, diagonal, anti-diagonal or full
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", default_value = "none", help_heading = "Rules"))]
    pub symmetry: Symmetry,

    /// easy, medium, hard, diabolical or extreme
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub tier: Option<RatingTier>,

    /// A rating or a range, such as 4.2, 7-8 or 9-
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOW-HIGH", value_parser = ratings, allow_hyphen_values = true))]
    #[serde(deserialize_with = "rating_ends")]
    pub rating: Option<RangeInclusive<f64>>,

    /// A technique that finishes the puzzle where all easier ones stall
    #[cfg_attr(feature = "cli", arg(long, value_name = "TECHNIQUE"))]
    pub needs: Option<String>,

    /// A scheme that must solve it. The puzzle is then minimal for that [default above 16×16: matching]
    #[cfg_attr(feature = "cli", arg(long, visible_alias = "scheme", value_name = "S"))]
    pub solved_by: Option<Scheme>,

    /// A scheme that must not solve it
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub not_by: Option<Scheme>,

    /// Blank this many cells of a full grid, or a share such as 55%. It may have many solutions
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub holes: Option<Holes>,
}

impl GenerateRequest {
    pub fn generator(&self, grid: &Grid, context: &RunContext) -> Result<Generator, RequestError> {
        let holes = self.holes.map(|holes| match holes {
            Holes::Count(count) => count,
            Holes::Share(share) => (share * grid.cells() as f64).round() as usize,
        });
        let GenerateRequest { jigsaw, killer, with, symmetry, tier, rating: ratings, needs, solved_by, not_by, .. } =
            self.clone();
        let with = with.into_iter().unique().collect();
        let request = Request { jigsaw, killer, with, symmetry, tier, ratings, needs, solved_by, not_by, holes };
        Ok(Generator::new(grid.clone(), request)?.seed(context.seed).limits(context.limits.clone()))
    }
}

#[derive(Clone, Copy)]
pub enum Holes {
    Count(usize),
    Share(f64),
}

impl<'de> Deserialize<'de> for Holes {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let expected = |_| serde::de::Error::custom("expected a number of cells, or a share from 0 to 1");
        serde_json::Number::deserialize(from)?.to_string().parse().map_err(expected)
    }
}

impl FromStr for Holes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Holes, &'static str> {
        let share =
            text.strip_suffix('%').map_or(text.parse(), |percent| percent.parse().map(|percent: f64| percent / 100.0));
        let share = share.ok().filter(|share| (0.0..=1.0).contains(share)).map(Holes::Share);
        text.parse().map(Holes::Count).ok().or(share).ok_or("expected a number of cells, or a share such as 55%")
    }
}

#[cfg(feature = "cli")]
fn ratings(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let (low, high) = text.split_once("..").or(text.split_once(['-', '+', ':'])).unwrap_or((text, text));
    let end = |text: &str, open: f64| if text.is_empty() { Ok(open) } else { text.trim_start_matches('=').parse() };
    match (end(low.trim(), 0.0), end(high.trim(), f64::INFINITY)) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("expected a rating or a range, such as 4.2, 7-8 or 9-"),
    }
}

/// A pair, whose high end may be null.
fn rating_ends<'de, D: Deserializer<'de>>(from: D) -> Result<Option<RangeInclusive<f64>>, D::Error> {
    let (low, high) = <(f64, Option<f64>)>::deserialize(from)?;
    Ok(Some(low..=high.unwrap_or(f64::INFINITY)))
}
