//! A MiniZinc model with one variable for each cell. It prints a grid as rows of numbers, and a
//! model's values on one line.

use itertools::Itertools;

use crate::model::Puzzle;

pub(super) fn write(puzzle: &Puzzle) -> String {
    let layout = puzzle.layout();
    let (cells, width) = (layout.cells(), layout.grid().map_or(layout.cells(), |grid| grid.side()));
    let (low, high) = (layout.value(1), layout.value(layout.digits() as u16));
    let mut lines = vec!["include \"alldifferent.mzn\";".into(), format!("array[1..{cells}] of var {low}..{high}: x;")];
    for cell in 0..cells {
        let domain = puzzle.domain(cell);
        if domain.len() < layout.digits() || layout.grid().is_none() {
            let (values, name) = (domain.iter().map(|digit| layout.value(digit)).join(", "), layout.cell_name(cell));
            lines.push(format!("constraint x[{}] in {{{values}}}; % {}", cell + 1, name.escape_debug()));
        }
    }
    for unit in layout.units() {
        let members = unit.cells.iter().map(|cell| cell + 1).join(", ");
        lines.push(format!("constraint alldifferent([x[i] | i in [{members}]]); % {}", unit.kind));
    }
    lines.push("solve satisfy;".into());
    lines.push(format!("output [show(x[i]) ++ if i mod {width} = 0 then \"\\n\" else \" \" endif | i in 1..{cells}];"));
    lines.join("\n")
}
