//! Runs the propagators of sums and clues on a position, and makes steps of what they remove.

use std::borrow::Cow;
use std::ops::Range;

use itertools::{Either, Itertools, iproduct};

use crate::bits::Mask;
use crate::model::primitive::Source;
use crate::model::{Digit, Layout};
use crate::pattern::{Checkpoint, Collector, Flow, Position, each};
use crate::propagate::{Context, PrimitiveQueue, Propagator, Propagators, Pruning};
use crate::step::Technique::{CagePointing, CageSum, Clue, InniesOuties};
use crate::step::{Candidate, Step, Technique, Witness};

/// The techniques that every scheme has, since without them it would solve another puzzle.
pub(crate) const STATED: [Technique; 2] = [CageSum, Clue];

/// The primitives that a technique reads. `None` stands for all the techniques.
#[inline]
pub(crate) fn read_by(technique: Option<Technique>, layout: &Layout) -> Range<usize> {
    match technique {
        Some(CageSum | CagePointing) => layout.primitives().of_cages(),
        Some(Clue) => layout.primitives().of_other_clues(),
        Some(InniesOuties) => layout.primitives().implied(),
        Some(_) => 0..0,
        None => layout.primitives().all(),
    }
}

/// Those of them that have changed `since` a checkpoint, or else all, in rising order. The first
/// of a clue stands for its others.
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
    fn places(&self, unit: usize, digit: Digit) -> M {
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
    /// The propagators' tables take a while to clear, so hot paths wait until they have a primitive.
    #[inline(always)]
    pub fn new(layout: &Layout) -> Self {
        Removals { propagators: Propagators::new(layout.digits()), removed: Vec::new(), own: 0 }
    }

    /// Finds the removals that a technique makes on one primitive. A person reads a clue whole, so
    /// that takes in the clue's other primitives, until none removes more.
    pub fn prune(&mut self, technique: Option<Technique>, position: &Position<M>, index: usize) -> Pruning {
        let (layout, primitives) = (position.layout(), position.layout().primitives());
        let (together, candidates) = (primitives.siblings(index), position.candidates().into());
        self.removed.clear();
        let mut context = StepContext { position, candidates, applies: together.len() > 1, removed: &mut self.removed };
        let (mut pruning, mut before) = (self.propagators.prune(&primitives[index], &mut context), None);
        // Each way in turn, since a removal may travel along a line in either direction.
        while context.applies && pruning.holds && before.replace(context.removed.len()) != Some(context.removed.len()) {
            let mut indices = together.clone().chain(together.clone().rev());
            pruning.holds = indices.all(|index| self.propagators.prune(&primitives[index], &mut context).holds);
            pruning.steps += 2 * together.len() * layout.digits();
        }
        if technique == Some(CagePointing) {
            context.removed.clear();
        }
        self.own = context.removed.len();
        if pruning.holds && !context.applies && technique.is_none_or(|own| !STATED.contains(&own)) {
            self.propagators.point(&primitives[index], layout, &mut context);
        }
        pruning
    }
}

/// The pairs of candidates that a primitive with two open cells does not allow.
pub(crate) fn weak_links<M: Mask>(position: &Position<M>) -> Vec<[Candidate; 2]> {
    let mut links = Vec::new();
    for (primitive, _) in position.layout().primitives().iter() {
        let open = primitive.cells().filter(|&cell| !position.is_placed(cell)).collect_array::<2>();
        let Some([a, b]) = open.map(|cells| cells.map(|cell| each(cell, position.digits(cell)))) else { continue };
        let is_allowed = |pair: [Candidate; 2]| {
            let chosen = |cell| pair.iter().find(|own| own.cell == cell).map(|own| own.digit);
            primitive.holds(|cell| chosen(cell).unwrap_or_else(|| position.digits(cell).least()))
        };
        links.extend(iproduct!(a, b).map(<[_; 2]>::from).filter(|&pair| !is_allowed(pair)));
    }
    links
}

/// Finds the steps on all primitives, or on those that have changed `since` a checkpoint.
pub(super) fn find<M: Mask>(position: &Position<M>, since: Option<Checkpoint>, found: &mut Collector) -> Flow {
    let mut indices = changed(Some(found.technique), position, since);
    let Some(first) = indices.next() else { return Ok(()) };
    let mut removals = Removals::new(position.layout());
    [first].into_iter().chain(indices).try_for_each(|index| {
        let step = step(position, index, &mut removals, found)?;
        found.show(step)
    })
}

/// The first of those steps. A primitive that had none is passed over until its cells change.
pub(super) fn first<M: Mask>(position: &mut Position<M>, found: &mut Collector) -> Flow<Option<Step>> {
    if read_by(Some(found.technique), position.layout()).is_empty() {
        return Ok(None);
    }
    let (since, mut due) = position.agenda().primitives.remove(&found.technique).unwrap_or_default();
    due.extend(changed(Some(found.technique), position, since));
    let (mut removals, mut first) = (None, None);
    while let (None, Some(index)) = (&first, due.minimum()) {
        first =
            step(position, index, removals.get_or_insert_with(|| Removals::new(position.layout())), found).transpose();
        due.set(index, first.is_some());
    }
    let now = position.checkpoint();
    position.agenda().primitives.insert(found.technique, (Some(now), due));
    first.transpose()
}

/// A primitive that cannot hold empties one of its cells.
fn step<M: Mask>(
    position: &Position<M>,
    index: usize,
    removals: &mut Removals<M>,
    found: &mut Collector,
) -> Flow<Option<Step>> {
    let (layout, technique) = (position.layout(), found.technique);
    let pruning = removals.prune(Some(technique), position, index);
    found.spend(layout.digits().pow(2) + pruning.steps)?;
    let has_step = if pruning.holds { !removals.removed.is_empty() } else { technique != CagePointing };
    if !has_step {
        return Ok(None);
    }
    let (witness, units) = match layout.primitives().source(index) {
        Source::Sum(sum) => (Witness::Sum(sum.clone()), &sum.units[..]),
        &Source::Clue(index) => (Witness::Clue { index, cells: layout.cells_of_clue(index) }, &[][..]),
    };
    let eliminations = match removals.own {
        _ if !pruning.holds => {
            let cells = witness.sets().iter().filter_map(|set| set.cell()).collect_vec();
            let cells = cells.into_iter().chain(units.iter().map(|&unit| position.cells_of(unit)[0]));
            let emptied = cells.find_or_first(|&cell| position.digits(cell).has_several());
            emptied.into_iter().flat_map(|cell| each(cell, position.digits(cell))).collect()
        }
        0 => removals.removed.clone(),
        own => removals.removed[..own].into(),
    };
    Ok((!eliminations.is_empty()).then(|| Step::eliminating(technique, eliminations, witness)))
}
