//! Every format that is written reads back, and the readers of variants survive anything.

use hallset::format::{Options, Reader, Target};
use hallset::render::{Cells, Look};
use hallset::{Cage, Extras, Grid, Puzzle, Rule, parse};
use itertools::Itertools;
use proptest::prelude::*;
use rand::RngExt;

use crate::oracle::{self, rng, seeded};

const UNREAD: [Target; 3] = [Target::Cnf, Target::MiniZinc, Target::Svg];
const CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

fn file(target: Target, puzzles: &[&Puzzle]) -> String {
    let (head, tail) = target.frame();
    format!("{head}{}\n{tail}", puzzles.iter().map(|puzzle| target.write(puzzle).unwrap()).join("\n"))
}

/// What a puzzle demands, whatever its units are called.
fn meaning(puzzle: &Puzzle) -> impl PartialEq + std::fmt::Debug + use<> {
    let units =
        puzzle.layout().units().iter().map(|unit| (unit.cells.iter().copied().sorted().collect_vec(), unit.sum()));
    let units = units.filter(|(cells, sum)| cells.len() > 1 || sum.is_some()).sorted().dedup().collect_vec();
    ((0..puzzle.givens().len()).map(|cell| puzzle.domain(cell)).collect_vec(), units)
}

/// A puzzle that `target` must be able to hold.
fn suited(target: Target, seed: u64) -> Puzzle {
    let rng = &mut rng(seed);
    let side = [4, 6, 8, 9, 12, 16, 25, 36][rng.random_range(0..8)];
    let holes = |grid: Grid, rng: &mut _| oracle::with_holes(&grid, 0.4, rng);
    match target {
        Target::Json => oracle::small_variant(seed),
        Target::FPuzzles | Target::FPuzzlesLink => {
            let is_square = |puzzle: &Puzzle| puzzle.layout().grid().unwrap().extras().subgrids.is_empty();
            let has_candidates =
                |puzzle: &Puzzle| (0..puzzle.givens().len()).all(|cell| !puzzle.domain(cell).is_empty());
            (0..)
                .map(|n| oracle::small_variant(seed ^ n))
                .find(|puzzle| is_square(puzzle) && has_candidates(puzzle))
                .unwrap()
        }
        Target::Pencilmarks => oracle::with_marks(&Grid::classic(side).unwrap(), 3, 1.0, rng),
        Target::Line if side <= 9 && rng.random_bool(0.3) => {
            oracle::with_marks(&Grid::classic(side).unwrap(), 3, 1.0, rng)
        }
        Target::LloydAmos => holes(Grid::classic(side.isqrt().pow(2)).unwrap(), rng),
        Target::Pls | Target::Xcsp3 => holes(Grid::new(side + 1, None, &[Rule::Latin]).unwrap(), rng),
        Target::OpenSudoku => holes(Grid::classic(9).unwrap(), rng),
        Target::Killer | Target::KillerShort => {
            // Dominoes that lie along rows or columns, with gaps.
            let is_down = rng.random_bool(0.5);
            let place = |a: usize, b: usize| if is_down { (b, a) } else { (a, b) };
            let cage = |(line, at): (usize, usize)| Cage {
                cells: vec![place(line, at), place(line, at + 1)],
                sum: Some(rng.random_range(3..=45)),
            };
            let cages = (0..9).cartesian_product([0, 2, 5, 7]).map(cage).collect();
            let rules = if target == Target::Killer && seed.is_multiple_of(2) { &[Rule::Diagonal][..] } else { &[] };
            Puzzle::empty(&Grid::with_extras(9, None, rules, Extras { cages, ..Extras::default() }).unwrap())
        }
        Target::Samurai => {
            let grid =
                Grid::with_extras(9, None, &[], Extras { subgrids: CORNERS.into(), ..Extras::default() }).unwrap();
            Puzzle::new(&grid, (0..369).map(|_| rng.random_range(0..30u16).saturating_sub(20)).collect()).unwrap()
        }
        _ => holes(Grid::classic(side).unwrap(), rng),
    }
}

fn read_targets() -> impl Iterator<Item = Target> {
    Target::all().filter(|target| !UNREAD.contains(target))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn what_a_format_can_hold_reads_back(seed: u64) {
        for target in read_targets() {
            let puzzle = suited(target, seed);
            let batch = vec![&puzzle; if target.holds_several() { 3 } else { 1 }];
            let text = file(target, &batch);
            // As Windows saves it too.
            for text in [text.clone(), format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"))] {
                let read: Vec<_> = Reader::new(text.as_bytes(), Options::default()).map_ok(|entry| meaning(&entry.puzzle)).collect();
                prop_assert_eq!(read, batch.iter().map(|puzzle| Ok(meaning(puzzle))).collect_vec(), "{}", text);
            }
        }
    }

    #[test]
    fn nothing_is_ever_dropped(seed: u64) {
        for (puzzle, target) in read_targets().map(|source| suited(source, seed)).collect_vec().iter().cartesian_product(read_targets().collect_vec()) {
            if puzzle.layout().digits() <= 9 && target.write(puzzle).is_ok() {
                prop_assert_eq!(meaning(&parse(&file(target, &[puzzle])).unwrap()), meaning(puzzle), "{}", target);
            }
        }
    }

    #[test]
    fn a_damaged_file_gives_puzzles_or_errors(seed: u64) {
        const JUNK: [&str; 16] = ["0", "99999999999999999999", "-1", "null", "é", "\n", "[", "]", "{", "}", "\"", "<", ">", ":", ";", "%"];
        let rng = &mut rng(seed);
        for (target, _) in read_targets().cartesian_product(0..8) {
            let mut text = file(target, &[&suited(target, seed)]).chars().take(6000).collect_vec();
            for _ in 0..rng.random_range(1..4) {
                let start = rng.random_range(0..=text.len()) >> rng.random_range(0..3);
                let end = text.len().min(start + rng.random_range(0..3usize).pow(rng.random_range(1..8)));
                text.splice(start..end, JUNK[rng.random_range(0..JUNK.len())].chars().take(rng.random_range(0..30)));
            }
            let text: String = text.into_iter().collect();
            for entry in Reader::new(text.as_bytes(), Options::default()) {
                match entry {
                    Ok(entry) => prop_assert!(Target::Svg.write(&entry.puzzle).is_ok()),
                    Err(error) => prop_assert!(!error.cause.is_empty() && error.cause.len() < 1000),
                }
            }
        }
    }
}

#[test]
fn a_samurai_reads_however_its_gaps_are_written() {
    let puzzle = suited(Target::Samurai, 1);
    let plain = file(Target::Samurai, &[&puzzle]);
    let (mut spaced, mut drawn) = (String::new(), String::new());
    Cells::Digits(puzzle.givens()).write(&puzzle, Look::Rows, &mut spaced);
    Cells::Digits(puzzle.givens()).write(&puzzle, Look::Drawn, &mut drawn);
    let drawn = ["\x1b[1m", "\x1b[0m"].iter().fold(drawn, |text, code| text.replace(code, ""));
    let sheet = plain
        .lines()
        .map(|row| row.chars().map(|c| c.to_digit(10).map_or(String::new(), |d| d.to_string())).join(","))
        .join("\n");
    let forms = [
        spaced,
        drawn,
        sheet,
        plain.replace(' ', "."),
        plain.replace('.', "0"),
        plain.lines().map(str::trim).join("\n"),
        format!("Samurai of the day\n\n{plain}"),
    ];
    for text in forms {
        assert_eq!(parse(&text).as_ref(), Ok(&puzzle), "{text}");
    }
    let error =
        parse(&plain.lines().enumerate().map(|(row, line)| if row == 14 { &line[1..] } else { line }).join("\n"))
            .unwrap_err();
    assert!(error.line == Some(15) && error.cause.contains("20 cells"), "{error}");
}

#[test]
fn bad_variants_say_why() {
    let json = |fields: &str| format!(r#"{{"size": 4, {fields}}}"#);
    let short = |start: &str| format!("{start}{}", "9<<".repeat(26));
    let cases = [
        (json(r#""regions": [[1,1,1,1],[1,2,2,2],[3,3,3,3],[4,4,4,4]]"#), "region 1 has 5 cells"),
        (json(r#""regions": [[1,1,1,1]]"#), "4 rows of 4"),
        (json(r#""regions": [[1]], "box": [2,2]"#), "not both"),
        (json(r#""units": [[[1,1],[5,1]]]"#), "r5c1, which is off the grid"),
        (json(r#""units": [[[0,1]]]"#), "count from 1"),
        (json(r#""cages": [{"cells": [[1,1],[1,1]]}]"#), "cage 1 has r1c1 twice"),
        (json(r#""cages": [{"cells": [[1,1]], "total": 3}]"#), "total"),
        (json(r#""units": [[[1,1],[1,2],[1,3],[1,4],[2,1]]]"#), "only 4 digits"),
        (json(&format!(r#""units": [{}]"#, ["[[1,1]]"; 65].join(","))), "limit of 64"),
        (json(r#""subgrids": [[1,1],[4000000000,1]]"#), "past the limit"),
        (json(r#""subgrids": [[1,1],[1,1]]"#), "two grids"),
        (json(r#""subgrids": [[1,1],[3,3]], "grid": [[0,0,0,0]]"#), "span 6"),
        (r#"{"size": 256, "subgrids": [[1,1],[300,300]]}"#.into(), "limit is 65536"),
        (short("<9<"), "r1c1 points off the grid"),
        (short("><9"), "circle"),
        (short("9<"), "80 cells"),
        (short("9<?"), "'?' in r1c3"),
        ("3x3::k:2561:2561:".into(), "2 cells"),
        ("3x3:j:k:2561:".into(), "\"j\""),
    ];
    for (text, cause) in cases {
        let error = parse(&text).unwrap_err();
        assert!(error.line == Some(1) && error.cause.contains(cause), "{error} is not {cause}");
    }
}

#[test]
fn a_picture_keeps_a_name_as_text() {
    let puzzle =
        parse(r#"{"size": 4, "name": "</text><script>", "cages": [{"cells": [[1,1],[1,2]], "sum": 3}]}"#).unwrap();
    let svg = Target::Svg.write(&puzzle).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    assert_eq!(texts.collect_vec(), ["3", "</text><script>"]);
}

#[test]
fn a_terminal_gets_the_walls_and_sums() {
    let puzzle = parse(r#"{"size": 4, "cages": [{"cells": [[1,1],[1,2],[1,3]], "sum": 6}]}"#).unwrap();
    let mut drawn = String::new();
    Cells::Digits(puzzle.givens()).write(&puzzle, Look::Drawn, &mut drawn);
    assert_eq!(drawn.lines().take(3).collect_vec(), ["┏6━━━━━━┳(6)┯━━━┓", "┃ .   . ┃ . │ . ┃", "┠───────╂───┘   ┃"]);
}
