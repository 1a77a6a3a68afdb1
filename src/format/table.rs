//! A CSV file with a column of one-line puzzles.

use std::io::{Cursor, SeekFrom};
use std::ops::Range;

use itertools::Itertools;

use super::class::{Class, are_words};
use super::source::Source;
use super::text::{is_padding, is_run, is_separator, quote};
use super::{Format, Options, ReadError, jigsaw, spreadsheet};

/// The names of each column that is read, the likeliest first.
const PUZZLE: [&str; 10] =
    ["puzzle", "puzzles", "quizzes", "quiz", "question", "sudoku", "grid", "board", "givens", "link"];
const NAME: [&str; 7] = ["name", "title", "puzzle name", "id", "puzzle id", "no", "#"];
const LAYOUT: [&str; 6] = ["regions", "region", "layout", "jigsaw", "shape", "boxes"];
/// Columns that may state a rule, and what they may hold if they do not.
const RULES: [&str; 4] = ["rules", "constraints", "cages", "variant"];
const NO_RULES: [&str; 8] = ["", "classic", "standard", "normal", "regular", "sudoku", "none", "[]"];

const DELIMITERS: [u8; 4] = *b"|\t;,";
/// The records that are searched for a puzzle before a header is taken for a title.
const SAMPLE: usize = 6;
/// A quote that is still open after this many lines is a mistake in its own line.
const LONGEST_RECORD: usize = 64;

pub(super) struct Table {
    /// It is given one record at a time, so that a quote left open spoils no other.
    parser: csv::Reader<Cursor<Vec<u8>>>,
    record: csv::StringRecord,
    line: String,
    header: Vec<String>,
    puzzle: usize,
    name: Option<usize>,
    layout: Option<usize>,
    rules: Vec<usize>,
}

/// A record, as places in the text that was appended to.
pub(super) struct Row {
    pub number: usize,
    /// The puzzle, after spaces that keep its column as it was.
    pub puzzle: Range<usize>,
    /// The length of the puzzle's field.
    pub width: usize,
    pub name: Range<usize>,
}

impl Table {
    /// The table that the line at the head of `source` opens. The word "Puzzle" above a grid is only a title.
    pub fn open(source: &mut Source, options: &Options) -> Option<Table> {
        let head = source.peeked(0);
        let line = if head.class == Class::Gap { &head.raw } else { &head.text };
        if !(4..1 << 16).contains(&line.len()) {
            return None;
        }
        let line = line.to_lowercase();
        let delimiter = DELIMITERS.into_iter().max_by_key(|&byte| line.matches(char::from(byte)).count())?;
        let plain = |name: &str| name.trim_matches([' ', '"', '*']).replace('_', " ");
        if !line.split(char::from(delimiter)).any(|name| PUZZLE.contains(&&*plain(name))) {
            return None;
        }
        let parser = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        let (record, header, name, layout, rules) = Default::default();
        let mut table = Table { parser, record, line, header, puzzle: 0, name, layout, rules };
        table.split().then_some(())?;
        let header = table.record.iter().map(plain).collect_vec();
        let columns =
            |names: &'static [&str]| names.iter().flat_map(|name| header.iter().positions(move |own| own == name));
        (table.name, table.layout, table.rules) =
            (columns(&NAME).next(), columns(&LAYOUT).next(), columns(&RULES).collect());
        let forced = columns(&PUZZLE).next().filter(|_| options.format == Some(Format::Csv));
        table.puzzle = columns(&PUZZLE).find(|&column| table.has_puzzles(source, column)).or(forced)?;
        table.header = header;
        source.skip(1);
        Some(table)
    }

    fn has_puzzles(&mut self, source: &mut Source, column: usize) -> bool {
        (1..SAMPLE).any(|at| {
            let Some(line) = source.peek(at) else { return false };
            line.raw.clone_into(&mut self.line);
            let is_whole = matches!(line.class, Class::Puzzle(_) | Class::Tagged);
            let is_puzzle = |field: &str| is_run(field) || field.len() > 36 || spreadsheet::is_rounded(field);
            // Under a lone word, a short run of symbols may as well be a row of a large grid.
            !self.split() || (is_puzzle(self.field(column)) && (is_whole || self.record.len() > 1))
        })
    }

    /// Reads the next line as a record, and appends its fields to `out`. A line that is no record is left unread.
    pub fn read(&mut self, source: &mut Source, out: &mut String, options: &Options) -> Option<Result<Row, ReadError>> {
        self.line.clear();
        let number = source.take(&mut self.line)?;
        let length = self.line.len();
        let is_closed = self.split() || self.extend(source);
        if !self.is_record(options) {
            self.line.truncate(length);
            source.put_back(number, std::mem::take(&mut self.line));
            return None;
        }
        let (puzzle, rule) = (self.field(self.puzzle), self.rules.iter().find(|&&column| self.has_rule(column)));
        let cause = match rule.filter(|_| !options.ignore_prose) {
            _ if !is_closed => "a quote is never closed".into(),
            _ if puzzle.is_empty() => "the puzzle column is empty".into(),
            _ if spreadsheet::is_rounded_in_full(puzzle) => spreadsheet::ROUNDED.into(),
            Some(&column) => format!(
                "the column {} has {}, which may be a rule; --ignore-prose reads the puzzle without it",
                self.header[column],
                quote(self.field(column))
            ),
            None => return Some(Ok(self.row(number, out))),
        };
        Some(Err(ReadError::new(cause).on(number)))
    }

    /// Comments, repeated headers, words and whatever follows the table are read as they are anywhere.
    #[inline]
    fn is_record(&self, options: &Options) -> bool {
        let puzzle = self.field(self.puzzle);
        let is_comment = self.line.trim_start().starts_with('#');
        if puzzle.len() > 36 && is_run(puzzle) && (self.puzzle > 0 || !is_comment) {
            return true;
        }
        let is_full = self.record.len() == self.header.len() && self.header.len() > 1;
        let is_filler =
            is_padding(self.line.trim_start_matches('#')) || !self.line.contains(|c: char| !"-:| \t\"".contains(c));
        let is_header = || PUZZLE.iter().any(|name| puzzle.eq_ignore_ascii_case(name));
        let is_remark = || self.puzzle == 0 || puzzle.is_empty() || are_words(puzzle, options);
        is_full && !is_filler && !is_header() && !(is_comment && is_remark()) && !self.is_total()
    }

    fn is_total(&self) -> bool {
        self.record.iter().take(2).any(|field| field.trim().eq_ignore_ascii_case("total"))
            && self.field(self.puzzle).len() < 16
    }

    fn has_rule(&self, column: usize) -> bool {
        !NO_RULES.iter().any(|none| self.field(column).eq_ignore_ascii_case(none))
    }

    fn row(&self, number: usize, out: &mut String) -> Row {
        let (start, field) = (out.len(), self.field(self.puzzle));
        // Spaces at the ends of exactly 81 characters are blanks.
        let puzzle = self.record.get(self.puzzle).filter(|own| own.len() == 81).unwrap_or(field);
        let layout =
            self.layout.map(|column| self.field(column)).filter(|own| own.len() >= 16 && jigsaw::could_start(own));
        if self.puzzle > 0 && !puzzle.contains(' ') {
            let before = self.line.find(puzzle).map_or("", |at| &self.line[..at]);
            out.extend(std::iter::repeat_n(' ', before.chars().count()));
        }
        out.push_str(puzzle);
        out.extend(layout.into_iter().flat_map(|layout| [" ", layout]));
        let (end, name) =
            (out.len(), self.name.map_or("", |column| self.record.get(column).unwrap_or_default().trim()));
        // An apostrophe keeps a spreadsheet from running a name as a formula.
        out.push_str(name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(name));
        Row { number, puzzle: start..end, width: field.len(), name: end..out.len() }
    }

    /// Adds lines until the open quote closes, unless that would swallow another record.
    fn extend(&mut self, source: &mut Source) -> bool {
        let (length, mut puzzles) = (self.line.len(), usize::from(self.line.split(is_separator).any(is_run)));
        for at in 0..LONGEST_RECORD {
            let Some(line) = source.peek(at) else { break };
            puzzles += usize::from(matches!(line.class, Class::Puzzle(_) | Class::Tagged));
            self.line.extend(["\n", &line.raw]);
            if puzzles <= 1 && self.split() && self.is_record(&Options::default()) {
                source.skip(at + 1);
                return true;
            }
        }
        self.line.truncate(length);
        self.split()
    }

    /// Parses `line` into `record`, and returns false if it ends inside quotes.
    #[inline]
    fn split(&mut self) -> bool {
        // Only an open quote reads on into the second line break.
        let text = self.parser.get_mut().get_mut();
        text.clear();
        text.extend_from_slice(self.line.as_bytes());
        text.extend_from_slice(b"\n\n");
        let read = self
            .parser
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| self.parser.read_record(&mut self.record));
        !matches!(read, Ok(true)) || self.parser.position().byte() as usize <= self.line.len() + 1
    }

    #[inline]
    fn field(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || c == '"')
    }
}
