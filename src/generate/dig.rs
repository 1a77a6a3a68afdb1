//! Takes away each clue that a puzzle can spare, in a given order.

use itertools::{Itertools, izip};

use super::draft::{Draft, GivenDigits};
use crate::bits::{Mask, with_mask};
use crate::limit::{Budget, Stop};
use crate::model::Puzzle;
use crate::propagate::Propagation;
use crate::scheme::{Fixpoint, Scheme};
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

    /// Takes away the first groups of `order`, as many as can go together, and returns the rest. Those would each
    /// have gone in turn, so halving spares most of the searches where cages leave few givens to keep.
    pub fn take_first<'a>(
        &self,
        draft: &mut Draft,
        mut order: Vec<&'a [usize]>,
        budget: &Budget,
    ) -> Result<Vec<&'a [usize]>, Stop> {
        let mut count = order.len() / 2;
        while count > 1 {
            if self.holds(&draft.without(&order[..count].concat()), budget)? {
                order.drain(..count).for_each(|cells| draft.take(cells));
            }
            count /= 2;
        }
        Ok(order)
    }

    /// Takes away each group of givens in `order` that can go.
    pub fn dig(&self, draft: &mut Draft, order: Vec<&[usize]>, budget: &Budget) -> Result<(), Stop> {
        match self {
            Aim::Unique(solver) => while_unique(std::slice::from_mut(draft), &[order], solver, budget)?,
            Aim::SolvedBy(scheme) => while_solved(draft, &order, scheme, budget)?,
            Aim::PlainlyUnique => {
                let mut givens = GivenDigits::of(draft);
                for cells in order {
                    if givens.force(draft, cells) || self.holds(&draft.without(cells), budget)? {
                        givens.take(draft, cells);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Takes some clues from each draft if it keeps its one solution without them, and says whether it did. The drafts
/// may be left with pencil marks that allow every digit.
pub(super) fn take_if_spare(questions: &mut [(&mut Draft, &[usize])], solver: &Solver) -> Result<Vec<bool>, Stop> {
    // Another solution must differ in the cell, so the search need not find the known one again.
    let by_ban = questions.iter().all(|(_, cells)| cells.len() == 1);
    let mut taken = Vec::with_capacity(questions.len());
    for (draft, cells) in &mut *questions {
        taken.extend(cells.iter().map(|&cell| draft.puzzle.givens()[cell]));
        draft.take(cells);
        if by_ban {
            draft.puzzle.marks_mut()[cells[0]].remove(draft.solution[cells[0]]);
        }
    }
    let counts = solver.count_batch(questions.iter().map(|(draft, _)| &draft.puzzle), Some(if by_ban { 1 } else { 2 }));
    let mut taken = taken.into_iter();
    let settle = |((draft, cells), count): (&mut (&mut Draft, &[usize]), Count)| {
        if by_ban {
            draft.puzzle.marks_mut()[cells[0]].insert(draft.solution[cells[0]]);
        }
        for (&cell, given) in cells.iter().zip(&mut taken) {
            draft.puzzle.set_given(cell, if count.is_exact() { 0 } else { given });
        }
        if let Count::Unknown(_, stop) = count { Err(stop) } else { Ok(count.is_exact()) }
    };
    questions.iter_mut().zip(counts).map(settle).collect()
}

/// Keeps each draft's solution unique. The drafts go in step, so that they fill the kernel's lanes.
pub(super) fn while_unique(
    drafts: &mut [Draft],
    orders: &[Vec<&[usize]>],
    solver: &Solver,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut rests = orders.iter().map(|order| order.iter().copied()).collect_vec();
    let had_marks = drafts.iter().map(|draft| draft.puzzle.marks().is_some()).collect_vec();
    let mut givens = drafts.iter().map(GivenDigits::of).collect_vec();
    loop {
        let (mut questions, mut asked) = (Vec::with_capacity(drafts.len()), Vec::with_capacity(drafts.len()));
        for (draft, rest, givens) in izip!(&mut *drafts, &mut rests, &mut givens) {
            for cells in rest {
                if !givens.force(draft, cells) {
                    questions.push((draft, cells));
                    asked.push(givens);
                    break;
                }
                givens.take(draft, cells);
            }
        }
        if questions.is_empty() {
            break;
        }
        let taken = take_if_spare(&mut questions, &solver.clone().limits(budget.remaining()))?;
        izip!(questions, asked, taken)
            .filter(|all| all.2)
            .for_each(|((draft, cells), givens, _)| givens.take(draft, cells));
    }
    drafts.iter_mut().zip(had_marks).filter(|both| !both.1).for_each(|(draft, _)| draft.puzzle.forget_marks());
    Ok(())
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
