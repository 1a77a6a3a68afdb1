//! Runs a command over every puzzle of the inputs, a batch at a time.

use std::ffi::OsString;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use hallset::api::{PuzzleOutcome, RunContext};
use hallset::format::{Batch, Entry, Reader};
use hallset::render::{Look, printable};
use hallset::status::{ExitStatus, Status};
use hallset::{Limits, Puzzle, ReadError};
use itertools::Itertools;

use crate::args::{PuzzleArgs, RunArgs};
use crate::files::PendingFile;
use crate::inputs::{Input, Watched};
use crate::output::Output;
use crate::print::Print;
use crate::report::{Audience, JsonLine, Report};
use crate::{pipeline, progress};

/// Batches grow until each takes about this long. So quick puzzles fill the kernel's lanes,
/// and slow ones are shared out singly.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// Puzzles that each have their own layout share no lanes, and many layouts would outgrow the cache.
const MIXED_BATCH_TIME: Duration = Duration::from_millis(1);
/// The memory of a larger batch costs a short run more than its fuller lanes save.
const LARGEST_BATCH: usize = 256;

/// The puzzles of a batch, and the errors among them.
pub type Entries = Vec<Result<Entry, ReadError>>;

/// `file` takes what the command saves.
pub fn run<C: Print>(command: &C, args: &PuzzleArgs, file: Option<PendingFile>) -> Result<ExitStatus, String> {
    command.check()?;
    let (inputs, mut context) = (Input::all(&args.inputs), args.run.options.context());
    let output = Output::new(Audience::new(args.run.json), progress::bar(&inputs)).saving(file);
    let bar = output.progress.clone();
    context.solver = context.solver.on_progress(move |stats| progress::show(&bar, stats));
    let answerer = Answerer { command, context: &context, names_inputs: inputs.len() > 1 };
    let work = |first, entries, report: &mut Report| answerer.answer(first, entries, report);
    each_batch(&inputs, args, |_| Ok(()), work, &context.limits, output)
}

/// Has `work` report on each batch of the inputs, whose bytes are shown to `watch`. It is told the index
/// of the batch's first puzzle, from 1.
pub fn each_batch(
    inputs: &[Input],
    args: &PuzzleArgs,
    watch: impl Fn(&[u8]) -> io::Result<()> + Sync,
    work: impl Fn(u64, Entries, &mut Report) + Sync,
    limits: &Limits,
    mut output: Output,
) -> Result<ExitStatus, String> {
    let (options, progress, size) = (args.reading.within(limits), output.progress.clone(), &AtomicUsize::new(1));
    let batches = Input::items(inputs, |bytes| {
        let mut reader = Reader::new(progress.wrap_read(Watched { bytes, watch: &watch }), options.clone());
        std::iter::from_fn(move || reader.next_batch(size.load(Ordering::Relaxed))).map(Ok)
    });
    let jobs = batches.scan(1, |next, (input, batch)| {
        let first = *next;
        *next += batch.as_ref().map_or(1, Batch::len) as u64;
        Some((input, first, batch))
    });
    let timed = |(input, first, batch): (usize, u64, Result<Batch, ReadError>), report: &mut Report| {
        let start = Instant::now();
        (report.input, report.input_name) = (input, inputs[input].name());
        let entries = batch.map_or_else(|error| vec![Err(error)], Batch::parse);
        let is_shared = entries.iter().flatten().map(|entry| Arc::as_ptr(entry.puzzle.layout())).all_equal();
        work(first, entries, report);
        let (puzzles, time) = (report.totals.sum() as f64, if is_shared { BATCH_TIME } else { MIXED_BATCH_TIME });
        let fitting = (puzzles * time.div_duration_f64(start.elapsed())).min(puzzles * 16.0);
        size.store((fitting as usize).clamp(1, LARGEST_BATCH), Ordering::Relaxed);
    };
    output.inputs = inputs.len();
    pipeline::run(jobs, timed, args.run.options.threads, &limits.cancel, output)
}

/// Has `work` report on each item that `reader` finds, such as a trace.
pub fn each_item<T: Send, R: Iterator<Item = Result<T, ReadError>> + Send>(
    (inputs, run, audience): (&[OsString], &RunArgs, Audience),
    reader: fn(Box<dyn Read + Send>) -> R,
    work: impl Fn(T, u64, &Limits, &mut Report) + Sync,
) -> Result<ExitStatus, String> {
    let (inputs, limits) = (Input::all(inputs), run.options.limits());
    let work = |(index, (input, item)): (u64, (usize, Result<T, ReadError>)), report: &mut Report| {
        report.input_name = inputs[input].name();
        match item {
            Ok(item) => work(item, index, &limits, report),
            Err(error) => report.invalid(index, &error),
        }
    };
    let output = Output::new(audience, progress::bar(&inputs));
    pipeline::run((1..).zip(Input::items(&inputs, reader)), work, run.options.threads, &limits.cancel, output)
}

struct Answerer<'a, C> {
    command: &'a C,
    context: &'a RunContext,
    /// Whether a heading says which input its puzzle is from.
    names_inputs: bool,
}

impl<C: Print> Answerer<'_, C> {
    fn answer(&self, first: u64, mut entries: Entries, report: &mut Report) {
        for slot in &mut entries {
            if let Ok(entry) = slot
                && let Some(cause) = self.command.refusal(&entry.puzzle)
            {
                *slot = Err(ReadError::new(cause).on(entry.line));
            }
        }
        let puzzles: Vec<&Puzzle> = entries.iter().flatten().map(|entry| &entry.puzzle).collect();
        let outcomes = self.command.answer(&puzzles, self.context);
        let mut outcomes = outcomes.iter();
        report.text.reserve(puzzles.iter().map(|puzzle| puzzle.givens().len() + 1).sum());
        for (index, entry) in (first..).zip(&entries) {
            let written = entry.as_ref().map_err(Clone::clone).and_then(|entry| {
                let outcome = outcomes.next().expect("each puzzle has an outcome");
                self.write(outcome, index, entry, report).map_err(|cause| ReadError::new(cause).on(entry.line))
            });
            written.unwrap_or_else(|error| report.invalid(index, &error));
        }
    }

    /// Writes nothing if the puzzle proves invalid, and says why.
    fn write(&self, outcome: &C::Outcome, index: u64, entry: &Entry, report: &mut Report) -> Result<(), String> {
        let (puzzle, status, reason) = (&entry.puzzle, outcome.status(), outcome.reason(&entry.puzzle));
        if status == Status::Invalid {
            return Err(reason.unwrap_or_default());
        }
        report.saved += &self.command.saved(outcome)?;
        report.totals.add(status);
        let name = puzzle.info().and_then(|info| info.name.as_deref());
        let look = match report.audience {
            Audience::Json => {
                let alphabet = (!puzzle.alphabet().is_standard()).then(|| puzzle.alphabet().to_string());
                let (status, own) = ((!C::IS_DOCUMENT).then_some(status), outcome.fields(puzzle));
                report.line_of_json(JsonLine { index, status, name, reason, own, stats: outcome.stats(), alphabet });
                return Ok(());
            }
            Audience::Terminal => Look::Drawn,
            _ if entry.one_line => Look::Line,
            _ => Look::Rows,
        };
        // A lone puzzle with no name needs no heading.
        if (look == Look::Drawn || C::IS_DOCUMENT) && (index > 1 || self.names_inputs || name.is_some()) {
            let gap = if index > 1 { "\n" } else { "" };
            let name = name.map_or(String::new(), |name| format!(": {}", printable(name)));
            let input = if self.names_inputs { format!("{}, ", report.input_name) } else { String::new() };
            report.text += &format!("{gap}Puzzle {index}{name} ({input}line {})\n", entry.line);
        }
        report.notes.extend(outcome.stats().map(|stats| format!("puzzle {index}: {stats}\n")));
        match self.command.write(outcome, puzzle, look, &mut report.text) {
            true => report.text.push('\n'),
            false => report.line(status, &reason.unwrap_or_default()),
        }
        Ok(())
    }
}
