//! The benchmark formats: a header with the size, then numbers, with -1 for a blank.

use crate::format::source::Source;
use crate::format::text::cells::{self, Spacing, Token};
use crate::format::text::{before_comment, is_separator, words};
use crate::format::{Options, ReadError};
use crate::model::{Alphabet, Grid, Puzzle, Rule};

/// What a header says.
#[derive(Clone, Copy)]
pub(crate) enum Header {
    /// Lloyd–Amos: the box side, then a line `1`. Cells count from 1.
    LloydAmos(usize),
    /// `.pls`: `order N`. It is a Latin square, and cells count from 0.
    Pls(usize),
}

/// The whole number that a line holds, as large as fits.
fn lone_number(line: &str) -> Option<usize> {
    let text = before_comment(line).trim_matches(is_separator);
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(usize::MAX))
}

pub(crate) fn pls_order(line: &str) -> Option<usize> {
    let (word, rest) = line.trim_start().split_at_checked(5)?;
    lone_number(rest).filter(|_| word.eq_ignore_ascii_case("order"))
}

/// The header at the head of `source`, with the lines that it takes.
pub(crate) fn header(source: &mut Source) -> Option<(Header, usize)> {
    let first = &source.peek(0)?.text;
    if let Some(order) = pls_order(first) {
        return Some((Header::Pls(order), 1));
    }
    let box_side = lone_number(first).filter(|_| first.trim().len() < 16)?;
    let second = 1 + usize::from(source.peek(1)?.text.is_empty());
    (source.peek(second)?.text.trim_matches(is_separator) == "1").then_some((Header::LloydAmos(box_side), second + 1))
}

pub(crate) fn read(
    source: &mut Source,
    (header, start): (Header, usize),
    options: &Options,
) -> Result<Puzzle, ReadError> {
    let first = source.peeked(0).number;
    let side = match header {
        Header::LloydAmos(box_side) => box_side.saturating_mul(box_side),
        Header::Pls(order) => order,
    };
    // The cells end where they are complete, or at the next header.
    let (mut end, mut cells) = (start, 0);
    while let Some(line) = source.peek(end).filter(|_| cells < side.saturating_mul(side)) {
        let width = words(before_comment(&line.text), is_separator).count();
        if pls_order(&line.text).is_some() || (width == 1 && cells > end) {
            break;
        }
        (end, cells) = (end + 1, cells + width);
    }
    let result = parse(source, start..end, header, side, options);
    source.skip(end);
    result.map_err(|error| error.on(first))
}

fn parse(
    source: &Source,
    lines: std::ops::Range<usize>,
    header: Header,
    side: usize,
    options: &Options,
) -> Result<Puzzle, ReadError> {
    let (rules, first) = match header {
        Header::LloydAmos(_) => (options.rules.clone(), 1),
        Header::Pls(_) => ([&options.rules[..], &[Rule::Latin]].concat(), 0),
    };
    let grid = Grid::new(side, options.boxes, &rules)?;
    let mut tokens = Vec::new();
    let mut odd_row = None;
    for line in lines.map(|at| source.peeked(at)) {
        let before = tokens.len();
        tokens.extend(
            words(before_comment(&line.text), is_separator).map(|word| Token::new(line.number, &line.text, word)),
        );
        let width = tokens.len() - before;
        odd_row = odd_row.or((width != 0 && width != side).then_some((line.number, width)));
    }
    // Rows may be wrapped or run together, so their widths matter only when the total is wrong.
    match odd_row {
        _ if tokens.len() == side * side => {}
        Some((line, width)) => {
            return Err(ReadError::new(format!("the row has {width} cells, but the side is {side}")).on(line));
        }
        None => {
            return Err(ReadError::new(format!(
                "a side of {side} needs {side} rows, but there are {}",
                tokens.len() / side
            )));
        }
    }
    let alphabet = options.alphabet.clone().or_else(|| (first == 0).then(|| Alphabet::numbers(first, side)));
    let options = Options { alphabet, format: Some(crate::format::Format::Numbers), ..options.clone() };
    cells::puzzle(&tokens, &grid, Spacing::Separated, &options)
}
