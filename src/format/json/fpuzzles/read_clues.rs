//! Clues from the entries of f-puzzles.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::keys::{COPY_MARKS, DIRECTIONS, Form, KEYS};
use super::values::{drop_nulls, is_off, number, place, plain, position};
use crate::format::json::decode::cause;
use crate::format::text::quote;
use crate::model::{Clue, ClueKind};

/// A field that is not known may change the rule, so it is refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    cell: Option<String>,
    #[serde(default)]
    cells: Vec<String>,
    #[serde(default)]
    lines: Vec<Vec<String>>,
    #[serde(rename = "cloneCells")]
    copy: Option<Vec<String>>,
    direction: Option<String>,
    #[serde(default)]
    value: Value,
    values: Option<Vec<Value>>,
}

/// Takes the clues out of a file's fields, with the drawings that only repeat them.
pub(super) fn take(fields: &mut BTreeMap<String, Value>, side: usize) -> Result<Vec<Clue>, String> {
    let (mut clues, mut named) = (Vec::new(), HashSet::new());
    for (kind, key, form, _) in KEYS {
        let Some(entries) = fields.remove(key).filter(|entries| !is_off(entries)) else { continue };
        named.extend(entries.as_array().into_iter().flatten().flat_map(names));
        clues.extend(read(entries, kind, form, side).map_err(|why| format!("bad f-puzzles JSON in {key:?}: {why}"))?);
    }
    let is_copy = |drawing: &Value| {
        COPY_MARKS.iter().any(|mark| !is_off(&drawing[mark])) && names(drawing).all(|name| named.contains(&name))
    };
    fields.values_mut().filter_map(Value::as_array_mut).for_each(|drawings| drawings.retain(|own| !is_copy(own)));
    Ok(clues)
}

/// The clues of the entries under one key.
fn read(entries: Value, kind: ClueKind, form: Form, side: usize) -> Result<Vec<Clue>, String> {
    let entries = Vec::<Entry>::deserialize(entries).map_err(|error| cause(&error))?;
    let clues = match form {
        Form::Each => {
            let names: Vec<String> = entries.iter().map(Entry::cell).try_collect()?;
            vec![json!({"cells": cells(&names)?})]
        }
        _ => entries.iter().map(|entry| entry.clues(kind, form, side)).flatten_ok().try_collect()?,
    };
    let clue = |mut fields: Value| {
        fields["kind"] = kind.to_string().into();
        drop_nulls(&mut fields);
        Clue::deserialize(fields).map_err(|error| cause(&error))
    };
    clues.into_iter().map(clue).collect()
}

/// The cells that an entry or a drawing names.
fn names(entry: &Value) -> impl Iterator<Item = String> {
    let all = ["cell", "cells", "lines"].map(|field| plain(&entry[field])).join(" ").to_uppercase();
    all.split_whitespace().map(String::from).collect_vec().into_iter()
}

/// As puzzle JSON has them.
fn cells(names: &[String]) -> Result<Vec<[usize; 2]>, String> {
    names.iter().map(|name| place(name).map(|(row, column)| [row + 1, column + 1])).collect()
}

impl Entry {
    fn cell(&self) -> Result<String, String> {
        self.cell.clone().ok_or_else(|| "an entry has no \"cell\"".into())
    }

    /// The JSON of its clues, without their kind. One whose value is left empty is no clue.
    fn clues(&self, kind: ClueKind, form: Form, side: usize) -> Result<Vec<Value>, String> {
        let value = match plain(&self.value).trim() {
            "X" | "x" if kind == ClueKind::Xv => Some(10),
            "V" | "v" if kind == ClueKind::Xv => Some(5),
            _ => number(&self.value)?,
        };
        let digits = self.values.as_ref().map(|all| all.iter().map(number).flatten_ok().try_collect());
        let digits: Option<Vec<_>> = digits.transpose()?;
        let is_blank = match kind {
            ClueKind::Quadruple => digits.as_ref().is_none_or(Vec::is_empty),
            _ => value.is_none() && (kind == ClueKind::Xv || form == Form::Outside),
        };
        match form {
            _ if is_blank => Ok(Vec::new()),
            Form::Lines if self.lines.is_empty() => Err("an entry has no \"lines\"".into()),
            Form::Lines => self.lines.iter().map(|line| Ok(json!({"cells": cells(line)?, "value": value}))).collect(),
            Form::Shafts if self.cells.is_empty() => Err("an arrow has no circle in \"cells\"".into()),
            Form::Shafts => {
                // A pill reads from left to right, or from the top down.
                let circle = cells(&self.cells)?.into_iter().sorted().collect_vec();
                let arrow = |line: &Vec<String>| match cells(line)?.split_first() {
                    Some((root, shaft)) if circle.contains(root) => Ok(json!({"cells": shaft, "circle": circle})),
                    _ => Err(format!("a line of the arrow at {} does not start in its circle", quote(&self.cells[0]))),
                };
                self.lines.iter().map(arrow).collect()
            }
            _ if kind == ClueKind::Clone && self.copy.is_none() => Err("an entry has no \"cloneCells\"".into()),
            Form::Outside => {
                Ok(vec![json!({"cells": self.ray(kind == ClueKind::LittleKiller, side)?, "value": value})])
            }
            Form::Cells | Form::Each => {
                let copy = self.copy.as_deref().map(cells).transpose()?;
                Ok(vec![json!({"cells": cells(&self.cells)?, "value": value, "digits": digits, "copy": copy})])
            }
        }
    }

    /// The cells that a clue outside the grid looks along.
    fn ray(&self, is_diagonal: bool, side: usize) -> Result<Vec<[usize; 2]>, String> {
        if is_diagonal && self.direction.is_none() && !self.cells.is_empty() {
            return cells(&self.cells);
        }
        let (name, inside) = (self.cell()?, 1..=side);
        let start @ [row, column] = position(&name)?;
        let inward = |line: usize| isize::from(line == 0) - isize::from(line == side + 1);
        let is_own = |name: &str| self.direction.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name));
        let (down, across) = match DIRECTIONS.into_iter().find(|(name, _)| is_own(name)) {
            _ if !is_diagonal => (inward(row), inward(column)),
            Some((_, step)) => step,
            None => return Err(format!("the clue at {} needs a direction: UL, UR, DL or DR", quote(&name))),
        };
        let next = |&[row, column]: &[usize; 2]| {
            Some([row.wrapping_add_signed(down), column.wrapping_add_signed(across)])
                .filter(|next| next.iter().all(|line| inside.contains(line)))
        };
        let ray = std::iter::successors(next(&start), next).take(side).collect_vec();
        if ray.is_empty() || start.iter().all(|line| inside.contains(line)) || (!is_diagonal && down * across != 0) {
            return Err(format!("the clue at {} does not look into the grid from its rim", quote(&name)));
        }
        Ok(ray)
    }
}
