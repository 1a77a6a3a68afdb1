//! Takes away each clue that a puzzle can spare, in a given order.

use itertools::Itertools;

use super::draft::Draft;
use crate::bits::{Mask, with_mask};
use crate::limit::{Budget, Stop};
use crate::model::{DigitSet, Puzzle};
use crate::propagate::Propagation;
use crate::scheme::{Fixpoint, Scheme};
use crate::search::kernel;
use crate::solve::{Count, Solver};
use crate::state;

/// With clues to draw, a given or a clue stays if this effort does not show that it can go. Some such
/// proofs take hours, and the puzzle would be of no use to a person.
const PATIENCE: f64 = 0.01;

/// What must stay true of a puzzle while its clues go.
pub(super) enum Aim<'a> {
    /// This solver finds no second solution.
    Unique(Solver),
    /// The same is shown with no more than [`PATIENCE`].
    PlainlyUnique,
    SolvedBy(&'a Scheme),
}

impl Aim<'_> {
    /// Whether it is true of a puzzle that has a solution.
    pub fn holds(&self, puzzle: &Puzzle, budget: &Budget) -> Result<bool, Stop> {
        let solver = match self {
            Aim::Unique(solver) => solver.clone(),
            Aim::PlainlyUnique => Solver::new().effort(PATIENCE),
            Aim::SolvedBy(scheme) => return Ok(left_by(scheme, puzzle, budget)? == 0),
        };
        match solver.limits(budget.remaining()).count(puzzle, Some(2)) {
            Count::Unknown(_, Stop::Effort) if matches!(self, Aim::PlainlyUnique) => Ok(false),
            Count::Unknown(_, stop) => Err(stop),
            count => Ok(count == Count::Exact(1)),
        }
    }

    /// Takes away each group of givens in `order` that can go.
    pub fn dig(&self, draft: &mut Draft, order: Vec<&[usize]>, budget: &Budget) -> Result<(), Stop> {
        match self {
            Aim::Unique(solver) => while_unique(std::slice::from_mut(draft), &[order], solver, budget)?,
            Aim::SolvedBy(scheme) => while_solved(draft, &order, scheme, budget)?,
            Aim::PlainlyUnique => {
                for cells in order {
                    if draft.forces(cells) || self.holds(&draft.without(cells), budget)? {
                        draft.take(cells);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Whether each draft keeps its one solution without some of its clues.
pub(super) fn spared(questions: &[(&Draft, &[usize])], solver: &Solver) -> Result<Vec<bool>, Stop> {
    let by_ban = |&(draft, cells): &(&Draft, &[usize])| cells.len() == 1 && !kernel::suits(&draft.puzzle);
    let by_ban = questions.iter().all(by_ban);
    // Another solution must differ in the cell, so the search need not find the known one again.
    let ask = |&(draft, cells): &(&Draft, &[usize])| {
        let puzzle = draft.without(cells);
        if !by_ban {
            return puzzle;
        }
        let mut marks: Vec<DigitSet> = (0..draft.solution.len()).map(|cell| puzzle.domain(cell)).collect();
        marks[cells[0]].remove(draft.solution[cells[0]]);
        puzzle.with_marks(marks).expect("the marks are the puzzle's own")
    };
    let counts = solver.count_batch(&questions.iter().map(ask).collect_vec(), Some(if by_ban { 1 } else { 2 }));
    let is_spared = |count| if let Count::Unknown(_, stop) = count { Err(stop) } else { Ok(count.is_exact()) };
    counts.into_iter().map(is_spared).collect()
}

/// Keeps each draft's solution unique. The drafts go in step, so that they fill the kernel's lanes.
pub(super) fn while_unique(
    drafts: &mut [Draft],
    orders: &[Vec<&[usize]>],
    solver: &Solver,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut rests = orders.iter().map(|order| order.iter().copied()).collect_vec();
    loop {
        let mut asked = Vec::with_capacity(drafts.len());
        for (index, (draft, rest)) in drafts.iter_mut().zip(&mut rests).enumerate() {
            for cells in rest {
                if !draft.forces(cells) {
                    asked.push((index, cells));
                    break;
                }
                draft.take(cells);
            }
        }
        if asked.is_empty() {
            return Ok(());
        }
        let questions = asked.iter().map(|&(index, cells)| (&drafts[index], cells)).collect_vec();
        let spared = spared(&questions, &solver.clone().limits(budget.remaining()))?;
        asked.into_iter().zip(spared).filter(|both| both.1).for_each(|((index, cells), _)| drafts[index].take(cells));
    }
}

/// Keeps `holds` true. Most rules are not monotone, so it goes round until no clue can go.
pub(super) fn while_true(
    draft: &mut Draft,
    order: &[&[usize]],
    mut holds: impl FnMut(&Puzzle) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let mut since_change = 0;
    for &cells in order.iter().cycle() {
        if since_change == order.len() {
            break;
        }
        since_change += 1;
        if draft.has(cells) && holds(&draft.without(cells))? {
            draft.take(cells);
            since_change = 0;
        }
    }
    Ok(())
}

/// The open candidates that a scheme leaves. One that refuses the puzzle leaves them all.
pub(super) fn left_by(scheme: &Scheme, puzzle: &Puzzle, budget: &Budget) -> Result<usize, Stop> {
    match scheme.fixpoint_within(puzzle, &budget.remaining()) {
        Fixpoint::Unknown(stop) => Err(stop),
        Fixpoint::Refused(_) | Fixpoint::Unsatisfiable(_) => Ok(puzzle.layout().cells() * puzzle.layout().digits()),
        fixpoint => Ok(fixpoint.candidates_left()),
    }
}

/// Keeps the draft solved by a scheme.
fn while_solved(draft: &mut Draft, order: &[&[usize]], scheme: &Scheme, budget: &Budget) -> Result<(), Stop> {
    let blank = scheme.view(&draft.without(&order.concat())).into_owned();
    let Some(strength) = scheme.propagator_strength(blank.layout()) else {
        return while_true(draft, order, |puzzle| Ok(left_by(scheme, puzzle, budget)? == 0));
    };
    with_mask!(blank.layout().digits(), M => {
        halve(draft, order, &mut Propagation::<M>::new(blank.layout(), state::opening(&blank), strength, budget))
    })
}

/// As [`while_true`] for the incremental propagation, which has been given every clue outside
/// `order` that is still there. Each clue is placed log n times, and not n times.
fn halve<M: Mask>(draft: &mut Draft, order: &[&[usize]], propagation: &mut Propagation<M>) -> Result<(), Stop> {
    propagation.holds()?.then_some(()).ok_or(Stop::Fault)?;
    if propagation.is_complete() {
        order.iter().for_each(|cells| draft.take(cells));
    } else if order.len() > 1 {
        let (mark, (first, second)) = (propagation.state().removals(), order.split_at(order.len() / 2));
        for (half, other) in [(first, second), (second, first)] {
            for &cell in other.iter().copied().flatten().filter(|&&cell| draft.has(&[cell])) {
                propagation.restrict(cell, M::digit(draft.solution[cell]));
            }
            halve(draft, half, propagation)?;
            propagation.undo(mark);
        }
    }
    Ok(())
}
