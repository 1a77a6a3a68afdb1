//! MiniZinc data: one square array, and perhaps numbers that give its size.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::format::text::{Spacing, Token, cells, is_run, quote, span, words};
use crate::format::{Format, Options, Parsed, ReadError};
use crate::model::{BoxShape, MAX_CELLS, Puzzle};

/// Words in the names of numbers that give a size. Any other number may switch on a rule.
const SIZES: [&str; 15] = [
    "size", "side", "dim", "order", "len", "height", "width", "row", "col", "box", "block", "reg", "sub", "sq", "root",
];
const KEYWORDS: [&str; 5] = ["constraint ", "include ", "solve ", "int:", "bool:"];

/// The parameters that are numbers, by name.
type Numbers<'a> = BTreeMap<&'a str, usize>;

/// Whether a line is MiniZinc: an assignment with its `;`, the start of an array, or a part of a model.
pub(crate) fn is_statement(line: &str) -> bool {
    let code = line.split('%').next().unwrap_or(line).trim_end();
    // A spreadsheet pads a title with many semicolons, and Excel names its delimiter with `sep=;`.
    let is_ended = code.contains(';') && !code.ends_with(";;") && !code.starts_with("sep=");
    line.starts_with("/*")
        || code.contains("[|")
        || code.contains("array2d")
        || (is_ended
            && assignment(code).is_some_and(|(_, value)| !value.starts_with("[[") && !value.split('"').any(is_run)))
        || (is_ended && KEYWORDS.iter().any(|word| code.starts_with(word)))
}

/// Whether a line could be a statement that goes on below.
pub(crate) fn may_start(line: &str) -> bool {
    assignment(line).is_some() || KEYWORDS.iter().any(|word| line.trim_start().starts_with(word))
}

fn assignment(statement: &str) -> Option<(&str, &str)> {
    let (name, value) = statement.split_once('=')?;
    let is_name = name.trim().chars().all(|c| c.is_alphanumeric() || c == '_') && !name.trim().is_empty();
    is_name.then(|| (name.trim(), value.trim()))
}

pub(crate) fn parse(text: &str, options: &Options) -> Parsed<Puzzle> {
    let text = &without_indices(without_comments(text));
    let error = |part: &str, cause: String| ReadError::new(cause).on(line_of(text, span(text, part).start));
    let (mut numbers, mut array) = (Numbers::new(), None);
    for statement in text.split(';').map(str::trim).filter(|statement| !statement.is_empty()) {
        let Some((name, value)) = assignment(statement) else {
            return Err(error(statement, format!("{} is not an assignment of MiniZinc data", quote(statement))));
        };
        let is_array = value.starts_with("[|") || value.starts_with("array2d");
        match value.parse::<usize>() {
            Ok(number) => drop(numbers.insert(name, number)),
            Err(_) if value.starts_with('"') && ["name", "title", "author", "source"].contains(&name) => {}
            Err(_) if array.is_none() && is_array => array = Some(value),
            Err(_) => {
                return Err(error(name, format!("the parameter {} is neither the grid nor its size", quote(name))));
            }
        }
    }
    let array = array.ok_or("the MiniZinc data has no two-dimensional array")?;
    let (head, body) = (array.split_once('['))
        .and_then(|(head, rest)| Some((head, rest.trim_end_matches([')', ' ', '\n']).strip_suffix(']')?)))
        .ok_or_else(|| error(array, "the array is not closed by ]".into()))?;

    let tokens = tokens(text, body);
    let side = tokens.len().isqrt();
    if side * side != tokens.len() || tokens.len() > MAX_CELLS {
        let count = if tokens.len() > MAX_CELLS { format!("over {MAX_CELLS}") } else { tokens.len().to_string() };
        return Err(error(array, format!("the array has {count} cells, which make no square grid")));
    }
    let rows = body.split('|').filter(|row| body.contains('|') && !row.trim().is_empty());
    if let Some(row) = rows.into_iter().find(|row| words(row, is_separator).count() != side) {
        return Err(error(row.trim_start(), format!("the row does not have {side} cells")));
    }
    let own = boxes(&numbers, side, options).map_err(|(name, cause)| error(name, cause))?;
    let grid =
        options.with_boxes(own).and_then(|options| Ok(options.grid(side)?)).map_err(|e| error(array, e.cause))?;

    let value = |bound: &str| bound.trim().parse().ok().or_else(|| numbers.get(bound.trim()).copied());
    for (low, high) in head.split(['(', ',']).filter_map(|range| range.split_once("..")) {
        if value(low).zip(value(high)).is_some_and(|(low, high)| high.checked_sub(low) != Some(side - 1)) {
            return Err(error(head, format!("the index sets do not fit the array's {side}×{side} cells")));
        }
    }
    let is_size = |name: &str, number: usize| {
        let is_named = name.len() <= 2 || SIZES.iter().any(|word| name.to_lowercase().contains(word));
        let sides = grid.boxes().into_iter().flat_map(|shape| [shape.rows, shape.columns]);
        number == side || (is_named && sides.chain([side * side]).contains(&number))
    };
    if let Some((name, number)) = numbers.iter().find(|(name, number)| !is_size(name, **number)) {
        let cause = format!("the parameter {} is {number}, which is no size of this {side}×{side} grid", quote(name));
        return Err(error(name, cause));
    }
    cells::puzzle(&tokens, &grid, Spacing::Separated, &Options { format: Some(Format::Numbers), ..options.clone() })
}

/// The boxes that parameters such as `box_height` and `box_width` give. An error comes with its parameter.
fn boxes<'a>(numbers: &Numbers<'a>, side: usize, options: &Options) -> Result<Option<BoxShape>, (&'a str, String)> {
    let parts = || numbers.iter().filter(|&(_, &number)| 1 < number && number < side && side.is_multiple_of(number));
    let sides: BTreeSet<usize> = parts().map(|(_, &number)| number).collect();
    let find = |words: [&str; 2], letters: [&str; 2]| {
        let is_it = |name: String| {
            let letter = name.trim_start_matches("box").trim_start_matches("block").trim_start_matches(['b', '_']);
            words.iter().any(|word| name.contains(word)) || letters.contains(&letter)
        };
        parts().find(|(name, _)| is_it(name.to_lowercase())).map(|(_, &number)| number)
    };
    let (rows, columns) = (find(["height", "row"], ["h", "r"]), find(["width", "col"], ["w", "c"]));
    let rows = rows.or(columns.map(|columns| side / columns));
    let shape = rows.map(|rows| BoxShape { rows, columns: columns.unwrap_or(side / rows) });
    match parts().find(|&(_, &number)| number * number != side && sides.contains(&(side / number))) {
        Some((name, _)) if shape.is_none() && options.boxes.is_none() => {
            Err((name, format!("{} may be the boxes' height or their width; say which with --box", quote(name))))
        }
        _ => Ok(shape),
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '|'
}

fn line_of(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

/// The cells within `body`, each with its line and column.
fn tokens<'a>(text: &'a str, body: &'a str) -> Vec<Token<'a>> {
    let first = line_of(text, span(text, body).start);
    let lines = text.split('\n').zip(1..).skip(first - 1).zip(body.split('\n'));
    let of_line = |((line, number), part)| words(part, is_separator).map(move |word| Token::new(number, line, word));
    lines.flat_map(of_line).take(MAX_CELLS + 1).collect()
}

/// Comments and the insides of strings become spaces, so that everything else keeps its place. `<>` is a blank.
fn without_comments(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let opening = |text: &str, at: usize| {
        [("%", "\n"), ("/*", "*/"), ("\"", "\"")].into_iter().find(|(start, _)| text[at..].starts_with(start))
    };
    while let Some((start, (open, close))) =
        text.match_indices(['%', '/', '"']).find_map(|(at, _)| Some((at, opening(text, at)?)))
    {
        let end = text[start + open.len()..].find(close).map_or(text.len(), |at| start + open.len() + at + close.len());
        plain.push_str(&text[..start]);
        plain.extend(text[start..end].chars().map(|c| if c == '\n' || (c == '"' && open == "\"") { c } else { ' ' }));
        text = &text[end..];
    }
    (plain + text).replace("<>", "_ ")
}

/// The labels of an indexed array, as in `[| 1: 2: | 1: 5, 3 | 2: 6, 0 |]`, become spaces.
fn without_indices(text: String) -> String {
    let mut plain = String::with_capacity(text.len());
    for statement in text.split_inclusive(';') {
        let (head, body) = statement.split_at(statement.find("[|").unwrap_or(statement.len()));
        plain.push_str(head);
        for part in body.split_inclusive(':') {
            let label =
                part.strip_suffix(':').map(|rest| rest.trim_end_matches(' ').trim_end_matches(char::is_alphanumeric));
            plain.push_str(label.unwrap_or(part));
            plain.extend(std::iter::repeat_n(' ', part.len() - label.unwrap_or(part).len()));
        }
    }
    plain
}
