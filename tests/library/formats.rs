//! The readers: files as people save them, bad input, and round trips.

use hallset::format::{Options, Reader, parse_unit, parse_with};
use hallset::render::{Cells, Look};
use hallset::{Digit, Grid, Puzzle, ReadError, Rule, parse};
use itertools::Itertools;
use proptest::prelude::*;

use crate::oracle::{self, rng, seeded};

/// Its first row and last column are empty, which is where padding is hard to tell from cells.
pub const LINE: &str = ".........1.....98.372..854.8.....1..2....4..........9.7..........1.5..7..4.2...3.";

pub fn read_all(text: impl AsRef<[u8]>) -> Vec<Result<Vec<Digit>, ReadError>> {
    Reader::new(text.as_ref(), Options::default()).map_ok(|entry| entry.puzzle.givens().to_vec()).collect()
}

pub fn givens() -> Vec<Digit> {
    LINE.bytes().map(|byte| byte.saturating_sub(b'0').into()).collect()
}

/// The rows of [`LINE`], with this blank and this separator.
pub fn rows(blank: &str, separator: &str) -> Vec<String> {
    let cell = |&byte: &u8| if byte == b'.' { blank.to_owned() } else { char::from(byte).to_string() };
    LINE.as_bytes().chunks(9).map(|row| row.iter().map(cell).join(separator)).collect()
}

pub fn each(rows: &[String], change: impl Fn(usize, &str) -> String) -> String {
    rows.iter().enumerate().map(|(index, row)| change(index, row)).join("\n")
}

fn banded(rows: &[String], bar: &str, rule: &str) -> String {
    let row = |row: &String| [&row[..3], &row[3..6], &row[6..]].join(bar);
    rows.chunks(3).map(|band| band.iter().map(row).join("\n")).join(&format!("\n{rule}\n"))
}

fn spellings() -> Vec<String> {
    let (dots, csv) = (rows(".", ""), rows("", ","));
    let markdown = each(&rows(" ", " | "), |_, row| format!("| {row} |"));
    let rule = "|---".repeat(9) + "|";
    let mut all = vec![
        banded(&dots, " ", ""),
        banded(&rows("0", ""), " ", ""),
        banded(&dots, "|", "---|---|---"),
        banded(&dots, "!", "---!---!---"),
        banded(&rows("-", ""), "|", "---+---+---"),
        banded(&rows("-", ""), "|", "-----------"),
        banded(&rows("0", ""), " * ", "***************"),
        format!("*-----------*\n{}\n*-----------*", banded(&dots, "|", "|---+---+---|")),
        format!("Puzzle\n======\n{}", dots.join("\n")),
        format!("EASY\n{}", dots.join("\n\n")),
        format!("```\n{}\n```", dots.join("\n")),
        dots.join("\n").replace("...", "…"),
        rows(".", "\u{a0}").join("\n"),
        each(&rows(".", " "), |index, row| format!("\t{row}  # row {index}")),
        each(&rows("0", ", "), |_, row| format!("[{row}],")),
        each(&rows("\"\"", ","), |_, row| row.to_owned()),
        each(&rows("0", ","), |_, row| format!("{row},")),
        format!("Puzzle,,,,,,,,\n{}", csv.join("\n")),
        format!("A,B,C,D,E,F,G,H,I\n{}", csv.join("\n")),
        format!(",0,1,2,3,4,5,6,7,8\n{}", each(&csv, |index, row| format!("{index},{row}"))),
        format!("{}\n{rule}\n{markdown}", "|   ".repeat(9) + "|"),
        format!("| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n{rule}\n{markdown}"),
        markdown.replacen('\n', &format!("\n{rule}\n"), 1),
        format!("grid = [\n{}\n]", each(&rows("None", ", "), |_, row| format!("    [{row}],"))),
        format!("array([{}])", rows("0", ". ").iter().map(|row| format!("[{row}.]")).join("\n ")),
        format!("[[{}]]", rows("0", ",").join("],[")),
        rows("0", " ").iter().map(|row| row.split(' ').map(|digit| format!("{digit}.000e+00")).join(" ")).join("\n"),
    ];
    for (blank, separator) in
        [".", "0", "-", "_", "*", "?", "x", "X", "+"].into_iter().cartesian_product(["", " ", ",", ";", "\t", " | "])
    {
        all.push(rows(blank, separator).join("\n"));
    }
    all.extend(["NA", "N/A"].map(|blank| rows(blank, ",").join("\n")));
    all.push(format!("{}\n{}", (1..=9).map(|at| format!("\"V{at}\"")).join(" "), rows("NA", " ").join("\n")));
    all.push(format!(
        "\"\",{}\n{}",
        (1..=9).map(|at| format!("V{at}")).join(","),
        each(&csv, |at, row| format!("{},{row}", at + 1))
    ));
    all.push(format!("int grid[9][9] = {{\n{}\n}};", each(&rows("0", ", "), |_, row| format!("  {{{row}}},"))));
    all.push(each(&dots, |_, row| format!("> {row}")));
    all.push(each(&dots, |at, row| format!("Row {at}: {row}")));
    all.push(rows("0", " ").join("\n") + "\tmultiple");
    all.push(format!(
        "  1 2 3 4 5 6 7 8 9\n{}",
        each(&rows(".", " "), |at, row| format!("{} {row}", &"ABCDEFGHJ"[at..=at]))
    ));
    all.push(format!("[code]{}[/code]", rows(".", " ").join("\n")));
    all.extend([rows("-1", " ").join("\n"), csv.join("\n"), rows("", "\t").join("\n")]);
    all
}

fn one_line_spellings() -> Vec<String> {
    let mut all = [" ", "\t", ":", ";", ","].map(|separator| format!("{LINE}{separator}a name, 7.2")).to_vec();
    all.extend(["0", "-", "_", "*", "?", "x", "X", "+"].map(|blank| LINE.replace('.', blank)));
    all.extend([format!("  \"{LINE}\" "), format!("00a3c1f07b2e {LINE}  2.6"), format!("17,{LINE}")]);
    all.extend([rows(".", "").join(" "), rows("0", "").join("/"), rows("0", " ").join(" "), rows("", ",").join(",")]);
    all
}

#[test]
fn every_spelling_reads_like_the_clean_one() {
    let table = format!("Export,\n,\nsolution,puzzle\n{},{LINE}", "1".repeat(81));
    let json = format!("```json\n{{\"grid\": [[{}.0]]}}\n```", rows("0", ".0, ").join("],\n ["));
    for text in spellings().into_iter().chain(one_line_spellings()).chain([table, json]) {
        assert_eq!(read_all(&text), [Ok(givens())], "{text}");
        let saved = format!("\u{feff}# saved\n\nA title, 14 March\n\n{text}\n\n").replace('\n', " \r\n");
        assert_eq!(read_all(&saved), [Ok(givens())], "{saved}");
        let utf16 = saved.encode_utf16().flat_map(u16::to_be_bytes).collect_vec();
        assert_eq!(read_all(utf16), [Ok(givens())], "{saved}");
        assert_eq!(read_all(text.replace('\n', "\r")), [Ok(givens())], "{text}");
    }
}

#[test]
fn several_puzzles_may_follow_each_other() {
    let three = [Ok(givens()), Ok(givens()), Ok(givens())];
    for (text, between) in spellings().iter().cartesian_product(["\n\n", "\nGrid 02\n"]) {
        assert_eq!(read_all([text.as_str(); 3].join(between)), three, "{text}{between}");
    }
    for text in one_line_spellings().into_iter().chain([rows(".", "").join("\n"), rows("", ";").join("\n")]) {
        assert_eq!(read_all([text.as_str(); 3].join("\n")), three, "{text}");
    }
}

#[test]
fn a_bad_puzzle_is_one_error_and_the_rest_are_read() {
    let grid = rows(".", " ").join("\n") + "\n";
    let json = format!("{{\"grid\":[[{}]]}}", rows("0", ",").join("],["));
    let (table, row) = (format!("id,puzzle\n1,{LINE}"), format!("3,{LINE}"));
    for (first, bad, last, line, cause) in [
        (LINE, &LINE[1..], LINE, 2, "80 cells"),
        (LINE, &LINE[9..18], LINE, 2, "9 cells"),
        (LINE, "1", LINE, 2, "1 cell"),
        (LINE, "r1c2<>5", LINE, 2, "\"<\" is not a symbol"),
        (LINE, &format!("{} {LINE}", &LINE[1..]), LINE, 2, "80 cells"),
        (LINE, &LINE.replace('9', "x"), LINE, 2, "\"x\""),
        (&grid, &grid.replace("3 7 2", "3 7"), &grid, 13, "8 cells"),
        (&grid, &grid.replace("3 7 2", "3 7 12"), &grid, 13, "\"12\""),
        (&grid, &grid.replace("3 7 2", "3 7 two"), &grid, 13, "\"two\""),
        (&grid, &grid[18..], &grid, 11, "8 rows"),
        (&grid, &format!("{grid}{}", &grid[18..36]), &grid, 11, "10 rows"),
        (&json, &json[..100], &json, 2, "bad puzzle JSON"),
        (&json, &json.replace("grid", "gird"), &json, 2, "gird"),
        (&json, "\"size\": 9}", &json, 2, "neither a puzzle nor plainly words"),
        (&table, "2,", &row, 3, "empty"),
        (&table, "2,5.3E+80", &row, 3, "rounded"),
        (&table, &format!("2,\"{LINE}"), &row, 3, "quote"),
    ] {
        let text = format!("{first}\n{bad}\n{last}\n");
        let [Ok(a), Err(error), Ok(b)] = &read_all(&text)[..] else { panic!("{text}{:?}", read_all(&text)) };
        assert_eq!((a, b, error.line), (&givens(), &givens(), Some(line)), "{text}");
        assert!(error.cause.contains(cause), "{text}{error}");
    }
    let text = format!("{}\n{LINE}\n", &LINE[1..]);
    assert!(matches!(&read_all(text)[..], [Err(_), Ok(_)]), "a short first line is no title");
}

#[test]
fn what_is_ambiguous_unsupported_or_too_large_is_refused() {
    let hex = "0123456789ABCDEF".to_owned() + &"0".repeat(240);
    let json = |field: &str| format!("{{\"grid\":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],{field}}}");
    for (text, cause) in [
        (hex, "--alphabet"),
        (rows("-1", " ").join("\n").replace('9', "0"), "--alphabet 0-8"),
        (format!("{},{LINE}", "1".repeat(81)), "put the puzzle first"),
        ("%\n% data\nn = 4;".into(), "MiniZinc"),
        (".".repeat(49), "--rules latin"),
        (format!("{0}\n{1}\n{0}", ",".repeat(8), rows("", ",")[1..].join("\n")), "empty rows"),
        (json("\"version\":2,\"thermos\":[]"), "version 2"),
        (json("\"thermos\":[]"), "thermos"),
        (json("\"rules\":[\"thermo\"]"), "\"thermo\""),
        (json("\"box\":[3,2]"), "3x2 boxes"),
        (json("\"size\":4000000000"), "from 1 to 256"),
        (json("\"size\":9"), "4 rows"),
        (json("\"name\":\"\"").replacen('0', "5", 1), "r1c1 holds 5"),
        (format!(":0000:1:{LINE}:123 450:::"), "\"450\""),
        ("<?xml version=\"1.0\"?>".into(), "XML"),
        ("order 99999999999999999999\n0 1".into(), "from 1 to 256"),
        ("17\n1\n-1".into(), "from 1 to 256"),
        ("2\n1\n1 2 3 4\n3 4 1\n-1 -1 -1 -1\n-1 -1 -1 -1".into(), "3 cells"),
        (".".repeat(257 * 257), "65536"),
    ] {
        let error = parse(&text).unwrap_err();
        assert!(error.cause.contains(cause) && error.line.is_some(), "{text}\n{error}");
    }
}

#[test]
fn endless_or_broken_input_ends_with_an_error() {
    let read = |input: Box<dyn std::io::Read + Send>| {
        Reader::new(input, Options::default()).map(|entry| entry.unwrap_err().cause).join(";")
    };
    assert!(read(Box::new(std::io::repeat(b'1'))).contains("64 MiB"));
    assert!(read(Box::new(&[0x1f, 0x8b, 8, 0, 1, 2, 3][..])).contains("cannot be read"));
}

#[test]
fn sixteen_symbols_are_a_4x4_or_a_row_of_a_16x16() {
    assert_eq!(read_all("1.....2..3.....4\n".repeat(16)).len(), 16);
    let puzzle = oracle::with_holes(&Grid::classic(16).unwrap(), 0.5, &mut rng(1));
    for symbols in ["1-9A-G", "0-9A-F", "a-p"] {
        let puzzle = puzzle.clone().with_alphabet(symbols.parse().unwrap()).unwrap();
        let rows = puzzle
            .givens()
            .chunks(16)
            .map(|row| row.iter().map(|&digit| puzzle.alphabet().symbol(digit)).join(""))
            .join("\n");
        assert_eq!(parse(&rows), Ok(puzzle));
    }
}

#[test]
fn options_settle_what_the_text_cannot() {
    let options = Options { alphabet: "WORD".parse().ok(), ..Options::default() };
    let puzzle = parse_with("w.....O..R.....D", options).unwrap();
    assert_eq!(hallset::solve(&puzzle).solution().unwrap().to_string(), "WODRRDOWDRWOOWRD");

    let options = Options { rules: vec![Rule::Latin], ..Options::default() };
    assert_eq!(parse_with("1 2 3\n2 . .\n. . .", options).unwrap().givens(), [1, 2, 3, 2, 0, 0, 0, 0, 0]);
    let options = Options { boxes: "3x2".parse().ok(), ..Options::default() };
    assert_eq!(parse_with(&".".repeat(36), options).unwrap().layout().units()[12].cells, [0, 1, 6, 7, 12, 13]);
}

#[test]
fn research_formats_count_from_their_own_first_digit() {
    let square = parse("order 3\n 0 -1  2\n-1 -1 -1\n-1  0 -1\n").unwrap();
    assert_eq!((square.givens(), square.layout().units().len()), (&[1, 0, 3, 0, 0, 0, 0, 1, 0][..], 6));
    assert_eq!(square.alphabet().to_string(), "012");
    assert_eq!(
        read_all(format!("3\r\n1\r\n{}\t\r\n", rows("-1", "\t").join("\t\r\n")).repeat(2)),
        [Ok(givens()), Ok(givens())]
    );
}

#[test]
fn json_and_pencil_marks_keep_their_candidates() {
    let marks = parse("*12 34 #1234 4\n1234 1234 1234 1234\n1234 1234 1234 1234\n-1 1234 1234 23-4").unwrap();
    let all = "[1,2,3,4]";
    let json = format!(
        "{{\n \"size\": 4,\n \"name\": \"}} \\\" {{\",\n \"candidates\": [[[1,2],[3,4],{all},[4]],\n{0},{0},[[1],{all},{all},[2,3,4]]]\n}}",
        format_args!("[{all},{all},{all},{all}]")
    );
    let json = parse(&json).unwrap();
    assert_eq!(json.marks(), marks.marks());
    assert_eq!((json.domain(0), json.info().unwrap().name.as_deref()), ([1, 2].into(), Some("} \" {")));
}

#[test]
fn a_table_may_have_quoted_fields_over_several_lines() {
    let text = format!("Notes;QUIZZES\n\"a; \"\"b\"\"\n\nc\";{LINE}\n;\nx;\"{}\"\n", LINE.replace('3', "?"));
    let [Ok(first), Err(error)] = &read_all(text)[..] else { panic!("not two records") };
    assert_eq!((first, error.line, error.column), (&givens(), Some(6), Some(22)));
}

fn without_colour(text: &str) -> String {
    text.replace("\x1b[1m", "").replace("\x1b[36m", "").replace("\x1b[0m", "")
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_written_reads_back(
        seed: u64,
        (side, symbols) in prop::sample::select(vec![(4, "1-4"), (6, "1-6"), (9, "1-9"), (9, "A-I"), (12, "1-12"), (16, "1-16"), (16, "1-9A-G"), (25, "A-Y")]),
        look in prop::sample::select(vec![Look::Line, Look::Rows, Look::Drawn]),
        marks: bool,
    ) {
        let (grid, rng) = (Grid::classic(side).unwrap(), &mut rng(seed));
        let puzzle = if marks { oracle::with_marks(&grid, 3, 1.0, rng) } else { oracle::with_holes(&grid, 0.7, rng) };
        let puzzle = puzzle.with_alphabet(symbols.parse().unwrap()).unwrap();
        let mut text = String::new();
        puzzle.marks().map_or(Cells::Digits(puzzle.givens()), Cells::Candidates).write(&puzzle, look, &mut text);
        let domains = |puzzle: &Puzzle| (0..side * side).map(|cell| puzzle.domain(cell)).collect_vec();
        let read = parse(&without_colour(&text));
        prop_assert_eq!(read.as_ref().map(domains), Ok(domains(&puzzle)), "{}", text);
        prop_assert_eq!(read.unwrap().alphabet().clone(), puzzle.alphabet().clone());
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    /// Each line gives at most a few results, so a reader that loops would fail the bound.
    #[test]
    fn damaged_text_gives_puzzles_or_errors(
        which: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..20usize, "[-0-9a-cG.,;:|#*\"{}\\[\\]\t\n\r /é…]{0,4}"), 1..5),
    ) {
        let mut samples = [spellings(), one_line_spellings()].concat();
        samples.extend(["order 2\n0 -1\n-1 0", "2\n1\n1 2 3 4\n3 4 1 2\n-1 -1 -1 -1\n-1 -1 -1 -1", "{1,2},{a},[3]"].map(String::from));
        samples.extend([format!("id,puzzle\n1,\"{LINE}\"\n2,{LINE}"), "{\"size\":1,\n\"grid\":[[0]],\"candidates\":[[[1]]]}".into()]);
        let mut text = which.get(&samples).chars().collect_vec();
        for (place, length, insert) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), insert.chars());
        }
        let text = String::from_iter(text);
        let results = Reader::new(text.as_bytes(), Options::default()).take(1000).collect_vec();
        prop_assert!((1..1000).contains(&results.len()));
        prop_assert!(results.iter().all(|result| result.as_ref().err().is_none_or(|error| !error.cause.is_empty())));
        prop_assert!(parse_unit(&text).map_or(true, |sets| !sets.is_empty()));
    }
}

/// A grid that is written like the one before it takes a quick path.
#[test]
fn grids_in_a_row_read_as_each_does_alone() {
    use rand::{RngExt, SeedableRng};

    let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let styles = [
        ("#########", ""),
        ("# # # # # # # # #", ""),
        ("#,#,#,#,#,#,#,#,#", ""),
        ("|###|###|###|", "+---+---+---+\n"),
        ("### ### ###", "\n"),
    ];
    for ((row, rule), blank, end) in itertools::iproduct!(styles, ['.', '0'], ["\n", "\r\n"]) {
        let band = format!("{row}\n").repeat(3);
        let style = [band.as_str(); 3].join(rule);
        let grid = |_| {
            let share = [0.02, 0.3, 0.3, 0.3, 0.7][rng.random_range(0..5)];
            let cell = |c| match c {
                '#' if rng.random_bool(0.001) => 'z',
                '#' if rng.random_bool(share) => rng.random_range('1'..='9'),
                '#' => blank,
                other => other,
            };
            (style.chars().map(cell).collect::<String>() + "\n").replace('\n', end)
        };
        let grids: Vec<String> = (0..60).map(grid).collect();
        let read = |text: &str, above: usize| {
            let entries = hallset::format::Reader::new(text.as_bytes(), Default::default());
            entries.map(|entry| entry.map(|own| (own.puzzle, own.line + above, own.one_line)).ok()).collect::<Vec<_>>()
        };
        let alone = grids.iter().enumerate().flat_map(|(at, own)| read(own, at * own.lines().count()));
        assert!(read(&grids.concat(), 0) == alone.collect::<Vec<_>>(), "{row} {blank} {end:?}");
    }
}
