//! The fixpoints of one puzzle next to each other.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::compare::{Difference, Measurement};
use crate::model::{DigitSet, Puzzle};
use crate::render::printable;
use crate::render::text::digit_names;
use crate::render::walls::draw;
use crate::scheme::{Fixpoint, Scheme};
use crate::step::Candidate;

/// Nobody reads a fixpoint with more candidates than an empty 64×64 has, so it is only counted.
const MOST_DRAWN: usize = 1 << 18;
/// The same for the candidates that are listed under one step.
const MOST_LISTED: usize = 1 << 10;

/// As many grids across as fit in `width` columns, with brackets round each candidate that
/// another scheme removes; then the steps that remove those.
pub fn side_by_side(
    puzzle: &Puzzle,
    schemes: &[Scheme],
    measurements: &[Measurement],
    differences: &[Difference],
    width: usize,
) -> String {
    let mut disputed = vec![DigitSet::default(); puzzle.layout().cells()];
    for gone in differences.iter().flat_map(|difference| &difference.candidates) {
        disputed[gone.cell].insert(gone.digit);
    }
    let panel = |(scheme, measurement): (&Scheme, &Measurement)| {
        let body = match (&measurement.fixpoint, measurement.fixpoint.candidates()) {
            (open, _) if open.candidates_left() > MOST_DRAWN => {
                format!("{} candidates are left, too many to draw", open.candidates_left())
            }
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
        let row = row.iter().map(|panel| panel.lines().collect_vec()).collect_vec();
        for index in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let (mut line, mut gap) = (String::new(), 0);
            for text in row.iter().map(|lines| lines.get(index).copied().unwrap_or("")) {
                line.extend(repeat_n(' ', gap).chain(text.chars()));
                gap = widest - text.chars().count();
            }
            out.extend([line.trim_end(), "\n"]);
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
                format!("{}≠{}", puzzle.layout().cell_name(gone.cell), puzzle.digit_name(gone.cell, gone.digit))
            };
            let why = step.as_ref().map(|step| step.describe(puzzle));
            let why = why.as_deref().unwrap_or("No single step was found: the fixpoint as a whole rules these out.");
            let more = (candidates.len() > MOST_LISTED).then(|| format!("and {} more", candidates.len() - MOST_LISTED));
            let listed = candidates.iter().take(MOST_LISTED).map(name).chain(more).join(" ");
            out += &format!("  {why}\n    {}\n", printable(&listed));
        }
    }
    out
}

fn marked(puzzle: &Puzzle, candidates: &[DigitSet], disputed: &[DigitSet]) -> String {
    let cell = |(cell, &digits): (usize, &DigitSet)| {
        let [sure, doubtful] =
            [digits - disputed[cell], digits & disputed[cell]].map(|own| digit_names(puzzle, cell, own));
        if doubtful.is_empty() { sure } else { format!("{sure}({doubtful})") }
    };
    let texts = candidates.iter().enumerate().map(cell).collect_vec();
    let named = |(cell, text)| format!("{} = {text}", printable(&puzzle.layout().cell_name(cell)));
    match puzzle.layout().grid() {
        Some(grid) => draw(grid, &texts, true, false),
        None => texts.iter().enumerate().map(named).join("\n"),
    }
}
