//! Shrinks an unsatisfiable puzzle to a minimal set of clues and rules.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::Solver;
use crate::bits::with_mask;
use crate::limit::Budget;
use crate::model::{DigitSet, Layout, Puzzle, Rule, UnitKind};
use crate::propagate::{Propagation, Strength};
use crate::scheme::{Proof, diagnose};
use crate::search::kernel::{self, Simd};
use crate::search::{Goal, Plan, Route, Stats};
use crate::state;

/// All the searches together may take this much of the portfolio's work, some seconds.
const EFFORT: u64 = 1 << 30;
/// The work of propagation for each cell and digit, and of a guess for each cell.
const PER_CANDIDATE: u64 = 32;
const PER_GUESS: u64 = 8;
/// With more cells times digits than a 128×128, one search would take the whole effort and not finish.
const MOST_SEARCHED: u64 = 1 << 21;

/// A clue or a rule that can be taken from a puzzle. Rows, columns, boxes and regions cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Culprit {
    /// The given of this cell.
    Given(usize),
    /// The pencil marks of this cell.
    Marks(usize),
    /// This unit of the layout, such as a cage or a diagonal.
    Unit(usize),
    /// Every pair of cells that this rule joins.
    Rule(Rule),
    /// This one of the grid's [other clues](crate::Grid::clues), such as a thermometer.
    Clue(usize),
}

/// Clues and rules that have no solution together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// The clues, and then the rules.
    pub culprits: Vec<Culprit>,
    /// Whether it is proved that without any one of them there is a solution.
    pub is_minimal: bool,
}

impl Solver {
    /// A set of the puzzle's clues and rules that conflict; `None` unless the puzzle is proved to have
    /// no solution. Making it minimal has a bounded effort, and is subject to the limits.
    ///
    /// ```
    /// let puzzle = hallset::parse("12.....3.......4")?;
    /// let conflict = hallset::Solver::new().conflict(&puzzle).unwrap();
    /// assert_eq!(conflict.describe(&puzzle), "a minimal conflict is 1 in r1c1, 2 in r1c2 and 3 in r2c4");
    /// # Ok::<(), hallset::ReadError>(())
    /// ```
    pub fn conflict(&self, puzzle: &Puzzle) -> Option<Conflict> {
        // A variable whose candidates are left out may take any value of the model.
        let pooled = puzzle.pooled();
        let puzzle = pooled.as_ref().unwrap_or(puzzle);
        let (budget, all) = (&self.plan.limits.start(), culprits(puzzle));
        let mut search =
            QuickXplain { plan: &self.plan, puzzle, budget: budget.part(EFFORT), by_search: false, is_exact: true };
        // Propagation is cheap, and what it refutes is quick to make small.
        let start = match diagnose(puzzle, Strength::ALL, budget).proof {
            Proof::Search => {
                let tally = self.plan.search(puzzle, FIRST, &mut Stats::default());
                (tally.count == 0 && tally.stop.is_none()).then_some(all)?
            }
            Proof::Clash { cells, .. } if cells.iter().all(|&cell| puzzle.givens()[cell] != 0) => {
                let is_involved = |culprit: &Culprit| !matches!(culprit, Culprit::Given(cell) | Culprit::Marks(cell) if !cells.contains(cell));
                all.into_iter().filter(is_involved).collect()
            }
            _ => search.shrink(&mut Vec::new(), &all, true),
        };
        (search.by_search, search.is_exact) = (true, true);
        let culprits = search.shrink(&mut Vec::new(), &start, true);
        Some(Conflict { culprits, is_minimal: search.is_exact })
    }
}

const FIRST: Goal = Goal { limit: 1, keep: true };

/// A cage goes by its unit.
fn other_clue(layout: &Layout, clue: usize) -> Option<Culprit> {
    (clue < layout.clues().len()).then_some(Culprit::Clue(clue)).or(layout.rule_of_clue(clue).map(Culprit::Rule))
}

fn culprit_of(layout: &Layout, unit: usize) -> Option<Culprit> {
    if let Some(clue) = layout.units()[unit].clue.and_then(|clue| other_clue(layout, clue)) {
        return Some(clue);
    }
    match layout.units()[unit].kind {
        kind if kind.is_line() || kind.is_block() => None,
        UnitKind::KnightMove => Some(Culprit::Rule(Rule::AntiKnight)),
        UnitKind::KingMove => Some(Culprit::Rule(Rule::AntiKing)),
        _ => Some(Culprit::Unit(unit)),
    }
}

fn culprits(puzzle: &Puzzle) -> Vec<Culprit> {
    let layout = puzzle.layout();
    let givens = puzzle.givens().iter().positions(|&given| given != 0).map(Culprit::Given);
    // A lone mark that is also the cell's given says nothing more.
    let says_more = |&(cell, marks): &(usize, &DigitSet)| {
        marks.len() < layout.values(cell).len() && marks.single() != Some(puzzle.givens()[cell])
    };
    let marks =
        puzzle.marks().unwrap_or_default().iter().enumerate().filter(says_more).map(|(cell, _)| Culprit::Marks(cell));
    let units = (0..layout.units().len()).filter_map(|unit| culprit_of(layout, unit));
    let clues = layout.conditions().iter().filter_map(|&(clue, _)| other_clue(layout, clue));
    givens.chain(marks).chain(units.chain(clues).unique()).collect()
}

struct QuickXplain<'a> {
    plan: &'a Plan,
    puzzle: &'a Puzzle,
    budget: Budget<'a>,
    /// Whether a search judges, or only propagation.
    by_search: bool,
    /// Whether every judgement so far was reached.
    is_exact: bool,
}

impl QuickXplain<'_> {
    /// Junker's QuickXplain: the part of `rest` that `kept` needs for a conflict, given that all of it
    /// makes one. `kept` is judged only if it has grown.
    fn shrink(&mut self, kept: &mut Vec<Culprit>, rest: &[Culprit], has_grown: bool) -> Vec<Culprit> {
        if has_grown && self.is_refuted(kept) {
            return Vec::new();
        } else if rest.len() <= 1 {
            return rest.into();
        }
        let ((early, late), before) = (rest.split_at(rest.len() / 2), kept.len());
        kept.extend(early);
        let of_late = self.shrink(kept, late, true);
        kept.truncate(before);
        kept.extend(&of_late);
        let of_early = self.shrink(kept, early, !of_late.is_empty());
        kept.truncate(before);
        [of_early, of_late].concat()
    }

    fn is_refuted(&mut self, kept: &[Culprit]) -> bool {
        let cells = self.puzzle.layout().cells() as u64;
        let candidates = cells * self.puzzle.layout().digits() as u64;
        if self.budget.charge(PER_CANDIDATE * candidates).is_err() {
            self.is_exact = false;
            return false;
        }
        let puzzle = self.reduced(kept);
        if !self.by_search || candidates > MOST_SEARCHED {
            let is_refuted = self.fails_to_propagate(&puzzle);
            self.is_exact &= is_refuted;
            return is_refuted;
        }
        let plan = Plan { route: Route::Auto, limits: self.budget.remaining(), effort: Some(1.0), ..self.plan.clone() };
        let mut stats = Stats::default();
        let tally = plan.search(&puzzle, FIRST, &mut stats);
        let guesses = stats.matching.map_or(0, |own| own.guesses * cells) + stats.kernel.map_or(0, |own| own.guesses);
        // The next judgement meets any limit that this passes.
        _ = self.budget.charge(stats.work + PER_GUESS * guesses);
        self.is_exact &= tally.stop.is_none();
        tally.count == 0 && tally.stop.is_none()
    }

    fn fails_to_propagate(&self, puzzle: &Puzzle) -> bool {
        // Propagation cannot refute what has a solution, and finds all that the kernel does before its first guess.
        if kernel::suits(puzzle) {
            let task = kernel::Task { puzzles: &[puzzle], goal: FIRST, limits: &self.plan.limits, patience: u64::MAX };
            let (tally, stats) = kernel::alone(Simd::best(), task);
            if tally.stop.is_none() && (tally.count > 0 || stats.guesses == 0) {
                return tally.count == 0;
            }
        }
        with_mask!(puzzle.layout().digits(), M => {
            Propagation::<M>::new(puzzle.layout(), state::opening(puzzle), Strength::ALL, &self.budget).holds() == Ok(false)
        })
    }

    fn reduced(&self, kept: &[Culprit]) -> Puzzle {
        let (puzzle, layout) = (self.puzzle, self.puzzle.layout());
        let (mut givens, mut rules) = (vec![0; layout.cells()], HashSet::new());
        let mut marks = puzzle.marks().map(|_| (0..layout.cells()).map(|cell| layout.digits_in(cell)).collect_vec());
        for &culprit in kept {
            match (culprit, marks.as_mut().zip(puzzle.marks())) {
                (Culprit::Given(cell), _) => givens[cell] = puzzle.givens()[cell],
                (Culprit::Marks(cell), Some((marks, own))) => marks[cell] = own[cell],
                _ => _ = rules.insert(culprit),
            }
        }
        let stays = |unit: usize| culprit_of(layout, unit).is_none_or(|culprit| rules.contains(&culprit));
        let clue_stays = |clue: usize| other_clue(layout, clue).is_none_or(|culprit| rules.contains(&culprit));
        let is_whole =
            (0..layout.units().len()).all(stays) && layout.conditions().iter().all(|&(clue, _)| clue_stays(clue));
        let own = if is_whole { layout.clone() } else { Arc::new(layout.keeping(stays, clue_stays)) };
        let reduced =
            Puzzle::on(own, givens).and_then(|reduced| marks.into_iter().try_fold(reduced, Puzzle::with_marks));
        reduced.expect("a part of a puzzle is a puzzle")
    }
}
