//! Runs a command over every puzzle of the inputs, a batch at a time.

use std::ffi::OsString;
use std::io::Read;
use std::iter::once;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use hallset::api::{PuzzleOutcome, PuzzleRequest, RunContext};
use hallset::format::{Batch, Entry, Reader};
use hallset::render::{Cells, Look, printable};
use hallset::status::{ExitStatus, Status};
use hallset::{Limits, Puzzle, ReadError};
use itertools::Either;

use crate::args::{PuzzleArgs, RunArgs};
use crate::files::PendingFile;
use crate::inputs::Input;
use crate::output::Output;
use crate::report::{Audience, JsonLine, Report};
use crate::{pipeline, progress};

/// Batches grow until each takes about this long. So quick puzzles fill the kernel's lanes,
/// and slow ones are shared out singly.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// Larger batches outgrow the cache, and make the allocator return memory and fetch it again.
const LARGEST_BATCH: usize = 512;

/// How the outcomes of a request are put in words.
pub trait Print: PuzzleRequest {
    /// Whether an outcome is a document: a page of text with a heading, or JSON with its own `status`.
    const IS_DOCUMENT: bool = false;

    /// The text to save for this outcome.
    fn saved(&self, _: &Self::Outcome) -> Result<String, String> {
        Ok(String::new())
    }
    /// Appends the result, with no line break at its end. Returns false if there is none.
    fn write(&self, outcome: &Self::Outcome, puzzle: &Puzzle, look: Look, out: &mut String) -> bool;
}

pub struct ParsedBatch {
    pub input: Arc<str>,
    /// The index of its first puzzle, from 1.
    pub index: u64,
    pub entries: Vec<Result<Entry, ReadError>>,
}

/// `file` takes what the command saves.
pub fn run<C: Print>(command: &C, args: &PuzzleArgs, file: Option<PendingFile>) -> Result<ExitStatus, String> {
    command.check()?;
    let (inputs, audience) = (Input::all(&args.inputs), Audience::new(args.run.json));
    let mut context = args.run.options.context();
    context.solver = context.solver.on_progress(progress::show);
    let output = Output::new(audience, progress::bar(&inputs)).saving(file);
    let work = |parsed| answer(command, &context, parsed, audience, inputs.len() > 1);
    each_batch(&inputs, args, |bytes| bytes, work, &context.limits, output)
}

/// Has `work` report on each batch of the inputs, whose bytes pass through `tap`.
pub fn each_batch(
    inputs: &[Input],
    args: &PuzzleArgs,
    tap: impl Fn(Box<dyn Read + Send>) -> Box<dyn Read + Send> + Sync,
    work: impl Fn(ParsedBatch) -> Report + Sync,
    limits: &Limits,
    mut output: Output,
) -> Result<ExitStatus, String> {
    let (options, progress, size) = (args.reading.within(limits), output.progress.clone(), AtomicUsize::new(1));
    let batches = inputs.iter().enumerate().flat_map(|(number, input)| {
        let name: Arc<str> = input.name().into();
        let batches = match input.open() {
            Ok(bytes) => {
                let (mut reader, size) = (Reader::new(progress.wrap_read(tap(bytes)), options.clone()), &size);
                Either::Left(std::iter::from_fn(move || reader.next_batch(size.load(Ordering::Relaxed))).map(Ok))
            }
            Err(error) => Either::Right(once(Err(error))),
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
        let report =
            work(ParsedBatch { input, index, entries: batch.map_or_else(|error| vec![Err(error)], Batch::parse) });
        let puzzles = report.totals.sum() as f64;
        let fitting = (puzzles * BATCH_TIME.div_duration_f64(start.elapsed())).min(puzzles * 16.0);
        size.store((fitting as usize).clamp(1, LARGEST_BATCH), Ordering::Relaxed);
        Report { input: number, ..report }
    };
    output.inputs = inputs.len();
    pipeline::run(jobs, timed, args.run.options.threads, &limits.cancel, output)
}

/// Has `work` report on each item that `reader` finds, such as a trace. An input that cannot be opened is one error.
pub fn each_item<T: Send, R: Iterator<Item = Result<T, ReadError>> + Send>(
    (inputs, run, audience): (&[OsString], &RunArgs, Audience),
    reader: fn(Box<dyn Read + Send>) -> R,
    work: impl Fn(T, u64, &Limits, &mut Report) -> Result<(), ReadError> + Sync,
) -> Result<ExitStatus, String> {
    let (inputs, limits) = (Input::all(inputs), run.options.limits());
    let items = inputs.iter().flat_map(|input| {
        let items = input.open().map(reader).map_or_else(|error| Either::Right(once(Err(error))), Either::Left);
        items.map(move |item| (input, item))
    });
    let work = |(index, (input, item)): (u64, (&Input, Result<T, ReadError>))| {
        let mut report = Report::default();
        if let Err(error) = item.and_then(|item| work(item, index, &limits, &mut report)) {
            report.invalid(audience, index, &input.name(), &error);
        }
        report
    };
    let output = Output::new(audience, progress::bar(&inputs));
    pipeline::run((1..).zip(items), work, run.options.threads, &limits.cancel, output)
}

fn answer<C: Print>(
    command: &C,
    context: &RunContext,
    parsed: ParsedBatch,
    audience: Audience,
    several_inputs: bool,
) -> Report {
    let mut entries = parsed.entries;
    for slot in &mut entries {
        if let Ok(entry) = slot
            && let Some(cause) = command.refusal(&entry.puzzle)
        {
            *slot = Err(ReadError::new(cause).on(entry.line));
        }
    }
    let puzzles: Vec<&Puzzle> = entries.iter().flatten().map(|entry| &entry.puzzle).collect();
    let answers = command.answer(&puzzles, context);
    let mut answers = answers.iter();
    let mut report = Report::default();
    for (index, entry) in (parsed.index..).zip(&entries) {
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
                    write_heading(index, entry, several_inputs.then_some(&*parsed.input), &mut report.text);
                }
                write(command, answer, status, index, entry, audience, &mut report);
            }
            Err(error) => report.invalid(audience, index, &parsed.input, &error),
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

fn write<C: Print>(
    command: &C,
    answer: &C::Outcome,
    (status, reason): (Status, Option<String>),
    index: u64,
    entry: &Entry,
    audience: Audience,
    report: &mut Report,
) {
    let puzzle = &entry.puzzle;
    report.totals.add(status);
    let look = match audience {
        Audience::Json => {
            let name = puzzle.info().and_then(|info| info.name.as_deref());
            let alphabet = (!puzzle.alphabet().is_standard()).then(|| puzzle.alphabet().to_string());
            let (status, own) = ((!C::IS_DOCUMENT).then_some(status), answer.fields(puzzle));
            return report.line_of_json(JsonLine { index, status, name, reason, own, stats: answer.stats(), alphabet });
        }
        Audience::Terminal => Look::Drawn,
        _ if entry.one_line => Look::Line,
        _ => Look::Rows,
    };
    report.notes.extend(answer.stats().map(|stats| format!("puzzle {index}: {stats}\n")));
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
    out.extend((look == Look::Drawn).then(|| hallset::render::undrawn(puzzle)));
    if let Some(remark) = remark {
        out.push(if look == Look::Drawn { '\n' } else { '\t' });
        out.push_str(remark);
    }
    if look == Look::Rows {
        out.push('\n');
    }
}
