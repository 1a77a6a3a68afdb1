//! The matcher's removals as steps, each with its smallest Hall set.

use itertools::{Itertools, iproduct};

use crate::bits::{Mask, Wide};
use crate::graph::{HallKind, HallSet, PermutationGraph};
use crate::limit::{Budget, Stop, work};
use crate::model::{Digit, DigitSet, ViewKind};
use crate::pattern::{Collector, Flow, Position, Want, each};
use crate::propagate::Matcher;
use crate::step::{Candidate, Set, Step, Technique, Violator, Witness};

/// What is still open of a unit, or of one digit in a view.
pub(crate) struct ValueGraph {
    /// Each left node with its candidates, and the right node that each of those joins it to.
    pub left: Vec<(Set, Vec<(Candidate, usize)>)>,
    pub right: Vec<Set>,
}

/// Finds the steps on the units, or on one kind of view; for a first step, the smallest of each
/// graph. It ends at a graph that has no matching.
pub(super) fn find<M: Mask>(position: &Position<M>, view: Option<ViewKind>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let units = (0..layout.units().len()).filter(|_| view.is_none()).map(|unit| ValueGraph::of_unit(position, unit));
    let views = (0..layout.views().len()).filter(|&index| Some(layout.views()[index].kind) == view);
    let views = iproduct!(views, position.all_digits()).map(|(view, digit)| ValueGraph::of_view(position, view, digit));

    let mut matcher = Matcher::new(layout.digits());
    for graph in units.chain(views) {
        let rights = |edges: &[(Candidate, usize)]| Wide::of(edges.iter().map(|edge| edge.1));
        let edges = graph.left.iter().map(|(_, edges)| DigitSet::from_mask(rights(edges))).collect_vec();
        found.spend(work::VISIT * layout.digits() + edges.iter().map(|set| set.len()).sum::<usize>())?;
        // The textbook graph, which names the Hall sets, is built only where there is one.
        let mut pruned = edges.clone();
        if matcher.prune(&mut pruned) && pruned == edges {
            continue;
        }
        found.spend(work::STEP * layout.digits().pow(2))?;
        let textbook = graph.textbook();
        if let Some(violator) = graph.violator(&textbook) {
            return found.fail(violator);
        }
        let most = if found.want == Want::First { 1 } else { usize::MAX };
        found.show(textbook.hall_sets().iter().take(most).map(|set| graph.step(set, view)))?;
    }
    Ok(())
}

/// The first unit that has no matching.
pub(crate) fn unmatchable_unit<M: Mask>(position: &Position<M>, budget: &Budget) -> Result<Option<Violator>, Stop> {
    let mut matcher = Matcher::new(position.layout().digits());
    for (index, unit) in position.layout().units().iter().enumerate() {
        budget.check()?;
        let mut sets = unit.cells.iter().map(|&cell| DigitSet::from_mask(position.digits(cell))).collect_vec();
        if !matcher.prune(&mut sets) {
            let graph = ValueGraph::of_unit(position, index);
            return Ok(graph.violator(&graph.textbook()));
        }
    }
    Ok(None)
}

impl ValueGraph {
    pub fn of_unit<M: Mask>(position: &Position<M>, unit: usize) -> Self {
        let (placed, open): (Vec<usize>, Vec<usize>) =
            position.cells_of(unit).iter().partition(|&&cell| position.is_placed(cell));
        let missing = position.digits_of(unit) & !position.digits_in(&placed);
        let edges =
            |cell: usize| each(cell, position.digits(cell)).map(|edge| (edge, missing.rank(edge.digit))).collect();
        // One cell more than there are digits is already too many.
        let left = open.into_iter().take(missing.count() + 1).map(|cell| (Set::Cell(cell), edges(cell))).collect();
        ValueGraph { left, right: missing.digits().map(|digit| Set::Digit { unit, digit }).collect() }
    }

    pub fn of_view<M: Mask>(position: &Position<M>, index: usize, digit: Digit) -> Self {
        let layout = position.layout();
        let view = &layout.views()[index];
        let places = |unit: usize| position.at(unit, position.places(unit, digit), digit);
        let is_open = |&unit: &usize| !places(unit).any(|place| position.is_placed(place.cell));
        let set = |unit: usize| Set::Digit { unit, digit };
        let right = view.right.iter().copied().filter(is_open).collect_vec();
        let edge = |place: Candidate| {
            Some((place, layout.units_of(place.cell).find_map(|unit| right.iter().position(|&other| other == unit))?))
        };
        let node = |unit: usize| (set(unit), places(unit).filter_map(edge).collect());
        let left = view.left.iter().copied().filter(is_open).map(node).collect();
        ValueGraph { left, right: right.into_iter().map(set).collect() }
    }

    pub fn textbook(&self) -> PermutationGraph<usize, usize> {
        let lefts = self.left.iter().map(|(_, edges)| edges.iter().map(|&(_, right)| right));
        PermutationGraph::with_values(0..self.right.len(), lefts.enumerate())
    }

    fn violator(&self, textbook: &PermutationGraph<usize, usize>) -> Option<Violator> {
        let (bases, covers) = self.sides(&textbook.violator()?);
        Some(Violator { bases, covers })
    }

    /// The set's confined side, and then the other.
    pub fn sides(&self, set: &HallSet) -> (Vec<Set>, Vec<Set>) {
        let left = set.cells.ones().map(|index| self.left[index].0).collect();
        let right = set.values.ones().map(|index| self.right[index]).collect();
        if set.kind == HallKind::Chain { (left, right) } else { (right, left) }
    }

    fn edges(&self) -> impl Iterator<Item = (usize, Candidate, usize)> {
        let lefts = self.left.iter().enumerate();
        lefts.flat_map(|(left, (_, edges))| edges.iter().map(move |&(candidate, right)| (left, candidate, right)))
    }

    /// The set's exclusion; or for a single, its placement.
    fn step(&self, set: &HallSet, view: Option<ViewKind>) -> Step {
        let step = self.exclusion(set, view);
        let inside = self.edges().find(|&(left, _, right)| set.cells.contains(left) && set.values.contains(right));
        let Some((_, only, _)) = inside.filter(|_| step.pattern.is_some_and(Technique::places)) else { return step };
        Step { technique: step.technique, pattern: step.pattern, ..Step::single(self.sides(set).0[0], only) }
    }

    pub fn exclusion(&self, set: &HallSet, view: Option<ViewKind>) -> Step {
        let (bases, covers) = self.sides(set);
        let pattern = match (view, set.kind, set.size()) {
            (None, HallKind::Chain, 1) => Some(Technique::NakedSingle),
            (None, HallKind::Pile, 1) => Some(Technique::HiddenSingle),
            (None, HallKind::Chain, size) => Some(Technique::NakedSet(size)),
            (None, HallKind::Pile, size) => Some(Technique::HiddenSet(size)),
            (Some(ViewKind::Digit), _, size @ 2..) => Some(Technique::Fish(size)),
            (Some(ViewKind::Band), HallKind::Chain, 1) => Some(Technique::Claiming),
            (Some(ViewKind::Band), HallKind::Pile, 1) => Some(Technique::Pointing),
            (Some(ViewKind::Band), HallKind::Pile, 2) => Some(Technique::BlockBlock),
            _ => None,
        };
        let technique = if set.kind == HallKind::Chain { Technique::ChainExclusion } else { Technique::PileExclusion };
        let excluded = self.edges().filter(|&(left, _, right)| set.excludes(left, right)).map(|edge| edge.1);
        Step { pattern, ..Step::eliminating(technique, excluded.collect(), Witness::cover(bases, covers)) }
    }
}
