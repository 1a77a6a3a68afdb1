//! The ways to cut one line of a grid into cells.

use std::ops::Range;

use crate::format::Format;
use crate::format::text::{Spacing, before_comment, is_missing, is_rule, is_separator, span, unlettered, words};
use crate::model::MAX_CELLS;

/// `-`, `*` and `+` are blanks in some grids and rules in others. These are the ones read as rules.
type Rules = &'static [char];

/// One guess at how a grid's rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Cells between delimiters, where an empty field is a blank.
    Fields(char),
    /// Numbers or groups of pencil marks between separators.
    Words(Rules),
    /// One character a cell.
    Symbols(Rules),
}

impl Reading {
    /// The readings worth trying for a grid that starts with `lines`, likeliest first.
    pub fn candidates(lines: &[&str], format: Option<Format>) -> Vec<Reading> {
        let rows = || lines.iter().filter(|line| !is_rule(line));
        let has_other_blanks = rows().any(|line| line.contains(['.', '_', '0']));
        let mut rules: Vec<Rules> = vec![&['+'], &['-', '*', '+'], &['*', '+'], &['-', '+']];
        if has_other_blanks {
            rules.swap(0, 1);
        } else if lines.iter().any(|line| line.contains('+')) {
            rules.push(&['-']);
        }
        let delimits = |&c: &char| rows().take(3).any(|line| line.matches(c).count() >= 2);
        let fields = ['\t', ';', ',', '|'].into_iter().filter(delimits).map(Reading::Fields);
        let readings =
            fields.chain(rules.into_iter().flat_map(|rules| [Reading::Words(rules), Reading::Symbols(rules)]));
        let must_separate = matches!(format, Some(Format::Numbers | Format::Pencilmarks));
        readings.filter(|reading| !must_separate || reading.spacing() == Spacing::Separated).collect()
    }

    pub fn spacing(self) -> Spacing {
        if matches!(self, Reading::Symbols(_)) { Spacing::Compact } else { Spacing::Separated }
    }

    /// Where the line's cells are. A rule has none.
    pub fn cells(self, line: &str) -> Vec<Range<usize>> {
        let line = before_comment(line);
        let splits = |rules: Rules| move |c: char| is_separator(c) && (c != '+' || rules.contains(&'+'));
        let takes_pluses = match self {
            Reading::Fields(delimiter) => line.contains(delimiter),
            Reading::Words(rules) | Reading::Symbols(rules) => !rules.contains(&'+'),
        };
        match self {
            _ if is_rule(line) && !(takes_pluses && line.chars().all(is_separator)) => Vec::new(),
            Reading::Fields('|') if line.contains("--") && !line.contains(char::is_alphanumeric) => Vec::new(),
            Reading::Fields(delimiter) => fields(line, delimiter),
            Reading::Words(rules) => {
                let cells = words(line, splits(rules)).filter(|word| !word.trim_matches(rules).is_empty());
                cells.map(|cell| span(line, cell)).collect()
            }
            Reading::Symbols(rules) => {
                let symbols = line.char_indices().filter(|&(_, c)| !splits(rules)(c) && !rules.contains(&c));
                symbols.map(|(at, c)| at..at + c.len_utf8()).take(MAX_CELLS).collect()
            }
        }
    }
}

fn fields(line: &str, delimiter: char) -> Vec<Range<usize>> {
    let mut inner = line;
    if delimiter == '|' {
        inner = inner.trim();
        inner = inner.strip_prefix('|').unwrap_or(inner);
        inner = inner.strip_suffix('|').unwrap_or(inner);
    }
    // Where cells are padded, `||` is the edge of a box and not an empty cell.
    let doubled_bars = delimiter == '|' && line.contains("| ");
    let fields = inner.split(delimiter).filter(|field| !(doubled_bars && field.is_empty()));
    fields.map(|field| span(line, field.trim_matches(is_separator))).take(MAX_CELLS).collect()
}

/// Whether `text` is several cells run together, and not one cell of a grid of this side.
pub(crate) fn is_run_of_cells(text: &str, side: usize) -> bool {
    let symbols = if side <= 9 { unlettered(text) } else { text }.trim_matches(['*', '#', '-', '@']);
    let is_number = symbols.len() <= 2 || (text.parse::<f32>().is_ok() && text.ends_with(".0")) || is_missing(text);
    let mixed = symbols.contains(char::is_alphabetic) && symbols.contains(|c: char| c.is_ascii_digit());
    let too_much = symbols.contains(['.', '_'])
        || (side <= 9 && (symbols.contains('0') || mixed || symbols.replace('-', "").len() > side + 1));
    (text != "+" && text.contains(is_separator))
        || (side < 4 && text.len() > 1 && text != "-1")
        || (!is_number && too_much)
}
