//! Reads an input whole, if it is one document.

use crate::format::document::{dzn, xml};
use crate::format::source::Source;
use crate::format::source::class::Class;
use crate::format::{Entry, Format, Options, ReadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DocumentKind {
    Xml,
    Dzn,
}

/// The lines that are searched for MiniZinc below a line that only might be some.
const SAMPLE: usize = 32;

impl DocumentKind {
    /// The document that starts with the line at the head of `source`.
    pub fn at(source: &mut Source, options: &Options) -> Option<DocumentKind> {
        let head = source.peeked(0);
        match (options.format, head.class) {
            (_, Class::Gap) => None,
            (Some(Format::Xml), _) => Some(DocumentKind::Xml),
            (Some(Format::Dzn), _) | (None, Class::Statement) => Some(DocumentKind::Dzn),
            (Some(_), _) | (_, Class::Tagged) => None,
            _ if xml::starts(&head.raw) => Some(DocumentKind::Xml),
            (_, Class::Words | Class::Cells | Class::Json) if dzn::may_start(&head.raw) => {
                let mut classes = (1..SAMPLE).map_while(|at| source.peek(at).map(|line| line.class));
                classes.any(|class| class == Class::Statement).then_some(DocumentKind::Dzn)
            }
            _ => None,
        }
    }
}

/// Reads the rest of the input.
pub(crate) fn read(source: &mut Source, kind: DocumentKind, options: &Options) -> Vec<Result<Entry, ReadError>> {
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
        DocumentKind::Xml => xml::parse(text, options),
        DocumentKind::Dzn => vec![dzn::parse(text, options).map(|puzzle| Entry { puzzle, line: 1, one_line: false })],
    };
    let shifted = |entry: Result<Entry, ReadError>| match entry {
        Ok(entry) => Ok(Entry { line: entry.line + first - 1, ..entry }),
        Err(error) => Err(ReadError { line: Some(error.line.unwrap_or(1) + first - 1), ..error }),
    };
    entries.into_iter().map(shifted).collect()
}
