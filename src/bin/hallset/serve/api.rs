//! What the page can ask. Each request carries its puzzle, so the server keeps nothing.

use std::time::Duration;

use hallset::compare::Comparer;
use hallset::format::{puzzle_json, trace_json};
use hallset::generate::{Generator, Request};
use hallset::model::Info;
use hallset::render::scene::{self, Moves, Which};
use hallset::step::Mode;
use hallset::{Explainer, Extras, Grid, Limits, Puzzle, Rule, Solver};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::Reply;
use crate::web;

/// How long a hint waits to learn whether the puzzle has a solution.
const BRIEFLY: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
struct Question {
    puzzle: Box<serde_json::value::RawValue>,
    #[serde(default)]
    moves: Moves,
    #[serde(default)]
    scheme: String,
    schemes: Option<[String; 2]>,
    graph: Option<Which>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Order {
    size: Option<usize>,
    /// `classic`, `jigsaw`, `killer`, `samurai` or a rule.
    kind: Option<String>,
    is_empty: bool,
    name: Option<String>,
    seed: u64,
    tier: Option<String>,
    symmetry: Option<String>,
    needs: Option<String>,
    solved_by: Option<String>,
    not_by: Option<String>,
}

pub fn answer(action: &str, body: &[u8], limits: Limits) -> Reply {
    let malformed = |error| format!("the request is malformed: {error}");
    if action == "generate" {
        return generate(serde_json::from_slice(body).map_err(malformed)?, limits);
    }
    let Question { puzzle, moves, scheme, schemes, graph } = serde_json::from_slice(body).map_err(malformed)?;
    let puzzle = hallset::parse(puzzle.get())?;
    scene::drawable(&puzzle)?;
    let trace = |mode| -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
        let explainer =
            if scheme.trim().is_empty() { Explainer::new() } else { Explainer::new().scheme(scheme.parse()?) };
        Ok(explainer.mode(mode).limits(limits.clone()).explain(&puzzle)?)
    };
    Ok(match action {
        "open" => web::board(&puzzle)?,
        "solve" => solve(&puzzle, Solver::new().limits(limits), false),
        "solve-briefly" => solve(&puzzle, Solver::new().limits(limits).time_limit(BRIEFLY), true),
        "rate" => json!(match hallset::rate::rate_within(&puzzle, &limits) {
            Ok(rated) => format!("Rated {}.", rated.describe()),
            Err(improper) => format!("No rating: {}.", improper.describe(&puzzle)),
        }),
        "hint" => scene::story(&trace(Mode::Next)?),
        "explain" => scene::story(&trace(Mode::Path)?),
        "graph" => scene::graph(&puzzle, &moves, graph.ok_or("the request names no graph")?)?,
        "compare" => {
            let schemes =
                schemes.ok_or("the request names no schemes")?.iter().map(|name| name.parse()).try_collect()?;
            scene::contrast(&Comparer { limits, ..Comparer::new(schemes) }, &moves.applied_to(&puzzle)?)?
        }
        "save-position" if moves.is_empty() => json!(format!("{}\n", puzzle_json(&puzzle))),
        "save-position" => json!(format!("{}\n", puzzle_json(&moves.applied_to(&puzzle)?))),
        "save-trace" => json!(format!("{}\n", json!(trace_json(&trace(Mode::Path)?)))),
        "save-page" => json!(web::shared_head() + &web::explanation(&trace(Mode::Path)?)?),
        _ => return Err(format!("there is no action {action:?}").into()),
    })
}

fn solve(puzzle: &Puzzle, solver: Solver, first: bool) -> serde_json::Value {
    let (answer, conflict) = solver.with_conflict(puzzle, solver.clone().first(first).solve(puzzle));
    scene::answer(puzzle, &answer, conflict.as_ref())
}

fn generate(order: Order, limits: Limits) -> Reply {
    let (side, kind) = (order.size.unwrap_or(9), order.kind.as_deref().unwrap_or("classic"));
    let grid = match kind {
        "jigsaw" => Grid::classic(side).or_else(|_| Grid::new(side, None, &[Rule::Latin]))?,
        "classic" | "killer" => Grid::classic(side)?,
        "samurai" => {
            let shape = Grid::classic(side)?.boxes().ok_or("a samurai needs boxes")?;
            let (down, across) = (side - shape.rows, side - shape.columns);
            let subgrids = [(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)].map(|(row, column)| (row * down, column * across));
            Grid::with_extras(side, None, &[], Extras { subgrids: subgrids.into(), ..Extras::default() })?
        }
        rule => Grid::new(side, None, &[rule.parse()?])?,
    };
    scene::drawable(&Puzzle::empty(&grid))?;
    let shapes = Request { jigsaw: kind == "jigsaw", killer: kind == "killer", ..Request::default() };
    let request = match order.is_empty {
        true => Request { holes: Some(grid.cells()), ..shapes },
        false => Request {
            symmetry: order.symmetry.map(|name| name.parse()).transpose()?.unwrap_or_default(),
            tier: order.tier.map(|name| name.parse()).transpose()?,
            needs: order.needs,
            solved_by: order.solved_by.map(|name| name.parse()).transpose()?,
            not_by: order.not_by.map(|name| name.parse()).transpose()?,
            ..shapes
        },
    };
    let puzzle = Generator::new(grid, request)?.seed(order.seed).limits(limits).generate(0)?;
    Ok(web::board(&puzzle.with_info(Info { name: order.name, ..Info::default() }))?)
}
