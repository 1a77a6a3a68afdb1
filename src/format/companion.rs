//! What may share a line with a puzzle: its solution, a game in progress, or a jigsaw's layout.

use std::borrow::Cow;

use itertools::Itertools;

use super::ReadError;
use super::jigsaw::{self, Regions, characters};
use super::text::{BLANKS, before_comment, is_separator, words};
use crate::model::Puzzle;

/// Whether what follows a 9×9 is at most its solution and a short remark, which needs no closer look.
#[inline]
pub(super) fn is_harmless(rest: &[u8]) -> bool {
    // Equal neighbours meet only across the ends of a solution's rows.
    let is_solution = |cells: &[u8]| {
        let equal = |step: usize| cells.iter().zip(&cells[step..]).map(|(a, b)| u8::from(a == b)).sum::<u8>();
        cells.iter().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9')) && equal(1) + equal(9) <= 8
    };
    rest.len() < 40 || (rest.len() < 120 && rest.get(1..82).is_some_and(is_solution))
}

/// The line with spaces in place of a layout that stands before or after its givens.
pub(super) fn without_layout(line: &str) -> (Cow<'_, str>, Option<Regions>) {
    let text = before_comment(line);
    let fields = words(text, |c| is_separator(c) || c == '=').filter(|field| field.len() >= 16).take(8).collect_vec();
    let labels =
        |from: usize| characters(&text[from..]).filter(|label| !label.contains(|c| is_separator(c) || c == '/'));
    let in_field = fields
        .iter()
        .filter(|_| fields.len() > 1)
        .find_map(|field| Some((field.clone(), jigsaw::regions(characters(&text[field.clone()]))?)));
    let in_rows =
        || fields.first().and_then(|first| Some((first.end..text.len(), jigsaw::regions(labels(first.end))?)));
    match in_field.or_else(in_rows) {
        Some((at, regions)) => {
            ([&line[..at.start], &" ".repeat(at.len()), &line[at.end..]].concat().into(), Some(regions))
        }
        None => (line.into(), None),
    }
}

/// Refuses a line if what stands after the puzzle's own `cells` would be lost.
pub(super) fn check(puzzle: &Puzzle, cells: &str, rest: &str) -> Result<(), ReadError> {
    let (rest, side) = (before_comment(rest), puzzle.layout().digits());
    let is_blank = |c: char| BLANKS.contains(&c) || c == '?' || (side <= 9 && "0xX".contains(c));
    let is_cell = |c: char| is_blank(c) || c.is_ascii_digit() || (side > 9 && c.is_ascii_alphabetic());
    let fields = words(rest, is_separator).map(|field| &rest[field]);
    for field in fields.filter(|field| field.len() >= (cells.len() / 2).max(16) && field.len() != side.pow(3)) {
        let repeats = field.chars().tuple_windows().filter(|(a, b)| a == b && a.is_alphanumeric()).count();
        let goes_on =
            field.len() == cells.len() && cells.chars().zip(field.chars()).all(|(a, b)| a == b || is_blank(a));
        let cause = match field.contains(is_blank) && field.chars().all(is_cell) {
            true if goes_on => continue,
            true if !puzzle.givens().contains(&0) => {
                "a full grid stands before a puzzle; put the puzzle first, or add a header that names its column puzzle"
            }
            true => "the line has a second puzzle; give each a line of its own",
            false if 4 * repeats >= field.len() && field.chars().unique().count() > 2 => {
                "what follows the puzzle looks like regions or cages, but is no jigsaw layout of its size"
            }
            false if field.contains('^') && field.contains('<') => {
                "a killer's cages follow the givens; puzzle JSON can hold both"
            }
            false => continue,
        };
        return Err(ReadError::new(cause));
    }
    Ok(())
}
