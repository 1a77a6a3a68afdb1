//! Reads puzzles from text, recognising the format from the content, and writes them.
//!
//! [`parse`] reads one puzzle from a string, and a [`Reader`] streams any number from a file.

mod document;
mod entry;
mod error;
mod grid;
mod json;
mod line;
mod options;
mod outcome;
mod read;
mod source;
mod status;
mod text;
mod trace;
mod unit;
mod write;

pub use entry::Entry;
pub use error::ReadError;
#[cfg(feature = "python")]
pub(crate) use json::decode::cause as json_cause;
pub use json::model::{ByCell, cell_json};
pub use json::write as puzzle_json;
pub use options::{Format, Options};
pub use outcome::Outcome;
pub use read::{Batch, Reader};
pub use status::Status;
pub use trace::{Claim, TraceReader, trace_json, trace_status};
pub use unit::{UnitReader, Value, parse_unit, unit_json, unit_status};
pub use write::{Target, WriteError};

use std::str::FromStr;

use crate::model::Puzzle;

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

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse(text)
    }
}
