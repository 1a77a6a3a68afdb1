//! The JSON of f-puzzles.

mod keys;
mod read_clues;
mod values;
mod write_clues;

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use serde::Deserialize;
use serde_json::Value;

use super::decode::decode;
use super::prose::Unread;
use crate::format::text::quote;
use crate::format::{Options, ReadError};
use crate::model::{BoxShape, Cage, Digit, DigitSet, Extras, Info, MAX_SIDE, Puzzle, Rule};
pub(crate) use keys::{NEGATIVE, RULES};
pub(crate) use values::drop_nulls;
use values::{is_off, number, place, plain};
pub(crate) use write_clues::entries;

/// The fields that cannot change the solution. Fog only hides clues for a while.
#[rustfmt::skip]
const HARMLESS: [&str; 15] = [
    "highlightConflicts", "disabledlogic", "truecandidatesoptions", "successMessage", "msgcorrect", "msgincorrect",
    "msgvalid", "id", "source", "date", "difficulty", "fogofwar", "foglight", "triggereffect", "version",
];
const PROSE: [&str; 5] = ["ruleset", "rules", "description", "notes", "comment"];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// What SudokuPad's metadata may say that matters. The rest of it is about the puzzle's look.
const METADATA: [&str; 9] =
    ["title", "author", "rules", "ruleset", "solution", "antiknight", "antiking", "nonconsecutive", "norowcol"];

#[derive(Deserialize)]
struct FPuzzlesJson {
    #[serde(default)]
    size: Value,
    grid: Vec<Vec<FPuzzlesCell>>,
    #[serde(default)]
    killercage: Vec<CellGroup>,
    #[serde(default)]
    extraregion: Vec<CellGroup>,
    #[serde(default)]
    odd: Vec<Parity>,
    #[serde(default)]
    even: Vec<Parity>,
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct FPuzzlesCell {
    #[serde(default)]
    value: Value,
    given: Option<bool>,
    /// Absent is the default box, and null or -1 is none.
    #[serde(default, deserialize_with = "present")]
    region: Option<Option<u32>>,
    #[serde(rename = "givenPencilMarks")]
    marks: Option<Vec<Digit>>,
}

fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u32>>, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let region = number(&value).filter(|_| value != -1 && value != "-1").transpose();
    region.map(Some).map_err(|error| serde::de::Error::custom(error.cause))
}

#[derive(Deserialize)]
struct CellGroup {
    cells: Vec<String>,
    #[serde(default)]
    value: Value,
}

#[derive(Deserialize)]
struct Parity {
    cell: String,
}

pub(crate) fn parse(text: &str, options: &Options) -> Result<Puzzle, ReadError> {
    let mut document: FPuzzlesJson = decode("f-puzzles", text)?;
    let side = number(&document.size).transpose()?.map_or(document.grid.len(), |size| size as usize);
    if side > MAX_SIDE || document.grid.len() != side || document.grid.iter().any(|row| row.len() != side) {
        return Err(ReadError::new(format!(
            "the f-puzzles grid must have {side} rows of {side} cells, and at most {MAX_SIDE}"
        )));
    }
    document.lift_metadata();
    let mut text = |name: &str| document.rest.remove(name).map(|value| plain(&value)).filter(|text| !text.is_empty());
    let info = Info { name: text("title"), author: text("author"), solution: None };
    let mut unread = Unread { words: PROSE.into_iter().filter_map(text).collect(), ..Unread::default() };
    let solution = document.rest.remove("solution").filter(|_| !options.ignore_prose);
    unread.solution = solution.map(|value| claimed(&value, side)).transpose()?;
    let clues = read_clues::take(&mut document.rest, side)?;
    let (mut rules, mut extras) = document.rules(side, &mut unread.drawings)?;
    let boxes = document.regions(side, &mut rules, &mut extras);
    let grid = options.with_boxes(boxes)?.variant(side, &rules, extras)?.with_clues(clues)?;

    let cells = document.grid.iter().flatten().collect_vec();
    let values: Vec<Digit> = cells.iter().map(|cell| digit(&cell.value)).try_collect()?;
    let givens =
        values.iter().zip(&cells).map(|(&value, cell)| if cell.given == Some(true) { value } else { 0 }).collect_vec();
    unread.has_loose_digits = givens.iter().all(|&given| given == 0) && givens != values;
    let mut puzzle = Puzzle::new(&grid, givens)?;
    let all = DigitSet::up_to(side);
    let own = |cell: &&FPuzzlesCell| {
        cell.marks
            .as_ref()
            .filter(|marks| !marks.is_empty())
            .map_or(all, |marks| all.iter().filter(|digit| marks.contains(digit)).collect())
    };
    let mut marks = cells.iter().map(own).collect_vec();
    for (parities, remainder) in [(&document.odd, 1), (&document.even, 0)] {
        for Parity { cell } in parities {
            let at =
                grid.cell_at(place(cell)?).ok_or_else(|| ReadError::new(format!("{} is off the grid", quote(cell))))?;
            marks[at] = marks[at].iter().filter(|digit| digit % 2 == remainder).collect();
        }
    }
    if marks.iter().any(|&marks| marks != all) {
        puzzle = puzzle.with_marks(marks)?;
    }
    unread.judge(puzzle.with_info(info), options)
}

/// The file's own solution: a list, rows or a string, with anything but a number for a cell that it leaves open.
fn claimed(value: &Value, side: usize) -> Result<Vec<Digit>, ReadError> {
    let cells: Vec<String> = match value {
        Value::Array(items) => items
            .iter()
            .flat_map(|item| item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice))
            .map(plain)
            .collect(),
        Value::String(text) if text.contains(',') => text.split(',').map(String::from).collect(),
        other => plain(other).trim().chars().map(String::from).collect(),
    };
    if !cells.is_empty() && cells.len() != side * side {
        let counts = format!("has {} cells, but its grid has {}", cells.len(), side * side);
        return Err(ReadError::new(format!("the file's solution {counts}; --ignore-prose solves by the rules alone")));
    }
    Ok(cells.iter().map(|cell| cell.trim().parse().unwrap_or(0)).collect())
}

fn digit(value: &Value) -> Result<Digit, ReadError> {
    Ok(number(value).transpose()?.map_or(0, |number| number.min(Digit::MAX.into()) as Digit))
}

impl FPuzzlesJson {
    /// SudokuPad keeps titles, rules and solutions in `metadata`, or in cages with no cells, as `rules: …`.
    fn lift_metadata(&mut self) {
        let mut entries =
            self.rest.remove("metadata").and_then(|own| own.as_object().cloned()).into_iter().flatten().collect_vec();
        if let Some(Value::Array(cages)) = self.rest.get_mut("cage") {
            cages.retain(|cage| {
                let entry = cage["value"].as_str().and_then(|text| text.split_once(": "));
                let is_drawn = cage["cells"].as_array().is_some_and(|cells| !cells.is_empty());
                let entry = entry.filter(|(name, _)| !is_drawn || METADATA.contains(name) || HARMLESS.contains(name));
                entries.extend(entry.map(|(name, value)| (name.to_owned(), value.into())));
                entry.is_none()
            });
        }
        for (name, value) in entries.into_iter().filter(|(name, _)| METADATA.contains(&name.as_str())) {
            let own = self.rest.entry(name).or_default();
            if is_off(own) {
                *own = value;
            }
        }
    }

    fn rules(&mut self, side: usize, drawings: &mut Vec<String>) -> Result<(Vec<Rule>, Extras), ReadError> {
        self.rest.retain(|name, value| !is_off(value) && !HARMLESS.contains(&name.as_str()));
        drawings.extend(DRAWINGS.into_iter().filter_map(|name| self.rest.remove_entry(name)).map(|(name, _)| name));
        let mut is_on = |name: &str| self.rest.remove(name).is_some();
        let mut rules = RULES.into_iter().filter(|(name, _)| is_on(name)).map(|(_, rule)| rule).collect_vec();
        let mut extras = Extras::default();
        match (is_on("diagonal-"), is_on("diagonal+")) {
            (true, true) => rules.push(Rule::Diagonal),
            (true, false) => extras.units.push((0..side).map(|at| (at, at)).collect()),
            (false, true) => extras.units.push((0..side).map(|at| (at, side - 1 - at)).collect()),
            (false, false) => {}
        }
        for name in self
            .rest
            .remove("negative")
            .iter()
            .flat_map(|names| plain(names).split_whitespace().map(String::from).collect_vec())
        {
            let rule = NEGATIVE.iter().find(|(own, _)| *own == name).map(|&(_, rule)| rule);
            rules.push(
                rule.ok_or_else(|| ReadError::new(format!("the negative rule {} is not supported", quote(&name))))?,
            );
        }
        if let Some(name) = self.rest.keys().next() {
            return Err(ReadError::new(format!("{} is a rule that is not supported", quote(name))));
        }
        let places = |group: &CellGroup| group.cells.iter().map(|name| place(name)).collect::<Result<Vec<_>, _>>();
        for group in &self.extraregion {
            extras.units.push(places(group)?);
        }
        for group in &self.killercage {
            // Editors write 0 for a cage with no sum.
            let sum = number(&group.value).transpose()?.filter(|&sum| sum > 0);
            extras.cages.push(Cage { cells: places(group)?, sum });
        }
        Ok((rules, extras))
    }

    /// Regions that are just boxes, or none at all, are read as such. It returns boxes that are not the default.
    fn regions(&self, side: usize, rules: &mut Vec<Rule>, extras: &mut Extras) -> Option<BoxShape> {
        let default = BoxShape::for_side(side).unwrap_or(BoxShape { rows: 1, columns: side });
        let in_box = |shape: BoxShape, row: usize, column: usize| {
            (row / shape.rows * shape.rows + column / shape.columns) as u32 + 1
        };
        let region = |row: usize, column: usize| {
            self.grid[row][column]
                .region
                .map_or(Some(in_box(default, row, column)), |own| own.map(|number| number.saturating_add(1)))
        };
        let is_boxes = |shape: &BoxShape| {
            iproduct!(0..side, 0..side).all(|(row, column)| region(row, column) == Some(in_box(*shape, row, column)))
        };
        match BoxShape::all(side).find(is_boxes) {
            Some(shape) if shape == default && (shape.rows > 1 || side == 1) => {}
            Some(shape) if shape != default => return Some(shape),
            None if iproduct!(0..side, 0..side).any(|(row, column)| region(row, column).is_some()) => {
                extras.regions = (0..side).map(|row| (0..side).map(|column| region(row, column)).collect()).collect();
            }
            _ => rules.push(Rule::Latin),
        }
        None
    }
}
