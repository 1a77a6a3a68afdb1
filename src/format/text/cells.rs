//! From the cells of any text format to a puzzle: blanks, alphabets and pencil marks.

use std::borrow::Cow;
use std::ops::Range;

use super::{BLANKS, is_missing, is_spare_blank, quote, span, unlettered};
use crate::digit;
use crate::format::{Format, Options, Parsed, ReadError};
use crate::model::{Alphabet, DigitSet, Grid, MAX_CELLS, Puzzle};

/// The text of one cell, and where it stood.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub text: &'a str,
    /// The line up to the cell.
    before: &'a str,
    line: usize,
}

impl<'a> Token<'a> {
    /// `text` is a slice of `line`.
    pub fn new(number: usize, line: &'a str, text: &'a str) -> Self {
        // Spreadsheets and data frames write 5 as 5.0, and NumPy as `5.`.
        let whole =
            text.split_once('.').filter(|(n, rest)| n.parse::<i16>().is_ok() && rest.bytes().all(|b| b == b'0'));
        Token { text: whole.map_or(text, |(number, _)| number), before: &line[..span(line, text).start], line: number }
    }

    pub fn error(&self, cause: String) -> ReadError {
        ReadError::new(cause).at(self.line, self.before.chars().count() + 1)
    }

    fn is_blank(&self) -> bool {
        self.text == "-1" || self.text.chars().all(|c| BLANKS.contains(&c)) || is_missing(self.text)
    }

    /// The symbols of a group of pencil marks.
    fn marks(&self, side: usize, numbers: bool) -> impl Iterator<Item = &'a str> + use<'a> {
        let group = if side <= 9 { unlettered(self.text) } else { self.text };
        let symbols = group.split_inclusive(move |c: char| !numbers || c == '/');
        symbols.map(|symbol| symbol.trim_matches(['*', '#', '-', '@', '/'])).filter(|symbol| !symbol.is_empty())
    }
}

/// Whether cells are told apart by separators, or by being one character each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Separated,
    Compact,
}

/// Reads side² cells.
pub(crate) fn puzzle(tokens: &[Token], grid: &Grid, spacing: Spacing, options: &Options) -> Parsed<Puzzle> {
    let side = grid.side();
    let tokens = &*with_usual_blanks(tokens, side, options);
    // In an `.sdx` file, `u` marks a digit that the player placed.
    let is_placed = |token: &Token| side <= 9 && token.text.len() == 2 && token.text.starts_with('u');
    let is_group = |token: &&Token| {
        let mut symbols = token.marks(side, false);
        let is_number = side > 9 && !token.text.contains(|c: char| c.is_alphabetic() || c == '/');
        !is_number && !token.is_blank() && symbols.next() != Some("0") && (symbols.next().is_some() || is_placed(token))
    };
    // Among pencil marks there are no blanks, and `-1` is a marked 1.
    let minus_ones = tokens.iter().filter(|token| token.text == "-1").count();
    let is_open = |token: &Token| (token.is_blank() && token.text != "-1") || (token.text == "0" && side <= 9);
    let groups = tokens.iter().filter(|token| token.text.len() > 1).filter(is_group).count();
    let has_marks = options.format == Some(Format::Pencilmarks)
        || (groups > minus_ones && options.format != Some(Format::Numbers) && !tokens.iter().any(is_open));
    if has_marks {
        let numbers = side > 9 && !tokens.iter().any(|token| token.text.contains(char::is_alphabetic));
        let groups =
            tokens.iter().map(|token| token.marks(side, numbers).map(|text| Token { text, ..*token }).take(side + 1));
        let mut puzzle = with_marks(groups, grid, numbers, options)?;
        (0..tokens.len()).filter(|&cell| is_placed(&tokens[cell])).for_each(|cell| puzzle.set_given(cell, 0));
        return Ok(puzzle);
    }

    let (blanks, symbols): (Vec<Token>, Vec<Token>) = tokens.iter().partition(|token| token.is_blank());
    let alphabet = alphabet(options, side, || infer(&symbols, blanks.first().map(|blank| blank.text), side, spacing))?;
    let digit = |token: &Token| match alphabet.digit(token.text) {
        Some(digit) => Ok(digit),
        None if token.is_blank() || is_zero(token.text) => Ok(0),
        None => Err(foreign(token, &alphabet)),
    };
    let givens = tokens.iter().map(digit).collect::<Result<_, _>>()?;
    Ok(Puzzle::new(grid, givens)?.with_alphabet(alphabet)?)
}

/// Turns `?`, `x` or `+` into dots if it is the grid's only blank. Beside another blank it is a slip.
fn with_usual_blanks<'a, 'b>(tokens: &'b [Token<'a>], side: usize, options: &Options) -> Cow<'b, [Token<'a>]> {
    let is_spare = |token: &&Token| {
        is_spare_blank(token.text) && options.alphabet.as_ref().is_none_or(|own| own.digit(token.text).is_none())
    };
    let Some(first) = tokens.iter().find(is_spare) else { return tokens.into() };
    let is_same = |token: &Token| token.text.eq_ignore_ascii_case(first.text);
    // From a side of 24, X may be a letter among the others.
    let may_be_digit = side >= 24
        && first.text.eq_ignore_ascii_case("x")
        && tokens.iter().filter(|token| is_same(token)).count() <= side;
    let is_usual = |token: &Token| token.is_blank() || (side <= 9 && options.alphabet.is_none() && token.text == "0");
    if may_be_digit || tokens.iter().any(is_usual) {
        return tokens.into();
    }
    tokens.iter().map(|&token| if is_same(&token) { Token { text: ".", ..token } } else { token }).collect()
}

/// Reads a group of candidates for each cell. A lone candidate is a given.
pub(crate) fn with_marks<'a>(
    cells: impl Iterator<Item = impl Iterator<Item = Token<'a>>> + Clone,
    grid: &Grid,
    numbers: bool,
    options: &Options,
) -> Parsed<Puzzle> {
    let spacing = if numbers { Spacing::Separated } else { Spacing::Compact };
    let symbols = || cells.clone().flatten().take(MAX_CELLS).collect::<Vec<_>>();
    let alphabet = alphabet(options, grid.side(), || infer(&symbols(), Some("."), grid.side(), spacing))?;
    let digit = |token: Token| alphabet.digit(token.text).ok_or_else(|| foreign(&token, &alphabet));
    let marks: Vec<DigitSet> = cells.map(|group| group.map(digit).collect()).collect::<Result<_, _>>()?;
    let givens = marks.iter().map(|set| set.single().unwrap_or(0)).collect();
    Ok(Puzzle::new(grid, givens)?.with_marks(marks)?.with_alphabet(alphabet)?)
}

/// The alphabet that was asked for, or else the usual one.
fn alphabet(options: &Options, side: usize, usual: impl Fn() -> Parsed<Alphabet>) -> Parsed<Alphabet> {
    match &options.alphabet {
        Some(own) if own.size() == side => Ok(own.clone()),
        Some(own) => Err(format!("the alphabet has {} symbols, but the grid's side is {side}", own.size()).into()),
        None => usual(),
    }
}

fn foreign(token: &Token, alphabet: &Alphabet) -> ReadError {
    let (first, last) = (alphabet.symbol(1), alphabet.symbol(digit::at(alphabet.size() - 1)));
    let hint = if token.text.contains(char::is_alphabetic) { "; --alphabet names other symbols" } else { "" };
    token.error(format!("{} is neither a blank nor a digit from {first} to {last}{hint}", quote(token.text)))
}

fn is_zero(text: &str) -> bool {
    text.parse() == Ok(0u8)
}

/// Picks among the usual alphabets. `blank` is a blank other than `0`, if the grid has one.
fn infer(symbols: &[Token], blank: Option<&str>, side: usize, spacing: Spacing) -> Parsed<Alphabet> {
    let values =
        || symbols.iter().filter(|token| token.text.len() == 1).filter_map(|t| u8::from_str_radix(t.text, 36).ok());
    let count = |range: Range<usize>| values().filter(|&value| range.contains(&value.into())).count();
    let (digits, letters) = (count(1..10), count(10..36));
    let zero = symbols.iter().find(|token| is_zero(token.text));
    let ask = |zero: &Token, from_zero: &str, from_one: &str| {
        let choice = format!("--alphabet {from_zero} or --alphabet {from_one}");
        Err(zero.error(format!("0 may be a digit or a blank; say which with {choice}")))
    };
    let lowercase = letters > 0 && !symbols.iter().any(|token| token.text.contains(char::is_uppercase));
    let run = |first: usize| {
        let in_case = |c: char| if lowercase { c } else { c.to_ascii_uppercase() };
        let symbol = |value: usize| char::from_digit(value as u32, 36).map(in_case);
        let symbols: Option<Vec<char>> = (first..first + side).map(symbol).collect();
        let unknown = || ReadError::new(format!("no usual alphabet fits a side of {side}; give one with --alphabet"));
        symbols.map(Alphabet::characters).ok_or_else(unknown)
    };

    let long_numbers = symbols.iter().filter(|token| token.text.len() > 1 && token.text.parse::<u16>().is_ok()).count();
    if letters > long_numbers && (digits == 0 || (side > 9 && count(side + 1..36) > digits)) {
        return run(10);
    }
    if side <= 9 || (letters <= long_numbers && (spacing == Spacing::Separated || side > 35)) {
        let has_last = symbols.iter().any(|token| token.text.parse() == Ok(side));
        return match (zero, blank) {
            (Some(zero), Some(blank)) if blank == "-1" || !has_last => {
                ask(zero, &format!("0-{}", side - 1), &format!("1-{side}"))
            }
            _ => Ok(Alphabet::standard(side)),
        };
    }
    match (zero.filter(|_| count(side..side + 1) == 0 && digits + letters > 0), blank) {
        (None, _) => run(1),
        (Some(_), Some(_)) => run(0),
        // A full grid.
        (Some(_), None) if count(0..1) == side => run(0),
        (Some(zero), None) => ask(zero, &run(0)?.to_string(), &run(1)?.to_string()),
    }
}
