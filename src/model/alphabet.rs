//! The symbols in which digits are written.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::{Digit, MAX_SIDE, ModelError, refuse};
use crate::digit;

/// How a puzzle's digits are written: as numbers, or as one character each.
///
/// It parses from a list of symbols with ranges (`0-9A-F`, `WORDPLAYS`) or from a range of
/// numbers (`0-29`), and displays in a form that parses.
///
/// ```
/// let hex: hallset::model::Alphabet = "0-9A-F".parse()?;
/// assert_eq!((hex.size(), hex.digit("a"), hex.symbol(1)), (16, Some(11), "0".into()));
/// # Ok::<(), hallset::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet(Symbols);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Symbols {
    /// Narrow, since every puzzle and solution has a copy.
    Numbers {
        first: u32,
        size: u32,
    },
    Characters(Arc<[char]>),
}

impl Alphabet {
    /// The numbers from 1 to `size`.
    pub fn standard(size: usize) -> Self {
        Self::numbers(1, size)
    }

    pub(crate) fn numbers(first: usize, size: usize) -> Self {
        Alphabet(Symbols::Numbers { first: first as u32, size: size.min(MAX_SIDE) as u32 })
    }

    pub(crate) fn characters(symbols: impl IntoIterator<Item = char>) -> Self {
        let symbols: Arc<[char]> = symbols.into_iter().collect();
        let counts_from = |first| symbols.iter().zip(first..).all(|(c, n)| c.to_digit(10) == Some(n));
        match (0..=1).find(|&first| counts_from(first)) {
            Some(first) => Self::numbers(first as usize, symbols.len()),
            None => Alphabet(Symbols::Characters(symbols)),
        }
    }

    /// The number of symbols.
    pub fn size(&self) -> usize {
        match &self.0 {
            Symbols::Numbers { size, .. } => *size as usize,
            Symbols::Characters(symbols) => symbols.len(),
        }
    }

    /// Whether digit `n` is written as the number `n`.
    pub fn is_standard(&self) -> bool {
        matches!(self.0, Symbols::Numbers { first: 1, .. })
    }

    /// The most characters that a symbol takes.
    pub fn width(&self) -> usize {
        match self.0 {
            Symbols::Numbers { first, size } => (first + size).saturating_sub(1).max(1).ilog10() as usize + 1,
            Symbols::Characters(_) => 1,
        }
    }

    /// The digit that `symbol` stands for, in either case.
    pub fn digit(&self, symbol: &str) -> Option<Digit> {
        match &self.0 {
            Symbols::Numbers { first, size } => {
                let number: u32 = symbol.parse().ok().filter(|_| !symbol.starts_with('+'))?;
                number.checked_sub(*first).filter(|index| index < size).map(|index| digit::at(index as usize))
            }
            Symbols::Characters(symbols) => {
                let c = symbol.chars().exactly_one().ok()?;
                let exact = symbols.iter().position(|&s| s == c);
                let folded = || symbols.iter().position(|s| s.to_lowercase().eq(c.to_lowercase()));
                exact.or_else(folded).map(digit::at)
            }
        }
    }

    /// How `digit` is written; `.` for 0 or a digit outside the alphabet.
    pub fn symbol(&self, digit: Digit) -> String {
        let mut text = String::new();
        self.write(digit, &mut text);
        text
    }

    /// Appends [`symbol`](Self::symbol) to `out`.
    #[inline]
    pub(crate) fn write(&self, digit: Digit, out: &mut String) {
        let index = if digit == 0 { usize::MAX } else { digit::index(digit) };
        match &self.0 {
            Symbols::Numbers { first, size } if index < *size as usize => match first + index as u32 {
                number @ 0..=9 => out.push(char::from(b'0' + number as u8)),
                number => write!(out, "{number}").expect("a string takes any text"),
            },
            Symbols::Numbers { .. } => out.push('.'),
            Symbols::Characters(symbols) => out.push(*symbols.get(index).unwrap_or(&'.')),
        }
    }
}

impl FromStr for Alphabet {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let number = |text: &str| text.parse::<usize>().ok().filter(|&n| n < 1000);
        if let Some((first, last)) = text.split_once('-')
            && let (Some(first @ 0..=9), Some(last)) = (number(first), number(last))
            && first <= last
        {
            let size = last - first + 1;
            if size > MAX_SIDE {
                refuse!("the alphabet {text:?} has {size} symbols; the limit is {MAX_SIDE}");
            }
            return Ok(Self::numbers(first, size));
        }
        let mut symbols = Vec::new();
        let mut rest = text.chars().filter(|&c| c != ',' && c != ' ').peekable();
        while let Some(first) = rest.next() {
            match rest.next_if_eq(&'-').map(|_| rest.next()) {
                None => symbols.push(first),
                Some(Some(last)) if first <= last => symbols.extend((first..=last).take(MAX_SIDE + 1)),
                Some(_) => refuse!("the alphabet {text:?} has a broken range after {first:?}"),
            }
            if symbols.len() > MAX_SIDE {
                refuse!("the alphabet has more than {MAX_SIDE} symbols");
            }
        }
        if let Some(c) = symbols.iter().find(|c| !c.is_alphanumeric() && !"@$%&?".contains(**c)) {
            refuse!("{c:?} cannot be a symbol: use letters, digits or one of @ $ % & ?");
        }
        if let Some(c) = symbols.iter().duplicates().next() {
            refuse!("the alphabet has {c:?} twice");
        }
        if symbols.is_empty() {
            refuse!("the alphabet is empty");
        }
        Ok(Self::characters(symbols))
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols = digit::all(self.size()).map(|digit| self.symbol(digit));
        if self.width() == 1 {
            symbols.try_for_each(|symbol| f.write_str(&symbol))
        } else {
            write!(f, "{}-{}", self.symbol(1), symbols.next_back().unwrap_or_default())
        }
    }
}
