//! Tunes the walk's temperature, the chance of a move that evicts two candidates.
//!
//! Too cold, and the holes are trapped. Too hot, and they multiply. Both show beside the *record*,
//! the fewest empty cells lately: a frozen walk sits at it, and a molten one far above. So the
//! temperature is steered to hold the mean a small margin above the record. Each new record then
//! lowers the aim, and the walk anneals as fast as the puzzle lets it.

/// The first temperature, times the square of the candidates a cell. It errs on the cold side.
const START: f64 = 0.25;
/// An epoch, after which the temperature changes, has this many proposals a candidate, and this
/// share of all proposals so far.
const EPOCH: f64 = 2.0;
const EPOCH_GROWTH: f64 = 0.002;
/// The full margin is this, plus half the root of the record. An easy puzzle is solved soonest
/// with less, so the margin starts smaller and grows over about `WARMING` proposals a candidate.
const MARGIN: f64 = 5.0;
const FIRST_MARGIN: f64 = 0.45;
const WARMING: f64 = 2000.0;
/// The relative change in an epoch, for a mean one margin off its aim: what lasts, and what fades over `SETTLING` epochs.
const LASTING_GAIN: f64 = 0.0015;
const FIRST_GAIN: f64 = 0.05;
const SETTLING: f64 = 30.0;
/// The record drifts towards each epoch's low by this share, so that one lucky moment does not
/// freeze the walk for good.
const FORGETTING: f64 = 0.004;

#[derive(Default)]
pub(super) struct Annealing {
    temperature: f64,
    candidates: f64,
    record: f64,
    /// The record with no forgetting.
    best: f64,
    epochs: f64,
    proposals: f64,
    /// This epoch's proposals, the sum over them of the empty cells, and the fewest.
    seen: f64,
    sum: f64,
    low: f64,
}

impl Annealing {
    pub fn new(candidates: usize, cells: usize) -> Self {
        let (candidates, cells) = (candidates as f64, cells as f64);
        let temperature = START * (cells / candidates).powi(2);
        Annealing { temperature, candidates, record: cells, best: cells, low: cells, ..Self::default() }
    }

    /// The temperature for the next `proposals`, with this many cells empty now.
    pub fn temperature(&mut self, empty: usize, proposals: u64) -> f64 {
        self.seen += proposals as f64;
        self.sum += empty as f64 * proposals as f64;
        self.low = self.low.min(empty as f64);
        if self.seen >= EPOCH * self.candidates + EPOCH_GROWTH * self.proposals {
            self.end_epoch();
        }
        self.temperature
    }

    fn end_epoch(&mut self) {
        let is_improving = self.low < 0.97 * self.record;
        self.best = self.best.min(self.low);
        // Forgetting is bounded, or heat and record could drive each other up without end.
        let drifted = self.record + (self.low - self.record) * FORGETTING;
        self.record = drifted.min(self.low).min(1.5 * self.best + 3.0);
        self.proposals += self.seen;
        self.epochs += 1.0;
        if !is_improving {
            let warmth = self.proposals / (self.proposals + WARMING * self.candidates);
            let margin = (MARGIN + self.record.sqrt() / 2.0) * (FIRST_MARGIN + (1.0 - FIRST_MARGIN) * warmth);
            let excess = ((self.sum / self.seen - self.record) / margin - 1.0).min(2.0);
            let gain = LASTING_GAIN + FIRST_GAIN / (1.0 + self.epochs / SETTLING);
            self.temperature = (self.temperature * (1.0 - gain * excess)).min(0.5);
        }
        (self.seen, self.sum, self.low) = (0.0, 0.0, f64::MAX);
    }
}
