//! The entries of f-puzzles for clues.

use itertools::Itertools;
use serde_json::{Value, json};

use super::keys::{COPY_MARKS, DIRECTIONS, Form, KEYS};
use super::values::drop_nulls;
use crate::model::clue::drawing::{Colour, Drawing};
use crate::model::clue::{Lockout, Whispers, offset};
use crate::model::{Clue, Grid, Place};

/// Each entry with its key. A rule that the editor lacks also gets a drawing. If f-puzzles cannot
/// hold the clue, the error says why, in words that follow the clue's name.
pub(crate) fn entries(clue: &Clue, grid: &Grid) -> Result<Vec<(&'static str, Value)>, &'static str> {
    const VALUE: &str = " with this value";
    let (_, key, form, is_built_in) = KEYS.into_iter().find(|&(kind, ..)| kind == clue.kind()).ok_or("")?;
    let (cells, value) = (clue.definition().cells(), json!(clue)["value"].as_u64());
    let text = value.map(|value| value.to_string());
    let outside = |(down, across): (isize, isize)| {
        format!("R{}C{}", cells[0].0 as isize + 1 - down, cells[0].1 as isize + 1 - across)
    };
    let own = match (clue, form) {
        (Clue::Difference(_) | Clue::Ratio(_), _) => {
            cells.windows(2).map(|pair| json!({"cells": names(pair), "value": text})).collect()
        }
        (Clue::Xv(_), _) => {
            vec![
                json!({"cells": names(cells), "value": match value { Some(5) => "V", Some(10) => "X", _ => return Err(VALUE) }}),
            ]
        }
        // Other programs take no notice of these two values.
        (Clue::Whispers(_), _) if value.is_some_and(|gap| gap != u64::from(Whispers::usual_gap(grid.side()))) => {
            return Err(VALUE);
        }
        (Clue::Lockout(_), _) if value.is_some_and(|gap| gap != u64::from(Lockout::USUAL_GAP)) => return Err(VALUE),
        (Clue::Clone(clone), _) => vec![json!({"cells": names(cells), "cloneCells": names(&clone.copy)})],
        (Clue::Quadruple(_), _) if cells.len() != 4 => return Err(", which does not have four cells"),
        (Clue::Quadruple(quadruple), _) => vec![json!({"cells": names(cells), "values": quadruple.digits})],
        (Clue::Arrow(arrow), _) if !arrow.circle.is_sorted() => return Err(", whose circle reads backwards"),
        (Clue::Arrow(arrow), _) => {
            vec![json!({"cells": names(&arrow.circle), "lines": [names(&[&[arrow.root()], cells].concat())]})]
        }
        (Clue::LittleKiller(diagonal), _) => {
            let found = DIRECTIONS.into_iter().find(|&(_, step)| Some(step) == diagonal.direction(grid));
            let (direction, step) = found.ok_or(", which is not a whole diagonal")?;
            vec![json!({"cell": outside(step), "cells": names(cells), "direction": direction, "value": text})]
        }
        (_, Form::Outside) => vec![json!({"cell": outside(offset(cells[0], cells[1])), "value": text})],
        (_, Form::Each) => names(cells).into_iter().map(|cell| json!({"cell": cell})).collect(),
        (_, Form::Lines) => vec![json!({"lines": [names(cells)]})],
        (_, Form::Cells | Form::Shafts) => vec![json!({"cells": names(cells)})],
    };
    let copy = (!is_built_in).then(|| drawing(clue, grid, form, &own[0]));
    let mut entries = own.into_iter().map(|entry| (key, entry)).chain(copy).collect_vec();
    entries.iter_mut().for_each(|(_, entry)| drop_nulls(entry));
    Ok(entries)
}

fn drawing(clue: &Clue, grid: &Grid, form: Form, entry: &Value) -> (&'static str, Value) {
    let mut own = Drawing::default();
    clue.definition().draw(&mut own, grid);
    let colour = own
        .strokes
        .iter()
        .find_map(|stroke| if let Colour::Tint(colour) = stroke.colour { Some(colour) } else { None });
    let (key, mut drawing) = match form {
        Form::Lines => ("line", json!({"lines": entry["lines"], "outlineC": colour, "width": 0.25})),
        Form::Outside => {
            ("text", json!({"cells": [entry["cell"]], "value": entry["value"], "fontC": "#000000", "size": 0.7}))
        }
        _ => ("cage", json!({"cells": entry["cells"], "outlineC": colour, "fontC": "#000000"})),
    };
    drawing[COPY_MARKS[0]] = clue.definition().noun().into();
    (key, drawing)
}

fn names(places: &[Place]) -> Vec<String> {
    places.iter().map(|(row, column)| format!("R{}C{}", row + 1, column + 1)).collect()
}
