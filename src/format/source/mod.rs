//! Bytes to numbered lines, with look-ahead.

mod class;
pub(super) mod objects;
pub(super) mod sentence;

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::format::text::{Token, tidy};
use crate::format::{Options, Parsed, ReadError};
pub(super) use class::Class;

/// The most text that one puzzle may take, after decompression.
pub(crate) const MAX_TEXT: usize = 64 << 20;
const BUFFER: usize = 1 << 16;
/// A JSON array may be one line of any length, so it is handed on in pieces of about this size.
const PIECE: usize = 1 << 20;
/// No row of a 9×9 is longer.
const LONGEST_AT_HAND: usize = 128;
const GZIP_MAGIC: u8 = 0x1f;

/// A line that was looked at ahead of its turn.
#[derive(Debug)]
pub(crate) struct Line {
    pub number: usize,
    pub raw: String,
    /// [`tidy`] of the line. It is empty for a gap, and for JSON, which has no use for it.
    pub text: String,
    pub class: Class,
    /// The length of the line before it, if that has only spaces.
    pub spaces_above: usize,
}

impl Line {
    /// The cell at this place in `text`.
    pub fn token(&self, span: Range<usize>) -> Token<'_> {
        Token::new(self.number, &self.text, &self.text[span])
    }
}

pub(crate) struct LineSource<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    options: Arc<Options>,
    bytes: Vec<u8>,
    /// Whether `bytes` is a piece of a line that goes on.
    is_piece: bool,
    /// The most text that one item may take.
    pub limit: usize,
    number: usize,
    after_cr: bool,
    ended: bool,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    /// Comes after the lines in `ahead`, and holds back later ones until it is taken.
    error: Option<ReadError>,
}

impl<'a> LineSource<'a> {
    pub fn new(input: impl Read + Send + 'a, options: Arc<Options>, limit: usize) -> Self {
        let mut input = BufReader::new(input);
        let gzipped = input.fill_buf().is_ok_and(|bytes| bytes.first() == Some(&GZIP_MAGIC));
        let bytes: Box<dyn Read + Send> = if gzipped { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        LineSource {
            input: BufReader::with_capacity(BUFFER, Box::new(text)),
            options,
            bytes: Vec::new(),
            is_piece: false,
            limit,
            number: 0,
            after_cr: false,
            ended: false,
            ahead: VecDeque::new(),
            bytes_ahead: 0,
            error: None,
        }
    }

    /// What `next` reads, and each error that ends the lines. An input with no `noun` at all gives one `Err`.
    pub fn items<T>(
        mut self,
        noun: &'static str,
        mut next: impl FnMut(&mut Self) -> Option<Parsed<T>>,
    ) -> impl Iterator<Item = Parsed<T>> {
        let mut is_first = true;
        std::iter::from_fn(move || {
            let nothing = std::mem::take(&mut is_first).then(|| ReadError::new(format!("no {noun} found")));
            next(&mut self).or_else(|| self.take_error().or(nothing).map(Err))
        })
    }

    pub fn too_long(&self) -> ReadError {
        ReadError::new(format!("the text is longer than the limit of {} MiB for one item", self.limit >> 20))
    }

    /// Whether a line can be had without waiting for the input.
    #[inline]
    pub fn is_ready(&self) -> bool {
        !self.ahead.is_empty() || memchr::memchr2(b'\n', b'\r', self.buffered()).is_some()
    }

    #[inline]
    fn buffered(&self) -> &[u8] {
        let buffer = self.input.buffer();
        buffer.strip_prefix(b"\n").filter(|_| self.after_cr).unwrap_or(buffer)
    }

    /// As much of the next line as is at hand, perhaps with later lines after it.
    #[inline]
    pub fn upcoming(&self) -> &[u8] {
        self.ahead.front().map_or(self.buffered(), |line| line.raw.as_bytes())
    }

    /// The next lines, as they were written, as far as they are whole and at hand.
    #[inline]
    pub fn at_hand(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = if self.error.is_none() { self.buffered() } else { &[] };
        let buffered = std::iter::from_fn(move || {
            let line = rest.split_off(..=rest.iter().take(LONGEST_AT_HAND).position(|&byte| byte == b'\n')?)?;
            line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"))
        });
        self.ahead.iter().map(|line| line.raw.as_bytes()).chain(buffered)
    }

    /// The line `index` places from the next. A run of blank lines and comments is one line, but for
    /// comments that could be a table's records. Look-ahead ends at the limit on a puzzle's text.
    pub fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index && self.look_ahead().is_some() {}
        self.ahead.get(index)
    }

    /// As [`peek`](Self::peek), but only if the line has begun to arrive.
    pub fn peek_at_hand(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index && !self.buffered().is_empty() && self.look_ahead().is_some() {}
        self.ahead.get(index)
    }

    fn look_ahead(&mut self) -> Option<()> {
        (self.bytes_ahead <= self.limit).then_some(())?;
        let spaces_above = if self.bytes.iter().all(|&byte| byte == b' ') { self.bytes.len() } else { 0 };
        let mut raw = String::new();
        let line = Line { spaces_above, ..self.read(&mut raw).map(|number| self.line(number, raw))? };
        let is_repeat = line.class == Class::Gap && self.ahead.back().is_some_and(|last| last.class == Class::Gap);
        if !is_repeat || line.raw.trim().contains([',', ';', '\t', '|']) {
            self.bytes_ahead += line.raw.len();
            self.ahead.push_back(line);
        }
        Some(())
    }

    fn line(&self, number: usize, raw: String) -> Line {
        let known = Class::of_raw(&raw);
        let text = if known.is_some() { "".into() } else { tidy(&raw) };
        let class = known.unwrap_or_else(|| Class::of(&text, &self.options));
        let text = if class == Class::Gap { String::new() } else { text.into_owned() };
        Line { number, raw, text, class, spaces_above: 0 }
    }

    /// A line that [`peek`](Self::peek) has returned.
    pub fn peeked(&self, index: usize) -> &Line {
        &self.ahead[index]
    }

    /// Drops lines that were peeked at.
    pub fn skip(&mut self, lines: usize) {
        self.bytes_ahead -= self.ahead.drain(..lines).map(|line| line.raw.len()).sum::<usize>();
    }

    /// Takes lines that were peeked at.
    pub fn drain(&mut self, lines: usize) -> Vec<Line> {
        self.ahead.drain(..lines).inspect(|line| self.bytes_ahead -= line.raw.len()).collect()
    }

    /// Puts back the line that was taken last, or its unread end.
    pub fn put_back(&mut self, number: usize, raw: String) {
        self.bytes_ahead += raw.len();
        self.ahead.push_front(self.line(number, raw));
    }

    /// Appends the next line to `out`, as it was written, and returns its number.
    #[inline]
    pub fn take(&mut self, out: &mut String) -> Option<usize> {
        let Some(line) = self.ahead.pop_front() else { return self.read(out) };
        self.bytes_ahead -= line.raw.len();
        if out.capacity() == 0 {
            *out = line.raw;
        } else {
            out.push_str(&line.raw);
        }
        Some(line.number)
    }

    /// Why the lines ran out, if it was not the end of the input. More may follow.
    pub fn take_error(&mut self) -> Option<ReadError> {
        self.error.take()
    }

    fn read(&mut self, out: &mut String) -> Option<usize> {
        if self.ended || self.error.is_some() {
            return None;
        }
        self.number += usize::from(!self.is_piece);
        let cause = match self.read_bytes() {
            Ok(0) if self.ended => return None,
            Ok(length) if length <= self.limit => {
                match str::from_utf8(&self.bytes) {
                    Ok(text) => out.push_str(text),
                    Err(_) => out.push_str(&String::from_utf8_lossy(&self.bytes)),
                }
                return Some(self.number);
            }
            Ok(_) => self.too_long().cause,
            Err(error) => {
                self.ended = true;
                format!("cannot be read: {error}")
            }
        };
        self.error = Some(ReadError::new(cause).on(self.number));
        None
    }

    /// Reads a line that ends in LF, CRLF or CR, and returns its length. Of a line past the
    /// limit nothing more is kept, and one far past it ends the input, which may be endless.
    fn read_bytes(&mut self) -> io::Result<usize> {
        self.bytes.clear();
        let (mut length, in_array) = (0, std::mem::take(&mut self.is_piece));
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() || length > 2 * self.limit {
                self.ended = true;
                return Ok(length);
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let mut part = &buffer[..end.unwrap_or(buffer.len())];
            if end.is_none()
                && (PIECE..self.limit).contains(&length)
                && (in_array || opens_array(&self.bytes))
                && let Some(comma) = memchr::memrchr(b',', part)
            {
                (part, self.is_piece) = (&part[..=comma], true);
            }
            length += part.len();
            if length <= self.limit {
                self.bytes.extend_from_slice(part);
            }
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() || self.is_piece {
                return Ok(length);
            }
        }
    }
}

fn opens_array(line: &[u8]) -> bool {
    line.trim_ascii_start().strip_prefix(b"[").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"{"))
}
