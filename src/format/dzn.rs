//! MiniZinc data: one square array, and perhaps numbers that give its size.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::cells::{self, Spacing, Token};
use super::text::{pieces, quote, span, words};
use super::{Format, Options, ReadError};
use crate::model::{MAX_CELLS, Puzzle};

/// Whether a line is a MiniZinc comment or assignment. `next` is the line after it.
pub(super) fn starts(line: &str, next: &str) -> bool {
    let is_array = |value: &str| value.trim_start().starts_with("[|") || value.contains("array2d");
    let is_number = |value: &str| value.split_once(';').is_some_and(|(n, _)| n.trim().parse::<u64>().is_ok());
    let assigns = assignment(line)
        .is_some_and(|(_, value)| is_array(value) || is_number(value) || (value.is_empty() && is_array(next)));
    assigns || line.starts_with("/*") || (line.starts_with('%') && (line.len() < 16 || line.contains([' ', '%'])))
}

fn assignment(statement: &str) -> Option<(&str, &str)> {
    let (name, value) = statement.split_once('=')?;
    let is_name = name.trim().chars().all(|c| c.is_alphanumeric() || c == '_') && !name.trim().is_empty();
    is_name.then(|| (name.trim(), value.trim()))
}

pub(super) fn parse(text: &str, options: &Options) -> Result<Puzzle, ReadError> {
    let text = &without_comments(text);
    let error = |part: &str, cause: String| ReadError::new(cause).on(line_of(text, span(text, part).start));
    let (mut numbers, mut array) = (HashMap::new(), None);
    for statement in text.split(';').map(str::trim).filter(|statement| !statement.is_empty()) {
        let Some((name, value)) = assignment(statement) else {
            return Err(error(statement, format!("{} is not an assignment of MiniZinc data", quote(statement))));
        };
        match value.parse::<usize>() {
            Ok(number) => drop(numbers.insert(name, number)),
            Err(_) if array.is_none() && (value.starts_with("[|") || value.starts_with("array2d")) => {
                array = Some(value)
            }
            Err(_) => return Err(error(name, format!("{} is neither the grid nor its size", quote(name)))),
        }
    }
    let array = array.ok_or_else(|| ReadError::new("the MiniZinc data has no two-dimensional array"))?;
    let (head, body) = (array.split_once('['))
        .and_then(|(head, rest)| Some((head, rest.trim_end_matches([')', ' ', '\n']).strip_suffix(']')?)))
        .ok_or_else(|| error(array, "the array is not closed by ]".into()))?;

    let tokens = tokens(text, span(text, body));
    let side = tokens.len().isqrt();
    if side * side != tokens.len() || tokens.len() > MAX_CELLS {
        let count = if tokens.len() > MAX_CELLS { format!("over {MAX_CELLS}") } else { tokens.len().to_string() };
        return Err(error(array, format!("the array has {count} cells, which make no square grid")));
    }
    let rows = body.split('|').filter(|row| body.contains('|') && !row.trim().is_empty());
    if let Some(row) = rows.into_iter().find(|row| words(row, is_separator).count() != side) {
        return Err(error(row.trim_start(), format!("the row does not have {side} cells")));
    }
    let grid = options.grid(side).map_err(|cause| error(array, cause.0))?;

    let value = |bound: &str| bound.trim().parse().ok().or_else(|| numbers.get(bound.trim()).copied());
    for (low, high) in head.split(['(', ',']).filter_map(|range| range.split_once("..")) {
        if value(low).zip(value(high)).is_some_and(|(low, high)| high.checked_sub(low) != Some(side - 1)) {
            return Err(error(head, format!("the index sets do not fit the array's {side}×{side} cells")));
        }
    }
    let sizes = [side].into_iter().chain(grid.boxes().into_iter().flat_map(|shape| [shape.rows, shape.columns]));
    if let Some((name, number)) = numbers.iter().filter(|(_, number)| !sizes.clone().contains(number)).min() {
        return Err(error(name, format!("{} is {number}, which is no size of this {side}×{side} grid", quote(name))));
    }
    cells::puzzle(&tokens, &grid, Spacing::Separated, &Options { format: Some(Format::Numbers), ..options.clone() })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '|'
}

fn line_of(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

/// The cells within `body`, each with its line and column.
fn tokens(text: &str, body: Range<usize>) -> Vec<Token<'_>> {
    let lines =
        pieces(text, |c| c == '\n').zip(1..).filter(|(line, _)| line.end >= body.start && line.start <= body.end);
    let cells = lines.flat_map(|(line, number)| {
        let (from, to) = (body.start.max(line.start), body.end.min(line.end));
        words(&text[from..to], is_separator).map(move |word| {
            let start = from - line.start;
            Token::new(number, &text[line.clone()], start + word.start..start + word.end)
        })
    });
    cells.take(MAX_CELLS + 1).collect()
}

/// Comments become spaces, so that everything else keeps its place. `<>` is a blank.
fn without_comments(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(start) = text.match_indices(['%', '/']).map(|(at, _)| at).find(|&at| is_comment(&text[at..])) {
        let end = if text[start..].starts_with('%') { "\n" } else { "*/" };
        let length = text[start..].find(end).map_or(text.len() - start, |at| at + end.len());
        plain.push_str(&text[..start]);
        plain.extend(text[start..start + length].chars().map(|c| if c == '\n' { c } else { ' ' }));
        text = &text[start + length..];
    }
    (plain + text).replace("<>", "_ ")
}

fn is_comment(text: &str) -> bool {
    text.starts_with('%') || text.starts_with("/*")
}
