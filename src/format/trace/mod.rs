//! Traces as JSON.

mod step;

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::check::{Verdict, check_within};
use crate::format::json::decode::{self, decode};
use crate::format::source::objects::Objects;
use crate::format::source::{Class, LineSource};
use crate::format::{Options, Parsed, ReadError, json};
use crate::limit::{Limits, Stop};
use crate::model::Digit;
use crate::render;
use crate::status::Status;
use crate::step::{Ending, Mode, Trace};
use step::{CellJson, Codec, ViolatorJson};

const VERSION: u64 = 1;
/// The most text that one trace may take. Nested arguments can be long.
const MAX_TRACE: usize = 1 << 30;

type DigitRows = Vec<Vec<Option<Digit>>>;

fn digits(rows: &DigitRows) -> Vec<Digit> {
    rows.iter().flatten().flatten().copied().collect()
}

/// What follows from the other fields is not read.
#[derive(Default, Serialize, Deserialize)]
struct TraceJson<Steps> {
    version: u64,
    status: String,
    puzzle: Value,
    #[serde(default)]
    mode: Mode,
    #[serde(default)]
    assumes_uniqueness: bool,
    steps: Steps,
    unique: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<DigitRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<[DigitRows; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    contradiction: Option<ViolatorJson>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    budget_spent: bool,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    differences: Option<Vec<CellJson>>,
    #[serde(skip_deserializing)]
    guesses: Vec<usize>,
    #[serde(skip_deserializing)]
    tally: BTreeMap<String, usize>,
    #[serde(skip_deserializing)]
    text: String,
}

fn unique(ending: &Ending) -> Option<bool> {
    match ending {
        Ending::Solved(_) => Some(true),
        Ending::Multiple(_) => Some(false),
        _ => None,
    }
}

/// A trace in the form that `hallset explain --json` prints and [`read_traces`] reads. The puzzle
/// must be a grid.
pub fn trace_json(trace: &Trace) -> impl Serialize {
    let (codec, grid) = (Codec::new(&trace.puzzle), trace.puzzle.layout().grid());
    let rows = |digits: &Vec<Digit>| {
        let rows = grid.map_or_else(|| vec![digits.iter().map(Some).collect()], |grid| grid.arrange(digits));
        rows.into_iter().map(|row| row.into_iter().map(|digit| digit.copied()).collect()).collect()
    };
    let mut fields = TraceJson {
        version: VERSION,
        status: Status::from(&trace.ending).to_string(),
        puzzle: json::write(&trace.puzzle),
        mode: trace.mode,
        assumes_uniqueness: trace.assumes_uniqueness,
        steps: codec.write_steps(&trace.steps, &mut render::Narrator::new(&trace.puzzle, trace.mode)),
        unique: unique(&trace.ending),
        guesses: trace.guesses(),
        tally: trace.tally().into_iter().map(|(technique, count)| (technique.to_string(), count)).collect(),
        text: render::conclusion(trace),
        ..TraceJson::default()
    };
    match &trace.ending {
        Ending::Solved(digits) => fields.solution = Some(rows(digits)),
        Ending::Multiple([a, b]) => {
            fields.solutions = Some([a, b].map(rows));
            fields.differences = Some(codec.write_cells(&render::differing(a, b)));
        }
        Ending::Unsatisfiable(violator) => fields.contradiction = Some(codec.write_violator(violator)),
        Ending::Stalled(budget_spent) => fields.budget_spent = *budget_spent,
        Ending::Open | Ending::Unknown(_) => {}
    }
    fields
}

/// A trace as a file states it, which may be wrong.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The trace, up to any part that makes no sense.
    pub trace: Trace,
    /// What is wrong with that part.
    malformed: Option<Verdict>,
}

impl Claim {
    /// Checks the trace. A step or status that makes no sense is a flaw like any other.
    pub fn check(&self, limits: &Limits) -> Verdict {
        match check_within(&self.trace, limits) {
            Verdict::Valid => self.malformed.clone().unwrap_or(Verdict::Valid),
            other => other,
        }
    }

    /// The `status` and the other fields that `hallset check --json` gives for a verdict on it.
    pub fn verdict_json(&self, verdict: &Verdict) -> (Status, Value) {
        let Trace { steps, assumes_uniqueness, .. } = &self.trace;
        match verdict {
            Verdict::Valid => {
                (Status::Valid, json!({"valid": true, "steps": steps.len(), "assumes_uniqueness": assumes_uniqueness}))
            }
            Verdict::Flawed { step, reason } => {
                (Status::Rejected, json!({"valid": false, "step": step, "reason": reason}))
            }
            Verdict::Unknown(stop) => (Status::Unknown, json!({"valid": null, "reason": stop.to_string()})),
        }
    }
}

/// Reads the traces of an input. One that has none gives one `Err`.
pub fn read_traces<'a>(input: impl Read + Send + 'a) -> impl Iterator<Item = Result<Claim, ReadError>> {
    let mut objects = Objects::default();
    LineSource::new(input, Arc::default(), MAX_TRACE).items("trace", move |source| {
        while !objects.is_pending() && source.peek(0)?.class != Class::Json {
            let line = source.drain(1).pop()?;
            if !matches!(line.class, Class::Gap | Class::Rule) {
                return Some(Err(ReadError::new("expected a JSON object, which starts with {").on(line.number)));
            }
        }
        Some(objects.next(source).and_then(|(start, text)| parse(text).map_err(|error| start.place(error))))
    })
}

fn parse(text: &str) -> Parsed<Claim> {
    #[derive(Deserialize)]
    struct TraceVersion {
        version: Option<u64>,
    }
    let TraceVersion { version } = decode("trace", text)?;
    let version = version.ok_or("this has no \"version\", so it is not a trace from explain --json")?;
    if version != VERSION {
        return Err(format!("this is trace version {version}; this release reads version {VERSION}").into());
    }
    let document: TraceJson<Vec<&RawValue>> = decode("trace", text)?;
    let puzzle = json::parse(&document.puzzle.to_string(), &Options::default()).map_err(ReadError::unplaced)?;
    let codec = Codec::new(&puzzle);

    let mut steps = Vec::new();
    let read = document.steps.iter().try_for_each(|step| {
        steps.push(codec.read_step(serde_json::from_str(step.get()).map_err(|error| decode::cause(&error))?)?);
        Ok(())
    });
    let (at, ending) = match read {
        Ok(()) => (None, read_ending(&document, &codec)),
        Err(reason) => (Some(steps.len() + 1), Err(reason)),
    };
    let malformed = ending.as_ref().err().map(|reason| Verdict::Flawed { step: at, reason: reason.clone() });
    let ending = ending.unwrap_or(Ending::Unknown(Stop::Fault));
    let TraceJson { mode, assumes_uniqueness, .. } = document;
    Ok(Claim { trace: Trace { puzzle, mode, assumes_uniqueness, steps, ending }, malformed })
}

fn read_ending(document: &TraceJson<Vec<&RawValue>>, codec: &Codec) -> Result<Ending, String> {
    let TraceJson { status, solution, solutions, contradiction, .. } = document;
    let missing = |field: &str| format!("the status is {status}, but there is no \"{field}\"");
    let ending = match status.as_str() {
        "solved" => Ending::Solved(digits(solution.as_ref().ok_or_else(|| missing("solution"))?)),
        "multiple" => Ending::Multiple(solutions.as_ref().ok_or_else(|| missing("solutions"))?.each_ref().map(digits)),
        "unsatisfiable" => {
            Ending::Unsatisfiable(codec.read_violator(contradiction.clone().ok_or_else(|| missing("contradiction"))?)?)
        }
        "open" => Ending::Open,
        "stalled" => Ending::Stalled(document.budget_spent),
        "unknown" => Ending::Unknown(Stop::Time),
        other => return Err(format!("{other:?} is not a status")),
    };
    let unproved = document.unique.filter(|&claimed| Some(claimed) != unique(&ending));
    unproved.map_or(Ok(ending), |claimed| Err(format!("\"unique\" is {claimed}, which the status does not prove")))
}
