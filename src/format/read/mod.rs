//! Streams puzzles from an input. Each line is part of a puzzle, or plainly words, or an error.

mod batch;
mod columns;
mod layouts;
mod run;
mod sdk;
mod stencil;
mod table;
mod whole;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use crate::format::grid::square::CellSquare;
use crate::format::grid::{block, list, research, samurai};
use crate::format::line::plain;
use crate::format::source::objects::Objects;
use crate::format::source::{Class, LineSource, MAX_TEXT};
use crate::format::text::jigsaw::Regions;
use crate::format::text::{foreign, is_dashes, is_padding, quote};
use crate::format::{Entry, Format, Options, Parsed, ReadError, line};
pub use batch::Batch;
use batch::Record;
use layouts::Layouts;
use run::LineRun;
use stencil::Stencil;
use table::CsvTable;

/// A batch stops growing at this much text, or at this many cells that are already cut out.
const BATCH_WEIGHT: usize = 1 << 17;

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
    source: LineSource<'a>,
    options: Arc<Options>,
    objects: Objects,
    table: Option<CsvTable>,
    run: LineRun,
    layouts: Layouts,
    /// How the last grid was written.
    stencil: Option<Stencil>,
    anything_read: bool,
    /// What to say of the first words that were passed over, in case nothing else comes.
    first_words: Option<ReadError>,
    /// Whether the input is read no further.
    ended: bool,
    /// What has been read ahead of its turn.
    rest: VecDeque<Parsed<Entry>>,
}

impl<'a> Reader<'a> {
    /// Starts to read. It waits for the first bytes.
    pub fn new(input: impl Read + Send + 'a, options: Options) -> Self {
        let options = Arc::new(options);
        let (objects, table, run, layouts, stencil, first_words, rest) = Default::default();
        let source = LineSource::new(input, options.clone(), MAX_TEXT);
        Reader {
            source,
            options,
            objects,
            table,
            run,
            layouts,
            stencil,
            anything_read: false,
            first_words,
            ended: false,
            rest,
        }
    }

    /// The next puzzles: about `most`, and no more once that would mean waiting for input.
    pub fn next_batch(&mut self, most: usize) -> Option<Batch> {
        // Room for as many 9×9 lines. A lone puzzle's text may be huge, and is moved in.
        let room = most.saturating_sub(1).min(BATCH_WEIGHT / plain::CELLS);
        let (text, records) = (String::with_capacity(room * (plain::CELLS + 1)), Vec::with_capacity(room + 1));
        let mut batch = Batch { text, records, options: self.options.clone() };
        let mut weight = 0;
        while batch.is_empty() || (batch.len() < most && batch.text.len() + weight < BATCH_WEIGHT && self.is_ready()) {
            let before = batch.len();
            if self.advance(&mut batch).is_none() {
                let Some(error) = self.last_error() else { break };
                self.push(&mut batch, error.into());
            }
            weight += batch.records[before..].iter().map(Record::weight).sum::<usize>();
        }
        // A jigsaw's layout must reach its givens before they leave.
        let count = batch.len();
        while batch.len() == count
            && !self.ended
            && batch.records.last_mut().is_some_and(|last| last.regions().is_some())
            && self.layouts.may_follow(&mut self.source)
            && self.advance(&mut batch).is_some()
        {}
        (!batch.is_empty()).then_some(batch)
    }

    fn is_ready(&self) -> bool {
        self.source.is_ready() || self.objects.is_pending() || !self.rest.is_empty()
    }

    /// What is left to say when the lines have run out.
    fn last_error(&mut self) -> Option<ReadError> {
        let nothing = || self.first_words.clone().unwrap_or("no puzzle found".into());
        let unread = self.source.take_error().or_else(|| self.layouts.unused());
        unread.or_else(|| (!self.anything_read).then(nothing))
    }

    #[inline]
    fn push(&mut self, batch: &mut Batch, mut record: Record) {
        self.layouts.give(&mut record);
        self.anything_read = true;
        batch.records.push(record);
    }

    /// Reads a little, and adds any puzzle or error to the batch. `None` is the end.
    #[inline]
    fn advance(&mut self, batch: &mut Batch) -> Option<()> {
        let (start, text) = (batch.text.len(), &mut batch.text);
        let record = if self.ended || !self.rest.is_empty() {
            self.rest.pop_front()?.into()
        } else if self.objects.is_pending() {
            self.object(text)
        } else if let Some(table) = &mut self.table
            && let Some(record) = table.read(&mut self.source, &mut self.run, text, &self.options)
        {
            record
        } else if self.run.was_classic() && plain::start(self.source.upcoming()).is_some() {
            self.run.add(81, &mut self.source);
            Record::line(self.source.take(text)?, start..text.len(), None)
        } else if plain::is_bare(self.source.upcoming(), self.run.width)
            || (self.run.width == plain::CELLS && plain::separated(self.source.upcoming()).is_some())
        {
            Record::line(self.source.take(text)?, start..text.len(), None)
        } else if let Some(stencil) = self.stencil.as_ref().filter(|_| self.run.width == 0 && self.table.is_none())
            && let Some(number) = stencil.read(&mut self.source, text)
        {
            Record::Rows { number, cells: start..text.len(), regions: None }
        } else {
            let class = self.source.peek(0)?.class;
            let Some(record) = self.by_class(class, batch) else { return Some(()) };
            record
        };
        self.push(batch, record);
        Some(())
    }

    /// Reads what starts with the line at the head of the source.
    fn by_class(&mut self, class: Class, batch: &mut Batch) -> Option<Record> {
        let number = self.source.peeked(0).number;
        if !self.anything_read
            && self.table.is_none()
            && let Some(document) = self.opening(class)
        {
            self.rest = document.into();
            self.ended = true;
            return None;
        }
        if !matches!(class, Class::Puzzle(_) | Class::Cells) {
            self.run.width = 0;
        }
        let (source, options) = (&mut self.source, &*self.options);
        let whole = |puzzle| Some(Entry::of(puzzle, number, false).into());
        if let Some(header) = matches!(class, Class::Words | Class::Cells).then(|| research::header(source)).flatten() {
            return whole(research::read(source, header, options));
        }
        match class {
            Class::Json => Some(self.object(&mut batch.text)),
            Class::Tagged => self.line(0, batch),
            Class::Statement => {
                let statement = quote(source.drain(1)[0].text.trim());
                whole(Err(format!("{statement} is MiniZinc, which needs a file of its own").into()))
            }
            _ if class != Class::Gap && list::starts(source) => {
                let square = list::read(source);
                self.square(square, batch)
            }
            Class::Gap | Class::Rule | Class::Words => self.filler(class, batch),
            Class::Puzzle(_) if self.anything_read && !self.run.was_classic() && is_dashes(&source.peeked(0).text) => {
                source.skip(1);
                None
            }
            Class::Puzzle(width) => self.line(width, batch),
            Class::Cells if self.run.width == 0 && samurai::starts(source) => whole(samurai::read(source, options)),
            Class::Cells => self.cells(batch),
        }
    }

    /// The result for the whole input, if its first line settles that.
    fn opening(&mut self, class: Class) -> Option<Vec<Parsed<Entry>>> {
        let head = self.source.peeked(0);
        let number = head.number;
        let refuse = |cause: String| Some(vec![Err(ReadError::new(cause).on(number))]);
        if let Some(cause) = foreign::file(&head.raw) {
            return refuse(cause);
        }
        if let Some(parser) = whole::parser(&mut self.source, &self.options) {
            return Some(whole::read(&mut self.source, parser, &self.options));
        }
        let expected = match (self.options.format?, research::header(&mut self.source)) {
            _ if class.is_filler() => return None,
            (Format::Json, _) if class != Class::Json => "a JSON object, which starts with {",
            (Format::Csv, _) => "a header with a column named puzzle, quizzes or question",
            (Format::LloydAmos, None) => "the box side, then a line 1",
            (Format::Pls, _) => "a line such as \"order 30\"",
            _ => return None,
        };
        refuse(format!("expected {expected}"))
    }

    /// Passes over a line, unless it is a table's header or the start of a grid after all.
    fn filler(&mut self, class: Class, batch: &mut Batch) -> Option<Record> {
        self.layouts.is_apart |= class == Class::Gap;
        if let Some(table) = CsvTable::open(&mut self.source, &self.options) {
            self.table = Some(table);
            return None;
        }
        if class == Class::Words {
            if block::is_square_of_words(&mut self.source) {
                return self.cells(batch);
            }
            let head = self.source.peeked(0);
            let cause = || format!("no puzzle found; {} is taken for words", quote(head.text.trim()));
            self.first_words.get_or_insert_with(|| ReadError::new(cause()).on(head.number));
        }
        let lines = 1 + sdk::saved_game(&mut self.source);
        self.source.skip(lines);
        None
    }

    /// A row of a grid, or a small puzzle.
    fn cells(&mut self, batch: &mut Batch) -> Option<Record> {
        let (source, options) = (&mut self.source, &*self.options);
        let head = &source.peeked(0).text;
        let (width, is_drawn) = (line::cells(head).0.len(), is_dashes(head) || is_padding(head));
        let is_lone = self.run.width > 0 && !is_drawn && source.peeked(0).number <= self.run.lone_until;
        if is_lone || (width == self.run.width && width > 0) {
            return self.line(width, batch);
        }
        let is_first = !self.anything_read && self.first_words.is_none();
        let are_lines = |source: &mut LineSource, at: usize, width: usize| match options.format {
            Some(Format::Line) => true,
            Some(Format::Grid) => false,
            _ => self.run.starts(source, at, width, options),
        };
        if is_drawn {
            // It is a ruler or a spreadsheet's spacer if one-line puzzles stand around it.
            let next =
                source.peek(1).filter(|next| next.class == Class::Cells).map(|next| line::cells(&next.text).0.len());
            if self.run.width > 0 || next.is_some_and(|next| next != width && are_lines(source, 1, next)) {
                source.skip(1);
                return None;
            }
        }
        if (is_first || !is_drawn) && are_lines(source, 0, width) {
            return self.line(width, batch);
        }
        match block::read(source, self.run.width > 0, options) {
            block::Read::Grid(square) => {
                let is_usual = options.format.is_none() && options.alphabet.is_none();
                (self.run.width, self.stencil) = (0, square.as_ref().ok().filter(|_| is_usual).and_then(Stencil::of));
                self.square(square, batch)
            }
            block::Read::Lone(last) => {
                self.run.lone_until = last;
                self.line(width, batch)
            }
            block::Read::Nothing => None,
        }
    }

    fn square(&mut self, square: Parsed<CellSquare>, batch: &mut Batch) -> Option<Record> {
        match square {
            // A spreadsheet may export any number of empty rows below its grid.
            Ok(square) if self.anything_read && square.cells.iter().all(|(_, cell)| cell.is_empty()) => None,
            Ok(square) => match square.layout() {
                Some(regions) => self.layout(regions, square.first_line(), batch),
                None => Some(Record::Square { square: Box::new(square), regions: None }),
            },
            Err(error) => Some(error.into()),
        }
    }

    /// Takes the line at the head of the source, which has `width` cells, as one puzzle.
    fn line(&mut self, width: usize, batch: &mut Batch) -> Option<Record> {
        let (layout, start) = (line::layout(&self.source.peeked(0).text), batch.text.len());
        let number = self.source.take(&mut batch.text)?;
        if let Some(regions) = layout {
            return self.layout(regions, number, batch);
        }
        let short = self.run.add(width, &mut self.source);
        Some(Record::line(number, start..batch.text.len(), short))
    }

    fn layout(&mut self, regions: Regions, line: usize, batch: &mut Batch) -> Option<Record> {
        let is_followed =
            self.source.peek_at_hand(0).is_some_and(|next| matches!(next.class, Class::Cells | Class::Puzzle(_)));
        self.layouts.all_lead |= !self.anything_read;
        self.layouts.add(regions, line, batch, is_followed).map(Record::from)
    }

    fn object(&mut self, text: &mut String) -> Record {
        self.objects.next(&mut self.source).map_or_else(Record::from, |(start, object)| {
            text.push_str(object);
            Record::Json(start, text.len() - object.len()..text.len())
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut entries = self.next_batch(1)?.parse();
        entries.drain(1..).rev().for_each(|entry| self.rest.push_front(entry));
        entries.pop()
    }
}
