//! The one list of techniques: how each is found, what it rests on, and how hard it is.

use super::collector::{Collector, Flow};
use super::position::Position;
use super::{als, chains, colouring, fish, intersections, singles, subsets, sue_de_coq, turbot, uniqueness, wings};
use crate::bits::Mask;
use crate::step::Technique::{self, *};
use crate::step::Tier;

/// A row is `technique => finder, tier, ground`, and then those fields of its [`Listing`] that differ
/// from [`USUAL`]. The size `4 | _` also stands for the sizes that have no row.
macro_rules! registry {
    ($($name:ident $(($size:literal $(| $rest:pat_param)?))? => $finder:path, $tier:ident, $ground:ident
        $(, $field:ident: $value:expr)*;)*) => {
        /// In the order in which `explain` tries them.
        pub(crate) const TECHNIQUES: &[Technique] = &[$($name $(($size))?),*];

        impl Technique {
            #[inline]
            pub(crate) fn listing(self) -> &'static Listing {
                match self {$($name $(($size $(| $rest)?))? => &Listing {
                    row: $name $(($size))?, tier: Tier::$tier, ground: Ground::$ground, $($field: $value,)* ..USUAL
                },)*}
            }
        }

        /// Finds the steps of the collector's technique.
        pub(crate) fn find<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
            match found.technique {$($name $(($size $(| $rest)?))? => $finder(position, found),)*}
        }
    };
}

registry! {
    NakedSingle => singles::naked, Basic, Cells, families: "singles";
    HiddenSingle => singles::hidden, Basic, Places, families: "singles";
    CageSum => in_scheme, Medium, Sums, families: "cages";
    Clue => in_scheme, Medium, Clues, families: "clues";
    Pointing => intersections::locked, Medium, Places, families: "intersections", rating: (26, "pointing");
    Claiming => intersections::locked, Medium, Places, families: "intersections", rating: (28, "claiming");
    CagePointing => in_scheme, Medium, Sums, families: "cages";
    CluePointing => in_scheme, Medium, Clues, families: "clues";
    NakedSet(2) => subsets::naked, Medium, Cells, families: "subsets naked-subsets", rating: (30, "a naked pair");
    HiddenSet(2) => subsets::hidden, Medium, Places, families: "subsets hidden-subsets", rating: (34, "a hidden pair");
    InniesOuties => in_scheme, Medium, Sums, families: "cages";
    NakedSet(3) => subsets::naked, Medium, Cells, families: "subsets naked-subsets", rating: (36, "a naked triple");
    HiddenSet(3) => subsets::hidden, Medium, Places, families: "subsets hidden-subsets",
        rating: (40, "a hidden triple");
    BlockBlock => intersections::block_block, Medium, Places;
    NakedSet(4 | _) => subsets::naked, Medium, Cells, families: "subsets naked-subsets", rating: (50, "a naked quad");
    HiddenSet(4 | _) => subsets::hidden, Medium, Places, families: "subsets hidden-subsets",
        rating: (54, "a hidden quad");
    Fish(2) => fish::plain, Advanced, Places, families: "fish", rating: (32, "an X-wing");
    Skyscraper => turbot::find, Advanced, Places, rating: (40, "a skyscraper");
    TwoStringKite => turbot::find, Advanced, Places, rating: (41, "a two-string kite");
    TurbotFish => turbot::find, Advanced, Places, rating: (42, "a turbot fish");
    YWing => wings::y_wing, Advanced, Cells, aliases: "xy-wing", rating: (42, "a Y-wing");
    Fish(3) => fish::plain, Advanced, Places, families: "fish", rating: (38, "a swordfish");
    EmptyRectangle => turbot::find, Advanced, Places, rating: (43, "an empty rectangle");
    WWing => wings::w_wing, Advanced, Places;
    XyzWing => wings::y_wing, Advanced, Cells, rating: (44, "an XYZ-wing");
    UniqueRectangle(1) => uniqueness::rectangles, Advanced, Cells, unique: true, families: "unique-rectangles",
        aliases: "unique-rectangle", rating: (45, "a unique rectangle of type 1");
    UniqueRectangle(2) => uniqueness::rectangles, Advanced, Cells, unique: true, families: "unique-rectangles",
        rating: (45, "a unique rectangle of type 2");
    UniqueRectangle(4) => uniqueness::rectangles, Advanced, Places, unique: true, families: "unique-rectangles",
        rating: (45, "a unique rectangle of type 4");
    UniqueRectangle(3) => uniqueness::rectangles, Advanced, Cells, unique: true, families: "unique-rectangles",
        rating: (45, "a unique rectangle of type 3"), lengths: &[1, 2, ANY_LENGTH];
    UniqueRectangle(5) => uniqueness::rectangles, Advanced, Cells, unique: true, families: "unique-rectangles";
    UniqueRectangle(6 | _) => uniqueness::rectangles, Advanced, Places, unique: true, families: "unique-rectangles";
    BugPlusOne => uniqueness::grave, Advanced, Places, unique: true, aliases: "bug+1", rating: (56, "BUG+1");
    RemotePairs => chains::find, Advanced, Cells;
    SimpleColouring => colouring::find, Advanced, Places, aliases: "simple-coloring";
    FinnedFish(2) => fish::finned, Advanced, Places, families: "finned-fish";
    SashimiFish(2) => fish::finned, Advanced, Places, families: "sashimi-fish";
    Fish(4 | _) => fish::plain, Advanced, Places, families: "fish", rating: (52, "a jellyfish");
    FinnedFish(3) => fish::finned, Advanced, Places, families: "finned-fish";
    SashimiFish(3) => fish::finned, Advanced, Places, families: "sashimi-fish";
    FinnedFish(4 | _) => fish::finned, Advanced, Places, families: "finned-fish";
    SashimiFish(4 | _) => fish::finned, Advanced, Places, families: "sashimi-fish";
    XChain => chains::find, Advanced, Places;
    XyChain => chains::find, Advanced, Cells;
    SueDeCoq => sue_de_coq::find, Advanced, Cells;
    Aic => chains::find, Advanced, Places;
    AlsXz => als::xz, Advanced, Cells;
    AlsChain => chains::find, Advanced, Places;
    Shaving => in_scheme, Advanced, Cells;
    Contradiction => in_scheme, Advanced, Places;
    ChainExclusion => in_scheme, Advanced, Places, is_rule: false;
    PileExclusion => in_scheme, Advanced, Places, is_rule: false;
    HallInterval => in_scheme, Medium, Cells, is_rule: false;
    Custom => in_scheme, Advanced, Cells, is_rule: false;
}

/// The technique needs a propagator or other rules, so `scheme` finds its steps.
fn in_scheme<M>(_: &Position<M>, _: &mut Collector) -> Flow {
    Ok(())
}

/// What a technique argues from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    /// Only the digits of cells.
    Cells,
    /// Also that a digit must lie somewhere in a full unit.
    Places,
    Sums,
    Clues,
}

pub(crate) const ANY_LENGTH: u32 = u32::MAX;

pub(crate) struct Listing {
    /// The member of [`TECHNIQUES`] that it is for.
    pub row: Technique,
    tier: Tier,
    ground: Ground,
    /// Whether it assumes one solution.
    unique: bool,
    /// Whether a scheme can name it. The others only label the steps of some rule.
    pub is_rule: bool,
    /// The names in a scheme that include it, and its own other names, between spaces.
    pub families: &'static str,
    aliases: &'static str,
    /// Its rating in tenths, or 0 if ratings do not use its finder; and a step of it in a sentence.
    pub rating: (u8, &'static str),
    /// The longest step at that rating, and at each further tenth.
    pub lengths: &'static [u32],
}

const USUAL: Listing = Listing {
    row: Custom,
    tier: Tier::Advanced,
    ground: Ground::Places,
    unique: false,
    is_rule: true,
    families: "",
    aliases: "",
    rating: (0, ""),
    lengths: &[ANY_LENGTH],
};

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
        self.listing().unique
    }

    /// Whether it reasons from the sums of cages.
    pub fn uses_sums(self) -> bool {
        self.listing().ground == Ground::Sums
    }

    pub(crate) fn reads_primitives(self) -> bool {
        matches!(self.listing().ground, Ground::Sums | Ground::Clues)
    }

    pub(crate) fn reads_places(self) -> bool {
        self.listing().ground == Ground::Places
    }

    /// The technique with this name or alias.
    pub(crate) fn named(name: &str) -> Option<Technique> {
        let has_alias = |own: &Technique| own.listing().aliases.split_whitespace().any(|alias| alias == name);
        name.parse().ok().or_else(|| TECHNIQUES.iter().copied().find(has_alias))
    }
}
