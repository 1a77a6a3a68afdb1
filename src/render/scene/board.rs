//! A puzzle's geometry and first position, its clashes, and its solution.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{drawable, graph};
use crate::bits::Wide;
use crate::digit;
use crate::model::primitive::Source;
use crate::model::{Puzzle, UnitKind};
use crate::pattern::Position;
use crate::render::board::{caption, decor};
use crate::render::clues::ClueShapes;
use crate::render::reason::culprit_cell;
use crate::render::style::{CELL, MARGIN};
use crate::render::{differences, differing};
use crate::scheme::{Contradiction, Proof};
use crate::solve::{Answer, Conflict, Uniqueness};

/// All that is fixed about a puzzle.
pub fn board(puzzle: &Puzzle) -> Result<Value, String> {
    let (grid, layout, position) = (drawable(puzzle)?, puzzle.layout(), Position::<Wide>::new(puzzle));
    let ((paths, labels), cells) = (decor(puzzle, grid), 0..grid.cells());
    let units = layout.units().iter().map(|unit| {
        let row = if let UnitKind::Row(row) = unit.kind { Some(row) } else { None };
        let column = if let UnitKind::Column(column) = unit.kind { Some(column) } else { None };
        json!({"name": unit.to_string(), "cells": unit.cells, "row": row, "column": column})
    });
    Ok(json!({
        "rows": grid.size().0,
        "columns": grid.size().1,
        "cell": CELL,
        "margin": MARGIN,
        "paths": paths,
        "clues": ClueShapes::of(grid),
        "labels": labels,
        "places": cells.clone().map(|cell| grid.place(cell)).collect_vec(),
        "names": cells.clone().map(|cell| layout.cell_name(cell)).collect_vec(),
        "symbols": digit::all(grid.side()).map(|digit| puzzle.alphabet().symbol(digit)).collect_vec(),
        "givens": puzzle.givens(),
        "digits": cells.map(|cell| puzzle.domain(cell).single().unwrap_or(0)).collect_vec(),
        "candidates": position.digit_sets(),
        "has_marks": puzzle.marks().is_some(),
        "caption": caption(puzzle, grid),
        "units": units.collect_vec(),
        "views": layout.views().iter().map(|view| graph::view_name(layout, view)).collect_vec(),
        "clashes": clashes(puzzle),
    }))
}

/// Every given that repeats in a unit or breaks a clue, and the first such thing in words.
fn clashes(puzzle: &Puzzle) -> Value {
    let (layout, givens, mut cells, mut proofs) = (puzzle.layout(), puzzle.givens(), Vec::new(), Vec::new());
    let given = |cells: &[usize]| cells.iter().copied().filter(|&cell| givens[cell] != 0).collect_vec();
    for (unit, members) in layout.units().iter().map(|unit| given(&unit.cells)).enumerate() {
        for [a, b] in members.into_iter().array_combinations().filter(|&[a, b]| givens[a] == givens[b]) {
            cells.extend([a, b]);
            proofs.push(Proof::Clash { unit, cells: [a, b], digit: givens[a] });
        }
    }
    for index in layout.primitives().of_cages() {
        let Source::Sum(sum) = layout.primitives().source(index) else { continue };
        let members = given(&sum.inside);
        let rest = sum.total - members.iter().map(|&cell| i64::from(givens[cell])).sum::<i64>();
        let blanks = (sum.inside.len() - members.len()) as i64;
        if !members.is_empty() && !(blanks..=blanks * layout.digits() as i64).contains(&rest) {
            cells.extend(members);
            proofs.push(Proof::Sum(sum.clone().into()));
        }
    }
    let first_cage = layout.grid().map_or(0, |grid| grid.first_cage());
    for (index, condition) in layout.conditions().iter().filter(|&&(clue, _)| clue < first_cage) {
        if !condition.may_hold(|cell| puzzle.domain(cell)) {
            cells.extend(given(&condition.cells()));
            proofs.push(Proof::Clue { index: *index, cells: condition.cells() });
        }
    }
    let words = |proof| format!("Clash: {}.", Contradiction { proof, derived: false }.describe(puzzle));
    json!({"cells": cells.into_iter().unique().collect_vec(), "text": proofs.into_iter().next().map_or(String::new(), words)})
}

/// A solution and what is known of it. The cells are those where a second differs, or those of the conflict.
pub fn answer(puzzle: &Puzzle, answer: &Answer, conflict: Option<&Conflict>) -> Value {
    let mut cells = conflict.iter().flat_map(|conflict| &conflict.culprits).filter_map(culprit_cell).collect_vec();
    let text = match answer {
        Answer::Solved(_, Uniqueness::Unique) => "Solved: this is the only solution.".into(),
        Answer::Solved(_, Uniqueness::Unknown) => "Solved. Whether there is another solution is unknown.".into(),
        Answer::Solved(first, Uniqueness::Multiple(second)) => {
            cells.extend(differing(first.digits(), second.digits()));
            let places = differences(puzzle, first.digits(), second.digits());
            format!("Solved, but there are several solutions. Another differs at {places}.")
        }
        Answer::Unsatisfiable(why) => {
            let conflict = conflict.map(|conflict| conflict.describe(puzzle));
            format!("No solution: {}.", [why.describe(puzzle)].into_iter().chain(conflict).join("; "))
        }
        Answer::Unknown(stop) => format!("Unknown: {stop}."),
    };
    json!({
        "text": text,
        "is_unsatisfiable": matches!(answer, Answer::Unsatisfiable(_)),
        "digits": answer.solution().map(|solution| solution.digits()),
        "cells": cells,
    })
}
