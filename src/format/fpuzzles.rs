//! The JSON of f-puzzles, and the links that carry it in lz-string Base64.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use serde::Deserialize;
use serde_json::Value;

use super::objects::placed;
use super::text::quote;
use super::{Options, ReadError};
use crate::model::{BoxShape, Cage, Digit, DigitSet, Extras, Info, MAX_SIDE, Place, Puzzle, Rule};

/// The text can grow with the square of the link's length, so a longer one is refused unread.
const LONGEST_LINK: usize = 20_000;
pub(super) const RULES: [(&str, Rule); 3] =
    [("antiknight", Rule::AntiKnight), ("antiking", Rule::AntiKing), ("disjointgroups", Rule::DisjointGroups)];
/// The fields that are no rule, and no drawing that might stand for one.
const HARMLESS: [&str; 5] = ["ruleset", "solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions"];

#[derive(Deserialize)]
struct Document {
    size: Option<usize>,
    grid: Vec<Vec<Cell>>,
    title: Option<String>,
    author: Option<String>,
    #[serde(default)]
    killercage: Vec<Group>,
    #[serde(default)]
    extraregion: Vec<Group>,
    #[serde(default)]
    odd: Vec<Parity>,
    #[serde(default)]
    even: Vec<Parity>,
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(default)]
    value: Value,
    #[serde(default)]
    given: bool,
    /// Absent is the default box, and null is none.
    #[serde(default, deserialize_with = "present")]
    region: Option<Option<u16>>,
    #[serde(rename = "givenPencilMarks")]
    marks: Option<Vec<Digit>>,
}

fn present<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u16>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

#[derive(Deserialize)]
struct Group {
    cells: Vec<String>,
    #[serde(default)]
    value: Value,
}

#[derive(Deserialize)]
struct Parity {
    cell: String,
}

/// The Base64 of a link, or of a bare string. Every such JSON starts with `{"`, which is `N4I`.
fn payload(line: &str) -> Option<&str> {
    let line = line.trim().trim_matches(['"', '<', '>']);
    let tagged = ["load=", "fpuzzles"]
        .iter()
        .find_map(|tag| line.rsplit_once(tag).filter(|(_, rest)| *tag == "load=" || rest.starts_with("N4I")));
    let data = tagged
        .filter(|(address, _)| !address.contains(char::is_whitespace))
        .map(|(_, rest)| rest)
        .or(Some(line).filter(|line| line.starts_with("N4Ig")))?;
    data.split(['&', '#']).next()
}

pub(super) fn is_link(line: &str) -> bool {
    payload(line).is_some()
}

pub(super) fn parse_link(line: &str, options: &Options) -> Result<Puzzle, ReadError> {
    // Forms and mail turn the pluses into spaces.
    let data =
        percent_encoding::percent_decode_str(payload(line).unwrap_or_default()).decode_utf8_lossy().replace(' ', "+");
    if data.len() > LONGEST_LINK {
        return Err(ReadError::new(format!(
            "the link is longer than the limit of {LONGEST_LINK} characters; use its JSON"
        )));
    }
    let text = lz_str::decompress_from_base64(&data)
        .map(|units| String::from_utf16_lossy(&units))
        .filter(|text| text.ends_with('}'));
    let text = text.ok_or_else(|| ReadError::new("the f-puzzles link is cut short or damaged"))?;
    parse(1, &text, options).map_err(|error| ReadError::new(error.cause))
}

pub(super) fn parse(first_line: usize, text: &str, options: &Options) -> Result<Puzzle, ReadError> {
    let mut document: Document = serde_json::from_str(text).map_err(|error| placed("f-puzzles", first_line, &error))?;
    let side = document.size.unwrap_or(document.grid.len());
    if side > MAX_SIDE || document.grid.len() != side || document.grid.iter().any(|row| row.len() != side) {
        return Err(ReadError::new(format!(
            "the f-puzzles grid must have {side} rows of {side} cells, and at most {MAX_SIDE}"
        )));
    }
    let (mut rules, mut extras) = document.rules(side)?;
    let mut options = options.clone();
    document.regions(side, &mut options.boxes, &mut rules, &mut extras);
    let grid = options.variant(side, &rules, extras)?;

    let cells = document.grid.iter().flatten().collect_vec();
    let given = |cell: &&Cell| {
        Ok(number(&cell.value)
            .transpose()?
            .filter(|_| cell.given)
            .map_or(0, |given| given.min(Digit::MAX.into()) as Digit))
    };
    let mut puzzle = Puzzle::new(&grid, cells.iter().map(given).collect::<Result<_, ReadError>>()?)?;
    let all = DigitSet::up_to(side);
    let own = |cell: &&Cell| {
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
    let [name, author] = [document.title, document.author].map(|text| text.filter(|text| !text.is_empty()));
    Ok(puzzle.with_info(Info { name, author, solution: None }))
}

/// A number or a string of one; `None` if there is nothing.
fn number(value: &Value) -> Option<Result<u32, ReadError>> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
    (!value.is_null() && !text.is_empty())
        .then(|| text.parse().map_err(|_| ReadError::new(format!("the value {} is not a whole number", quote(&text)))))
}

fn place(name: &str) -> Result<Place, ReadError> {
    let index = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
    let parts = name.strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    parts
        .and_then(|(row, column)| index(row).zip(index(column)))
        .ok_or_else(|| ReadError::new(format!("{} is not a cell such as R1C1", quote(name))))
}

impl Document {
    fn rules(&mut self, side: usize) -> Result<(Vec<Rule>, Extras), ReadError> {
        let is_off = |value: &Value| value.is_null() || value == false || value.as_array().is_some_and(Vec::is_empty);
        self.rest.retain(|name, value| !is_off(value) && !HARMLESS.contains(&name.as_str()));
        let mut is_on = |name: &str| self.rest.remove(name).is_some();
        let mut rules = RULES.into_iter().filter(|(name, _)| is_on(name)).map(|(_, rule)| rule).collect_vec();
        let mut extras = Extras::default();
        match (is_on("diagonal-"), is_on("diagonal+")) {
            (true, true) => rules.push(Rule::Diagonal),
            (true, false) => extras.units.push((0..side).map(|at| (at, at)).collect()),
            (false, true) => extras.units.push((0..side).map(|at| (at, side - 1 - at)).collect()),
            (false, false) => {}
        }
        if let Some(name) = self.rest.keys().next() {
            let is_drawing = ["line", "circle", "rectangle", "text", "cage"].contains(&name.as_str());
            let why = if is_drawing {
                "is a drawing that may stand for a rule; remove it if it does not"
            } else {
                "is a rule that is not supported"
            };
            return Err(ReadError::new(format!("{} {why}", quote(name))));
        }
        let places = |group: &Group| group.cells.iter().map(|name| place(name)).collect::<Result<Vec<_>, _>>();
        for group in &self.extraregion {
            extras.units.push(places(group)?);
        }
        for group in &self.killercage {
            extras.cages.push(Cage { cells: places(group)?, sum: number(&group.value).transpose()? });
        }
        Ok((rules, extras))
    }

    /// Regions that are just boxes, or none at all, are read as such.
    fn regions(&self, side: usize, boxes: &mut Option<BoxShape>, rules: &mut Vec<Rule>, extras: &mut Extras) {
        let default = BoxShape::for_side(side).unwrap_or(BoxShape { rows: 1, columns: side });
        let in_box = |shape: BoxShape, row: usize, column: usize| {
            (row / shape.rows * shape.rows + column / shape.columns) as u32 + 1
        };
        let region = |row: usize, column: usize| {
            self.grid[row][column]
                .region
                .map_or(Some(in_box(default, row, column)), |own| own.map(|number| u32::from(number) + 1))
        };
        let is_boxes = |shape: &BoxShape| {
            iproduct!(0..side, 0..side).all(|(row, column)| region(row, column) == Some(in_box(*shape, row, column)))
        };
        let shapes =
            (1..=side).filter(|&rows| side.is_multiple_of(rows)).map(|rows| BoxShape { rows, columns: side / rows });
        match shapes.into_iter().find(is_boxes) {
            Some(shape) if shape == default && (shape.rows > 1 || side == 1) => {}
            Some(shape) if shape != default => *boxes = Some(shape),
            None if iproduct!(0..side, 0..side).any(|(row, column)| region(row, column).is_some()) => {
                extras.regions = (0..side).map(|row| (0..side).map(|column| region(row, column)).collect()).collect();
            }
            _ => rules.push(Rule::Latin),
        }
    }
}
