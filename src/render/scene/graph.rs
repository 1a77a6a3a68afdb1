//! The permutation graph of a unit or a view, with its Hall sets.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Moves, pairs};
use crate::bits::{Mask, Wide};
use crate::model::{Digit, Layout, Puzzle, View, ViewKind};
use crate::pattern::Position;
use crate::render::picture::{NodeMark, Picture};
use crate::scheme::exclusion::ValueGraph;
use crate::step::{Set, Step, Violator, Witness};

/// One graph of a position.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum GraphId {
    Unit { unit: usize },
    View { view: usize, digit: Digit },
}

pub(super) fn view_name(layout: &Layout, view: &View) -> String {
    let [first, last] = [0, view.left.len() - 1].map(|at| &layout.units()[view.left[at]]);
    let subgrid = first.subgrid.map_or(String::new(), |subgrid| format!(" of grid {}", subgrid + 1));
    match view.kind {
        ViewKind::Digit => format!("rows against columns{subgrid}"),
        ViewKind::Band => format!("{} to {}{subgrid} against boxes", first.kind, last.kind),
    }
}

/// A graph after some moves, with the Hall sets that justify all its removals.
pub fn graph(puzzle: &Puzzle, moves: &Moves, id: GraphId) -> Result<Value, String> {
    let (layout, position) = (puzzle.layout(), moves.position(puzzle)?);
    let exists = match id {
        GraphId::Unit { unit } => unit < layout.units().len(),
        GraphId::View { view, digit } => view < layout.views().len() && (1..=layout.digits()).contains(&digit.into()),
    };
    // A sum that cannot be made empties a cell, even a placed one.
    let emptied = (0..layout.cells()).find(|&cell| position.is_placed(cell) && position.digits(cell).is_empty());
    match emptied.map(|cell| Set::Cell(cell).into()).or_else(|| position.clash()) {
        _ if !exists => Err("the puzzle has no such unit or view".into()),
        Some(clash) => Err(format!("there is no graph while {}", clash.describe(puzzle))),
        None => Ok(describe(puzzle, &position, id, None)),
    }
}

/// The graph in which a step is a Hall set, if there is one.
pub(super) fn of_step(puzzle: &Puzzle, position: &Position<Wide>, step: &Step) -> Option<Value> {
    let Witness::Cover { bases, covers, fins } = &step.witness else { return None };
    let of_digit = |set: &Set| if let Set::Digit { unit, digit } = *set { Some((unit, digit)) } else { None };
    let (digits, size) = (bases.iter().chain(covers).filter_map(of_digit).collect_vec(), bases.len());
    let holds_all = |view: &View| digits.iter().all(|(unit, _)| view.left.contains(unit) || view.right.contains(unit));
    let id = match digits[..] {
        _ if !fins.is_empty() => return None,
        [(unit, _), ..] if digits.len() == size && digits.iter().all(|other| other.0 == unit) => GraphId::Unit { unit },
        [(_, digit), ..] if digits.len() == 2 * size => {
            GraphId::View { view: puzzle.layout().views().iter().position(holds_all)?, digit }
        }
        _ => return None,
    };
    Some(describe(puzzle, position, id, Some(step)))
}

fn describe(puzzle: &Puzzle, position: &Position<Wide>, id: GraphId, step: Option<&Step>) -> Value {
    let (layout, candidates) = (puzzle.layout(), position.digit_sets());
    let (graph, units, kind, title, sides) = match id {
        GraphId::Unit { unit } => {
            let title = format!("Cells against digits in {}", layout.units()[unit]);
            (ValueGraph::of_unit(position, unit), &[unit][..], None, title, ["cells", "digits"])
        }
        GraphId::View { view: index, digit } => {
            let view = &layout.views()[index];
            let title = format!("The digit {}: {}", puzzle.alphabet().symbol(digit), view_name(layout, view));
            let sides = if view.kind == ViewKind::Digit { ["rows", "columns"] } else { ["lines", "boxes"] };
            (ValueGraph::of_view(position, index, digit), &view.left[..], Some(view.kind), title, sides)
        }
    };
    let (textbook, left) = (graph.textbook(), graph.left.iter().map(|&(set, _)| set).collect_vec());
    let entry = |text: String, sets: [&[Set]; 2], step: Option<&Step>| {
        let members =
            |side: &[Set]| side.iter().positions(|set| sets.iter().any(|sets| sets.contains(set))).collect_vec();
        let pattern = step.map_or(Vec::new(), |step| pairs(&step.pattern_in(layout, &candidates)));
        let eliminations = pairs(step.iter().flat_map(|step| &step.eliminations));
        json!({"text": text, "left": members(&left), "right": members(&graph.right), "pattern": pattern, "eliminations": eliminations})
    };
    let (text, sets) = match (step, textbook.violator()) {
        (Some(step @ Step { witness: Witness::Cover { bases, covers, .. }, .. }), _) => {
            ("This step is a Hall set of the graph.".into(), vec![entry(String::new(), [bases, covers], Some(step))])
        }
        (_, Some(violator)) => {
            let (bases, covers) = graph.sides(&violator);
            let violator = Violator { bases, covers };
            let set = entry(violator.describe(puzzle), [&violator.bases, &violator.covers], None);
            ("No matching covers every node, so this position has no solution.".into(), vec![set])
        }
        _ => {
            let set = |set| {
                let (step, (bases, covers)) = (graph.exclusion(set, kind), graph.sides(set));
                entry(step.describe(puzzle), [&bases, &covers], Some(&step))
            };
            let text = match textbook.removals().len() {
                _ if left.is_empty() => "All of it is placed, so nothing is left to match.".into(),
                0 => "Every edge lies in some matching, so nothing is removed.".into(),
                1 => "One edge lies in no matching. This dooms it:".into(),
                edges => format!("{edges} edges lie in no matching. These doom them:"),
            };
            (text, textbook.hall_sets().iter().map(set).collect_vec())
        }
    };
    let label = |set: &Set| match *set {
        Set::Cell(cell) => layout.cell_name(cell),
        Set::Digit { digit, .. } if kind.is_none() => puzzle.alphabet().symbol(digit),
        Set::Digit { unit, .. } => layout.units()[unit].kind.to_string(),
    };
    let node = |(set, mark): (&Set, &NodeMark)| json!({"label": label(set), "component": mark.component});
    let picture = Picture::of(&textbook);
    json!({
        "title": title,
        "text": text,
        "sides": sides,
        "cells": units.iter().filter(|_| kind != Some(ViewKind::Digit)).flat_map(|&unit| position.cells_of(unit)).collect_vec(),
        "left": left.iter().zip(&picture.cells).map(node).collect_vec(),
        "right": graph.right.iter().zip(&picture.values).map(node).collect_vec(),
        "edges": picture.edges.iter().map(|&(edge, left, right)| (edge.to_string(), left, right)).collect_vec(),
        "sets": sets,
    })
}
