//! Killer strings, samurai and f-puzzles.

use itertools::Itertools;

use super::needs::Feature::{self, *};
use super::writer::{FormatWriter, Written};
use crate::format::grid::samurai;
use crate::format::json::fpuzzles;
use crate::format::line::killer::{POINTERS, SUMS};
use crate::model::{Digit, Grid, Puzzle, Rule};

#[rustfmt::skip]
const RICH: &[Feature] = &[
    Latin, Diagonals, OtherRules, Clues, Regions, ExtraUnits, Cages, Marks,
    Givens, Boxes, OblongBoxes, OtherBoxes, OtherSides,
];

pub(super) const KILLER: FormatWriter =
    FormatWriter::holding(&[Cages, Diagonals, Boxes, OblongBoxes, OtherBoxes, OtherSides], |_, grid| killer(grid));
pub(super) const KILLER_SHORT: FormatWriter =
    FormatWriter::holding(&[Cages, Boxes, OblongBoxes], |_, grid| short_killer(grid));
pub(super) const SAMURAI: FormatWriter = FormatWriter::holding(&[Subgrids, Givens, Boxes, OblongBoxes], samurai);
pub(super) const FPUZZLES: FormatWriter = FormatWriter::holding(RICH, |puzzle, grid| Ok(fpuzzles::write(puzzle, grid)));
pub(super) const FPUZZLES_LINK: FormatWriter = FormatWriter::holding(RICH, fpuzzles_link);

/// Each cell's cage.
fn cage_of(grid: &Grid) -> Result<Vec<Option<usize>>, String> {
    let mut cage_of = vec![None; grid.cells()];
    for (index, cage) in grid.extras().cages.iter().enumerate() {
        let mut cells = cage.cells.iter().filter_map(|&place| grid.cell_at(place));
        if cells.any(|cell| cage_of[cell].replace(index).is_some()) {
            return Err("cages that overlap".into());
        }
    }
    Ok(cage_of)
}

fn killer(grid: &Grid) -> Written {
    let cages = &grid.extras().cages;
    let number = |cage: usize| match cages[cage].sum {
        Some(sum @ 1..) if cage < 256 => Ok(u64::from(sum) * 256 + cage as u64),
        Some(1..) => Err("more than 256 cages"),
        _ => Err("a cage with no sum"),
    };
    let numbers: Vec<u64> = cage_of(grid)?.into_iter().map(|cage| cage.map_or(Ok(0), number)).try_collect()?;
    let flags = if grid.rules().contains(&Rule::Diagonal) { "d" } else { "" };
    Ok(format!("{}:{flags}:k:{}:", grid.boxes().ok_or("a grid with no boxes")?, numbers.iter().join(":")))
}

fn short_killer(grid: &Grid) -> Written {
    cage_of(grid)?;
    let mut symbols = ['0'; 81];
    for cage in &grid.extras().cages {
        let mut rest = cage.cells.iter().copied().sorted().collect_vec();
        let mut joined = vec![rest.remove(0)];
        symbols[joined[0].0 * 9 + joined[0].1] =
            SUMS.chars().nth(cage.sum.unwrap_or(0) as usize).ok_or("a sum above 45")?;
        while !rest.is_empty() {
            let next = POINTERS.into_iter().cartesian_product(0..rest.len()).find(|&((_, down, across), at)| {
                joined.contains(&(rest[at].0.wrapping_add_signed(down), rest[at].1.wrapping_add_signed(across)))
            });
            let ((pointer, ..), at) = next.ok_or("a cage whose cells do not touch")?;
            symbols[rest[at].0 * 9 + rest[at].1] = pointer;
            joined.push(rest.remove(at));
        }
    }
    Ok(symbols.iter().collect())
}

fn samurai(puzzle: &Puzzle, grid: &Grid) -> Written {
    if !grid.extras().subgrids.iter().sorted().eq(&samurai::CORNERS) {
        return Err("any layout but its five grids".into());
    }
    let symbol = |given: Option<&Digit>| given.map_or(" ".into(), |&given| puzzle.alphabet().symbol(given));
    let row = |row: Vec<Option<&Digit>>| row.into_iter().map(symbol).join("") + "\n";
    Ok(grid.arrange(puzzle.givens()).into_iter().map(row).collect())
}

fn fpuzzles_link(puzzle: &Puzzle, grid: &Grid) -> Written {
    Ok(format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(&fpuzzles::write(puzzle, grid))))
}
