//! Writes a puzzle in another format, or says what that format would lose.

mod cnf;
mod minizinc;
mod needs;
mod text;
mod variants;
mod writer;

use std::str::FromStr;

use itertools::Itertools;
use strum::VariantArray;

use crate::format::{json, parse};
use crate::limit::{Budget, Limits, Stop};
use crate::model::{Alphabet, Puzzle};
use crate::names;
use writer::{FormatWriter, TextFn};

macro_rules! writers {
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

        /// In the order of `Target`'s variants.
        static WRITERS: &[FormatWriter] = &[$($($writer,)?)*];
    };
}

crate::format::list::formats!(writers);

/// A format that does not exist, or cannot hold a puzzle. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl Target {
    /// Every format. JSON, which holds everything, comes first.
    pub fn all() -> impl Iterator<Item = Target> {
        Target::VARIANTS.iter().copied().sorted_by_key(|&target| target != Target::Json)
    }

    /// The text of `puzzle`, without its last line break. Where Hallset reads the format, the text
    /// reads back with the same rules and candidates, with no options.
    ///
    /// ```
    /// use hallset::format::Target;
    ///
    /// let puzzle = hallset::parse(r#"{"grid": [[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]], "rules": ["diagonal"]}"#)?;
    /// assert!(Target::Cnf.write(&puzzle)?.contains("p cnf"));
    /// assert_eq!(Target::Line.write(&puzzle).unwrap_err().to_string(), "the format line cannot hold the rule diagonal");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        self.checked(puzzle, &Limits::default().start())
    }

    /// As [`write`](Self::write), unless a limit comes first. Only CNF takes long enough to meet one.
    pub fn write_within(self, puzzle: &Puzzle, limits: &Limits) -> Result<Result<String, WriteError>, Stop> {
        let budget = &limits.start();
        match self.checked(puzzle, budget) {
            Err(error) if self == Target::Cnf => budget.check().map(|()| Err(error)),
            written => Ok(written),
        }
    }

    fn checked(self, puzzle: &Puzzle, budget: &Budget) -> Result<String, WriteError> {
        let checked = || {
            let (write, holds) = match WRITERS[self as usize].text {
                TextFn::Any(write) => return write(puzzle, budget),
                TextFn::Grid(write, holds) => (write, holds),
            };
            let grid = puzzle.layout().grid().ok_or("a model")?;
            let text = needs::check(holds, puzzle, grid).and_then(|()| write(puzzle, grid))?;
            let reads_back = |text: &String| parse(&self.file(text)).is_ok_and(|read| needs::are_alike(&read, puzzle));
            // A batch of these is worth not reading again.
            let is_plain = grid.side() == 9 && puzzle.alphabet().is_standard();
            if (self == Target::Line && is_plain && text.len() == 81) || reads_back(&text) {
                return Ok(text);
            }
            // Text says nothing of its symbols, and plain numbers are seldom mistaken.
            let plain = puzzle.clone().with_alphabet(Alphabet::standard(puzzle.layout().digits()));
            let text = plain.ok().and_then(|plain| write(&plain, grid).ok()).filter(reads_back);
            text.ok_or_else(|| "this puzzle so that it reads back the same".to_owned())
        };
        checked().map_err(|lost| WriteError(format!("the format {self} cannot hold {lost}")))
    }

    /// What stands once in a file, before its puzzles, and what ends it. Both end their lines.
    pub fn frame(self) -> (&'static str, &'static str) {
        WRITERS[self as usize].frame
    }

    /// A whole file that holds one puzzle's `text`.
    pub fn file(self, text: &str) -> String {
        let (head, tail) = self.frame();
        format!("{head}{text}\n{tail}")
    }

    /// Whether one file can hold several puzzles, one after another.
    pub fn holds_several(self) -> bool {
        WRITERS[self as usize].holds_several
    }
}

impl FromStr for Target {
    type Err = WriteError;

    fn from_str(text: &str) -> Result<Self, WriteError> {
        let names = Target::all().map(|target| (target, target.into())).collect_vec();
        names::find(["format", "formats"], text, &names).map_err(|error| WriteError(error.0))
    }
}
