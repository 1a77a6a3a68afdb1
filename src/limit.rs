//! Time limits and cancellation.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Ends work from another thread. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work that was given this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    Time,
    /// [`Cancel::cancel`] was called.
    Cancelled,
    /// A bounded effort was spent.
    Effort,
    /// The node limit was reached.
    Nodes,
    /// An engine's result failed verification and was withheld. This is a bug in Hallset.
    Fault,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Time => "the time limit was reached",
            Stop::Cancelled => "interrupted",
            Stop::Effort => "the effort budget was spent",
            Stop::Nodes => "the node limit was reached",
            Stop::Fault => "a result failed verification, which is a bug in Hallset",
        })
    }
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
    /// Starts the clock for one puzzle.
    pub(crate) fn start(&self) -> Clock<'_> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Clock { deadline, cancel: &self.cancel }
    }
}

/// The running limits of one puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock<'a> {
    deadline: Option<Instant>,
    cancel: &'a Cancel,
}

impl Clock<'_> {
    /// The limits that end when this clock does.
    pub(crate) fn remaining(&self) -> Limits {
        Limits {
            time: self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())),
            cancel: self.cancel.clone(),
        }
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

/// A clock with an allowance of work, in units of roughly one inner-loop turn.
#[derive(Debug)]
pub(crate) struct Budget<'a> {
    pub clock: Clock<'a>,
    allowance: u64,
    spent: u64,
    next_check: u64,
    work_per_check: u64,
}

impl<'a> Budget<'a> {
    const WORK_PER_CHECK: u64 = 1 << 14;

    pub(crate) fn new(clock: Clock<'a>, allowance: u64) -> Self {
        Budget { clock, allowance, spent: 0, next_check: 0, work_per_check: Self::WORK_PER_CHECK }
    }

    /// Reads the clock more often where one turn may visit `reach` cells, and that is more than in any plain grid.
    pub(crate) fn paced(self, reach: usize) -> Self {
        Budget { work_per_check: Self::WORK_PER_CHECK / (reach as u64 / 1024 + 1) + 1, ..self }
    }

    /// Brings the next look at the clock nearer, and takes nothing from the allowance.
    #[inline]
    pub(crate) fn poll(&mut self, work: usize) -> Result<(), Stop> {
        self.next_check = self.next_check.saturating_sub(work as u64);
        self.spend(0)
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work as u64;
        if self.spent < self.next_check { Ok(()) } else { self.check() }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        self.clock.check()?;
        if self.spent > self.allowance {
            return Err(Stop::Effort);
        }
        self.next_check = self.spent + self.work_per_check;
        Ok(())
    }
}
