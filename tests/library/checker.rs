//! The checker must reject a trace that is damaged in any way that matters.

use std::collections::HashSet;

use hallset::format::{read_traces, trace_json};
use hallset::step::{Ending, Mode, Trace, Witness};
use hallset::{Explainer, Grid, Limits, Verdict, check, explain, parse};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::explaining::HARD;
use crate::oracle::{self, rng};

fn to_json(trace: &Trace) -> Value {
    serde_json::to_value(trace_json(trace)).unwrap()
}

fn judge(trace: &Value) -> Verdict {
    read_traces(trace.to_string().as_bytes()).next().unwrap().unwrap().check(&Limits::default())
}

fn flawed_at(trace: &Value) -> Option<usize> {
    let Verdict::Flawed { step, .. } = judge(trace) else { panic!("accepted: {}", trace["steps"]) };
    step
}

/// The one-step traces of the manual, which between them have every technique.
fn examples() -> Vec<Trace> {
    let commands = include_str!("../../docs/techniques.md")
        .lines()
        .filter_map(|line| line.strip_prefix("$ hallset explain --next --scheme "));
    let hint = |(scheme, position): (&str, &str)| {
        Explainer::new()
            .scheme(scheme.parse().unwrap())
            .mode(Mode::Next)
            .explain(&parse(position.trim_matches('\'')).unwrap())
    };
    commands.map(|command| hint(command.split_once(' ').unwrap()).unwrap()).collect()
}

/// The JSON pointer of every list item under `value`.
fn items(value: &Value, pointer: String, all: &mut Vec<(String, usize)>) {
    match value {
        Value::Array(list) => {
            for (index, item) in list.iter().enumerate() {
                all.push((pointer.clone(), index));
                items(item, format!("{pointer}/{index}"), all);
            }
        }
        Value::Object(fields) => fields.iter().for_each(|(key, field)| items(field, format!("{pointer}/{key}"), all)),
        _ => {}
    }
}

/// For arguments this also shows that they are trimmed: no inner step can go.
#[test]
fn dropping_any_part_of_any_witness_is_caught() {
    let mut kinds = HashSet::new();
    for trace in examples().iter().map(to_json) {
        assert_eq!(judge(&trace), Verdict::Valid);
        kinds.insert(trace["steps"][0]["witness"]["kind"].to_string());
        let mut parts = Vec::new();
        items(&trace["steps"][0]["witness"], "/steps/0/witness".into(), &mut parts);
        for (list, index) in parts {
            let mut thinned = trace.clone();
            thinned.pointer_mut(&list).unwrap().as_array_mut().unwrap().remove(index);
            assert_eq!(flawed_at(&thinned), Some(1), "{list}/{index}");
        }
    }
    assert_eq!(kinds.len(), 9);
}

#[test]
fn no_witness_removes_a_digit_of_the_solution() {
    for trace in examples() {
        let answer = hallset::solve(&trace.puzzle);
        for (cell, &digit) in answer.solution().unwrap().digits().iter().enumerate() {
            let mut greedy = trace.clone();
            greedy.steps[0].eliminations.push(hallset::step::Candidate { cell, digit });
            assert!(matches!(check(&greedy), Verdict::Flawed { step: Some(1), .. }), "{:?}", greedy.steps[0]);
        }
    }
}

#[test]
fn a_changed_digit_is_caught_at_its_step() {
    let trace = to_json(&explain(&parse(include_str!("../inputs/line-rated.txt")).unwrap()));
    let steps = trace["steps"].as_array().unwrap();
    for (index, digit) in
        (0..steps.len()).filter(|&index| steps[index]["placements"][0].is_object()).cartesian_product([0, 1, 9, 10])
    {
        let mut changed = trace.clone();
        changed["steps"][index]["placements"][0]["digit"] = digit.into();
        assert!(changed == trace || flawed_at(&changed) == Some(index + 1));
    }
}

#[test]
fn a_missing_step_is_caught() {
    let trace = explain(&parse(HARD).unwrap());
    let needed = trace.steps.iter().positions(|step| !step.placements.is_empty()).step_by(5).collect_vec();
    for index in needed {
        let mut shorter = trace.clone();
        shorter.steps.remove(index);
        assert!(matches!(check(&shorter), Verdict::Flawed { .. }));
    }
    let mut unargued = trace.clone();
    unargued.steps.retain(|step| !matches!(step.witness, Witness::Argument { .. }));
    assert!(matches!(check(&unargued), Verdict::Flawed { step: Some(_), .. }));
}

#[test]
fn a_false_ending_is_caught() {
    let puzzle = parse(HARD).unwrap();
    let solution = json!(hallset::solve(&puzzle).solution().unwrap().rows().collect_vec());
    let stalled = to_json(&Explainer::new().scheme("singles".parse().unwrap()).explain(&puzzle).unwrap());
    for claims in [
        json!({"status": "solved"}),
        json!({"status": "solved", "solution": solution}),
        json!({"status": "multiple", "solutions": [solution, solution]}),
        json!({"status": "unsatisfiable", "contradiction": {"bases": [{"row": 1, "col": 2}], "covers": []}}),
        json!({"status": "unsatisfiable", "contradiction": {"bases": [{"row": 1, "col": 1}, {"row": 1, "col": 1}], "covers": [{"row": 1, "col": 1}]}}),
        json!({"status": "finished"}),
        json!({"unique": true}),
    ] {
        let mut trace = stalled.clone();
        trace.as_object_mut().unwrap().extend(claims.as_object().unwrap().clone());
        assert_eq!(flawed_at(&trace), None, "{claims}");
    }
}

#[test]
fn uniqueness_must_be_declared_and_true() {
    let trace = examples().into_iter().find(|trace| trace.assumes_uniqueness).unwrap();
    let reason =
        |trace: &Trace| if let Verdict::Flawed { reason, .. } = check(trace) { reason } else { panic!("accepted") };
    assert!(reason(&Trace { assumes_uniqueness: false, ..trace.clone() }).contains("does not say so"));
    let marks = (0..81).map(|cell| trace.puzzle.domain(cell)).collect();
    let puzzle = hallset::Puzzle::empty(&Grid::classic(9).unwrap()).with_marks(marks).unwrap();
    assert!(reason(&Trace { puzzle, ..trace }).contains("more than one solution"));
}

#[test]
fn traces_of_any_rules_and_ending_read_back() {
    let mut endings = HashSet::new();
    for trace in (0..150).map(|seed| explain(&oracle::small_puzzle(seed))) {
        assert_eq!(read_traces(to_json(&trace).to_string().as_bytes()).next().unwrap().unwrap().trace, trace);
        endings.insert(std::mem::discriminant::<Ending>(&trace.ending));
    }
    assert_eq!(endings.len(), 3);
}

/// Any number in a trace may be changed to any other without a panic.
#[test]
fn damaged_traces_get_a_verdict() {
    use rand::RngExt;
    let rng = &mut rng(1);
    let mut rejected = 0;
    for text in examples().iter().map(|trace| to_json(trace).to_string()) {
        let numbers = text
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(at, _)| at)
            .filter(|&at| at > text.find("\"steps\"").unwrap())
            .collect_vec();
        for _ in 0..30 {
            let (mut damaged, at) = (text.clone(), numbers[rng.random_range(0..numbers.len())]);
            damaged.replace_range(at..=at, ["0", "1", "5", "9", "10", "300", "-1"][rng.random_range(0..7)]);
            let claim = read_traces(damaged.as_bytes()).next().unwrap();
            rejected += usize::from(claim.map_or(true, |claim| claim.check(&Limits::default()) != Verdict::Valid));
        }
    }
    assert!(rejected > 500);
}

/// Users keep traces, so this file from the first release must always open.
#[test]
fn a_version_1_trace_is_still_accepted() {
    let claims = read_traces(&include_bytes!("../inputs/traces-v1.jsonl")[..]).collect_vec();
    assert!(
        claims.len() >= 7
            && claims.iter().all(|claim| claim.as_ref().unwrap().check(&Limits::default()) == Verdict::Valid)
    );
}
