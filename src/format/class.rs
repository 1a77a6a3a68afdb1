//! What a line is. Every line has one class, and only gaps, rules and words may be passed over.

use itertools::Itertools;

use super::cells::Spacing;
use super::text::{BLANKS, before_comment, is_gap, is_missing, is_rule, is_run, is_separator, words};
use super::{Format, Options, dzn, foreign, line, link, objects, spreadsheet};
use crate::model::{MAX_CELLS, MAX_SIDE};

/// No usual alphabet has more symbols, so a longer run of them is a whole puzzle and not a row.
const LONGEST_ROW: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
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
        objects::opening(raw).filter(|&at| !raw[..at].split(is_separator).any(is_run)).map(|_| Class::Json)
    }

    /// The class of a tidied line.
    pub fn of(text: &str, options: &Options) -> Class {
        match text.trim() {
            _ if is_gap(text) => Class::Gap,
            text if text.starts_with('%') && (text.len() < 16 || text.contains([' ', '%'])) => Class::Gap,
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
    if spreadsheet::is_rounded(text) {
        return Some(0);
    }
    let could_be_rule = text.trim().len() != 81 && text.chars().all(|c| "-_*+| ".contains(c));
    if text.len() <= LONGEST_ROW || could_be_rule || options.format == Some(Format::Grid) {
        return None;
    }
    let (cells, spacing) = line::cells(text);
    let is_whole = match spacing {
        Spacing::Compact => cells.len() > LONGEST_ROW.max(options.alphabet.as_ref().map_or(0, |own| own.size())),
        Spacing::Separated => cells.len() > MAX_SIDE && cells.len().isqrt().pow(2) == cells.len(),
    };
    is_whole.then_some(cells.len())
}

/// Whether a line has a word, and nothing that could be a puzzle, a row of one, or another program's data.
pub(super) fn are_words(line: &str, options: &Options) -> bool {
    let line = before_comment(line);
    if !line.contains(char::is_alphabetic) {
        return is_heading_number(line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)));
    }
    let is_size = |[a, b]: [&str; 2]| a == b && a.parse::<u8>().is_ok_and(|side| side > 2);
    let is_label = (2..options.smallest_side()).contains(&line.len()) && line.chars().all(char::is_alphanumeric);
    if is_label || line.split('x').collect_array().is_some_and(is_size) {
        return true;
    }
    let chunks = line.split_whitespace().take(MAX_CELLS).filter(|chunk| !link::is_address(chunk));
    let is_between = |c| is_separator(c) || c == '=';
    let groups = chunks.clone().flat_map(|chunk| words(chunk, is_between).map(|group| &chunk[group]));
    let groups = groups.take(MAX_CELLS).collect_vec();
    let count = groups.iter().filter(|group| is_word(group)).count();
    count > 0
        && !foreign::is_setting(line)
        && !groups.iter().enumerate().any(|(at, group)| is_run(group) || is_digits(group, at == 0))
        && !chunks.into_iter().any(foreign::is_code)
        && !is_mostly_cells(line, &groups, count)
        && !is_row_of_letters(&groups, options)
}

/// `12.`, `3)`, or a date with any time.
fn is_heading_number(text: &str) -> bool {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_year = |text: &str| text.len() == 4 && (text.starts_with("19") || text.starts_with("20"));
    let (day, time) = text.split_once(' ').unwrap_or((text, ""));
    let is_date = day.len() == 10
        && (time.is_empty() || time.contains(':') && time.split(':').all(is_number))
        && day.split(['-', '.', '/']).collect_array().is_some_and(|[a, b, c]| {
            [a, b, c].into_iter().all(is_number) && b.len() == 2 && (is_year(a) || is_year(c))
        });
    is_date || text.strip_suffix(['.', ')', ':']).is_some_and(|n| (1..=2).contains(&n.len()) && is_number(n))
}

/// Two different letters in a row, or a character that is a word by itself, as in Chinese.
fn is_word(group: &str) -> bool {
    let is_pair = |(a, b): (char, char)| a.is_alphabetic() && b.is_alphabetic() && !a.eq_ignore_ascii_case(&b);
    let has_no_case = |c: char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase();
    !is_missing(group) && (group.chars().tuple_windows().any(is_pair) || group.contains(has_no_case))
}

/// A row of a 9×9 or a small full grid, as opposed to a number in a sentence.
fn is_digits(group: &str, is_first: bool) -> bool {
    let is_blank = |byte: u8| b"0._*".contains(&byte);
    group.bytes().all(|byte| byte.is_ascii_digit() || is_blank(byte))
        && match group.len() {
            9 => group.bytes().filter(|&byte| is_blank(byte)).count() >= 4 && group.contains(char::is_numeric),
            16 | 25 | 36 => true,
            length => is_first && length >= 10 && !is_heading_number(group),
        }
}

/// A row with a label or a mistyped cell.
fn is_mostly_cells(line: &str, groups: &[&str], words: usize) -> bool {
    let is_cell = |group: &&&str| !is_word(group) && (group.len() <= 2 || !group.contains(char::is_alphabetic));
    let fields = || line.split([',', ';', '\t']).map(str::trim);
    let opens_row = !fields().next().is_some_and(is_word) && fields().any(|field| field.parse::<u8>().is_ok());
    let empty = if opens_row { fields().filter(|field| field.is_empty()).count() } else { 0 };
    groups.iter().filter(is_cell).count() + empty >= 7 * words
}

/// A row of letters is in one case, stays within its alphabet, and is evenly grouped. Pencil marks rise.
fn is_row_of_letters(groups: &[&str], options: &Options) -> bool {
    let all = || groups.iter().flat_map(|group| group.chars());
    let is_blank = |c: char| BLANKS.contains(&c) || "#?xX".contains(c);
    let symbols = || all().filter(|&c| !is_blank(c));
    let (size, blanks) = (all().count(), all().filter(|c| BLANKS.contains(c)).count());
    let within = |side: usize| match &options.alphabet {
        Some(alphabet) => {
            side >= alphabet.size()
                && symbols().all(|c| c == '0' || alphabet.digit(c.encode_utf8(&mut [0; 4])).is_some())
        }
        None => {
            let one_case = !symbols().any(char::is_lowercase) || !symbols().any(char::is_uppercase);
            one_case && symbols().all(|c| c.to_digit(36).is_some_and(|value| (value as usize) < side + 10))
        }
    };
    let even = groups.iter().map(|group| group.chars().count()).all_equal();
    let rising = |group: &&str| group.chars().filter(|c| c.is_alphanumeric()).is_sorted();
    (size >= 4 && (even || blanks > 2 && size >= 9 && symbols().any(char::is_numeric)) && within(size))
        || (groups.len() >= 4 && within(groups.len()) && (options.alphabet.is_some() || groups.iter().all(rising)))
}
