//! Brute force and random puzzles. Nothing here uses the library's engines.

use hallset::model::{ClueKind, Place};
use hallset::{BoxShape, Cage, Digit, DigitSet, Extras, Grid, Model, Puzzle, Rule};
use proptest::test_runner::{Config, RngSeed};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use strum::VariantArray;

use crate::meanings;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

/// Every assignment from `domains` in which cells that `differ` do.
pub fn assignments(domains: &[DigitSet], differ: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<Digit>> {
    fn extend(partial: &mut Vec<Digit>, domains: &[DigitSet], peers: &[Vec<usize>], all: &mut Vec<Vec<Digit>>) {
        let cell = partial.len();
        let Some(domain) = domains.get(cell) else { return all.push(partial.clone()) };
        for digit in domain.iter() {
            let taken = |&peer: &usize| partial.get(peer).copied().or(domains[peer].single()) == Some(digit);
            if !peers[cell].iter().any(taken) {
                partial.push(digit);
                extend(partial, domains, peers, all);
                partial.pop();
            }
        }
    }
    let cells = 0..domains.len();
    let peers: Vec<Vec<_>> =
        cells.clone().map(|a| cells.clone().filter(|&b| a != b && differ(a, b)).collect()).collect();
    let mut all = Vec::new();
    extend(&mut Vec::new(), domains, &peers, &mut all);
    all
}

/// Every solution of a grid, from the rules' own definitions and not from its units.
pub fn solutions(puzzle: &Puzzle) -> Vec<Vec<Digit>> {
    let grid = puzzle.layout().grid().unwrap();
    let side = grid.side();
    let Extras { regions, subgrids, units, cages } = grid.extras();
    let in_square = |(r, c): Place, (s, d): Place| {
        let (down, across) = (r.abs_diff(s), c.abs_diff(d));
        let BoxShape { rows, columns } = grid.boxes().unwrap_or(BoxShape { rows: 1, columns: 1 });
        let window = |line: usize| (!line.is_multiple_of(rows + 1)).then_some(line / (rows + 1));
        let by_rule = |rule: &Rule| match rule {
            Rule::Diagonal => (r == c && s == d) || (r + c + 1 == side && s + d + 1 == side),
            Rule::DisjointGroups => down % rows == 0 && across % columns == 0,
            Rule::Windoku => window(r).zip(window(c)).is_some_and(|own| window(s).zip(window(d)) == Some(own)),
            _ => false,
        };
        down * across == 0 || (r / rows, c / columns) == (s / rows, d / columns) || grid.rules().iter().any(by_rule)
    };
    let differ = |a: usize, b: usize| {
        let (a, b) = (grid.place(a), grid.place(b));
        let within = |(top, left): Place, (r, c): Place| {
            r.checked_sub(top).zip(c.checked_sub(left)).filter(|&(r, c)| r < side && c < side)
        };
        let mut corners = subgrids.iter().copied().chain(subgrids.is_empty().then_some((0, 0)));
        let (region, area) =
            (|(r, c): Place| regions.get(r).and_then(|row| row[c]), a.0.abs_diff(b.0) * a.1.abs_diff(b.1));
        corners.any(|corner| within(corner, a).zip(within(corner, b)).is_some_and(|(a, b)| in_square(a, b)))
            || (region(a).is_some() && region(a) == region(b))
            || grid.rules().iter().any(|rule| matches!((rule, area), (Rule::AntiKnight, 2) | (Rule::AntiKing, 1)))
            || units
                .iter()
                .chain(cages.iter().map(|cage| &cage.cells))
                .any(|cells| cells.contains(&a) && cells.contains(&b))
    };
    let mut all = assignments(&(0..grid.cells()).map(|cell| puzzle.domain(cell)).collect::<Vec<_>>(), &differ);
    all.retain(|digits| cages.iter().all(|cage| cage.sum.is_none_or(|sum| sum == total(grid, digits, &cage.cells))));
    let clues: Vec<_> = grid.clues().iter().map(|clue| serde_json::json!(clue)).collect();
    all.retain(|digits| clues.iter().all(|clue| meanings::holds(grid, digits, clue)));
    all.retain(|digits| {
        !grid.rules().iter().any(|&rule| rule >= Rule::Nonconsecutive) || meanings::negatives_hold(grid, digits, &clues)
    });
    all
}

fn total(grid: &Grid, digits: &[Digit], cells: &[Place]) -> u32 {
    cells.iter().map(|&place| u32::from(digits[grid.cell_at(place).unwrap()])).sum()
}

/// A shuffled cyclic grid, which obeys rows, columns and boxes.
pub fn full_grid(grid: &Grid, rng: &mut Pcg64Mcg) -> Vec<Digit> {
    let side = grid.side();
    let BoxShape { rows, columns } = grid.boxes().unwrap_or(BoxShape { rows: 1, columns: side });
    let mut lines = |group: usize| {
        let mut groups: Vec<Vec<usize>> = (0..side / group).map(|g| (g * group..(g + 1) * group).collect()).collect();
        groups.iter_mut().for_each(|lines| lines.shuffle(rng));
        groups.shuffle(rng);
        groups.concat()
    };
    let (down, across, digits) = (lines(rows), lines(columns), lines(side));
    let digit = |r: usize, c: usize| digits[(r % rows * columns + r / rows + c) % side] as Digit + 1;
    (0..side * side).map(|cell| digit(down[cell / side], across[cell % side])).collect()
}

/// Keeps each cell of a full grid with this chance.
pub fn with_holes(grid: &Grid, given: f64, rng: &mut Pcg64Mcg) -> Puzzle {
    let givens = full_grid(grid, rng).into_iter().map(|digit| if rng.random_bool(given) { digit } else { 0 });
    Puzzle::new(grid, givens.collect()).unwrap()
}

/// Pencil marks of up to `extra` random digits, and with chance `kept` the digit of a full grid.
pub fn with_marks(grid: &Grid, extra: usize, kept: f64, rng: &mut Pcg64Mcg) -> Puzzle {
    let cells = full_grid(grid, rng).into_iter().map(|digit| {
        let own = rng.random_bool(kept).then_some(digit);
        (0..extra).map(|_| rng.random_range(1..=grid.side() as Digit)).chain(own).collect()
    });
    Puzzle::empty(grid).with_marks(cells.collect()).unwrap()
}

/// Variables `x0`, `x1`, … with these values, and alldifferent constraints on their indices.
pub fn model(domains: &[Vec<i64>], constraints: &[Vec<usize>]) -> Puzzle {
    let mut model = Model::new();
    for (index, values) in domains.iter().enumerate() {
        model.variable(format!("x{index}"), values.iter().copied());
    }
    for cells in constraints {
        model.all_different(cells.iter().map(|index| format!("x{index}")));
    }
    model.build().unwrap()
}

/// The values that each cell's candidates stand for.
pub fn values(puzzle: &Puzzle, candidates: &[DigitSet]) -> Vec<Vec<i64>> {
    let of_cell =
        |(cell, set): (usize, &DigitSet)| set.iter().map(|digit| puzzle.layout().value(cell, digit)).collect();
    candidates.iter().enumerate().map(of_cell).collect()
}

/// A puzzle that brute force can finish, under any rules, with no, one or many solutions.
pub fn small_puzzle(seed: u64) -> Puzzle {
    let rng = &mut rng(seed);
    let shapes: [(usize, Option<&str>, &[Rule]); 10] = [
        (4, None, &[]),
        (6, None, &[]),
        (6, Some("3x2"), &[]),
        (5, None, &[Rule::Latin]),
        (4, None, &[Rule::Diagonal]),
        (4, None, &[Rule::Windoku]),
        (4, None, &[Rule::DisjointGroups]),
        (4, None, &[Rule::AntiKnight]),
        (5, None, &[Rule::Latin, Rule::AntiKing]),
        (5, None, &[Rule::AntiKnight, Rule::Diagonal, Rule::Latin]),
    ];
    let (side, boxes, rules) = shapes[rng.random_range(0..shapes.len())];
    let grid = Grid::new(side, boxes.map(|text| text.parse().unwrap()), rules).unwrap();
    let further_rules = rules.iter().any(|&rule| rule != Rule::Latin);
    match (rng.random_bool(0.5), further_rules) {
        (true, true) => with_holes(&grid, 0.1, rng),
        (true, false) => with_holes(&grid, 0.3, rng),
        (false, true) => with_marks(&grid, 2 * side, 1.0, rng),
        (false, false) => with_marks(&grid, side - 2, 0.95, rng),
    }
}

/// As [`small_puzzle`], with regions or overlapping grids, and with extra units and cages that
/// mostly fit one of its solutions.
pub fn small_variant(seed: u64) -> Puzzle {
    let (rng, mut extras) = (&mut rng(seed ^ 1), Extras::default());
    let base = match rng.random_range(0..4) {
        0 => {
            extras.subgrids = [vec![(0, 0), (2, 2)], vec![(0, 1), (1, 0)], vec![(0, 0), (0, 2), (2, 0)]]
                [rng.random_range(0..3)]
            .clone();
            let rules = [&[][..], &[], &[Rule::Diagonal], &[Rule::DisjointGroups]][rng.random_range(0..4)];
            Puzzle::empty(&Grid::with_extras(4, None, rules, extras.clone()).unwrap())
        }
        1 => {
            // The regions start as rows, and trade cells with the same digit.
            let full = full_grid(&Grid::new(5, None, &[Rule::Latin]).unwrap(), rng);
            let mut regions: Vec<_> = (0..25).map(|cell| Some(cell / 5)).collect();
            for (a, b) in
                (0..40).map(|_| (rng.random_range(0..25), rng.random_range(0..25))).filter(|&(a, b)| full[a] == full[b])
            {
                regions.swap(a, b);
            }
            extras.regions = regions.chunks(5).map(Vec::from).collect();
            let givens = full.iter().map(|&digit| if rng.random_bool(0.15) { digit } else { 0 }).collect();
            Puzzle::new(&Grid::with_extras(5, None, &[], extras.clone()).unwrap(), givens).unwrap()
        }
        _ => small_puzzle(seed),
    };
    let (grid, all) = (base.layout().grid().unwrap(), solutions(&base));
    let Some(digits) = all.get(rng.random_range(0..all.len().max(1))) else { return base };
    let (mut cell, density) = (0, rng.random_range(0.2..1.3_f64).min(1.0));
    while cell < digits.len() {
        // A run in reading order, perhaps with the cell below its first.
        let mut cells: Vec<usize> = (cell..digits.len().min(cell + rng.random_range(1..=4))).collect();
        cell += cells.len();
        let (row, column) = grid.place(cells[0]);
        cells.extend(grid.cell_at((row + 1, column)).filter(|_| rng.random_bool(0.1)));
        let cells: Vec<_> = itertools::Itertools::unique_by(cells.into_iter(), |&cell| digits[cell])
            .map(|cell| grid.place(cell))
            .collect();
        let sum = total(grid, digits, &cells) + u32::from(rng.random_bool(0.03));
        match rng.random_range(0..14) {
            _ if !rng.random_bool(density) => {}
            0 => extras.units.push(cells),
            kind => extras.cages.push(Cage { cells, sum: (kind > 1).then_some(sum) }),
        }
    }
    let grid = Grid::with_extras(grid.side(), grid.boxes(), grid.rules(), extras).unwrap();
    let puzzle = Puzzle::new(&grid, base.givens().into()).unwrap();
    base.marks().map_or(puzzle.clone(), |marks| puzzle.with_marks(marks.into()).unwrap())
}

/// A small variant, which for an odd seed also has clues of any kinds.
pub fn small_clued(seed: u64) -> Puzzle {
    let (base, rng) = (small_variant(seed), &mut rng(!seed));
    let kinds: Vec<_> = ClueKind::VARIANTS.sample(rng, 1 + seed as usize / 2 % 8).copied().collect();
    if seed % 2 == 1 { with_clues(&base, &kinds, rng) } else { base }
}

/// Adds a clue of each kind that fits the grid. Most agree with one of the puzzle's solutions.
pub fn with_clues(base: &Puzzle, kinds: &[ClueKind], rng: &mut Pcg64Mcg) -> Puzzle {
    let (grid, all) = (base.layout().grid().unwrap(), solutions(base));
    let Some(digits) = all.choose(rng) else { return base.clone() };
    let mut draw = |&kind: &ClueKind| {
        let may_fail = rng.random_bool(0.05);
        let mut tries = (0..200).filter_map(|_| meanings::random(kind, grid, rng));
        tries.find(|clue| may_fail || meanings::holds(grid, digits, &serde_json::json!(clue)))
    };
    let puzzle =
        Puzzle::new(&grid.clone().with_clues(kinds.iter().filter_map(&mut draw)).unwrap(), base.givens().into())
            .unwrap();
    base.marks().map_or(puzzle.clone(), |marks| puzzle.with_marks(marks.into()).unwrap())
}
