//! Makes the puzzles of a request from a seed.

use std::ops::Range;

use itertools::Itertools;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::dig::{self, Aim};
use super::draft::Draft;
use super::error::{Miss, RequestError};
use super::request::{Demands, Recipe, Request};
use super::{clues, fill, shapes, symmetry};
use crate::limit::{Limits, Stop};
use crate::model::{Grid, Puzzle};
use crate::scheme::Scheme;
use crate::search::kernel;
use crate::solve::Solver;

/// Makes the puzzles of a request. Each depends only on the seed and its index.
///
/// ```
/// use hallset::generate::{Generator, Request};
/// use hallset::rate::RatingTier;
///
/// let request = Request { tier: Some(RatingTier::Hard), symmetry: "rotate-180".parse()?, ..Request::default() };
/// let puzzle = Generator::new(hallset::Grid::classic(9)?, request)?.seed(7).generate(0)?;
/// assert_eq!(hallset::rate(&puzzle)?.rating().tier(), RatingTier::Hard);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    seed: u64,
    limits: Limits,
}

impl Generator {
    /// A generator with seed 0 and no limits.
    pub fn new(grid: Grid, request: Request) -> Result<Self, RequestError> {
        let (demands, orbits) = (request.demands(&grid)?, request.symmetry.orbits(&grid.layout())?);
        if request.killer && !grid.extras().cages.is_empty() {
            return Err(RequestError("the grid has cages already".into()));
        }
        let shaped = if request.jigsaw { shapes::jigsaw(&grid, 0, &mut Pcg64Mcg::new(0)) } else { Ok(grid.clone()) };
        let shaped = shaped.map_err(|error| RequestError(error.to_string()))?;
        request.with.iter().try_for_each(|&kind| clues::require_fit(&shaped, kind))?;
        if let Some(holes) = request.holes
            && symmetry::choose(&orbits, holes, &mut Pcg64Mcg::new(0)).is_none()
        {
            return Err(RequestError(format!("that symmetry cannot make exactly {holes} holes")));
        }
        Ok(Generator { recipe: Recipe { grid, request, demands, orbits }, seed: 0, limits: Limits::default() })
    }

    /// Chooses the sequence of puzzles.
    pub fn seed(self, seed: u64) -> Self {
        Generator { seed, ..self }
    }

    /// Sets the time limit for each puzzle, and the switch for cancellation.
    pub fn limits(self, limits: Limits) -> Self {
        Generator { limits, ..self }
    }

    /// The scheme that the puzzles are minimal for, if the request named none and they are too
    /// large to be made minimal outright.
    pub fn default_scheme(&self) -> Option<&Scheme> {
        let Recipe { request, demands, .. } = &self.recipe;
        demands.strong.first().filter(|_| request.solved_by.is_none() && request.needs.is_none())
    }

    /// The puzzle with this index. It carries its solution in its [`info`](Puzzle::info).
    pub fn generate(&self, index: u64) -> Result<Puzzle, Miss> {
        let recipe @ Recipe { request, demands, orbits, .. } = &self.recipe;
        let (budget, rng) = (&self.limits.start(), &mut self.rng(index));
        if !demands.weak.is_empty() || !demands.ratings.is_empty() {
            return recipe.steered(rng, budget);
        }
        let mut draft = recipe.full(rng, budget)?;
        if let Some(holes) = request.holes {
            draft.take(&symmetry::choose(orbits, holes, rng).ok_or(Stop::Fault)?);
            return Ok(draft.finish()?);
        }
        let aim = match demands.strong.first() {
            Some(scheme) => Aim::SolvedBy(scheme),
            None if request.with.is_empty() => Aim::Unique(Solver::new()),
            None => Aim::PlainlyUnique,
        };
        let mut order = draft.shuffled_givens(orbits, rng);
        if request.killer && matches!(aim, Aim::Unique(_)) {
            order = aim.take_first(&mut draft, order, budget)?;
        }
        aim.dig(&mut draft, order, budget)?;
        if !request.with.is_empty() {
            draft.thin_clues(&aim, &request.with, rng, budget)?;
        }
        if matches!(aim, Aim::SolvedBy(_)) && !aim.holds(&draft.puzzle, budget)? {
            return Err(Stop::Fault.into());
        }
        Ok(draft.finish()?)
    }

    /// The same puzzles as [`generate`](Self::generate) makes. Plain minimal puzzles up to 16×16 come
    /// several times faster, because the kernel works on many at once.
    pub fn generate_batch(&self, indices: Range<u64>) -> Vec<Result<Puzzle, Miss>> {
        let Recipe { grid, orbits, .. } = &self.recipe;
        let in_step = || {
            let (budget, mut rngs) = (&self.limits.start(), indices.clone().map(|index| self.rng(index)).collect_vec());
            let fulls = fill::fill(grid, &mut rngs, fill::effort(grid), budget);
            let mut drafts: Vec<_> =
                fulls.into_iter().map(|full| Draft::full(grid, full.ok()??).ok()).collect::<Option<_>>()?;
            let orders =
                drafts.iter().zip(&mut rngs).map(|(draft, rng)| draft.shuffled_givens(orbits, rng)).collect_vec();
            dig::while_unique(&mut drafts, &orders, &Solver::new(), budget).ok()?;
            Some(drafts.into_iter().map(|draft| Ok(draft.finish()?)).collect())
        };
        // A time limit that ends the whole batch may still leave time for each puzzle.
        self.is_batched().then(in_step).flatten().unwrap_or_else(|| indices.map(|index| self.generate(index)).collect())
    }

    /// How many puzzles are best made at once. It is 1 where a batch gains nothing.
    pub fn batch_size(&self) -> u64 {
        match self.recipe.grid.cells() {
            _ if !self.is_batched() => 1,
            ..=81 => 128,
            _ => 32,
        }
    }

    fn is_batched(&self) -> bool {
        let Recipe { grid, request, demands: Demands { strong, weak, ratings, .. }, .. } = &self.recipe;
        let is_plain = !request.jigsaw && !request.killer && request.with.is_empty() && request.holes.is_none();
        is_plain && strong.len() + weak.len() + ratings.len() == 0 && kernel::suits_units(&grid.layout())
    }

    fn rng(&self, index: u64) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(index))
    }
}
