//! Runs work without the GIL, so that Ctrl-C can end it and a panic stays an exception.

use std::cell::Cell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::limit::{Cancel, Limits};

/// Python's signals are looked at this often.
const TICK: Duration = Duration::from_millis(50);

thread_local! {
    /// While this thread does work of its own: when to look at the signals next, and the error that one has raised.
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

fn is_interrupted() -> bool {
    if NEXT_LOOK.get().is_none_or(|next| Instant::now() < next) {
        return false;
    }
    let raised = Python::attach(|py| py.check_signals()).err();
    let is_raised = raised.is_some();
    NEXT_LOOK.set((!is_raised).then(|| Instant::now() + TICK));
    RAISED.set(raised);
    is_raised
}

fn fault() -> PyErr {
    PyRuntimeError::new_err("the work failed, which is a bug in Hallset")
}

/// Works on the calling thread, since starting another takes a hundred times as long as solving a 9×9. The
/// work must need little stack, and look at the limits that it is given on this thread.
pub(super) fn here<T: Send>(
    py: Python<'_>,
    time: Option<Duration>,
    work: impl FnOnce(Limits) -> PyResult<T> + Send,
) -> PyResult<T> {
    let limits = Limits { time, cancel: Cancel::watched(is_interrupted) };
    NEXT_LOOK.set(Some(Instant::now() + TICK));
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(limits))));
    NEXT_LOOK.set(None);
    RAISED.take().map_or_else(|| result.unwrap_or_else(|_| Err(fault())), Err)
}

/// Works on a thread with a large stack, while the calling one watches for signals.
pub(super) fn run<T: Send>(py: Python<'_>, cancel: &Cancel, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let (is_done, caller) = (AtomicBool::new(false), std::thread::current());
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, || {
            let result = work();
            is_done.store(true, Ordering::Release);
            caller.unpark();
            result
        })?;
        let mut signals = Ok(());
        while signals.is_ok() && !is_done.load(Ordering::Acquire) && !worker.is_finished() {
            py.detach(|| std::thread::park_timeout(TICK));
            signals = py.check_signals().inspect_err(|_| cancel.cancel());
        }
        let result = py.detach(|| worker.join());
        signals?;
        result.unwrap_or_else(|_| Err(fault()))
    })
}

/// Shares the indices below `count` among threads, at most `most` at a time, and keeps their order.
pub(super) fn share<T: Send>(
    count: usize,
    most: usize,
    threads: usize,
    cancel: &Cancel,
    work: impl Fn(Range<usize>) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    let size = most.min(count.div_ceil(threads)).max(1);
    let part = |part: usize| match cancel.is_cancelled() {
        true => Err(PyRuntimeError::new_err("interrupted")),
        false => work(part * size..count.min((part + 1) * size)),
    };
    if threads == 1 || count <= size {
        return (0..count.div_ceil(size)).map(part).collect();
    }
    // A pool for each call, since a global one would not survive a fork.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(count).max(1)).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start the threads: {error}")))?;
    pool.install(|| (0..count.div_ceil(size)).into_par_iter().with_max_len(1).map(part).collect())
}
