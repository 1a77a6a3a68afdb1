//! Puzzles that have been cut from their input, for any thread to parse.

use std::ops::Range;
use std::sync::Arc;

use super::run::ShortLine;
use crate::format::entry::named;
use crate::format::grid::square::CellSquare;
use crate::format::source::objects::Start;
use crate::format::text::jigsaw::Regions;
use crate::format::{Entry, Options, Parsed, ReadError, json, line};

/// Puzzles that have been cut from their input, with most of the parsing still to do.
#[derive(Debug)]
pub struct Batch {
    pub(crate) text: String,
    pub(crate) records: Vec<Record>,
    pub(crate) options: Arc<Options>,
}

/// One puzzle or error. Ranges are in the batch's text.
#[derive(Debug)]
pub(crate) enum Record {
    Line {
        number: usize,
        cells: Range<usize>,
        name: Range<usize>,
        short: Option<Box<ShortLine>>,
        regions: Option<Regions>,
    },
    /// The cells of a grid that took several lines, as if they had been on one.
    Rows {
        number: usize,
        cells: Range<usize>,
        regions: Option<Regions>,
    },
    Square {
        square: Box<CellSquare>,
        regions: Option<Regions>,
    },
    Json(Start, Range<usize>),
    Done(Box<Parsed<Entry>>),
}

impl Record {
    #[inline]
    pub fn line(number: usize, cells: Range<usize>, short: Option<ShortLine>) -> Self {
        Record::Line { number, cells, name: 0..0, short: short.map(Box::new), regions: None }
    }

    /// Where a jigsaw's layout would go, if the record is givens alone.
    pub fn regions(&mut self) -> Option<&mut Option<Regions>> {
        match self {
            Record::Line { regions, .. } | Record::Rows { regions, .. } | Record::Square { regions, .. }
                if regions.is_none() =>
            {
                Some(regions)
            }
            _ => None,
        }
    }

    /// About the memory that it holds outside the batch's text.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Record::Square { square, .. } => {
                square.cells.len() + square.lines.iter().map(|line| line.raw.len()).sum::<usize>()
            }
            Record::Done(done) => done.as_ref().as_ref().map_or(0, |entry| entry.puzzle.givens().len()),
            _ => 0,
        }
    }
}

impl From<Parsed<Entry>> for Record {
    fn from(result: Parsed<Entry>) -> Self {
        Record::Done(Box::new(result))
    }
}

impl From<ReadError> for Record {
    fn from(error: ReadError) -> Self {
        Err(error).into()
    }
}

impl Batch {
    /// The number of puzzles, good or bad.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are none. A [`Reader`](crate::format::Reader) never returns such a batch.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Finishes reading the puzzles.
    pub fn parse(self) -> Vec<Result<Entry, ReadError>> {
        let (text, options) = (&self.text, &*self.options);
        let parse = |record| match record {
            Record::Line { number, cells, name, short, regions } => {
                let mut puzzle = line::parse(&text[cells], regions, options).map_err(|error| error.shifted(number));
                if let Some(short) = short {
                    puzzle = short.judge(puzzle, options);
                }
                if !name.is_empty() {
                    puzzle = puzzle.map(|puzzle| named(puzzle, &text[name]));
                }
                Entry::of(puzzle, number, true)
            }
            Record::Rows { number, cells, regions } => {
                Entry::of(line::parse(&text[cells], regions, options), number, false)
            }
            Record::Square { square, regions } => {
                Entry::of(square.puzzle(regions, options), square.first_line(), square.lines.len() == 1)
            }
            Record::Json(start, span) => {
                let puzzle = json::parse(&text[span.clone()], options).map_err(|error| start.place(error));
                Entry::of(puzzle, start.line, !text[span].contains('\n'))
            }
            Record::Done(result) => *result,
        };
        self.records.into_iter().map(parse).collect()
    }
}
