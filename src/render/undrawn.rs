//! What a grid in a terminal does not show.

use itertools::Itertools;

use crate::model::{Clue, Place, Puzzle, Rule, place_name};

const WIDTH: usize = 100;

/// Lines that list a puzzle's rules, further units and clues, each after a line break.
pub fn undrawn(puzzle: &Puzzle) -> String {
    let Some(grid) = puzzle.layout().grid() else { return String::new() };
    let rules = grid.rules().iter().filter(|&&rule| rule != Rule::Latin).map(|rule| ("rules".into(), rule.to_string()));
    let units = grid.extras().units.iter().map(|cells| ("extra units".into(), path(cells)));
    let clues = grid.clues().iter().map(|clue| (clue.kind().to_string(), details(clue)));
    let all: Vec<(String, String)> = rules.chain(units).chain(clues).collect();
    let line =
        |name: &String| format!("{name}: {}", all.iter().filter(|own| own.0 == *name).map(|own| &own.1).join("; "));
    let indented = textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("    ");
    let options = indented.word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines =
        all.iter().map(|(name, _)| name).unique().map(|name| format!("\n{}", textwrap::fill(&line(name), &options)));
    if all.is_empty() { String::new() } else { format!("\nnot drawn:{}", lines.format("")) }
}

/// "r1c1 r1c2", or "r1c1…r1c9" for a longer straight run.
fn path(cells: &[Place]) -> String {
    let steps = cells.windows(2).map(|pair| crate::model::clue::offset(pair[0], pair[1]));
    match (cells, steps.dedup().exactly_one()) {
        ([first, _, _, .., last], Ok((-1..=1, -1..=1))) => format!("{}…{}", place_name(*first), place_name(*last)),
        _ => cells.iter().copied().map(place_name).join(" "),
    }
}

fn details(clue: &Clue) -> String {
    let cells = path(clue.definition().cells());
    let fields = serde_json::json!(clue);
    let others =
        fields.as_object().into_iter().flatten().filter(|(name, _)| !["kind", "cells"].contains(&name.as_str()));
    match (clue, others.map(|(name, value)| format!("{name} {value}")).join(", ")) {
        (Clue::Arrow(arrow), _) => format!("{} = {cells}", path(&arrow.circle)),
        (Clue::Clone(clone), _) => format!("{cells} = {}", path(&clone.copy)),
        (_, others) if others.is_empty() => cells,
        (_, others) => format!("{cells} ({})", others.trim_start_matches("value ")),
    }
}
