//! A whole puzzle on one line: symbols, pencil marks or separated numbers.

pub(super) mod companion;
pub(super) mod hodoku;
pub(super) mod killer;
pub(super) mod link;
pub(super) mod plain;
pub(super) mod sudokuwiki;

use std::iter::repeat_n;

use itertools::Itertools;

use crate::format::text::jigsaw::{self, Regions};
use crate::format::text::{BLANKS, before_comment, characters, is_run, is_separator, is_spare_blank, quote, span};
use crate::format::text::{Spacing, Token, cells, foreign, spreadsheet, tidy, words};
use crate::format::{Format, Options, Parsed, ReadError};
use crate::model::{Alphabet, MAX_CELLS, MAX_SIDE, Puzzle};

/// A field shorter than a 4×4 is a hash, a number or a rating.
const SHORTEST: usize = 16;

type Tagged = (fn(&str) -> bool, fn(&str, &Options) -> Parsed<Puzzle>);

/// The formats that a line names, whatever else it looks like: the test for each, and its parser.
const TAGGED: &[Tagged] =
    &[(hodoku::is_line, hodoku::parse), (link::is_line, link::parse), (killer::is_line, killer::parse)];

/// `regions` are those of a layout that stands on other lines. An error with a place is on line 1.
pub(crate) fn parse(line: &str, regions: Option<Regions>, options: &Options) -> Parsed<Puzzle> {
    if options.alphabet.is_none() && regions.is_none() {
        if let Some(givens) = plain::givens(line.as_bytes()).filter(|_| options.format != Some(Format::Pencilmarks)) {
            return Ok(Puzzle::new(&options.grid(9)?, givens)?);
        }
        if let Some((side, givens)) = plain::of_other_side(line.as_bytes()).filter(|_| options.format.is_none()) {
            let puzzle = Puzzle::new(&options.grid(side)?, givens)?;
            let letters = || Alphabet::characters(('1'..='9').chain('A'..='Z').take(side));
            return Ok(if side > 9 { puzzle.with_alphabet(letters())? } else { puzzle });
        }
    }
    parse_any(&tidy(line), regions, options)
}

fn parse_any(line: &str, regions: Option<Regions>, options: &Options) -> Parsed<Puzzle> {
    if let Some((_, parse)) = TAGGED.iter().find(|(is_line, _)| is_line(line)) {
        return parse(line, options);
    }
    if let Some(name) = foreign::line(line) {
        return Err(format!("this is {name}, which is not supported").into());
    }
    if let Some(damage) = spreadsheet::damage(line).filter(|_| !line.split(is_separator).any(is_run)) {
        return Err(damage.into());
    }
    let (line, own) = companion::without_layout(line);
    let (line, regions) = (&*line, own.or(regions));
    let (texts, spacing) = cells(line);
    let field = texts.first().zip(texts.last()).map_or(0..0, |(a, b)| span(line, a).start..span(line, b).end);
    let (rest, field) = (&line[field.end..], &line[field]);
    let tokens = texts.into_iter().map(|text| Token::new(1, line, text)).collect_vec();
    if spacing == Spacing::Compact && options.format != Some(Format::Numbers) {
        let side = (tokens.len() as f64).cbrt().round() as usize;
        let is_cube = side >= 4 && side.pow(3) == tokens.len();
        if is_cube && (options.format == Some(Format::Pencilmarks) || is_positional(&tokens, side)) {
            let zero_is_digit = side > 9 && tokens.iter().any(|token| token.text == ".");
            let is_mark = |token: &&Token| !token.text.starts_with(BLANKS) && (token.text != "0" || zero_is_digit);
            let groups = tokens.chunks(side).map(|group| group.iter().filter(is_mark).copied());
            return cells::with_marks(groups, &options.jigsaw(side, regions)?, false, options);
        }
    }
    let side = tokens.len().isqrt();
    if tokens.len() > MAX_CELLS {
        return Err(format!("the line has more than {MAX_CELLS} cells; the side is limited to {MAX_SIDE}").into());
    }
    let damage = || spreadsheet::dropped_zeros(field).map(ReadError::new);
    if side * side != tokens.len() || side < options.smallest_side() {
        return Err(damage().unwrap_or_else(|| no_grid(line, &tokens)));
    }
    let read = || cells::puzzle(&tokens, &options.jigsaw(side, regions)?, spacing, options);
    let puzzle = read().map_err(|error| damage().filter(|_| field.contains('9')).unwrap_or(error))?;
    companion::check(&puzzle, field, rest)?;
    Ok(puzzle)
}

fn no_grid(line: &str, tokens: &[Token]) -> ReadError {
    let is_symbol = |token: &Token| {
        is_spare_blank(token.text) || token.text.chars().all(|c| c.is_alphanumeric() || BLANKS.contains(&c))
    };
    let plural = if tokens.len() == 1 { "" } else { "s" };
    let cause = format!("the line has {} cell{plural}, which is no grid (a 9×9 has 81)", tokens.len());
    let lettered = tokens.iter().filter(|token| token.text.contains(char::is_alphabetic)).count();
    if 2 * lettered > tokens.len() && tokens.len() < SHORTEST {
        format!("{} is neither a puzzle nor plainly words; a comment starts with #", quote(line.trim())).into()
    } else if let Some(token) = tokens.iter().find(|token| !is_symbol(token)) {
        token.error(format!("{} is not a symbol, and {cause}", quote(token.text)))
    } else if line.contains("  ") && line.len() > 40 && line.chars().all(|c| matches!(c, ' ' | '1'..='9')) {
        format!("where spaces are blanks, the line must have 81 characters, and it has {}", line.len()).into()
    } else {
        cause.into()
    }
}

pub(crate) fn is_tagged(line: &str) -> bool {
    TAGGED.iter().any(|(is_line, _)| is_line(line)) || foreign::line(line).is_some()
}

/// The regions, if the line is a jigsaw's layout and nothing more.
pub(crate) fn layout(line: &str) -> Option<Regions> {
    let is_alone = || companion::without_layout(line).1.is_none();
    (jigsaw::could_start(line) && is_alone()).then(|| jigsaw::regions(cells(line).0.into_iter()))?
}

/// Whether each place in a cell's group holds one symbol throughout, as in pencil marks.
fn is_positional(tokens: &[Token], side: usize) -> bool {
    let is_symbol = |text: &&str| !text.starts_with(BLANKS) && *text != "0";
    let symbols = |place: usize| tokens.iter().skip(place).step_by(side).map(|token| token.text).filter(is_symbol);
    // 64 symbols are also an 8×8, in which a column would repeat a digit.
    (0..side).all(|place| symbols(place).all_equal())
        && (0..side).map(|place| symbols(place).count()).sum::<usize>() >= side * side
}

/// The cells of the line, without a hash before them or a rating after them.
pub(crate) fn cells<'a>(line: &'a str) -> (Vec<&'a str>, Spacing) {
    let line = before_comment(line);
    let fields = words(line, |c| is_separator(c) || c == '=').collect_vec();
    let compact = |fields: &[&'a str]| {
        (fields.iter().copied().flat_map(characters).take(MAX_CELLS + 1).collect(), Spacing::Compact)
    };

    // Spaces or pluses may be the blanks. A row of pencil marks has only nine groups.
    let spaces = if line.len() == 81 { line } else { line.trim_end() };
    if (60..=90).contains(&spaces.len())
        && fields.len() > 9
        && spaces.contains("  ")
        && spaces.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
    {
        return (characters(spaces).map(str::trim_end).collect(), Spacing::Compact);
    }
    let is_pluses = |text: &&str| {
        text.len() >= SHORTEST
            && 4 * text.matches('+').count() >= text.len()
            && text.chars().all(|c| c == '+' || c.is_alphanumeric())
    };
    if line.contains("++")
        && let Some(word) = words(line, |c| c != '+' && is_separator(c)).find(is_pluses)
    {
        return compact(&[word]);
    }

    // The rows may be set apart, as in `53..7.... 6..195... .98....6.`.
    let rows = || words(line, |c| is_separator(c) || c == '/');
    let side = rows().next().map_or(0, |row| row.len());
    let has_blanks = || line.contains(BLANKS) || line.contains(['0', '?', 'x', 'X']);
    if (4..=line.len().isqrt()).contains(&side) && rows().map(|row| row.len()).eq(repeat_n(side, side)) && has_blanks()
    {
        return compact(&rows().collect_vec());
    }
    let is_marks = |field: &str| fields.len() > 9 && field.contains('/');
    let long = || fields.iter().copied().filter(|field| field.len() >= SHORTEST && !is_marks(field));
    let is_word = |field: &str| field.contains(char::is_alphabetic) && !is_run(field);
    let stands_out = |field: &&str| field.len() > 36 || long().next().is_some_and(|first| first.len() != field.len());
    match long().find(|field| !is_word(field)).filter(stands_out).or(long().next()) {
        Some(field) if fields.len() < SHORTEST || field.len() > 36 || field == fields[0] => compact(&[field]),
        _ if fields.len() < 4 && !line.contains(",,") => compact(&fields[..fields.len().min(1)]),
        _ => (numbers(line, fields), Spacing::Separated),
    }
}

/// Separated cells. Empty fields are cells too, if that makes a square number of them.
fn numbers<'a>(line: &'a str, words: Vec<&'a str>) -> Vec<&'a str> {
    let split = |delimiter: char| line.split(delimiter).take(MAX_CELLS + 1).collect_vec();
    let is_square = |n: usize| n.isqrt().pow(2) == n;
    match [',', ';', '\t'].into_iter().filter(|&delimiter| line.contains(delimiter)).map(split).max_by_key(Vec::len) {
        Some(fields) if fields.len() > words.len() + 1 || (fields.len() > words.len() && is_square(fields.len())) => {
            fields.into_iter().map(|field| field.trim_matches(is_separator)).collect()
        }
        _ => words,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn the_fast_path_equals_the_general_one(line in "( {0,3}[0-9a-f]{1,16}[ ,;:\t])?([.1-9]{81}|[0-9]{81}|[.0-8]{81}|[.1-9]{80,82})([ ,;:\t]([1-9]{81}|[1-3]{81}|[.1-9]{81}))?([ ,;:\t][ -~]{0,20}|([ ,][a-z0-9.]{1,12}){0,14})?") {
            let options = Options::default();
            prop_assert_eq!(parse(&line, None, &options), parse_any(&line, None, &options));
        }

        #[test]
        fn so_do_those_for_separators_and_other_sides(line in "([0-3],){80}[0-9]|([0-2] ){80}0|([.1-9];){80}1|([0-4]\t){80}[.0]|[.1-4]{16}|[.1-5]{16}|[.1-6]{36}|[.1-2]{49}|[.1-9A-C]{144}|([.][.1-9A-G]){128}|([.][1A-H]){128}|([.][.A-P]){312}[1.]") {
            let options = Options::default();
            prop_assert_eq!(parse(&line, None, &options), parse_any(&line, None, &options));
        }
    }
}
