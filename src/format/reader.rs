//! Streams puzzles from an input, one by one or in batches for other threads to parse.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::detect::{self, Family};
use super::source::Source;
use super::text::{is_padding, is_rule, is_title};
use super::{Options, ReadError, block, document, json, line, list, objects, research, samurai};
use crate::model::Puzzle;

/// A batch stops growing at this much text, or at this many cells that are already parsed.
const BATCH_WEIGHT: usize = 1 << 17;

/// A puzzle, and where it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its first line, from 1.
    pub line: usize,
    /// Whether it was written on one line.
    pub one_line: bool,
}

/// Reads every puzzle of an input, which may be gzipped or UTF-16. A bad puzzle is an `Err`,
/// and reading goes on after it. An input with no puzzle at all gives one `Err`.
///
/// ```
/// use hallset::format::{Options, Reader};
///
/// let text = "1.....2..3.....4\n1.....2..3....4\n....1.....2....3\n";
/// let entries: Vec<_> = Reader::new(text.as_bytes(), Options::default()).collect();
/// assert!(entries[0].is_ok() && entries[2].is_ok());
/// assert_eq!(entries[1].as_ref().unwrap_err().line, Some(2));
/// ```
pub struct Reader<'a> {
    source: Source<'a>,
    options: Arc<Options>,
    family: Option<Family>,
    anything_read: bool,
    /// Whether the input is read no further, and what is left of a document that was read whole.
    ended: bool,
    rest: std::vec::IntoIter<Result<Entry, ReadError>>,
}

/// Puzzles that have been cut from their input, with most of the parsing still to do.
#[derive(Debug)]
pub struct Batch {
    text: String,
    records: Vec<Record>,
    options: Arc<Options>,
}

#[derive(Debug)]
enum Record {
    Line(usize, Range<usize>),
    Json(usize, Range<usize>),
    Done(Box<Result<Entry, ReadError>>),
}

impl<'a> Reader<'a> {
    /// Starts to read. It waits for the first bytes.
    pub fn new(input: impl Read + Send + 'a, options: Options) -> Self {
        Reader {
            source: Source::new(input),
            options: Arc::new(options),
            family: None,
            anything_read: false,
            ended: false,
            rest: Vec::new().into_iter(),
        }
    }

    /// The next puzzles: at most `most`, and no more once that would mean waiting for input.
    pub fn next_batch(&mut self, most: usize) -> Option<Batch> {
        let mut batch = Batch { text: String::new(), records: Vec::new(), options: self.options.clone() };
        let mut cells = 0;
        while batch.records.is_empty()
            || (batch.len() < most && batch.text.len() + cells < BATCH_WEIGHT && (self.ended || self.source.is_ready()))
        {
            let record = match self.advance(&mut batch.text) {
                Some(None) => continue,
                Some(Some(record)) => record,
                None => match self.source.take_error() {
                    Some(error) => error.into(),
                    None if self.anything_read => break,
                    None => ReadError::new("no puzzle found").into(),
                },
            };
            if let Record::Done(done) = &record {
                cells += done.as_ref().as_ref().map_or(0, |entry| entry.puzzle.givens().len());
            }
            self.anything_read = true;
            batch.records.push(record);
        }
        (!batch.is_empty()).then_some(batch)
    }

    /// Reads a little. `None` is the end, and `Some(None)` means that it was not a puzzle.
    fn advance(&mut self, text: &mut String) -> Option<Option<Record>> {
        let start = text.len();
        let record = match &mut self.family {
            None if self.ended => Some(Record::Done(Box::new(self.rest.next()?))),
            None => match detect::family(&mut self.source, &self.options).transpose()? {
                Ok(family) => {
                    self.family = Some(family);
                    None
                }
                Err(error) => {
                    self.ended = true;
                    Some(error.into())
                }
            },
            Some(Family::Lines) => {
                let number = self.source.take(text)?;
                (!is_padding(&text[start..])).then_some(Record::Line(number, start..text.len()))
            }
            Some(Family::Table(table)) => (table.read(&mut self.source, text)?)
                .map(|read| read.map_or_else(Record::from, |number| Record::Line(number, start..text.len()))),
            Some(Family::Json) => objects::read(&mut self.source, text)?
                .map(|read| read.map_or_else(Record::from, |number| Record::Json(number, start..text.len()))),
            Some(Family::Document(kind)) => {
                self.rest = document::read(&mut self.source, *kind, &self.options).into_iter();
                (self.family, self.ended) = (None, true);
                None
            }
            Some(Family::Blocks) => self.next_block()?.map(|result| Record::Done(Box::new(result))),
        };
        if record.is_none() {
            text.truncate(start);
        }
        Some(record)
    }

    fn next_block(&mut self) -> Option<Option<Result<Entry, ReadError>>> {
        let (source, options) = (&mut self.source, &*self.options);
        let head = source.peek(0)?;
        let (number, text) = (head.number, head.text.clone());
        let entry = |one_line| move |puzzle| Entry { puzzle, line: number, one_line };
        Some(if text.is_empty() || is_rule(&text) && !text.contains('[') {
            source.skip(1);
            None
        } else if samurai::starts(source) {
            Some(samurai::read(source, options).map(entry(false)))
        } else if let Some(header) = research::header(source) {
            Some(research::read(source, header, options).map(entry(false)))
        } else if list::starts(source) {
            let one_line = text.matches('[').count() == text.matches(']').count();
            Some(list::read(source, options).map(entry(one_line)))
        } else if is_title(&text, options) && !line::is_tagged(&text) {
            // Words are a title only if something follows them.
            source.skip(1);
            source.peek_content().is_none().then(|| Err(line::stray_words(&text).on(number)))
        } else if detect::is_one_line(&text, options) {
            source.skip(1);
            Some(line::parse(number, &text, options).map(entry(true)))
        } else {
            block::read(source, options)
                .map(|result| result.and_then(|puzzle| samurai::in_square(puzzle, options)).map(entry(false)))
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_batch(1)?.parse().pop()
    }
}

impl From<ReadError> for Record {
    fn from(error: ReadError) -> Self {
        Record::Done(Box::new(Err(error)))
    }
}

impl Batch {
    /// The number of puzzles, good or bad.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are none. A [`Reader`] never returns such a batch.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Finishes reading the puzzles.
    pub fn parse(self) -> Vec<Result<Entry, ReadError>> {
        let parse =
            |record| match record {
                Record::Line(number, span) => line::parse(number, &self.text[span], &self.options)
                    .map(|puzzle| Entry { puzzle, line: number, one_line: true }),
                Record::Json(line, span) => {
                    let text = &self.text[span];
                    json::parse(line, text, &self.options).map(|puzzle| Entry {
                        puzzle,
                        line,
                        one_line: !text.contains('\n'),
                    })
                }
                Record::Done(result) => *result,
            };
        self.records.into_iter().map(parse).collect()
    }
}
