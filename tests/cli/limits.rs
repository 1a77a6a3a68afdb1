//! The largest inputs that are allowed.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::{hallset, piped};

fn empty(side: usize) -> String {
    json!({"grid": vec![vec![0; side]; side]}).to_string()
}

/// Each constraint takes the next `size` variables.
fn model(domains: &[Vec<usize>], size: usize) -> String {
    let names = (0..domains.len()).map(|index| format!("v{index}")).collect_vec();
    let variables: Map<_, _> = names.iter().cloned().zip(domains.iter().map(|values| json!(values))).collect();
    json!({"variables": variables, "alldifferent": names.chunks(size).collect_vec()}).to_string()
}

fn compare(puzzle: &str) -> String {
    let run = piped(&["compare", "--scheme", "singles", "--scheme", "matching"], puzzle);
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
}

#[test]
fn a_fixpoint_too_large_to_read_is_counted() {
    assert_eq!(compare(&empty(144)).matches("2985984 candidates are left, too many to draw").count(), 2);
}

#[test]
fn a_line_may_be_wider_than_a_format_width() {
    let name = "v".repeat(70_000);
    let report = compare(&json!({"variables": {&name: [1, 2]}, "alldifferent": []}).to_string());
    assert_eq!(report.matches(&format!("{name} = 1/2\n")).count(), 2);
}

#[test]
fn the_report_on_a_model_grows_with_the_model() {
    let overfull = compare(&model(&vec![vec![1, 2, 3]; 3000], 3000));
    assert!(overfull.contains("v2999 = (1/2/3)") && overfull.contains(" and 7976 more\n") && overfull.len() < 500_000);

    let triples = [vec![1, 2], vec![1, 2], vec![1, 2, 3]].into_iter().cycle().take(65_535).collect_vec();
    let report = compare(&model(&triples, 3));
    assert!(report.contains("v65534 = 3") && report.len() < 10_000_000);
}

#[test]
fn nested_hall_sets_list_each_removal_once() {
    let unit = (1..=256).map(|last| format!("{{{}}}", (1..=last).join(","))).join(",");
    let answer = &piped(&["unit", "--json"], &unit).json()[0];
    let sets = answer["hall_sets"].as_array().unwrap();
    let removals = sets.iter().flat_map(|set| set["eliminations"].as_array().unwrap()).collect_vec();
    assert_eq!((sets.len(), removals.len()), (255, 256 * 255 / 2));
}

#[test]
fn a_time_limit_ends_the_making_of_a_grid_and_of_a_formula() {
    let run = hallset(&["compare", "--random", "256", "--count", "1", "--givens", "50", "--time-limit", "0"]);
    assert_eq!((run.code, run.err.as_str()), (3, "random grid 1 was not made: the time limit was reached\n"));

    let run = piped(&["convert", "--to", "cnf", "--json", "--time-limit", "0"], &empty(256));
    assert_eq!((run.code, &run.json()[0]["status"]), (3, &json!("unknown")));
}

#[test]
fn a_clash_in_the_largest_grid_needs_no_search() {
    let run = piped(&["solve", "--json"], &empty(256).replacen("0,0", "1,1", 1));
    let conflict = &run.json()[0]["conflict"];
    assert_eq!((conflict["clues"].as_array().map(Vec::len), &conflict["minimal"]), (Some(2), &Value::Bool(false)));
}

#[test]
fn a_puzzle_too_large_for_the_portfolio_goes_to_backtracking() {
    let args = ["solve", "--json", "--stats", "--rules", "anti-knight,anti-king", "--time-limit", "0"];
    let stats = &piped(&args, &empty(256)).json()[0]["stats"];
    assert!(stats["matching"].is_object() && stats["open"].is_null(), "{stats}");
}

#[test]
fn the_default_schemes_finish_on_a_large_empty_grid() {
    let run = piped(&["compare", "--json", "--csv", "-"], &empty(100));
    assert_eq!((run.code, run.out.lines().filter(|row| row.contains(",open,1000000,")).count()), (0, 7));
}
