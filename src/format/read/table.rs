//! A CSV file with a column of one-line puzzles.

use std::io::{Cursor, SeekFrom};
use std::ops::Range;

use super::batch::Record;
use super::columns::{Columns, field, names_puzzles};
use super::run::{LineRun, ShortLine};
use crate::format::source::sentence::are_words;
use crate::format::source::{Class, LineSource};
use crate::format::text::{holds_puzzle, is_padding, is_run, is_separator, spreadsheet};
use crate::format::{Format, Options, ReadError};

const DELIMITERS: [u8; 4] = *b"|\t;,";
/// The records that are searched for a puzzle before a header is taken for a title.
const SAMPLE: usize = 6;
/// A quote that is still open after this many lines is a mistake in its own line.
const LONGEST_RECORD: usize = 64;

pub(crate) struct CsvTable {
    parser: Parser,
    columns: Columns,
}

/// It is given one record at a time, so that a quote left open spoils no other.
struct Parser {
    csv: csv::Reader<Cursor<Vec<u8>>>,
    line: String,
    record: csv::StringRecord,
}

impl CsvTable {
    /// The table that the line at the head of `source` opens. The word "Puzzle" above a grid is only a title.
    pub fn open(source: &mut LineSource, options: &Options) -> Option<CsvTable> {
        let head = source.peeked(0);
        let line =
            Some(if head.class == Class::Gap { &head.raw } else { &head.text }).filter(|line| line.len() < 1 << 16)?;
        let delimiter = DELIMITERS.into_iter().max_by_key(|&byte| line.matches(char::from(byte)).count())?;
        line.split(char::from(delimiter)).any(names_puzzles).then_some(())?;
        let mut builder = csv::ReaderBuilder::new();
        let csv = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(Cursor::default());
        let mut parser = Parser { csv, line: line.clone(), record: csv::StringRecord::new() };
        let header = parser.split().then(|| parser.record.clone())?;
        let sampled = (1..SAMPLE).find_map(|at| {
            source.peek(at)?.raw.clone_into(&mut parser.line);
            let is_closed = parser.split();
            Columns::new(&header, is_closed.then_some(&parser.record))
        });
        let columns =
            sampled.or_else(|| Columns::new(&header, None).filter(|_| options.format == Some(Format::Csv)))?;
        source.skip(1);
        Some(CsvTable { parser, columns })
    }

    /// Reads the next line as a record, and appends its fields to `out`. A line that is no record is left unread.
    pub fn read(
        &mut self,
        source: &mut LineSource,
        run: &mut LineRun,
        out: &mut String,
        options: &Options,
    ) -> Option<Record> {
        let (number, is_closed) = loop {
            self.parser.line.clear();
            let read = (source.take(&mut self.parser.line)?, self.parser.split() || self.extend(source, options));
            // A spreadsheet's total adds up the solutions too, into something like a puzzle.
            if !field(&self.parser.record, 0).eq_ignore_ascii_case("total") || holds_puzzle(self.puzzle()) {
                break read;
            }
        };
        if !self.is_record(options) {
            source.put_back(number, std::mem::take(&mut self.parser.line));
            return None;
        }
        let regions = match self.puzzle() {
            _ if !is_closed => Err("a quote is never closed".into()),
            "" => Err("the puzzle column is empty".into()),
            puzzle if spreadsheet::is_rounded_in_full(puzzle) => Err(spreadsheet::ROUNDED.into()),
            _ => self.columns.regions(&self.parser.record, options),
        };
        let regions = match regions {
            Ok(regions) => regions,
            Err(cause) => return Some(ReadError::new(cause).on(number).into()),
        };
        // A table may list sizes in any order.
        let short = run.add(self.puzzle().len(), source).map(|short| Box::new(ShortLine { may_stand: true, ..short }));
        let cells = self.append_puzzle(out);
        out.push_str(self.columns.name(&self.parser.record));
        Some(Record::Line { number, name: cells.end..out.len(), cells, short, regions })
    }

    #[inline]
    fn puzzle(&self) -> &str {
        field(&self.parser.record, self.columns.puzzle)
    }

    /// Comments, further headers, words and whatever follows the table are read as they are anywhere.
    #[inline]
    fn is_record(&self, options: &Options) -> bool {
        let (Parser { line, record, .. }, puzzle) = (&self.parser, self.puzzle());
        if self.columns.len() == 1 {
            return spreadsheet::is_rounded_in_full(puzzle);
        }
        let is_comment = line.trim_start().starts_with('#') && !spreadsheet::is_error(puzzle);
        if is_comment && self.columns.puzzle == 0 {
            return false;
        } else if record.len() > 1 && holds_puzzle(puzzle) {
            return true;
        }
        let is_filler = is_padding(line) || line.chars().all(|c| "-:| \t\"".contains(c));
        let is_remark = || puzzle.is_empty() || are_words(puzzle, options);
        // A record that is cut short has fewer fields. A sentence has a space after its comma.
        let is_sentence = || record.iter().skip(1).all(|field| field.starts_with(' ')) && are_words(line, options);
        let is_cut = (2..self.columns.len()).contains(&record.len()) && !line.split(is_separator).any(is_run);
        (record.len() == self.columns.len() || is_cut)
            && !(is_filler || is_sentence() || (is_comment && is_remark()) || record.iter().any(names_puzzles))
    }

    /// It comes after spaces that keep its column as it was.
    fn append_puzzle(&self, out: &mut String) -> Range<usize> {
        let (Parser { line, record, .. }, start, field) = (&self.parser, out.len(), self.puzzle());
        // Spaces at the ends of exactly 81 characters are blanks.
        let puzzle = record.get(self.columns.puzzle).filter(|own| own.len() == 81).unwrap_or(field);
        if self.columns.puzzle > 0 && !puzzle.contains(' ') {
            // Unless there are quotes, each field before it has one delimiter.
            let plain = record.range(self.columns.puzzle).map(|span| span.start + self.columns.puzzle);
            let plain = plain.filter(|&at| line.get(at..).is_some_and(|rest| rest.starts_with(puzzle)));
            let before = plain.or_else(|| line.find(puzzle)).map_or("", |at| &line[..at]);
            out.extend(std::iter::repeat_n(' ', before.chars().count()));
        }
        out.push_str(puzzle);
        start..out.len()
    }

    /// Adds lines until the open quote closes, unless that would swallow another record.
    fn extend(&mut self, source: &mut LineSource, options: &Options) -> bool {
        let (length, mut puzzles) =
            (self.parser.line.len(), usize::from(self.parser.line.split(is_separator).any(is_run)));
        for at in 0..LONGEST_RECORD {
            let Some(line) = source.peek(at) else { break };
            puzzles += usize::from(matches!(line.class, Class::Puzzle(_) | Class::Tagged));
            self.parser.line.extend(["\n", &line.raw]);
            if puzzles <= 1 && self.parser.split() && self.is_record(options) {
                source.skip(at + 1);
                return true;
            }
        }
        self.parser.line.truncate(length);
        self.parser.split()
    }
}

impl Parser {
    /// Parses `line` into `record`, and returns false if it ends inside quotes.
    #[inline]
    fn split(&mut self) -> bool {
        // Only an open quote reads on into the second line break.
        let text = self.csv.get_mut().get_mut();
        text.clear();
        text.extend_from_slice(self.line.as_bytes());
        text.extend_from_slice(b"\n\n");
        let rewound = self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new());
        let read = rewound.and_then(|()| self.csv.read_record(&mut self.record));
        !matches!(read, Ok(true)) || self.csv.position().byte() as usize <= self.line.len() + 1
    }
}
