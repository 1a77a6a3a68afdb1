//! Every line of an input is part of a puzzle, or plainly words, or an error.

use hallset::format::{Options, Reader, Target};
use hallset::{Grid, Puzzle, parse};
use itertools::Itertools;
use proptest::prelude::*;

use crate::formats::{LINE, each, givens, read_all, rows};
use crate::oracle::{self, rng, seeded};

const LAYOUT: &str = "111223333112222233111522633741555663744455566744859596744899996748888996777788896";
const SOLUTION: &str = "498531627165742983372698541854379162239164758617825394723986415981453276546217839";
const SMALL: &str = "1.....2..3.....4";

const WORDS: [&str; 37] = [
    "9 × 9",
    "5/1/2024",
    "2024-01-05T10:00:00Z",
    "=== 1 ===",
    "© 2024",
    "www.example.org",
    "Pair: {r1c1, r1c2} is locked",
    "/* easy one */",
    "<b>Easy</b>",
    "今日数独",
    "16x16",
    "Q1",
    "2024-03-14 12:00",
    "Try this one:",
    "EASY",
    "Have fun!",
    "Grid 02",
    "Puzzle 123",
    "No. 12, 14 March",
    "12.",
    "2024-03-14",
    "*** Hard ***",
    "--- Puzzle 1 of 12 ---",
    "% Level 3",
    "// a comment",
    "[/code]",
    "第1题",
    "Très difficile",
    "ED=2.6/1.2/1.2",
    "2 puzzles generated in 0.01 seconds.",
    "Generated with seed 8345712693847561234",
    "Naked Pair: 2,5 in r1c23 => r1c4<>2, r1c5<>25",
    "From https://example.org/puzzles/today, with thanks",
    "See /home/someone/puzzles/collections/2024/march/hardest.txt",
    ":)",
    "-- ",
    "====================",
];

fn causes(text: &str) -> Vec<String> {
    read_all(text).into_iter().map(|result| result.map_or_else(|error| error.to_string(), |_| "ok".into())).collect()
}

fn puzzles(text: &str) -> Vec<Puzzle> {
    Reader::new(text.as_bytes(), Options::default())
        .map(|entry| entry.unwrap_or_else(|e| panic!("{e}\n{text}")).puzzle)
        .collect()
}

fn in_rows(cells: &str, between: &str) -> String {
    cells.chars().collect_vec().chunks(9).map(|row| row.iter().join(between)).join("\n")
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn puzzles_in_any_forms_are_all_read_among_words(
        parts in prop::collection::vec((0..12usize, prop::collection::vec(0..WORDS.len() + 8, 0..3)), 1..5),
    ) {
        let puzzle = parse(LINE).unwrap();
        let forms = [
            LINE.into(),
            LINE.replace('.', "0"),
            format!("#7,{LINE}"),
            rows(".", "").join("\n"),
            rows("X", "").join("\n"),
            rows("0", " ").join("\n"),
            rows("?", ",").join("\n"),
            Target::FPuzzlesLink.write(&puzzle).unwrap(),
            Target::Json.write(&puzzle).unwrap(),
            serde_json::to_string_pretty(&[hallset::format::puzzle_json(&puzzle)]).unwrap(),
            format!("[[{}]]", rows("0", ",").join("],\n[")),
            Target::LloydAmos.write(&puzzle).unwrap(),
        ];
        let part = |(form, words): &(usize, Vec<usize>)| {
            let words = words.iter().map(|&at| WORDS.get(at).unwrap_or(&"")).join("\n");
            format!("{words}\n{}", forms[*form])
        };
        let text = parts.iter().map(part).join("\n") + "\nThat is all.";
        prop_assert_eq!(read_all(&text), vec![Ok(givens()); parts.len()], "{}", text);
    }
}

#[test]
fn what_is_not_read_is_an_error() {
    let lettered = |letters: &str| {
        in_rows(&SOLUTION.chars().map(|c| letters.chars().nth(c as usize - '1' as usize).unwrap()).join(""), "")
    };
    for (text, cause) in [
        (rows("o", "").join("\n"), "\"o\""),
        (rows("z", " ").join("\n"), "\"z\""),
        (lettered("WORDPLAYS"), "--alphabet"),
        (lettered("一二三四五六七八九"), "neither a blank nor a digit"),
        (each(&rows(".", " "), |at, row| format!("Zeile {at}: {row}")), "11 cells"),
        (LINE.replace('1', "Ж").replace('9', "Я").replace('7', "Д"), "\"Ж\""),
        ("Monday,5.3007E+80".into(), "rounded"),
        ("#NAME?".into(), "formula"),
        (format!("#N/A{}", ",0".repeat(80)), "formula"),
        ("#DIV/0!".into(), "formula"),
        ("https://sudokupad.app/abcdef1234".into(), "fetches nothing"),
        ("3x3k:zzzc,a_a_aa_a___a__a,11a15_11a8_6a14".into(), "Simon Tatham's Solo"),
        ("3x3:2_5_1j9d8b3b6_2b2c5a4_9b4a7a8b1_7a4c6b1_3b4b2d5j4_3_8".into(), "Simon Tatham's Solo"),
        ("7j:b7_4_5b3_6f5a1_3e2e3,cdae__c____a_bb".into(), "Simon Tatham's Solo"),
        ("SumoCueV1=17J0+0J0=12J0".into(), "SumoCue"),
        (".Cage~10~R1C1~R1C2.Cage~12~R1C3~R1C4.Cage~7~R2C1~R2C2".into(), "not a symbol"),
        ("diagonal=true".into(), "plainly words"),
        ("rules: [windoku]".into(), "plainly words"),
        ("p = {'grid': [[0]]}".into(), "bad puzzle JSON"),
        ("diagonal = true;".into(), "MiniZinc"),
        (format!("{LINE} {}", LINE.replace('9', ".")), "second puzzle"),
        (format!("[\"{LINE}\", \"{}\"]", LINE.replace('9', ".")), "second puzzle"),
        (format!("{LINE} {}", &LAYOUT[1..]), "no jigsaw layout"),
        (format!("{LINE} {}", LAYOUT.replacen('1', "2", 1)), "region 1 has 8 cells"),
        ("5,30E+80".into(), "rounded"),
        ("1007100000980372008540800000102200004000000000090700000000001050".into(), "17 leading zeros"),
        (format!("puzzle\n530070000600195{}", "0".repeat(66)), "rounded"),
        (format!("puzzle,boxes\n{},3x2", ".".repeat(36)), "\"3x2\", which may be a rule"),
        (format!("type,puzzle\nSudoku X,{LINE}"), "may be a rule"),
        (format!("puzzle,regions\n{LINE},1.11122E+80"), "no jigsaw layout"),
        (format!("puzzle,variant\n{LINE},diagonal"), "\"diagonal\", which may be a rule"),
        (LINE.replace('.', " ").trim_end().into(), "it has 80"),
    ] {
        let found = causes(&format!("{LINE}\n\n{text}\n\n{LINE}\n"));
        assert!(
            matches!(&found[..], [a, error, b] if a == "ok" && b == "ok" && error.contains(cause)),
            "{text}\n{found:?}"
        );
    }
    assert_eq!(causes("Just words\nand more"), ["line 1: no puzzle found; \"Just words\" is taken for words"]);
}

#[test]
fn a_file_that_is_not_text_is_named() {
    for (bytes, name) in [
        (&b"%PDF-1.7\n%\xe2\xe3\n1 0 obj"[..], "a PDF"),
        (b"PK\x03\x04\x14\0", "a workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an Excel workbook"),
        (b"\x89PNG\r\n\x1a\n\0", "a PNG"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG"),
        (b"{\\rtf1\\ansi", "rich text"),
        (b"5\x003\x00.\x00", "UTF-16"),
    ] {
        assert!(
            matches!(&read_all(bytes)[..], [Err(error)] if error.cause.contains(name)),
            "{name}: {:?}",
            read_all(bytes)
        );
    }
    assert_eq!(read_all([b"\xc7\xd1\xb1\xdb title\n", LINE.as_bytes()].concat()), [Ok(givens())]);
}

#[test]
fn a_cut_line_is_no_smaller_puzzle() {
    for width in [16, 36, 64] {
        let cut = format!("1..2{}", ".".repeat(width - 4));
        for (head, lines) in
            ["", "# Source\n", "id,puzzle\n"].into_iter().cartesian_product([0, 1, 2].into_iter().permutations(3))
        {
            let prefix = if head.contains(',') { "7," } else { "" };
            let found = causes(&format!(
                "{head}{}",
                lines.iter().map(|&at| format!("{prefix}{}", [&cut, LINE, LINE][at])).join("\n")
            ));
            let is_right = |(found, at): (&String, &usize)| {
                if *at == 0 { found.contains(&format!("{width} cells among lines of 81")) } else { found == "ok" }
            };
            assert!(found.len() == 3 && found.iter().zip(&lines).all(is_right), "{head}{lines:?}: {found:?}");
        }
        for between in ["\n\n", "\n# Small\n", "\nSmall\n"] {
            assert_eq!(causes(&[LINE, &cut, LINE].join(between)), ["ok"; 3]);
        }
    }
    assert!(causes(&[LINE, SMALL, LINE].join("\n"))[1].contains("among lines of 81"));
    assert_eq!(causes(&[SMALL, SMALL, LINE].join("\n")), ["ok"; 3]);
    assert_eq!(causes(&[SMALL, LINE].join("\n")), ["ok"; 2]);
    let large = Target::Grid.write(
        &oracle::with_holes(&Grid::classic(16).unwrap(), 0.5, &mut rng(1))
            .with_alphabet("A-P".parse().unwrap())
            .unwrap(),
    );
    let sizes = puzzles(&format!("{SMALL}\n\n{}\n{SMALL}", large.unwrap().replace(' ', "")));
    assert_eq!(sizes.iter().map(|puzzle| puzzle.givens().len()).collect_vec(), [16, 256, 16]);
}

#[test]
fn a_jigsaw_layout_goes_with_its_givens() {
    let cells = |puzzle: &Puzzle| puzzle.layout().units().iter().map(|unit| unit.cells.clone()).sorted().collect_vec();
    let regions = in_rows(LAYOUT, ",").replace('\n', "],[");
    let expected = cells(&parse(&format!("{{\"size\":9,\"regions\":[[{regions}]]}}")).unwrap());
    let relabel = |first: u8| LAYOUT.bytes().map(|label| char::from(label - b'1' + first)).collect::<String>();
    for (layout, line) in b"10Aa".map(relabel).into_iter().cartesian_product([LINE.into(), LINE.replace('.', "0")]) {
        let (grid, map) = (in_rows(&line, " "), in_rows(&layout, ""));
        for text in [
            format!("{line} {layout}"),
            format!("{layout};{line}"),
            format!("{line},{SOLUTION},{layout},a name"),
            format!("{line} {}", map.replace('\n', " ")),
            format!("{line}\n{layout}"),
            format!("{layout}\n{line}"),
            format!("{grid}\n\n{map}"),
            format!("Givens\n{grid}\nRegions:\n{}", in_rows(&layout, " ")),
            format!("{map}\n\n{grid}"),
            format!("areas,puzzle\n{layout},{line}"),
            format!("puzzle,regions\n{line},{}", map.replace('\n', "-")),
        ] {
            let read = puzzles(&[&*text; 3].join("\n\n"));
            assert!(
                read.len() == 3 && read.iter().all(|puzzle| puzzle.givens() == givens() && cells(puzzle) == expected),
                "{text}"
            );
        }
    }
    let read = puzzles(&format!("{LINE}\n\nA jigsaw\n{LAYOUT}\n{LINE}\n{LINE}"));
    assert_eq!(read.iter().map(|puzzle| cells(puzzle) == expected).collect_vec(), [false, true, false]);
    let seven = "1111111222222233333334444444555555566666667777777";
    assert_eq!(parse(&format!("{} {seven}", ".".repeat(49))).unwrap().layout().units().len(), 21);
    assert!(causes(LAYOUT)[0].contains("no givens"));
    assert_eq!(causes(&format!("{LINE}\n{SOLUTION}\n{LINE} {}", LINE.replacen('.', "5", 1))), ["ok"; 3]);
}

#[test]
fn white_space_may_be_the_blank() {
    let inner =
        ".....1..71.....98.372..854.8.....1.2.................9.7..........1.5..7..4.2...3.".replacen("..", ".", 1);
    let inner = &inner[..81];
    for (line, trimmed) in [(LINE, false), (inner, false), (inner, true)] {
        let spaces = line.replace('.', " ");
        let boxed = |row: &str| format!("| {} | {} | {} |", &row[..5], &row[6..11], &row[12..]);
        let drawn = in_rows(&spaces, " ")
            .lines()
            .map(boxed)
            .collect_vec()
            .chunks(3)
            .map(|band| band.join("\n"))
            .join("\n+-------+-------+-------+\n");
        for text in [in_rows(&spaces, ""), in_rows(&spaces, " "), in_rows(line, "\t").replace('.', ""), drawn] {
            let text = if trimmed { text.lines().map(str::trim_end).join("\n") } else { text };
            if trimmed {
                assert_eq!(puzzles(&format!("{text}\n\n{text}")).len(), 2, "{text}");
            }
            assert_eq!(puzzles(&format!("Title\n{text}\n\nAgain\n{text}\n")), vec![parse(line).unwrap(); 2], "{text}");
        }
        assert_eq!(parse(&spaces), parse(line));
        assert_eq!(parse(&(in_rows(&spaces, "") + "\n").replace('\n', " \n")), parse(line));
    }
    let csv = in_rows(inner, ",").replace('.', "");
    assert_eq!(parse(&csv.lines().map(|row| row.trim_end_matches(',')).join("\n")), parse(inner));
    for between in [",", "\t"] {
        assert!(parse(&csv.replacen("1,,", "1,", 1).replace(',', between)).is_err());
    }
    // A row that lost a cell is no row with a blank at its end.
    for between in ["", " ", "\t"] {
        assert!(parse(&in_rows(SOLUTION, between).replacen(&format!("8{between}"), "", 1)).is_err());
    }
}

#[test]
fn a_spreadsheet_s_empty_rows_are_no_puzzles() {
    let grid = in_rows(&SOLUTION.replace('5', "."), ",").replace('.', "");
    assert_eq!(causes(&format!("{grid}\n{}", ",,,,,,,,\n".repeat(100))), ["ok"]);
}

#[test]
fn a_saved_game_is_one_puzzle() {
    let (grid, state) = (rows(".", "").join("\n"), in_rows(SOLUTION, ""));
    let game =
        format!("#AAnonymous\n[Puzzle]\n{grid}\n[State]\n{state}\n[PencilMarks]\n{}\n", ["12,,34,,,,,,"; 9].join("\n"));
    assert_eq!(read_all(game.repeat(2) + LINE), vec![Ok(givens()); 3]);

    let marks = |first: &str| parse(&format!("{first} 1234 1234\n{}", "1234 1234 1234 1234\n".repeat(3))).unwrap();
    let placed = marks("u1 2");
    assert_eq!((&placed.givens()[..2], placed.domain(0)), (&[0, 2][..], [1].into()));
    for marked in ["A12 B3-4", "@12 *34", "a12 34b"] {
        assert_eq!(marks(marked), marks("12 34"));
    }
}

#[test]
fn a_table_gives_names_and_loses_no_row() {
    let names = |text: &str| {
        puzzles(text)
            .iter()
            .map(|puzzle| puzzle.info().and_then(|info| info.name.clone()).unwrap_or_default())
            .join("|")
    };
    assert_eq!(
        names(&format!(
            "id,puzzle\n#a,{LINE}\n# a comment, too\n#b,{LINE}\n\nid,puzzle\n3,{LINE}\n3 puzzles\nTotal,3,{SOLUTION}"
        )),
        "#a|#b|3"
    );
    assert_eq!(
        names(&format!("ID;Title;Puzzle\n1;\"A; \"\"b\"\"\";{LINE}\n2;'=1+1;{LINE}\n3;;{LINE}")),
        "A; \"b\"|=1+1|"
    );
    assert_eq!(names(&format!("#\tpuzzle\n1\t{LINE}\n#2\t{LINE}")), "1|#2");
    assert_eq!(names(&format!("| name | grid |\n|---|---|\n| one | {LINE} |")), "one");
    assert_eq!(names(&format!("puzzle,name\n{LINE},a\n#{LINE},b\n\n{}", rows(".", "").join("\n"))), "a|");
    assert_eq!(
        names(&format!("| # | puzzle |\n| 1 | {LINE} |\n\npuzzle,name\n{LINE},b\nname,puzzle\nc,{LINE}")),
        "1|b|c"
    );
    let found = causes(&format!("id,name,puzzle\n1,Mon,{LINE}\n2,Tue\nThat is all, thanks\n"));
    assert_eq!(found, ["ok", "line 3: the puzzle column is empty"]);
    let found = causes(&format!("name,puzzle\n\"a,{LINE}\n\"b\",{LINE}\nc,\n"));
    assert!(matches!(&found[..], [a, b, c] if a == "ok" && b == "ok" && c.contains("empty")), "{found:?}");
}

#[test]
fn json_is_cut_however_it_is_laid_out() {
    let object = Target::Json.write(&parse(LINE).unwrap()).unwrap();
    let bare = |text: &str| text.replace('{', "{\n").replace('}', "\n}").replace(',', ",\n");
    let caged = object.replace("\"size\"", "\"cages\":[\n{\"cells\":[[1,1]]},{\"cells\":[[2,2]]}],\"size\"");
    let broken = |text: &str| text.replace("\"version\":1", "\"version\":1 1");
    for (good, between) in
        [(&object, ","), (&object, "\n"), (&object, ",\n  "), (&bare(&caged), ",\n"), (&bare(&caged), "\n")]
    {
        let found = causes(&format!("[{}]", [good, &broken(good), good].iter().join(between)));
        assert!(
            matches!(&found[..], [a, error, b] if a == "ok" && b == "ok" && error.contains("bad puzzle JSON")),
            "{found:?}"
        );
    }
    assert_eq!(read_all(bare(&object).replace('\n', "\n\u{a0}\u{a0}")), [Ok(givens())]);

    let other = object.replacen('{', "{\"name\":\"b\",", 1);
    let indented = |text: &str| format!(" {}", bare(text).replace('\n', "\n  "));
    let found =
        causes(&format!("[\n{},\n{}\n]\n{}\n{LINE}", indented(&broken(&object)), indented(&other), &object[..40]));
    assert_eq!(found.iter().map(|found| found == "ok").collect_vec(), [false, true, false, true]);
    let found = causes(&("{\"grid\":[[1,2,\n".repeat(3000) + &object));
    assert!(found.len() == 3001 && found[2999].starts_with("line 3000") && found[3000] == "ok");

    // This line is longer than the pieces that it is read in.
    let text = format!("[{},{{\"size\":\"é\"}}]", vec![&*object; 6000].join(","));
    let mut results = read_all(&text);
    let error = results.pop().unwrap().unwrap_err();
    assert_eq!((error.line, error.column), (Some(1), Some(text.chars().count() - 2)));
    assert!(results.len() == 6000 && results.iter().all(|result| *result == Ok(givens())));
}

#[test]
fn json_errors_speak_no_rust() {
    for (text, cause) in [
        (r#"{"size": "9"}"#, r#"bad puzzle JSON in "size": found the text "9", expected a number"#),
        (r#"{"version": 1.5}"#, r#"in "version": 1.5 is not"#),
        (r#"{"size": 4, "cages": [3]}"#, r#"in "cages": found the number `3`, expected an object"#),
        (r#"{"size": 4, "box": [2]}"#, "found a list of 1, expected a list of 2"),
        (r#"{"grid": "123"}"#, "expected a list"),
        (r#"{"grid": [[{"givenPencilMarks": [-4]}]]}"#, "expected a whole number from 0 to 65535"),
        (r#"{"grid": [[{"given": 1}]]}"#, r#"in "grid" → "given": found the number `1`, expected true or false"#),
        (r#"{"variables": {"a": [1.5]}}"#, "found the number `1.5`, expected a whole number"),
        (r#"{"grid": [[1"#, "the text ends in the middle of a list"),
    ] {
        let error = parse(text).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}
