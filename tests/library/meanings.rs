//! What each kind of clue means, stated again from its JSON, and random clues in any shape.

use hallset::model::{Clue, ClueKind, Place};
use hallset::{Digit, Grid, Rule};
use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

fn places(cells: &Value) -> Vec<Place> {
    let cells: Vec<(usize, usize)> = serde_json::from_value(cells.clone()).unwrap();
    cells.into_iter().map(|(row, column)| (row - 1, column - 1)).collect()
}

fn beside(grid: &Grid, (r, c): Place) -> impl Iterator<Item = Place> {
    [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]
        .into_iter()
        .filter(|&own| grid.cell_at(own).is_some())
}

fn corner(grid: &Grid, (r, c): Place) -> Place {
    let covers =
        |&(top, left): &Place| (top..top + grid.side()).contains(&r) && (left..left + grid.side()).contains(&c);
    grid.extras().subgrids.iter().copied().find(covers).unwrap_or((0, 0))
}

pub fn holds(grid: &Grid, digits: &[Digit], clue: &Value) -> bool {
    let at = |place: &Place| i64::from(digits[grid.cell_at(*place).unwrap()]);
    let (cells, n) = (places(&clue["cells"]), grid.side() as i64);
    let (d, value) = (cells.iter().map(at).collect_vec(), |usual: i64| clue["value"].as_i64().unwrap_or(usual));
    let numbers = |list: &Value| list.as_array().into_iter().flatten().map(|item| item.as_i64().unwrap()).collect_vec();
    let each = |test: &dyn Fn(i64, i64) -> bool| d.windows(2).all(|pair| test(pair[0], pair[1]));
    let (sum, last) = (|digits: &[i64]| digits.iter().sum::<i64>(), d.len() - 1);
    let (low, high, inner) = (d[0].min(d[last]), d[0].max(d[last]), d.get(1..last).unwrap_or_default());
    let distinct = cells.iter().unique().map(at).collect_vec();
    let in_turns = |period: usize, class: &dyn Fn(&i64) -> i64| {
        d.windows(period.min(d.len())).all(|run| run.iter().map(class).all_unique())
    };
    let extreme = |sign: i64| {
        cells
            .iter()
            .all(|own| beside(grid, *own).all(|other| cells.contains(&other) || sign * (at(own) - at(&other)) > 0))
    };
    match clue["kind"].as_str().unwrap() {
        "thermometer" => each(&|a, b| a < b),
        "slow-thermometer" => each(&|a, b| a <= b),
        "greater-than" => each(&|a, b| a > b),
        "difference" => each(&|a, b| (a - b).abs() == value(1)),
        "ratio" => each(&|a, b| a.max(b) == value(2) * a.min(b)),
        "whispers" => each(&|a, b| (a - b).abs() >= value((n + 1) / 2)),
        "xv" | "little-killer" => sum(&d) == value(0),
        "renban" => distinct.iter().sorted().tuple_windows().all(|(a, b)| a + 1 == *b),
        "palindrome" => d.iter().eq(d.iter().rev()),
        "clone" => places(&clue["copy"]).iter().map(at).eq(d),
        "between" => inner.iter().all(|&digit| low < digit && digit < high),
        "lockout" => high - low >= value(4) && inner.iter().all(|digit| !(low..=high).contains(digit)),
        "entropic" => in_turns(3, &|digit| (digit - 1) * 3 / n),
        "modular" => in_turns(value(3) as usize, &|digit| digit % value(3)),
        "sum" => {
            d.iter()
                .zip(numbers(&clue["coefficients"]).into_iter().chain([1].repeat(99)))
                .map(|(a, b)| a * b)
                .sum::<i64>()
                == value(0)
        }
        "arrow" => places(&clue["circle"]).iter().map(at).join("") == sum(&d).to_string(),
        "double-arrow" => sum(inner) == low + high,
        "zipper" => (0..=last).map(|i| if 2 * i == last { d[i] } else { d[i] + d[last - i] }).all_equal(),
        "region-sum" => {
            let block = |&(r, c): &Place| match (grid.boxes(), corner(grid, (r, c))) {
                (Some(shape), (top, left)) => (r - (r - top) % shape.rows, c - (c - left) % shape.columns),
                (None, _) => (grid.extras().regions[r][c].unwrap() as usize, 0),
            };
            let mut sums =
                cells.chunk_by(|a, b| block(a) == block(b)).map(|run| run.iter().map(at).sum::<i64>()).collect_vec();
            if sums.len() > 1 && cells[0] == cells[last] {
                sums[0] += sums.pop().unwrap() - d[0];
            }
            sums.iter().all_equal()
        }
        "quadruple" => numbers(&clue["digits"])
            .into_iter()
            .counts()
            .iter()
            .all(|(digit, &count)| distinct.iter().filter(|own| *own == digit).count() >= count),
        "minimum" => extreme(-1),
        "maximum" => extreme(1),
        "column-index" => cells.iter().all(|own @ &(r, c)| {
            let left = corner(grid, *own).1;
            at(&(r, left + at(own) as usize - 1)) as usize == c - left + 1
        }),
        "row-index" => cells.iter().all(|own @ &(r, c)| {
            let top = corner(grid, *own).0;
            at(&(top + at(own) as usize - 1, c)) as usize == r - top + 1
        }),
        "table" => clue["tuples"].as_array().unwrap().iter().any(|tuple| numbers(tuple) == d),
        "sandwich" => sum(d.split(|&digit| digit == 1 || digit == n).nth(1).unwrap()) == value(0),
        "x-sum" => sum(&d[..d[0] as usize]) == value(0),
        "skyscraper" => (0..=last).filter(|&i| d[..i].iter().all(|&before| before < d[i])).count() as i64 == value(0),
        "numbered-room" => d[d[0] as usize - 1] == value(0),
        kind => panic!("the oracle does not know {kind}"),
    }
}

/// Whether the rules about every two cells that share a side hold.
pub fn negatives_hold(grid: &Grid, digits: &[Digit], clues: &[Value]) -> bool {
    let of = |kinds: &'static [&str]| clues.iter().filter(|clue| kinds.contains(&clue["kind"].as_str().unwrap()));
    let ratios =
        of(&["ratio"]).map(|dot| dot["value"].as_u64().unwrap_or(2) as Digit).pad_using(1, |_| 2).collect_vec();
    iproduct!(grid.rules(), 0..grid.cells()).all(|(rule, cell)| {
        beside(grid, grid.place(cell)).all(|other| {
            let (own, a, b) = (grid.place(cell), digits[cell], digits[grid.cell_at(other).unwrap()]);
            let joins = |clue: &Value| {
                places(&clue["cells"]).windows(2).any(|pair| pair == [own, other] || pair == [other, own])
            };
            match rule {
                Rule::Nonconsecutive => a + 1 != b || of(&["ratio", "difference"]).any(joins),
                Rule::AllRatios => ratios.iter().all(|times| a * times != b) || of(&["ratio", "difference"]).any(joins),
                Rule::AllXv => (a + b != 5 && a + b != 10) || of(&["xv"]).any(joins),
                _ => true,
            }
        })
    })
}

/// A clue on any cells, which may repeat. It need not fit the grid.
pub fn random(kind: ClueKind, grid: &Grid, rng: &mut Pcg64Mcg) -> Option<Clue> {
    let (n, length) = (grid.side(), if kind == ClueKind::Xv { 2 } else { rng.random_range(1..=6) });
    let mut cells = |count: usize| {
        let mut cell = rng.random_range(0..grid.cells());
        let step = |_| {
            cell = (cell + [1, 1, n, n + 1, rng.random_range(0..grid.cells())][rng.random_range(0..5)]) % grid.cells();
            [grid.place(cell).0 + 1, grid.place(cell).1 + 1]
        };
        (0..count).map(step).collect_vec()
    };
    let (mut clue, others) = (json!({"kind": kind.to_string(), "cells": cells(length)}), cells(length));
    let digits = |count: usize, rng: &mut Pcg64Mcg| (0..count).map(|_| rng.random_range(1..=n)).collect_vec();
    use ClueKind::*;
    match kind {
        Difference | Ratio | Whispers | Lockout | Modular if rng.random_bool(0.7) => {
            clue["value"] = rng.random_range(0..=n).into()
        }
        Xv | LittleKiller => clue["value"] = rng.random_range(0..=length * n).into(),
        Sum => {
            clue["value"] = rng.random_range(-20..30).into();
            clue["coefficients"] = (0..length).map(|_| [1, 1, 1, -1, -1, 2, -3, 0][rng.random_range(0..8)]).collect();
        }
        Clone => clue["copy"] = json!(others),
        Arrow => clue["circle"] = json!(others[..if length > 3 { 2 } else { 1 }]),
        Quadruple => clue["digits"] = digits(rng.random_range(1..=length), rng).into(),
        Table => clue["tuples"] = (0..rng.random_range(0..40)).map(|_| digits(length, rng)).collect(),
        Sandwich | XSum | Skyscraper | NumberedRoom => {
            let line = &grid.layout().units()[rng.random_range(0..2 * n)].cells.clone();
            let mut line = line.iter().map(|&cell| [grid.place(cell).0 + 1, grid.place(cell).1 + 1]).collect_vec();
            rng.random_bool(0.5).then(|| line.reverse());
            (clue["cells"], clue["value"]) = (json!(line), rng.random_range(0..=n * (n + 1) / 2).into());
        }
        _ => {}
    }
    serde_json::from_value(clue).ok().filter(|clue: &Clue| grid.clone().with_clues([clue.clone()]).is_ok())
}
