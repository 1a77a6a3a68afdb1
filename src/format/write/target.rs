//! The formats that are written, and what a row of the list says of each.

use super::needs::{CLASSIC, Feature};
use crate::limit::Budget;
use crate::model::{Grid, Puzzle};

macro_rules! writable {
    ($($variant:ident $name:tt $(, read $_:literal)? $(, write $writer:expr)?;)*) => {
        /// A format that puzzles can be written in. It parses from and displays as its name, and
        /// `docs/formats.md` says what each can hold.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum Target {
            // The idle attribute mentions `$writer`, so that rows without one are left out.
            $($(#[cfg_attr(any(), doc = stringify!($writer))] #[strum(serialize = $name)] $variant,)?)*
        }
    };
}

crate::format::list::formats!(writable);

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
    pub const fn grid(text: fn(&Puzzle, &Grid) -> Written) -> Self {
        Self::holding(CLASSIC, text)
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
