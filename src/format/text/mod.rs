//! Characters and words: blanks, separators, comments, and what editors do to them.

pub(super) mod cells;
pub(super) mod foreign;
pub(super) mod jigsaw;
pub(super) mod spreadsheet;

use std::borrow::Cow;
use std::ops::Range;

use crate::model::MAX_CELLS;
pub(super) use cells::{Spacing, Token};

/// The characters that stand for an empty cell, besides `0`.
pub(crate) const BLANKS: [char; 4] = ['.', '-', '_', '*'];

/// What forums put around a grid.
const TAGS: [&str; 7] = ["[code]", "[/code]", "[CODE]", "[/CODE]", "<pre>", "</pre>", "<br>"];

/// Undoes what mail, word processors, web pages and number formats do to plain text, and drops the
/// remark that `solve` puts after a grid.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let has_tags = text.contains([']', '>']) && TAGS.iter().any(|tag| text.contains(tag));
    let (margin, body) = (margin(text), text.trim_end().strip_suffix("\tmultiple").unwrap_or(text));
    if margin == 0 && !has_tags {
        return tidy_characters(body);
    }
    let unquoted = " ".repeat(margin) + body.get(margin..).unwrap_or_default();
    let plain = TAGS.iter().fold(unquoted, |text, tag| text.replace(tag, ""));
    Cow::Owned(tidy_characters(&plain).into_owned())
}

/// The length of a mail's `>` or of a label such as `Row 3:` at the start of a line.
fn margin(line: &str) -> usize {
    if line.starts_with("> ") {
        return 1;
    }
    let is_label = |label: &str| {
        let word = label.trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit());
        label.contains(char::is_numeric) && word.eq_ignore_ascii_case("row")
    };
    let end = line.bytes().take(10).position(|byte| byte == b':' || byte == b'=');
    end.filter(|&end| is_label(&line[..end]) && !line[end..].contains(char::is_lowercase)).map_or(0, |end| end + 1)
}

fn tidy_characters(text: &str) -> Cow<'_, str> {
    if text.contains("e+0") || text.contains("E+0") {
        return Cow::Owned(text.split_inclusive([' ', '\t', ',', ';']).map(without_exponent).collect());
    }
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' => {}
            '…' => plain.push_str("..."),
            '·' | '•' | '∙' | '⋅' | '〇' | '○' | '□' => plain.push('.'),
            '‐'..='―' | '−' => plain.push('-'),
            '“' | '”' | '„' | '‘' | '’' => plain.push('"'),
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => plain.push('|'),
            '─' | '━' | '═' | '┄' | '┈' | '╌' => plain.push('='),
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
pub(crate) fn is_gap(line: &str) -> bool {
    match line.trim_matches(is_invisible) {
        "" => line.matches('\t').count() < 3,
        rest => rest.strip_prefix('#').is_some_and(|after| !is_numbered(after) && !spreadsheet::is_error(rest)),
    }
}

/// Whether what follows a `#` is a number, perhaps a name, and then a puzzle, as in `#12,53..7…`.
fn is_numbered(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut next =
        after.split(is_separator).filter(|field| !field.is_empty()).take(if after.starts_with(' ') { 2 } else { 8 });
    (1..=9).contains(&(rest.len() - after.len())) && after.starts_with(is_separator) && next.any(is_run)
}

/// A spreadsheet's empty row: tabs, commas and semicolons alone.
#[inline]
pub(crate) fn is_padding(line: &str) -> bool {
    line.chars().all(|c| is_invisible(c) || c == ',' || c == ';')
}

/// A line that is a rule in some grids, and a row of blanks in others.
pub(crate) fn is_dashes(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| "-_*+| ".contains(c))
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The line up to a comment. A `#` that touches a digit marks a candidate, and one before a bar heads a column.
pub(crate) fn before_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| {
        line[..at].ends_with(char::is_whitespace)
            && !line[at + 1..].starts_with(|c: char| c.is_ascii_digit())
            && !line[at..].starts_with("# |")
    };
    line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| line[..at].trim_end_matches(' '))
}

/// The pieces between separators. Past what any puzzle needs, the rest is left out.
pub(crate) fn words(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty()).take(MAX_CELLS + 1)
}

pub(crate) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// What may stand between the cells of a row.
#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | ':' | '|' | '!' | '+' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`')
}

/// A horizontal rule that cannot be a row of blanks, or a code fence.
pub(crate) fn is_rule(line: &str) -> bool {
    let drawn = line.contains(['+', '=', '~', '`']) || (line.contains('-') && line.contains(['.', ':', '\'', '*']));
    drawn && !line.contains(char::is_alphanumeric)
}

/// Whether a field is a one-line puzzle, perhaps damaged, and not a long word or number.
#[inline]
pub(crate) fn is_run(field: &str) -> bool {
    let count = |symbols: &[u8]| field.bytes().filter(|byte| symbols.contains(byte)).count();
    let length = field.chars().count();
    let is_open = |share: usize| share * count(b"0.-_*?xX") >= length;
    let is_long = || length >= 48 && (field.is_ascii() || is_open(5));
    length >= 15 && !field.contains('/') && (is_long() || (is_open(3) && 2 * count(b"0123456789.-_*?xX") >= length))
}

/// Whether a table's field has a puzzle in it, which may be in rows or spaced out.
#[inline]
pub(crate) fn holds_puzzle(field: &str) -> bool {
    // Counting in bytes lets the loop be vectorised.
    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte.is_ascii_digit() | (byte == b'.'))).sum::<u8>();
    let cells = || field.as_bytes().chunks(128).map(|part| usize::from(count(part))).sum::<usize>();
    (field.len() >= 16 && 3 * cells() >= field.len() + 30 && !field.contains(':'))
        || field.split(is_separator).any(is_run)
}

/// The symbols that stand for an empty cell in a grid that has no other blank.
pub(crate) fn is_spare_blank(cell: &str) -> bool {
    matches!(cell, "?" | "x" | "X" | "+")
}

/// A group of pencil marks from 1 to 9, without the letter that HoDoKu, a forum or an `.sdx` file marks it with.
pub(crate) fn unlettered(group: &str) -> &str {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let rest = group.strip_prefix(is_letter).or(group.strip_suffix(is_letter));
    rest.filter(|rest| rest.contains(char::is_numeric) && !rest.contains(is_letter)).unwrap_or(group)
}

/// Whether the texts count up from 0, 1 or A, perhaps each after a word, as `V1`, `V2` and `V3` do.
pub(crate) fn are_labels<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let value = |label: &str| {
        let letter = usize::from_str_radix(label, 36).ok().filter(|_| label.len() == 1);
        letter.or(label.trim_start_matches(char::is_alphabetic).parse().ok())
    };
    let values: Option<Vec<usize>> = labels.map(value).collect();
    let Some(values @ &[first @ (0 | 1 | 10), _, _, _, ..]) = values.as_deref() else { return false };
    let counts_without = |gap| (first..).filter(|&value| Some(value) != gap).zip(values).all(|(a, &b)| a == b);
    // Letters may leave out I.
    counts_without(None) || (first == 10 && counts_without(Some(18)))
}

#[inline]
pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words that programs print for an empty cell.
pub(crate) fn is_missing(word: &str) -> bool {
    word.len() > 1
        && ["none", "null", "nan", "na", "n/a", "nil"].iter().any(|missing| word.eq_ignore_ascii_case(missing))
}

/// `text` in quotes, cut short and with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    quote_up_to(text, 24)
}

pub(crate) fn quote_up_to(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
