//! One alldifferent constraint, written as its cells' sets: `{1,2},{1,2},{1,2,3}`.

use std::io::Read;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::ReadError;
use super::source::{Class, LineSource, MAX_TEXT};
use super::text::{Token, before_comment, quote, tidy, words};
use crate::graph::{HallSet, PermutationGraph};
use crate::model::MAX_SIDE;
use crate::render;
use crate::status::Status;

/// A value in a unit: a whole number, or a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, strum::Display)]
#[serde(untagged, expecting = "a value must be a name, or a whole number that fits 64 bits")]
pub enum Value {
    /// A whole number.
    #[strum(transparent)]
    Number(i64),
    /// A word that starts with a letter.
    #[strum(transparent)]
    Name(String),
}

/// Reads sets in braces or square brackets. There may be 256 cells and 256 values.
///
/// ```
/// let sets = hallset::format::parse_unit("{1,2},{1,2},{1,2,3}")?;
/// let pruned = hallset::PermutationGraph::from_sets(sets).prune().unwrap();
/// assert_eq!(pruned[2], [hallset::format::Value::Number(3)]);
/// # Ok::<(), hallset::ReadError>(())
/// ```
pub fn parse_unit(text: &str) -> Result<Vec<Vec<Value>>, ReadError> {
    let fail = |part: &str, cause: String| Token::new(1, text, part).error(cause);
    let is_separator = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let mut rest = before_comment(text).trim_matches(is_separator);
    // A list of sets may have brackets of its own.
    if let Some(inner) = rest.strip_prefix(['{', '[']).and_then(|rest| rest.strip_suffix(['}', ']']))
        && inner.trim_start().starts_with(['{', '['])
    {
        rest = inner.trim_matches(is_separator);
    }
    let mut sets = Vec::new();
    while !rest.is_empty() || sets.is_empty() {
        let Some(opened) = rest.strip_prefix(['{', '[']) else {
            return Err(fail(rest, format!("expected a set such as {{1,2}}, but found {}", quote(rest))));
        };
        let closer = if rest.starts_with('{') { '}' } else { ']' };
        let (inside, after) =
            opened.split_once(closer).ok_or_else(|| fail(rest, format!("the set has no closing {closer}")))?;
        let value = |word: &str| {
            let is_name =
                word.starts_with(char::is_alphabetic) && !word.contains(|c: char| c.is_control() || "{}[]".contains(c));
            match word.parse() {
                Ok(number) => Ok(Value::Number(number)),
                Err(_) if is_name && word.len() <= MAX_SIDE => Ok(Value::Name(word.to_owned())),
                Err(_) => Err(fail(word, format!("{} is neither a whole number nor a name", quote(word)))),
            }
        };
        sets.push(words(inside, is_separator).map(value).collect::<Result<Vec<_>, _>>()?);
        if sets.len() > MAX_SIDE || sets[sets.len() - 1].len() > 16 * MAX_SIDE {
            break;
        }
        rest = after.trim_start_matches(is_separator);
    }
    if !rest.is_empty() || sets.iter().flatten().unique().count() > MAX_SIDE {
        return Err(ReadError::new(format!("a unit is limited to {MAX_SIDE} cells and {MAX_SIDE} values")).on(1));
    }
    Ok(sets)
}

/// Reads one unit a line, as [`parse_unit`] does. An input with none gives one `Err`.
pub fn read_units<'a>(input: impl Read + Send + 'a) -> impl Iterator<Item = Result<Vec<Vec<Value>>, ReadError>> {
    LineSource::new(input, Arc::default(), MAX_TEXT).items("unit", |source| {
        while source.peek(0)?.class == Class::Gap {
            source.skip(1);
        }
        let line = source.drain(1).pop()?;
        Some(parse_unit(&tidy(&line.raw)).map_err(|error| error.shifted(line.number)))
    })
}

/// What [`PermutationGraph::prune`] gives for a unit.
type Pruned = Result<Vec<Vec<Value>>, HallSet>;

/// The `status` of a pruned unit.
pub fn unit_status(pruned: &Pruned) -> Status {
    match pruned {
        Ok(sets) if sets.iter().all(|set| set.len() == 1) => Status::Solved,
        Ok(_) => Status::Open,
        Err(_) => Status::Unsatisfiable,
    }
}

/// The other fields that `hallset unit --json` gives for a graph and its pruning.
pub fn unit_json(graph: &PermutationGraph<usize, Value>, pruned: &Pruned) -> serde_json::Value {
    let value = |index: usize| &graph.values()[index];
    let describe = |(set, removals): &(HallSet, Vec<(usize, usize)>)| {
        json!({
            "kind": set.kind,
            "cells": set.cells.ones().map(|cell| cell + 1).collect_vec(),
            "digits": set.values.ones().map(value).collect_vec(),
            "eliminations": removals.iter().map(|&(cell, index)| json!({"cell": cell + 1, "digit": value(index)})).collect_vec(),
        })
    };
    let sets = pruned.as_ref().map_or_else(|violator| vec![(violator.clone(), Vec::new())], |_| graph.justifications());
    let mut fields = json!({
        "candidates": pruned.as_ref().ok(),
        "matching": graph.matching().iter().map(|mate| mate.map(value)).collect_vec(),
        "hall_sets": sets.iter().map(describe).collect_vec(),
    });
    if let Err(violator) = pruned {
        fields["reason"] = render::hall_set(graph, violator, |cell| format!("cell {cell}")).into();
    }
    fields
}
