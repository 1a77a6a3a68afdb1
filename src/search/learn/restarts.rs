//! When to restart, and when to delete clauses.

/// A restart is due when recent clauses have this much more glue than usual.
const MARGIN: f64 = 1.1;
const RECENT: f64 = 32.0;
const USUAL: f64 = 10_000.0;
/// The gap between reductions grows with the root of their number, up to this factor.
const MOST_GROWTH: f64 = 64.0;

#[derive(Clone, Debug, Default)]
pub(super) struct RestartPolicy {
    pub conflicts: u64,
    pub restarts: u64,
    pub reductions: u64,
    /// Moving averages of the learnt clauses' glue.
    pub usual_glue: f64,
    recent_glue: f64,
    since_restart: usize,
    since_reduction: f64,
    margin: f64,
    first_gap: f64,
}

impl RestartPolicy {
    pub fn new() -> Self {
        RestartPolicy { margin: MARGIN, first_gap: 300.0, ..Self::default() }
    }

    /// Restarts and reduces all the time. The gaps still grow, so that search ends.
    #[cfg(test)]
    pub fn frantic() -> Self {
        RestartPolicy { margin: 0.0, first_gap: 1.0, ..RestartPolicy::new() }
    }

    pub fn note_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        self.since_restart += 1;
        self.since_reduction += 1.0;
        self.recent_glue += (f64::from(glue) - self.recent_glue) / RECENT.min(self.conflicts as f64);
        self.usual_glue += (f64::from(glue) - self.usual_glue) / USUAL.min(self.conflicts as f64);
    }

    /// Making `decisions` again must not cost more than the conflicts since the last restart.
    pub fn wants_restart(&self, decisions: usize) -> bool {
        self.since_restart > decisions && self.recent_glue > self.usual_glue * self.margin
    }

    pub fn note_restart(&mut self) {
        self.restarts += 1;
        self.since_restart = 0;
    }

    pub fn wants_reduction(&self) -> bool {
        self.since_reduction >= self.first_gap * (self.reductions as f64 + 1.0).sqrt().min(MOST_GROWTH)
    }

    pub fn note_reduction(&mut self) {
        self.reductions += 1;
        self.since_reduction = 0.0;
    }
}
