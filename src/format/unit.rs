//! One alldifferent constraint, written as its cells' sets: `{1,2},{1,2},{1,2,3}`.

use std::io::Read;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::json;

use super::ReadError;
use super::source::class::Class;
use super::source::{LineSource, MAX_TEXT};
use super::text::{before_comment, quote, tidy, words};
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
    parse_line(1, text)
}

fn parse_line(number: usize, line: &str) -> Result<Vec<Vec<Value>>, ReadError> {
    let fail = |at: usize, cause: String| ReadError::new(cause).at(number, line[..at].chars().count() + 1);
    let is_separator = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let mut rest = before_comment(line).trim_matches(is_separator);
    // A list of sets may have brackets of its own.
    if let Some(inner) = rest.strip_prefix(['{', '[']).and_then(|rest| rest.strip_suffix(['}', ']']))
        && inner.trim_start().starts_with(['{', '['])
    {
        rest = inner.trim_matches(is_separator);
    }
    let mut sets = Vec::new();
    while !rest.is_empty() || sets.is_empty() {
        let at = super::text::span(line, rest).start;
        let Some(opened) = rest.strip_prefix(['{', '[']) else {
            return Err(fail(at, format!("expected a set such as {{1,2}}, but found {}", quote(rest))));
        };
        let closer = if rest.starts_with('{') { '}' } else { ']' };
        let (inside, after) =
            opened.split_once(closer).ok_or_else(|| fail(at, format!("the set has no closing {closer}")))?;
        let value = |word: std::ops::Range<usize>| {
            let text = &inside[word.clone()];
            let is_name =
                text.starts_with(char::is_alphabetic) && !text.contains(|c: char| c.is_control() || "{}[]".contains(c));
            match text.parse() {
                Ok(number) => Ok(Value::Number(number)),
                Err(_) if is_name && text.len() <= MAX_SIDE => Ok(Value::Name(text.to_owned())),
                Err(_) => {
                    Err(fail(at + 1 + word.start, format!("{} is neither a whole number nor a name", quote(text))))
                }
            }
        };
        sets.push(words(inside, is_separator).map(value).collect::<Result<Vec<_>, _>>()?);
        if sets.len() > MAX_SIDE || sets[sets.len() - 1].len() > 16 * MAX_SIDE {
            break;
        }
        rest = after.trim_start_matches(is_separator);
    }
    if !rest.is_empty() || sets.iter().flatten().unique().count() > MAX_SIDE {
        return Err(ReadError::new(format!("a unit is limited to {MAX_SIDE} cells and {MAX_SIDE} values")).on(number));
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
        Some(parse_line(line.number, &tidy(&line.raw)))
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
