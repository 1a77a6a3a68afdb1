//! Shares jobs among threads, and ends cleanly on Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use hallset::Cancel;
use hallset::status::ExitStatus;
use rayon::prelude::*;

use crate::files;
use crate::output::Output;
use crate::report::Report;

/// How long Ctrl-C waits for output that is blocked.
const GRACE: Duration = Duration::from_secs(3);

/// Works through `jobs`, writes their reports in order, and returns the exit status.
pub fn run<J: Send>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J, &mut Report) + Sync,
    threads: Option<u16>,
    cancel: &Cancel,
    output: Output,
) -> Result<ExitStatus, String> {
    let (output, started) = (Arc::new(output), Arc::new(AtomicU64::new(0)));
    // Without a handler Ctrl-C still ends the process, only less tidily.
    let _ = ctrlc::set_handler({
        let (output, started, cancel) = (output.clone(), started.clone(), cancel.clone());
        move || {
            // The workers may be waiting for input that never comes, so this thread exits for them.
            cancel.cancel();
            let deadline = Instant::now() + GRACE;
            std::thread::spawn(move || {
                std::thread::sleep(deadline - Instant::now());
                files::exit(ExitStatus::Limited);
            });
            while output.written() < started.load(Ordering::SeqCst) {
                std::thread::sleep(Duration::from_millis(10));
            }
            files::exit(output.finish(true));
        }
    });

    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).use_current_thread().build();
    let pool = pool.map_err(|error| format!("cannot start the threads: {error}"))?;
    let numbered = jobs.take_while(|_| !cancel.is_cancelled()).map(|job| (started.fetch_add(1, Ordering::SeqCst), job));
    let report_on = |(number, job)| {
        let mut report = Report { audience: output.audience, ..Report::default() };
        work(job, &mut report);
        output.submit(number, report);
    };
    pool.install(|| numbered.par_bridge().for_each(report_on));
    while cancel.is_cancelled() {
        std::thread::park();
    }
    Ok(output.finish(false))
}
