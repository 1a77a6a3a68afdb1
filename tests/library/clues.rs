//! Lines, dots, arrows and outside clues, from their JSON to their steps and back to files.

use hallset::format::Target;
use hallset::generate::{Generator, Minimizer, Request};
use hallset::model::ClueKind;
use hallset::step::{Candidate, Ending, Mode, Technique, Trace, Witness};
use hallset::{Count, Engine, Explainer, Grid, Puzzle, Rule, Solver, Verdict, check, count, parse};
use itertools::{Itertools, iproduct};
use strum::VariantArray;

use crate::oracle;

fn with(constraints: &str) -> Result<Puzzle, String> {
    parse(&format!(r#"{{"size": 4, "constraints": [{constraints}]}}"#)).map_err(|error| error.to_string())
}

const RISING: &str = r#"{"kind": "thermometer", "cells": [[1, 1], [1, 2], [2, 2]]}"#;

#[test]
fn a_thermometer_is_one_step() {
    let puzzle = with(RISING).unwrap();
    assert_eq!(count(&puzzle, None), Count::Exact(288 / 6));
    assert_eq!(
        hallset::explain(&puzzle).steps[0].describe(&puzzle),
        "Clue: on the thermometer at r1c1, r1c1 is first of 3, so it is at most 2; r1c2 is second of 3, so it is \
         from 2 to 3; r2c2 is third, so it is at least 3. So remove 3 and 4 from r1c1; 1 and 4 from r1c2; 1 and 2 from r2c2."
    );
    assert!(Engine::Walk.check(&puzzle).is_err() && Engine::Learning.check(&puzzle).is_ok());
}

#[test]
fn an_index_names_the_digit_that_it_places() {
    for (kind, claim) in [("column-index", "column of the 3 in its row"), ("row-index", "row of the 2 in its column")] {
        let text = format!(r#"{{"size": 4, "constraints": [{{"kind": "{kind}", "cells": [[2, 3]]}}]}}"#);
        let blank = parse(&text).unwrap();
        let puzzle =
            Puzzle::new(blank.layout().grid().unwrap(), (0..16).map(|cell| u16::from(cell == 6)).collect()).unwrap();
        let step = hallset::explain(&puzzle).steps[0].describe(&puzzle);
        assert!(step.contains(&format!("needs r2c3 to give the {claim}")), "{step}");
    }
}

#[test]
fn a_full_grid_that_breaks_a_clue_is_no_solution() {
    let text = format!(r#"{{"grid": [[4,3,2,1], [2,1,4,3], [3,4,1,2], [1,2,3,4]], "constraints": [{RISING}]}}"#);
    let puzzle = parse(&text).unwrap();
    assert!(puzzle.verify(puzzle.givens().into()).is_none());
    let hallset::Answer::Unsatisfiable(why) = hallset::solve(&puzzle) else { panic!() };
    assert_eq!(why.describe(&puzzle), "the thermometer at r1c1 needs r1c1 < r1c2 < r2c2, which cannot be");
    assert!(Solver::new().conflict(&puzzle).unwrap().describe(&puzzle).ends_with("and the thermometer at r1c1"));
    let trace = hallset::explain(&puzzle);
    assert!(matches!(trace.ending, Ending::Unsatisfiable(_)) && check(&trace) == Verdict::Valid);
}

#[test]
fn a_malformed_clue_is_named() {
    for (constraint, cause) in [
        (r#"{"kind": "thermometer", "cells": [[1, 1]]}"#, "constraint 2, the thermometer, needs at least two cells"),
        (r#"{"kind": "thermometer", "cells": [[1, 1], [5, 1]]}"#, "has r5c1, which is off the grid"),
        (r#"{"kind": "thermometer", "cells": [[1, 1], [0, 1]]}"#, "count from 1"),
        (r#"{"kind": "thermometer", "cells": [[1, 1], [2, 1]], "value": 2}"#, "unknown field `value`"),
        (r#"{"kind": "teapot", "cells": [[1, 1], [2, 1]]}"#, "constraint 2: there is no support for `teapot`"),
        (r#"["thermometer", [[1, 1], [2, 1]]]"#, "expected an object"),
        (r#"{"kind": "thermometer", "cells": [[1, 1, 1], [2, 1]]}"#, "expected a row and a column"),
        (r#"{"kind": "xv", "cells": [[1, 1], [2, 1]], "value": "X"}"#, "constraint 2 (xv): found the text \"X\""),
        (r#"{"kind": "xv", "cells": [[1, 1], [2, 1], [3, 1]], "value": 5.0}"#, "the XV sign, needs exactly two"),
        (r#"{"kind": "arrow", "cells": [[1, 1]], "circle": [[1, 5]]}"#, "the arrow, has r1c5, which is off the grid"),
        (r#"{"kind": "arrow", "cells": [[1, 1]], "circle": []}"#, "from one to six cells"),
        (r#"{"kind": "clone", "cells": [[1, 1]], "copy": []}"#, "as many cells"),
        (r#"{"kind": "entropic", "cells": [[1, 1], [2, 1]]}"#, "that 3 divides"),
        (r#"{"kind": "modular", "cells": [[1, 1], [2, 1]], "value": 0}"#, "divides nothing"),
        (r#"{"kind": "sandwich", "cells": [[1, 1], [2, 1]], "value": 0}"#, "a whole row or column"),
        (r#"{"kind": "quadruple", "cells": [[1, 1], [2, 1]], "digits": [5]}"#, "no digit of the grid"),
        (r#"{"kind": "table", "cells": [[1, 1], [2, 1]], "tuples": [[1]]}"#, "a digit for each cell"),
        (r#"{"kind": "sum", "cells": [[1, 1]], "value": 1, "coefficients": [9000000000]}"#, "past the limit"),
        (r#"{"cells": [[1, 1], [2, 1]]}"#, "`kind`"),
    ] {
        let error = with(&format!("{RISING}, {constraint}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_format_holds_a_clue_or_refuses_it() {
    let puzzle = with(RISING).unwrap();
    for name in ["json", "f-puzzles", "f-puzzles-link"] {
        let text = name.parse::<Target>().unwrap().write(&puzzle).unwrap();
        assert_eq!(parse(&text).unwrap().layout().clues(), puzzle.layout().clues(), "{name}");
    }
    for name in ["line", "grid", "pencilmarks", "csv", "dzn", "killer"] {
        let error = name.parse::<Target>().unwrap().write(&puzzle).unwrap_err();
        assert_eq!(error.to_string(), format!("the format {name} cannot hold the thermometer at r1c1"));
    }
    let wide = with(r#"{"kind": "whispers", "cells": [[1, 1], [1, 2]], "value": 3}"#).unwrap();
    let error = "f-puzzles".parse::<Target>().unwrap().write(&wide).unwrap_err();
    assert_eq!(error.to_string(), "the format f-puzzles cannot hold the whisper at r1c1 with this value");
    assert!(Target::Svg.write(&puzzle).unwrap().contains(r#"class="grey" points="48,48 104,48 104,104""#));
}

#[test]
fn the_checker_rejects_a_falsified_clue() {
    let mut seen = 0;
    for puzzle in (1..200).step_by(2).map(oracle::small_clued) {
        let Some(solution) = oracle::solutions(&puzzle).pop() else { continue };
        let trace = Explainer::new().mode(Mode::All).scheme("singles".parse().unwrap()).explain(&puzzle).unwrap();
        for step in &trace.steps {
            let Witness::Clue { index, cells } = step.witness.clone() else { continue };
            let mut forgeries = vec![step.clone(); 3];
            forgeries[0].eliminations.push(Candidate { cell: cells[0], digit: solution[cells[0]] });
            forgeries[1].witness = Witness::Clue { index, cells: [&cells[..], &[0]].concat() };
            forgeries[2].witness = Witness::Clue { index: puzzle.layout().clues().len() + 9, cells };
            for forgery in forgeries {
                let forged = Trace { steps: vec![forgery], ..trace.clone() };
                assert!(matches!(check(&forged), Verdict::Flawed { step: Some(1), .. }));
            }
            seen += 1;
        }
    }
    assert!(seen > 50, "{seen}");
}

#[test]
fn a_greater_than_sign_points_at_the_lesser_cell() {
    let puzzle = with(r#"{"kind": "greater-than", "cells": [[1, 1], [1, 2]]}"#).unwrap();
    assert_eq!(count(&puzzle, None), Count::Exact(288 / 2));
    assert_eq!(
        hallset::explain(&puzzle).steps[0].describe(&puzzle),
        "Clue: the greater-than sign at r1c1 needs r1c1 > r1c2, so remove 1 from r1c1; 4 from r1c2."
    );
    assert!(Target::Svg.write(&puzzle).unwrap().contains(r#"points="71.5,55.2 80.5,48 71.5,40.8""#));
    assert!(Target::FPuzzles.write(&puzzle).unwrap_err().to_string().ends_with("hold the greater-than sign at r1c1"));
}

#[test]
fn clues_that_start_in_one_cell_have_different_names() {
    let branch = r#"{"kind": "thermometer", "cells": [[1, 1], [2, 1], [2, 2], [1, 2]]}"#;
    let puzzle = with(&format!("{RISING}, {branch}")).unwrap();
    assert_eq!(
        Solver::new().conflict(&puzzle).unwrap().describe(&puzzle),
        "a minimal conflict is the thermometer at r1c1 (constraint 1) and the thermometer at r1c1 (constraint 2)"
    );
}

#[test]
fn a_long_line_that_ends_on_a_cell_it_has_passed_is_checked() {
    let cells: Vec<_> = (1..=12).chain([11]).map(|column| [1, column]).collect();
    let text = serde_json::json!({"size": 36, "constraints": [{"kind": "thermometer", "cells": cells}]});
    let trace = hallset::explain(&parse(&text.to_string()).unwrap());
    assert!(matches!(trace.ending, Ending::Unsatisfiable(_)) && check(&trace) == Verdict::Valid);
}

fn assert_counted(puzzle: &Puzzle) -> usize {
    let all = oracle::solutions(puzzle);
    for engine in [Engine::Auto, Engine::Matching, Engine::Learning, Engine::LearningSingles, Engine::Portfolio] {
        let counted = Solver::new().engine(engine).count(puzzle, None);
        assert_eq!(counted, Count::Exact(all.len() as u64), "{engine} on {}", hallset::format::puzzle_json(puzzle));
    }
    assert!(all.iter().all(|digits| puzzle.verify(digits.clone()).is_some()));
    all.len()
}

#[test]
fn each_kind_counts_as_brute_force_does_in_every_engine() {
    for &kind in ClueKind::VARIANTS {
        let mut cut = 0;
        for seed in 0..16 {
            let (rng, side) = (&mut oracle::rng(seed), [4, 6][seed as usize % 2]);
            let base = oracle::with_holes(&Grid::classic(side).unwrap(), 0.14 * (side - 4) as f64, rng);
            let (all, puzzle) = (oracle::solutions(&base), oracle::with_clues(&base, &[kind; 2], rng));
            let left = assert_counted(&puzzle);
            assert_eq!(all.iter().filter(|&digits| puzzle.verify(digits.clone()).is_some()).count(), left, "{kind}");
            cut += usize::from(0 < left && left < all.len());
        }
        assert!(cut >= 4, "{kind}: {cut}");
    }
}

#[test]
fn the_negative_rules_spare_the_cells_that_a_dot_joins() {
    let (rules, mut solvable) = ([Rule::Nonconsecutive, Rule::AllRatios, Rule::AllXv], [0; 3]);
    for (index, seed) in iproduct!(0..3, 0..30) {
        let (rng, plain) = (&mut oracle::rng(seed), Grid::classic(6).unwrap());
        let base = oracle::with_holes(&plain, 0.35, rng);
        // Dots on most of the sides that need one in some solution, for any of the rules.
        let digits = oracle::solutions(&base).remove(0);
        let dot = |(a, b): (usize, usize)| {
            let (low, high, cells) =
                (digits[a].min(digits[b]), digits[a].max(digits[b]), [a, b].map(|cell| [cell / 6 + 1, cell % 6 + 1]));
            let (kind, value) = match index {
                2 => ("xv", Some(low + high).filter(|sum| sum % 5 == 0)?),
                _ if high == 2 * low => ("ratio", 2),
                _ if high == 3 * low && seed % 2 == 0 => ("ratio", 3),
                _ => ("difference", Some(1).filter(|_| high == low + 1)?),
            };
            serde_json::from_value(serde_json::json!({"kind": kind, "cells": cells, "value": value})).ok()
        };
        let sides = (0..36).flat_map(|cell| [(cell, cell + 6), (cell, if cell % 6 < 5 { cell + 1 } else { 36 })]);
        let dots = sides.filter(|&(_, b)| b < 36).filter_map(dot).skip(seed as usize % 3 / 2);
        let grid = Grid::new(6, None, &rules[index..=index]).unwrap().with_clues(dots).unwrap();
        let puzzle = Puzzle::new(&grid, base.givens().into()).unwrap();
        solvable[index] += assert_counted(&puzzle).min(1);
        let trace = hallset::explain(&puzzle);
        let json = serde_json::to_vec(&hallset::format::trace_json(&trace)).unwrap();
        assert_eq!(
            hallset::format::read_traces(&json[..]).next().unwrap().unwrap().check(&Default::default()),
            Verdict::Valid
        );
    }
    assert!(solvable.iter().all(|count| (15..30).contains(count)), "{solvable:?}");
    let empty =
        parse(r#"{"grid": [[1,2,0,0], [0,0,0,0], [0,0,0,0], [0,0,0,0]], "rules": ["nonconsecutive"]}"#).unwrap();
    assert_eq!(
        Solver::new().conflict(&empty).unwrap().describe(&empty),
        "the conflict is the rule nonconsecutive alone"
    );
}

#[test]
fn steps_speak_of_the_part_of_the_clue_that_they_use() {
    for (constraint, words) in [
        (
            r#""arrow", "circle": [[1,1]], "cells": [[1,2], [1,3]]"#,
            "the arrow at r1c1 needs r1c2 + r1c3 = r1c1, so remove 1 and 2 from r1c1",
        ),
        (
            r#""zipper", "cells": [[1,1], [1,2], [2,2], [3,2], [3,3]]"#,
            "the zipper at r1c1 needs r1c1 + r3c3 = r2c2, so",
        ),
        (
            r#""sum", "cells": [[1,1], [2,3], [1,1]], "coefficients": [1, -1, 1], "value": -1"#,
            "needs 2×r1c1 + 1 = r2c3",
        ),
        (
            r#""sandwich", "cells": [[1,1], [2,1], [3,1], [4,1]], "value": 5"#,
            "the sandwich above r1c1 needs the digits between 1 and 4 to add up to 5",
        ),
        (r#""maximum", "cells": [[1,1]]"#, "needs r1c1 to be greater than r1c2 and r2c1"),
    ] {
        let puzzle = with(&format!(r#"{{"kind": {constraint}}}"#)).unwrap();
        let step = hallset::explain(&puzzle).steps[0].describe(&puzzle);
        assert!(step.contains(words), "{step}");
    }
}

#[test]
fn a_trace_gives_the_grounds_of_each_clue_at_its_own_position() {
    let words = |constraints: &str| {
        let (trace, mut text) = (hallset::explain(&with(constraints).unwrap()), String::new());
        hallset::render::trace(&trace, hallset::render::Look::Rows, false, &mut text);
        let json = serde_json::to_value(hallset::format::trace_json(&trace)).unwrap();
        assert!(json["steps"].as_array().unwrap().iter().all(|step| text.contains(step["text"].as_str().unwrap())));
        text
    };
    let dots = words(r#"{"kind": "ratio", "cells": [[1,1], [1,2]]}, {"kind": "difference", "cells": [[1,2], [1,3]]}"#);
    assert!(dots.contains("ratio 1:2. No digit goes with 3, so remove 3 from r1c1 and r1c2."), "{dots}");
    assert!(dots.contains("by 1. As r1c2 is not 3, remove 4 from r1c3."), "{dots}");
    let sign = words(r#"{"kind": "greater-than", "cells": [[1,1], [1,2]]}"#);
    assert!(sign.contains("r1c1 > r1c2. Then r1c1 is at least 2, and r1c2 is at most 3, so remove"), "{sign}");
    let back = words(
        r#"{"kind": "thermometer", "cells": [[1,1], [1,2]]}, {"kind": "slow-thermometer", "cells": [[1,1], [3,3], [1,1]]}"#,
    );
    assert!(back.contains("needs r1c1 ≤ r3c3 ≤ r1c1. As r1c1 is at most 3, remove 4 from r3c3."), "{back}");
}

#[test]
fn a_digit_that_a_clue_must_hold_points() {
    let puzzle = with(r#"{"kind": "renban", "cells": [[1, 1], [1, 2], [1, 3]]}"#).unwrap();
    let trace = Explainer::new().mode(Mode::Next).scheme("clues".parse().unwrap()).explain(&puzzle).unwrap();
    assert!(
        trace.steps[0]
            .describe(&puzzle)
            .ends_with("Every way to do so uses 2 and 3, so remove 2 and 3 from r1c4 (through row 1).")
    );
    assert_eq!((trace.steps[0].technique, check(&trace)), (Technique::CluePointing, Verdict::Valid));
}

#[test]
fn chains_pass_through_clues_and_do_not_check_without_them() {
    let mut seen = 0;
    for seed in 0..40 {
        let request = Request { with: vec![ClueKind::GreaterThan, ClueKind::Difference], ..Request::default() };
        let puzzle = Generator::new(Grid::classic(6).unwrap(), request).unwrap().generate(seed).unwrap();
        let trace = Explainer::new().mode(Mode::All).scheme("aic".parse().unwrap()).explain(&puzzle).unwrap();
        assert_eq!(check(&trace), Verdict::Valid);
        let bare = Puzzle::new(&Grid::classic(6).unwrap(), puzzle.givens().into()).unwrap();
        for step in trace
            .steps
            .iter()
            .filter(|step| step.technique == Technique::Aic && step.describe(&puzzle).contains("by the"))
        {
            let alone = Trace { puzzle: bare.clone(), steps: vec![step.clone()], ..trace.clone() };
            assert!(matches!(check(&alone), Verdict::Flawed { .. }), "{}", step.describe(&puzzle));
            seen += 1;
        }
    }
    assert!(seen > 3, "{seen}");
}

#[test]
fn each_kind_makes_a_unique_puzzle_that_is_drawn_written_and_rated() {
    for &kind in ClueKind::VARIANTS {
        let generator = Generator::new(Grid::classic(6).unwrap(), Request { with: vec![kind], ..Request::default() });
        let puzzle = generator.unwrap().generate(0).unwrap();
        assert!(puzzle.layout().clues().iter().map(|clue| clue.kind()).dedup().eq([kind]));
        assert_eq!(Solver::new().engine(Engine::Learning).count(&puzzle, None), Count::Exact(1), "{kind}");
        let spare = Minimizer::default().spare(&puzzle).unwrap();
        assert!(
            spare.givens.is_empty() && (spare.constraints.is_empty() || puzzle.layout().clues().len() == 1),
            "{kind}"
        );
        assert!(matches!(hallset::rate(&puzzle), Ok(hallset::rate::Rated::At(_))), "{kind}");
        assert!(Target::Svg.write(&puzzle).unwrap().matches(['<']).count() > 8);
        assert_eq!(parse(&Target::Json.write(&puzzle).unwrap()).unwrap(), puzzle);
        let lacks_a_key =
            ["greater-than", "modular", "sum", "double-arrow", "table", "numbered-room"].contains(&&*kind.to_string());
        match Target::FPuzzles.write(&puzzle) {
            Ok(text) => assert!(
                !lacks_a_key
                    && hallset::solve(&parse(&text).unwrap()).solution().unwrap().digits()
                        == hallset::solve(&puzzle).solution().unwrap().digits()
            ),
            // On a small grid, the gap of a lockout line is not the usual one.
            Err(error) => assert!(lacks_a_key || kind == ClueKind::Lockout, "{error}"),
        }
    }
}

#[test]
fn minimize_finds_a_redundant_clue() {
    let text = format!(r#"{{"grid": [[1,0,0,0], [0,0,2,0], [0,3,0,0], [0,0,0,4]], "constraints": [{RISING}]}}"#);
    let (puzzle, minimizer) = (parse(&text).unwrap(), Minimizer::default());
    assert_eq!(minimizer.spare(&puzzle).unwrap().constraints, [0]);
    let (minimal, gone) = minimizer.reduce(&puzzle).unwrap();
    assert!(gone != Default::default() && minimizer.spare(&minimal).unwrap() == Default::default());
}

#[test]
fn dots_are_drawn_wherever_a_negative_rule_needs_them() {
    let grid = Grid::new(9, None, &[Rule::Nonconsecutive, Rule::AllRatios, Rule::AllXv]).unwrap();
    let request = Request { with: vec![ClueKind::Xv, ClueKind::Ratio, ClueKind::Difference], ..Request::default() };
    let puzzle = Generator::new(grid, request).unwrap().generate(0).unwrap();
    assert!(puzzle.layout().clues().len() > 40 && count(&puzzle, None) == Count::Exact(1));
}

#[test]
fn plain_sums_do_not_know_that_their_cells_differ() {
    let puzzle = with(r#"{"kind": "sum", "cells": [[1, 1], [1, 2]], "value": 4}"#).unwrap();
    for (name, left) in
        [("singles", [1, 3].into()), ("matching+plain-sums", [1, 2, 3].into()), ("plain-sums", [1, 2, 3].into())]
    {
        let scheme: hallset::Scheme = name.parse().unwrap();
        assert_eq!(scheme.fixpoint(&puzzle).candidates().unwrap()[0], left, "{name}");
        assert_eq!(scheme.reference_fixpoint(&puzzle).unwrap()[0], left, "{name}");
    }
}

#[test]
fn tightened_sums_keep_every_solution() {
    let mut exact = 0;
    for seed in 0..24 {
        let grid = Grid::new(6, None, if seed % 4 == 0 { &[Rule::Diagonal] } else { &[] }).unwrap();
        let request =
            Request { with: vec![ClueKind::LittleKiller, ClueKind::Arrow], holes: Some(36), ..Request::default() };
        let full = Generator::new(grid.clone(), request).unwrap().generate(seed).unwrap();
        let clues = full.layout().clues().iter().skip(seed as usize % 3).step_by(1 + seed as usize % 2).cloned();
        let puzzle = Puzzle::empty(&grid.with_clues(clues).unwrap());
        let counted = Solver::new().engine(Engine::Matching).count(&puzzle, Some(3000));
        // The learner always has the tightened sums, and backtracking over the matcher never does.
        assert_eq!(Solver::new().engine(Engine::Learning).count(&puzzle, Some(3000)), counted, "{seed}");
        assert_eq!(count(&puzzle, Some(3000)), counted, "{seed}");
        exact += usize::from(counted.is_exact());
    }
    assert!(exact > 10, "{exact}");
}

#[test]
fn a_terminal_is_told_what_it_does_not_show() {
    let puzzle = with(&format!(r#"{RISING}, {{"kind": "x-sum", "cells": [[4,1], [4,2], [4,3], [4,4]], "value": 6}}"#));
    assert_eq!(
        hallset::render::undrawn(&puzzle.unwrap()),
        "\nnot drawn:\n  thermometer: r1c1 r1c2 r2c2\n  x-sum: r4c1…r4c4 (6)"
    );
}
