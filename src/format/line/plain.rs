//! The commonest line, read quickly: 81 digits and dots, perhaps with an id before them and remarks after.
//! The loops over cells have no early exit, so that they are vectorised.

use crate::model::Digit;

const CELLS: usize = 81;
/// A longer field may be a puzzle itself.
const LONGEST_ID: usize = 15;

#[inline]
fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':')
}

/// Where the cells start, if the text starts with such a line.
#[inline]
pub(crate) fn start(text: &[u8]) -> Option<usize> {
    if are_cells(text) {
        return Some(0);
    }
    let indent = text.iter().take_while(|&&byte| byte == b' ').count();
    let id = text[indent..].iter().take(LONGEST_ID).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let after_id = text.get(indent + id).is_some_and(is_separator).then_some(indent + id + 1);
    [indent].into_iter().chain(after_id).find(|&start| are_cells(&text[start..]))
}

/// They must have more zeros than a jigsaw's layout could.
#[inline]
fn are_cells(text: &[u8]) -> bool {
    let Some((cells, rest)) = text.split_first_chunk::<CELLS>() else { return false };
    let count = |wanted: u8| cells.iter().map(|&byte| u8::from(byte == wanted)).sum::<u8>();
    cells.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_digit() | (byte == b'.')))
        && rest.first().is_none_or(|byte| is_separator(byte) || matches!(byte, b'\n' | b'\r'))
        && matches!((count(b'.'), count(b'0')), (1.., 0) | (0, 19..))
}

#[inline]
pub(crate) fn givens(line: &[u8]) -> Option<Vec<Digit>> {
    let (cells, rest) = line[start(line)?..].split_at(CELLS);
    let remarks = if rest.get(1..=CELLS).is_some_and(is_solution) { &rest[1 + CELLS..] } else { rest };
    are_remarks(remarks).then(|| cells.iter().map(|byte| byte.saturating_sub(b'0').into()).collect())
}

/// Equal neighbours meet only across the ends of a solution's rows, and everywhere in a layout.
#[inline]
fn is_solution(cells: &[u8]) -> bool {
    let equal = |step: usize| cells.iter().zip(&cells[step..]).map(|(a, b)| u8::from(a == b)).sum::<u8>();
    cells.iter().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9')) && equal(1) + equal(9) <= 8
}

/// Whether the text can hold neither a second puzzle, even half of one, nor a layout in rows.
#[inline]
fn are_remarks(text: &[u8]) -> bool {
    let labels = || text.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    text.len() < CELLS / 2 || (text.split(is_separator).all(|field| field.len() < CELLS / 2) && labels() != CELLS)
}

/// Whether the text starts with a line of just `width` symbols, some of them dots and some digits.
#[inline]
pub(crate) fn is_bare(text: &[u8], width: usize) -> bool {
    text.split_at_checked(width).is_some_and(|(cells, rest)| {
        matches!(rest.first(), Some(b'\n' | b'\r'))
            && cells.contains(&b'.')
            && cells.iter().all(|&byte| byte.is_ascii_digit() || byte.is_ascii_uppercase() || byte == b'.')
            && cells.iter().any(u8::is_ascii_digit)
    })
}
