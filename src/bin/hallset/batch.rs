//! Runs a command over every puzzle of the inputs, a batch at a time.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use hallset::format::{Batch, Entry, Outcome, Reader, Status};
use hallset::render::{Cells, Look, printable};
use hallset::{Cancel, Puzzle, ReadError, Stats};
use itertools::Either;
use serde::Serialize;

use crate::args::Puzzles;
use crate::files::Draft;
use crate::inputs::Input;
use crate::output::Output;
use crate::report::{Audience, Report};
use crate::{pipeline, progress};

/// Batches grow until each takes about this long. So quick puzzles fill the kernel's lanes,
/// and slow ones are shared out singly.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// Larger batches outgrow the cache, and make the allocator return memory and fetch it again.
const LARGEST_BATCH: usize = 512;

/// A command that answers each puzzle by itself.
pub trait Command: Sync {
    type Answer: Outcome;

    /// Whether an answer is a document: a page of text with a heading, or JSON with its own `status`.
    const IS_DOCUMENT: bool = false;

    /// Why the command cannot take this puzzle, if it cannot.
    fn refusal(&self, _: &Puzzle) -> Option<String> {
        None
    }
    fn answer(&self, puzzles: &[&Puzzle]) -> Vec<Self::Answer>;
    /// What the engines did, if that was asked for.
    fn stats(_: &Self::Answer) -> Option<&Stats> {
        None
    }
    /// The text to save for this answer.
    fn saved(&self, _: &Self::Answer) -> Result<String, String> {
        Ok(String::new())
    }
    /// Appends the result, with no line break at its end. Returns false if there is none.
    fn write(&self, answer: &Self::Answer, puzzle: &Puzzle, look: Look, out: &mut String) -> bool;
}

pub struct Job {
    pub input: Arc<str>,
    /// The index of its first puzzle, from 1.
    pub index: u64,
    pub entries: Vec<Result<Entry, ReadError>>,
}

pub fn run<C: Command>(command: &C, args: &Puzzles, cancel: &Cancel) -> u8 {
    run_saving(command, args, cancel, None)
}

/// As [`run`], with a file for what the command saves.
pub fn run_saving<C: Command>(command: &C, args: &Puzzles, cancel: &Cancel, file: Option<Draft>) -> u8 {
    let (inputs, audience) = (Input::all(&args.inputs), Audience::new(args.run.json));
    let output = Output::new(audience, progress::bar(&inputs)).saving(file);
    each_batch(&inputs, args, |bytes| bytes, |job| answer(command, job, audience, inputs.len() > 1), cancel, output)
}

/// Has `work` report on each batch of the inputs, whose bytes pass through `tap`.
pub fn each_batch(
    inputs: &[Input],
    args: &Puzzles,
    tap: impl Fn(Box<dyn Read + Send>) -> Box<dyn Read + Send> + Sync,
    work: impl Fn(Job) -> Report + Sync,
    cancel: &Cancel,
    output: Output,
) -> u8 {
    let (mut options, progress, size) = (args.options(), output.progress().clone(), AtomicUsize::new(1));
    options.limits.cancel = cancel.clone();
    let batches = inputs.iter().enumerate().flat_map(|(number, input)| {
        let name: Arc<str> = input.name().into();
        let batches = match input.open() {
            Ok(bytes) => {
                let (mut reader, size) = (Reader::new(progress.wrap_read(tap(bytes)), options.clone()), &size);
                Either::Left(std::iter::from_fn(move || reader.next_batch(size.load(Ordering::Relaxed))).map(Ok))
            }
            Err(error) => Either::Right(std::iter::once(Err(error))),
        };
        batches.map(move |batch| ((number, name.clone()), batch))
    });
    let jobs = batches.scan(1, |next, (input, batch)| {
        let index = *next;
        *next += batch.as_ref().map_or(1, Batch::len) as u64;
        Some((input, index, batch))
    });
    let timed = |((number, input), index, batch): (_, _, Result<Batch, ReadError>)| {
        let start = Instant::now();
        let report = work(Job { input, index, entries: batch.map_or_else(|error| vec![Err(error)], Batch::parse) });
        let puzzles = report.totals.sum() as f64;
        let fitting = (puzzles * BATCH_TIME.div_duration_f64(start.elapsed())).min(puzzles * 16.0);
        size.store((fitting as usize).clamp(1, LARGEST_BATCH), Ordering::Relaxed);
        Report { input: number, ..report }
    };
    pipeline::run(jobs, timed, args.run.threads, cancel, output.for_inputs(inputs.len()))
}

fn answer<C: Command>(command: &C, job: Job, audience: Audience, several_inputs: bool) -> Report {
    let mut entries = job.entries;
    for slot in &mut entries {
        if let Ok(entry) = slot
            && let Some(cause) = command.refusal(&entry.puzzle)
        {
            *slot = Err(ReadError::new(cause).on(entry.line));
        }
    }
    let puzzles: Vec<&Puzzle> = entries.iter().flatten().map(|entry| &entry.puzzle).collect();
    let answers = command.answer(&puzzles);
    let mut answers = answers.iter();
    let mut report = Report::default();
    for (index, entry) in (job.index..).zip(&entries) {
        let answered = entry.as_ref().map_err(Clone::clone).and_then(|entry| {
            let answer = answers.next().expect("each puzzle has an answer");
            match (answer.status(), answer.reason(&entry.puzzle)) {
                (Status::Invalid, reason) => Err(ReadError::new(reason.unwrap_or_default()).on(entry.line)),
                status => {
                    report.saved += &command.saved(answer).map_err(|cause| ReadError::new(cause).on(entry.line))?;
                    Ok((entry, answer, status))
                }
            }
        });
        match answered {
            Ok((entry, answer, status)) => {
                if audience == Audience::Terminal || (audience == Audience::Pipe && C::IS_DOCUMENT) {
                    write_heading(index, entry, several_inputs.then_some(&*job.input), &mut report.text);
                }
                write(command, answer, status, index, entry, audience, &mut report);
            }
            Err(error) => report.invalid(audience, index, &job.input, &error),
        }
    }
    report
}

/// A lone puzzle with no name needs no heading.
fn write_heading(index: u64, entry: &Entry, input: Option<&str>, out: &mut String) {
    let name = entry.puzzle.info().and_then(|info| info.name.as_deref());
    if index > 1 || input.is_some() || name.is_some() {
        let gap = if index > 1 { "\n" } else { "" };
        let name = name.map_or(String::new(), |name| format!(": {}", printable(name)));
        let input = input.map_or(String::new(), |input| format!("{input}, "));
        *out += &format!("{gap}Puzzle {index}{name} ({input}line {})\n", entry.line);
    }
}

fn write<C: Command>(
    command: &C,
    answer: &C::Answer,
    (status, reason): (Status, Option<String>),
    index: u64,
    entry: &Entry,
    audience: Audience,
    report: &mut Report,
) {
    #[derive(Serialize)]
    struct Fields<'a, T> {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        #[serde(flatten)]
        own: T,
        #[serde(skip_serializing_if = "Option::is_none")]
        alphabet: Option<String>,
    }

    let puzzle = &entry.puzzle;
    report.totals.add(status);
    let look = match audience {
        Audience::Json => {
            let name = puzzle.info().and_then(|info| info.name.as_deref());
            let alphabet = (!puzzle.alphabet().is_standard()).then(|| puzzle.alphabet().to_string());
            return report.json(
                index,
                (!C::IS_DOCUMENT).then_some(status),
                Fields { name, reason, own: answer.fields(puzzle), alphabet },
            );
        }
        Audience::Terminal => Look::Drawn,
        _ if entry.one_line => Look::Line,
        _ => Look::Rows,
    };
    report.notes.extend(C::stats(answer).map(|stats| format!("puzzle {index}: {stats}\n")));
    if command.write(answer, puzzle, look, &mut report.text) {
        report.text.push('\n');
    } else {
        report.line(audience, status, &reason.unwrap_or_default());
    }
}

/// Appends the cells, and a remark on them: after a tab, or on a terminal as a line of its own.
/// Rows are followed by a blank line, which sets them apart from the next grid.
pub fn write_cells(cells: Cells, puzzle: &Puzzle, look: Look, remark: Option<&str>, out: &mut String) {
    cells.write(puzzle, look, out);
    if let Some(remark) = remark {
        out.push(if look == Look::Drawn { '\n' } else { '\t' });
        out.push_str(remark);
    }
    if look == Look::Rows {
        out.push('\n');
    }
}
