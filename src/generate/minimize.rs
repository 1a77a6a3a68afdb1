//! The clues that a puzzle can spare.

use itertools::Itertools;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::dig::{self, Aim};
use super::draft::{Draft, GivenDigits};
use super::error::RequestError;
use super::symmetry::Symmetry;
use crate::limit::{Budget, Limits, Stop};
use crate::model::{Digit, DigitSet, Puzzle};
use crate::scheme::{Fixpoint, Scheme};
use crate::search::kernel;
use crate::solve::{Improper, Solver};

/// For each clue of a large grid: a few seconds.
const EFFORT: f64 = 1.0;
/// The clues that are asked about at once.
const BATCH: usize = 128;

/// Finds and removes redundant clues.
///
/// ```
/// let puzzle = hallset::parse("1243342143122...")?;
/// let minimizer = hallset::generate::Minimizer::default();
/// assert_eq!(minimizer.redundant(&puzzle)?.len(), 13);
/// assert!(minimizer.redundant(&minimizer.minimize(&puzzle)?)?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Minimizer {
    /// The rules that must still solve the puzzle. With none, it must keep its one solution.
    pub scheme: Option<Scheme>,
    /// Clues go only together with their images.
    pub symmetry: Symmetry,
    /// Decides the order in which clues go.
    pub seed: u64,
    /// The limits for each puzzle. With no time limit, each search of a grid above 16×16 gets a
    /// few seconds' work.
    pub limits: Limits,
}

/// What a puzzle can do without.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spare {
    /// The cells of givens, in reading order.
    pub givens: Vec<usize>,
    /// Indices into the grid's [other clues](crate::Grid::clues), in rising order. Cages always stay.
    pub constraints: Vec<usize>,
}

/// Why a puzzle's clues cannot be judged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unminimized {
    /// It is not known to have one solution, or a limit came first.
    #[error(transparent)]
    Improper(#[from] Improper),
    /// The scheme does not solve it with all its clues.
    #[error("the scheme does not solve the puzzle")]
    Stalled,
    /// The symmetry or the scheme does not suit it.
    #[error(transparent)]
    Refused(#[from] RequestError),
}

impl From<Stop> for Unminimized {
    fn from(stop: Stop) -> Self {
        Improper::Unknown(stop).into()
    }
}

impl Minimizer {
    /// The cells whose given could go if the others stayed, in reading order.
    pub fn redundant(&self, puzzle: &Puzzle) -> Result<Vec<usize>, Unminimized> {
        let (budget, orbits) = (&self.limits.start(), self.symmetry.orbits(puzzle.layout())?);
        Ok(self.spare_givens(&self.draft(puzzle, budget)?, &orbits, budget)?)
    }

    /// The givens and the other clues that could each go if the rest stayed.
    pub fn spare(&self, puzzle: &Puzzle) -> Result<Spare, Unminimized> {
        let (budget, orbits) = (&self.limits.start(), self.symmetry.orbits(puzzle.layout())?);
        let draft = self.draft(puzzle, budget)?;
        let mut spare = Spare { givens: self.spare_givens(&draft, &orbits, budget)?, constraints: Vec::new() };
        for index in 0..puzzle.layout().clues().len() {
            if let Some(less) = draft.without_clue(index)
                && self.aim(puzzle, budget).holds(&less, budget)?
            {
                spare.constraints.push(index);
            }
        }
        Ok(spare)
    }

    fn spare_givens(&self, draft: &Draft, orbits: &[Vec<usize>], budget: &Budget) -> Result<Vec<usize>, Stop> {
        let given = orbits.iter().map(Vec::as_slice).filter(|cells| draft.has(cells));
        let digits = GivenDigits::of(draft);
        let (mut spare, unsure): (Vec<_>, Vec<_>) = given.partition(|cells| digits.force(draft, cells));
        // A batch fills the kernel's lanes, but gives each of its searches the whole time that is left.
        let size = if kernel::suits_units(draft.puzzle.layout()) && !budget.is_timed() { BATCH } else { 1 };
        for orbits in unsure.chunks(size) {
            let verdicts = match self.aim(&draft.puzzle, budget) {
                Aim::Unique(solver) => {
                    let mut copies = vec![draft.clone(); orbits.len()];
                    dig::take_if_spare(&mut copies.iter_mut().zip(orbits.iter().copied()).collect_vec(), &solver)?
                }
                aim => orbits.iter().map(|cells| aim.holds(&draft.without(cells), budget)).try_collect()?,
            };
            spare.extend(orbits.iter().zip(verdicts).filter_map(|(&cells, is_spare)| is_spare.then_some(cells)));
        }
        Ok(spare.concat().into_iter().filter(|&cell| draft.has(&[cell])).sorted_unstable().collect())
    }

    /// The puzzle with givens, and then other clues, taken away until none is redundant. Another seed may leave fewer.
    pub fn minimize(&self, puzzle: &Puzzle) -> Result<Puzzle, Unminimized> {
        Ok(self.reduce(puzzle)?.0)
    }

    /// As [`minimize`](Self::minimize), and tells what went.
    pub fn reduce(&self, puzzle: &Puzzle) -> Result<(Puzzle, Spare), Unminimized> {
        let (budget, orbits) = (&self.limits.start(), self.symmetry.orbits(puzzle.layout())?);
        let (mut draft, rng) = (self.draft(puzzle, budget)?, &mut Pcg64Mcg::seed_from_u64(self.seed));
        let (mut left, mut gone) = ((0..puzzle.layout().clues().len()).collect_vec(), Vec::new());
        loop {
            let (aim, order) = (self.aim(puzzle, budget), draft.shuffled_givens(&orbits, rng));
            aim.dig(&mut draft, order, budget)?;
            let went = draft.thin_clues(&aim, &[], rng, budget)?;
            gone.extend(went.iter().sorted().rev().map(|&index| left.remove(index)));
            // Where a dot goes, a rule may say more than the dot did, so it goes round again.
            if went.is_empty() || puzzle.layout().grid().is_none_or(|grid| grid.rules().is_empty()) {
                let givens = puzzle.givens().iter().zip(draft.puzzle.givens()).positions(|(a, b)| a != b).collect();
                return Ok((draft.puzzle, Spare { givens, constraints: gone.into_iter().sorted().collect() }));
            }
        }
    }

    fn aim(&self, puzzle: &Puzzle, budget: &Budget) -> Aim<'_> {
        self.scheme.as_ref().map_or_else(|| Aim::Unique(Solver::for_proofs(puzzle, budget, EFFORT)), Aim::SolvedBy)
    }

    fn draft(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Draft, Unminimized> {
        let by_scheme = self.scheme.as_ref().map(|scheme| scheme.fixpoint_within(puzzle, &budget.remaining()));
        let solution = match by_scheme {
            Some(Fixpoint::Solved(solution)) => solution,
            Some(Fixpoint::Unknown(stop)) => return Err(stop.into()),
            Some(Fixpoint::Refused(refusal)) => return Err(RequestError(refusal.to_string()).into()),
            Some(_) => {
                return Err(Solver::only_solution(puzzle, budget).map_or_else(Into::into, |_| Unminimized::Stalled));
            }
            None => Solver::only_solution(puzzle, budget)?,
        };
        // Text with pencil marks repeats each given as a lone mark, which must go with it.
        let opened = |(&marks, &given): (&DigitSet, &Digit)| {
            if marks.single() == Some(given) { DigitSet::up_to(puzzle.layout().digits()) } else { marks }
        };
        let puzzle = match puzzle.marks().map(|marks| marks.iter().zip(puzzle.givens()).map(opened).collect()) {
            Some(marks) => puzzle.clone().with_marks(marks).map_err(|_| Stop::Fault)?,
            None => puzzle.clone(),
        };
        Ok(Draft { puzzle, solution: solution.digits().into() })
    }
}
