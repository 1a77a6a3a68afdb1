//! Formats in which a whole input is one document.

use super::source::Source;
use super::{Entry, Options, ReadError, dzn, xml};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Xml,
    Dzn,
}

/// Reads the rest of the input.
pub(super) fn read(source: &mut Source, kind: Kind, options: &Options) -> Vec<Result<Entry, ReadError>> {
    let Some(first) = source.peek(0).map(|line| line.number) else { return Vec::new() };
    let (mut text, mut line, mut last) = (String::new(), String::new(), first);
    while let Some(number) = source.take(&mut line) {
        text.extend(std::iter::repeat_n('\n', number - std::mem::replace(&mut last, number)));
        if !line.trim_start().starts_with('#') {
            text.extend(line.chars().map(|c| if c.is_whitespace() || c == '\u{feff}' { ' ' } else { c }));
        }
        line.clear();
        if text.len() > source.limit() {
            return vec![Err(source.too_long().on(first))];
        }
    }
    if let Some(error) = source.take_error() {
        return vec![Err(error)];
    }
    let text = text.trim_start_matches(' ');
    let entries = match kind {
        Kind::Xml => xml::parse(text, options),
        Kind::Dzn => vec![dzn::parse(text, options).map(|puzzle| Entry { puzzle, line: 1, one_line: false })],
    };
    let shifted = |entry: Result<Entry, ReadError>| match entry {
        Ok(entry) => Ok(Entry { line: entry.line + first - 1, ..entry }),
        Err(error) => Err(ReadError { line: Some(error.line.unwrap_or(1) + first - 1), ..error }),
    };
    entries.into_iter().map(shifted).collect()
}
