//! The plain text formats. Each error names what would be lost.

use itertools::Itertools;

use crate::model::Puzzle;

pub(super) fn lloyd_amos(puzzle: &Puzzle) -> Result<String, String> {
    let grid = puzzle.layout().grid().ok_or("a model")?;
    if let Some(rule) = grid.rules().first() {
        return Err(format!("the rule {rule}"));
    }
    let shape = grid.boxes().filter(|shape| shape.rows == shape.columns).ok_or("boxes that are not square")?;
    if puzzle.marks().is_some() {
        return Err("pencil marks".into());
    }
    let cell = |&given: &u16| if given == 0 { -1 } else { i32::from(given) };
    let rows = puzzle.givens().chunks(grid.side()).map(|row| row.iter().map(cell).join("\t")).join("\n");
    Ok(format!("{}\n1\n{rows}", shape.rows))
}
