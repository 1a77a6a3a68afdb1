//! Thermometers and inequalities, from their JSON to their steps and back to files.

use hallset::format::Target;
use hallset::step::{Candidate, Ending, Mode, Trace, Witness};
use hallset::{Count, Engine, Explainer, Puzzle, Solver, Verdict, check, count, parse};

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
        "Clue: the thermometer at r1c1 needs r1c1 < r1c2 < r2c2, so remove 3 and 4 from r1c1; 1 and 4 from r1c2; 1 and 2 from r2c2."
    );
    assert!(Engine::Walk.check(&puzzle).is_err() && Engine::Learning.check(&puzzle).is_ok());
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
    assert!(Target::Svg.write(&puzzle).unwrap().contains(r#"class="broad" d="M48 48L104 48L104 104""#));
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
            forgeries[1].witness = Witness::Clue { index, cells: cells[1..].into() };
            forgeries[2].witness = Witness::Clue { index: puzzle.layout().clues().len(), cells };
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
    assert!(Target::Svg.write(&puzzle).unwrap().contains(r#"class="thick" d="M71 54L81 48L71 42""#));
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
