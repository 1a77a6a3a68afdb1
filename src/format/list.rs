//! A grid as a nested list, `[[5, 3, 0, …], …]`, however it is broken into lines.

use itertools::Itertools;

use super::cells::{self, Spacing, Token};
use super::source::Source;
use super::text::{before_comment, is_separator, words};
use super::{Options, ReadError};
use crate::model::{MAX_CELLS, Puzzle};

/// Whether a list of lists opens at the head of `source`.
pub(super) fn starts(source: &mut Source) -> bool {
    let Some(line) = source.peek(0) else { return false };
    match line.text.split_once('[').map(|(_, rest)| rest.trim()) {
        Some("") => source.peek(1).is_some_and(|next| next.text.trim_start().starts_with('[')),
        rest => rest.is_some_and(|rest| rest.starts_with('[')),
    }
}

pub(super) fn read(source: &mut Source, options: &Options) -> Result<Puzzle, ReadError> {
    let (mut lines, mut depth) = (0, 0);
    while (lines == 0 || depth > 0) && lines <= 2 * MAX_CELLS {
        let Some(line) = source.peek(lines) else { break };
        if lines > 0 && line.text.starts_with("[[") {
            break;
        }
        let text = before_comment(&line.text);
        depth += text.matches('[').count() as isize - text.matches(']').count() as isize;
        lines += 1;
    }
    let result = if depth > 0 { Err(ReadError::new("a [ is never closed")) } else { parse(source, lines, options) };
    let first = source.peeked(0).number;
    source.skip(lines);
    result.map_err(|error| error.on(first))
}

fn parse(source: &Source, lines: usize, options: &Options) -> Result<Puzzle, ReadError> {
    let mut rows: Vec<(usize, Vec<Token>)> = Vec::new();
    let (mut depth, mut total) = (0, 0);
    for line in (0..lines).map(|at| source.peeked(at)) {
        let mut start = 0;
        for part in before_comment(&line.text).split_inclusive(['[', ']']) {
            let tokens = words(part, is_separator)
                .map(|word| Token::new(line.number, &line.text, start + word.start..start + word.end));
            if let Some((_, row)) = rows.last_mut().filter(|_| depth == 2) {
                total += tokens.map(|token| row.push(token)).count();
            } else if let Some(stray) = tokens.into_iter().next().filter(|_| depth > 0) {
                return Err(stray.error("a grid is a list of rows, and a row is a list of cells".into()));
            }
            depth += i32::from(part.ends_with('[')) - i32::from(part.ends_with(']'));
            if part.ends_with('[') && depth == 2 {
                rows.push((line.number, Vec::new()));
            }
            if total.max(rows.len()) > MAX_CELLS {
                return Err(ReadError::new(format!("the list has more than the limit of {MAX_CELLS} cells")));
            }
            start += part.len();
        }
    }
    let side = rows.len();
    if let Some((index, (line, row))) = rows.iter().find_position(|(_, row)| row.len() != side) {
        return Err(
            ReadError::new(format!("row {} has {} cells, but there are {side} rows", index + 1, row.len())).on(*line)
        );
    }
    let tokens = rows.into_iter().flat_map(|(_, row)| row).collect_vec();
    cells::puzzle(&tokens, &options.grid(side)?, Spacing::Separated, options)
}
