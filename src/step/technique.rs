//! The techniques, their names and their difficulty.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::model::Sum;

/// A kind of deduction. It parses from and displays as a name such as `naked-pair`.
///
/// The numbers are sizes, from 2; a unique rectangle's is its type, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Technique {
    NakedSingle,
    HiddenSingle,
    Pointing,
    Claiming,
    BlockBlock,
    NakedSet(usize),
    HiddenSet(usize),
    Fish(usize),
    FinnedFish(usize),
    SashimiFish(usize),
    Skyscraper,
    TwoStringKite,
    TurbotFish,
    EmptyRectangle,
    YWing,
    XyzWing,
    WWing,
    RemotePairs,
    SimpleColouring,
    XChain,
    XyChain,
    SueDeCoq,
    Aic,
    AlsXz,
    AlsChain,
    UniqueRectangle(usize),
    BugPlusOne,
    CageSum,
    CagePointing,
    InniesOuties,
    /// The matcher's step with a Hall set on the left of its graph.
    ChainExclusion,
    /// The matcher's step with a Hall set on the right of its graph.
    PileExclusion,
    /// The step of bounds and range consistency.
    HallInterval,
    Shaving,
    Contradiction,
    /// A step of a rule from outside the crate.
    Custom,
}

/// How hard a technique is for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Singles.
    Basic,
    /// Subsets, intersections and sums.
    Medium,
    /// Everything else.
    Advanced,
}

use Technique::*;

/// Each technique that has no size, with its name and its name in words.
const PLAIN: [(Technique, &str, &str); 30] = [
    (NakedSingle, "naked-single", "naked single"),
    (HiddenSingle, "hidden-single", "hidden single"),
    (Pointing, "pointing", "pointing"),
    (Claiming, "claiming", "claiming"),
    (BlockBlock, "block-block", "block-block interaction"),
    (Skyscraper, "skyscraper", "skyscraper"),
    (TwoStringKite, "two-string-kite", "two-string kite"),
    (TurbotFish, "turbot-fish", "turbot fish"),
    (EmptyRectangle, "empty-rectangle", "empty rectangle"),
    (YWing, "y-wing", "Y-wing"),
    (XyzWing, "xyz-wing", "XYZ-wing"),
    (WWing, "w-wing", "W-wing"),
    (RemotePairs, "remote-pairs", "remote pairs"),
    (SimpleColouring, "simple-colouring", "simple colouring"),
    (XChain, "x-chain", "X-chain"),
    (XyChain, "xy-chain", "XY-chain"),
    (SueDeCoq, "sue-de-coq", "Sue de Coq"),
    (Aic, "aic", "alternating inference chain"),
    (AlsXz, "als-xz", "ALS-XZ"),
    (AlsChain, "als-chain", "ALS chain"),
    (BugPlusOne, "bug-plus-one", "BUG+1"),
    (CageSum, "cage-sum", "cage sum"),
    (CagePointing, "cage-pointing", "cage pointing"),
    (InniesOuties, "innies-outies", "innies and outies"),
    (ChainExclusion, "chain-exclusion", "chain exclusion"),
    (PileExclusion, "pile-exclusion", "pile exclusion"),
    (HallInterval, "hall-interval", "Hall interval"),
    (Custom, "custom", "custom rule"),
    (Shaving, "shaving", "shaving"),
    (Contradiction, "contradiction", "contradiction"),
];

/// No Hall set has a smaller side larger than half the largest unit.
const LARGEST: usize = crate::model::MAX_SIDE;

impl Technique {
    /// Its tier.
    pub fn tier(self) -> Tier {
        match self {
            NakedSingle | HiddenSingle => Tier::Basic,
            Pointing | Claiming | BlockBlock | NakedSet(_) | HiddenSet(_) | HallInterval => Tier::Medium,
            CageSum | CagePointing | InniesOuties => Tier::Medium,
            _ => Tier::Advanced,
        }
    }

    /// Whether its steps place a digit. The others eliminate candidates.
    pub fn places(self) -> bool {
        matches!(self, NakedSingle | HiddenSingle)
    }

    /// Whether it is right only for a puzzle with one solution.
    pub fn assumes_uniqueness(self) -> bool {
        matches!(self, UniqueRectangle(_) | BugPlusOne)
    }

    /// Whether it reasons from the sums of cages.
    pub fn uses_sums(self) -> bool {
        matches!(self, CageSum | CagePointing | InniesOuties)
    }

    /// Which of a layout's sums it reads, if it [uses sums](Self::uses_sums).
    pub(crate) fn sums_read(self, sums: &[Sum]) -> Range<usize> {
        let cages = sums.partition_point(Sum::is_cage);
        if self == InniesOuties { cages..sums.len() } else { 0..cages }
    }

    /// Whether it argues that a digit must lie somewhere in a full unit. The others look only at
    /// the digits of cells.
    pub(crate) fn reads_places(self) -> bool {
        match self {
            NakedSingle | NakedSet(_) | YWing | XyzWing | RemotePairs | XyChain | SueDeCoq | AlsXz => false,
            CageSum | CagePointing | InniesOuties | HallInterval | Custom | Shaving => false,
            UniqueRectangle(kind) => matches!(kind, 4 | 6),
            _ => true,
        }
    }

    /// Whether it tries a candidate out, where the others see a pattern.
    pub fn is_trial(self) -> bool {
        matches!(self, Shaving | Contradiction)
    }

    /// Its name in a sentence, such as "finned X-wing".
    pub fn words(self) -> Cow<'static, str> {
        match PLAIN.iter().find(|(technique, ..)| *technique == self) {
            Some((_, _, words)) => (*words).into(),
            None => self
                .to_string()
                .replace('-', " ")
                .replace("x wing", "X-wing")
                .replace("set ", "set of ")
                .replace("fish ", "fish of size ")
                .into(),
        }
    }

    /// Every technique, with sizes up to `largest`.
    pub(crate) fn all(largest: usize) -> impl Iterator<Item = Technique> {
        let sized = (2..=largest).flat_map(|k| [NakedSet(k), HiddenSet(k), Fish(k), FinnedFish(k), SashimiFish(k)]);
        PLAIN.into_iter().map(|(technique, ..)| technique).chain((1..=6).map(UniqueRectangle)).chain(sized)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SETS: [&str; 4] = ["pair", "triple", "quad", "set"];
        const FISH: [&str; 4] = ["x-wing", "swordfish", "jellyfish", "fish"];
        let (prefix, names, size) = match *self {
            NakedSet(size) => ("naked-", SETS, size),
            HiddenSet(size) => ("hidden-", SETS, size),
            Fish(size) => ("", FISH, size),
            FinnedFish(size) => ("finned-", FISH, size),
            SashimiFish(size) => ("sashimi-", FISH, size),
            UniqueRectangle(kind) => return write!(f, "unique-rectangle-{kind}"),
            plain => return PLAIN.iter().filter(|entry| entry.0 == plain).try_for_each(|entry| f.write_str(entry.1)),
        };
        match size {
            2..=4 => write!(f, "{prefix}{}", names[size - 2]),
            _ => write!(f, "{prefix}{}-{size}", names[3]),
        }
    }
}

impl FromStr for Technique {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let plain = PLAIN.iter().find(|entry| entry.1 == name).map(|entry| entry.0);
        let size = name.rsplit('-').next().and_then(|size| size.parse().ok()).unwrap_or(0).clamp(4, LARGEST);
        let sized = || Technique::all(size).skip(PLAIN.len()).find(|technique| technique.to_string() == name);
        plain.or_else(sized).ok_or_else(|| format!("unknown technique {name:?}"))
    }
}
