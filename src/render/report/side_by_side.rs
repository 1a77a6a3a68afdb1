//! The fixpoints of one puzzle next to each other.

use std::collections::HashSet;

use itertools::Itertools;

use crate::compare::{Difference, Measurement};
use crate::model::{DigitSet, Puzzle};
use crate::render::printable;
use crate::render::walls::draw;
use crate::scheme::{Fixpoint, Scheme};
use crate::step::Candidate;

/// As many grids across as fit in `width` columns, with brackets round each candidate that
/// another scheme removes; then the steps that remove those.
pub fn side_by_side(
    puzzle: &Puzzle,
    schemes: &[Scheme],
    measurements: &[Measurement],
    differences: &[Difference],
    width: usize,
) -> String {
    let disputed: HashSet<Candidate> =
        differences.iter().flat_map(|difference| difference.candidates.iter().copied()).collect();
    let panel = |(scheme, measurement): (&Scheme, &Measurement)| {
        let body = match (&measurement.fixpoint, measurement.fixpoint.candidates()) {
            (_, Some(candidates)) => marked(puzzle, &candidates, &disputed),
            (Fixpoint::Unsatisfiable(why), _) => format!("unsatisfiable: {}", why.describe(puzzle)),
            _ => "unknown: a limit was reached".into(),
        };
        format!("{}\n{body}", printable(&scheme.to_string()))
    };
    let panels = schemes.iter().zip(measurements).map(panel).collect_vec();
    let widest = panels.iter().flat_map(|panel| panel.lines()).map(|line| line.chars().count()).max().unwrap_or(0) + 2;
    let mut out = String::new();
    for row in panels.chunks((width / widest).max(1)) {
        for line in 0..row.iter().map(|panel| panel.lines().count()).max().unwrap_or(0) {
            out += row
                .iter()
                .map(|panel| format!("{:<widest$}", panel.lines().nth(line).unwrap_or("")))
                .join("")
                .trim_end();
            out.push('\n');
        }
        out.push('\n');
    }
    if !differences.is_empty() {
        out += "A candidate in brackets is removed by another scheme. Each is listed under the first that does.\n";
    }
    for of_scheme in differences.chunk_by(|a, b| a.scheme == b.scheme) {
        out += &format!("\n{}\n", printable(&schemes[of_scheme[0].scheme].to_string()));
        for Difference { candidates, step, .. } in of_scheme {
            let name = |gone: &Candidate| {
                format!("{}≠{}", puzzle.layout().cell_name(gone.cell), puzzle.digit_name(gone.digit))
            };
            let why = step.as_ref().map_or("No single step: the fixpoint as a whole rules these out.".into(), |step| {
                step.describe(puzzle)
            });
            out += &format!("  {why}\n    {}\n", printable(&candidates.iter().map(name).join(" ")));
        }
    }
    out
}

fn marked(puzzle: &Puzzle, candidates: &[DigitSet], disputed: &HashSet<Candidate>) -> String {
    let between = if puzzle.alphabet().width() == 1 && puzzle.layout().grid().is_some() { "" } else { "/" };
    let cell = |(cell, digits): (usize, &DigitSet)| {
        let (doubtful, sure): (Vec<_>, Vec<_>) =
            digits.iter().partition(|&digit| disputed.contains(&Candidate { cell, digit }));
        let [sure, doubtful] =
            [sure, doubtful].map(|digits| digits.into_iter().map(|digit| puzzle.digit_name(digit)).join(between));
        if doubtful.is_empty() { sure } else { format!("{sure}({doubtful})") }
    };
    let texts = candidates.iter().enumerate().map(cell).collect_vec();
    let mut out = String::new();
    match puzzle.layout().grid() {
        Some(grid) => draw(grid, &texts, true, false, &mut out),
        None => {
            out = texts
                .iter()
                .enumerate()
                .map(|(cell, text)| format!("{} = {text}", printable(&puzzle.layout().cell_name(cell))))
                .join("\n")
        }
    }
    out
}
