//! Tells plain words from everything that could be a puzzle.

use itertools::Itertools;

use crate::format::Options;
use crate::format::line::link;
use crate::format::text::{BLANKS, are_labels, before_comment, is_missing, is_number, is_run, is_separator, words};
use crate::format::text::{foreign, spreadsheet};
use crate::model::MAX_CELLS;

/// Whether a line has a word, and nothing that could be a puzzle, a row of one, or another program's data.
pub(crate) fn are_words(line: &str, options: &Options) -> bool {
    let line = before_comment(line);
    if is_heading(line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)), options) {
        return true;
    } else if !line.contains(is_letter) || spreadsheet::damage(line).is_some() {
        return false;
    }
    let chunks = line.split_whitespace().take(MAX_CELLS).filter(|chunk| !link::is_address(chunk));
    let has_pluses = line.contains("++");
    let is_between = |c| (is_separator(c) && !(c == '+' && has_pluses)) || c == '=';
    let groups = chunks.clone().flat_map(|chunk| words(chunk, is_between)).take(MAX_CELLS).collect_vec();
    let count = groups.iter().filter(|group| is_word(group)).count();
    let is_header = groups.iter().all(|group| group.len() > 1 && group.starts_with(is_letter))
        && are_labels(groups.iter().copied());
    is_header
        || count > 0
            && !foreign::is_setting(line)
            && !groups.iter().enumerate().any(|(at, group)| is_run(group) || is_digits(group, at == 0))
            && !chunks.into_iter().any(foreign::is_code)
            && !is_mostly_cells(line, &groups, count)
            && !is_row_of_letters(&groups, options)
}

/// Text in an older encoding has bytes that are not UTF-8.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

/// A heading with no word in it: a date, a size such as `9×9`, a site, or a label such as `Q1`, `12.` or `(3)`.
fn is_heading(text: &str, options: &Options) -> bool {
    let is_size = |[a, b]: [&str; 2]| a.trim() == b.trim() && a.trim().parse::<u8>().is_ok_and(|side| side > 2);
    let is_label = (2..options.smallest_side()).contains(&text.len())
        && text.contains(is_letter)
        && text.chars().all(char::is_alphanumeric);
    let undotted = text.strip_suffix('.').filter(|number| number.len() <= 2).unwrap_or(text);
    let number = undotted.trim_matches(|c| " ()=~:©№".contains(c));
    let is_numbered = number != text && (1..=4).contains(&number.len()) && is_number(number);
    let is_sized = || text.split(['x', '×']).collect_array().is_some_and(is_size);
    text.len() <= 32 && (is_label || is_numbered || is_date(text) || link::is_site(text) || is_sized())
}

/// With dots or dashes, which are also blanks, it must be written in full. A time may follow.
fn is_date(text: &str) -> bool {
    let is_year = |text: &str| text.len() == 4 && (text.starts_with("19") || text.starts_with("20"));
    let (day, time) = text.split_once([' ', 'T']).unwrap_or((text, ""));
    let is_day = |[a, b, c]: [&str; 3]| {
        let is_full = day.len() == 10 && b.len() == 2 && (is_year(a) || is_year(c));
        [a, b, c].into_iter().all(is_number) && (is_full || (day.contains('/') && b.len() <= 2))
    };
    (time.is_empty() || time.split_once(':').is_some_and(|(hour, _)| is_number(hour)))
        && day.split(['-', '.', '/']).collect_array().is_some_and(is_day)
}

/// Two different letters in a row, or one from a script with no case among other characters, as in `第1题`.
fn is_word(group: &str) -> bool {
    let is_pair = |(a, b): (char, char)| a.is_alphabetic() && b.is_alphabetic() && !a.eq_ignore_ascii_case(&b);
    let has_no_case = |c: char| is_letter(c) && !c.is_lowercase() && !c.is_uppercase();
    !is_missing(group)
        && (group.chars().tuple_windows().any(is_pair)
            || (group.contains(has_no_case) && group.chars().nth(1).is_some()))
}

/// A row or a small full grid, as opposed to a number in a sentence.
fn is_digits(group: &str, is_first: bool) -> bool {
    let count = |symbols: &[u8]| group.bytes().filter(|byte| symbols.contains(byte)).count();
    count(b"0123456789._*") == group.len()
        && match group.len() {
            6 | 8 => count(b"._") >= 4 && group.contains(char::is_numeric),
            9 => count(b"0._*") >= 4 && group.contains(char::is_numeric),
            16 | 25 | 36 => true,
            length => is_first && length >= 10 && !is_date(group),
        }
}

/// A row with a label or a mistyped cell.
fn is_mostly_cells(line: &str, groups: &[&str], words: usize) -> bool {
    let is_cell =
        |group: &&&str| !is_word(group) && (group.chars().count() <= 2 || !group.contains(char::is_alphabetic));
    let fields = || line.split([',', ';', '\t']).map(str::trim);
    let opens_row = !fields().next().is_some_and(is_word) && fields().any(|field| field.parse::<u8>().is_ok());
    let empty = if opens_row { fields().filter(|field| field.is_empty()).count() } else { 0 };
    groups.iter().filter(is_cell).count() + empty >= 7 * words
}

/// A row of letters is in one case, stays within its alphabet, and is evenly grouped. Pencil marks rise.
fn is_row_of_letters(groups: &[&str], options: &Options) -> bool {
    let all = || groups.iter().flat_map(|group| group.chars());
    let is_blank = |c: char| BLANKS.contains(&c) || "#?xX+".contains(c);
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
