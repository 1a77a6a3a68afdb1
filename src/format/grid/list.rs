//! A grid as a nested list, `[[5, 3, 0, …], …]`, however it is broken into lines.

use std::ops::Range;

use itertools::Itertools;

use super::square::CellSquare;
use crate::format::source::{Line, LineSource};
use crate::format::text::{Spacing, before_comment, is_separator, span, words};
use crate::format::{Parsed, ReadError};
use crate::model::MAX_CELLS;

/// Whether a list of lists opens at the head of `source`.
pub(crate) fn starts(source: &mut LineSource) -> bool {
    let Some(line) = source.peek(0) else { return false };
    match line.text.split_once('[').map(|(_, rest)| rest.trim()) {
        Some("") => source.peek(1).is_some_and(|next| next.text.trim_start().starts_with('[')),
        rest => rest.is_some_and(|rest| rest.starts_with('[')),
    }
}

pub(crate) fn read(source: &mut LineSource) -> Parsed<CellSquare> {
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
    let lines = source.drain(lines);
    let cells = if depth > 0 { Err("a [ is never closed".into()) } else { cells(&lines) };
    Ok(CellSquare { cells: cells.map_err(|error| error.on(lines[0].number))?, lines, spacing: Spacing::Separated })
}

fn cells(lines: &[Line]) -> Parsed<Vec<(usize, Range<usize>)>> {
    let mut rows: Vec<(usize, Vec<_>)> = Vec::new();
    let (mut depth, mut total) = (0, 0);
    for (at, line) in lines.iter().enumerate() {
        for part in before_comment(&line.text).split_inclusive(['[', ']']) {
            let tokens = words(part, is_separator).map(|word| (at, span(&line.text, word)));
            if let Some((_, row)) = rows.last_mut().filter(|_| depth == 2) {
                total += tokens.map(|token| row.push(token)).count();
            } else if let Some((_, stray)) = tokens.into_iter().next().filter(|_| depth > 0) {
                return Err(line.token(stray).error("a grid is a list of rows, and a row is a list of cells".into()));
            }
            depth += i32::from(part.ends_with('[')) - i32::from(part.ends_with(']'));
            if part.ends_with('[') && depth == 2 {
                rows.push((line.number, Vec::new()));
            }
            if total.max(rows.len()) > MAX_CELLS {
                return Err(format!("the list has more than the limit of {MAX_CELLS} cells").into());
            }
        }
    }
    let side = rows.len();
    if let Some((index, (line, row))) = rows.iter().find_position(|(_, row)| row.len() != side) {
        let cause = format!("row {} has {} cells, but there are {side} rows", index + 1, row.len());
        return Err(ReadError::new(cause).on(*line));
    }
    Ok(rows.into_iter().flat_map(|(_, row)| row).collect())
}
