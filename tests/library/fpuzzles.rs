//! The JSON of f-puzzles, its rules in words, and links.

use std::time::Duration;

use hallset::format::{Options, Target, parse_with};
use hallset::{Limits, Puzzle, ReadError, Rule, Stop, parse};
use itertools::Itertools;

use crate::formats::{LINE, givens};

const UNIQUE: &str = "1.....2..3.....4";
const SOLUTION: &str = "1243342143122134";

fn text(cells: &str, rest: &str) -> String {
    let cell = |c: char| c.to_digit(10).map_or("{}".into(), |value| format!(r#"{{"value":{value},"given":true}}"#));
    let rows = cells.chars().map(cell).collect_vec().chunks(4).map(|row| row.join(",")).join("],[");
    format!(r#"{{"size": 4, "grid": [[{rows}]]{rest}}}"#)
}

fn read(first: &str, rest: &str) -> Result<Puzzle, ReadError> {
    parse(&text(&".".repeat(16), rest).replacen("{}", first, 1))
}

#[test]
fn it_means_what_its_editor_does() {
    assert_eq!(parse(&text(UNIQUE, "").replacen("{}", r#"{"value": 3}"#, 1)).unwrap().givens()[..2], [1, 0]);
    assert_eq!(read("{}", r#", "diagonal+": true, "arrow": []"#).unwrap().layout().units()[12].cells, [3, 6, 9, 12]);
    assert_eq!(read("{}", r#", "odd": [{"cell": "R1C2"}]"#).unwrap().domain(1), [1, 3].into());
    let cages = ["\"\"", "\"3\"", "\"0\"", "0"]
        .iter()
        .zip(1..)
        .map(|(sum, row)| format!(r#"{{"cells": ["R{row}C1"], "value": {sum}}}"#));
    let cages = read("{}", &format!(r#", "killercage": [{}]"#, cages.format(","))).unwrap();
    assert_eq!(cages.layout().units()[12..].iter().map(|unit| unit.sum()).collect_vec(), [None, Some(3), None, None]);
    assert!(read("{}", r#", "teapot": [{}]"#).unwrap_err().cause.contains("\"teapot\" is a rule"));
    assert!(read(r#"{"region": null}"#, "").unwrap_err().cause.contains("region 1 has 3 cells"));
    let latin = parse(&text(&".".repeat(16), "").replace("{}", r#"{"region": -1}"#)).unwrap();
    assert_eq!(latin.layout().grid().unwrap().rules(), [Rule::Latin]);
    let knight = read("{}", r#", "metadata": {"antiknight": true, "title": "K"}, "fogofwar": ["R1C1"]"#).unwrap();
    assert_eq!(knight.layout().grid().unwrap().rules(), [Rule::AntiKnight]);
    assert_eq!(knight.info().unwrap().name.as_deref(), Some("K"));
}

#[test]
fn clues_mean_what_its_editor_does() {
    for (fields, clues) in [
        (
            r#""xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}, {"cells": ["R2C1", "R2C2"]}]"#,
            r#"[{"cells":[[1,1],[1,2]],"kind":"xv","value":5}]"#,
        ),
        (
            r#""arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2"]]}]"#,
            r#"[{"cells":[[2,2]],"circle":[[1,1],[1,2]],"kind":"arrow"}]"#,
        ),
        (
            r#""littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "5"}]"#,
            r#"[{"cells":[[4,3],[3,4]],"kind":"little-killer","value":5}]"#,
        ),
        (
            r#""xsum": [{"cell": "R2C5", "value": 6}, {"cell": "R0C1", "value": ""}]"#,
            r#"[{"cells":[[2,4],[2,3],[2,2],[2,1]],"kind":"x-sum","value":6}]"#,
        ),
        (r#""minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]"#, r#"[{"cells":[[1,1],[1,2]],"kind":"minimum"}]"#),
        (
            r#""renban": [{"lines": [["R1C1", "R1C2"]]}], "line": [{"lines": [["R1C1", "R1C2"]], "isNewConstraint": true}]"#,
            r#"[{"cells":[[1,1],[1,2]],"kind":"renban"}]"#,
        ),
    ] {
        assert_eq!(serde_json::json!(read("{}", &format!(", {fields}")).unwrap().layout().clues()).to_string(), clues);
    }
    for (fields, cause) in [
        (
            r#""sandwichsum": [{"cell": "R0C1", "value": "?"}]"#,
            r#"in "sandwichsum": the value "?" is not a whole number"#,
        ),
        (r#""sandwichsum": [{"cell": "R2C2", "value": "3"}]"#, "does not look into the grid"),
        (r#""whispers": [{"lines": [["R1C1"]]}]"#, "the whisper, needs at least two cells"),
        (r#""ratio": [{"cells": ["R1C1", "R1C5"]}]"#, "r1c5, which is off the grid"),
        (r#""arrow": [{"cells": ["R1C1"], "lines": [["R2C2", "R2C3"]]}]"#, "does not start in its circle"),
        (r#""clone": [{"cells": ["R1C1"]}]"#, "has no \"cloneCells\""),
        (r#""negative": ["quadruple"]"#, "negative rule \"quadruple\" is not supported"),
        (r#""line": [{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Teapot"}]"#, "a drawing (\"line\")"),
    ] {
        let error = read("{}", &format!(", {fields}")).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn rules_in_words_are_harmless_only_beside_one_solution() {
    let ignoring = || Options { ignore_prose: true, ..Options::default() };
    for (prose, named) in [
        (r#", "ruleset": "Corners\nare odd""#, "\"Corners are odd\""),
        (r#", "metadata": {"rules": "Corners are odd"}"#, "\"Corners are odd\""),
        (r#", "cage": [{"value": "rules: Corners are odd"}]"#, "\"Corners are odd\""),
        (r#", "cage": [{"cells": ["R1C1"], "value": "sum: 3"}]"#, "drawing (\"cage\")"),
        (r#", "line": [{"lines": [["R1C1", "R2C2"]]}]"#, "drawing (\"line\")"),
    ] {
        assert_eq!(parse(&text(UNIQUE, prose)), parse(UNIQUE));
        for (cells, left) in [("1...............", "several solutions"), ("11..............", "no solution")] {
            let cause = parse(&text(cells, prose)).unwrap_err().cause;
            assert!(cause.contains(named) && cause.contains(left), "{cause}");
            assert_eq!(parse_with(&text(cells, prose), ignoring()), parse(cells));
        }
    }
    assert!(read("{}", r#", "ruleset": " ", "cage": [{"value": "title: Easy"}]"#).is_ok());
    assert!(parse_with(&text(UNIQUE, r#", "teapot": [{}]"#), ignoring()).is_err());
    assert!(
        parse_with(&text(UNIQUE, "").replace(r#","given":true"#, ""), ignoring())
            .unwrap_err()
            .cause
            .contains("none is marked")
    );

    let limits = Limits { time: Some(Duration::ZERO), ..Limits::default() };
    let error =
        parse_with(&text(UNIQUE, r#", "ruleset": "Normal""#), Options { limits, ..Options::default() }).unwrap_err();
    assert_eq!(error.stop, Some(Stop::Time));
}

#[test]
fn its_own_solution_must_agree() {
    let list = |digits: &str| format!("{:?}", digits.chars().map(String::from).collect_vec());
    let with = |solution: &str| parse(&text(UNIQUE, &format!(r#", "solution": {solution}"#)));
    for solution in [
        list(SOLUTION),
        list(SOLUTION).replace('"', ""),
        format!("{SOLUTION:?}"),
        list("12.............."),
        list(&".".repeat(16)),
    ] {
        assert_eq!(with(&solution), parse(UNIQUE), "{solution}");
    }
    for solution in [list("2143341243211234"), list("14.............."), list("1243")] {
        assert!(with(&solution).unwrap_err().cause.starts_with("the file's solution"), "{solution}");
    }
}

#[test]
fn links_read_however_they_were_passed_on() {
    let puzzle = parse(LINE).unwrap();
    let link = Target::FPuzzlesLink.write(&puzzle).unwrap();
    let (address, data) = link.split_once('=').unwrap();
    assert!(data.contains('/') && data.contains('+'));
    for text in [
        link.replace('+', "%2B"),
        link.replace('+', " "),
        format!("{address}={}", data.replace('/', "-")),
        format!("https://sudokupad.app/fpuzzles{data}?setting-nogrid=1"),
        format!("sudokupad.app/fpuz{data}"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{data}"),
        format!("Try [this one]({link}), it is fun."),
        format!("<{link}>"),
        data.into(),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={LINE}"),
    ] {
        assert_eq!(parse(&text).as_ref(), Ok(&puzzle), "{text}");
    }
    assert_eq!(parse(&format!("Easy one\t{link}")).unwrap().info().unwrap().name.as_deref(), Some("Easy one"));
    for (text, cause) in [
        (link[..link.len() - 20].into(), "cut short"),
        (format!("{link},{}", link.replace("www.", "")), "several links"),
        ("Try https://sudokupad.app/abcdef1234 today".into(), "fetches nothing"),
        ("https://example.org/".into(), "fetches nothing"),
        ("https://sudokupad.app/sclN4IgxglgJiBcBsAaEBjA".into(), "SudokuPad's own format"),
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={LINE}"), "\"jigsaw.aspx\""),
        (format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", &LINE[1..]), "cut short"),
    ] {
        let error = parse(&text).unwrap_err();
        assert!(error.cause.contains(cause), "{text}: {error}");
    }
}

#[test]
fn sudokuwiki_packs_givens_placed_digits_and_candidates() {
    let read = |page: &str, board: String| parse(&format!("https://www.sudokuwiki.org/{page}?bd={board}")).unwrap();
    for puzzle in [
        read("sudoku.htm", format!("S9B090b46{}", "00".repeat(78))),
        read("sudoku.htm", format!("g10488{}", "vu".repeat(78))),
    ] {
        assert_eq!(puzzle.givens()[..3], [9, 0, 0]);
        assert_eq!([1, 2].map(|cell| puzzle.domain(cell)), [[2].into(), [3, 8].into()]);
        assert_eq!(puzzle.domain(3).len(), 9);
    }
    let diagonal = read("SudokuX.aspx", LINE.into());
    assert_eq!((diagonal.givens(), diagonal.layout().grid().unwrap().rules()), (&givens()[..], &[Rule::Diagonal][..]));
}
