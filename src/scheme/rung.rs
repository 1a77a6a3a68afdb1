//! The rules that a scheme can hold, their steps, their names and their order of difficulty.

use std::num::{IntErrorKind, NonZero};

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::primitives::{self, Removals};
use super::{exclusion, intervals};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::{Layout, MAX_SIDE, ViewKind};
use crate::pattern::{self, Collector, Flow, Position, Sink, TECHNIQUES, Want};
use crate::step::Technique::{self, *};

/// One rule of a scheme, or of the rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rung {
    /// A pattern, or a way of trying candidates out.
    Named(Technique),
    /// The matcher, on the units or on one kind of view.
    Matching(Option<ViewKind>),
    /// Bounds consistency, or with `interior` range consistency.
    Intervals { interior: bool },
    /// An index into the ladder's rules from outside the crate.
    Custom(usize),
}

use Rung::{Matching, Named};

/// It adds no rung, but takes from every sum the knowledge that its cells differ.
pub(super) const PLAIN_SUMS: &str = "plain-sums";

/// The names that stand for one rung.
const LEVELS: [(&str, Rung); 7] = [
    ("matching", Matching(None)),
    ("matching-digits", Matching(Some(ViewKind::Digit))),
    ("matching-bands", Matching(Some(ViewKind::Band))),
    ("value", Named(NakedSingle)),
    ("bounds", Rung::Intervals { interior: false }),
    ("range", Rung::Intervals { interior: true }),
    ("domain", Matching(None)),
];

const CLASSIC: [Technique; 9] =
    [NakedSingle, HiddenSingle, NakedSet(2), NakedSet(3), NakedSet(4), Pointing, Claiming, Fish(2), YWing];

impl Rung {
    /// Finds its steps. Trials and rules from outside the crate have steps only on a ladder.
    pub fn find<M: Mask>(self, position: &Position<M>, found: &mut Collector) -> Flow {
        match self {
            Matching(view) => exclusion::find(position, view, found),
            Rung::Intervals { interior } => intervals::find(position, interior, found),
            _ if self.is(Technique::reads_primitives) => Removals::new(position.layout()).find(position, None, found),
            _ => pattern::find(position, found),
        }
    }

    pub fn collector<'a, 'b>(self, want: Want, budget: &'a mut Budget<'b>, sink: Sink<'a>) -> Collector<'a, 'b> {
        Collector::new(if let Named(technique) = self { technique } else { Custom }, want, budget, sink)
    }

    /// Shows `sink` all its steps, up to any contradiction. Returns false if it meets one.
    pub fn sweep<M: Mask>(self, position: &Position<M>, budget: &mut Budget, sink: Sink) -> Result<bool, Stop> {
        Ok(self.collector(Want::All, budget, sink).run(|found| self.find(position, found))?.is_none())
    }

    /// A key that sorts easier rules first: a row of the registry, and a place before or after it.
    pub fn difficulty(self) -> (Option<usize>, isize) {
        let (beside, offset) = match self {
            // Large sets alternate, after the small hidden ones.
            Named(NakedSet(size @ 5..)) => (HiddenSet(4), 2 * size as isize - 1),
            Named(technique) => (technique, 2 * technique.size().unwrap_or(0) as isize),
            Rung::Intervals { interior } => (HiddenSingle, 1 + isize::from(interior)),
            Matching(None) => (HiddenSet(4), isize::MAX - 1),
            Matching(Some(ViewKind::Band)) => (HiddenSet(4), isize::MAX),
            Matching(Some(ViewKind::Digit)) => (Fish(4), isize::MAX),
            Rung::Custom(index) => (Shaving, isize::MIN + index as isize),
        };
        (TECHNIQUES.iter().position(|&row| row == beside.listing().row), offset)
    }

    /// Whether a round looks for its steps. Singles and the matcher run between rounds.
    pub fn sweeps(self) -> bool {
        !matches!(self, Matching(_)) && !self.is(Technique::places)
    }

    /// Whether it can ever have a step in a puzzle with this layout.
    pub fn suits(self, layout: &Layout) -> bool {
        !matches!(self, Named(own) if own.reads_primitives() && primitives::read_by(Some(own), layout).is_empty())
    }

    pub fn is(self, test: fn(Technique) -> bool) -> bool {
        matches!(self, Named(technique) if test(technique))
    }

    /// A name's family, and the number after its colon.
    pub fn split(name: &str) -> Option<(&str, Option<usize>)> {
        let Some((family, size)) = name.split_once(':') else { return Some((name, None)) };
        let size = match size.parse::<NonZero<usize>>() {
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => usize::MAX,
            size => size.ok()?.get(),
        };
        Some((family, Some(size)))
    }

    /// The names that are not a single technique's.
    pub fn groups() -> impl Iterator<Item = &'static str> {
        let families = Technique::iter().flat_map(|own| own.listing().families.split_whitespace());
        families.chain(["classic", "patterns", "uniqueness", PLAIN_SUMS]).chain(LEVELS.map(|(name, _)| name))
    }

    /// The rules that one name stands for.
    pub fn named(name: &str) -> Option<Vec<Rung>> {
        let (group, size) = Rung::split(if name == "unique-rectangle" { "unique-rectangles" } else { name })?;
        let rules = TECHNIQUES.iter().copied().filter(|own| own.listing().is_rule);
        let is_member = |own: &Technique| own.listing().families.split_whitespace().contains(&group);
        let techniques = match group {
            _ if rules.clone().any(|own| is_member(&own) && (size.is_none() || own.grows())) => {
                Technique::all(size.unwrap_or(4).min(MAX_SIDE)).filter(is_member).collect()
            }
            "shaving" => vec![Shaving],
            _ if size.is_some() => return None,
            PLAIN_SUMS => Vec::new(),
            "classic" => CLASSIC.to_vec(),
            "patterns" => rules.filter(|own| !own.assumes_uniqueness() && !own.is_trial()).collect(),
            "uniqueness" => rules.filter(|own| own.assumes_uniqueness()).collect(),
            _ => match LEVELS.iter().find(|(level, _)| *level == name) {
                Some(&(_, rung)) => return Some(vec![rung]),
                None => vec![Technique::named(name).filter(|own| own.listing().is_rule)?],
            },
        };
        Some(techniques.into_iter().map(Named).collect())
    }
}
