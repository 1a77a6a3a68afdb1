//! `explain` and `check`.

use itertools::Itertools;
use serde_json::json;

use crate::{PUZZLE, hallset, piped};

#[test]
fn explain_numbers_its_steps_and_ends_with_a_tally() {
    let run = hallset(&["explain", PUZZLE]);
    let lines = run.out.lines().collect_vec();
    assert!(run.code == 0 && lines[0].starts_with("  1. Hidden single: in box ") && !run.out.contains('\x1b'));
    assert_eq!(lines[lines.len() - 2], "Solved by logic alone, which proves that the solution is unique.");
    assert!(lines[lines.len() - 1].starts_with("Tally: naked single "));
}

#[test]
fn each_ending_has_its_status_and_passes_the_check() {
    for (args, status, code) in [
        (&[PUZZLE][..], "solved", 0),
        (&["--next", PUZZLE], "open", 0),
        (&["--all", "pencilmarks-forum.txt"], "open", 0),
        (&["--scheme", "naked-single", PUZZLE], "stalled", 0),
        (&["--scheme", "value+shaving:2", PUZZLE], "solved", 0),
        (&["several-solutions.txt"], "multiple", 0),
        (&["looping-hint.txt"], "multiple", 0),
        (&["clashing-givens.txt"], "unsatisfiable", 1),
        (&["hall-violation.txt"], "unsatisfiable", 1),
        (&["--time-limit", "0", PUZZLE], "unknown", 3),
        (&["--rules", "diagonal,windoku", "diagonal-windoku.txt"], "solved", 0),
        (&["16x16-hex.txt"], "solved", 0),
    ] {
        let run = hallset(&[&["explain", "--json"], args].concat());
        assert_eq!(
            (&run.json()[0]["status"], &run.json()[0]["version"], run.code),
            (&json!(status), &json!(1), code),
            "{args:?}"
        );
        let checked = piped(&["check", "--json"], &run.out);
        assert_eq!((&checked.json()[0]["valid"], checked.code), (&json!(true), 0), "{args:?}");
    }
}

#[test]
fn a_hall_violation_is_told_at_once() {
    assert_eq!(
        hallset(&["explain", "hall-violation.txt"]).out,
        "Unsatisfiable: in column 5, the digits 1, 5 and 6 fit only r8c5 and r9c5.\n"
    );
}

#[test]
fn several_solutions_are_shown_where_they_differ() {
    let trace = &hallset(&["explain", "--json", "several-solutions.txt"]).json()[0];
    let at = |which: usize, place: &serde_json::Value| {
        let [row, col] = ["row", "col"].map(|line| place[line].as_u64().unwrap() as usize - 1);
        trace["solutions"][which][row][col].clone()
    };
    let differences = trace["differences"].as_array().unwrap();
    assert!(differences.len() >= 4 && differences.iter().all(|place| at(0, place) != at(1, place)));
}

#[test]
fn a_hodoku_line_keeps_its_candidates_and_a_grid_marks_the_step() {
    let line = format!(":0003:4:+4{}:512 612 812:::", &PUZZLE[1..]);
    let run = hallset(&["explain", "--next", "--grids", &line]);
    assert!(
        run.out.contains("│ 4 ") && run.out.contains("[9]") && run.out.ends_with("r1c2 can only be 9.\n"),
        "{}",
        run.out
    );
}

#[test]
fn uniqueness_is_refused_for_one_puzzle_and_the_rest_are_answered() {
    for command in [&["explain", "--uniqueness"][..], &["propagate", "--scheme", "singles+uniqueness"]] {
        let run = hallset(&[command, &["--json", "several-solutions.txt", PUZZLE]].concat());
        assert!(run.code == 2 && run.err.contains("more than one solution"));
        assert_eq!((&run.json()[0]["status"], run.json().len()), (&json!("invalid"), 2));
    }
}

#[test]
fn check_names_the_first_bad_step_and_refuses_what_is_no_trace() {
    let good = hallset(&["explain", "--json", PUZZLE]).json().remove(0);
    let (mut bad, mut later) = (good.clone(), good.clone());
    bad["steps"][2]["witness"] = json!({});
    later["version"] = json!(2);
    let run = piped(&["check", "--json"], &format!("{bad}\n{good:#}\n"));
    assert_eq!((run.code, &run.json()[0]["valid"], &run.json()[0]["step"]), (1, &json!(false), &json!(3)));
    assert_eq!(run.json()[1]["valid"], true);
    for (text, cause) in [
        (later.to_string(), "version 2"),
        ("{\"steps\": [".into(), "bad trace JSON"),
        (String::new(), "no trace found"),
    ] {
        let run = piped(&["check"], &text);
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}
