//! A whole puzzle on one line: symbols, pencil marks or separated numbers.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{self, Spacing, Token};
use super::text::{BLANKS, before_comment, is_separator, is_title, pieces, quote, span, tidy, words};
use super::{Format, Options, ReadError, fpuzzles, hodoku, killer};
use crate::model::{Digit, MAX_CELLS, MAX_SIDE, Puzzle};

/// A field shorter than a 4×4 is a hash, a number or a rating.
const SHORTEST: usize = 16;

pub(super) fn parse(number: usize, line: &str, options: &Options) -> Result<Puzzle, ReadError> {
    match plain_9x9(line.as_bytes()).filter(|_| options.alphabet.is_none()) {
        Some(givens) => options.grid(9).and_then(|grid| Puzzle::new(&grid, givens)).map_err(ReadError::from),
        None => parse_any(number, &tidy(line), options),
    }
    .map_err(|error| error.on(number))
}

/// The givens of the commonest line: 81 digits and dots, at its start. The loops have no early
/// exit, so that they are vectorised.
#[inline]
fn plain_9x9(line: &[u8]) -> Option<Vec<Digit>> {
    let (cells, rest) = line.split_first_chunk::<81>()?;
    let has = |wanted: u8| cells.iter().fold(false, |found, &byte| found | (byte == wanted));
    let plain = cells.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_digit() | (byte == b'.')))
        && rest.first().is_none_or(|byte| b" \t,;:".contains(byte))
        && has(b'0') != has(b'.');
    plain.then(|| cells.iter().map(|byte| byte.saturating_sub(b'0').into()).collect())
}

fn parse_any(number: usize, line: &str, options: &Options) -> Result<Puzzle, ReadError> {
    if hodoku::is_line(line) {
        return hodoku::parse(number, line, options);
    }
    if killer::is_line(line) {
        return killer::parse(line, options);
    }
    if fpuzzles::is_link(line) {
        return fpuzzles::parse_link(line, options);
    }
    if is_title(line, options) {
        return Err(stray_words(line));
    }
    let (spans, spacing) = cells(line);
    let tokens = spans.into_iter().map(|span| Token::new(number, line, span)).collect_vec();
    if spacing == Spacing::Compact && options.format != Some(Format::Numbers) {
        let side = (tokens.len() as f64).cbrt().round() as usize;
        let is_cube = side >= 4 && side.pow(3) == tokens.len();
        if is_cube && (options.format == Some(Format::Pencilmarks) || is_positional(&tokens, side)) {
            let zero_is_digit = side > 9 && tokens.iter().any(|token| token.text == ".");
            let is_mark = |token: &&Token| !token.text.starts_with(BLANKS) && (token.text != "0" || zero_is_digit);
            let groups = tokens.chunks(side).map(|group| group.iter().filter(is_mark).copied().collect()).collect_vec();
            return cells::with_marks(&groups, &options.grid(side)?, false, options);
        }
    }
    let side = tokens.len().isqrt();
    if tokens.len() > MAX_CELLS {
        return Err(ReadError::new(format!(
            "the line has more than {MAX_CELLS} cells; the side is limited to {MAX_SIDE}"
        )));
    }
    if side * side != tokens.len() || side < options.smallest_side() {
        let stray = |token: &&Token| !token.text.chars().all(|c| c.is_alphanumeric() || BLANKS.contains(&c));
        let plural = if tokens.len() == 1 { "" } else { "s" };
        let cause = format!("the line has {} cell{plural}, which is no grid (a 9×9 has 81)", tokens.len());
        return Err(match tokens.iter().find(stray) {
            Some(token) => token.error(format!("{} is not a symbol, and {cause}", quote(token.text))),
            None => ReadError::new(cause),
        });
    }
    let puzzle = cells::puzzle(&tokens, &options.grid(side)?, spacing, options)?;
    let is_open =
        |field: &str| field.len() == tokens.len() && (field.contains(BLANKS) || (side <= 9 && field.contains('0')));
    if !puzzle.givens().contains(&0)
        && line.split(is_separator).filter(|field| field.len() == tokens.len()).skip(1).any(is_open)
    {
        return Err(ReadError::new(
            "a full grid stands before a puzzle; put the puzzle first, or add a header that names its column puzzle",
        ));
    }
    Ok(puzzle)
}

/// Whether the line names its own format, whatever else it looks like.
pub(super) fn is_tagged(line: &str) -> bool {
    hodoku::is_line(line) || killer::is_line(line) || fpuzzles::is_link(line)
}

pub(super) fn stray_words(line: &str) -> ReadError {
    ReadError::new(format!("{} is not a puzzle; a comment starts with #", quote(line.trim())))
}

/// Whether each place in a cell's group holds one symbol throughout, as in pencil marks.
fn is_positional(tokens: &[Token], side: usize) -> bool {
    let symbols = |place: usize| {
        tokens
            .iter()
            .skip(place)
            .step_by(side)
            .map(|token| token.text)
            .filter(|&text| !text.starts_with(BLANKS) && text != "0")
    };
    // 64 symbols are also an 8×8, in which a column would repeat a digit.
    (0..side).all(|place| symbols(place).all_equal())
        && (0..side).map(|place| symbols(place).count()).sum::<usize>() >= side * side
}

/// Where the cells of the line are, without a hash before them or a rating after them.
pub(super) fn cells(line: &str) -> (Vec<Range<usize>>, Spacing) {
    let line = before_comment(line);
    let fields = words(line, |c| is_separator(c) || c == '=').collect_vec();
    let symbols = |field: &Range<usize>| {
        let start = field.start;
        line[field.clone()].char_indices().map(move |(at, c)| start + at..start + at + c.len_utf8())
    };
    let compact =
        |fields: &[Range<usize>]| (fields.iter().flat_map(symbols).take(MAX_CELLS + 1).collect(), Spacing::Compact);

    // The rows may be set apart, as in `53..7.... 6..195... .98....6.`.
    let rows = words(line, |c| is_separator(c) || c == '/').collect_vec();
    let side = rows.first().map_or(0, Range::len);
    let has_blanks = line.contains(BLANKS) || line.contains('0');
    if side >= 4 && rows.len() == side && rows.iter().all(|row| row.len() == side) && has_blanks {
        return compact(&rows);
    }
    match fields.iter().find(|field| field.len() >= SHORTEST) {
        Some(field) if fields.len() < SHORTEST || field.len() > 36 || field == &fields[0] => {
            compact(std::slice::from_ref(field))
        }
        _ if fields.len() < 4 && !line.contains(",,") => compact(&fields[..fields.len().min(1)]),
        _ => (numbers(line, fields), Spacing::Separated),
    }
}

/// Separated cells. Empty fields are cells too, if that makes a square number of them.
fn numbers(line: &str, words: Vec<Range<usize>>) -> Vec<Range<usize>> {
    let split = |delimiter: char| pieces(line, move |c| c == delimiter).take(MAX_CELLS + 1).collect_vec();
    let is_square = |n: usize| n.isqrt().pow(2) == n;
    match [',', ';', '\t'].into_iter().map(split).max_by_key(Vec::len) {
        Some(fields) if fields.len() > words.len() + 1 || (fields.len() > words.len() && is_square(fields.len())) => {
            fields.into_iter().map(|field| span(line, line[field].trim_matches(is_separator))).collect()
        }
        _ => words,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn the_fast_path_equals_the_general_one(line in "([.1-9]{81}|[0-9]{81}|[.0-8]{81}|[.1-9]{80,82})([ ,;:\t][ -~]{0,20})?") {
            let options = Options::default();
            prop_assert_eq!(parse(1, &line, &options), parse_any(1, &line, &options).map_err(|error| error.on(1)));
        }
    }
}
