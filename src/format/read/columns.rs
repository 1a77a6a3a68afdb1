//! What the columns of a table are for.

use csv::StringRecord;
use itertools::Itertools;

use crate::format::Options;
use crate::format::line::link;
use crate::format::text::jigsaw::{self, Regions};
use crate::format::text::{characters, holds_puzzle, quote, spreadsheet};
use crate::model::BoxShape;

/// The names of each column that is read, the likeliest first.
const PUZZLE: [&str; 10] =
    ["puzzle", "puzzles", "quizzes", "quiz", "question", "sudoku", "grid", "board", "givens", "link"];
const NAME: [&str; 7] = ["name", "title", "puzzle name", "id", "puzzle id", "no", "#"];
const LAYOUT: [&str; 6] = ["regions", "region", "layout", "jigsaw", "shape", "boxes"];
/// Columns that state a rule, unless they hold one of the words after them.
const RULES: [&str; 4] = ["rules", "constraints", "cages", "variant"];
const NO_RULES: [&str; 8] = ["", "classic", "standard", "normal", "regular", "sudoku", "none", "[]"];
/// Columns that state a rule only if they have one of the words after them, or boxes that are not the default.
const KINDS: [&str; 4] = ["type", "kind", "box", "boxes"];
const VARIANTS: [&str; 9] = ["x", "diagonal", "windoku", "hyper", "knight", "king", "disjoint", "killer", "latin"];

pub(crate) struct Columns {
    header: Vec<String>,
    pub puzzle: usize,
    name: Option<usize>,
    layout: Option<usize>,
    rules: Vec<usize>,
}

fn plain(name: &str) -> String {
    name.trim_matches([' ', '"', '*']).replace('_', " ").to_lowercase()
}

pub(crate) fn names_puzzles(name: &str) -> bool {
    name.len() < 16 && PUZZLE.contains(&&*plain(name))
}

#[inline]
pub(crate) fn field(record: &StringRecord, column: usize) -> &str {
    record.get(column).unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || c == '"')
}

fn regions(field: &str) -> Option<Regions> {
    jigsaw::regions(characters(field).filter(|label| label.contains(char::is_alphanumeric)))
}

/// Whether the field has digits that were meant for a grid, whatever has become of them.
fn has_cells(field: &str) -> bool {
    holds_puzzle(field) || spreadsheet::damage(field).is_some()
}

impl Columns {
    /// The columns that a header names, if `sample` has a puzzle in one of them. With none, the names decide.
    pub fn new(header: &StringRecord, sample: Option<&StringRecord>) -> Option<Columns> {
        let header = header.iter().map(plain).collect_vec();
        let named =
            |names: &'static [&str]| names.iter().flat_map(|name| header.iter().positions(move |own| own == name));
        let having =
            |test: fn(&str) -> bool| move |&column: &usize| sample.is_none_or(|record| test(field(record, column)));
        let is_puzzle = |field: &str| has_cells(field) || link::is_packed(field) || field.contains("bd=");
        // A link may have rules that the digits beside it lack.
        let puzzle = named(&PUZZLE).find(having(link::is_packed)).or_else(|| named(&PUZZLE).find(having(is_puzzle)))?;
        let mut layouts = sample.into_iter().flatten().positions(|field| regions(field).is_some());
        let layout = layouts.find(|&column| column != puzzle).or(named(&LAYOUT).next());
        let (name, rules) = (named(&NAME).next(), named(&RULES).chain(named(&KINDS)).collect());
        Some(Columns { header, puzzle, name, layout, rules })
    }

    pub fn len(&self) -> usize {
        self.header.len()
    }

    #[inline]
    pub fn name<'a>(&self, record: &'a StringRecord) -> &'a str {
        let name = self.name.and_then(|column| record.get(column)).unwrap_or_default().trim();
        // An apostrophe keeps a spreadsheet from running a name as a formula.
        name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(name)
    }

    /// The record's jigsaw layout. It is an error if a column states some other rule, which would be lost.
    #[inline]
    pub fn regions(&self, record: &StringRecord, options: &Options) -> Result<Option<Regions>, String> {
        let refuse = |column: usize, why: &str| {
            Err(format!("the column {} has {}, {why}", self.header[column], quote(field(record, column))))
        };
        let is_rule = |&&column: &&usize| !options.ignore_prose && self.has_rule(record, column, options);
        if let Some(&column) = self.rules.iter().find(is_rule) {
            return refuse(column, "which may be a rule; --ignore-prose reads the puzzle without it");
        }
        let Some(column) = self.layout.filter(|&column| column < self.len()) else { return Ok(None) };
        let text = field(record, column);
        match regions(text) {
            None if has_cells(text) => refuse(column, "which is no jigsaw layout"),
            regions => Ok(regions),
        }
    }

    fn has_rule(&self, record: &StringRecord, column: usize, options: &Options) -> bool {
        let text = field(record, column).to_lowercase();
        if RULES.contains(&&*self.header[column]) {
            return !NO_RULES.contains(&&*text);
        }
        let is_unusual =
            |shape: BoxShape| Some(shape) != options.boxes.or(BoxShape::for_side(shape.rows * shape.columns));
        text.parse().map_or_else(|_| text.split([' ', '-', '_']).any(|word| VARIANTS.contains(&word)), is_unusual)
    }
}
