//! Fast propagation: singles, sums, Hall intervals, and the bit-parallel matcher on the unit, digit and band views.

mod intervals;
mod matcher;
mod memo;
mod meter;
mod propagator;
mod sum_stage;
mod sums;
mod views;
mod worklist;

pub(crate) use intervals::{HallInterval, IntervalPruner, hall_intervals};
pub(crate) use matcher::BitMatcher;
pub use matcher::Matcher;
pub(crate) use meter::Meter;
pub(crate) use propagator::Propagator;
pub(crate) use sums::SumPruner;
pub(crate) use worklist::{ChangedSums, Worklist};

use crate::limit::Stop;
use crate::model::ViewKind;

/// Which rules run. A fixed cell always takes its digit from its peers, and a cage always
/// keeps only what fits its sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strength {
    pub hidden_singles: bool,
    /// Bounds and range consistency. Matching on the units includes both.
    pub bounds: bool,
    pub range: bool,
    pub units: bool,
    pub digits: bool,
    pub bands: bool,
    /// Innies, outies and cage pointing.
    pub sums: bool,
}

impl Strength {
    pub const ALL: Self = Strength {
        hidden_singles: true,
        bounds: true,
        range: true,
        units: true,
        digits: true,
        bands: true,
        sums: true,
    };

    /// Whether some rule looks at where a digit fits, and so fails if that is nowhere.
    #[inline]
    pub fn reads_places(self) -> bool {
        self.hidden_singles || self.units || self.digits || self.bands
    }

    pub fn covers(self, view: ViewKind) -> bool {
        match view {
            ViewKind::Digit => self.digits,
            ViewKind::Band => self.bands,
        }
    }
}

/// Where propagation met a contradiction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conflict {
    /// The cell has no candidate.
    Cell(usize),
    /// The full unit has no place for the digit.
    Place { unit: usize, digit: usize },
    /// The unit's cells cannot all differ.
    Unit(usize),
    /// The view has no perfect matching for the digit.
    View { view: usize, digit: usize },
    /// The sum cannot be made.
    Sum(usize),
}

/// Why propagation did not reach a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict(Conflict),
    Stop(Stop),
}

impl From<Conflict> for Halt {
    fn from(conflict: Conflict) -> Self {
        Halt::Conflict(conflict)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Stop(stop)
    }
}
