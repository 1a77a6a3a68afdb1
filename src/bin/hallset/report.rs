//! What a piece of work has to say, and the exit status that follows from it.

use std::fmt::Write;
use std::io::IsTerminal;

use hallset::ReadError;
use hallset::format::Status;
use hallset::render::printable;
use serde::Serialize;

/// How many puzzles ended in each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals([u64; Status::WORDS.len()]);

impl Totals {
    pub fn add(&mut self, status: Status) {
        self.0[status as usize] += 1;
    }

    pub fn merge(&mut self, other: Totals) {
        self.0.iter_mut().zip(other.0).for_each(|(total, more)| *total += more);
    }

    pub fn sum(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn has_valid(self) -> bool {
        self.sum() > self.0[Status::Invalid as usize]
    }

    pub fn exit_code(self, interrupted: bool) -> u8 {
        let any = |status: Status| self.0[status as usize] > 0;
        match () {
            () if any(Status::Invalid) => 2,
            () if any(Status::Unknown) || interrupted => 3,
            () => (any(Status::Unsatisfiable) || any(Status::Rejected)).into(),
        }
    }

    /// Such as "98 solved, 2 invalid".
    pub fn summary(self) -> String {
        let parts = Status::WORDS.iter().zip(self.0).filter(|&(_, count)| count > 0);
        parts.map(|(word, count)| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
    }
}

/// Who reads standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Json,
    Terminal,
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
    /// Which input they came from, counted from 0.
    pub input: usize,
    pub text: String,
    /// Text for the file that the run saves, if there is one.
    pub saved: String,
    /// Messages for standard error, each with the length of `text` when it arose.
    pub errors: Vec<(usize, String)>,
    /// Lines for standard error, after the text.
    pub notes: String,
    pub totals: Totals,
    /// Whether the run ends here, whatever later jobs have found.
    pub is_last: bool,
}

impl Report {
    /// Adds a line of JSON: `index`, `status` unless `rest` has its own, and the fields of `rest`.
    pub fn json(&mut self, index: u64, status: Option<Status>, rest: impl Serialize) {
        #[derive(Serialize)]
        struct Line<T> {
            index: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            status: Option<Status>,
            #[serde(flatten)]
            rest: T,
        }
        self.text += &serde_json::to_string(&Line { index, status, rest }).expect("the fields have string keys");
        self.text.push('\n');
    }

    /// Adds a status and a remark, such as why there is no result.
    pub fn line(&mut self, audience: Audience, status: Status, reason: &str) {
        let separator = if audience == Audience::Terminal { ": " } else { "\t" };
        writeln!(self.text, "{}{separator}{reason}", status.word()).expect("a string takes any text");
    }

    /// Adds an error. It makes the puzzle invalid, unless a limit is its cause.
    pub fn invalid(&mut self, audience: Audience, index: u64, input: &str, error: &ReadError) {
        let (reason, status) =
            (locate(input, error), if error.stop.is_some() { Status::Unknown } else { Status::Invalid });
        match audience {
            Audience::Json => {
                let fields =
                    serde_json::json!({"reason": reason, "file": input, "line": error.line, "column": error.column});
                self.json(index, Some(status), fields);
            }
            Audience::Pipe => self.line(audience, status, &reason),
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
