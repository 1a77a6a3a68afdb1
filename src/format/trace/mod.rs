//! Traces as JSON.

mod step;

use std::io::Read;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::check::{Verdict, check_within};
use crate::format::json::decode::{self, decode};
use crate::format::source::class::Class;
use crate::format::source::objects::Objects;
use crate::format::source::{Line, Source};
use crate::format::{Options, ReadError, json};
use crate::limit::{Limits, Stop};
use crate::model::Digit;
use crate::render;
use crate::status::Status;
use crate::step::{Ending, Mode, Trace};
use step::{CellJson, Codec, ViolatorJson};

const VERSION: u64 = 1;
/// The most text that one trace may take. Nested arguments can be long.
const MAX_TRACE: usize = 1 << 30;

type Rows = Vec<Vec<Option<Digit>>>;

fn digits(rows: &Rows) -> Vec<Digit> {
    rows.iter().flatten().flatten().copied().collect()
}

/// The fields that `check` reads. `S` is a step.
#[derive(Serialize, Deserialize)]
struct TraceJson<S> {
    version: u64,
    status: String,
    puzzle: Value,
    #[serde(default)]
    mode: Mode,
    #[serde(default)]
    assumes_uniqueness: bool,
    steps: Vec<S>,
    #[serde(default)]
    unique: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solution: Option<Rows>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solutions: Option<[Rows; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    contradiction: Option<ViolatorJson>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    budget_spent: bool,
}

fn unique(ending: &Ending) -> Option<bool> {
    match ending {
        Ending::Solved(_) => Some(true),
        Ending::Multiple(_) => Some(false),
        _ => None,
    }
}

/// A trace in the form that `hallset explain --json` prints and [`TraceReader`] reads. The puzzle
/// must be a grid.
pub fn trace_json(trace: &Trace) -> impl Serialize {
    #[derive(Serialize)]
    struct Full<S> {
        #[serde(flatten)]
        checked: TraceJson<S>,
        #[serde(skip_serializing_if = "Option::is_none")]
        differences: Option<Vec<CellJson>>,
        guesses: Vec<usize>,
        tally: std::collections::BTreeMap<String, usize>,
        text: String,
    }
    let codec = Codec::new(&trace.puzzle);
    let rows = |digits: &Vec<Digit>| {
        let rows = trace
            .puzzle
            .layout()
            .grid()
            .map_or_else(|| vec![digits.iter().map(Some).collect()], |grid| grid.arrange(digits));
        rows.into_iter().map(|row| row.into_iter().map(|digit| digit.copied()).collect()).collect()
    };
    let both = if let Ending::Multiple(both) = &trace.ending { Some(both) } else { None };
    Full {
        checked: TraceJson {
            version: VERSION,
            status: Status::from(&trace.ending).to_string(),
            puzzle: json::write(&trace.puzzle),
            mode: trace.mode,
            assumes_uniqueness: trace.assumes_uniqueness,
            steps: trace.steps.iter().map(|step| codec.write_step(step)).collect(),
            unique: unique(&trace.ending),
            solution: if let Ending::Solved(digits) = &trace.ending { Some(rows(digits)) } else { None },
            solutions: both.map(|both| both.each_ref().map(rows)),
            contradiction: if let Ending::Unsatisfiable(violator) = &trace.ending {
                Some(codec.write_violator(violator))
            } else {
                None
            },
            budget_spent: trace.ending == Ending::Stalled(true),
        },
        differences: both
            .map(|[a, b]| (0..a.len()).filter(|&cell| a[cell] != b[cell]).map(|cell| codec.write_cell(cell)).collect()),
        guesses: trace.guesses(),
        tally: trace.tally().into_iter().map(|(technique, count)| (technique.to_string(), count)).collect(),
        text: render::conclusion(trace),
    }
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
pub struct TraceReader<'a> {
    source: Source<'a>,
    objects: Objects,
    anything_read: bool,
}

impl<'a> TraceReader<'a> {
    /// Starts to read. It waits for the first bytes.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        TraceReader {
            source: Source::new(input).with_limit(MAX_TRACE),
            objects: Objects::default(),
            anything_read: false,
        }
    }
}

impl Iterator for TraceReader<'_> {
    type Item = Result<Claim, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = !std::mem::replace(&mut self.anything_read, true);
        while !self.objects.is_pending() {
            let Some(&Line { number, class, .. }) = self.source.peek(0) else {
                return self.source.take_error().or_else(|| first.then(|| ReadError::new("no trace found"))).map(Err);
            };
            if class == Class::Json {
                break;
            }
            self.source.skip(1);
            if !matches!(class, Class::Gap | Class::Rule) {
                return Some(Err(ReadError::new("expected a JSON object, which starts with {").on(number)));
            }
        }
        let object = self.objects.next(&mut self.source);
        Some(object.and_then(|(start, text)| parse(text).map_err(|error| start.place(error))))
    }
}

fn parse(text: &str) -> Result<Claim, ReadError> {
    #[derive(Deserialize)]
    struct TraceVersion {
        version: Option<u64>,
    }
    match decode::<TraceVersion>("trace", text)?.version {
        Some(VERSION) => {}
        Some(other) => {
            return Err(ReadError::new(format!("this is trace version {other}; this release reads version {VERSION}")));
        }
        None => return Err(ReadError::new("this has no \"version\", so it is not a trace from explain --json")),
    }
    let document: TraceJson<&serde_json::value::RawValue> = decode("trace", text)?;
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
    Ok(Claim {
        trace: Trace { puzzle, mode: document.mode, assumes_uniqueness: document.assumes_uniqueness, steps, ending },
        malformed,
    })
}

fn read_ending<S>(document: &TraceJson<S>, codec: &Codec) -> Result<Ending, String> {
    let missing = |field: &str| format!("the status is {}, but there is no \"{field}\"", document.status);
    let ending = match document.status.as_str() {
        "solved" => Ending::Solved(digits(document.solution.as_ref().ok_or_else(|| missing("solution"))?)),
        "multiple" => {
            Ending::Multiple(document.solutions.as_ref().ok_or_else(|| missing("solutions"))?.each_ref().map(digits))
        }
        "unsatisfiable" => Ending::Unsatisfiable(
            codec.read_violator(document.contradiction.clone().ok_or_else(|| missing("contradiction"))?)?,
        ),
        "open" => Ending::Open,
        "stalled" => Ending::Stalled(document.budget_spent),
        "unknown" => Ending::Unknown(Stop::Time),
        other => return Err(format!("{other:?} is not a status")),
    };
    match document.unique {
        Some(claimed) if Some(claimed) != unique(&ending) => {
            Err(format!("\"unique\" is {claimed}, which the status does not prove"))
        }
        _ => Ok(ending),
    }
}
