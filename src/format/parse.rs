//! One puzzle from a string.

use std::str::FromStr;

use super::line::{self, plain};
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
    only_puzzle(text.as_bytes(), &options)
}

/// The same from the bytes of a file.
pub(crate) fn only_puzzle(bytes: &[u8], options: &Options) -> Result<Puzzle, ReadError> {
    // A reader takes many times as long to set up as such a line does to solve.
    let line = bytes.trim_ascii_end();
    if line.len() == plain::CELLS && plain::are_cells(bytes) && options.format.is_none() && options.alphabet.is_none() {
        return line::parse(&String::from_utf8_lossy(line), None, options).map_err(|error| error.shifted(1).on(1));
    }
    by_reader(bytes, options.clone())
}

fn by_reader(bytes: &[u8], options: Options) -> Result<Puzzle, ReadError> {
    let mut entries = Reader::new(bytes, options);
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::{BoxShape, Rule};

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn a_lone_line_reads_as_it_does_in_a_file(line in "([.1-9]{81}|[0-2]{81}|[0-9]{81}|[.]{81}|[.0-3]{80,82})[ \r\n\t]{0,3}") {
            let misfit = Options { boxes: Some(BoxShape { rows: 2, columns: 3 }), ..Options::default() };
            for options in [Options::default(), Options { rules: vec![Rule::Diagonal], ..Options::default() }, misfit] {
                prop_assert_eq!(only_puzzle(line.as_bytes(), &options), by_reader(line.as_bytes(), options));
            }
        }
    }
}
