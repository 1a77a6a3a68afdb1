//! Reads an input whole, if it is one document.

use crate::format::document::{dzn, xml};
use crate::format::source::{Class, LineSource};
use crate::format::{Entry, Format, Options, Parsed};

type Entries = Vec<Parsed<Entry>>;
type ParseDocument = fn(&str, &Options) -> Entries;

/// The lines that are searched for MiniZinc below a line that only might be some.
const SAMPLE: usize = 32;

/// The parser for the document that starts with the line at the head of `source`.
pub(crate) fn parser(source: &mut LineSource, options: &Options) -> Option<ParseDocument> {
    let head = source.peeked(0);
    match (options.format, head.class) {
        (_, Class::Gap) => None,
        (Some(Format::Xml), _) => Some(xml::parse),
        (Some(Format::Dzn), _) | (None, Class::Statement) => Some(parse_dzn),
        (Some(_), _) | (_, Class::Tagged) => None,
        _ if xml::starts(&head.raw) => Some(xml::parse),
        (_, Class::Words | Class::Cells | Class::Json) if dzn::may_start(&head.raw) => {
            let mut classes = (1..SAMPLE).map_while(|at| source.peek(at).map(|line| line.class));
            classes.any(|class| class == Class::Statement).then_some(parse_dzn)
        }
        _ => None,
    }
}

fn parse_dzn(text: &str, options: &Options) -> Entries {
    vec![Entry::of(dzn::parse(text, options), 1, false)]
}

/// Reads the rest of the input.
pub(crate) fn read(source: &mut LineSource, parse: ParseDocument, options: &Options) -> Entries {
    let first = source.peeked(0).number;
    let (mut text, mut line, mut last) = (String::new(), String::new(), first);
    while let Some(number) = source.take(&mut line) {
        text.extend(std::iter::repeat_n('\n', number - std::mem::replace(&mut last, number)));
        if !line.trim_start().starts_with('#') {
            text.extend(line.chars().map(|c| if c.is_whitespace() || c == '\u{feff}' { ' ' } else { c }));
        }
        line.clear();
        if text.len() > source.limit {
            return vec![Err(source.too_long().on(first))];
        }
    }
    if let Some(error) = source.take_error() {
        return vec![Err(error)];
    }
    let shifted = |entry: Parsed<Entry>| match entry {
        Ok(entry) => Ok(Entry { line: entry.line + first - 1, ..entry }),
        Err(error) => Err(error.shifted(first)),
    };
    parse(text.trim_start_matches(' '), options).into_iter().map(shifted).collect()
}
