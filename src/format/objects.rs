//! Cuts JSON objects from an input, whether they stand one a line, in an array, or over many lines.

use serde::de::IgnoredAny;

use super::ReadError;
use super::source::Source;
use super::text::is_gap;

/// Text that has been taken from the source, and starts with an object unless it is used up.
#[derive(Default)]
pub(super) struct Objects {
    text: String,
    /// How much of `text` is used up, and where that is in the input.
    used: usize,
    start: Start,
    /// The number of the last line in `text`.
    last: usize,
}

/// Where an object starts: its line, and the characters before it there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Start {
    pub line: usize,
    indent: usize,
}

impl Start {
    /// Moves an error from its place in the object to its place in the input.
    pub fn place(self, error: ReadError) -> ReadError {
        let line = error.line.unwrap_or(1);
        let column = error.column.map(|column| if line == 1 { self.indent + column } else { column });
        ReadError { line: Some(self.line + line - 1), column, ..error }
    }
}

/// Where the line opens an object, and not a list of cells in braces, as after `int grid[9][9] =`.
pub(super) fn opening(line: &str) -> Option<usize> {
    let at = line.find('{')?;
    let (before, after) = (line[..at].trim_end(), line[at + 1..].trim_start());
    let is_due = before.chars().all(is_between) || (before.ends_with(['=', ':']) && !before.contains('['));
    let is_key = |c: char| c.is_alphabetic() || "'“}".contains(c);
    (after.starts_with('"') || (is_due && (after.is_empty() || after.starts_with(is_key)))).then_some(at)
}

fn is_between(c: char) -> bool {
    c.is_whitespace() || "[],\u{feff}".contains(c)
}

impl Objects {
    /// Whether the next object has been taken from the source already.
    pub fn is_pending(&self) -> bool {
        self.used < self.text.len()
    }

    /// The pending object, or else the one at the head of `source`. The text of a broken one reaches
    /// to the next, so that parsing it gives its error.
    pub fn next(&mut self, source: &mut Source) -> Result<(Start, &str), ReadError> {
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
            let lines: Vec<&str> = self.text[self.used..].split('\n').collect();
            lines
                .into_iter()
                .enumerate()
                .rev()
                .for_each(|(at, line)| source.put_back(self.start.line + at, line.into()));
            self.used = self.text.len();
        }
        if length > source.limit() {
            return Err(source.too_long().on(start.line));
        }
        Ok((start, self.text[from..from + length].trim_end_matches(|c: char| c.is_whitespace() || c == ',')))
    }

    fn measure(&mut self, source: &mut Source) -> usize {
        loop {
            let mut stream = serde_json::Deserializer::from_str(&self.text[self.used..]).into_iter::<IgnoredAny>();
            match stream.next() {
                Some(Ok(_)) => return stream.byte_offset(),
                Some(Err(error)) if error.is_eof() && self.fetch(source) => continue,
                _ => {}
            }
            let length = self.measure_broken(source);
            // Web pages indent with spaces that JSON does not allow.
            let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
            if !self.text[self.used..self.used + length].contains(is_odd_space) {
                return length;
            }
            let plain = self.text[self.used..].replace(is_odd_space, " ");
            self.text.replace_range(self.used.., &plain);
        }
    }

    /// The next object is one with the same first key, or one that starts a line and is not the inside
    /// of JSON with no indentation.
    fn measure_broken(&mut self, source: &mut Source) -> usize {
        loop {
            let text = &self.text[self.used..];
            let inside = text[1..].trim_start();
            let key = inside.match_indices('"').nth(1).filter(|&(at, _)| at < 64).map(|(at, _)| &inside[..=at]);
            let is_next = |&at: &usize| {
                let (is_first, rest) = (text[..at].ends_with('\n'), &text[at + 1..]);
                key.is_some_and(|key| rest.trim_start().starts_with(key))
                    || (is_first && !rest.starts_with("\n\"") && !rest.is_empty())
            };
            let next = text.match_indices('{').map(|(at, _)| at).skip(1).find(is_next);
            let whole_line =
                || Some(text.find('\n').unwrap_or(text.len())).filter(|&end| text[..end].trim_end().ends_with('}'));
            let (end, length) =
                (next.filter(|&at| !text[..at].contains('\n')).or_else(whole_line).or(next), text.len());
            if end.is_some() || !self.fetch(source) {
                return end.unwrap_or(length);
            }
        }
    }

    /// Takes one more line, and as many as double the text if they are at hand, so that parsing it
    /// again and again stays linear.
    fn fetch(&mut self, source: &mut Source) -> bool {
        self.text.drain(..std::mem::take(&mut self.used));
        let (length, mut line, mut has_grown) = (self.text.len(), String::new(), false);
        while self.text.len() <= source.limit() && (!has_grown || (self.text.len() < 2 * length && source.is_ready())) {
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
        self.used += length;
        match memchr::memrchr(b'\n', passed.as_bytes()) {
            None => self.start.indent += passed.chars().count(),
            Some(at) => {
                self.start = Start {
                    line: self.start.line + passed.matches('\n').count(),
                    indent: passed[at + 1..].chars().count(),
                }
            }
        }
    }
}
