//! Bytes to numbered lines, with look-ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::text::{is_gap, tidy};
use super::{MAX_TEXT, ReadError};

const BUFFER: usize = 1 << 17;
const GZIP_MAGIC: u8 = 0x1f;

/// A line that was looked at ahead of its turn.
#[derive(Debug)]
pub(super) struct Line {
    pub number: usize,
    pub raw: String,
    /// [`tidy`] of the line. Blank lines and comments are empty, and a run of them is one line.
    pub text: String,
}

pub(super) struct Source<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    bytes: Vec<u8>,
    /// The most text that one item may take.
    limit: usize,
    number: usize,
    after_cr: bool,
    ended: bool,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
    /// Comes after the lines in `ahead`, and holds back later ones until it is taken.
    error: Option<ReadError>,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + Send + 'a) -> Self {
        let mut input = BufReader::new(input);
        let gzipped = input.fill_buf().is_ok_and(|bytes| bytes.first() == Some(&GZIP_MAGIC));
        let bytes: Box<dyn Read + Send> = if gzipped { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Source {
            input: BufReader::with_capacity(BUFFER, Box::new(text)),
            bytes: Vec::new(),
            limit: MAX_TEXT,
            number: 0,
            after_cr: false,
            ended: false,
            ahead: VecDeque::new(),
            bytes_ahead: 0,
            error: None,
        }
    }

    pub fn with_limit(self, limit: usize) -> Self {
        Source { limit, ..self }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn too_long(&self) -> ReadError {
        ReadError::new(format!("the text is longer than the limit of {} MiB for one item", self.limit >> 20))
    }

    /// Whether a line can be had without waiting for the input.
    pub fn is_ready(&self) -> bool {
        let rest = self.input.buffer().get(usize::from(self.after_cr)..).unwrap_or_default();
        !self.ahead.is_empty() || memchr::memchr2(b'\n', b'\r', rest).is_some()
    }

    /// The line `index` places from the next. Look-ahead ends at the limit on a puzzle's text.
    pub fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index && self.bytes_ahead <= self.limit {
            let mut raw = String::new();
            let number = self.read(&mut raw)?;
            let text = if is_gap(&raw) { String::new() } else { tidy(&raw).into_owned() };
            if !text.is_empty() || self.ahead.back().is_none_or(|last| !last.text.is_empty()) {
                self.bytes_ahead += raw.len();
                self.ahead.push_back(Line { number, raw, text });
            }
        }
        self.ahead.get(index)
    }

    /// A line that [`peek`](Self::peek) has returned.
    pub fn peeked(&self, index: usize) -> &Line {
        &self.ahead[index]
    }

    /// The next line that is not blank or a comment.
    pub fn peek_content(&mut self) -> Option<&Line> {
        while self.peek(0)?.text.is_empty() {
            self.skip(1);
        }
        self.peek(0)
    }

    /// Drops lines that were peeked at.
    pub fn skip(&mut self, lines: usize) {
        self.bytes_ahead -= self.ahead.drain(..lines).map(|line| line.raw.len()).sum::<usize>();
    }

    /// Puts back the unread end of the line that was taken last.
    pub fn put_back(&mut self, number: usize, raw: String) {
        self.bytes_ahead += raw.len();
        self.ahead.push_front(Line { number, text: tidy(&raw).into_owned(), raw });
    }

    /// Appends the next line to `out`, as it was written, and returns its number.
    #[inline]
    pub fn take(&mut self, out: &mut String) -> Option<usize> {
        let Some(line) = self.ahead.pop_front() else { return self.read(out) };
        self.bytes_ahead -= line.raw.len();
        out.push_str(&line.raw);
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
        self.number += 1;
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
        let mut length = 0;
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
            let part = &buffer[..end.unwrap_or(buffer.len())];
            length += part.len();
            if length <= self.limit {
                self.bytes.extend_from_slice(part);
            }
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() {
                return Ok(length);
            }
        }
    }
}
