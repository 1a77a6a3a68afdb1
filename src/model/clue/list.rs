//! The one list of kinds.

use std::str::FromStr;

use super::definition::Definition;
use super::sketch::Sketch;
use crate::names::{self, UnknownName};

/// A row is a variant, whose name gives the `kind`, and its struct.
macro_rules! clues {
    ($($kind:ident($file:ident::$type:ident),)*) => {
        $(pub use super::$file::$type;)*

        /// A clue other than a [`Cage`](super::Cage). In JSON its `kind` is its name in lower case, with hyphens.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, derive_more::From)]
        #[serde(tag = "kind", rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Clue {
            $(#[doc = concat!("A [`", stringify!($type), "`].")] $kind($type),)*
        }

        /// A kind of [`Clue`]. It parses from and displays as the `kind` of JSON.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumMessage, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum ClueKind {
            $($kind,)*
        }

        impl Clue {
            /// Its kind.
            pub fn kind(&self) -> ClueKind {
                match self {
                    $(Clue::$kind(_) => ClueKind::$kind,)*
                }
            }

            pub(crate) fn definition(&self) -> &dyn Definition {
                match self {
                    $(Clue::$kind(clue) => clue,)*
                }
            }
        }

        impl ClueKind {
            pub(crate) fn sketch(self, shapes: &mut Sketch) -> Option<Clue> {
                match self {
                    $(ClueKind::$kind => $type::sketch(shapes).map(Clue::$kind),)*
                }
            }
        }
    };
}

clues! {
    Thermometer(thermometer::Thermometer),
    SlowThermometer(thermometer::SlowThermometer),
    GreaterThan(greater_than::GreaterThan),
    Difference(dots::Difference),
    Ratio(dots::Ratio),
    Xv(dots::Xv),
    Whispers(whispers::Whispers),
    Renban(renban::Renban),
    Palindrome(copies::Palindrome),
    Clone(copies::Clones),
    Between(between::Between),
    Lockout(between::Lockout),
    Entropic(classes::Entropic),
    Modular(classes::Modular),
    Sum(sum::WeightedSum),
    LittleKiller(sum::LittleKiller),
    Arrow(arrow::Arrow),
    DoubleArrow(arrow::DoubleArrow),
    Zipper(equal_sums::Zipper),
    RegionSum(equal_sums::RegionSum),
    Quadruple(quadruple::Quadruple),
    Minimum(extremes::Minimum),
    Maximum(extremes::Maximum),
    ColumnIndex(index::ColumnIndex),
    RowIndex(index::RowIndex),
    Table(table::Table),
    Sandwich(outside::Sandwich),
    XSum(outside::XSum),
    Skyscraper(outside::Skyscraper),
    NumberedRoom(outside::NumberedRoom),
}

impl FromStr for ClueKind {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        names::parse(["kind of clue", "kinds"], text)
    }
}
