//! Puzzle JSON.

pub(super) mod decode;
pub(super) mod fpuzzles;
pub(super) mod model;
pub(super) mod prose;
mod rows;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use crate::digit;
use crate::format::{Options, Parsed};
use crate::model::json::{Large, PlaceJson, Whole};
use crate::model::{BoxShape, Cage, Clue, ClueKind, Digit, DigitSet, Extras, Grid, Info, MAX_SIDE, Place, Puzzle};
use decode::{cause, decode};
use rows::Rows;

const VERSION: u32 = 1;

type Small = Whole<{ MAX_SIDE as u32 }>;

fn digits(numbers: impl IntoIterator<Item = Small>) -> Vec<Digit> {
    let mut digits = Vec::with_capacity(81);
    numbers.into_iter().for_each(|number| digits.push(digit::as_read(number.0)));
    digits
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GridJson {
    version: Option<Large>,
    size: Option<Small>,
    grid: Option<Rows<Small>>,
    candidates: Option<Rows<Vec<Small>>>,
    #[serde(rename = "box")]
    boxes: Option<[Small; 2]>,
    rules: Option<Vec<String>>,
    regions: Option<Rows<Large>>,
    subgrids: Option<Vec<PlaceJson>>,
    units: Option<Vec<Vec<PlaceJson>>>,
    cages: Option<Vec<CageJson>>,
    constraints: Option<Vec<Map<String, Value>>>,
    name: Option<String>,
    author: Option<String>,
    alphabet: Option<String>,
    solution: Option<Rows<Small>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CageJson {
    #[serde(with = "crate::model::json::places")]
    cells: Vec<Place>,
    sum: Option<Large>,
}

/// What is looked at first, because it may be why the rest makes no sense.
#[derive(Deserialize)]
struct Preamble<'a> {
    version: Option<Large>,
    variables: Option<IgnoredAny>,
    #[serde(borrow)]
    grid: Option<&'a RawValue>,
}

/// Lines and columns in an error count from the start of `text`.
pub(crate) fn parse(text: &str, options: &Options) -> Parsed<Puzzle> {
    // The usual puzzle is read in one pass. Whatever that cannot take is looked at again, for its kind or its error.
    if let Ok(grid) = serde_json::from_str::<GridJson>(text)
        && grid.version.is_none_or(|version| version.0 == VERSION)
    {
        return grid.puzzle(options);
    }
    match decode::<Preamble>("puzzle", text)? {
        Preamble { version: Some(Whole(version)), .. } if version != VERSION => {
            Err(format!("this is puzzle JSON version {version}; this release reads version {VERSION}").into())
        }
        Preamble { variables: Some(_), .. } => decode::<model::ModelJson>("puzzle", text)?.puzzle(options),
        Preamble { grid: Some(grid), .. } if grid.get().contains('{') => fpuzzles::parse(text, options),
        _ => decode::<GridJson>("puzzle", text)?.puzzle(options),
    }
}

/// A puzzle's JSON. A grid reads back as the same puzzle, and a model with its variables sorted by name.
pub fn write(puzzle: &Puzzle) -> Value {
    let Some(grid) = puzzle.layout().grid() else { return model::write(puzzle) };
    let (Extras { regions, subgrids, units, cages }, info) =
        (grid.extras(), puzzle.info().cloned().unwrap_or_default());
    let positions = |places: &Vec<Place>| places.iter().map(|&(row, column)| [row + 1, column + 1]).collect_vec();
    let cage = |Cage { cells, sum }: &Cage| {
        sum.map_or(json!({"cells": positions(cells)}), |sum| json!({"cells": positions(cells), "sum": sum}))
    };
    let mut fields = json!({
        "version": VERSION,
        "size": grid.side(),
        "grid": grid.arrange(puzzle.givens()),
        "candidates": puzzle.marks().map(|marks| grid.arrange(marks)),
        "box": grid.boxes().map(|shape| [shape.rows, shape.columns]),
        "rules": grid.rules().iter().map(ToString::to_string).collect_vec(),
        "regions": regions,
        "subgrids": positions(subgrids),
        "units": units.iter().map(positions).collect_vec(),
        "cages": cages.iter().map(cage).collect_vec(),
        "constraints": grid.clues(),
        "name": info.name,
        "author": info.author,
        "alphabet": (!puzzle.alphabet().is_standard()).then(|| puzzle.alphabet().to_string()),
        "solution": info.solution.as_ref().map(|digits| grid.arrange(digits)),
    });
    let says_something = |value: &Value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty());
    fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| says_something(value)));
    fields
}

impl GridJson {
    fn puzzle(mut self, options: &Options) -> Parsed<Puzzle> {
        let grid = self.geometry(options)?;
        let givens = self.grid.map(|rows| rows.cells("grid", &grid)).transpose()?;
        let mut puzzle = Puzzle::new(&grid, givens.map_or_else(|| vec![0; grid.cells()], digits))?;
        if let Some(rows) = self.candidates {
            let cells = rows.cells("candidates", &grid)?.map(digits).collect_vec();
            let all = DigitSet::up_to(grid.side());
            if let Some(cell) = cells.iter().position(|digits| !digits.iter().all(|&digit| all.contains(digit))) {
                let (cell, side) = (puzzle.layout().cell_name(cell), grid.side());
                return Err(format!("{cell} has a candidate that is not from 1 to {side}").into());
            }
            puzzle = puzzle.with_marks(cells.into_iter().map(DigitSet::from_iter).collect())?;
        }
        if let Some(alphabet) = self.alphabet.map(|text| text.parse()).transpose()?.or(options.alphabet.clone()) {
            puzzle = puzzle.with_alphabet(alphabet)?;
        }
        let solution = self.solution.map(|rows| digits(rows.items.into_iter().flatten()));
        Ok(puzzle.with_info(Info { name: self.name, author: self.author, solution }))
    }

    fn geometry(&mut self, options: &Options) -> Parsed<Grid> {
        let places = |positions: Vec<PlaceJson>| positions.into_iter().map(|position| position.0).collect_vec();
        let numbers = |Rows { items, lengths }: Rows<Large>| {
            let mut numbers = items.into_iter().map(|number| Some(number?.0));
            lengths.into_iter().map(|length| numbers.by_ref().take(length).collect()).collect()
        };
        let cage = |CageJson { cells, sum }| Cage { cells, sum: sum.map(|sum| sum.0) };
        let extras = Extras {
            regions: self.regions.take().map(numbers).unwrap_or_default(),
            subgrids: places(self.subgrids.take().unwrap_or_default()),
            units: self.units.take().into_iter().flatten().map(places).collect(),
            cages: self.cages.take().into_iter().flatten().map(cage).collect(),
        };
        let clue = |(fields, number): (_, usize)| {
            let mut fields = Value::Object(fields);
            let kind = fields["kind"].as_str().and_then(|kind| kind.parse::<ClueKind>().ok());
            let kind = kind.map_or(String::new(), |kind| format!(" ({kind})"));
            make_whole(&mut fields);
            Clue::deserialize(fields).map_err(|error| format!("constraint {number}{kind}: {}", cause(&error)))
        };
        let clues: Vec<_> = self.constraints.take().into_iter().flatten().zip(1..).map(clue).try_collect()?;
        let rows = self
            .grid
            .as_ref()
            .map(|rows| rows.lengths.len())
            .or(self.candidates.as_ref().map(|rows| rows.lengths.len()));
        let side = match (self.size, rows) {
            (_, None) if extras == Extras::default() && clues.is_empty() => {
                return Err("the puzzle has neither \"grid\" nor \"candidates\"".into());
            }
            (Some(size), _) => size.0 as usize,
            (None, Some(rows)) if extras.subgrids.is_empty() => rows,
            (None, _) => return Err("the puzzle needs \"size\", its number of digits".into()),
        };
        let rules: Vec<_> = self.rules.iter().flatten().map(|name| name.parse()).try_collect()?;
        let boxes = self.boxes.map(|[rows, columns]| BoxShape { rows: rows.0 as usize, columns: columns.0 as usize });
        Ok(options.with_boxes(boxes)?.variant(side, &rules, extras)?.with_clues(clues)?)
    }
}

/// Data frames write 5 as `5.0`.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|own| own.fract() == 0.0 && own.abs() < 1e15);
            whole.into_iter().for_each(|own| *value = (own as i64).into())
        }
        _ => {}
    }
}
