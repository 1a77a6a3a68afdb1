//! Searches for a puzzle of the right difficulty.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::dig::{self, Aim};
use super::draft::Draft;
use super::error::Miss;
use super::judge::{Judge, Measure};
use super::request::{Demands, Recipe};
use crate::limit::{Budget, Stop};
use crate::model::Puzzle;
use crate::search::kernel;
use crate::solve::Solver;

/// The share of the effort in which a small puzzle is looked for among the minimal ones.
const MINIMAL_SHARE: f64 = 0.05;
/// Digging under the ladder goes no higher than this unless it must; from the second on, it is not tried.
const DIGGING_CAPS: (f64, f64) = (7.2, 8.8);
/// A search leaves its solution after this many moves for each cell that gain nothing.
const PATIENCE: usize = 4;

impl Recipe {
    /// Tries solution after solution, until a puzzle meets the demands or the effort is spent.
    pub(super) fn steered(&self, rng: &mut Pcg64Mcg, budget: &Budget) -> Result<Puzzle, Miss> {
        let (Demands { strong, ratings, is_small, .. }, mut judge) = (&self.demands, Judge::new(&self.demands, budget));
        let lowest = ratings.first().map(|rating| rating.value());
        let must_be_minimal = *is_small && lowest.map_or(strong.is_empty(), |lowest| lowest >= DIGGING_CAPS.1);
        let may_be_minimal = (lowest.is_some() || self.request.needs.is_some()) && self.grid.side() <= 9;
        let highest = lowest.map(|lowest| lowest.max(DIGGING_CAPS.0));
        let digging_cap = ratings.iter().copied().rfind(|rating| Some(rating.value()) <= highest);
        loop {
            let found = self.full(rng, budget).and_then(|draft| {
                judge.charge(&draft.puzzle, 8)?;
                let is_minimal = must_be_minimal || (may_be_minimal && judge.progress() < MINIMAL_SHARE);
                judge.cap = if is_minimal { judge.cap } else { digging_cap };
                let mut steering = Steering { judge: &mut judge, orbits: &self.orbits, rng };
                Ok(if is_minimal { steering.among_minimal(draft) } else { steering.by_widening(draft) }?)
            });
            match (found, &judge.nearest) {
                (Ok(None), _) => {}
                (Ok(Some(draft)), _) => return Ok(draft.finish()?),
                (Err(Miss::Stopped(stop)), Some((_, nearest))) => {
                    return Err(Miss::NotFound { stop, tried: judge.tried, nearest: nearest.clone() });
                }
                (Err(miss), _) => return Err(miss),
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Move {
    Give,
    Take,
}
use Move::{Give, Take};

struct Steering<'a, 'b> {
    judge: &'a mut Judge<'b>,
    orbits: &'a [Vec<usize>],
    rng: &'a mut Pcg64Mcg,
}

impl<'a> Steering<'a, '_> {
    /// Goes from minimal puzzle to minimal puzzle, towards harder ones, until one is too hard.
    fn among_minimal(&mut self, mut draft: Draft) -> Result<Option<Draft>, Stop> {
        let mut best: Option<(Draft, Measure)> = None;
        let (mut order, mut idle) = (draft.shuffled_givens(self.orbits, self.rng), 0);
        while idle < PATIENCE * draft.solution.len() {
            let passes = if kernel::suits(&draft.puzzle) { 1 } else { draft.puzzle.layout().digits() };
            self.judge.charge(&draft.puzzle, order.len() * passes)?;
            let has_clues = !draft.puzzle.layout().clues().is_empty();
            let aim = if has_clues { Aim::PlainlyUnique } else { Aim::Unique(Solver::new()) };
            aim.dig(&mut draft, order, &self.judge.budget)?;
            idle += 1;
            if best.as_ref().is_none_or(|(best, _)| best.puzzle.givens() != draft.puzzle.givens()) {
                let measure = self.judge.measure(&draft.puzzle, &draft.solution, true)?;
                let old = best.as_ref().map(|(_, old)| old.rating);
                let is_too_hard = measure.strong_left > 0;
                if measure.meets_demands || (is_too_hard && old.is_none()) {
                    return Ok(measure.meets_demands.then_some(draft));
                } else if !is_too_hard && Some(measure.rating) >= old {
                    idle = if Some(measure.rating) > old { 0 } else { idle };
                    best = Some((draft.clone(), measure));
                }
            }
            // New clues, which are tried last, let old ones go.
            best.iter().for_each(|(best, _)| draft.clone_from(best));
            order = draft.shuffled_givens(self.orbits, self.rng);
            for _ in 0..self.rng.random_range(1..=3) {
                order.extend(self.make(Give, &mut draft));
            }
        }
        Ok(None)
    }

    /// Digs as far as the strong rules allow. If the weak ones keep up, it looks just beyond for a
    /// position where they fall behind, and then widens that gap until the strong ones finish.
    fn by_widening(&mut self, mut draft: Draft) -> Result<Option<Draft>, Stop> {
        if self.dig(&mut draft)?.meets_demands {
            return Ok(Some(draft));
        }
        let (mut gap, mut idle) = (0.0, 0);
        while idle < PATIENCE * self.orbits.len() {
            let mut next = draft.clone();
            let moves: &[Move] = match gap > 0.0 {
                true => [&[Take][..], &[Give], &[Give], &[Take, Give]][self.rng.random_range(0..4)],
                false => &[Take, Take, Take, Take, Give, Take, Give][..self.rng.random_range(1..=7)],
            };
            for &kind in moves {
                self.make(kind, &mut next);
            }
            let measure = self.judge.measure(&next.puzzle, &next.solution, false)?;
            if measure.meets_demands {
                return Ok(self.dig(&mut next)?.meets_demands.then_some(next));
            }
            idle = if measure.gap() > gap { 0 } else { idle + 1 };
            if measure.gap() >= gap && measure.gap() > 0.0 {
                (draft, gap) = (next, measure.gap());
            }
        }
        Ok(None)
    }

    fn dig(&mut self, draft: &mut Draft) -> Result<Measure, Stop> {
        let (order, solution) = (draft.shuffled_givens(self.orbits, self.rng), draft.solution.clone());
        match (&self.judge.demands.strong[..], &self.judge.demands.ratings[..]) {
            ([scheme], []) if scheme.propagator_strength(draft.puzzle.layout()).is_some() => {
                Aim::SolvedBy(scheme).dig(draft, order, &self.judge.budget)?
            }
            _ => dig::while_true(draft, &order, |puzzle| self.judge.is_solved(puzzle, &solution))?,
        }
        self.judge.measure(&draft.puzzle, &solution, false)
    }

    /// Makes the move on a random orbit, and returns that.
    fn make(&mut self, kind: Move, draft: &mut Draft) -> Option<&'a [usize]> {
        let choices: Vec<_> = self.orbits.iter().filter(|cells| draft.has(cells) == (kind == Take)).collect();
        let cells = *choices.choose(self.rng)?;
        match kind {
            Take => draft.take(cells),
            Give => draft.give(cells),
        }
        Some(cells)
    }
}
