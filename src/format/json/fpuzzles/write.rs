//! A puzzle as the JSON of f-puzzles.

use itertools::Itertools;
use serde_json::{Value, json};

use super::keys::{COPY_MARKS, DIRECTIONS, Form, KEYS, NEGATIVE, RULES};
use super::values::drop_nulls;
use crate::model::clue::drawing::{Colour, Drawing};
use crate::model::clue::{Lockout, Whispers, offset};
use crate::model::{BoxShape, Clue, Grid, Place, Puzzle, UnitKind};

pub(crate) fn write(puzzle: &Puzzle, grid: &Grid) -> String {
    let (layout, side, info) = (puzzle.layout(), grid.side(), puzzle.info().cloned().unwrap_or_default());
    let blocks = layout.units().iter().positions(|unit| unit.kind.is_block()).collect_vec();
    let cell = |cell: usize| {
        let (domain, mut fields) = (puzzle.domain(cell), json!({}));
        if puzzle.givens()[cell] != 0 {
            fields = json!({"value": puzzle.givens()[cell], "given": true});
        } else if domain.len() < side {
            fields["givenPencilMarks"] = json!(domain);
        }
        if grid.boxes().is_none() || grid.boxes() != BoxShape::for_side(side) {
            fields["region"] =
                json!(layout.units_of(cell).find_map(|unit| blocks.iter().position(|&block| block == unit)));
        }
        fields
    };
    let cells = (0..grid.cells()).map(cell).collect_vec();
    let mut fields =
        json!({"size": side, "grid": cells.chunks(side).collect_vec(), "title": info.name, "author": info.author});
    for (name, _) in RULES.iter().filter(|(_, rule)| grid.rules().contains(rule)) {
        fields[name] = true.into();
    }
    let mut listed = grid.clues().iter().flat_map(|clue| entries(clue, grid)).flatten().collect_vec();
    for unit in layout.units() {
        let cells = || names(&unit.cells.iter().map(|&cell| grid.place(cell)).collect_vec());
        match unit.kind {
            UnitKind::MainDiagonal => fields["diagonal-"] = true.into(),
            UnitKind::AntiDiagonal => fields["diagonal+"] = true.into(),
            UnitKind::Window(_) | UnitKind::Extra(_) => listed.push(("extraregion", json!({"cells": cells()}))),
            UnitKind::Cage { sum, .. } => {
                listed.push(("killercage", json!({"cells": cells(), "value": sum.map(|sum| sum.to_string())})))
            }
            _ => {}
        }
    }
    let negative = NEGATIVE.iter().filter(|(_, rule)| grid.rules().contains(rule));
    listed.extend(negative.map(|&(name, _)| ("negative", name.into())));
    listed.iter_mut().for_each(|(_, entry)| drop_nulls(entry));
    listed.into_iter().into_group_map().into_iter().for_each(|(key, entries)| fields[key] = entries.into());
    drop_nulls(&mut fields);
    fields.to_string()
}

/// Each entry with its key. A rule that the editor lacks also gets a drawing. If f-puzzles cannot
/// hold the clue, the error says why, in words that follow the clue's name.
pub(crate) fn entries(clue: &Clue, grid: &Grid) -> Result<Vec<(&'static str, Value)>, &'static str> {
    const VALUE: &str = " with this value";
    let (_, key, form, is_built_in) = KEYS.into_iter().find(|&(kind, ..)| kind == clue.kind()).ok_or("")?;
    let (cells, value) = (clue.definition().cells(), json!(clue)["value"].as_u64());
    let text = value.map(|value| value.to_string());
    let is_other_than = |usual: u64| value.is_some_and(|gap| gap != usual);
    let outside = |(down, across): (isize, isize)| {
        format!("R{}C{}", cells[0].0 as isize + 1 - down, cells[0].1 as isize + 1 - across)
    };
    let own = match (clue, form) {
        (Clue::Difference(_) | Clue::Ratio(_), _) => {
            cells.windows(2).map(|pair| json!({"cells": names(pair), "value": text})).collect()
        }
        (Clue::Xv(_), _) if value == Some(5) => vec![json!({"cells": names(cells), "value": "V"})],
        (Clue::Xv(_), _) if value == Some(10) => vec![json!({"cells": names(cells), "value": "X"})],
        (Clue::Xv(_), _) => return Err(VALUE),
        // Other programs take no notice of these two values.
        (Clue::Whispers(_), _) if is_other_than(Whispers::usual_gap(grid.side()).into()) => return Err(VALUE),
        (Clue::Lockout(_), _) if is_other_than(Lockout::USUAL_GAP.into()) => return Err(VALUE),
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
    Ok(own.into_iter().map(|entry| (key, entry)).chain(copy).collect())
}

fn drawing(clue: &Clue, grid: &Grid, form: Form, entry: &Value) -> (&'static str, Value) {
    let mut own = Drawing::default();
    clue.definition().draw(&mut own, grid);
    let mut colours = own.strokes.iter().map(|stroke| stroke.colour);
    let colour = colours.find_map(|colour| if let Colour::Tint(tint) = colour { Some(tint) } else { None });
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
