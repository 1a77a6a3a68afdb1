//! Puzzle JSON with no grid: `variables` and `alldifferent`.

use std::fmt;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use crate::format::{Options, Parsed};
use crate::model::{DigitSet, Info, Layout, Model, Puzzle};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModelJson {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    variables: Variables,
    #[serde(default)]
    alldifferent: Vec<Vec<String>>,
    name: Option<String>,
    author: Option<String>,
    #[serde(rename = "solution")]
    _solution: Option<IgnoredAny>,
}

/// In the order written, and with any repeated name, which a map would hide.
struct Variables(Vec<(String, Vec<i64>)>);

impl<'de> Deserialize<'de> for Variables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Variables(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Variables {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object that gives each variable a list of whole numbers")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl ModelJson {
    pub fn puzzle(self, options: &Options) -> Parsed<Puzzle> {
        if !options.rules.is_empty() || options.boxes.is_some() {
            return Err("--rules and --box need a grid, and this is a model".into());
        }
        let mut model = Model::new();
        for (name, values) in self.variables.0 {
            model.variable(name, values);
        }
        for names in self.alldifferent {
            model.all_different(names);
        }
        Ok(model.build()?.with_info(Info { name: self.name, author: self.author, solution: None }))
    }
}

/// One item for each cell, which serialises as rows for a grid, with null for no cell, and keyed by name for a model.
#[derive(Clone, Debug)]
pub struct ByCell<'a, T> {
    /// Whose cells they are.
    pub(crate) layout: &'a Layout,
    /// The items.
    pub(crate) items: Vec<T>,
}

impl<'a> ByCell<'a, Vec<i64>> {
    /// Each cell's digits, or each variable's values.
    pub fn candidates(layout: &'a Layout, candidates: &[DigitSet]) -> Self {
        let values =
            |(cell, digits): (usize, &DigitSet)| digits.iter().map(|digit| layout.value(cell, digit)).collect();
        ByCell { layout, items: candidates.iter().enumerate().map(values).collect() }
    }
}

impl<T: Serialize> Serialize for ByCell<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.layout.grid() {
            Some(grid) => serializer.collect_seq(grid.arrange(&self.items)),
            None => serializer
                .collect_map(self.items.iter().enumerate().map(|(cell, item)| (self.layout.cell_name(cell), item))),
        }
    }
}

pub(crate) fn write(puzzle: &Puzzle) -> Value {
    let layout = puzzle.layout();
    let domains: Vec<_> = (0..layout.cells()).map(|cell| puzzle.domain(cell)).collect();
    let names = |unit: &crate::model::Unit| unit.cells.iter().map(|&cell| layout.cell_name(cell)).collect::<Vec<_>>();
    json!({"variables": ByCell::candidates(layout, &domains), "alldifferent": layout.units().iter().map(names).collect::<Vec<_>>()})
}

/// A cell as `{"row", "col"}`, or a model's variable as `{"variable"}`.
pub fn cell_json(layout: &Layout, cell: usize) -> Value {
    match layout.grid().map(|grid| grid.place(cell)) {
        Some((row, column)) => json!({"row": row + 1, "col": column + 1}),
        None => json!({"variable": layout.cell_name(cell)}),
    }
}

/// As [`cell_json`], with one more field, such as its digit.
pub fn cell_json_with(layout: &Layout, cell: usize, field: &str, value: impl Into<Value>) -> Value {
    let mut fields = cell_json(layout, cell);
    fields[field] = value.into();
    fields
}
