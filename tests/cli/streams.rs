//! Order, streaming, closed pipes and Ctrl-C.

use std::io::{BufRead, BufReader, Write};

use itertools::Itertools;

use crate::{PUZZLE, SOLUTION, finish, piped, spawn};

#[test]
fn any_number_of_threads_gives_the_same_lines_in_input_order() {
    // Each line has its digits shifted, so that neighbours have different answers.
    let shift = |text: &str, by: u32| -> String {
        text.chars().map(|c| c.to_digit(10).and_then(|d| char::from_digit((d + by) % 9 + 1, 10)).unwrap_or(c)).collect()
    };
    let input = (0..6000).map(|index| shift(PUZZLE, index)).join("\n");
    let expected = (0..6000).map(|index| shift(SOLUTION, index) + "\n").join("");
    for threads in ["1", "2", "7"] {
        assert!(piped(&["solve", "--threads", threads], &input).out == expected, "{threads} threads");
    }
}

#[test]
fn a_line_is_answered_before_the_next_arrives() {
    let mut child = spawn(&["solve"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for ending in ["\n", "\r\n", "\n\n"] {
        child.stdin.as_ref().unwrap().write_all(format!("{PUZZLE}{ending}").as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), SOLUTION);
    }
    assert_eq!(finish(child).code, 0);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn(&["solve"]);
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while writeln!(stdin, "{PUZZLE}").is_ok() {}
    let run = finish(child);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_finished() {
    let mut child = spawn(&["count", PUZZLE, &".".repeat(81), "-"]);
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "1");
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(lines.all(|line| line.ends_with("+\tunknown")));
    assert_eq!(finish(child).code, 3);
}
