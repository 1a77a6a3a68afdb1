//! Writes reports in input order, whichever thread finishes them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use hallset::status::ExitStatus;
use indicatif::ProgressBar;

use crate::files::{self, Completion, PendingFile};
use crate::report::{Audience, Report, StatusCounts};

/// Threads wait rather than hold more text than this behind one slow puzzle.
const MOST_WAITING: usize = 16 << 20;

pub struct Output {
    queue: Mutex<Queue>,
    advanced: Condvar,
    pub audience: Audience,
    pub progress: ProgressBar,
    /// Whether the text goes to the terminal, where the progress bar must make way for it.
    shares_the_screen: bool,
    /// A run is whole only if each of this many inputs held a puzzle.
    pub inputs: usize,
}

type Closing = Box<dyn FnOnce(Completion, StatusCounts) -> io::Result<()> + Send>;

#[derive(Default)]
struct Queue {
    /// The number of reports written.
    written: u64,
    waiting: BTreeMap<u64, Report>,
    waiting_bytes: usize,
    totals: StatusCounts,
    /// The inputs that held a puzzle.
    answered: BTreeSet<usize>,
    /// Where the reports' saved text goes.
    file: Option<PendingFile>,
    /// Writes what comes after the last report. Ctrl-C may end a run that is ending anyway, so it is taken once.
    closing: Option<Closing>,
}

impl Output {
    pub fn new(audience: Audience, progress: ProgressBar) -> Self {
        let shares_the_screen = io::stdout().is_terminal();
        Output { queue: Mutex::default(), advanced: Condvar::new(), audience, progress, shares_the_screen, inputs: 1 }
    }

    pub fn saving(self, file: Option<PendingFile>) -> Self {
        self.queue().file = file;
        self
    }

    pub fn closing(self, closing: impl FnOnce(Completion, StatusCounts) -> io::Result<()> + Send + 'static) -> Self {
        self.queue().closing = Some(Box::new(closing));
        self
    }

    /// Prints the head now, and the tail at the end.
    pub fn framed(self, (head, tail): (&str, &'static str)) -> Self {
        io::stdout().write_all(head.as_bytes()).unwrap_or_else(|error| files::exit(write_failure(&error)));
        self.closing(|_, _| io::stdout().write_all(tail.as_bytes()))
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn written(&self) -> u64 {
        self.queue().written
    }

    /// Takes the report with this number, counted from 0. If nobody is listening any more, the
    /// process ends here.
    pub fn submit(&self, number: u64, report: Report) {
        let must_wait = |queue: &mut Queue| number != queue.written && queue.waiting_bytes > MOST_WAITING;
        let mut guard = self.advanced.wait_while(self.queue(), must_wait).unwrap_or_else(PoisonError::into_inner);
        let queue = &mut *guard;
        queue.waiting_bytes += weight(&report);
        queue.waiting.insert(number, report);
        while let Some(report) = queue.waiting.remove(&queue.written) {
            let saved = queue.file.iter_mut().try_for_each(|file| file.append(&report.saved));
            if let Err(error) = saved.and_then(|()| self.print(&report)) {
                self.progress.finish_and_clear();
                let exit = write_failure(&error);
                queue.file.take().map(|file| file.save(Completion::Failed));
                files::exit(exit);
            }
            queue.waiting_bytes -= weight(&report);
            queue.written += 1;
            queue.totals.merge(report.totals);
            queue.answered.extend((report.totals.sum() > report.totals.invalid()).then_some(report.input));
            if report.is_last {
                files::exit(self.close(queue, false));
            }
        }
        if !self.progress.is_hidden() {
            self.progress.set_message(queue.totals.summary());
            self.progress.set_prefix("");
        }
        self.advanced.notify_all();
    }

    fn print(&self, report: &Report) -> io::Result<()> {
        let print = |text: &str| match self.audience {
            Audience::Terminal => anstream::stdout().write_all(text.as_bytes()),
            _ => io::stdout().write_all(text.as_bytes()),
        };
        let all = || {
            let mut start = 0;
            for (end, message) in &report.errors {
                // In a pipe the text goes out in one piece, since nobody sees the two together.
                if self.audience == Audience::Terminal {
                    print(&report.text[std::mem::replace(&mut start, *end)..*end])?;
                }
                complain(message);
            }
            print(&report.text[start..])?;
            io::stderr().write_all(report.notes.as_bytes())
        };
        let is_quiet = report.errors.is_empty() && report.notes.is_empty();
        if is_quiet && (!self.shares_the_screen || report.text.is_empty()) { all() } else { self.progress.suspend(all) }
    }

    /// Saves the files, prints the summary of a batch on a terminal, and returns the exit status.
    pub fn finish(&self, interrupted: bool) -> ExitStatus {
        self.close(&mut self.queue(), interrupted)
    }

    fn close(&self, queue: &mut Queue, interrupted: bool) -> ExitStatus {
        let (totals, seconds) = (queue.totals, self.progress.elapsed().as_secs_f64());
        self.progress.finish_and_clear();
        let ending = match queue.answered.len() {
            0 => Completion::Failed,
            answered if interrupted || answered < self.inputs => Completion::Partial,
            _ => Completion::Whole,
        };
        let saved = queue.file.take().map_or(Ok(()), |file| file.save(ending));
        if let Err(error) = saved.and_then(|()| queue.closing.take().map_or(Ok(()), |close| close(ending, totals))) {
            return write_failure(&error);
        }
        if io::stderr().is_terminal() && totals.sum() > 1 {
            let _ = writeln!(io::stderr(), "{} in {seconds:.3} s", totals.summary());
        }
        totals.exit(interrupted)
    }
}

/// About the memory that a report holds.
fn weight(report: &Report) -> usize {
    let errors: usize = report.errors.iter().map(|(_, message)| message.len()).sum();
    size_of::<Report>() + report.text.capacity() + report.saved.capacity() + report.notes.len() + errors
}

/// Prints an error. If even that fails, the exit status still tells.
pub fn complain(message: &str) {
    let _ = anstream::stderr().write_all(format!("\x1b[1;31merror:\x1b[0m {message}\n").as_bytes());
}

/// Prints all that a command has to say.
pub fn print(text: &[u8]) -> ExitStatus {
    io::stdout().write_all(text).map_or_else(|error| write_failure(&error), |()| ExitStatus::Answered)
}

/// The exit status after a failed write. A closed pipe is no error.
fn write_failure(error: &io::Error) -> ExitStatus {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return ExitStatus::Answered;
    }
    complain(&format!("cannot write the results: {error}"));
    ExitStatus::Invalid
}
