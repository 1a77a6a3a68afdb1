//! A MiniZinc model with one variable for each cell. It prints a grid as rows of numbers, and a
//! model's values on one line.

use std::collections::HashMap;

use itertools::Itertools;

use crate::bits::{Mask, Wide};
use crate::digit;
use crate::model::primitive::{Diagram, Linear, Primitive, Source, Table};
use crate::model::{Layout, Puzzle};

pub(super) fn write(puzzle: &Puzzle) -> String {
    let layout = puzzle.layout();
    let (cells, row) = (layout.cells(), |cell: usize| layout.grid().map(|grid| grid.place(cell).0));
    let ends = (1..=cells).filter(|&next| next == cells || row(next) != row(next - 1)).join(", ");
    let bounds = (0..cells).flat_map(|cell| [layout.values(cell).first(), layout.values(cell).last()]).flatten();
    let (low, high) = bounds.minmax().into_option().unwrap_or((&0, &0));
    let mut lines = vec!["include \"alldifferent.mzn\";".into(), format!("array[1..{cells}] of var {low}..{high}: x;")];
    for cell in 0..cells {
        let domain = puzzle.domain(cell);
        if domain.len() < layout.digits() || layout.grid().is_none() {
            let (values, name) =
                (domain.iter().map(|digit| layout.value(cell, digit)).join(", "), layout.cell_name(cell));
            lines.push(format!("constraint x[{}] in {{{values}}}; % {}", cell + 1, name.escape_debug()));
        }
    }
    let (mut constraints, mut tables) = (Vec::new(), HashMap::new());
    for (index, unit) in layout.units().iter().enumerate() {
        let cells = numbers(unit.cells.iter().copied());
        constraints.push((index, format!("constraint alldifferent([x[i] | i in [{cells}]]); % {unit}")));
    }
    for (primitive, source) in layout.primitives().iter().take(layout.primitives().stated().end) {
        let constraint = match primitive {
            Primitive::Linear(sum) => linear(sum),
            Primitive::Diagram(diagram) => regular(diagram),
            Primitive::Table(table) => {
                let next = tables.len() + 1;
                let number = tables.entry(table.relation()).or_insert_with(|| {
                    lines.push(pairs(layout, table, next));
                    next
                });
                format!("table([x[i] | i in [{}]], pairs{number})", numbers(primitive.cells()))
            }
        };
        // A cage's sum stands by its unit.
        let place = if let Source::Sum(sum) = source { sum.cages[0] } else { usize::MAX };
        constraints.push((place, format!("constraint {constraint};")));
    }
    let has_diagrams = layout.primitives().iter().any(|(primitive, _)| matches!(primitive, Primitive::Diagram(_)));
    lines.splice(1..1, has_diagrams.then(|| "include \"regular.mzn\";".into()));
    lines.splice(1..1, (!tables.is_empty()).then(|| "include \"table.mzn\";".into()));
    lines.extend(constraints.into_iter().sorted_by_key(|&(place, _)| place).map(|(_, line)| line));
    lines.push("solve satisfy;".into());
    lines.push(format!("output [show(x[i]) ++ if i in {{{ends}}} then \"\\n\" else \" \" endif | i in 1..{cells}];"));
    lines.join("\n")
}

fn numbers(cells: impl Iterator<Item = usize>) -> String {
    cells.map(|cell| cell + 1).join(", ")
}

fn linear(sum: &Linear) -> String {
    let weights = sum.terms.iter().map(|term| term.weight).sorted().dedup().collect_vec();
    let part = |&weight: &i64| {
        let cells = numbers(sum.terms.iter().filter(|term| term.weight == weight).map(|term| term.cell));
        format!("{}sum(i in [{cells}])(x[i])", if weight == 1 { String::new() } else { format!("({weight}) * ") })
    };
    format!("{} = {}", weights.iter().map(part).join(" + "), sum.total)
}

/// The states are the nodes, from 1, and 0 is failure.
fn regular(Diagram { cells, nodes, .. }: &Diagram) -> String {
    let (count, side) = (nodes.len(), nodes.side);
    let mut moves = vec![0; count * side];
    for (at, digit) in (0..cells.len()).cartesian_product(digit::all(side)) {
        for &(from, to) in nodes.edges(at, digit) {
            moves[from as usize * side + digit::index(digit)] = to + 1;
        }
    }
    let (cells, moves) = (numbers(cells.iter().copied()), moves.iter().format(", "));
    format!(
        "regular([x[i] | i in [{cells}]], {count}, {side}, array2d(1..{count}, 1..{side}, [{moves}]), 1, {{{count}}})"
    )
}

fn pairs(layout: &Layout, table: &Table, number: usize) -> String {
    let row = |first| table.supports::<Wide>(0, first).digits().map(move |second| format!("{first}, {second}"));
    let pairs = layout.digits_in(table.cells[0]).iter().flat_map(row).collect_vec();
    format!("array[int, int] of int: pairs{number} = array2d(1..{}, 1..2, [{}]);", pairs.len(), pairs.join(", "))
}
