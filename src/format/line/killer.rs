//! Killer Sudoku on one line: the long form with numbers, and the short one with pointers.

use itertools::Itertools;

use crate::format::text::{before_comment, quote};
use crate::format::{Options, Parsed};
use crate::model::{BoxShape, Cage, Extras, Place, Puzzle, Rule, place_name};

/// The sums of the short form, from 0.
pub(crate) const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// The pointers of the short form, each with its step down and across.
pub(crate) const POINTERS: [(char, isize, isize); 8] =
    [('<', 0, -1), ('^', -1, 0), ('>', 0, 1), ('v', 1, 0), ('`', -1, -1), ('\'', -1, 1), (',', 1, -1), ('.', 1, 1)];

/// The first word, without the quotes of a spreadsheet.
fn word(line: &str) -> &str {
    let word = line.split_whitespace().next().unwrap_or_default();
    word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(word)
}

/// The box shape that opens the long form, and what follows it.
fn long(line: &str) -> Option<(BoxShape, &str)> {
    let (shape, rest) = line.trim().trim_matches('"').split_once(':')?;
    let has_flags = rest.split(':').take(2).filter(|field| field.len() <= 1).count() == 2;
    Some((shape.parse().ok().filter(|_| has_flags)?, rest))
}

pub(crate) fn is_line(line: &str) -> bool {
    let word = word(line);
    let has_pointers = || word.chars().take(81).filter(|c| "^<>".contains(*c)).count() > 1;
    long(line).is_some() || (word.len() > 40 && has_pointers() && !word.contains(['/', '=']))
}

pub(crate) fn parse(line: &str, options: &Options) -> Parsed<Puzzle> {
    let (shape, (rules, cages)) = match long(line) {
        Some((shape, rest)) => (shape, parse_long(shape, rest)?),
        None => (BoxShape { rows: 3, columns: 3 }, (Vec::new(), parse_short(word(line))?)),
    };
    let boxes = options.boxes.or((!options.rules.contains(&Rule::Latin)).then_some(shape));
    let (options, extras) = (Options { boxes, ..options.clone() }, Extras { cages, ..Extras::default() });
    Ok(Puzzle::empty(&options.variant(shape.rows * shape.columns, &rules, extras)?))
}

/// Cells with the same key make a cage, in the order of their first cells.
fn gather(keys: Vec<usize>, side: usize, sum: impl Fn(usize) -> Option<u32>) -> impl Iterator<Item = Cage> {
    let cages = keys.into_iter().zip(0..).map(|(key, cell)| (key, (cell / side, cell % side))).into_group_map();
    cages.into_iter().map(|(key, cells)| Cage { cells, sum: sum(key) }).sorted_by_key(|cage| cage.cells[0])
}

fn parse_long(shape: BoxShape, rest: &str) -> Result<(Vec<Rule>, Vec<Cage>), String> {
    let side = shape.rows * shape.columns;
    let mut fields = before_comment(rest).trim_end_matches([':', ',', ';', ' ', '\t']).split(':').map(str::trim);
    let rules = match fields.next().unwrap_or_default() {
        "" => Vec::new(),
        "d" | "D" => vec![Rule::Diagonal],
        flags => return Err(format!("the killer has the rule {}, which is not supported", quote(flags))),
    };
    if let Some(kind) = fields.next().filter(|kind| !kind.eq_ignore_ascii_case("k")) {
        return Err(format!("the puzzle is of the kind {}, and only k, for killer, is supported", quote(kind)));
    }
    let number = |field: &str| {
        field.parse::<u32>().map(|n| n as usize).map_err(|_| format!("{} is not the number of a cage", quote(field)))
    };
    let keys: Vec<usize> = fields.take(crate::model::MAX_CELLS + 1).map(number).try_collect()?;
    if keys.len() != side * side {
        return Err(format!("the killer has {} cells, but {shape} boxes need {}", keys.len(), side * side));
    }
    let cages = gather(keys, side, |key| Some(key as u32 / 256).filter(|&sum| sum > 0));
    Ok((rules, cages.filter(|cage| cage.sum.is_some()).collect()))
}

fn parse_short(word: &str) -> Result<Vec<Cage>, String> {
    // Word processors curl the apostrophe, and tidying makes a quotation mark of that.
    let symbols = word.chars().take(1000).map(|c| if c == '"' { '\'' } else { c }).collect_vec();
    if symbols.len() != 81 {
        return Err(format!("the killer has {} cells, but needs 81", symbols.len()));
    }
    let head = |cell: usize| {
        let mut place: Place = (cell / 9, cell % 9);
        for _ in 0..81 {
            let symbol = symbols[place.0 * 9 + place.1];
            if SUMS.contains(symbol) {
                return Ok(place.0 * 9 + place.1);
            }
            let pointer = POINTERS.iter().find(|pointer| pointer.0 == symbol);
            let &(_, down, across) =
                pointer.ok_or_else(|| format!("{symbol:?} in {} is neither a sum nor a pointer", place_name(place)))?;
            let next = (place.0.wrapping_add_signed(down), place.1.wrapping_add_signed(across));
            place = Some(next)
                .filter(|next| next.0.max(next.1) < 9)
                .ok_or_else(|| format!("{} points off the grid", place_name(place)))?;
        }
        Err(format!("the pointers from {} go round in a circle", place_name((cell / 9, cell % 9))))
    };
    let sum = |head: usize| SUMS.find(symbols[head]).filter(|&sum| sum > 0).map(|sum| sum as u32);
    let cages = gather((0..81).map(head).try_collect()?, 9, sum);
    Ok(cages.filter(|cage| cage.sum.is_some() || cage.cells.len() > 1).collect())
}
