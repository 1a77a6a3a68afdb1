//! Cuts JSON objects from an input, whether they stand one a line, in an array, or over many lines.

use itertools::Itertools;
use serde::de::IgnoredAny;

use super::LineSource;
use super::class::is_between;
use crate::format::text::{is_gap, is_run, is_separator};
use crate::format::{Parsed, ReadError};

/// Text that has been taken from the source, and starts with an object unless it is used up.
#[derive(Default)]
pub(crate) struct Objects {
    text: String,
    /// How much of `text` is used up, and where that is in the input.
    used: usize,
    start: Start,
    /// The number of the last line in `text`.
    last: usize,
    /// How much of the unused text a broken object was parsed into.
    overrun: usize,
}

/// Where an object starts: its line, and the characters before it there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Start {
    pub line: usize,
    indent: usize,
}

impl Start {
    /// Moves an error from its place in the object to its place in the input.
    pub fn place(self, error: ReadError) -> ReadError {
        let indent = if error.line.unwrap_or(1) == 1 { self.indent } else { 0 };
        ReadError { column: error.column.map(|column| indent + column), ..error }.shifted(self.line)
    }
}

/// Where a broken object ends: at one with the same first key, at one that is indented no deeper, at a
/// one-line puzzle, or with its own line if that ends in a brace. `None` if `text` has none of them.
fn broken_length(text: &str, indent: usize) -> Option<usize> {
    let inside = text[1..].trim_start();
    let key = inside.bytes().take(64).positions(|byte| byte == b'"').nth(1).map(|end| &inside[..=end]);
    let mut is_first_line = true;
    memchr::memchr2_iter(b'{', b'\n', text.as_bytes()).skip(1).chain([text.len()]).find(|&at| {
        let (before, (mark, after)) = (&text[..at], text[at..].split_at_checked(1).unwrap_or_default());
        if mark == "{" {
            return key.is_some_and(|key| after.trim_start().starts_with(key));
        }
        let line = after.trim_start_matches([' ', '\t']);
        // With no indentation at all, objects inside this one start lines too.
        let opens = line.strip_prefix('{').is_some_and(|rest| !rest.is_empty() && !rest.starts_with("\n\""));
        (std::mem::take(&mut is_first_line) && before.trim_end().ends_with('}'))
            || (opens && after.len() - line.len() <= indent)
            || after.split(is_separator).next().is_some_and(is_run)
    })
}

/// Whether the text is one line whose first brace closes at its end. Braces in quotes could mislead, so they spoil it.
fn is_one_object(text: &str) -> bool {
    let (bytes, mut depth, mut is_quoted) = (text.as_bytes(), 0, false);
    let is_plain = bytes.iter().fold(true, |all, &byte| all & (byte != b'\\') & (byte != b'\n'))
        && (text.is_ascii() || !text.contains(is_odd_space));
    let closes = |&at: &usize| {
        is_quoted ^= bytes[at] == b'"';
        depth += i32::from(bytes[at] == b'{') - i32::from(bytes[at] == b'}');
        depth == 0 || (is_quoted && bytes[at] != b'"')
    };
    is_plain && memchr::memchr3_iter(b'{', b'}', b'"', bytes).find(closes) == Some(bytes.len() - 1) && !is_quoted
}

/// Web pages indent with spaces that JSON does not allow.
fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

impl Objects {
    /// Whether the next object has been taken from the source already.
    pub fn is_pending(&self) -> bool {
        self.used < self.text.len()
    }

    /// The pending object, or else the one at the head of `source`. The text of a broken one reaches
    /// to the next, so that parsing it gives its error.
    pub fn next(&mut self, source: &mut LineSource) -> Parsed<(Start, &str)> {
        if !self.is_pending() {
            self.text.clear();
            let line = source.take(&mut self.text).unwrap_or_default();
            let indent = if line == self.last { self.start.indent } else { 0 };
            (self.used, self.start, self.last) = (0, Start { line, indent }, line);
            self.advance(self.text.find('{').unwrap_or(0));
        }
        let length = self.measure(source);
        let (start, from) = (self.start, self.used);
        self.advance(length);
        let rest = self.text[self.used..].trim_start_matches(is_between);
        if rest.is_empty() || rest.starts_with('{') {
            self.advance(self.text.len() - self.used - rest.len());
        } else {
            let lines = self.text[self.used..].split('\n').zip(self.start.line..).collect_vec();
            lines.into_iter().rev().for_each(|(line, number)| source.put_back(number, line.into()));
            (self.used, self.overrun) = (self.text.len(), 0);
        }
        if length > source.limit {
            return Err(source.too_long().on(start.line));
        }
        Ok((start, self.text[from..from + length].trim_end_matches(|c: char| c.is_whitespace() || c == ',')))
    }

    fn measure(&mut self, source: &mut LineSource) -> usize {
        // Whether such a line parses or not, it is the object.
        if self.used == 0 && self.overrun == 0 && is_one_object(&self.text) {
            return self.text.len();
        }
        loop {
            // Each of many objects that are cut short would be parsed to the end of them all.
            let bound = (self.overrun > 0).then(|| self.measure_broken(source));
            let text = &self.text[self.used..bound.map_or(self.text.len(), |bound| self.used + bound)];
            let mut stream = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
            let Some(Err(error)) = stream.next() else { return stream.byte_offset() };
            let reached = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum::<usize>()
                + error.column();
            if bound.is_none() && error.is_eof() && self.fetch(source) {
                continue;
            }
            let length = bound.unwrap_or_else(|| self.measure_broken(source));
            if !self.text[self.used..self.used + length].contains(is_odd_space) {
                self.overrun = self.overrun.max(reached.saturating_sub(1));
                return length;
            }
            let plain = self.text[self.used..].replace(is_odd_space, " ");
            self.text.replace_range(self.used.., &plain);
        }
    }

    fn measure_broken(&mut self, source: &mut LineSource) -> usize {
        loop {
            if let Some(length) = broken_length(&self.text[self.used..], self.start.indent) {
                return length;
            } else if !self.fetch(source) {
                return self.text.len() - self.used;
            }
        }
    }

    /// Takes one more line, and as many as double the text if they are at hand, so that parsing it
    /// again and again stays linear.
    fn fetch(&mut self, source: &mut LineSource) -> bool {
        self.text.drain(..std::mem::take(&mut self.used));
        let (length, mut line, mut has_grown) = (self.text.len(), String::new(), false);
        while self.text.len() <= source.limit && (!has_grown || (self.text.len() < 2 * length && source.is_ready())) {
            let Some(number) = source.take(&mut line) else { break };
            let is_new_line = number > self.last;
            self.text.extend(std::iter::repeat_n('\n', number - std::mem::replace(&mut self.last, number)));
            if !(is_new_line && is_gap(&line)) {
                self.text.push_str(&line);
            }
            line.clear();
            has_grown = true;
        }
        has_grown
    }

    fn advance(&mut self, length: usize) {
        let passed = &self.text[self.used..self.used + length];
        (self.used, self.overrun) = (self.used + length, self.overrun.saturating_sub(length));
        let (lines, last) = passed.split_at(memchr::memrchr(b'\n', passed.as_bytes()).map_or(0, |at| at + 1));
        self.start.line += lines.matches('\n').count();
        self.start.indent = last.chars().count() + if lines.is_empty() { self.start.indent } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn a_line_that_is_taken_whole_has_no_shorter_object(line in r#"\{("[a{}\\]{0,2}":(1|"[{}"]?"|\{\}|\{"b":2\}),?|\} ?\{){0,3}\}"#) {
            let mut stream = serde_json::Deserializer::from_str(&line).into_iter::<IgnoredAny>();
            let length = stream.next().and_then(Result::ok).map(|_| stream.byte_offset());
            prop_assert!(!is_one_object(&line) || length.is_none_or(|length| length == line.len()));
            let is_flat = !line.contains('\\') && line.matches(['{', '}']).count() == 2;
            prop_assert!(is_one_object(&line) || length != Some(line.len()) || !is_flat);
        }
    }
}
