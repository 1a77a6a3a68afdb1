//! `hallset minimize`.

use hallset::Puzzle;
use hallset::api::{MinimizeOutcome, MinimizeRequest};
use hallset::format::{Target, puzzle_json};
use hallset::render::{Cells, Look};
use itertools::Itertools;

use crate::batch::{self, Print};

pub const EXAMPLES: &str = "\
Examples:
  hallset minimize puzzle.txt
  hallset minimize --remove --symmetry rotate-180 puzzles.txt
  hallset minimize --remove --scheme matching 25x25.txt";

impl Print for MinimizeRequest {
    fn write(&self, outcome: &MinimizeOutcome, puzzle: &Puzzle, look: Look, out: &mut String) -> bool {
        let Ok((spare, minimal)) = outcome else { return false };
        let clue = |&cell: &usize| {
            format!("{}={}", puzzle.layout().cell_name(cell), puzzle.digit_name(cell, puzzle.givens()[cell]))
        };
        let others = spare.constraints.iter().map(|&index| puzzle.layout().clue_name(index));
        let list = [spare.givens.iter().map(clue).join(" ")]
            .into_iter()
            .filter(|givens| !givens.is_empty())
            .chain(others)
            .join(", ");
        let clues = puzzle.givens().iter().filter(|&&given| given != 0).count() + puzzle.layout().clues().len();
        let spared = spare.givens.len() + spare.constraints.len();
        match (minimal, look) {
            (None, Look::Drawn) if spared == 0 => *out += &format!("minimal: all {clues} clues are needed"),
            (None, Look::Drawn) => *out += &format!("{spared} of {clues} clues could each go: {list}"),
            (None, _) if spared == 0 => *out += "minimal",
            (None, _) => *out += &format!("redundant\t{list}"),
            (Some(minimal), Look::Drawn) => {
                let remark = format!("{} of {clues} clues are left", clues - spared);
                batch::write_cells(Cells::Digits(minimal.givens()), minimal, look, Some(&remark), out);
            }
            (Some(minimal), _) => {
                let own = if look == Look::Line { Target::Line } else { Target::Grid };
                *out += &own.write(minimal).unwrap_or_else(|_| puzzle_json(minimal).to_string());
            }
        }
        true
    }
}
