//! The benchmark formats: a header with the size, then numbers, with -1 for a blank.

use crate::format::source::{Line, LineSource};
use crate::format::text::{Spacing, Token, before_comment, cells, is_number, is_separator, words};
use crate::format::{Format, Options, Parsed, ReadError};
use crate::model::{Alphabet, Extras, Puzzle, Rule};

/// What a header says.
pub(crate) struct Header {
    side: usize,
    /// `.pls` has `order N`, and a Latin square whose cells count from 0. Lloyd–Amos has the box side
    /// and a line `1`, and its cells count from 1.
    is_pls: bool,
    /// The lines that it takes.
    lines: usize,
}

/// The whole number that a line holds, as large as fits.
fn lone_number(line: &str) -> Option<usize> {
    let text = before_comment(line).trim_matches(is_separator);
    is_number(text).then(|| text.parse().unwrap_or(usize::MAX))
}

pub(crate) fn pls_order(line: &str) -> Option<usize> {
    let (word, rest) = line.trim_start().split_at_checked(5)?;
    lone_number(rest).filter(|_| word.eq_ignore_ascii_case("order"))
}

/// The header at the head of `source`.
pub(crate) fn header(source: &mut LineSource) -> Option<Header> {
    let first = &source.peek(0)?.text;
    if let Some(order) = pls_order(first) {
        return Some(Header { side: order, is_pls: true, lines: 1 });
    }
    let box_side = lone_number(first).filter(|_| first.trim().len() < 16)?;
    let second = 1 + usize::from(source.peek(1)?.text.is_empty());
    let header = Header { side: box_side.saturating_mul(box_side), is_pls: false, lines: second + 1 };
    (source.peek(second)?.text.trim_matches(is_separator) == "1").then_some(header)
}

pub(crate) fn read(source: &mut LineSource, header: Header, options: &Options) -> Parsed<Puzzle> {
    let Header { side, is_pls, lines: start } = header;
    // The cells end where they are complete, or at the next header.
    let (mut end, mut cells) = (start, 0);
    while let Some(line) = source.peek(end).filter(|_| cells < side.saturating_mul(side)) {
        let width = words(before_comment(&line.text), is_separator).count();
        if pls_order(&line.text).is_some() || (width == 1 && cells > end) {
            break;
        }
        (end, cells) = (end + 1, cells + width);
    }
    let lines = source.drain(end);
    let grid = options.variant(side, is_pls.then_some(Rule::Latin).as_slice(), Extras::default())?;
    let (mut tokens, mut odd_row) = (Vec::new(), None);
    for Line { number, text, .. } in &lines[start..] {
        let before = tokens.len();
        tokens.extend(words(before_comment(text), is_separator).map(|word| Token::new(*number, text, word)));
        let width = tokens.len() - before;
        odd_row = odd_row.or((width != 0 && width != side).then_some((*number, width)));
    }
    // Rows may be wrapped or run together, so their widths matter only when the total is wrong.
    if tokens.len() != side * side {
        let Some((line, width)) = odd_row else {
            return Err(format!("a side of {side} needs {side} rows, but there are {}", tokens.len() / side).into());
        };
        return Err(ReadError::new(format!("the row has {width} cells, but the side is {side}")).on(line));
    }
    let alphabet = options.alphabet.clone().or_else(|| is_pls.then(|| Alphabet::numbers(0, side)));
    let options = Options { alphabet, format: Some(Format::Numbers), ..options.clone() };
    cells::puzzle(&tokens, &grid, Spacing::Separated, &options)
}
