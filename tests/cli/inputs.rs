//! The sample files give what `expected.tsv` says.

use itertools::Itertools;

use crate::{SOLUTION, hallset, piped};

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

#[test]
fn each_reported_file_gives_its_results() {
    // The table words each cause in its own way. These are the words that the message must have.
    let causes = [
        ("cut-line.txt", "line 2: the line has 16 cells among lines of 81"),
        ("rule-on-first-line.dzn", "line 1: the parameter \"diagonal\""),
        (
            "rule-in-words.json",
            "several solutions, and it says \"Normal rules. Digits in the top-left and bottom-right",
        ),
        ("own-solution-differs.json", "the file's solution is not that of its rules"),
        ("no-cell-marked-given.json", "the grid has digits, but none is marked as given"),
        ("spreadsheet-rounded.csv", "a spreadsheet has rounded the puzzle to a number"),
        ("zeros-stripped.csv", "76 digits; a spreadsheet may have dropped 5 leading zeros"),
    ];
    let rows = include_str!("../inputs/reported/expected.tsv").lines().skip(1).filter_map(|line| line.split_once('\t'));
    let rows = rows.collect_vec();
    assert_eq!(rows.len(), 31);
    for (file, results) in rows {
        let answers = hallset(&["solve", "--json", &format!("reported/{file}")]).json();
        let results =
            results.split("; ").filter(|result| result.starts_with("solved") || result.starts_with("invalid"));
        assert_eq!(answers.len(), results.clone().count(), "{file}: {answers:?}");
        for (answer, result) in answers.iter().zip(results) {
            if let Some(solved) = result.strip_prefix("solved ") {
                let (solution, name) = solved.split_once(" named ").map_or((solved, None), |(a, b)| (a, Some(b)));
                let digits = answer["solution"].to_string().replace(['[', ']', ','], "");
                assert!(digits == solution && name.is_none_or(|name| answer["name"] == name), "{file}: {answer}");
                assert_eq!(answer["unique"], true, "{file}");
            } else {
                let cause = causes.iter().find(|cause| cause.0 == file).unwrap().1;
                assert!(
                    answer["status"] == "invalid" && answer["reason"].as_str().unwrap().contains(cause),
                    "{answer}"
                );
            }
        }
    }
}

#[test]
fn prose_is_ignored_only_on_request() {
    let run = hallset(&[
        "solve",
        "--json",
        "--ignore-prose",
        "reported/rule-in-words.json",
        "reported/own-solution-differs.json",
    ]);
    assert_eq!(run.json().iter().map(|answer| answer["unique"].as_bool()).collect_vec(), [Some(false), Some(true)]);
    let run = hallset(&["solve", "--time-limit", "0", "reported/ordinary-words.json"]);
    assert!(run.code == 3 && run.out.starts_with("unknown\t"), "{}", run.out);
    assert_eq!(hallset(&["convert", "--to", "line", "reported/rule-in-words.json"]).code, 2);
}

#[test]
fn the_readme_puzzles_read_back_after_converting() {
    for format in ["line", "csv", "grid"] {
        let text = hallset(&["convert", "--to", format, "../../examples/puzzles.txt"]).out;
        assert_eq!(piped(&["count"], &text).out, "1\n1\n1\n1\n", "{format}");
    }
}

#[test]
fn a_link_may_be_typed_as_an_argument() {
    let link = include_str!("../inputs/reported/short-prefix-link.txt").trim();
    assert_eq!(hallset(&["solve", link]).out.trim(), SOLUTION);
}

#[test]
fn what_the_first_release_saved_opens_whole() {
    let saved =
        include_str!("../inputs/released/puzzles.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    assert_eq!(
        hallset(&["convert", "--to", "json", "released/puzzles.jsonl"]).json(),
        saved.collect::<Vec<serde_json::Value>>()
    );
    let run = hallset(&["check", "released/traces.jsonl.gz"]);
    assert_eq!((run.code, run.out.lines().filter(|line| line.starts_with("valid")).count()), (0, 24));
}

#[test]
fn the_first_example_of_the_formats_page_is_two_puzzles() {
    let example = include_str!("../../docs/formats.md").split("```").nth(1).unwrap();
    assert_eq!(piped(&["count"], example.trim_start_matches("text")).out, "1\n1\n");
}
