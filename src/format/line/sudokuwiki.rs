//! The addresses of SudokuWiki's solver: a page, and the board after `bd=`.

use itertools::Itertools;

use crate::digit;
use crate::format::text::{BLANKS, quote};
use crate::format::{Options, Parsed};
use crate::model::{Digit, DigitSet, Extras, Puzzle, Rule};

/// In the packed form `S9B`, 1 to 9 are givens, the next nine are placed digits, and the rest are candidates.
const PLACED: u32 = 9;
const CANDIDATES: u32 = 18;

pub(crate) fn parse(address: &str, options: &Options) -> Parsed<Puzzle> {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let page = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let board = query.split(['&', '#']).find_map(|field| field.strip_prefix("bd="));
    let board = board.ok_or("the SudokuWiki link has no board after bd=")?;
    let rules = match page.split('.').next().unwrap_or_default().trim_end_matches("_player") {
        "sudoku" if board.starts_with("X9B") => vec![Rule::Diagonal],
        "sudoku" => Vec::new(),
        "sudokux" | "sudoku_x" => vec![Rule::Diagonal],
        "windoku" => vec![Rule::Windoku],
        _ => return Err(format!("SudokuWiki's page {} has rules that are not supported", quote(&page)).into()),
    };
    let grid = options.variant(9, &rules, Extras::default())?;
    // A sentence may end straight after the link.
    let board = if board.len() == 82 || board.len() > 162 { board.strip_suffix('.').unwrap_or(board) } else { board };
    let damaged = "the SudokuWiki link is cut short or damaged";
    let cells = match board.len() {
        162 => unpack(board, 32, |code| (code & 1 == 1, code >> 1)),
        165 if board.get(1..3) == Some("9B") => unpack(&board[3..], 36, |code| match code {
            0 => (false, 0),
            1..=PLACED => (true, 1 << (code - 1)),
            _ if code <= CANDIDATES => (false, 1 << (code - PLACED - 1)),
            _ => (false, code - CANDIDATES),
        }),
        81 => {
            let given = |c: char| if BLANKS.contains(&c) { Some(0) } else { c.to_digit(10).map(digit::as_read) };
            return Ok(Puzzle::new(&grid, board.chars().map(given).collect::<Option<_>>().ok_or(damaged)?)?);
        }
        _ => None,
    };
    let (givens, marks) = cells.ok_or(damaged)?;
    Ok(Puzzle::new(&grid, givens)?.with_marks(marks)?)
}

/// Two characters a cell. `decode` tells whether the cell is given, and its digits as bits, of which none is all.
fn unpack(board: &str, radix: u32, decode: impl Fn(u32) -> (bool, u32)) -> Option<(Vec<Digit>, Vec<DigitSet>)> {
    let cell = |(high, low): (char, char)| {
        let (is_given, bits) = decode(high.to_digit(radix)? * radix + low.to_digit(radix)?);
        let digits: DigitSet = if bits == 0 { DigitSet::up_to(9) } else { DigitSet::from_mask(bits) };
        (bits < 1 << 9).then(|| (digits.single().filter(|_| is_given).unwrap_or(0), digits))
    };
    board.chars().tuples().map(cell).collect()
}
