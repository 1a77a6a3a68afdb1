//! Measures a draft against the demands, counts the work, and remembers the nearest miss.

use super::dig::left_by;
use super::request::Demands;
use crate::limit::{Budget, Stop, work};
use crate::model::{Digit, Puzzle};
use crate::rate::{Climb, ClimbOptions, Rating, climb};
use crate::scheme::Scheme;
use crate::search::two_solutions;

/// The work for one puzzle, in units of roughly one inner-loop turn: about half a minute. A large
/// grid gets this many times the work of its first draft, if that is more. A time limit replaces both.
const EFFORT: u64 = 3_000_000_000;
const DRAFTS: u64 = 8;
/// What any measurement costs besides.
const OVERHEAD: u64 = 3_000;

/// Where the rules that must solve a puzzle, and those that must not, leave it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    /// The most open candidates that any strong rules leave, and the fewest that any weak ones do.
    pub strong_left: usize,
    pub weak_left: usize,
    /// The highest rung that was used.
    pub rating: Rating,
    pub meets_demands: bool,
}

impl Measure {
    /// The share of the weak rules' leavings that the strong ones clear. The goal is 1.
    pub fn gap(self) -> f64 {
        self.weak_left.saturating_sub(self.strong_left) as f64 / self.weak_left.max(1) as f64
    }
}

pub(super) struct Judge<'a> {
    pub demands: &'a Demands,
    pub budget: Budget<'a>,
    /// The highest rung that is tried.
    pub cap: Option<Rating>,
    effort: u64,
    pub tried: u64,
    /// How far off the nearest puzzle was, and that puzzle in words.
    pub nearest: Option<(f64, String)>,
}

impl<'a> Judge<'a> {
    pub fn new(demands: &'a Demands, budget: &Budget<'a>) -> Self {
        let cap = demands.ratings.last().copied();
        Judge { demands, budget: budget.part(EFFORT), cap, effort: EFFORT, tried: 0, nearest: None }
    }

    /// The share of the effort that is spent.
    pub fn progress(&self) -> f64 {
        self.budget.spent() as f64 / self.effort as f64
    }

    /// Charges for work that is not counted: so many passes of singles over the puzzle.
    pub fn charge(&mut self, puzzle: &Puzzle, passes: usize) -> Result<(), Stop> {
        let layout = puzzle.layout();
        self.spend(
            (passes * (layout.cells() + work::COMPARISON * layout.primitives().all().len()) * layout.digits()) as u64,
        )
    }

    fn spend(&mut self, cost: u64) -> Result<(), Stop> {
        if self.tried == 0 {
            self.effort = EFFORT.max(DRAFTS * (self.budget.spent() + cost + OVERHEAD));
        }
        self.budget.allow_unless_timed(self.effort);
        self.budget.charge(cost + OVERHEAD)
    }

    fn climb(&mut self, puzzle: &Puzzle, solution: &[Digit]) -> Result<Option<Climb>, Stop> {
        if self.demands.ratings.is_empty() {
            return Ok(None);
        }
        let uniqueness = puzzle.layout().grid().is_some_and(|grid| grid.is_plain());
        let mut climb = climb(puzzle, ClimbOptions { solution, uniqueness, cap: self.cap }, &self.budget)?;
        self.spend(climb.work)?;
        // Those patterns finish some puzzles that have several solutions.
        if climb.left == 0 && climb.assumes_uniqueness {
            let tally = two_solutions(puzzle, &self.budget);
            self.budget.check()?;
            climb.left = usize::from(tally.count != 1 || tally.stop.is_some());
        }
        Ok(Some(climb))
    }

    fn left_by(&mut self, schemes: &[Scheme], puzzle: &Puzzle) -> Result<Vec<usize>, Stop> {
        let left =
            |scheme| self.charge(puzzle, Scheme::weight(scheme)).and_then(|()| left_by(scheme, puzzle, &self.budget));
        schemes.iter().map(left).collect()
    }

    /// Whether all the strong rules solve the puzzle.
    pub fn is_solved(&mut self, puzzle: &Puzzle, solution: &[Digit]) -> Result<bool, Stop> {
        Ok(self.climb(puzzle, solution)?.is_none_or(|climb| climb.left == 0)
            && self.left_by(&self.demands.strong, puzzle)?.iter().all(|&left| left == 0))
    }

    /// `is_unique` says that the puzzle is known to have one solution. Such a puzzle meets a range
    /// of ratings with no top also if it is above the ladder.
    pub fn measure(&mut self, puzzle: &Puzzle, solution: &[Digit], is_unique: bool) -> Result<Measure, Stop> {
        self.tried += 1;
        let (ratings, mut rating, mut is_rated_right) = (&self.demands.ratings, Rating::default(), true);
        let (mut strong, mut weak) = (Vec::new(), Vec::new());
        if let Some(climb) = self.climb(puzzle, solution)? {
            let is_open_ended = is_unique && self.cap == Rating::all().last() && ratings.contains(&climb.top);
            let is_above = climb.left > 0 && is_open_ended;
            rating = if is_above { climb.top } else { climb.highest() };
            is_rated_right = ratings.contains(&rating);
            strong.push(if is_above { 0 } else { climb.left });
            let first_needed = climb.highs.iter().find(|(high, _)| ratings.contains(high));
            weak.push(first_needed.map_or(climb.left, |&(_, left)| left));
        }
        // The schemes are run only where the ladder leaves hope.
        let (mut strong_left, mut weak_left) = (strong.first().copied().unwrap_or(0), 0);
        let has_gap = weak.first().is_none_or(|&left| left > strong_left);
        let has_hope = if is_unique { is_rated_right && strong_left == 0 } else { has_gap };
        if has_hope {
            strong_left = strong.into_iter().chain(self.left_by(&self.demands.strong, puzzle)?).max().unwrap_or(0);
            weak_left = weak.into_iter().chain(self.left_by(&self.demands.weak, puzzle)?).min().unwrap_or(1);
        }
        let meets_demands = is_rated_right && strong_left == 0 && weak_left > 0;
        let measure = Measure { strong_left, weak_left, rating, meets_demands };
        self.note(measure);
        Ok(measure)
    }

    fn note(&mut self, Measure { strong_left, weak_left, rating, .. }: Measure) {
        let Demands { strong, weak, ratings, .. } = self.demands;
        let off = ratings.iter().map(|wanted| (wanted.value() - rating.value()).abs()).fold(f64::NAN, f64::min);
        let distance = match () {
            () if !ratings.is_empty() && strong_left == 0 => off,
            () if !ratings.is_empty() => 100.0,
            () if weak_left > strong_left => strong_left as f64 / weak_left as f64,
            () => 1.0 + strong_left as f64,
        };
        if self.nearest.as_ref().is_some_and(|&(best, _)| best <= distance) {
            return;
        }
        let (strong, weak) =
            (strong.last(), weak.last().map_or("the easier rules".into(), |scheme| scheme.to_string()));
        let strong = strong.map_or("the rules asked for".into(), |scheme| scheme.to_string());
        let words = match (ratings.is_empty(), strong_left) {
            (false, 0) if ratings.contains(&rating) => format!("was rated {rating}, but {weak} solved it"),
            (false, 0) => format!("was rated {rating}, for {}", rating.words()),
            (true, 0) => format!("was solved by {weak} too"),
            _ => format!("kept {strong_left} candidates under {strong}, and {weak_left} under {weak}"),
        };
        self.nearest = Some((distance, words));
    }
}
