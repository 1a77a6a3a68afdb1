//! Puzzle JSON: one object, one a line, or an array of them.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::source::Source;
use super::text::is_padding;
use super::{Options, ReadError, model};
use crate::model::{BoxShape, Digit, Grid, Info, MAX_SIDE, Puzzle};

const VERSION: u64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u64>,
    size: Option<Whole>,
    grid: Option<Vec<Vec<Option<Whole>>>>,
    candidates: Option<Vec<Vec<Vec<Whole>>>>,
    #[serde(rename = "box")]
    boxes: Option<[Whole; 2]>,
    rules: Option<Vec<String>>,
    name: Option<String>,
    author: Option<String>,
    alphabet: Option<String>,
    solution: Option<Vec<Vec<Whole>>>,
}

/// A digit, blank or size. Data frames write 5 as `5.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(Digit);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let fits = number.fract() == 0.0 && (0.0..=MAX_SIDE as f64).contains(&number);
        fits.then_some(Whole(number as Digit))
            .ok_or_else(|| format!("{number:?} is not 0 or a whole number from 1 to {MAX_SIDE}"))
    }
}

/// What is looked at first, because it may be why the rest makes no sense.
#[derive(Deserialize)]
struct Preamble {
    version: Option<u64>,
    regions: Option<IgnoredAny>,
    subgrids: Option<IgnoredAny>,
    units: Option<IgnoredAny>,
    cages: Option<IgnoredAny>,
    variables: Option<IgnoredAny>,
}

/// Appends the next object to `out` and returns its first line. `None` is the end, and
/// `Some(None)` a line with no object.
pub(super) fn read(source: &mut Source, out: &mut String) -> Option<Option<Result<usize, ReadError>>> {
    let mut line = String::new();
    let first = source.take(&mut line)?;
    let is_between = |c: char| c.is_whitespace() || "[],\u{feff}".contains(c);
    let object = line.trim_start_matches(is_between);
    if is_padding(object) || object.starts_with("```") {
        return Some(None);
    }
    if !object.starts_with('{') {
        return Some(Some(Err(ReadError::new("expected a JSON object, which starts with {").on(first))));
    }
    let (start, mut depth, mut number) = (out.len(), 0, first);
    loop {
        let (mut in_string, mut escaped) = (false, false);
        for (at, c) in line.char_indices() {
            out.push(if !in_string && (c.is_whitespace() || (depth == 0 && c != '{')) { ' ' } else { c });
            match c {
                _ if std::mem::take(&mut escaped) => {}
                '\\' => escaped = in_string,
                '"' => in_string = !in_string,
                '{' if !in_string => depth += 1,
                '}' if !in_string => depth -= 1,
                _ => {}
            }
            if depth == 0 && c == '}' {
                if !line[at + 1..].trim_start_matches(is_between).is_empty() {
                    source.put_back(number, line.split_off(at + 1));
                }
                return Some(Some(Ok(first)));
            }
        }
        line.clear();
        let Some(next) = source.take(&mut line) else { return Some(Some(Ok(first))) };
        // A broken object must not swallow the ones after it.
        if line.starts_with('{') {
            source.put_back(next, line);
            return Some(Some(Ok(first)));
        }
        if out.len() - start > source.limit() {
            out.truncate(start);
            while source.peek(0).is_some_and(|line| !line.raw.starts_with('{')) {
                source.skip(1);
            }
            return Some(Some(Err(source.too_long().on(first))));
        }
        if line.trim_start().starts_with('#') {
            line.clear();
        }
        out.extend(std::iter::repeat_n('\n', next - number));
        number = next;
    }
}

pub(super) fn parse(first_line: usize, text: &str, options: &Options) -> Result<Puzzle, ReadError> {
    let placed = |error| placed("puzzle", first_line, &error);
    let read = || {
        if serde_json::from_str::<Preamble>(text).map_err(placed)?.names_variables()? {
            return serde_json::from_str::<model::Document>(text).map_err(placed)?.puzzle(options);
        }
        serde_json::from_str::<Document>(text).map_err(placed)?.puzzle(options)
    };
    read().map_err(|error| error.on(first_line))
}

/// What serde says, without its place.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).chars().take(300).collect()
}

/// The error in an object that began on `first_line`.
pub(super) fn placed(what: &str, first_line: usize, error: &serde_json::Error) -> ReadError {
    let line = first_line + error.line().saturating_sub(1);
    ReadError::new(format!("bad {what} JSON: {}", cause(error))).at(line, error.column().max(1))
}

/// A puzzle's JSON. A grid reads back as the same puzzle, and a model with its variables sorted by name.
pub fn write(puzzle: &Puzzle) -> Value {
    let Some(grid) = puzzle.layout().grid() else { return model::write(puzzle) };
    let (side, info) = (grid.side(), puzzle.info().cloned().unwrap_or_default());
    let mut fields = json!({
        "version": VERSION,
        "size": side,
        "grid": puzzle.givens().chunks(side).collect_vec(),
        "candidates": puzzle.marks().map(|marks| marks.chunks(side).collect_vec()),
        "box": grid.boxes().map(|shape| [shape.rows, shape.columns]),
        "rules": (!grid.rules().is_empty()).then(|| grid.rules().iter().map(ToString::to_string).collect_vec()),
        "name": info.name,
        "author": info.author,
        "alphabet": (!puzzle.alphabet().is_standard()).then(|| puzzle.alphabet().to_string()),
        "solution": info.solution.as_ref().map(|digits| digits.chunks(side).collect_vec()),
    });
    fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    fields
}

impl Preamble {
    fn names_variables(self) -> Result<bool, ReadError> {
        if let Some(version) = self.version.filter(|&version| version != VERSION) {
            return Err(ReadError::new(format!(
                "this is puzzle JSON version {version}; this release reads version {VERSION}"
            )));
        }
        let Preamble { regions, subgrids, units, cages, variables, .. } = self;
        let fields = [("regions", regions), ("subgrids", subgrids), ("units", units), ("cages", cages)];
        match fields.iter().find(|(_, field)| field.is_some()) {
            Some((name, _)) => Err(ReadError::new(format!("puzzles with \"{name}\" are not supported"))),
            None => Ok(variables.is_some()),
        }
    }
}

impl Document {
    fn puzzle(self, options: &Options) -> Result<Puzzle, ReadError> {
        let rows = self.grid.as_ref().map(Vec::len).or(self.candidates.as_ref().map(Vec::len));
        let rows = rows.ok_or_else(|| ReadError::new("the puzzle has neither \"grid\" nor \"candidates\""))?;
        let side = self.size.map_or(rows, |size| size.0.into());

        let mut rules = options.rules.clone();
        for name in self.rules.unwrap_or_default() {
            rules.push(name.parse()?);
        }
        let boxes = self.boxes.map(|[rows, columns]| BoxShape { rows: rows.0.into(), columns: columns.0.into() });
        if let Some((own, asked)) = boxes.zip(options.boxes).filter(|(own, asked)| own != asked) {
            return Err(ReadError::new(format!("the puzzle has {own} boxes, but --box says {asked}")));
        }
        let grid = Grid::new(side, boxes.or(options.boxes), &rules)?;

        let givens = match self.grid {
            Some(rows) => square("grid", rows, side)?.into_iter().map(|cell| Some(cell?.0)).collect(),
            None => Some(vec![0; side * side]),
        };
        let givens =
            givens.ok_or_else(|| ReadError::new("null, for no cell, is not supported in \"grid\"; a blank is 0"))?;
        let mut puzzle = Puzzle::new(&grid, givens)?;
        if let Some(rows) = self.candidates {
            let cells = square("candidates", rows, side)?;
            let is_foreign = |&Whole(digit): &Whole| digit == 0 || usize::from(digit) > side;
            if let Some(cell) = cells.iter().position(|digits| digits.iter().any(is_foreign)) {
                let cell = puzzle.layout().cell_name(cell);
                return Err(ReadError::new(format!("{cell} has a candidate that is not from 1 to {side}")));
            }
            puzzle =
                puzzle.with_marks(cells.iter().map(|digits| digits.iter().map(|digit| digit.0).collect()).collect())?;
        }
        if let Some(alphabet) = self.alphabet.map(|text| text.parse()).transpose()?.or(options.alphabet.clone()) {
            puzzle = puzzle.with_alphabet(alphabet)?;
        }
        Ok(puzzle.with_info(Info {
            name: self.name,
            author: self.author,
            solution: self.solution.map(|rows| rows.iter().flatten().map(|digit| digit.0).collect()),
        }))
    }
}

/// The cells of a field that must have `side` rows of `side`.
fn square<T>(field: &str, rows: Vec<Vec<T>>, side: usize) -> Result<Vec<T>, ReadError> {
    if rows.len() != side {
        return Err(ReadError::new(format!("\"{field}\" has {} rows, but the size is {side}", rows.len())));
    }
    if let Some(row) = rows.iter().position(|row| row.len() != side) {
        let cells = rows[row].len();
        return Err(ReadError::new(format!(
            "row {} of \"{field}\" has {cells} cells, but the size is {side}",
            row + 1
        )));
    }
    Ok(rows.into_iter().flatten().collect())
}
