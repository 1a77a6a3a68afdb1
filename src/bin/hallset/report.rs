//! What a piece of work has to say, and the exit status that follows from it.

use std::fmt::Write;
use std::io::IsTerminal;

use hallset::ReadError;
use hallset::render::printable;
use hallset::solve::Stats;
use hallset::status::{ExitStatus, Status};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;
use strum::VariantArray;

/// How many puzzles ended in each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct StatusCounts([u64; Status::VARIANTS.len()]);

impl StatusCounts {
    pub fn add(&mut self, status: Status) {
        self.0[status as usize] += 1;
    }

    pub fn merge(&mut self, other: StatusCounts) {
        self.0.iter_mut().zip(other.0).for_each(|(total, more)| *total += more);
    }

    pub fn sum(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn invalid(self) -> u64 {
        self.0[Status::Invalid as usize]
    }

    fn nonzero(self) -> impl Iterator<Item = (Status, u64)> {
        Status::VARIANTS.iter().copied().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub fn exit(self, interrupted: bool) -> ExitStatus {
        let applies = |&exit: &ExitStatus| {
            (interrupted && exit == ExitStatus::Limited) || self.nonzero().any(|(status, _)| exit == status.into())
        };
        ExitStatus::VARIANTS.iter().copied().find(applies).unwrap_or(ExitStatus::Answered)
    }

    /// Such as "98 solved, 2 invalid".
    pub fn summary(self) -> String {
        self.nonzero().map(|(status, count)| format!("{count} {status}")).join(", ")
    }
}

/// Who reads standard output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    Json,
    Terminal,
    #[default]
    Pipe,
    /// It holds a drawing or a report, which nothing else may be mixed into.
    Drawing,
}

impl Audience {
    pub fn new(json: bool) -> Self {
        match () {
            () if json => Audience::Json,
            () if std::io::stdout().is_terminal() => Audience::Terminal,
            () => Audience::Pipe,
        }
    }
}

/// The results of some consecutive puzzles.
#[derive(Debug, Default)]
pub struct Report {
    pub audience: Audience,
    /// Which input they came from, counted from 0.
    pub input: usize,
    pub input_name: String,
    pub text: String,
    /// Text for the file that the run saves, if there is one.
    pub saved: String,
    /// Messages for standard error, each with the length of `text` when it arose.
    pub errors: Vec<(usize, String)>,
    /// Lines for standard error, after the text.
    pub notes: String,
    pub totals: StatusCounts,
    /// Whether the run ends here, whatever later jobs have found.
    pub is_last: bool,
}

#[derive(Serialize)]
pub struct JsonLine<'a, T> {
    pub index: u64,
    /// `None` if `own` has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(flatten)]
    pub own: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<&'a Stats>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alphabet: Option<String>,
}

impl Report {
    pub fn line_of_json(&mut self, line: JsonLine<impl Serialize>) {
        self.text += &serde_json::to_string(&line).expect("the fields have string keys");
        self.text.push('\n');
    }

    pub fn json(&mut self, index: u64, status: Status, own: impl Serialize) {
        let (status, name, reason, stats, alphabet) = (Some(status), None, None, None, None);
        self.line_of_json(JsonLine { index, status, name, reason, own, stats, alphabet });
    }

    /// Adds a status and a remark, such as why there is no result.
    pub fn line(&mut self, status: Status, reason: &str) {
        let separator = if self.audience == Audience::Terminal { ": " } else { "\t" };
        writeln!(self.text, "{status}{separator}{reason}").expect("a string takes any text");
    }

    /// Adds an error. It makes the puzzle invalid, unless a limit is its cause.
    pub fn invalid(&mut self, index: u64, error: &ReadError) {
        let reason = locate(&self.input_name, error);
        let status = if error.stop.is_some() { Status::Unknown } else { Status::Invalid };
        let fields = || json!({"reason": reason, "file": self.input_name, "line": error.line, "column": error.column});
        match self.audience {
            Audience::Json => self.json(index, status, fields()),
            Audience::Pipe => self.line(status, &reason),
            Audience::Terminal | Audience::Drawing => {}
        }
        self.errors.push((self.text.len(), reason));
        self.totals.add(status);
    }
}

/// The error with the name of its input.
pub fn locate(input: &str, error: &ReadError) -> String {
    printable(&format!("{input}{} {error}", if error.line.is_some() { "," } else { ":" }))
}
