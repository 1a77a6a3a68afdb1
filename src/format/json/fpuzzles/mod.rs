//! The JSON of f-puzzles.

mod keys;
mod read_clues;
mod values;
mod write;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::decode::decode;
use super::prose::Unread;
use crate::digit;
use crate::format::text::jigsaw::Regions;
use crate::format::text::quote;
use crate::format::{Options, Parsed};
use crate::model::{BoxShape, Cage, Digit, DigitSet, Extras, Info, MAX_SIDE, Puzzle, Rule};
use keys::{NEGATIVE, RULES};
use values::{is_off, number, place, plain};
pub(crate) use write::{entries, write};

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
    let region = if value == -1 || value == "-1" { Ok(None) } else { number(&value) };
    region.map(Some).map_err(serde::de::Error::custom)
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

pub(crate) fn parse(text: &str, options: &Options) -> Parsed<Puzzle> {
    let mut document: FPuzzlesJson = decode("f-puzzles", text)?;
    let side = number(&document.size)?.map_or(document.grid.len(), |size| size as usize);
    if side > MAX_SIDE || document.grid.len() != side || document.grid.iter().any(|row| row.len() != side) {
        return Err(format!("the f-puzzles grid must have {side} rows of {side} cells, and at most {MAX_SIDE}").into());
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
    let values: Vec<Digit> =
        cells.iter().map(|cell| number(&cell.value).map(|own| own.map_or(0, digit::as_read))).try_collect()?;
    let givens =
        values.iter().zip(&cells).map(|(&value, cell)| if cell.given == Some(true) { value } else { 0 }).collect_vec();
    unread.has_loose_digits = givens.iter().all(|&given| given == 0) && givens != values;
    let mut puzzle = Puzzle::new(&grid, givens)?;
    let all = DigitSet::up_to(side);
    let own = |cell: &&FPuzzlesCell| match cell.marks.as_deref() {
        None | Some([]) => all,
        Some(marks) => all.iter().filter(|digit| marks.contains(digit)).collect(),
    };
    let mut marks = cells.iter().map(own).collect_vec();
    for (parities, remainder) in [(&document.odd, 1), (&document.even, 0)] {
        for Parity { cell } in parities {
            let at = grid.cell_at(place(cell)?).ok_or_else(|| format!("{} is off the grid", quote(cell)))?;
            marks[at] = marks[at].iter().filter(|digit| digit % 2 == remainder).collect();
        }
    }
    if marks.iter().any(|&marks| marks != all) {
        puzzle = puzzle.with_marks(marks)?;
    }
    unread.judge(puzzle.with_info(info), options)
}

/// The file's own solution: a list, rows or a string, with anything but a number for a cell that it leaves open.
fn claimed(value: &Value, side: usize) -> Parsed<Vec<Digit>> {
    let row = |item: &Value| item.as_array().map_or_else(|| vec![plain(item)], |row| row.iter().map(plain).collect());
    let cells: Vec<String> = match value {
        Value::Array(items) => items.iter().flat_map(row).collect(),
        Value::String(text) if text.contains(',') => text.split(',').map(String::from).collect(),
        other => plain(other).trim().chars().map(String::from).collect(),
    };
    if !cells.is_empty() && cells.len() != side * side {
        let counts = format!("has {} cells, but its grid has {}", cells.len(), side * side);
        return Err(format!("the file's solution {counts}; --ignore-prose solves by the rules alone").into());
    }
    Ok(cells.iter().map(|cell| cell.trim().parse().unwrap_or(0)).collect())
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

    fn rules(&mut self, side: usize, drawings: &mut Vec<String>) -> Parsed<(Vec<Rule>, Extras)> {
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
        for name in plain(&self.rest.remove("negative").unwrap_or_default()).split_whitespace() {
            let rule = NEGATIVE.iter().find(|(own, _)| *own == name).map(|&(_, rule)| rule);
            rules.push(rule.ok_or_else(|| format!("the negative rule {} is not supported", quote(name)))?);
        }
        if let Some(name) = self.rest.keys().next() {
            return Err(format!("{} is a rule that is not supported", quote(name)).into());
        }
        let places = |group: &CellGroup| group.cells.iter().map(|name| place(name)).collect::<Result<Vec<_>, _>>();
        for group in &self.extraregion {
            extras.units.push(places(group)?);
        }
        for group in &self.killercage {
            // Editors write 0 for a cage with no sum.
            let sum = number(&group.value)?.filter(|&sum| sum > 0);
            extras.cages.push(Cage { cells: places(group)?, sum });
        }
        Ok((rules, extras))
    }

    /// Regions that are just boxes, or none at all, are read as such. It returns boxes that are not the default.
    fn regions(&self, side: usize, rules: &mut Vec<Rule>, extras: &mut Extras) -> Option<BoxShape> {
        let default = BoxShape::for_side(side).unwrap_or(BoxShape { rows: 1, columns: side });
        let boxes = |BoxShape { rows, columns }| -> Regions {
            let number = |row: usize, column: usize| Some((row / rows * rows + column / columns) as u32 + 1);
            (0..side).map(|row| (0..side).map(|column| number(row, column)).collect()).collect()
        };
        let mut regions = boxes(default);
        for (region, cell) in regions.iter_mut().flatten().zip(self.grid.iter().flatten()) {
            *region = cell.region.map_or(*region, |own| own.map(|number| number.saturating_add(1)));
        }
        match BoxShape::all(side).find(|&shape| boxes(shape) == regions) {
            Some(shape) if shape == default && (shape.rows > 1 || side == 1) => {}
            Some(shape) if shape != default => return Some(shape),
            None if regions.iter().flatten().any(Option::is_some) => extras.regions = regions,
            _ => rules.push(Rule::Latin),
        }
        None
    }
}
