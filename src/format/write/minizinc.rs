//! A MiniZinc model with one variable for each cell. It prints a grid as rows of numbers, and a
//! model's values on one line.

use itertools::Itertools;

use crate::model::Puzzle;

pub(super) fn write(puzzle: &Puzzle) -> String {
    let layout = puzzle.layout();
    let (cells, row) = (layout.cells(), |cell: usize| layout.grid().map(|grid| grid.place(cell).0));
    let ends = (1..=cells).filter(|&next| next == cells || row(next) != row(next - 1)).join(", ");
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
        lines.push(format!("constraint alldifferent([x[i] | i in [{members}]]); % {unit}"));
        lines.extend(unit.sum().map(|sum| format!("constraint sum(i in [{members}])(x[i]) = {sum};")));
    }
    lines.push("solve satisfy;".into());
    lines.push(format!("output [show(x[i]) ++ if i in {{{ends}}} then \"\\n\" else \" \" endif | i in 1..{cells}];"));
    lines.join("\n")
}
