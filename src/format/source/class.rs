//! What a line is. Every line has one class, and only gaps, rules and words may be passed over.

use super::sentence::are_words;
use crate::format::document::dzn;
use crate::format::text::{BLANKS, Spacing, is_dashes, is_gap, is_rule, is_run, is_separator, spreadsheet};
use crate::format::{Format, Options, line};
use crate::model::MAX_SIDE;

/// No usual alphabet has more symbols, so a longer run of them is a whole puzzle and not a row.
const LONGEST_ROW: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// A blank line or a comment.
    Gap,
    /// Punctuation that cannot be blanks: a border, a code fence, a bracket.
    Rule,
    /// Plainly words: a title, a sentence, a table's header.
    Words,
    /// The start of a JSON object.
    Json,
    /// A MiniZinc statement.
    Statement,
    /// A line that names its own format: a link, a killer, a HoDoKu line.
    Tagged,
    /// Too many cells for a row, so one puzzle. It has this many.
    Puzzle(usize),
    /// Anything else: a row, a small puzzle, or an error.
    Cells,
}

impl Class {
    /// The class of a line that can be told before it is tidied, which a long one is better spared.
    pub fn of_raw(raw: &str) -> Option<Class> {
        if is_gap(raw) {
            return Some(Class::Gap);
        }
        opening(raw).filter(|&at| !raw[..at].split(is_separator).any(is_run)).map(|_| Class::Json)
    }

    /// The class of a tidied line.
    pub fn of(text: &str, options: &Options) -> Class {
        match text.trim() {
            _ if is_gap(text) => Class::Gap,
            text if text.starts_with('%') && (text.len() < 16 || text.contains([' ', '%'])) => Class::Gap,
            text if text.starts_with("/*") && text.find("*/") == Some(text.len() - 2) => Class::Gap,
            text if text.starts_with("```") && text.len() < 16 => Class::Rule,
            text if line::is_tagged(text) => Class::Tagged,
            text if dzn::is_statement(text) => Class::Statement,
            text if !text.contains(char::is_alphanumeric) && !could_be_blanks(text) => Class::Rule,
            text if are_words(text, options) => Class::Words,
            _ => whole_puzzle(text, options).map_or(Class::Cells, Class::Puzzle),
        }
    }

    /// Whether the line may be passed over.
    pub fn is_filler(self) -> bool {
        matches!(self, Class::Gap | Class::Rule | Class::Words)
    }

    /// Whether the line may stand among the rows of a grid.
    pub fn is_in_grid(self) -> bool {
        matches!(self, Class::Gap | Class::Rule | Class::Cells)
    }
}

/// A spreadsheet's empty row is only its delimiters.
fn could_be_blanks(text: &str) -> bool {
    let pluses = text.matches('+').count() >= 4 && text.chars().all(is_separator);
    let blanks = text.chars().filter(|c| BLANKS.contains(c) || "?,;|".contains(*c)).count();
    pluses || text.is_empty() || (blanks >= 3 && !is_rule(text))
}

/// The number of cells in a line that can only be a whole puzzle, perhaps of the wrong length.
fn whole_puzzle(text: &str, options: &Options) -> Option<usize> {
    if spreadsheet::damage(text).is_some() {
        return Some(0);
    }
    let could_be_rule = text.trim().len() != 81 && is_dashes(text);
    if text.len() <= LONGEST_ROW || could_be_rule || options.format == Some(Format::Grid) {
        return None;
    }
    let is_spaced = text.split(' ').all(|cell| (1..=3).contains(&cell.len()));
    if is_spaced && text.len() <= 2 * MAX_SIDE {
        return None;
    }
    let (cells, spacing) = line::cells(text);
    let is_whole = match spacing {
        Spacing::Compact => cells.len() > LONGEST_ROW.max(options.alphabet.as_ref().map_or(0, |own| own.size())),
        Spacing::Separated => cells.len() > MAX_SIDE && cells.len().isqrt().pow(2) == cells.len(),
    };
    is_whole.then_some(cells.len())
}

/// Where the line opens an object, and not a list of cells in braces, as after `int grid[9][9] =`.
fn opening(line: &str) -> Option<usize> {
    let at = line.find('{')?;
    let (before, after) = (line[..at].trim_end(), line[at + 1..].trim_start());
    let is_due = before.chars().all(is_between) || (before.ends_with(['=', ':']) && !before.contains('['));
    let is_bare_key = || after.trim_start_matches(char::is_alphabetic).trim_start().starts_with(':');
    (after.starts_with('"') || (is_due && (after.is_empty() || after.starts_with(['\'', '“', '}']) || is_bare_key())))
        .then_some(at)
}

/// What may stand between two JSON objects.
pub(crate) fn is_between(c: char) -> bool {
    c.is_whitespace() || "[],\u{feff}".contains(c)
}
