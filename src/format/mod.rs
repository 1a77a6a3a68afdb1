//! Reads puzzles from text, recognising the format from the content, and writes them.
//!
//! [`parse`] reads one puzzle from a string, and a [`Reader`] streams any number from a file.

mod batch;
mod block;
mod cells;
mod class;
mod columns;
mod companion;
mod decode;
mod document;
mod dzn;
mod foreign;
mod fpuzzles;
mod hodoku;
mod jigsaw;
mod json;
mod killer;
mod line;
mod link;
mod list;
mod model;
mod objects;
mod opensudoku;
mod outcome;
mod plain;
mod prose;
mod ragged;
mod reader;
mod research;
mod row;
mod run;
mod samurai;
mod sdk;
mod sentence;
mod source;
mod spreadsheet;
mod square;
mod status;
mod sudokuwiki;
mod table;
mod text;
mod trace;
mod trace_step;
mod unit;
mod write;
mod xcsp;
mod xml;

pub use batch::{Batch, Entry};
#[cfg(feature = "python")]
pub(crate) use decode::cause as json_cause;
pub use json::write as puzzle_json;
pub use model::{ByCell, cell_json};
pub use outcome::Outcome;
pub use reader::Reader;
pub use status::Status;
pub use trace::{Claim, TraceReader, trace_json, trace_status};
pub use unit::{UnitReader, Value, parse_unit, unit_json, unit_status};
pub use write::{Target, WriteError};

use std::fmt;
use std::str::FromStr;

use crate::limit::{Limits, Stop};
use crate::model::{Alphabet, BoxShape, Extras, Grid, Info, ModelError, Puzzle, Rule};
use crate::names;

/// The most text that one puzzle may take, after decompression.
pub const MAX_TEXT: usize = 64 << 20;
/// The most text that one trace may take. Nested arguments can be long.
pub const MAX_TRACE: usize = 1 << 30;

/// Reads the one puzzle in `text`, in any format. `str::parse` does the same.
///
/// ```
/// let puzzle = hallset::parse("1 . | . .\n. . | 2 .\n. 3 | . .\n. . | . 4")?;
/// assert_eq!(puzzle, "1.....2..3.....4".parse()?);
///
/// let error = hallset::parse("1.....2..3..?..4").unwrap_err();
/// assert_eq!((error.line, error.column), (Some(1), Some(13)));
/// # Ok::<(), hallset::ReadError>(())
/// ```
pub fn parse(text: &str) -> Result<Puzzle, ReadError> {
    parse_with(text, Options::default())
}

/// As [`parse`], with rules or with help for ambiguous text.
pub fn parse_with(text: &str, options: Options) -> Result<Puzzle, ReadError> {
    let mut entries = Reader::new(text.as_bytes(), options);
    let first = entries.next().unwrap_or_else(|| Err(ReadError::new("no puzzle found")))?;
    match entries.next().transpose()? {
        None => Ok(first.puzzle),
        Some(second) => Err(ReadError::new("there is a second puzzle; a Reader reads several").on(second.line)),
    }
}

/// The puzzle under the name that stands beside it, if there is one.
fn named(puzzle: Puzzle, name: &str) -> Puzzle {
    if name.is_empty() {
        return puzzle;
    }
    let info = Info { name: Some(name.into()), ..puzzle.info().cloned().unwrap_or_default() };
    puzzle.with_info(info)
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse(text)
    }
}

/// What the text itself does not say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The format, if it is not to be recognised.
    pub format: Option<Format>,
    /// The boxes, if not the default ones.
    pub boxes: Option<BoxShape>,
    /// The symbols for the digits.
    pub alphabet: Option<Alphabet>,
    /// Rules for every puzzle, besides any that it states.
    pub rules: Vec<Rule>,
    /// Whether to read just the rules that a file encodes, whatever its words, drawings or solution say.
    pub ignore_prose: bool,
    /// The limits on the search that shows whether such words and drawings matter.
    pub limits: Limits,
}

impl Options {
    fn grid(&self, side: usize) -> Result<Grid, ModelError> {
        Grid::new(side, self.boxes, &self.rules)
    }

    /// A grid with the rules that a text states, besides those asked for.
    fn variant(&self, side: usize, rules: &[Rule], extras: Extras) -> Result<Grid, ModelError> {
        Grid::with_extras(side, self.boxes, &[&self.rules[..], rules].concat(), extras)
    }

    /// A grid with the regions that stand beside its givens, if any do.
    fn jigsaw(&self, side: usize, regions: Option<jigsaw::Regions>) -> Result<Grid, ModelError> {
        regions
            .map_or_else(|| self.grid(side), |regions| self.variant(side, &[], Extras { regions, ..Extras::default() }))
    }

    /// The same with the boxes that a text states, which must not contradict those asked for.
    fn with_boxes(&self, own: Option<BoxShape>) -> Result<Options, ReadError> {
        if let Some((own, asked)) = own.zip(self.boxes).filter(|(own, asked)| own != asked) {
            return Err(ReadError::new(format!("the puzzle has {own} boxes, but --box says {asked}")));
        }
        Ok(Options { boxes: own.or(self.boxes), ..self.clone() })
    }

    /// A stray `1` is no 1×1 puzzle: tiny grids have to be asked for.
    fn smallest_side(&self) -> usize {
        if self.boxes.is_some() || self.rules.contains(&Rule::Latin) { 2 } else { 4 }
    }
}

/// A format by name, for text that would be recognised as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `line`: one puzzle a line, one symbol a cell.
    Line,
    /// `grid`: one row a line, one symbol a cell.
    Grid,
    /// `numbers`: one row a line, with separated numbers.
    Numbers,
    /// `csv`: a table with a column of one-line puzzles.
    Csv,
    /// `pencilmarks`: a grid of groups of digits, or a line with a place for every candidate.
    Pencilmarks,
    /// `lloyd-amos`: the box side, a line `1`, then the cells.
    LloydAmos,
    /// `pls`: `order N`, then the cells of a Latin square, from 0.
    Pls,
    /// `json`: puzzle JSON.
    Json,
    /// `dzn`: MiniZinc data.
    Dzn,
    /// `xml`: OpenSudoku or XCSP3.
    Xml,
}

const FORMAT_NAMES: [(Format, &str); 10] = [
    (Format::Line, "line"),
    (Format::Grid, "grid"),
    (Format::Numbers, "numbers"),
    (Format::Csv, "csv"),
    (Format::Pencilmarks, "pencilmarks"),
    (Format::LloydAmos, "lloyd-amos"),
    (Format::Pls, "pls"),
    (Format::Json, "json"),
    (Format::Dzn, "dzn"),
    (Format::Xml, "xml"),
];

impl FromStr for Format {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        names::find(["format", "formats"], text, &FORMAT_NAMES).map_err(|error| ReadError::new(error.0))
    }
}

/// Text that is not a puzzle: where, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line, from 1.
    pub line: Option<usize>,
    /// The character in that line, from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// The limit, if one came before the text was known to be good or bad.
    pub stop: Option<Stop>,
}

impl ReadError {
    /// An error with no place.
    pub fn new(cause: impl Into<String>) -> Self {
        ReadError { line: None, column: None, cause: cause.into(), stop: None }
    }

    /// Places the error on a line, unless it has one.
    pub fn on(self, line: usize) -> Self {
        ReadError { line: self.line.or(Some(line)), ..self }
    }

    /// Forgets a place in some text that the user never saw.
    fn unplaced(self) -> Self {
        ReadError { line: None, column: None, ..self }
    }

    fn at(self, line: usize, column: usize) -> Self {
        ReadError { line: Some(line), column: Some(column), ..self }
    }
}

impl From<ModelError> for ReadError {
    fn from(error: ModelError) -> Self {
        ReadError::new(error.0)
    }
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        ReadError { stop: Some(stop), ..ReadError::new(stop.to_string()) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: {}", self.cause),
            (Some(line), None) => write!(f, "line {line}: {}", self.cause),
            _ => f.write_str(&self.cause),
        }
    }
}
