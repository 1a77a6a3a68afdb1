//! What a reader gives.

use super::Parsed;
use crate::model::{Info, Puzzle};

/// A puzzle, and where it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its first line, from 1.
    pub line: usize,
    /// Whether it was written on one line.
    pub one_line: bool,
}

impl Entry {
    /// The puzzle that starts on `line`, or its error, which is placed there unless it has a place.
    #[inline]
    pub(super) fn of(puzzle: Parsed<Puzzle>, line: usize, one_line: bool) -> Parsed<Entry> {
        Ok(Entry { puzzle: puzzle.map_err(|error| error.on(line))?, line, one_line })
    }
}

/// The puzzle under the name that stands beside it, if there is one.
pub(super) fn named(puzzle: Puzzle, name: &str) -> Puzzle {
    if name.is_empty() {
        return puzzle;
    }
    let info = Info { name: Some(name.into()), ..puzzle.info().cloned().unwrap_or_default() };
    puzzle.with_info(info)
}
