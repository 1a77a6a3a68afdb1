//! The one list of techniques: how each is found, what it rests on, and how hard it is.

use super::collector::{Collector, Exit, Flow, Sink, Want};
use super::position::Position;
use super::{als, chains, colouring, fish, intersections, singles, subsets, sue_de_coq, turbot, uniqueness, wings};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::step::Technique::{self, *};
use crate::step::Tier;
use Premise::{Cells, Places, Sums};

/// A row is `technique => finder, listing;`. The size `4 | _` also stands for all that have no row.
macro_rules! registry {
    ($($name:ident $(($size:literal $(| $rest:pat_param)?))? => $finder:path, $listing:expr;)*) => {
        /// In the order in which `explain` tries them.
        pub(crate) const TECHNIQUES: &[Technique] = &[$($name $(($size))?),*];

        impl Technique {
            #[inline]
            pub(crate) fn listing(self) -> &'static Listing {
                match self {
                    $($name $(($size $(| $rest)?))? => &const { Listing { row: $name $(($size))?, ..$listing } },)*
                }
            }
        }

        fn run<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
            match found.technique {
                $($name $(($size $(| $rest)?))? => $finder(position, found),)*
            }
        }
    };
}

registry! {
    NakedSingle => singles::naked, basic(Cells).of("singles");
    HiddenSingle => singles::hidden, basic(Places).of("singles");
    CageSum => in_scheme, medium(Sums).of("cages");
    Pointing => intersections::locked, medium(Places).of("intersections").rated(26, "pointing");
    Claiming => intersections::locked, medium(Places).of("intersections").rated(28, "claiming");
    CagePointing => in_scheme, medium(Sums).of("cages");
    NakedSet(2) => subsets::naked, medium(Cells).of("subsets naked-subsets").rated(30, "a naked pair");
    HiddenSet(2) => subsets::hidden, medium(Places).of("subsets hidden-subsets").rated(34, "a hidden pair");
    InniesOuties => in_scheme, medium(Sums).of("cages");
    NakedSet(3) => subsets::naked, medium(Cells).of("subsets naked-subsets").rated(36, "a naked triple");
    HiddenSet(3) => subsets::hidden, medium(Places).of("subsets hidden-subsets").rated(40, "a hidden triple");
    BlockBlock => intersections::block_block, medium(Places);
    NakedSet(4 | _) => subsets::naked, medium(Cells).of("subsets naked-subsets").rated(50, "a naked quad");
    HiddenSet(4 | _) => subsets::hidden, medium(Places).of("subsets hidden-subsets").rated(54, "a hidden quad");
    Fish(2) => fish::plain, advanced(Places).of("fish").rated(32, "an X-wing");
    Skyscraper => turbot::find, advanced(Places).rated(40, "a skyscraper");
    TwoStringKite => turbot::find, advanced(Places).rated(41, "a two-string kite");
    TurbotFish => turbot::find, advanced(Places).rated(42, "a turbot fish");
    YWing => wings::y_wing, advanced(Cells).alias("xy-wing").rated(42, "a Y-wing");
    Fish(3) => fish::plain, advanced(Places).of("fish").rated(38, "a swordfish");
    EmptyRectangle => turbot::find, advanced(Places).rated(43, "an empty rectangle");
    WWing => wings::w_wing, advanced(Places);
    XyzWing => wings::y_wing, advanced(Cells).rated(44, "an XYZ-wing");
    UniqueRectangle(1) => uniqueness::rectangles,
        rectangle(Cells).alias("unique-rectangle").rated(45, "a unique rectangle of type 1");
    UniqueRectangle(2) => uniqueness::rectangles, rectangle(Cells).rated(45, "a unique rectangle of type 2");
    UniqueRectangle(4) => uniqueness::rectangles, rectangle(Places).rated(45, "a unique rectangle of type 4");
    UniqueRectangle(3) => uniqueness::rectangles,
        rectangle(Cells).rated(45, "a unique rectangle of type 3").by(&[1, 2, ANY_LENGTH]);
    UniqueRectangle(5) => uniqueness::rectangles, rectangle(Cells);
    UniqueRectangle(6 | _) => uniqueness::rectangles, rectangle(Places);
    BugPlusOne => uniqueness::grave, advanced(Places).unique().alias("bug+1").rated(56, "BUG+1");
    RemotePairs => chains::remote_pairs, advanced(Cells);
    SimpleColouring => colouring::find, advanced(Places).alias("simple-coloring");
    FinnedFish(2) => fish::finned, advanced(Places).of("finned-fish");
    SashimiFish(2) => fish::finned, advanced(Places).of("sashimi-fish");
    Fish(4 | _) => fish::plain, advanced(Places).of("fish").rated(52, "a jellyfish");
    FinnedFish(3) => fish::finned, advanced(Places).of("finned-fish");
    SashimiFish(3) => fish::finned, advanced(Places).of("sashimi-fish");
    FinnedFish(4 | _) => fish::finned, advanced(Places).of("finned-fish");
    SashimiFish(4 | _) => fish::finned, advanced(Places).of("sashimi-fish");
    XChain => chains::x, advanced(Places);
    XyChain => chains::xy, advanced(Cells);
    SueDeCoq => sue_de_coq::find, advanced(Cells);
    Aic => chains::aic, advanced(Places);
    AlsXz => als::xz, advanced(Cells);
    AlsChain => chains::with_als, advanced(Places);
    Shaving => in_scheme, advanced(Cells);
    Contradiction => in_scheme, advanced(Places);
    ChainExclusion => in_scheme, advanced(Places).no_rule();
    PileExclusion => in_scheme, advanced(Places).no_rule();
    HallInterval => in_scheme, medium(Cells).no_rule();
    Custom => in_scheme, advanced(Cells).no_rule();
}

/// Finds the steps of one technique in a position.
pub(crate) fn find<M: Mask>(
    technique: Technique,
    position: &Position<M>,
    want: Want,
    budget: &mut Budget,
    sink: Sink,
) -> Result<(), Stop> {
    match run(position, &mut Collector { technique, want, budget, sink }) {
        Err(Exit::Stop(stop)) => Err(stop),
        Ok(()) | Err(Exit::Enough) => Ok(()),
    }
}

/// The technique needs a propagator or other rules, so `scheme` finds its steps.
fn in_scheme<M>(_: &Position<M>, _: &mut Collector) -> Flow {
    Ok(())
}

/// What a technique argues from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Premise {
    /// Only the digits of cells.
    Cells,
    /// Also that a digit must lie somewhere in a full unit.
    Places,
    Sums,
}

pub(crate) const ANY_LENGTH: u32 = u32::MAX;

pub(crate) struct Listing {
    /// The member of [`TECHNIQUES`] that it is for.
    pub row: Technique,
    tier: Tier,
    premise: Premise,
    assumes_uniqueness: bool,
    /// Whether a scheme can name it. The others only label the steps of some rule.
    pub is_rule: bool,
    /// The names in a scheme that include it, between spaces.
    pub families: &'static str,
    alias: Option<&'static str>,
    /// Its rating in tenths, and how a sentence names a step of it.
    pub rating: Option<(u8, &'static str)>,
    /// The longest step at that rating, and at each further tenth.
    pub lengths: &'static [u32],
}

const fn basic(premise: Premise) -> Listing {
    Listing {
        row: Custom,
        tier: Tier::Basic,
        premise,
        assumes_uniqueness: false,
        is_rule: true,
        families: "",
        alias: None,
        rating: None,
        lengths: &[ANY_LENGTH],
    }
}

const fn medium(premise: Premise) -> Listing {
    Listing { tier: Tier::Medium, ..basic(premise) }
}

const fn advanced(premise: Premise) -> Listing {
    Listing { tier: Tier::Advanced, ..basic(premise) }
}

const fn rectangle(premise: Premise) -> Listing {
    advanced(premise).unique().of("unique-rectangles")
}

impl Listing {
    const fn unique(self) -> Self {
        Listing { assumes_uniqueness: true, ..self }
    }

    const fn no_rule(self) -> Self {
        Listing { is_rule: false, ..self }
    }

    const fn of(self, families: &'static str) -> Self {
        Listing { families, ..self }
    }

    const fn alias(self, alias: &'static str) -> Self {
        Listing { alias: Some(alias), ..self }
    }

    const fn rated(self, tenths: u8, words: &'static str) -> Self {
        Listing { rating: Some((tenths, words)), ..self }
    }

    const fn by(self, lengths: &'static [u32]) -> Self {
        Listing { lengths, ..self }
    }
}

impl Technique {
    /// Its tier.
    pub fn tier(self) -> Tier {
        self.listing().tier
    }

    /// Whether its steps place a digit. The others eliminate candidates.
    pub fn places(self) -> bool {
        self.tier() == Tier::Basic
    }

    /// Whether it is right only for a puzzle with one solution.
    pub fn assumes_uniqueness(self) -> bool {
        self.listing().assumes_uniqueness
    }

    /// Whether it reasons from the sums of cages.
    pub fn uses_sums(self) -> bool {
        self.listing().premise == Sums
    }

    pub(crate) fn reads_places(self) -> bool {
        self.listing().premise == Places
    }

    /// The technique with this name or alias.
    pub(crate) fn named(name: &str) -> Option<Technique> {
        name.parse().ok().or_else(|| TECHNIQUES.iter().copied().find(|own| own.listing().alias == Some(name)))
    }
}
