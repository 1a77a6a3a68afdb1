//! The keys under which f-puzzles has clues and rules.

use crate::model::ClueKind::{self, *};
use crate::model::Rule;

pub(super) const RULES: [(&str, Rule); 4] = [
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::DisjointGroups),
    ("nonconsecutive", Rule::Nonconsecutive),
];
/// The members of the list `negative`.
pub(super) const NEGATIVE: [(&str, Rule); 2] = [("ratio", Rule::AllRatios), ("xv", Rule::AllXv)];

/// How an entry gives its clue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `lines`, each of which is a clue.
    Lines,
    /// `cells`, and perhaps `value`, `values` or `cloneCells`.
    Cells,
    /// The circle in `cells`, and `lines` that start inside it.
    Shafts,
    /// `cell`. All the entries are one clue.
    Each,
    /// A `cell` outside the grid and a `value`, with a `direction` for a diagonal.
    Outside,
}

use Form::*;

/// The last field says whether the editor has it without an extension.
pub(super) const KEYS: [(ClueKind, &str, Form, bool); 24] = [
    (Thermometer, "thermometer", Lines, true),
    (SlowThermometer, "slowthermometer", Lines, false),
    (Difference, "difference", Cells, true),
    (Ratio, "ratio", Cells, true),
    (Xv, "xv", Cells, true),
    (Whispers, "whispers", Lines, false),
    (Renban, "renban", Lines, false),
    (Palindrome, "palindrome", Lines, true),
    (Clone, "clone", Cells, true),
    (Between, "betweenline", Lines, true),
    (Lockout, "lockout", Lines, false),
    (Entropic, "entropicline", Lines, false),
    (LittleKiller, "littlekillersum", Outside, true),
    (Arrow, "arrow", Shafts, true),
    (Zipper, "zipperline", Lines, false),
    (RegionSum, "regionsumline", Lines, false),
    (Quadruple, "quadruple", Cells, true),
    (Minimum, "minimum", Each, true),
    (Maximum, "maximum", Each, true),
    (ColumnIndex, "columnindexer", Cells, false),
    (RowIndex, "rowindexer", Cells, false),
    (Sandwich, "sandwichsum", Outside, true),
    (XSum, "xsum", Outside, false),
    (Skyscraper, "skyscraper", Outside, false),
];

pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// A drawing with one of these fields repeats a clue, for programs that lack its rule.
pub(super) const COPY_MARKS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];
