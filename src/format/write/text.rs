//! The formats that hold only givens.

use itertools::Itertools;

use crate::model::Puzzle;
use crate::render::{Cells, Look, inert};

/// The givens of a square as numbers that count from `first`.
pub(super) fn rows(puzzle: &Puzzle, first: u16, blank: &str, between: &str) -> Vec<String> {
    let cell = |&given: &u16| if given == 0 { blank.into() } else { (given - 1 + first).to_string() };
    puzzle.givens().chunks(puzzle.layout().digits()).map(|row| row.iter().map(cell).join(between)).collect()
}

pub(super) fn csv(puzzle: &Puzzle) -> String {
    let name = inert(puzzle.info().and_then(|info| info.name.as_deref()).unwrap_or_default());
    format!("{},\"{}\"", Cells::write_puzzle(puzzle, Look::Line, false), name.replace('"', "\"\""))
}

pub(super) fn xcsp3(puzzle: &Puzzle) -> String {
    let side = puzzle.layout().digits();
    let givens = || puzzle.givens().iter().enumerate().filter(|&(_, &given)| given != 0);
    let list = givens().map(|(cell, _)| format!("x[{}][{}]", cell / side, cell % side)).join(" ");
    let values = givens().map(|(_, given)| given - 1).join(" ");
    let clues = format!("<instantiation><list> {list} </list>\n<values> {values} </values></instantiation>\n");
    format!(
        r#"<instance format="XCSP3" type="CSP">
<variables><array id="x" size="[{side}][{side}]"> 0..{} </array></variables>
<constraints>
<allDifferent><matrix> x[][] </matrix></allDifferent>
{}</constraints>
</instance>"#,
        side - 1,
        if list.is_empty() { "" } else { &clues }
    )
}
