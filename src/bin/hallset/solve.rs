//! `hallset solve`.

use hallset::api::{SolveOutcome, SolveRequest};
use hallset::render::{self, Cells, Look};
use hallset::status::Status;
use hallset::{Answer, Puzzle, Solution, Uniqueness};

use crate::batch::{self, Print};

pub const EXAMPLES: &str = "\
Examples:
  hallset solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  hallset solve puzzles.csv.gz > solutions.txt
  hallset solve --first --time-limit 30 --json 25x25.txt
  hallset solve --engine learning --stats 25x25.txt
  hallset solve --rules latin square.txt";

impl Print for SolveRequest {
    fn write(&self, outcome: &Self::Outcome, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok(SolveOutcome { answer, conflict, tree, .. }) = outcome else { return false };
        match (answer, conflict) {
            (Answer::Solved(solution, uniqueness), _) => write(solution, uniqueness, puzzle, look, out),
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

fn write(solution: &Solution, uniqueness: &Uniqueness, puzzle: &Puzzle, look: Look, out: &mut String) {
    let mut show =
        |solution: &Solution, remark| batch::write_cells(Cells::Digits(solution.digits()), puzzle, look, remark, out);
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
