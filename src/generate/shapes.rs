//! Random jigsaw regions and killer cages.

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::model::{Cage, Digit, Extras, Grid, ModelError, Rule};

/// The sizes that a cage grows to, each as likely as it is frequent here.
const CAGE_SIZES: [usize; 9] = [2, 2, 2, 2, 3, 3, 3, 4, 5];

fn neighbours(grid: &Grid, cell: usize) -> impl Iterator<Item = usize> + use<> {
    let (r, c) = grid.place(cell);
    let beside = [(r.wrapping_sub(1), c), (r, c.wrapping_sub(1)), (r, c + 1), (r + 1, c)];
    beside.map(|place| grid.cell_at(place)).into_iter().flatten()
}

/// The grid with its boxes or regions reshaped by up to `trades` trades of two cells. A grid with
/// neither starts from strips. Each region stays in one piece.
pub(super) fn jigsaw(grid: &Grid, trades: usize, rng: &mut Pcg64Mcg) -> Result<Grid, ModelError> {
    let (layout, side) = (grid.layout(), grid.side());
    let blocks = layout.units().iter().filter(|unit| unit.kind.is_block());
    let mut members = blocks.map(|unit| unit.cells.clone()).collect_vec();
    if members.is_empty() {
        members = snake(grid).chunks_exact(side).map(Vec::from).collect();
    }
    let mut region_of = vec![None; grid.cells()];
    for (region, cells) in members.iter().enumerate() {
        cells.iter().for_each(|&cell| region_of[cell] = Some(region));
    }
    let mut made = 0;
    for _ in 0..32 * trades {
        if made == trades {
            break;
        }
        let (own, at) = (rng.random_range(0..members.len()), rng.random_range(0..side));
        let across =
            neighbours(grid, members[own][at]).filter_map(|cell| region_of[cell]).filter(|&other| other != own);
        let Some(&other) = across.collect_vec().choose(rng) else { continue };
        let touches = |&cell: &usize| neighbours(grid, cell).any(|beside| region_of[beside] == Some(own));
        let Some(&other_at) = members[other].iter().positions(touches).collect_vec().choose(rng) else { continue };
        // The second time takes the trade back.
        for is_new in [true, false] {
            let (a, b) = (members[own][at], members[other][other_at]);
            (members[own][at], members[other][other_at]) = (b, a);
            region_of.swap(a, b);
            if [own, other].iter().all(|&region| piece(grid, members[region][0], &region_of) == side) {
                made += usize::from(is_new);
                break;
            }
        }
    }
    let number = |region: Option<&Option<usize>>| region.and_then(|&region| Some(region? as u32 + 1));
    let regions = grid.arrange(&region_of).into_iter().map(|row| row.into_iter().map(number).collect()).collect();
    let rules = grid.rules().iter().copied().filter(|&rule| rule != Rule::Latin).collect_vec();
    Grid::with_extras(side, None, &rules, Extras { regions, ..grid.extras().clone() })?
        .with_clues(grid.clues().to_vec())
}

/// The cells along strips about as tall as a box would be, a column at a time and turning at the edges.
fn snake(grid: &Grid) -> Vec<usize> {
    let ((rows, columns), height) = (grid.size(), grid.side().isqrt());
    let places = iproduct!(0..rows.div_ceil(height), 0..columns, 0..height);
    let turned = |strip: usize, column: usize| if strip.is_multiple_of(2) { column } else { columns - 1 - column };
    let winding = |column: usize, row: usize| if (columns - column) % 2 == 1 { row } else { height - 1 - row };
    places
        .filter_map(|(strip, column, row)| grid.cell_at((strip * height + winding(column, row), turned(strip, column))))
        .collect()
}

/// The number of cells that `start` reaches within its region.
fn piece(grid: &Grid, start: usize, region_of: &[Option<usize>]) -> usize {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&cell) = reached.get(next) {
        next += 1;
        for beside in neighbours(grid, cell).filter(|&beside| region_of[beside] == region_of[start]) {
            reached.extend((!reached.contains(&beside)).then_some(beside));
        }
    }
    reached.len()
}

/// The grid with cages that cover it, and whose sums are those of `solution`.
pub(super) fn killer(grid: &Grid, solution: &[Digit], rng: &mut Pcg64Mcg) -> Result<Grid, ModelError> {
    let (mut cage_of, mut cages) = (vec![None; grid.cells()], Vec::<Vec<usize>>::new());
    let fits = |cage: &[usize], cell: usize| cage.iter().all(|&member| solution[member] != solution[cell]);
    let mut starts = (0..grid.cells()).collect_vec();
    starts.shuffle(rng);
    for start in starts {
        if cage_of[start].is_some() {
            continue;
        }
        let mut cage = vec![start];
        for _ in 1..CAGE_SIZES[rng.random_range(0..CAGE_SIZES.len())] {
            let around = cage.iter().flat_map(|&cell| neighbours(grid, cell));
            let free = around.filter(|&cell| cage_of[cell].is_none() && fits(&cage, cell)).collect_vec();
            cage.extend(free.choose(rng));
        }
        // A lone cell would be a given in disguise, so it joins the smallest cage beside it.
        let hosts =
            neighbours(grid, start).filter_map(|cell| cage_of[cell]).filter(|&host: &usize| fits(&cages[host], start));
        let index = hosts.min_by_key(|&host| cages[host].len()).filter(|_| cage.len() == 1).unwrap_or(cages.len());
        cages.resize(cages.len().max(index + 1), Vec::new());
        cage.iter().for_each(|&cell| cage_of[cell] = Some(index));
        cages[index].extend(cage);
    }
    let cage = |cells: Vec<usize>| Cage {
        sum: Some(cells.iter().map(|&cell| u32::from(solution[cell])).sum()),
        cells: cells.into_iter().sorted_unstable().map(|cell| grid.place(cell)).collect(),
    };
    let cages = cages.into_iter().map(cage).sorted_by_key(|cage| cage.cells[0]).collect();
    Grid::with_extras(grid.side(), grid.boxes(), grid.rules(), Extras { cages, ..grid.extras().clone() })?
        .with_clues(grid.clues().to_vec())
}
