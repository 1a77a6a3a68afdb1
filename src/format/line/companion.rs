//! What may share a line with a puzzle: its solution, a game in progress, or a jigsaw's layout.

use std::borrow::Cow;

use itertools::Itertools;

use crate::format::Parsed;
use crate::format::text::jigsaw::{self, Regions};
use crate::format::text::{BLANKS, before_comment, characters, is_separator, span, words};
use crate::model::{MAX_CELLS, Puzzle};

/// The line with spaces in place of a layout that stands before or after its givens.
pub(crate) fn without_layout(line: &str) -> (Cow<'_, str>, Option<Regions>) {
    let text = before_comment(line);
    let fields = words(text, |c| is_separator(c) || c == '=').filter(|field| field.len() >= 16).take(8).collect_vec();
    // A remark is no layout unless it is as long as the givens.
    let layout = |labels: Vec<&str>, own: Option<usize>| {
        let lengths = [labels.len(), labels.len().isqrt().pow(3)];
        let fits = fields.iter().enumerate().any(|(at, field)| Some(at) != own && lengths.contains(&field.len()));
        fits.then(|| jigsaw::regions(labels.into_iter()))?
    };
    let in_field = |at: usize| layout(characters(fields[at]).take(MAX_CELLS + 1).collect(), Some(at));
    let in_rows = || {
        let rest = &text[span(text, fields.first()?).end..];
        let labels = characters(rest).filter(|label| !label.contains(|c| is_separator(c) || c == '/'));
        Some((rest, layout(labels.take(MAX_CELLS + 1).collect(), None)?))
    };
    let found = (0..fields.len()).filter(|_| fields.len() > 1).find_map(|at| Some((fields[at], in_field(at)?)));
    let Some((part, regions)) = found.or_else(in_rows) else { return (line.into(), None) };
    let at = span(line, part);
    ([&line[..at.start], &" ".repeat(at.len()), &line[at.end..]].concat().into(), Some(regions))
}

/// Refuses a line if what stands after the puzzle's own `cells` would be lost.
pub(crate) fn check(puzzle: &Puzzle, cells: &str, rest: &str) -> Parsed<()> {
    let (rest, side) = (before_comment(rest), puzzle.layout().digits());
    let is_blank = |c: char| BLANKS.contains(&c) || c == '?' || (side <= 9 && "0xX".contains(c));
    let is_cell = |c: char| is_blank(c) || c.is_ascii_digit() || (side > 9 && c.is_ascii_alphabetic());
    let is_long = |field: &&str| field.len() >= (cells.len() / 2).max(16) && field.len() != side.pow(3);
    for field in words(rest, is_separator).filter(is_long) {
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
        return Err(cause.into());
    }
    Ok(())
}
