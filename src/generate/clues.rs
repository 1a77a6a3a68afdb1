//! Draws clues on a full grid, and takes away those that a puzzle can spare.

use std::collections::HashSet;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::dig::Aim;
use super::draft::Draft;
use super::error::RequestError;
use crate::limit::{Budget, Stop};
use crate::model::clue::{Sketch, Spot};
use crate::model::{Clue, ClueKind, Digit, Grid, Puzzle, Rule};

/// Before thinning there is a clue for every three cells, up to this many.
const MOST_CLUES: usize = 300;
/// Lines leave this share of the cells free, so that the picture can be read.
const FREE_SHARE: f64 = 0.35;
/// The shapes that are tried for a clue of one length.
const TRIES: usize = 1500;
/// The kinds that lift a rule from the two cells that they join.
const EXCUSES: [(Rule, ClueKind); 3] =
    [(Rule::Nonconsecutive, ClueKind::Difference), (Rule::AllRatios, ClueKind::Ratio), (Rule::AllXv, ClueKind::Xv)];

/// The rules that the full grid itself must obey. The others are met by drawing every dot.
pub(super) fn strict_rules(grid: &Grid, kinds: &[ClueKind]) -> Vec<Rule> {
    let is_excused = |rule: &Rule| EXCUSES.iter().any(|(own, kind)| own == rule && kinds.contains(kind));
    grid.rules().iter().copied().filter(|rule| !is_excused(rule)).collect()
}

/// Refuses a kind that makes no sense on this grid.
pub(super) fn require_fit(grid: &Grid, kind: ClueKind) -> Result<(), RequestError> {
    let (digits, rng, taken) = (vec![1; grid.cells()], &mut Pcg64Mcg::seed_from_u64(0), HashSet::new());
    let sketch = |_| {
        kind.sketch(&mut Sketch { board: grid, digits: &digits, rng, stretch: 0.0, taken: &taken, wanted: Vec::new() })
    };
    let verdict = (0..TRIES).filter_map(sketch).map(|clue| grid.obeys(&clue, &digits)).find_or_first(Result::is_ok);
    let verdict = verdict.unwrap_or(Err("finds no shape that suits it".into()));
    verdict.map(drop).map_err(|flaw| RequestError(format!("the kind {kind} does not fit this grid: it {flaw}")))
}

/// Clues of each kind that the full grid obeys; `None` if some kind finds no place.
pub(super) fn draw(grid: &Grid, kinds: &[ClueKind], digits: &[Digit], rng: &mut Pcg64Mcg) -> Option<Vec<Clue>> {
    let mut canvas = Canvas { grid, digits, rng, taken: HashSet::new(), clues: Vec::new() };
    let (everywhere, some): (Vec<_>, Vec<_>) =
        kinds.iter().copied().partition(|&kind| grid.rules().iter().any(|&rule| EXCUSES.contains(&(rule, kind))));
    for (index, &kind) in everywhere.iter().sorted_by_key(|&&kind| kind == ClueKind::Xv).enumerate() {
        // A dot and a letter may have to share a side.
        canvas.taken.retain(|_| index == 0 || kind != ClueKind::Xv);
        (0..100 * grid.cells()).for_each(|_| _ = canvas.try_one(kind, 0.0));
    }
    let mut has_room = HashSet::<_>::from_iter(some.iter().copied());
    for &kind in some.iter().cycle().take((grid.cells() / 3).min(MOST_CLUES).max(some.len())) {
        let first = canvas.rng.random_range(0.2..=1.0);
        let stretches = [1.0, 0.7, 0.4, 0.0].into_iter().flat_map(|share| std::iter::repeat_n(share * first, TRIES));
        let is_cell = |&&(row, column): &&Spot| row % 2 == 0 && column % 2 == 0 && row.min(column) >= 0;
        let covered = canvas.taken.iter().filter(is_cell).count();
        let is_wanted = covered as f64 <= (1.0 - FREE_SHARE) * grid.cells() as f64 && has_room.contains(&kind);
        if (is_wanted || !canvas.has(kind)) && !stretches.into_iter().any(|stretch| canvas.try_one(kind, stretch)) {
            has_room.remove(&kind);
        }
    }
    kinds.iter().all(|&kind| canvas.has(kind)).then_some(canvas.clues)
}

/// The grid with as many of the first clues as the limit on their tables allows, if those have every kind.
pub(super) fn most_that_fit(grid: &Grid, clues: Vec<Clue>) -> Option<Grid> {
    let fewest = clues.iter().enumerate().unique_by(|(_, clue)| clue.kind()).map(|(at, _)| at + 1).max()?;
    let mut counts = std::iter::successors(Some(clues.len()), |&count| (count > fewest).then(|| fewest.max(count / 2)));
    counts.find_map(|count| grid.clone().with_clues(clues[..count].to_vec()).ok())
}

struct Canvas<'a> {
    grid: &'a Grid,
    digits: &'a [Digit],
    rng: &'a mut Pcg64Mcg,
    taken: HashSet<Spot>,
    clues: Vec<Clue>,
}

impl Canvas<'_> {
    fn has(&self, kind: ClueKind) -> bool {
        self.clues.iter().any(|clue| clue.kind() == kind)
    }

    fn try_one(&mut self, kind: ClueKind, stretch: f64) -> bool {
        let Canvas { grid, digits, rng, taken, clues } = self;
        let mut shapes = Sketch { board: *grid, digits, rng, stretch, taken, wanted: Vec::new() };
        let clue = kind.sketch(&mut shapes).filter(|clue| grid.obeys(clue, digits) == Ok(true));
        let wanted = shapes.wanted;
        clue.map(|clue| (taken.extend(wanted), clues.push(clue))).is_some()
    }
}

impl Draft {
    /// The puzzle without one of its clues, unless a rule that the clue lifted then bars the solution.
    pub fn without_clue(&self, index: usize) -> Option<Puzzle> {
        let grid = self.puzzle.layout().grid()?;
        let mut clues = grid.clues().to_vec();
        clues.remove(index);
        let puzzle = self.puzzle.on_layout(grid.clone().with_only(clues).ok()?.layout());
        puzzle.verify(self.solution.clone()).map(|_| puzzle)
    }

    /// Takes clues away, in random order, while the aim holds. One of each of the `kept` kinds stays.
    /// Returns the former indices of those that went.
    pub fn thin_clues(
        &mut self,
        aim: &Aim,
        kept: &[ClueKind],
        rng: &mut Pcg64Mcg,
        budget: &Budget,
    ) -> Result<Vec<usize>, Stop> {
        let mut left = (0..self.puzzle.layout().clues().len()).collect_vec();
        let (mut order, mut gone) = (left.clone(), Vec::new());
        order.shuffle(rng);
        for former in order {
            budget.check()?;
            let (index, clues) = (left.partition_point(|&other| other < former), self.puzzle.layout().clues());
            let kind = clues[index].kind();
            let may_go = !kept.contains(&kind) || clues.iter().filter(|clue| clue.kind() == kind).count() > 1;
            if may_go
                && let Some(puzzle) = self.without_clue(index)
                && aim.holds(&puzzle, budget)?
            {
                self.puzzle = puzzle;
                gone.push(left.remove(index));
            }
        }
        Ok(gone)
    }
}
