//! Writes a puzzle in another format, or says what that format would lose.

mod cnf;
mod minizinc;
mod needs;
mod text;
mod variants;

use std::fmt;
use std::str::FromStr;

use super::json;
use crate::limit::{Clock, Limits, Stop};
use crate::model::{Alphabet, Puzzle};
use crate::names;
use crate::render::{self, Cells, Look};

/// A format that puzzles can be written in. It parses from and displays as its name, and
/// `docs/formats.md` says what each can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Target {
    Json,
    Line,
    Grid,
    Numbers,
    Csv,
    Pencilmarks,
    LloydAmos,
    Pls,
    Dzn,
    Xcsp3,
    OpenSudoku,
    Killer,
    KillerShort,
    Samurai,
    FPuzzles,
    FPuzzlesLink,
    Cnf,
    MiniZinc,
    Svg,
}

const NAMES: [(Target, &str); 19] = [
    (Target::Json, "json"),
    (Target::Line, "line"),
    (Target::Grid, "grid"),
    (Target::Numbers, "numbers"),
    (Target::Csv, "csv"),
    (Target::Pencilmarks, "pencilmarks"),
    (Target::LloydAmos, "lloyd-amos"),
    (Target::Pls, "pls"),
    (Target::Dzn, "dzn"),
    (Target::Xcsp3, "xcsp3"),
    (Target::OpenSudoku, "opensudoku"),
    (Target::Killer, "killer"),
    (Target::KillerShort, "killer-short"),
    (Target::Samurai, "samurai"),
    (Target::FPuzzles, "f-puzzles"),
    (Target::FPuzzlesLink, "f-puzzles-link"),
    (Target::Cnf, "cnf"),
    (Target::MiniZinc, "minizinc"),
    (Target::Svg, "svg"),
];

/// A format that does not exist, or cannot hold a puzzle. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

/// The error names what a format cannot hold.
type Written = Result<String, String>;

impl Target {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Target> {
        NAMES.into_iter().map(|(target, _)| target)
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
        self.checked(puzzle, Limits::default().start())
    }

    /// As [`write`](Self::write), unless a limit comes first. Only CNF takes long enough to meet one.
    pub fn write_within(self, puzzle: &Puzzle, limits: &Limits) -> Result<Result<String, WriteError>, Stop> {
        let clock = limits.start();
        match self.checked(puzzle, clock) {
            Err(error) if self == Target::Cnf => clock.check().map(|()| Err(error)),
            written => Ok(written),
        }
    }

    fn checked(self, puzzle: &Puzzle, clock: Clock) -> Result<String, WriteError> {
        let checked = || {
            // These hold every rule, and cannot be misread.
            if matches!(self, Target::Json | Target::Cnf | Target::MiniZinc | Target::Svg) {
                return self.text(puzzle, clock);
            }
            needs::check(self, puzzle)?;
            let text = self.text(puzzle, clock)?;
            // A batch of these is worth not reading again.
            let is_plain_line = self == Target::Line
                && text.len() == 81
                && puzzle.alphabet().is_standard()
                && puzzle.layout().digits() == 9;
            if is_plain_line || self.reads_back(&text, puzzle) {
                return Ok(text);
            }
            // Text says nothing of its symbols, and plain numbers are seldom mistaken.
            let plain = puzzle.clone().with_alphabet(Alphabet::standard(puzzle.layout().digits()));
            let text =
                plain.ok().and_then(|plain| self.text(&plain, clock).ok()).filter(|text| self.reads_back(text, puzzle));
            text.ok_or_else(|| "this puzzle so that it reads back the same".to_owned())
        };
        checked().map_err(|lost| WriteError(format!("the format {self} cannot hold {lost}")))
    }

    /// What stands once in a file, before its puzzles, and what ends it. Both end their lines.
    pub fn frame(self) -> (&'static str, &'static str) {
        match self {
            Target::Csv => ("puzzle,name\n", ""),
            Target::OpenSudoku => ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n", "</opensudoku>\n"),
            _ => ("", ""),
        }
    }

    /// Whether one file can hold several puzzles, one after another.
    pub fn holds_several(self) -> bool {
        !matches!(self, Target::Dzn | Target::Xcsp3 | Target::Cnf | Target::MiniZinc | Target::Svg)
    }

    fn text(self, puzzle: &Puzzle, clock: Clock) -> Written {
        let grid = puzzle.layout().grid().ok_or("a model");
        Ok(match self {
            Target::Json => json::write(puzzle).to_string(),
            Target::Line => Cells::write_puzzle(puzzle, Look::Line, needs::has_marks(puzzle)),
            Target::Grid => Cells::write_puzzle(puzzle, Look::Rows, false) + "\n",
            Target::Pencilmarks => Cells::write_puzzle(puzzle, Look::Rows, true) + "\n",
            Target::Numbers => text::rows(puzzle, 1, "0", ",").join("\n") + "\n",
            Target::Csv => text::csv(puzzle),
            Target::LloydAmos => {
                format!("{}\n1\n{}", grid?.side().isqrt(), text::rows(puzzle, 1, "-1", "\t").join("\n"))
            }
            Target::Pls => format!("order {}\n{}", grid?.side(), text::rows(puzzle, 0, "-1", " ").join("\n")),
            Target::Dzn => {
                format!("n = {};\nx = [|\n{}\n|];", grid?.side(), text::rows(puzzle, 1, "0", ", ").join(" |\n"))
            }
            Target::Xcsp3 => text::xcsp3(puzzle),
            Target::OpenSudoku => format!("  <game data=\"{}\"/>", text::rows(puzzle, 1, "0", "").concat()),
            Target::Killer => variants::killer(grid?)?,
            Target::KillerShort => variants::short_killer(grid?)?,
            Target::Samurai => variants::samurai(puzzle, grid?)?,
            Target::FPuzzles => variants::fpuzzles(puzzle, grid?),
            Target::FPuzzlesLink => format!(
                "https://www.f-puzzles.com/?load={}",
                lz_str::compress_to_base64(&variants::fpuzzles(puzzle, grid?))
            ),
            Target::Cnf => cnf::write(puzzle, clock)?,
            Target::MiniZinc => minizinc::write(puzzle),
            Target::Svg => render::board(puzzle, grid?),
        })
    }

    fn reads_back(self, text: &str, puzzle: &Puzzle) -> bool {
        let (head, tail) = self.frame();
        super::parse(&format!("{head}{text}\n{tail}")).is_ok_and(|read| needs::are_alike(&read, puzzle))
    }
}

impl FromStr for Target {
    type Err = WriteError;

    fn from_str(text: &str) -> Result<Self, WriteError> {
        names::find(["format", "formats"], text, &NAMES).map_err(|error| WriteError(error.0))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}
