//! The sample files give what `expected.tsv` says.

use itertools::Itertools;

use crate::{SOLUTION, hallset};

#[test]
fn each_solvable_sample_gives_its_solution_in_its_own_symbols() {
    let rows = include_str!("../inputs/expected.tsv").lines().filter_map(|line| line.split('\t').collect_tuple());
    let solved =
        rows.filter_map(|(file, flags, result)| Some((file, flags, result.strip_prefix("solved ")?))).collect_vec();
    assert!(solved.len() >= 20);
    for (file, flags, solution) in solved {
        let run = hallset(&["solve", file].into_iter().chain(flags.split_whitespace()).collect_vec());
        assert_eq!(
            (run.code, run.out.split_whitespace().join("").as_str(), run.err.as_str()),
            (0, solution, ""),
            "{file}"
        );
    }
}

#[test]
fn each_bad_sample_names_its_place_and_cause() {
    for (file, code, message) in [
        ("bad-symbol.txt", 2, "bad-symbol.txt, line 1, column 41: \"§\""),
        ("bad-empty.txt", 2, "bad-empty.txt: no puzzle found"),
        ("bad-unknown-rule.json", 2, "bad-unknown-rule.json, line 1: unknown rule \"thermometer\""),
        ("missing.txt", 2, "missing.txt: cannot be opened"),
        (".", 2, "this is a folder"),
        ("clashing-givens.txt", 1, "unsatisfiable\tr1c2 and r1c3 both hold 9 in row 1"),
        ("hall-violation.txt", 1, "the digits 1, 5 and 6 fit only r8c5 and r9c5"),
    ] {
        let run = hallset(&["solve", file]);
        assert_eq!((run.code, run.out.lines().count(), run.err.contains(message)), (code, 1, code == 2), "{file}");
        assert!(run.out.contains(message), "{}", run.out);
    }
}

#[test]
fn a_bad_line_keeps_the_lines_aligned() {
    let run = hallset(&["solve", "bad-short-line.txt"]);
    let [first, bad, last] = run.out.lines().collect_vec()[..] else { panic!("{}", run.out) };
    assert_eq!((run.code, first, last), (2, SOLUTION, SOLUTION));
    assert!(bad.starts_with("invalid\t") && run.err.contains("line 2") && run.err.contains("80 cells"));
}

#[test]
fn the_samples_with_several_solutions_are_counted() {
    assert_eq!(hallset(&["count", "several-solutions.txt", "looping-hint.txt"]).out, "6\n5\n");
}

#[test]
fn the_readme_puzzles_each_have_one_solution() {
    let run = hallset(&["solve", "--json", "../../examples/puzzles.txt"]);
    assert!(run.code == 0 && run.json().len() > 3 && run.json().iter().all(|answer| answer["unique"] == true));
}
