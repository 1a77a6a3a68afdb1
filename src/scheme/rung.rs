//! The rules that a scheme can hold, their names, and their order of difficulty.

use std::num::{IntErrorKind, NonZero};

use crate::model::{Layout, MAX_SIDE, ViewKind};
use crate::step::Technique::{self, *};

/// One rule of a scheme.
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

/// Easiest first. Larger sizes stand with size 4.
#[rustfmt::skip]
const LADDER: [Rung; 49] = [
    Named(NakedSingle), Named(HiddenSingle), Named(CageSum), Named(Pointing), Named(Claiming), Named(CagePointing),
    Named(NakedSet(2)), Named(HiddenSet(2)), Named(InniesOuties), Named(NakedSet(3)), Named(HiddenSet(3)),
    Named(BlockBlock), Named(NakedSet(4)), Named(HiddenSet(4)), Matching(None), Matching(Some(ViewKind::Band)),
    Named(Fish(2)), Named(Skyscraper), Named(TwoStringKite), Named(TurbotFish), Named(YWing), Named(Fish(3)),
    Named(EmptyRectangle), Named(WWing), Named(XyzWing),
    Named(UniqueRectangle(1)), Named(UniqueRectangle(2)), Named(UniqueRectangle(4)),
    Named(UniqueRectangle(3)), Named(UniqueRectangle(5)), Named(UniqueRectangle(6)), Named(BugPlusOne),
    Named(RemotePairs), Named(SimpleColouring), Named(FinnedFish(2)), Named(SashimiFish(2)),
    Named(Fish(4)), Matching(Some(ViewKind::Digit)),
    Named(FinnedFish(3)), Named(SashimiFish(3)), Named(FinnedFish(4)), Named(SashimiFish(4)),
    Named(XChain), Named(XyChain), Named(SueDeCoq), Named(Aic), Named(AlsXz), Named(AlsChain), Named(Shaving),
];

const CLASSIC: [Technique; 9] =
    [NakedSingle, HiddenSingle, NakedSet(2), NakedSet(3), NakedSet(4), Pointing, Claiming, Fish(2), YWing];

impl Rung {
    /// A key that sorts easier rules first.
    pub fn difficulty(self) -> (usize, usize) {
        let (listed, size) = match self {
            Named(NakedSet(size)) => (Named(NakedSet(size.min(4))), size),
            Named(HiddenSet(size)) => (Named(HiddenSet(size.min(4))), size),
            Named(Fish(size)) => (Named(Fish(size.min(4))), size),
            Named(FinnedFish(size)) => (Named(FinnedFish(size.min(4))), size),
            Named(SashimiFish(size)) => (Named(SashimiFish(size.min(4))), size),
            Rung::Intervals { interior } => return (1, 2 + usize::from(interior)),
            Rung::Custom(index) => (Named(AlsChain), index + 1),
            other => (other, 0),
        };
        // A large naked set comes after the small hidden ones.
        let listed = if matches!(self, Named(NakedSet(5..))) { Named(HiddenSet(4)) } else { listed };
        let place = LADDER.iter().position(|&rung| rung == listed).unwrap_or(LADDER.len());
        (place, 2 * size + usize::from(matches!(self, Named(HiddenSet(_)))))
    }

    /// Whether a round looks for its steps. Singles and the matcher run between rounds.
    pub fn sweeps(self) -> bool {
        !matches!(self, Matching(_)) && !self.is(Technique::places)
    }

    /// Whether it can ever have a step in a puzzle with this layout.
    pub fn suits(self, layout: &Layout) -> bool {
        !self.is(Technique::uses_sums) || !layout.sums().is_empty()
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

    /// The rules that one name stands for.
    pub fn named(name: &str) -> Option<Vec<Rung>> {
        let (family, size) = Rung::split(name)?;
        let up_to = |kinds: &[fn(usize) -> Technique]| {
            (2..=size.unwrap_or(4).min(MAX_SIDE))
                .flat_map(|size| kinds.iter().map(move |kind| Named(kind(size))))
                .collect()
        };
        let listed = |keep: fn(Rung) -> bool| LADDER.into_iter().filter(|&rung| keep(rung)).collect::<Vec<_>>();
        Some(match family {
            "subsets" => up_to(&[NakedSet, HiddenSet]),
            "naked-subsets" => up_to(&[NakedSet]),
            "hidden-subsets" => up_to(&[HiddenSet]),
            "fish" => up_to(&[Fish]),
            "finned-fish" => up_to(&[FinnedFish]),
            "sashimi-fish" => up_to(&[SashimiFish]),
            "shaving" => vec![Named(Shaving)],
            _ if size.is_some() => return None,
            "singles" => vec![Named(NakedSingle), Named(HiddenSingle)],
            "intersections" => vec![Named(Pointing), Named(Claiming)],
            "cages" => listed(|rung| rung.is(Technique::uses_sums)),
            "classic" => CLASSIC.map(Named).to_vec(),
            "patterns" => listed(|rung| rung.is(|technique| !technique.assumes_uniqueness() && !technique.is_trial())),
            "unique-rectangles" | "unique-rectangle" => (1..=6).map(UniqueRectangle).map(Named).collect(),
            "uniqueness" => listed(|rung| rung.is(Technique::assumes_uniqueness)),
            "value" => vec![Named(NakedSingle)],
            "bounds" => vec![Rung::Intervals { interior: false }],
            "range" => vec![Rung::Intervals { interior: true }],
            "matching" | "domain" => vec![Matching(None)],
            "matching-digits" => vec![Matching(Some(ViewKind::Digit))],
            "matching-bands" => vec![Matching(Some(ViewKind::Band))],
            "xy-wing" => vec![Named(YWing)],
            "simple-coloring" => vec![Named(SimpleColouring)],
            _ => {
                vec![Named(name.parse().ok().filter(|technique| {
                    !matches!(technique, ChainExclusion | PileExclusion | HallInterval | Technique::Custom)
                })?)]
            }
        })
    }
}
