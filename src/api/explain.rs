//! Explaining step by step.

use serde::{Deserialize, Serialize};

use super::{PuzzleOutcome, PuzzleRequest, RunContext};
use crate::explain::Explainer;
use crate::format::trace_json;
use crate::model::Puzzle;
use crate::render::{self, Look};
use crate::scheme::{Refusal, Scheme};
use crate::status::Status;
use crate::step::{Ending, Mode, Trace};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub struct ExplainRequest {
    /// Use just these rules [default: all that need no uniqueness, easiest first]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S"))]
    pub scheme: Option<Scheme>,

    /// Add unique rectangles and BUG+1 to the default rules
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "scheme"))]
    pub uniqueness: bool,

    /// Give one hint. A terminal gets its grid too
    #[cfg_attr(feature = "cli", arg(long))]
    pub next: bool,

    /// List every step that the position offers
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "next"))]
    pub all: bool,

    /// Also write the steps as text, each with its grid. They are drawn within the time limit.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub illustrate: Option<Look>,

    /// Whether to refuse a puzzle that the page cannot draw.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub for_page: bool,
}

pub struct ExplainOutcome {
    pub trace: Trace,
    pub illustrated: Option<String>,
}

impl PuzzleRequest for ExplainRequest {
    type Outcome = Result<ExplainOutcome, Refusal>;

    fn check(&self) -> Result<(), String> {
        match () {
            () if self.uniqueness && self.scheme.is_some() => Err("with a scheme, name uniqueness in it".into()),
            () if self.next && self.all => Err("next and all exclude each other".into()),
            () => Ok(()),
        }
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        match puzzle.layout().grid() {
            None => Some("explain needs a grid; compare shows the steps on a model".into()),
            Some(_) => render::scene::drawable(puzzle).err().filter(|_| self.for_page),
        }
    }

    fn answer(&self, puzzles: &[&Puzzle], context: &RunContext) -> Vec<Self::Outcome> {
        let explainer = match &self.scheme {
            Some(scheme) => Explainer::new().scheme(scheme.clone()),
            None if self.uniqueness => Explainer::with_uniqueness(),
            None => Explainer::new(),
        };
        let mode = match () {
            () if self.next => Mode::Next,
            () if self.all => Mode::All,
            () => Mode::Path,
        };
        let explainer = explainer.mode(mode).limits(context.limits.clone());
        let explain = |puzzle: &&Puzzle| {
            let mut text = String::new();
            let trace = match self.illustrate {
                Some(look) => render::illustrate(&explainer, puzzle, look, &mut text)?,
                None => explainer.explain(puzzle)?,
            };
            Ok(ExplainOutcome { trace, illustrated: self.illustrate.and(Some(text)) })
        };
        puzzles.iter().map(explain).collect()
    }
}

impl PuzzleOutcome for ExplainOutcome {
    fn status(&self) -> Status {
        Status::from(&self.trace.ending)
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        match &self.trace.ending {
            Ending::Unsatisfiable(violator) => Some(violator.describe(puzzle)),
            Ending::Unknown(stop) => Some(stop.to_string()),
            _ => None,
        }
    }

    /// These have the `status` too, since a trace is a document of its own.
    fn fields(&self, _: &Puzzle) -> impl Serialize {
        trace_json(&self.trace)
    }
}
