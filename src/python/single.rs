//! One puzzle, trace or unit at a time, answered with the command line's JSON.

use itertools::Itertools;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::keywords::{invalid, options, request};
use super::puzzle::NativePuzzle;
use super::work;
use crate::api::{
    CountRequest, ExplainRequest, PropagateRequest, PuzzleOutcome, PuzzleRequest, RateRequest, RunContext, RunOptions,
    SolveRequest,
};
use crate::format::{Claim, Value, parse_unit, read_traces, unit_json, unit_status};
use crate::graph::PermutationGraph;
use crate::model::{MAX_SIDE, Puzzle};
use crate::render;
use crate::status::Status;

fn with_status((status, mut fields): (Status, Json)) -> String {
    fields["status"] = json!(status);
    fields.to_string()
}

fn report<R: PuzzleRequest>(request: &R, puzzle: &Puzzle, context: &RunContext) -> PyResult<String> {
    request.refusal(puzzle).map_or(Ok(()), |cause| Err(invalid(cause)))?;
    let outcome = request.answer_one(puzzle, context);
    let (mut fields, reason) = (json!(outcome.fields(puzzle)), outcome.reason(puzzle));
    if outcome.status() == Status::Invalid {
        return Err(invalid(reason.unwrap_or_default()));
    }
    reason.into_iter().for_each(|reason| fields["reason"] = reason.into());
    Ok(with_status((outcome.status(), fields)))
}

fn report_here<R: PuzzleRequest + DeserializeOwned>(
    py: Python<'_>,
    puzzle: &Puzzle,
    settings: &str,
) -> PyResult<String> {
    let (request, run) = (request::<R>(settings)?, options::<RunOptions>(settings)?);
    work::here(py, run.time_limit, |limits| report(&request, puzzle, &run.context_within(limits)))
}

#[pyfunction]
pub(super) fn answer(py: Python<'_>, command: &str, puzzle: &NativePuzzle, settings: &str) -> PyResult<String> {
    match command {
        "solve" => report_here::<SolveRequest>(py, &puzzle.0, settings),
        "count" => report_here::<CountRequest>(py, &puzzle.0, settings),
        "propagate" => report_here::<PropagateRequest>(py, &puzzle.0, settings),
        "rate" => report_here::<RateRequest>(py, &puzzle.0, settings),
        _ => {
            let (request, context) = (request::<ExplainRequest>(settings)?, options::<RunOptions>(settings)?.context());
            work::run(py, &context.limits.cancel, || report(&request, &puzzle.0, &context))
        }
    }
}

fn claim(text: &[u8]) -> PyResult<Claim> {
    let claims: Vec<_> = read_traces(text).take(2).try_collect().map_err(invalid)?;
    claims.into_iter().exactly_one().map_err(|_| invalid("there are several traces; check takes one at a time"))
}

#[pyfunction]
pub(super) fn check(py: Python<'_>, trace: &[u8], settings: &str) -> PyResult<String> {
    let limits = options::<RunOptions>(settings)?.limits();
    work::run(py, &limits.cancel, || {
        let claim = claim(trace)?;
        Ok(with_status(claim.verdict_json(&claim.check(&limits))))
    })
}

#[pyfunction]
pub(super) fn step_svg(py: Python<'_>, trace: &[u8], index: usize) -> PyResult<String> {
    work::run(py, &Default::default(), || {
        render::step_svg(&claim(trace)?.trace, index).ok_or_else(|| invalid("there is no such step"))
    })
}

/// From the JSON of a unit's text, or of its sets.
fn graph(unit: &str) -> PyResult<PermutationGraph<usize, Value>> {
    let sets: Vec<Vec<Value>> = match serde_json::from_str(unit).map_err(invalid)? {
        Json::String(text) => parse_unit(&text).map_err(invalid)?,
        sets => serde_json::from_value(sets).map_err(invalid)?,
    };
    if sets.len() > MAX_SIDE || sets.iter().flatten().unique().count() > MAX_SIDE {
        return Err(invalid(format!("a unit is limited to {MAX_SIDE} cells and {MAX_SIDE} values")));
    }
    Ok(PermutationGraph::from_sets(sets))
}

#[pyfunction]
pub(super) fn prune(py: Python<'_>, unit: &str) -> PyResult<String> {
    work::here(py, None, |_| {
        let graph = graph(unit)?;
        let pruned = graph.prune();
        Ok(with_status((unit_status(&pruned), unit_json(&graph, &pruned))))
    })
}

#[pyfunction]
pub(super) fn unit_svg(py: Python<'_>, unit: &str) -> PyResult<String> {
    work::run(py, &Default::default(), || Ok(render::svg(&graph(unit)?)))
}
