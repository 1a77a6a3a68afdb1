//! A CSV file with a column of one-line puzzles.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::ReadError;
use super::source::Source;
use super::text::{is_padding, is_separator};

const COLUMN_NAMES: [&str; 5] = ["puzzle", "puzzles", "quizzes", "quiz", "question"];
/// A quote that is still open after this many lines is a mistake in its own line.
const LONGEST_RECORD: usize = 64;

pub(super) struct Table {
    parser: csv_core::Reader,
    column: usize,
    record: String,
    fields: Vec<u8>,
    ends: Vec<usize>,
}

impl Table {
    /// The table that `header` opens, if it names a puzzle column.
    pub fn new(header: &str) -> Option<Table> {
        let delimiter =
            [b'|', b'\t', b';', b','].into_iter().max_by_key(|&byte| header.matches(char::from(byte)).count())?;
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        let mut table = Table { parser, column: 0, record: header.to_owned(), fields: Vec::new(), ends: Vec::new() };
        let columns = table.split()?;
        let is_named = |column: &usize| COLUMN_NAMES.iter().any(|name| table.field(*column).eq_ignore_ascii_case(name));
        table.column = (0..columns).find(is_named)?;
        Some(table)
    }

    /// Whether `line` has something as long as a puzzle in the puzzle column.
    pub fn fits(&mut self, line: &str) -> bool {
        line.clone_into(&mut self.record);
        self.split().is_none_or(|columns| self.column < columns && self.field(self.column).len() >= 16)
    }

    /// Reads one record and appends its puzzle to `out`, indented to where it stood so that
    /// columns in errors are right. `None` is the end, and `Some(None)` a line with no record.
    pub fn read(&mut self, source: &mut Source, out: &mut String) -> Option<Option<Result<usize, ReadError>>> {
        self.record.clear();
        let number = source.take(&mut self.record)?;
        if is_padding(&self.record) || self.record.trim_matches(|c| is_separator(c) || c == '-').is_empty() {
            return Some(None);
        }
        let fail = |cause: &str| Some(Some(Err(ReadError::new(cause).on(number))));
        let mut more = 0;
        let columns = loop {
            match (self.split(), more) {
                (Some(columns), _) => break columns,
                (None, ..LONGEST_RECORD) if source.peek(more).is_some() => self.record += &source.peeked(more).raw,
                _ => return fail("a quote is never closed"),
            }
            more += 1;
        };
        source.skip(more);
        if self.column >= columns || self.field(self.column).is_empty() {
            return fail("the puzzle column is empty");
        }
        let puzzle = self.field(self.column);
        if self.column > 0 {
            let before = self.record.find(puzzle).map_or("", |at| &self.record[..at]);
            out.extend(std::iter::repeat_n(' ', before.chars().count()));
        }
        out.push_str(puzzle);
        Some(Some(Ok(number)))
    }

    /// Parses `record`, and returns its number of fields unless it ends inside quotes.
    fn split(&mut self) -> Option<usize> {
        self.record.push('\n');
        self.fields.resize(self.record.len(), 0);
        self.ends.resize(self.record.len().min(1 << 16), 0);
        self.parser.reset();
        let (result, _, _, columns) = self.parser.read_record(self.record.as_bytes(), &mut self.fields, &mut self.ends);
        (result != ReadRecordResult::InputEmpty).then_some(columns)
    }

    fn field(&self, column: usize) -> &str {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        let text = str::from_utf8(&self.fields[start..self.ends[column]]).unwrap_or_default();
        text.trim_matches(|c: char| c.is_whitespace() || c == '"')
    }
}
