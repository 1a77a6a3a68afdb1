//! Lists in words, and text made safe for where it goes.

use itertools::Itertools;

use crate::model::{DigitSet, Layout, Puzzle};
pub(super) use crate::names::list_in_words as list;

/// In reading order, or for a model in the order of its variables.
pub(super) fn cell_names(layout: &Layout, cells: impl IntoIterator<Item = usize>) -> Vec<String> {
    cells.into_iter().sorted().map(|cell| layout.cell_name(cell)).collect()
}

/// A cell's digits in a row, with strokes between them unless each is one symbol.
pub(super) fn digit_names(puzzle: &Puzzle, cell: usize, digits: DigitSet) -> String {
    let compact = puzzle.alphabet().width() == 1 && puzzle.layout().grid().is_some();
    digits.iter().map(|digit| puzzle.digit_name(cell, digit)).join(if compact { "" } else { "/" })
}

/// `text` as the content of an HTML or SVG element.
pub(super) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `text` with its control characters spelt out, so that it cannot steer a terminal or break
/// a line.
pub fn printable(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|c| if is_hidden(c) { shown.extend(c.escape_default()) } else { shown.push(c) });
    shown
}

/// [`printable`] text for a CSV field. Spreadsheets run a cell that starts like a formula, unless an
/// apostrophe comes first.
pub fn csv_safe(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
