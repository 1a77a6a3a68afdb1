//! Which rules a propagation runs.

use crate::model::ViewKind;

/// Which rules run. A fixed cell always takes its digit from its peers, and a clue always
/// keeps only what fits it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strength {
    pub hidden_singles: bool,
    /// Bounds and range consistency. Matching on the units includes both.
    pub bounds: bool,
    pub range: bool,
    pub units: bool,
    pub digits: bool,
    pub bands: bool,
    /// The implied primitives, such as innies and outies, and pointing.
    pub implied: bool,
}

impl Strength {
    pub const ALL: Self = Strength {
        hidden_singles: true,
        bounds: true,
        range: true,
        units: true,
        digits: true,
        bands: true,
        implied: true,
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
