//! The outcome of each request in words.

use hallset::api::{
    CountRequest, ExplainOutcome, ExplainRequest, MinimizeRequest, PropagateRequest, PuzzleRequest, RateRequest,
    SolveOutcome, SolveRequest,
};
use hallset::format::{Target, puzzle_json};
use hallset::rate::Rated;
use hallset::render::{self, Cells, Look};
use hallset::status::Status;
use hallset::step::Mode;
use hallset::{Answer, Count, Fixpoint, Puzzle, Solution, Uniqueness};
use itertools::Itertools;

use crate::web;

pub trait Print: PuzzleRequest {
    /// Whether an outcome is a document: a page of text with a heading, or JSON with its own `status`.
    const IS_DOCUMENT: bool = false;

    /// The text to save for this outcome.
    fn saved(&self, _: &Self::Outcome) -> Result<String, String> {
        Ok(String::new())
    }
    /// Appends the result, with no line break at its end. Returns false if there is none.
    fn write(&self, outcome: &Self::Outcome, puzzle: &Puzzle, look: Look, out: &mut String) -> bool;
}

impl Print for SolveRequest {
    fn write(&self, outcome: &Self::Outcome, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok(SolveOutcome { answer, conflict, tree, .. }) = outcome else { return false };
        match (answer, conflict) {
            (Answer::Solved(solution, uniqueness), _) => write_solved(solution, uniqueness, puzzle, look, out),
            (Answer::Unsatisfiable(why), Some(conflict)) => {
                let (colon, then) = if look == Look::Drawn { (": ", '\n') } else { ("\t", '\t') };
                let (why, conflict) = (why.describe(puzzle), conflict.describe(puzzle));
                *out += &format!("{}{colon}{why}{then}{conflict}", Status::Unsatisfiable);
            }
            _ => return false,
        }
        if let (Some((nodes, failures)), Look::Drawn) = (tree, look) {
            *out += &format!("\nnodes: {nodes}, failures: {failures}");
        }
        true
    }
}

fn write_solved(solution: &Solution, uniqueness: &Uniqueness, puzzle: &Puzzle, look: Look, out: &mut String) {
    let mut show =
        |solution: &Solution, remark| write_cells(Cells::Digits(solution.digits()), puzzle, look, remark, out);
    match (look, uniqueness) {
        (Look::Drawn, Uniqueness::Unique) => show(solution, Some("solved: this is the only solution")),
        (Look::Drawn, Uniqueness::Unknown) => show(solution, Some("solved: there may be other solutions")),
        (Look::Drawn, Uniqueness::Multiple(second)) => {
            show(solution, Some(""));
            show(second, None);
            let places = render::differences(puzzle, solution.digits(), second.digits());
            *out += &format!("\nsolved: there are multiple solutions, and these two differ at {places}");
        }
        (_, Uniqueness::Multiple(_)) => show(solution, Some("multiple")),
        _ => show(solution, None),
    }
}

impl Print for CountRequest {
    fn write(&self, outcome: &Self::Outcome, _: &Puzzle, look: Look, out: &mut String) -> bool {
        let (count, noun) = (outcome.count, if outcome.count.found() == 1 { "solution" } else { "solutions" });
        *out += &match (look, count) {
            (Look::Drawn, Count::Exact(n)) => format!("{n} {noun}"),
            (Look::Drawn, Count::AtLeast(n)) => format!("at least {n} {noun}"),
            (Look::Drawn, Count::Unknown(n, stop)) => format!("unknown: {stop}, with {n} {noun} found"),
            (_, Count::Unknown(..)) => format!("{count}\tunknown"),
            _ => count.to_string(),
        };
        true
    }
}

impl Print for PropagateRequest {
    fn write(&self, fixpoint: &Fixpoint, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Some(candidates) = fixpoint.candidates() else { return false };
        let remark = (look == Look::Drawn).then(|| match candidates.iter().filter(|set| set.len() > 1).count() {
            0 if self.true_candidates => "solved: this is the only solution".to_owned(),
            0 => "solved without search".to_owned(),
            open => format!("open: {} candidates are left in {open} cells", fixpoint.candidates_left()),
        });
        write_cells(Cells::Candidates(&candidates), puzzle, look, remark.as_deref(), out);
        true
    }
}

impl Print for ExplainRequest {
    const IS_DOCUMENT: bool = true;

    fn saved(&self, outcome: &Self::Outcome) -> Result<String, String> {
        outcome.iter().filter(|_| self.for_page).map(|outcome| web::explanation(&outcome.trace)).collect()
    }

    fn write(&self, outcome: &Self::Outcome, _: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok(ExplainOutcome { trace, illustrated }) = outcome else { return false };
        match illustrated {
            Some(text) => out.push_str(text),
            None => render::trace(trace, look, look == Look::Drawn && trace.mode == Mode::Next, out),
        }
        true
    }
}

impl Print for RateRequest {
    fn write(&self, outcome: &Self::Outcome, _: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok(rated) = outcome else { return false };
        let (rating, is_above) = (rated.rating(), matches!(rated, Rated::Above(_)));
        *out += &match look {
            Look::Drawn => rated.describe(),
            _ => format!("{rated}\t{}\t{}", rating.tier(), if is_above { "unknown" } else { rating.technique() }),
        };
        true
    }
}

impl Print for MinimizeRequest {
    fn write(&self, outcome: &Self::Outcome, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok((spare, minimal)) = outcome else { return false };
        let clue = |&cell: &usize| {
            format!("{}={}", puzzle.layout().cell_name(cell), puzzle.digit_name(cell, puzzle.givens()[cell]))
        };
        let others = spare.constraints.iter().map(|&index| puzzle.layout().clue_name(index));
        let givens = (!spare.givens.is_empty()).then(|| spare.givens.iter().map(clue).join(" "));
        let list = givens.into_iter().chain(others).join(", ");
        let (clues, spared) = (clue_count(puzzle), spare.givens.len() + spare.constraints.len());
        match (minimal, look) {
            (None, Look::Drawn) if spared == 0 => *out += &format!("minimal: all {clues} clues are needed"),
            (None, Look::Drawn) => *out += &format!("{spared} of {clues} clues could each go: {list}"),
            (None, _) if spared == 0 => *out += "minimal",
            (None, _) => *out += &format!("redundant\t{list}"),
            (Some(minimal), Look::Drawn) => {
                let remark = format!("{} of {clues} clues are left", clues - spared);
                write_cells(Cells::Digits(minimal.givens()), minimal, look, Some(&remark), out);
            }
            (Some(minimal), _) => {
                let own = if look == Look::Line { Target::Line } else { Target::Grid };
                *out += &own.write(minimal).unwrap_or_else(|_| puzzle_json(minimal).to_string());
            }
        }
        true
    }
}

/// The givens and the other clues.
pub fn clue_count(puzzle: &Puzzle) -> usize {
    puzzle.givens().iter().filter(|&&given| given != 0).count() + puzzle.layout().clues().len()
}

/// Appends the cells, and a remark on them: after a tab, or on a terminal as a line of its own.
/// Rows are followed by a blank line, which sets them apart from the next grid.
pub fn write_cells(cells: Cells, puzzle: &Puzzle, look: Look, remark: Option<&str>, out: &mut String) {
    cells.write(puzzle, look, out);
    out.extend((look == Look::Drawn).then(|| render::undrawn(puzzle)));
    if let Some(remark) = remark {
        out.push(if look == Look::Drawn { '\n' } else { '\t' });
        out.push_str(remark);
    }
    if look == Look::Rows {
        out.push('\n');
    }
}
