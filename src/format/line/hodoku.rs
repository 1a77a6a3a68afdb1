//! A line of a HoDoKu library: `:technique:digits:cells:deleted candidates:…`.

use crate::format::text::{Token, quote};
use crate::format::{Options, Parsed};
use crate::model::{Digit, DigitSet, Puzzle};

pub(crate) fn is_line(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(':') && line.split(':').nth(3).is_some_and(|cells| cells.len() > 36)
}

/// A digit after `+` was placed by the solver. It becomes a lone pencil mark and not a given.
pub(crate) fn parse(line: &str, options: &Options) -> Parsed<Puzzle> {
    let fail = |part: &str, cause: String| Token::new(1, line, part).error(cause);
    let mut fields = line.split(':').skip(3);
    let (cells, deleted) = (fields.next().unwrap_or(line), fields.next().unwrap_or(&line[line.len()..]));

    let (mut givens, mut marks) = (Vec::new(), Vec::new());
    for cell in cells.split_inclusive(|c| c != '+').take(82) {
        let digit: Digit = match cell.trim_start_matches('+').replace('.', "0").parse() {
            Ok(digit) if cell.len() <= 2 => digit,
            _ => return Err(fail(cell, format!("{} is neither a blank nor a digit from 1 to 9", quote(cell)))),
        };
        givens.push(if cell.starts_with('+') { 0 } else { digit });
        marks.push(if digit == 0 { DigitSet::up_to(9) } else { [digit].into() });
    }
    if givens.len() != 81 {
        return Err(fail(cells, "a HoDoKu line must have 81 cells".into()));
    }
    for word in deleted.split_whitespace() {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *word.as_bytes() else {
            return Err(fail(word, format!("{} is not a digit, a row and a column", quote(word))));
        };
        marks[usize::from((row - b'1') * 9 + column - b'1')].remove((digit - b'0').into());
    }
    Ok(Puzzle::new(&options.grid(9)?, givens)?.with_marks(marks)?)
}
