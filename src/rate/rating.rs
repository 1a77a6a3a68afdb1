//! A place on the scale, and its tier.

use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use super::ladder::{LADDER, RatedRule};
use crate::names::{self, UnknownName};

/// A rung of the ladder. Ratings are ordered from easy to hard, and display as `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{}.{}", tenths / 10, tenths % 10)]
pub struct Rating {
    tenths: u8,
    /// `None` for a grid that is full already.
    rule: Option<u8>,
}

impl Rating {
    pub(super) fn new(rule: usize, rung: usize) -> Self {
        Rating { tenths: LADDER[rule].tenths + rung as u8, rule: Some(rule as u8) }
    }

    /// Every rung, from the lowest.
    pub fn all() -> impl Iterator<Item = Rating> {
        (0..LADDER.len()).flat_map(|rule| (0..LADDER[rule].lengths.len()).map(move |rung| Self::new(rule, rung)))
    }

    /// The number on the scale; 0 for a grid that is full already.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// The rating in a word.
    pub fn tier(self) -> RatingTier {
        *RatingTier::VARIANTS.iter().rfind(|&&tier| tier as u8 <= self.tenths).unwrap_or(&RatingTier::Easy)
    }

    /// The name of its technique, such as `x-wing`; `none` for a grid that is full already.
    pub fn technique(self) -> &'static str {
        self.rule().map_or("none", |rule| &rule.technique)
    }

    /// The rung in a sentence, such as "a hidden single in a box".
    pub fn words(self) -> &'static str {
        self.rule().map_or("nothing", |rule| rule.words)
    }

    fn rule(self) -> Option<&'static RatedRule> {
        self.rule.map(|index| &LADDER[usize::from(index)])
    }
}

/// A band of ratings, numbered by its lowest in tenths. It parses from and displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum RatingTier {
    /// Below 1.5.
    Easy = 0,
    /// From 1.5.
    Medium = 15,
    /// From 2.5.
    Hard = 25,
    /// From 5.0.
    Diabolical = 50,
    /// From 9.4.
    Extreme = 94,
}

impl RatingTier {
    /// The values of its ratings.
    pub fn ratings(self) -> RangeInclusive<f64> {
        let next = Self::VARIANTS.iter().find(|&&next| next > self);
        f64::from(self as u8) / 10.0..=next.map_or(f64::INFINITY, |&next| f64::from(next as u8 - 1)) / 10.0
    }
}

impl FromStr for RatingTier {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let names: Vec<_> = Self::VARIANTS.iter().map(|&tier| (tier, tier.into())).collect();
        names::find(["tier", "tiers"], text, &names)
    }
}
