//! What the page can ask. Each request carries its puzzle, so the server keeps nothing.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use hallset::api::{
    self, BoardOptions, CompareRequest, ExplainRequest, GenerateRequest, Holes, PuzzleRequest, RateRequest,
    ReadOptions, RunContext, RunOptions, SolveRequest,
};
use hallset::format::{Entry, Reader, puzzle_json, trace_json};
use hallset::model::Info;
use hallset::render::scene::{self, GraphId, Moves};
use hallset::{Extras, Grid, Limits, Puzzle, ReadError};
use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::inputs::Watched;
use crate::report::locate;
use crate::web;

/// How long a hint waits to learn whether the puzzle has a solution.
const BRIEFLY: Duration = Duration::from_secs(1);
const MOST_ENTRIES: usize = 200;

pub type Reply<T = Value> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The page shows an error beside its form, so the option needs no naming.
fn decode<T: DeserializeOwned>(fields: &Map<String, Value>) -> serde_json::Result<T> {
    api::decode(fields).map_err(|error| error.cause)
}

#[derive(Deserialize)]
struct PuzzleBody {
    puzzle: Box<serde_json::value::RawValue>,
    #[serde(default)]
    moves: Moves,
    #[serde(default)]
    scheme: String,
    schemes: Option<[String; 2]>,
    graph: Option<GraphId>,
}

pub fn answer(action: &str, query: BTreeMap<String, String>, body: &[u8], limits: Limits) -> Reply {
    let malformed = |error| format!("the request is malformed: {error}");
    let PuzzleBody { puzzle, moves, scheme, schemes, graph } = match action {
        "read" => return read(body, query, &limits),
        "generate" => return generate(serde_json::from_slice(body).map_err(malformed)?, limits),
        _ => serde_json::from_slice(body).map_err(malformed)?,
    };
    let puzzle = hallset::parse(puzzle.get())?;
    scene::drawable(&puzzle)?;
    let context = RunContext::new(limits, 0);
    let trace = |next| -> Reply<_> {
        let scheme = (!scheme.trim().is_empty()).then(|| scheme.parse()).transpose()?;
        Ok(ExplainRequest { scheme, next, ..Default::default() }.answer_one(&puzzle, &context)?.trace)
    };
    Ok(match action {
        "open" => web::board(&puzzle)?,
        "solve" => solve(&puzzle, false, &context)?,
        "solve-briefly" => solve(&puzzle, true, &RunContext::new(Limits { time: Some(BRIEFLY), ..context.limits }, 0))?,
        "rate" => json!(match (RateRequest {}).answer_one(&puzzle, &context) {
            Ok(rated) => format!("Rated {}.", rated.describe()),
            Err(improper) => format!("No rating: {}.", improper.describe(&puzzle)),
        }),
        "hint" => scene::story(&trace(true)?),
        "explain" => scene::story(&trace(false)?),
        "graph" => scene::graph(&puzzle, &moves, graph.ok_or("the request names no graph")?)?,
        "compare" => {
            let schemes =
                schemes.ok_or("the request names no schemes")?.iter().map(|name| name.parse()).try_collect()?;
            let comparer = CompareRequest { schemes, ..Default::default() }.comparer(&context)?;
            scene::contrast(&comparer, &moves.applied_to(&puzzle)?)?
        }
        "save-position" if moves.is_empty() => json!(format!("{}\n", puzzle_json(&puzzle))),
        "save-position" => json!(format!("{}\n", puzzle_json(&moves.applied_to(&puzzle)?))),
        "save-trace" => json!(format!("{}\n", json!(trace_json(&trace(false)?)))),
        "save-page" => json!(web::shared_head() + &web::explanation(&trace(false)?)?),
        _ => return Err(format!("there is no action {action:?}").into()),
    })
}

fn solve(puzzle: &Puzzle, first: bool, context: &RunContext) -> Reply {
    let outcome = SolveRequest { first, conflict: Some(true), ..Default::default() }.answer_one(puzzle, context)?;
    Ok(scene::answer(puzzle, &outcome.answer, outcome.conflict.as_ref()))
}

/// Besides options, the page sends a `name`, `is_empty`, and a `kind`: classic, jigsaw, killer, samurai or a rule.
fn generate(fields: Map<String, Value>, limits: Limits) -> Reply {
    let text = |name| fields.get(name).and_then(Value::as_str);
    let (mut board, kind) = (decode::<BoardOptions>(&fields)?, text("kind").unwrap_or("classic"));
    if !["classic", "jigsaw", "killer", "samurai"].contains(&kind) {
        board.rules.push(kind.parse()?);
    }
    let mut grid = board.grid(kind == "jigsaw")?;
    if kind == "samurai" {
        let (side, shape) = (grid.side(), grid.boxes().ok_or("a samurai needs boxes")?);
        let (down, across) = (side - shape.rows, side - shape.columns);
        let subgrids = [(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)].map(|(row, column)| (row * down, column * across));
        grid = Grid::with_extras(side, None, &[], Extras { subgrids: subgrids.into(), ..Extras::default() })?;
    }
    scene::drawable(&Puzzle::empty(&grid))?;
    let request = match fields.get("is_empty") {
        Some(Value::Bool(true)) => GenerateRequest { holes: Some(Holes::Share(1.0)), ..Default::default() },
        _ => decode(&fields)?,
    };
    let request = GenerateRequest { jigsaw: kind == "jigsaw", killer: kind == "killer", ..request };
    let context = RunContext::new(limits, decode::<RunOptions>(&fields)?.seed());
    let puzzle = request.generator(&grid, &context)?.generate(0)?;
    Ok(web::board(&puzzle.with_info(Info { name: text("name").map(String::from), ..Info::default() }))?)
}

/// The puzzles in a file or in pasted text. `query` has the options, and in `name` what to call the input.
fn read(bytes: &[u8], query: BTreeMap<String, String>, limits: &Limits) -> Reply {
    let typed = |(option, text): (&String, &String)| match option.as_str() {
        "rules" => (option.clone(), text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect()),
        "ignore_prose" => (option.clone(), json!(text == "true")),
        _ => (option.clone(), json!(text)),
    };
    let options = decode::<ReadOptions>(&query.iter().map(typed).collect())?.within(limits);
    let name = query.get("name").map_or("the input", String::as_str);
    let offer = |entry: Result<Entry, ReadError>| {
        let Entry { puzzle, line, .. } = entry?;
        scene::drawable(&puzzle).map_err(|cause| ReadError::new(cause).on(line))?;
        Ok((puzzle.info().and_then(|info| info.name.clone()).unwrap_or(format!("line {line}")), puzzle_json(&puzzle)))
    };
    // A small compressed file can unpack for a long time.
    let start = Instant::now();
    let is_over = || limits.cancel.is_cancelled() || limits.time.is_some_and(|time| start.elapsed() > time);
    let watch = |_: &[u8]| if is_over() { Err(io::Error::other("the time limit was reached")) } else { Ok(()) };
    let offers = Reader::new(Watched { bytes, watch }, options).map(offer);
    let mut entries = offers.zip(1..).map(|(offer, index)| match offer {
        Ok((name, puzzle)) => json!({"label": format!("{index}. {name}"), "puzzle": puzzle}),
        Err(error) => json!({"label": format!("{index}. cannot be read"), "error": locate(name, &error)}),
    });
    Ok(json!({"entries": entries.by_ref().take(MOST_ENTRIES).collect_vec(), "is_cut": entries.next().is_some()}))
}
