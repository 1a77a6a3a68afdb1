//! Limits as users state them, and the budget that holds every loop to those.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// The standard clock, except in WebAssembly, where that panics.
use web_time::Instant;

/// Ends work from another thread. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Debug, Default)]
struct Switch {
    is_thrown: AtomicBool,
    /// Is asked at each look whether to throw it, for work that no other thread watches.
    watch: Option<fn() -> bool>,
}

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// A switch that throws itself once `watch` returns true.
    #[cfg(feature = "python")]
    pub(crate) fn watched(watch: fn() -> bool) -> Self {
        Cancel(Arc::new(Switch { is_thrown: false.into(), watch: Some(watch) }))
    }

    /// Stops all work that was given this switch, now and later.
    pub fn cancel(&self) {
        self.0.is_thrown.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        if self.0.watch.is_some_and(|watch| watch()) {
            self.cancel();
        }
        self.0.is_thrown.load(Ordering::Relaxed)
    }
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// [`Cancel::cancel`] was called.
    #[error("interrupted")]
    Cancelled,
    /// A bounded effort was spent.
    #[error("the effort budget was spent")]
    Effort,
    /// The node limit was reached.
    #[error("the node limit was reached")]
    Nodes,
    /// An engine's result failed verification and was withheld. This is a bug in Hallset.
    #[error("a result failed verification, which is a bug in Hallset")]
    Fault,
}

/// The limits on the work for each puzzle. The default is none.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// Wall-clock time for one puzzle.
    pub time: Option<Duration>,
    /// A switch that ends all work.
    pub cancel: Cancel,
}

impl Limits {
    /// Starts the clock for one puzzle, with no bound on the work.
    #[inline]
    pub(crate) fn start(&self) -> Budget<'_> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let cancel = &self.cancel;
        Budget { deadline, cancel, allowance: u64::MAX, spent: 0, next_check: 0, work_per_check: WORK_PER_CHECK }
    }
}

/// What things cost, in turns of an inner loop. Work is counted alike on every machine, so that an
/// allowance ends at the same place on all.
pub(crate) mod work {
    /// Looking at a cell or a candidate in each of its units.
    pub const VISIT: usize = 4;
    /// Relating two cells or two sets.
    pub const COMPARISON: usize = 8;
    /// Filling a short list.
    pub const LIST: usize = 16;
    /// Making or following a link of a chain.
    pub const LINK: usize = 32;
    /// Making a step, or an edge of the textbook graph.
    pub const STEP: usize = 64;
    /// Remembering a set of digits. It is charged by its bytes, so that an allowance also bounds the memory.
    pub const STORED_SET: usize = 128;
    /// Seeking the removals of a pattern of several sets.
    pub const PATTERN: usize = 256;
}

const WORK_PER_CHECK: u64 = 1 << 14;

/// The running limits of one puzzle: its deadline, its switch, and an allowance of [`work`].
///
/// Code that counts against the allowance takes `&mut Budget`. Code that takes `&Budget` reads only the
/// clock, or has a [`part`](Self::part) with an allowance of its own.
#[derive(Clone, Debug)]
pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    cancel: &'a Cancel,
    allowance: u64,
    spent: u64,
    next_check: u64,
    work_per_check: u64,
}

impl<'a> Budget<'a> {
    /// A budget that ends when this one's time does, and has spent nothing.
    #[inline]
    pub fn part(&self, allowance: u64) -> Self {
        Budget { allowance, spent: 0, next_check: 0, work_per_check: WORK_PER_CHECK, ..*self }
    }

    /// Sets the allowance, unless there is a time limit to take its place.
    pub fn allow_unless_timed(&mut self, allowance: u64) {
        self.allowance = if self.is_timed() { u64::MAX } else { allowance };
    }

    /// Runs a job that must end by the time that so much has been spent in all.
    pub fn until<T>(&mut self, spent: u64, job: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        let allowance = self.allowance;
        self.allowance = allowance.min(spent);
        let outcome = self.charge(0).and_then(|()| job(self));
        self.allowance = allowance;
        outcome
    }

    /// Reads the clock more often where one turn may visit `reach` cells, and that is more than in any plain grid.
    pub fn paced(self, reach: usize) -> Self {
        Budget { work_per_check: WORK_PER_CHECK / (reach as u64 / 1024 + 1) + 1, ..self }
    }

    /// What is left of the time, for a call that starts a budget of its own.
    pub fn remaining(&self) -> Limits {
        let time = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Limits { time, cancel: self.cancel.clone() }
    }

    pub fn is_timed(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Reads the switch and the clock.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Brings the next look at the clock nearer, and takes nothing from the allowance.
    #[inline]
    pub fn poll(&mut self, work: usize) -> Result<(), Stop> {
        self.next_check = self.next_check.saturating_sub(work as u64);
        self.spend(0)
    }

    /// Counts work, and now and then looks at the limits.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.charge(0) }
    }

    /// Counts work, and looks at the limits at once.
    #[cold]
    pub fn charge(&mut self, work: u64) -> Result<(), Stop> {
        self.spent += work;
        self.check()?;
        if self.spent > self.allowance {
            return Err(Stop::Effort);
        }
        self.next_check = self.spent + self.work_per_check;
        Ok(())
    }
}
