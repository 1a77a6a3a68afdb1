//! Tells the lines of a puzzle from the titles, comments and rules around them.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::Options;
use crate::model::MAX_CELLS;

/// The characters that stand for an empty cell, besides `0`.
pub(super) const BLANKS: [char; 4] = ['.', '-', '_', '*'];

/// Undoes what word processors, web pages and number formats do to plain text.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    if text.contains("e+0") || text.contains("E+0") {
        return Cow::Owned(text.split_inclusive([' ', '\t', ',', ';']).map(without_exponent).collect());
    }
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{feff}' | '\u{200b}'..='\u{200f}' => {}
            '…' => plain.push_str("..."),
            '·' | '•' | '∙' | '⋅' => plain.push('.'),
            '‐'..='―' | '−' => plain.push('-'),
            '“' | '”' | '„' | '‘' | '’' => plain.push('"'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => plain.push('|'),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            '！'..='～' => plain.extend(char::from_u32(u32::from(c) - u32::from('！') + u32::from('!'))),
            c if c.is_whitespace() && !c.is_ascii() => plain.push(' '),
            c => plain.push(c),
        }
    }
    Cow::Owned(plain)
}

/// NumPy saves 12 as `1.200000000000000000e+01`. The word ends with its separator.
fn without_exponent(word: &str) -> Cow<'_, str> {
    let number = word.trim_end_matches([' ', '\t', ',', ';']);
    match number.parse::<f64>() {
        Ok(value) if number.contains('+') && value.fract() == 0.0 => format!("{value}{}", &word[number.len()..]).into(),
        _ => word.into(),
    }
}

/// A blank line or a comment. A row of empty cells needs at least three tabs.
pub(super) fn is_gap(line: &str) -> bool {
    match content(line) {
        "" => line.matches('\t').count() < 3,
        rest => rest.starts_with('#'),
    }
}

/// As [`is_gap`], where there are no rows: tabs, commas and semicolons alone are padding too.
#[inline]
pub(super) fn is_padding(line: &str) -> bool {
    line.chars().find(|&c| !is_invisible(c) && c != ',' && c != ';').is_none_or(|c| c == '#')
}

fn content(line: &str) -> &str {
    line.trim_matches(is_invisible)
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The line up to a comment. A `#` that touches a digit marks a candidate.
pub(super) fn before_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| {
        line[..at].ends_with(char::is_whitespace) && !line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| line[..at].trim_end_matches(' '))
}

/// Where the pieces between separators lie. Past what any puzzle needs, the rest is left out.
pub(super) fn words(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    pieces(text, is_separator).filter(|word| !word.is_empty()).take(MAX_CELLS + 1)
}

/// As [`words`], with the empty pieces.
pub(super) fn pieces(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    text.split(is_separator).map(|piece| span(text, piece))
}

/// Where `part`, a slice of `text`, lies in it.
pub(super) fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// What may stand between the cells of a row.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:|!+[]()\"'`".contains(c)
}

/// A horizontal rule that cannot be a row of blanks, or a code fence.
pub(super) fn is_rule(line: &str) -> bool {
    let drawn = line.contains(['+', '=', '~', '`']) || (line.contains('-') && line.contains(['.', ':', '\'', '*']));
    drawn && !line.contains(char::is_alphanumeric)
}

/// Whether a line is words, rather than cells that are perhaps mistyped.
pub(super) fn is_title(line: &str, options: &Options) -> bool {
    let line = before_comment(line);
    let is_symbol = |c: char| options.alphabet.as_ref().is_some_and(|a| a.digit(c.encode_utf8(&mut [0; 4])).is_some());
    let is_letter = |c: char| c.is_alphabetic() && !is_symbol(c);
    let groups = words(line, is_separator).map(|word| &line[word]).filter(|word| !is_missing(word)).collect_vec();
    let cells = || groups.iter().flat_map(|group| group.chars());
    let (size, letters) = (cells().count(), cells().filter(|&c| is_letter(c)).count());
    if letters == 0 {
        return false;
    }
    let is_one_line = |group: &&str| {
        let plain = group.chars().filter(|c| c.is_ascii_digit() || BLANKS.contains(c)).count();
        !group.contains('/')
            && group.is_ascii()
            && (group.len() >= 64 || (group.len() >= 16 && plain * 2 >= group.len()))
    };
    let has_word = groups.iter().any(|group| group.chars().tuple_windows().any(|(a, b)| is_letter(a) && is_letter(b)));
    let mistyped = size >= 4 && letters * 3 <= size && !has_word;
    let short = groups.iter().filter(|group| group.len() <= 2 && !group.contains(is_letter)).count();
    let spaced = (groups.len() >= 4 && size == groups.len()) || (short >= 5 && short + 2 >= groups.len());
    let is_cell = |field: &str| field.trim().bytes().all(|byte| byte.is_ascii_digit());
    let fields = || line.split([',', ';', '\t']);
    let delimited = fields().count() >= 4
        && fields().next().is_some_and(is_cell)
        && fields().any(|f| f.trim().parse::<u8>().is_ok());

    // A row of letters is in one case, stays within its alphabet, and is evenly grouped.
    let one_case = !cells().any(char::is_lowercase) || !cells().any(char::is_uppercase);
    let within = |side: usize| {
        let fits = |c: char| c.to_digit(36).is_some_and(|value| (value as usize) < side + 10);
        cells().all(|c| fits(c) || is_symbol(c) || BLANKS.contains(&c) || c == '#')
    };
    let even = groups.iter().map(|group| group.len()).all_equal() || cells().filter(|c| BLANKS.contains(c)).count() > 2;
    let row = size >= 4 && one_case && even && within(size + 1);
    let rising = |group: &&str| group.chars().filter(|c| c.is_alphanumeric()).is_sorted();
    let marks = groups.len() >= 4 && one_case && within(groups.len()) && groups.iter().all(rising);
    !(groups.iter().any(is_one_line) || mistyped || spaced || delimited || row || marks)
}

/// The words that programs print for an empty cell.
pub(super) fn is_missing(word: &str) -> bool {
    ["none", "null", "nan"].iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

/// `text` in quotes, cut short and with control characters escaped.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
