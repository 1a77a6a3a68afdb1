//! The techniques and their names. The registry in `pattern` has the rest.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use strum::{EnumIter, EnumMessage, IntoEnumIterator, IntoStaticStr};

use crate::model::MAX_SIDE;

/// A kind of deduction. It parses from and displays as a name such as `naked-pair`.
///
/// The numbers are sizes, from 2; a unique rectangle's is its type, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Technique {
    NakedSingle,
    HiddenSingle,
    Pointing,
    Claiming,
    #[strum(message = "block-block interaction")]
    BlockBlock,
    NakedSet(usize),
    HiddenSet(usize),
    Fish(usize),
    FinnedFish(usize),
    SashimiFish(usize),
    Skyscraper,
    #[strum(message = "two-string kite")]
    TwoStringKite,
    TurbotFish,
    EmptyRectangle,
    #[strum(message = "Y-wing")]
    YWing,
    #[strum(message = "XYZ-wing")]
    XyzWing,
    #[strum(message = "W-wing")]
    WWing,
    RemotePairs,
    SimpleColouring,
    #[strum(message = "X-chain")]
    XChain,
    #[strum(message = "XY-chain")]
    XyChain,
    #[strum(message = "Sue de Coq")]
    SueDeCoq,
    #[strum(message = "alternating inference chain")]
    Aic,
    #[strum(message = "ALS-XZ")]
    AlsXz,
    #[strum(message = "ALS chain")]
    AlsChain,
    UniqueRectangle(usize),
    #[strum(message = "BUG+1")]
    BugPlusOne,
    CageSum,
    CagePointing,
    #[strum(message = "innies and outies")]
    InniesOuties,
    /// What a clue other than a cage allows.
    Clue,
    /// A digit that such a clue must hold leaves the cells that see all its places there.
    CluePointing,
    /// The matcher's step with a Hall set on the left of its graph.
    ChainExclusion,
    /// The matcher's step with a Hall set on the right of its graph.
    PileExclusion,
    /// The step of bounds and range consistency.
    #[strum(message = "Hall interval")]
    HallInterval,
    Shaving,
    Contradiction,
    /// A step of a rule from outside the crate.
    #[strum(message = "custom rule")]
    Custom,
}

/// How hard a technique is for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// Singles.
    Basic,
    /// Subsets, intersections, sums and clues.
    Medium,
    /// Everything else.
    Advanced,
}

use Technique::*;

impl Technique {
    /// Whether it tries a candidate out, where the others see a pattern.
    pub fn is_trial(self) -> bool {
        matches!(self, Shaving | Contradiction)
    }

    /// Its name in a sentence, such as "finned X-wing".
    pub fn words(self) -> Cow<'static, str> {
        if let Some(words) = self.get_message() {
            return words.into();
        }
        let spaced = self.to_string().replace('-', " ");
        spaced.replace("x wing", "X-wing").replace("set ", "set of ").replace("fish ", "fish of size ").into()
    }

    fn size_mut(&mut self) -> Option<&mut usize> {
        match self {
            NakedSet(size) | HiddenSet(size) | Fish(size) | FinnedFish(size) | SashimiFish(size) => Some(size),
            UniqueRectangle(kind) => Some(kind),
            _ => None,
        }
    }

    /// Its number, if it has one.
    pub(crate) fn size(mut self) -> Option<usize> {
        self.size_mut().copied()
    }

    fn resized(mut self, size: usize) -> Option<Self> {
        *self.size_mut()? = size;
        Some(self)
    }

    /// Whether it comes in every size from 2.
    pub(crate) fn grows(self) -> bool {
        self.size().is_some() && !matches!(self, UniqueRectangle(_))
    }

    /// Every technique, with sizes up to `largest`.
    pub(crate) fn all(largest: usize) -> impl Iterator<Item = Technique> {
        let sized = |size| Self::iter().filter(|own| own.grows()).filter_map(move |own| own.resized(size));
        let plain = Self::iter().filter(|own| own.size().is_none());
        plain.chain((1..=6).map(UniqueRectangle)).chain((2..=largest).flat_map(sized))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SMALL: [(&str, [&str; 3]); 2] =
            [("set", ["pair", "triple", "quad"]), ("fish", ["x-wing", "swordfish", "jellyfish"])];
        let name: &str = self.into();
        let Some(size) = self.size() else { return f.write_str(name) };
        match SMALL.iter().find_map(|(noun, names)| name.strip_suffix(noun).zip(names.get(size.wrapping_sub(2)))) {
            Some((prefix, noun)) => write!(f, "{prefix}{noun}"),
            None => write!(f, "{name}-{size}"),
        }
    }
}

impl FromStr for Technique {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let size = name.rsplit('-').next().and_then(|size| size.parse().ok()).unwrap_or(0).clamp(4, MAX_SIDE);
        let has_name =
            |own: &Self| if own.size().is_none() { <&str>::from(own) == name } else { own.to_string() == name };
        Self::all(size).find(has_name).ok_or_else(|| format!("unknown technique {name:?}"))
    }
}
