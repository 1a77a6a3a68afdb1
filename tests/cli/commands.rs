//! Each command's fields, lines and exit status.

use itertools::Itertools;
use serde_json::json;

use crate::{PUZZLE, SOLUTION, hallset, piped};

const SMALL: &str = "1.....2..3.....4";

#[test]
fn solve_numbers_its_answers_across_inputs() {
    let run = piped(&["solve", "--json", SMALL, "-", "clashing-givens.txt", "16x16-hex.txt"], &".".repeat(81));
    let answers = run.json();
    let solution = json!([[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]]);
    assert_eq!(answers[0], json!({"index": 1, "status": "solved", "solution": solution, "unique": true}));
    assert_eq!((&answers[1]["index"], &answers[1]["unique"]), (&json!(2), &json!(false)));
    assert_eq!((&answers[2]["status"], run.code), (&json!("unsatisfiable"), 1));
    assert_eq!((&answers[3]["alphabet"], &answers[3]["solution"][0][0]), (&json!("0123456789ABCDEF"), &json!(9)));
}

#[test]
fn solve_tells_of_a_second_solution_unless_asked_not_to_look() {
    assert!(hallset(&["solve", "several-solutions.txt"]).out.ends_with("\tmultiple\n"));
    assert_eq!(hallset(&["solve", "--first", "several-solutions.txt"]).out.len(), 82);
    assert_eq!(hallset(&["solve", "--first", "--json", PUZZLE]).json()[0]["unique"], json!(null));
}

#[test]
fn a_typed_puzzle_may_start_with_dashes() {
    assert_eq!(hallset(&["solve", &PUZZLE.replace('.', "-"), "--engine", "matching"]).out.trim(), SOLUTION);
}

#[test]
fn engines_are_picked_by_name() {
    for engine in ["auto", "matching", "kernel", "kernel-portable"] {
        assert_eq!(hallset(&["solve", "--engine", engine, PUZZLE]).out.trim(), SOLUTION);
    }
    let run = hallset(&["solve", "--engine", "kernel", SMALL, PUZZLE]);
    assert!(run.code == 2 && run.err.contains("only classic 9×9") && run.out.contains(SOLUTION));
}

#[test]
fn count_marks_a_limit_and_takes_zero_as_an_answer() {
    let run = hallset(&["count", "--limit", "6", "several-solutions.txt", "looping-hint.txt", "clashing-givens.txt"]);
    assert_eq!((run.code, run.out.as_str()), (0, "6+\n5\n0\n"));
    let count = &hallset(&["count", "--json", "--rules", "latin", &".".repeat(16)]).json()[0];
    assert_eq!((&count["count"], &count["exact"]), (&json!(576), &json!(true)));
}

#[test]
fn the_exit_status_is_the_first_that_applies() {
    let empty = ".".repeat(81);
    let run = hallset(&["count", "--json", "--time-limit", "0.02", &empty]);
    assert_eq!((run.code, &run.json()[0]["status"], &run.json()[0]["exact"]), (3, &json!("unknown"), &json!(false)));
    assert_eq!(hallset(&["count", "--time-limit", "0.02", &empty, "bad-symbol.txt"]).code, 2);
    assert_eq!(hallset(&["solve", "--time-limit", "0", PUZZLE]).out, "unknown\tthe time limit was reached\n");
    for usage in
        ["--rules=thermo", "--time-limit=-1", "--threads=0", "--box=3", "--alphabet=AA", "--engine=x", "--format=x"]
    {
        let run = hallset(&["solve", usage, PUZZLE]);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{usage}");
    }
}

#[test]
fn propagate_prints_candidates_that_read_back() {
    let marks = hallset(&["propagate", "--scheme", "naked-single", PUZZLE]).out;
    assert_eq!(marks.len(), 730);
    assert_eq!(piped(&["solve"], &marks).out.trim(), SOLUTION);

    let answers =
        hallset(&["propagate", "--json", "--scheme", "singles", SMALL, "1...............", "clashing-givens.txt"])
            .json();
    assert_eq!(
        answers.iter().map(|answer| answer["status"].as_str().unwrap()).collect_vec(),
        ["solved", "open", "unsatisfiable"]
    );
    assert_eq!(answers[1]["candidates"][1], json!([[2, 3, 4], [2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 4]]));
}

#[test]
fn unit_gives_the_matching_and_the_hall_sets() {
    let answer = &hallset(&["unit", "--json", "{1},{1,2},{2,3,4},{3,4,5}"]).json()[0];
    assert_eq!((&answer["status"], &answer["candidates"]), (&json!("open"), &json!([[1], [2], [3, 4], [3, 4, 5]])));
    assert_eq!(answer["matching"][1], 2);
    let chain = json!({"kind": "chain", "cells": [1, 2], "digits": [1, 2], "eliminations": [{"cell": 3, "digit": 2}]});
    assert_eq!(answer["hall_sets"][1], chain);
}

#[test]
fn unit_reads_a_line_at_a_time() {
    let run = piped(&["unit"], "{1,2},{1,2},{1,2,3}\r\n# note\n{1},{1}\n{1,2\n[[a, b], [a]]\n");
    let lines = run.out.lines().collect_vec();
    assert_eq!(lines[..2], ["{1,2},{1,2},{3}", "unsatisfiable\tcell 1 and cell 2 hold only the value 1"]);
    assert_eq!((run.code, lines[3], run.err.contains("line 4, column 1")), (2, "{b},{a}", true));
}

#[test]
fn unit_draws() {
    assert!(hallset(&["unit", "--dot", "{1,2},{1}"]).out.starts_with("graph "));
    assert!(roxmltree::Document::parse(&hallset(&["unit", "--svg", "{a<b,2},{2}"]).out).is_ok());
}

#[test]
fn control_characters_stay_text() {
    let run = piped(&["solve", "-", "no\x1b[2Jfile"], r#"{"\u001b[2J\n":1}"#);
    assert!(!run.out.contains('\x1b') && !run.err.contains('\x1b') && run.out.lines().count() == 2, "{}", run.out);
}

#[test]
fn every_command_has_examples_and_completions() {
    let completions = hallset(&["completions", "bash"]).out;
    for command in ["solve", "count", "propagate", "explain", "check", "compare", "unit"] {
        assert!(hallset(&[command, "--help"]).out.contains(&format!("Examples:\n  hallset {command}")));
        assert!(completions.contains(command));
    }
}
