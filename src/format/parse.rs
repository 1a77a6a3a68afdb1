//! One puzzle from a string.

use std::str::FromStr;

use super::{Options, ReadError, Reader};
use crate::model::Puzzle;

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
