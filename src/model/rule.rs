//! The rules that go by a name.

use std::str::FromStr;

use strum::{Display, EnumMessage, VariantArray};

use super::ModelError;
use crate::names;

/// A change to the classic rules. It parses from and displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// `latin`: there are no boxes.
    Latin,
    /// `diagonal`: both long diagonals are units.
    Diagonal,
    /// `windoku`: box-sized windows, one cell apart and one from the edge, are units.
    Windoku,
    /// `disjoint-groups`: the cells at one position of every box are a unit.
    DisjointGroups,
    /// `anti-knight`: cells a knight's move apart differ.
    AntiKnight,
    /// `anti-king`: cells that touch differ.
    AntiKing,
    /// `nonconsecutive`: cells that share a side are not consecutive, unless a dot stands between them.
    Nonconsecutive,
    /// `all-ratios`: nor are they in a ratio that the puzzle's black dots use, or else 1:2, unless a dot does.
    AllRatios,
    /// `all-xv`: nor do they add up to 5 or 10, unless an X or a V stands between them.
    AllXv,
}

impl FromStr for Rule {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        names::parse(["rule", "rules"], text).map_err(|error| ModelError(error.0))
    }
}
