//! What a row of the list says of a format that is written.

use super::needs::Feature::{self, *};
use crate::limit::Budget;
use crate::model::{Grid, Puzzle};

/// The text without its last line break. The error names what the format cannot hold.
pub(super) type Written = Result<String, String>;

#[derive(Clone, Copy)]
pub(super) enum TextFn {
    /// Takes only grids with no other features than these, and its text must read back the same.
    Grid(fn(&Puzzle, &Grid) -> Written, &'static [Feature]),
    /// Takes any puzzle, and refuses for itself what it would lose.
    Any(fn(&Puzzle, &Budget) -> Written),
}

#[derive(Clone, Copy)]
pub(super) struct FormatWriter {
    pub text: TextFn,
    pub frame: (&'static str, &'static str),
    pub holds_several: bool,
}

impl FormatWriter {
    /// Holds what a format does unless it says otherwise.
    pub const fn grid(text: fn(&Puzzle, &Grid) -> Written) -> Self {
        Self::holding(&[Givens, Boxes, OblongBoxes, OtherSides], text)
    }

    pub const fn holding(features: &'static [Feature], text: fn(&Puzzle, &Grid) -> Written) -> Self {
        FormatWriter { text: TextFn::Grid(text, features), frame: ("", ""), holds_several: true }
    }

    pub const fn any(text: fn(&Puzzle, &Budget) -> Written) -> Self {
        FormatWriter { text: TextFn::Any(text), frame: ("", ""), holds_several: true }
    }

    pub const fn framed(self, head: &'static str, tail: &'static str) -> Self {
        FormatWriter { frame: (head, tail), ..self }
    }

    pub const fn single(self) -> Self {
        FormatWriter { holds_several: false, ..self }
    }
}
