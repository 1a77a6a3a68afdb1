//! Runs the propagators of sums and clues on a position, and makes steps of what they remove.

use std::borrow::Cow;
use std::ops::Range;

use itertools::{Either, Itertools};

use crate::bits::Mask;
use crate::model::primitive::Source;
use crate::model::{Digit, Layout};
use crate::pattern::{Checkpoint, Collector, Flow, Position, each};
use crate::propagate::{Context, PrimitiveQueue, Propagator, Propagators, Pruning};
use crate::step::Technique::{CagePointing, CageSum, Clue, CluePointing, InniesOuties};
use crate::step::{Candidate, Step, Technique, Witness};

/// The techniques that every scheme has, since without them it would solve another puzzle.
pub(crate) const STATED: [Technique; 2] = [CageSum, Clue];

/// The primitives that a technique reads. `None` stands for all the techniques.
#[inline]
pub(crate) fn read_by(technique: Option<Technique>, layout: &Layout) -> Range<usize> {
    match technique {
        Some(CageSum | CagePointing) => layout.primitives().of_cages(),
        Some(Clue | CluePointing) => layout.primitives().of_other_clues(),
        Some(InniesOuties) => layout.primitives().implied(),
        Some(_) => 0..0,
        None => layout.primitives().all(),
    }
}

/// Those of them that have changed `since` a checkpoint, or else all, in rising order. The first
/// of a condition stands for its others.
#[inline]
pub(crate) fn changed<'a, M: Mask>(
    technique: Option<Technique>,
    position: &Position<'a, M>,
    since: Option<Checkpoint>,
) -> impl Iterator<Item = usize> + use<'a, M> {
    let (primitives, read) = (position.layout().primitives(), read_by(technique, position.layout()));
    let changed = since.filter(|_| !read.is_empty()).map_or(Either::Left(read.clone()), |since| {
        let mut changed = PrimitiveQueue::new(primitives, 0);
        position.removed(since.removals).for_each(|gone| changed.wake(primitives, gone.cell));
        Either::Right(std::iter::from_fn(move || changed.pop()))
    });
    let mut left = read;
    changed.filter_map(move |index| {
        let together = left.contains(&index).then(|| primitives.siblings(index))?;
        left.start = together.end;
        Some(together.start)
    })
}

/// A position as a propagator's context, which lists the removals. A witness cites the primitive's
/// source, and so needs no reason.
struct StepContext<'a, M: Mask> {
    position: &'a Position<'a, M>,
    candidates: Cow<'a, [M]>,
    /// Whether later prunings see the removals.
    applies: bool,
    removed: &'a mut Vec<Candidate>,
}

impl<M: Mask> Context<M> for StepContext<'_, M> {
    #[inline]
    fn candidates(&self) -> &[M] {
        &self.candidates
    }

    #[inline]
    fn places(&self, _: &Layout, unit: usize, digit: Digit) -> M {
        self.position.places(unit, digit)
    }

    #[inline]
    fn remove(&mut self, cell: usize, digits: M) {
        self.removed.extend(each(cell, digits & self.candidates[cell]));
        if self.applies {
            self.candidates.to_mut()[cell] &= !digits;
        }
    }
}

/// What the last primitive that was pruned removes.
pub(crate) struct Removals<M> {
    propagators: Propagators<M>,
    /// From its own cells, and then from the cells that see all its places for a digit that it needs.
    pub removed: Vec<Candidate>,
    /// How many are from its own cells.
    own: usize,
}

impl<M: Mask> Removals<M> {
    pub fn new(layout: &Layout) -> Self {
        Removals { propagators: Propagators::new(layout.digits()), removed: Vec::new(), own: 0 }
    }

    /// Finds the removals that a technique makes on one primitive. A person reads a line whole, so
    /// that takes in the other primitives of its condition.
    pub fn prune(&mut self, technique: Option<Technique>, position: &Position<M>, index: usize) -> Pruning {
        let (layout, primitives) = (position.layout(), position.layout().primitives());
        let (together, candidates) = (primitives.siblings(index), position.candidates().into());
        self.removed.clear();
        let mut context = StepContext { position, candidates, applies: together.len() > 1, removed: &mut self.removed };
        let mut pruning = settle(&mut self.propagators, together.clone(), &mut context);
        if matches!(technique, Some(CagePointing | CluePointing)) {
            context.removed.clear();
        }
        self.own = context.removed.len();
        match technique {
            _ if !pruning.holds => {}
            Some(CluePointing) => pruning.steps += self.point_by_trying(position, together),
            Some(CageSum | Clue) => {}
            None if primitives.of_other_clues().contains(&index) => {}
            _ => self.propagators.point(&primitives[index], layout, &mut context),
        }
        pruning
    }

    /// Takes a digit from the rest of a unit if the primitives fail without it there. Returns the work.
    fn point_by_trying(&mut self, position: &Position<M>, together: Range<usize>) -> usize {
        let (layout, mut steps, mut scratch) = (position.layout(), 0, Vec::new());
        let cells = together.clone().flat_map(|index| layout.primitives()[index].cells());
        let open = cells.filter(|&cell| position.digits(cell).has_several()).unique();
        let by_unit = open.flat_map(|cell| layout.units_of(cell).map(move |unit| (unit, cell))).sorted().collect_vec();
        for inside in by_unit.chunk_by(|a, b| a.0 == b.0).filter(|inside| inside.len() > 1) {
            let (unit, cells) = (inside[0].0, inside.iter().map(|&(_, cell)| cell).collect_vec());
            let others = position.cells_of(unit).iter().copied().filter(|cell| !cells.contains(cell)).collect_vec();
            for digit in (position.digits_in(&cells) & position.digits_in(&others)).digits() {
                let candidates = position.candidates().into();
                let mut context = StepContext { position, candidates, applies: true, removed: &mut scratch };
                cells.iter().for_each(|&cell| context.remove(cell, M::digit(digit)));
                let pruning = settle(&mut self.propagators, together.clone(), &mut context);
                steps += layout.cells() + pruning.steps;
                self.removed.extend(position.holders(&others, digit).into_iter().filter(|_| !pruning.holds));
            }
        }
        steps
    }

    /// Finds the steps on all primitives, or on those that have changed `since` a checkpoint.
    pub(super) fn find(&mut self, position: &Position<M>, since: Option<Checkpoint>, found: &mut Collector) -> Flow {
        let mut due = changed(Some(found.technique), position, since);
        due.try_for_each(|index| self.step(position, index, found).and_then(|step| found.show(step)))
    }

    /// A primitive that cannot hold empties one of its cells.
    fn step(&mut self, position: &Position<M>, index: usize, found: &mut Collector) -> Flow<Option<Step>> {
        let (layout, technique) = (position.layout(), found.technique);
        let pruning = self.prune(Some(technique), position, index);
        found.spend(layout.digits().pow(2) + pruning.steps)?;
        let is_pointing = matches!(technique, CagePointing | CluePointing);
        let has_step = if pruning.holds { !self.removed.is_empty() } else { !is_pointing };
        if !has_step {
            return Ok(None);
        }
        let (witness, units) = match layout.primitives().source(index) {
            Source::Presolve => return Ok(None),
            Source::Sum(sum) => (Witness::Sum(sum.clone()), &sum.units[..]),
            &Source::Condition(index) => {
                let (index, condition) = &layout.conditions()[index];
                (Witness::Clue { index: *index, cells: condition.cells() }, &[][..])
            }
        };
        let eliminations = match self.own {
            _ if !pruning.holds => {
                let cells = witness.sets().iter().filter_map(|set| set.cell()).collect_vec();
                let cells = cells.into_iter().chain(units.iter().map(|&unit| position.cells_of(unit)[0]));
                let emptied = cells.find_or_first(|&cell| position.digits(cell).has_several());
                emptied.into_iter().flat_map(|cell| each(cell, position.digits(cell))).collect()
            }
            0 => self.removed.clone(),
            own => self.removed[..own].into(),
        };
        Ok((!eliminations.is_empty()).then(|| Step::eliminating(technique, eliminations, witness)))
    }
}

/// Prunes the primitives of a condition. If the context applies removals, it goes on until none removes more.
fn settle<M: Mask>(propagators: &mut Propagators<M>, together: Range<usize>, context: &mut StepContext<M>) -> Pruning {
    let layout = context.position.layout();
    let (mut pruning, mut before) = (propagators.prune(&layout.primitives()[together.start], context), None);
    // Each way in turn, since a removal may travel along a line in either direction.
    while together.len() > 1 && pruning.holds && before.replace(context.removed.len()) != Some(context.removed.len()) {
        let mut indices = together.clone().chain(together.clone().rev());
        pruning.holds = indices.all(|index| propagators.prune(&layout.primitives()[index], context).holds);
        pruning.steps += 2 * together.len() * layout.digits();
    }
    pruning
}

/// The first step on the primitives. A primitive that had none is passed over until its cells change.
pub(super) fn first<M: Mask>(position: &mut Position<M>, found: &mut Collector) -> Flow<Option<Step>> {
    if read_by(Some(found.technique), position.layout()).is_empty() {
        return Ok(None);
    }
    let (since, mut due) = position.agenda().primitives.remove(&found.technique).unwrap_or_default();
    due.extend(changed(Some(found.technique), position, since));
    let (mut removals, mut first) = (Removals::new(position.layout()), None);
    while let (None, Some(index)) = (&first, due.minimum()) {
        first = removals.step(position, index, found).transpose();
        due.set(index, first.is_some());
    }
    let now = position.checkpoint();
    position.agenda().primitives.insert(found.technique, (Some(now), due));
    first.transpose()
}
