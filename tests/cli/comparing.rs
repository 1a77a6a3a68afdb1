//! `compare`, `solve --scheme`, and models in every command.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{PUZZLE, SOLUTION, hallset, piped};

const MODEL: &str = r#"{"name": "=1+1<b>", "variables": {"z": [5, 30], "b": [5, 30], "c": [-1, 5, 30]}, "alldifferent": [["z", "b", "c"]]}"#;

fn without_times(mut value: Value) -> Value {
    match &mut value {
        Value::Object(fields) => fields.retain(|key, field| {
            *field = without_times(field.take());
            key != "seconds" && key != "command"
        }),
        Value::Array(items) => items.iter_mut().for_each(|item| *item = without_times(item.take())),
        _ => {}
    }
    value
}

#[test]
fn a_sweep_is_the_same_at_any_thread_count_and_differs_by_seed() {
    let sweep = |threads, seed| {
        let args =
            ["compare", "--json", "--search", "--random", "6", "--givens", "20-60", "--step", "20", "--count", "15"];
        without_times(hallset(&[&args[..], &["--threads", threads, "--seed", seed]].concat()).json().remove(0))
    };
    let report = sweep("1", "7");
    assert_eq!(
        (&report["puzzles"], &report["seed"], &report["sweep"][2]["givens"]),
        (&json!(45), &json!(7), &json!(60))
    );
    assert_eq!(report, sweep("3", "7"));
    assert_ne!(report["schemes"], sweep("1", "8")["schemes"]);
}

#[test]
fn limits_and_bad_lines_are_counted_and_not_dropped() {
    let args = ["compare", "--json", "--scheme", "value", "--scheme", "matching", "--search", "--node-limit", "2"];
    let run = piped(&args, &format!("{PUZZLE}\n{SOLUTION}\n"));
    let (report, value) = (&run.json()[0], &run.json()[0]["schemes"][0]);
    assert_eq!((run.code, &value["search"]["limited"], &value["search"]["nodes"]), (3, &json!(1), &json!(3)));
    assert_eq!((&report["pairs"][0]["equal"], &report["pairs"][0]["b_stronger"]), (&json!(1), &json!(1)));

    let run = hallset(&["compare", "--json", "bad-short-line.txt"]);
    assert_eq!((run.code, &run.json()[0]["puzzles"], &run.json()[0]["invalid"]), (2, &json!(2), &json!(1)));
    let empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    assert_eq!(hallset(&["compare", "--json", "bad-empty.txt"]).json()[0]["input_sha256"], empty);
    assert_ne!(run.json()[0]["input_sha256"], empty);
}

#[test]
fn one_puzzle_is_shown_side_by_side_with_its_steps() {
    let run = hallset(&["compare", "--scheme", "value", "--scheme", "singles", PUZZLE]);
    assert!(run.out.lines().next().unwrap().split_whitespace().eq(["value", "singles"]), "{}", run.out);
    assert!(run.out.contains("Hidden single: in box") && run.out.contains('≠') && run.out.contains(')'));
}

#[test]
fn saved_files_open_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (input, csv, html, found) = (path("<i>.json"), path("rows.csv"), path("page.html"), path("found"));
    std::fs::write(&input, MODEL).unwrap();
    let run = hallset(&[
        "compare",
        "--scheme",
        "value",
        "--scheme",
        "matching",
        "--csv",
        &csv,
        "--html",
        &html,
        "--witnesses",
        &found,
        &input,
        PUZZLE,
    ]);
    assert_eq!(run.code, 0, "{}", run.err);

    let rows = std::fs::read_to_string(&csv).unwrap();
    assert!(
        rows.lines().count() == 5
            && rows.lines().map(|row| row.matches(',').count()).all_equal()
            && rows.contains("\n1,'=1+1<b>,"),
        "{rows}"
    );
    let page = std::fs::read_to_string(&html).unwrap();
    assert!(
        page.matches("<svg").count() == 3
            && page.contains("&lt;i&gt;")
            && !page.contains("<i>")
            && !page.contains("<script")
    );

    hallset(&["compare", "--scheme", "value", "--scheme", "matching", "--witnesses", &found, PUZZLE]);
    let witness = path("found/matching.beats.value.json");
    let status =
        |scheme| hallset(&["explain", "--next", "--json", "--scheme", scheme, &witness]).json()[0]["status"].clone();
    assert_eq!([status("matching"), status("value")], ["open", "stalled"]);

    assert_eq!(hallset(&["compare", "--csv", &input, &input]).code, 2);
    assert_eq!(std::fs::read_to_string(&input).unwrap(), MODEL);
}

#[test]
fn solve_takes_a_scheme_and_its_options() {
    let answer = &hallset(&["solve", "--json", "--scheme", "value", "--branch", "degree", PUZZLE]).json()[0];
    assert!(answer["unique"] == true && answer["nodes"].as_u64() > answer["failures"].as_u64());
    assert_eq!(
        hallset(&["solve", "--scheme", "value", "--node-limit", "1", PUZZLE]).out,
        "unknown\tthe node limit was reached\n"
    );
    assert_eq!(hallset(&["solve", "--node-limit", "1", PUZZLE]).code, 2);
}

#[test]
fn a_model_is_answered_by_name() {
    assert_eq!(piped(&["solve", "--json"], MODEL).json()[0]["solution"]["c"], -1);
    assert_eq!(piped(&["count"], MODEL).out, "2\n");
    assert_eq!(
        piped(&["propagate", "--json"], MODEL).json()[0]["candidates"],
        json!({"z": [5, 30], "b": [5, 30], "c": [-1]})
    );
    assert_eq!(piped(&["propagate", "--scheme", "range"], MODEL).out, "z=5/30 b=5/30 c=-1/5/30\n");
    for (args, text, cause) in [
        (&["solve"][..], MODEL.replace("\"b\":", "\"z\":"), "two variables"),
        (&["solve"], MODEL.replace("alldifferent", "alldiff"), "alldiff"),
        (&["solve", "--rules", "latin"], MODEL.into(), "need a grid"),
        (&["explain"], MODEL.into(), "needs a grid"),
    ] {
        let run = piped(args, &text);
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[cfg(unix)]
#[test]
fn whole_numbers_have_no_decimal_point() {
    let stopped = ["compare", "--scheme", "singles", "--time-limit", "0", PUZZLE];
    for (args, whole) in [
        (stopped.to_vec(), " 0\n"),
        ([&stopped[..], &["--json"]].concat(), "\"seconds\":0,"),
        ([&stopped[..], &["--csv", "/dev/stdout"]].concat(), ",0,0,0,"),
        (vec!["compare", "--random", "4", "--givens", "50", "--html", "/dev/stdout"], "\n50\n"),
        (vec!["solve", "--json", "--stats", "--engine", "learning", "1..............."], "\"glue\":0,"),
    ] {
        let out = hallset(&args).out;
        let mut numbers = out.split(|c: char| c.is_whitespace() || ",:<>}".contains(c));
        assert!(
            out.contains(whole) && !numbers.any(|word| word.ends_with(".0") && word.parse::<f64>().is_ok()),
            "{out}"
        );
    }
}
