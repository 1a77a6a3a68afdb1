//! MiniZinc data, XCSP3 and OpenSudoku.

use hallset::format::{Options, Reader};
use hallset::{Grid, Puzzle, Rule, parse};
use itertools::Itertools;

const GIVENS: [u16; 16] = [1, 0, 0, 0, 0, 0, 2, 3, 0, 3, 0, 0, 0, 0, 0, 4];
const CELLS: &str = "1,_,_,_,\n_,_,2,3,\n_,3,_,_,\n_,_,_,4";

fn xcsp(constraints: &str) -> String {
    format!(
        "<instance format=\"XCSP3\" type=\"CSP\">\n<variables><array id=\"x\" size=\"[4][4]\"> 0..3 </array></variables>\n\
         <constraints><allDifferent><matrix> x[][] </matrix></allDifferent>\n{constraints}</constraints></instance>"
    )
}

fn instantiation(list: &str, values: &str) -> String {
    xcsp(&format!("<block><instantiation><list>{list}</list><values>{values}</values></instantiation></block>"))
}

#[test]
fn minizinc_data_reads_as_people_write_it() {
    let texts = [
        format!("%\n% [|9|]; a comment\nx = array2d(1..n, 1..n, [ % 48\n{CELLS}]);\n\nn = 4;\n"),
        format!(
            "title = \"100%; fun\";S=2;\r\n/* two\r\nlines */ start =\r\n[|{}|]",
            CELLS.replace(",\n", "|\n").replace('_', "0")
        ),
        format!(
            "x = [| 1: 2: 3: 4: | {} |];",
            CELLS.split(",\n").zip(1..).map(|(row, at)| format!("{at}: {row}")).join("\n| ")
        ),
        format!("x =\n  array2d(0..3, 0..3, [{},]);", CELLS.replace('_', "<>")),
    ];
    for text in texts {
        assert_eq!(parse(&text), Ok(Puzzle::new(&Grid::classic(4).unwrap(), GIVENS.into()).unwrap()), "{text}");
    }
}

#[test]
fn xcsp3_is_a_latin_square_from_zero() {
    let puzzle = parse(&instantiation("x[0][0] x[1][2..3] x[2][1] x[3][3]", "0 1 2x2 3")).unwrap();
    assert_eq!((puzzle.givens(), puzzle.layout().grid().unwrap().rules()), (&GIVENS[..], &[Rule::Latin][..]));
    assert_eq!(puzzle.digit_name(0, 1), "0");
}

#[test]
fn a_bad_game_spoils_no_other() {
    let game = |data: &str| format!("<game data=\"{data}\"/>\n");
    let text =
        format!("\n<opensudoku>\n{}{}{}</opensudoku>", game(&"0".repeat(81)), game("123"), game(&"0".repeat(81)));
    let lines =
        Reader::new(text.as_bytes(), Options::default()).map(|entry| entry.map(|own| own.line).map_err(|e| e.line));
    assert_eq!(lines.collect_vec(), [Ok(3), Err(Some(4)), Ok(5)]);
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    let cases = [
        (format!("n = 9;\nx = array2d(1..n, 1..n, [{CELLS}]);"), 2, "index sets"),
        (format!("x = array2d(1..4, 1..4, [{CELLS}]);\nknight = 1;"), 5, "\"knight\" is 1"),
        (format!("x = array2d(1..4, 1..4, [{CELLS}]);\ncages = [1, 2];"), 5, "\"cages\" is neither"),
        (format!("% c\nx = array2d(1..4, 1..4, [{}]);", CELLS.replace('2', "7")), 3, "\"7\" is neither"),
        (format!("x = array2d(1..4, 1..4, [{CELLS}"), 1, "not closed"),
        ("x = [|1,2,3|\n4,0,0,0,0|0,0,0,0|0,0,0,0|];".into(), 1, "4 cells"),
        ("n = 4; % nothing".into(), 1, "no two-dimensional array"),
        (format!("diagonal = true\n;\nx = array2d(1..4, 1..4, [{CELLS}]);"), 1, "\"diagonal\""),
        (format!("% rules\nmin_gap = 2;\nx = array2d(1..4, 1..4, [{CELLS}]);"), 2, "\"min_gap\" is 2"),
        (format!("constraint x[1,1] < x[2,2];\nx = array2d(1..4, 1..4, [{CELLS}]);"), 1, "not an assignment"),
        (format!("a = 3; b = 2;\nx = array2d(1..6, 1..6, [{}]);", "0,".repeat(36)), 1, "--box"),
        (xcsp("<sum><list>x[0][]</list></sum>"), 4, "\"sum\" is not supported"),
        (xcsp("<allDifferent><matrix>x[0..1][]</matrix></allDifferent>"), 4, "whole array"),
        (xcsp("<allDifferent><list>x[0][]</list><except>0</except></allDifferent>"), 4, "only an allDifferent"),
        (xcsp("<intension>lt(x[0][0],2)</intension>"), 4, "only an intension"),
        (xcsp("<group><sum>%...</sum><args>x[0][]</args></group>"), 4, "\"sum\" is not supported"),
        (xcsp(&"<allDifferent>x[][]</allDifferent>".repeat(99)), 4, "more than 80 times"),
        (xcsp("").replace("<matrix> x[][] </matrix>", "x[0][]"), 1, "every row and column"),
        ("<!DOCTYPE html>\n<html></html>".into(), 1, "web page"),
        (xcsp("").replace("[4][4]", "[99999999999][99999999999]").replace("..3", "..99999999998"), 2, "from 1 to 256"),
        (xcsp("").replace("</matrix>", ""), 3, "bad XML"),
        (instantiation("x[0][4]", "1"), 4, "not a cell"),
        (instantiation("x[0][0]", "4"), 4, "not a value"),
        (instantiation("x[0][0]", "1x99999999999"), 4, "more values"),
        (instantiation("x[0][0] x[0][0]", "1 2"), 4, "twice"),
        ("<svg></svg>".into(), 1, "neither OpenSudoku nor XCSP3"),
        ("<a>\n".repeat(200_000), 1, "bad XML"),
        (format!("<instance>{}{}</instance>", "<block>".repeat(200_000), "</block>".repeat(200_000)), 1, "one array"),
    ];
    for (text, line, cause) in cases {
        let error = parse(&text).unwrap_err();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{error} is not {cause}");
    }
}

#[test]
fn minizinc_data_names_its_boxes() {
    for (names, shape) in
        [("box_height = 3; box_width = 2;", "3x2"), ("w = 3; h = 2;", "2x3"), ("blockCols = 2;", "3x2")]
    {
        let puzzle = parse(&format!("{names}\nx = array2d(1..6, 1..6, [{}]);", "0,".repeat(36))).unwrap();
        assert_eq!(puzzle.layout().grid().unwrap().boxes(), shape.parse().ok(), "{names}");
    }
}

#[test]
fn xcsp3_groups_give_boxes_and_further_units() {
    let group = |template: &str, arguments: &[&str]| {
        format!("<group>{template}<args>{}</args></group>", arguments.join("</args><args>"))
    };
    let boxes = ["x[0..1][0..1]", "x[0..1][2..3]", "x[2..3][0..1]", "x[2..3][2..3]"];
    let clues =
        group("<intension> eq(%0,%1) </intension>", &["x[0][0] 0", "x[1][2] 1", "x[1][3] 2", "x[2][1] 2", "x[3][3] 3"]);
    let sudoku = group("<allDifferent> %... </allDifferent>", &boxes) + &clues;
    let puzzle = parse(&xcsp(&sudoku)).unwrap();
    assert_eq!((puzzle.givens(), puzzle.layout().grid()), (&GIVENS[..], Some(&Grid::classic(4).unwrap())));
    let puzzle = parse(&xcsp(&(sudoku + "<allDifferent>x[0][0] x[3][3]</allDifferent>"))).unwrap();
    assert_eq!(puzzle.layout().grid().unwrap().extras().units, [[(0, 0), (3, 3)]]);
}

#[test]
fn an_opensudoku_export_keeps_only_the_givens() {
    for (version, notes) in [(1, "1,2,"), (2, "3|"), (3, "3"), (4, "3|0"), (5, "3|0|2")] {
        let cells = format!("7|{notes}|0|5|{notes}|1|{}", format!("0|{notes}|1|").repeat(79));
        let export = |cells: &str| {
            parse(&format!(
                "<opensudoku2><folder><game cells_data=\"version: {version}&#10;{cells}\"/></folder></opensudoku2>"
            ))
        };
        assert_eq!(export(&cells).unwrap().givens(), [&[7][..], &[0; 80]].concat(), "{version}");
        assert!(export(&cells[..100]).unwrap_err().cause.contains("cut short"));
    }
}
