//! `convert`. The ignored tests need `cadical` and `minizinc`, and `.ci/run` runs them.

use std::process::Command;

use crate::{PUZZLE, SOLUTION, hallset, piped};

const MODEL: &str = r#"{"variables": {"a\nb": [9, -11], "c": [9]}, "alldifferent": [["a\nb", "c"]]}"#;

const CLUES: &str = r#"{"size": 4, "constraints": [{"kind": "thermometer", "cells": [[1,1], [1,2], [1,3], [1,4]]},
    {"kind": "greater-than", "cells": [[2,1], [2,2], [2,3], [2,4]]}, {"kind": "greater-than", "cells": [[3,1], [4,1]]},
    {"kind": "thermometer", "cells": [[3,3], [4,3]]}]}"#;

/// What `program` prints for the puzzle, written as `format` to a file with this `extension`.
fn solved_by(program: &[&str], format: &str, extension: &str, args: &[&str]) -> String {
    let converted = hallset(&[&["convert", "--to", format], args].concat());
    assert_eq!((converted.code, &*converted.err), (0, ""));
    let file = tempfile::Builder::new().suffix(extension).tempfile().unwrap();
    std::fs::write(&file, &converted.out).unwrap();
    let output = Command::new(program[0]).args(&program[1..]).arg(file.path()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("rror").count(), 0);
    String::from_utf8(output.stdout).unwrap()
}

/// The values that cadical gives the cells, in order.
fn by_cadical(args: &[&str]) -> Option<Vec<String>> {
    let answer = solved_by(&["cadical", "-q"], "cnf", ".cnf", args);
    let holding: std::collections::HashSet<&str> = answer.split_whitespace().collect();
    let formula = hallset(&[&["convert", "--to", "cnf"], args].concat()).out;
    let names = formula.lines().filter_map(|line| line.strip_prefix("c ")?.split_once(' '));
    let placed = names.filter(|(variable, _)| holding.contains(variable));
    let values = placed.map(|(_, name)| name.rsplit('=').next().unwrap().to_owned()).collect();
    (!answer.contains("UNSATISFIABLE")).then_some(values)
}

fn by_minizinc(args: &[&str]) -> Option<Vec<String>> {
    let answer = solved_by(&["minizinc", "--solver", "gecode", "--soln-sep", ""], "minizinc", ".mzn", args);
    (!answer.contains("UNSATISFIABLE")).then(|| answer.split_whitespace().map(str::to_owned).collect())
}

#[test]
#[ignore = "needs cadical and minizinc"]
fn other_solvers_find_the_same_answers() {
    let puzzles: [&[&str]; 6] = [
        &[CLUES],
        &["../../examples/killer.json"],
        &["pencilmarks-forum.txt"],
        &["--rules", "diagonal,windoku", "diagonal-windoku.txt"],
        &["16x16-hex.txt"],
        &["--rules", "anti-knight", "123............."],
    ];
    for solve in [by_cadical, by_minizinc] {
        assert_eq!(solve(&[PUZZLE]).unwrap().concat(), SOLUTION);
        assert_eq!(solve(&[MODEL]).unwrap(), ["-11", "9"]);
        assert_eq!(solve(&["clashing-givens.txt"]), None);
        assert_eq!(solve(&["--rules", "anti-king", "1..............."]), None);
        assert_eq!(solve(&[&CLUES.replace("[4,3]", "[3,3]")]), None);
        for args in puzzles {
            let own = &hallset(&[&["solve", "--json"], args].concat()).json()[0];
            let digits = own["solution"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
            assert_eq!(own["unique"], true, "{args:?}");
            assert_eq!(solve(args), Some(digits.map(ToString::to_string).collect()), "{args:?}");
        }
    }
}

#[test]
#[ignore = "needs cadical and minizinc"]
fn other_solvers_solve_every_kind_of_clue() {
    for kind in <hallset::model::ClueKind as strum::VariantArray>::VARIANTS.iter().map(ToString::to_string) {
        let rules = if kind == "xv" { "all-xv" } else { "diagonal" };
        let made = hallset(&["generate", "--size", "6", "--rules", rules, "--seed", "1", "--with", &kind]);
        let solution = made.json()[0]["solution"].clone();
        let digits = solution.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        let digits = Some(digits.map(ToString::to_string).collect());
        assert_eq!(
            (by_cadical(&[made.out.trim()]), by_minizinc(&[made.out.trim()])),
            (digits.clone(), digits),
            "{kind}"
        );
    }
}

#[test]
#[ignore = "needs cadical"]
fn a_large_group_allows_one_member() {
    let model = |second: &str| {
        let variables: Vec<_> =
            (0..60).map(|name| format!("\"v{name}\": [{name}, {}]", if name == 59 { second } else { "100" })).collect();
        let names: Vec<_> = (0..60).map(|name| format!("\"v{name}\"")).collect();
        let text = format!("{{\"variables\": {{{}}}, \"alldifferent\": [[{}]]}}", variables.join(","), names.join(","));
        text.replace("[0, 100]", "[100]").replace("[59, ", "[")
    };
    assert_eq!(by_cadical(&[&model("100")]), None);
    assert_eq!(by_cadical(&[&model("100, 101")]).unwrap()[59], "101");
}

#[test]
fn a_formula_holds_one_puzzle_unless_it_is_in_json() {
    let run = hallset(&["convert", "--to", "cnf", PUZZLE, PUZZLE]);
    assert_eq!((run.code, run.out.matches("p cnf").count()), (2, 1));
    assert!(run.err.contains("holds one puzzle"), "{}", run.err);

    let run = hallset(&["convert", "--to", "cnf", "--json", PUZZLE, PUZZLE]);
    assert_eq!(run.json().iter().filter(|line| line["text"].as_str().unwrap().contains("p cnf")).count(), 2);
}

#[test]
fn a_batch_gets_one_frame_and_a_loss_is_refused() {
    let run = hallset(&["convert", "--to", "opensudoku", PUZZLE, "pencilmarks-forum.txt", PUZZLE]);
    assert!(run.code == 2 && run.err.contains("cannot hold pencil marks"), "{}", run.err);
    assert_eq!(piped(&["solve"], &run.out).out, format!("{SOLUTION}\n{SOLUTION}\n"));
}

#[test]
fn a_setter_learns_what_is_wrong() {
    let several = &hallset(&["solve", "--json", "several-solutions.txt"]).json()[0];
    let open = &hallset(&["propagate", "--true-candidates", "--json", "several-solutions.txt"]).json()[0];
    assert!(several["differences"].as_array().unwrap().len() >= 4);
    for place in several["differences"].as_array().unwrap() {
        let at = |rows: &serde_json::Value| {
            rows[place["row"].as_u64().unwrap() as usize - 1][place["col"].as_u64().unwrap() as usize - 1].clone()
        };
        let (first, second, left) = (at(&several["solution"]), at(&several["second"]), at(&open["candidates"]));
        assert!(first != second && [first, second].iter().all(|digit| left.as_array().unwrap().contains(digit)));
    }
    let none = &hallset(&["solve", "--json", "--rules", "diagonal", "1.2............1"]).json()[0]["conflict"];
    assert_eq!(none["text"], "a minimal conflict is 1 in r1c1, 1 in r4c4 and the main diagonal");
    assert_eq!((&none["clues"][1]["row"], &none["rules"][0]), (&4.into(), &"the main diagonal".into()));
}

#[test]
fn stats_go_beside_the_results() {
    let run = hallset(&["solve", "--stats", "--engine", "learning", "several-solutions.txt"]);
    assert!(run.out.lines().count() == 1 && run.err.contains("learning: 2 found"), "{}", run.err);

    let stats = &hallset(&["count", "--stats", "--json", "several-solutions.txt"]).json()[0]["stats"];
    assert!(stats["kernel"]["guesses"].as_u64() > Some(0) && stats["walk"].is_null(), "{stats}");
    assert_eq!(hallset(&["count", "--engine", "walk", PUZZLE]).code, 2);
}
