//! Writes a puzzle in another format, or says what that format would lose.

mod cnf;
mod minizinc;
mod text;

use std::fmt;
use std::str::FromStr;

use super::json;
use crate::model::Puzzle;

/// A format that puzzles can be written in. It parses from and displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// `json`: puzzle JSON, on one line.
    Json,
    /// `lloyd-amos`: the box side, a line `1`, then the cells.
    LloydAmos,
    /// `cnf`: DIMACS, for a SAT solver. Comments name the variables.
    Cnf,
    /// `minizinc`: a whole MiniZinc model.
    MiniZinc,
}

const NAMES: [(Target, &str); 4] =
    [(Target::Json, "json"), (Target::LloydAmos, "lloyd-amos"), (Target::Cnf, "cnf"), (Target::MiniZinc, "minizinc")];

/// A format that does not exist, or cannot hold a puzzle. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl Target {
    /// The text of `puzzle`, with no line break at its end.
    ///
    /// ```
    /// let puzzle = hallset::parse("1.....2..3.....4")?;
    /// assert!(hallset::format::Target::Cnf.write(&puzzle)?.contains("p cnf"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        let text = match self {
            Target::Json => Ok(json::write(puzzle).to_string()),
            Target::LloydAmos => text::lloyd_amos(puzzle),
            Target::Cnf => cnf::write(puzzle),
            Target::MiniZinc => Ok(minizinc::write(puzzle)),
        };
        text.map_err(|lost| WriteError(format!("the format {self} cannot hold {lost}")))
    }

    /// Whether one file can hold several puzzles, one after another.
    pub fn holds_several(self) -> bool {
        !matches!(self, Target::Cnf | Target::MiniZinc)
    }
}

impl FromStr for Target {
    type Err = WriteError;

    fn from_str(text: &str) -> Result<Self, WriteError> {
        let known = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        known.map(|&(target, _)| target).ok_or_else(|| {
            WriteError(format!("unknown format {text:?}; the formats are {}", NAMES.map(|(_, name)| name).join(", ")))
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}
