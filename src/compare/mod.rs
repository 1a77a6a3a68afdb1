//! What different schemes deduce on the same puzzles, where they differ, and what each costs.
//!
//! ```
//! use hallset::compare::{Comparer, Summary};
//!
//! let comparer = Comparer::new(vec!["naked-single".parse()?, "matching".parse()?]);
//! let puzzle = hallset::parse("1.....1..1......")?;
//! let mut summary = Summary::new(&comparer);
//! summary.add(1, &puzzle, None, &comparer.measure(&puzzle)?);
//! assert_eq!(summary.pairs[0].b_stronger, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod differences;
mod random;
mod row;
mod soundness;
mod summary;

pub use differences::{Difference, differences};
pub use random::random_puzzle;
pub use row::Row;
pub use soundness::{CounterExample, test_soundness};
pub use summary::{PairTotals, Point, SchemeTotals, SearchTotals, Separator, Summary, Totals};

use web_time::Instant;

use crate::cost::Cost;
use crate::limit::Limits;
use crate::model::Puzzle;
use crate::scheme::{Fixpoint, Refusal, Scheme};
use crate::solve::{Search, Searched};

/// The schemes to compare, and how.
#[derive(Clone, Debug)]
pub struct Comparer {
    /// The schemes, in the order of the report.
    pub schemes: Vec<Scheme>,
    /// Whether to solve under each scheme too.
    pub search: Option<Search>,
    /// The limits on each fixpoint and each search.
    pub limits: Limits,
}

/// One scheme on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// Where its rules lead.
    pub fixpoint: Fixpoint,
    /// The time for that, without verifying a solution or sizing the matcher's Hall sets.
    pub seconds: f64,
    /// What its rules did.
    pub cost: Cost,
    /// Whether a limit ended the second run, which sizes the matcher's Hall sets, so that some are not counted.
    pub lacks_hall_sets: bool,
    /// Its search, with the seconds that it took.
    pub search: Option<(Searched, f64)>,
}

impl Comparer {
    /// Compares the fixpoints of these schemes, with no limits.
    pub fn new(schemes: Vec<Scheme>) -> Self {
        Comparer { schemes, search: None, limits: Limits::default() }
    }

    /// Some schemes from singles to shaving.
    pub(crate) fn ladder() -> Vec<Scheme> {
        let names = [
            "singles",
            "singles+intersections",
            "singles+subsets",
            "matching",
            "classic",
            "matching+matching-bands+matching-digits",
            "singles+shaving",
        ];
        names.map(|name| name.parse().expect("the names are known")).to_vec()
    }

    /// Runs each scheme on a puzzle.
    pub fn measure(&self, puzzle: &Puzzle) -> Result<Vec<Measurement>, Refusal> {
        let measure = |scheme: &Scheme| {
            let mut cost = Cost::default();
            let start = Instant::now();
            let mut seconds = 0.0;
            let fixpoint = scheme.metered_fixpoint(puzzle, &self.limits, false, |report| {
                seconds = start.elapsed().as_secs_f64();
                report(&mut cost);
            });
            let mut lacks_hall_sets = false;
            match fixpoint {
                Fixpoint::Refused(refusal) => return Err(refusal),
                Fixpoint::Unknown(_) => {}
                _ if scheme.ladder.uses_pruners() && !cost.is_of_singles() => {
                    let mut sized = Cost::default();
                    let again = scheme.metered_fixpoint(puzzle, &self.limits, true, |report| report(&mut sized));
                    (cost.hall_sets, lacks_hall_sets) = (sized.hall_sets, matches!(again, Fixpoint::Unknown(_)));
                }
                _ => {}
            }
            let start = Instant::now();
            let searched = self.search.map(|search| search.run(scheme, puzzle, &self.limits)).transpose()?;
            let search = searched.map(|searched| (searched, start.elapsed().as_secs_f64()));
            Ok(Measurement { fixpoint, seconds, cost, lacks_hall_sets, search })
        };
        self.schemes.iter().map(measure).collect()
    }
}

impl Measurement {
    /// Whether a limit ended the fixpoint, the sizing of its Hall sets or the search.
    pub fn hit_a_limit(&self) -> bool {
        matches!(self.fixpoint, Fixpoint::Unknown(_))
            || self.lacks_hall_sets
            || self.search.as_ref().is_some_and(|(searched, _)| searched.stop.is_some())
    }
}
