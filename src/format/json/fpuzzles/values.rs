//! Numbers and cells as f-puzzles writes them.

use itertools::Itertools;
use serde_json::Value;

use crate::format::text::quote;
use crate::model::Place;

/// A value as a person would write it.
pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).join(" "),
        other => other.to_string(),
    }
}

/// A number or a string of one; `None` if there is nothing.
pub(super) fn number(value: &Value) -> Result<Option<u32>, String> {
    let text = plain(value);
    let number = (!text.trim().is_empty()).then(|| text.trim().trim_end_matches(".0").parse());
    number.transpose().map_err(|_| format!("the value {} is not a whole number", quote(&text)))
}

/// The row and column in a name such as `R1C1`. They count from 1, and 0 is outside the grid.
pub(super) fn position(name: &str) -> Result<[usize; 2], String> {
    let parts = name.strip_prefix(['R', 'r']).and_then(|rest| rest.split_once(['C', 'c']));
    let numbers = parts.and_then(|(row, column)| Some([row.parse::<u32>().ok()?, column.parse().ok()?]));
    let [row, column] = numbers.ok_or_else(|| format!("{} is not a cell such as R1C1", quote(name)))?;
    Ok([row as usize, column as usize])
}

pub(super) fn place(name: &str) -> Result<Place, String> {
    let [row, column] = position(name)?;
    row.checked_sub(1).zip(column.checked_sub(1)).ok_or_else(|| format!("{} is off the grid", quote(name)))
}

pub(super) fn is_off(value: &Value) -> bool {
    value.is_null() || value == false || value == "false" || value == "" || value.as_array().is_some_and(Vec::is_empty)
}

/// Takes the fields that are null out of an object.
pub(super) fn drop_nulls(object: &mut Value) {
    if let Value::Object(fields) = object {
        fields.retain(|_, value| !value.is_null());
    }
}
