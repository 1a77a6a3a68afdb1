//! The commonest lines, read quickly: 81 digits and dots, perhaps with an id before them and remarks after; the same
//! with one separator throughout; and bare lines of other sides.
//! The loops over cells have no early exit, so that they are vectorised.

use std::array::from_fn;

use crate::digit::{self, Digit};

pub(crate) const CELLS: usize = 81;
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
pub(crate) fn are_cells(text: &[u8]) -> bool {
    let Some((cells, rest)) = text.split_first_chunk::<CELLS>() else { return false };
    let count = |wanted: u8| cells.iter().map(|&byte| u8::from(byte == wanted)).sum::<u8>();
    cells.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_digit() | (byte == b'.')))
        && rest.first().is_none_or(|byte| is_separator(byte) || matches!(byte, b'\n' | b'\r'))
        && matches!((count(b'.'), count(b'0')), (1.., 0) | (0, 19..))
}

#[inline]
pub(crate) fn givens(line: &[u8]) -> Option<Vec<Digit>> {
    let digits = |cells: &[u8]| cells.iter().map(|byte| byte.saturating_sub(b'0').into()).collect();
    let Some(start) = start(line) else { return separated(line).map(|cells| digits(&cells)) };
    let (cells, rest) = line[start..].split_at(CELLS);
    let remarks = if rest.get(1..=CELLS).is_some_and(is_solution) { &rest[1 + CELLS..] } else { rest };
    are_remarks(remarks).then(|| digits(cells))
}

/// The cells, if the text starts with a line that has just those, and the same separator between each two.
#[inline]
pub(crate) fn separated(text: &[u8]) -> Option<[u8; CELLS]> {
    let (line, rest) = text.split_first_chunk::<{ 2 * CELLS - 1 }>()?;
    let is_even =
        line.iter().skip(1).step_by(2).fold(b" \t,;".contains(&line[1]), |all, &byte| all & (byte == line[1]));
    let cells =
        (is_even && matches!(rest.first(), None | Some(b'\n' | b'\r'))).then(|| from_fn(|cell| line[2 * cell]))?;
    are_cells(&cells).then_some(cells)
}

/// The side and the givens of a line that has only dots and the usual symbols, and cannot be pencil marks.
#[inline]
pub(crate) fn of_other_side(line: &[u8]) -> Option<(usize, Vec<Digit>)> {
    let side = Some(line.len().isqrt()).filter(|side| side * side == line.len() && matches!(side, 4..=7 | 10..=25))?;
    let number = |byte: u8| if byte >= b'A' { byte - b'A' + 10 } else { byte.saturating_sub(b'0') };
    let is_symbol = |byte: u8| matches!(byte, b'.' | b'1'..=b'9' | b'A'..=b'Z') & (usize::from(number(byte)) <= side);
    let is_usual = line.iter().fold(true, |all, &byte| all & is_symbol(byte))
        && line.iter().filter(|&&byte| byte == b'.').count() >= side
        && line.iter().any(u8::is_ascii_digit);
    is_usual.then(|| (side, line.iter().map(|&byte| digit::as_read(number(byte).into())).collect()))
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
