//! The formats that take a few lines of code.

use itertools::Itertools;

use super::needs::Feature::{self, *};
use super::needs::has_marks;
use super::writer::{FormatWriter, Written};
use crate::digit;
use crate::model::{Digit, Grid, Puzzle};
use crate::render::{self, Cells, Look, csv_safe};

const LATIN: &[Feature] = &[Latin, Givens, OblongBoxes, OtherSides];

pub(super) const LINE: FormatWriter =
    FormatWriter::holding(&[Givens, Boxes, OblongBoxes, OtherSides, Marks, EmptyCells], |puzzle, _| {
        Ok(Cells::write_puzzle(puzzle, Look::Line, has_marks(puzzle)))
    });
pub(super) const GRID: FormatWriter =
    FormatWriter::grid(|puzzle, _| Ok(Cells::write_puzzle(puzzle, Look::Rows, false) + "\n"));
pub(super) const PENCILMARKS: FormatWriter =
    FormatWriter::holding(&[Givens, Boxes, OblongBoxes, OtherSides, Marks], |puzzle, _| {
        Ok(Cells::write_puzzle(puzzle, Look::Rows, true) + "\n")
    });
pub(super) const NUMBERS: FormatWriter = FormatWriter::grid(|puzzle, _| Ok(rows(puzzle, 1, "0", ",", "\n") + "\n"));
pub(super) const CSV: FormatWriter = FormatWriter::grid(csv).framed("puzzle,name\n", "");
pub(super) const LLOYD_AMOS: FormatWriter = FormatWriter::holding(&[Givens, Boxes, OtherSides], |puzzle, grid| {
    Ok(format!("{}\n1\n{}", grid.side().isqrt(), rows(puzzle, 1, "-1", "\t", "\n")))
});
pub(super) const PLS: FormatWriter = FormatWriter::holding(LATIN, |puzzle, grid| {
    Ok(format!("order {}\n{}", grid.side(), rows(puzzle, 0, "-1", " ", "\n")))
});
pub(super) const DZN: FormatWriter = FormatWriter::grid(|puzzle, grid| {
    Ok(format!("n = {};\nx = [|\n{}\n|];", grid.side(), rows(puzzle, 1, "0", ", ", " |\n")))
})
.single();
pub(super) const OPEN_SUDOKU: FormatWriter = FormatWriter::holding(&[Givens, Boxes, OblongBoxes], |puzzle, _| {
    Ok(format!("  <game data=\"{}\"/>", rows(puzzle, 1, "0", "", "")))
})
.framed("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n", "</opensudoku>\n");
pub(super) const XCSP3: FormatWriter = FormatWriter::holding(LATIN, xcsp3).single();
pub(super) const SVG: FormatWriter =
    FormatWriter::any(|puzzle, _| Ok(render::board(puzzle, puzzle.layout().grid().ok_or("a model")?))).single();

/// The givens of a square as numbers that count from `first`.
fn rows(puzzle: &Puzzle, first: usize, blank: &str, between: &str, between_rows: &str) -> String {
    let cell = |&given: &Digit| if given == 0 { blank.into() } else { (digit::index(given) + first).to_string() };
    puzzle.givens().chunks(puzzle.layout().digits()).map(|row| row.iter().map(cell).join(between)).join(between_rows)
}

fn csv(puzzle: &Puzzle, _: &Grid) -> Written {
    let name = csv_safe(puzzle.info().and_then(|info| info.name.as_deref()).unwrap_or_default());
    Ok(format!("{},\"{}\"", Cells::write_puzzle(puzzle, Look::Line, false), name.replace('"', "\"\"")))
}

fn xcsp3(puzzle: &Puzzle, grid: &Grid) -> Written {
    let side = grid.side();
    let givens = || puzzle.givens().iter().enumerate().filter(|&(_, &given)| given != 0);
    let list = givens().map(|(cell, _)| format!("x[{}][{}]", cell / side, cell % side)).join(" ");
    let values = givens().map(|(_, given)| given - 1).join(" ");
    let clues = format!("<instantiation><list> {list} </list>\n<values> {values} </values></instantiation>\n");
    Ok(format!(
        r#"<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[{side}][{side}]"> 0..{} </array></variables>
<constraints>
<allDifferent><matrix> x[][] </matrix></allDifferent>
{}</constraints>
</instance>"#,
        side - 1,
        if list.is_empty() { "" } else { &clues }
    ))
}
