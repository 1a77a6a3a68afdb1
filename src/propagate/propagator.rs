//! Runs singles, sums, Hall intervals and the matcher to a fixpoint, cheapest first, on what changed.

use super::intervals::IntervalPruner;
use super::matcher::BitMatcher;
use super::meter::{Meter, Stage};
use super::sum_stage::SumStage;
use super::worklist::Worklist;
use super::{Conflict, Halt, Strength};
use crate::bits::Mask;
use crate::limit::Clock;
use crate::model::{Layout, MAX_SIDE, ViewKind};
use crate::state::{Removal, State};

/// The clock is read once in this many steps.
const STEPS_PER_CHECK: u64 = 256;

/// An incremental propagator.
#[derive(Clone, Debug)]
pub(crate) struct Propagator<'a, M> {
    pub(super) state: State<'a, M>,
    strength: Strength,
    clock: Clock<'a>,
    steps: u64,
    pub meter: Meter,
    /// At this length of the trail every cell is fixed, and the matcher has nothing to do.
    removals_to_complete: usize,
    /// The first contradiction since the last undo.
    conflict: Option<Conflict>,

    /// Fixed cells whose digit has yet to leave their peers.
    fixed: Vec<u32>,
    /// Full units and digits with one place left.
    hidden: Vec<(u32, u8)>,
    units: Worklist,
    /// Views and digits, as `view * digits + digit`.
    views: Worklist,
    /// How much of the trail has been turned into work for the units, and for the views.
    seen_by_units: usize,
    seen_by_views: usize,
    /// For each full unit, the views in use that have it on the left.
    views_of: Vec<Vec<u32>>,

    pub(super) sums: Option<Box<SumStage<M>>>,
    /// For bounds or range consistency, where the matcher does not have the units.
    intervals: Option<Box<IntervalPruner<M>>>,

    pub(super) matcher: BitMatcher<M>,
    pub(super) edges: [M; MAX_SIDE],
    /// The last matching of every unit, then of every view and digit.
    pub(super) mates: Vec<u8>,
    pub(super) first_mate: Vec<usize>,
}

impl<'a, M: Mask> Propagator<'a, M> {
    pub fn new(layout: &'a Layout, candidates: Vec<M>, mut strength: Strength, clock: Clock<'a>) -> Self {
        // Matching finds the hidden singles anyway, and this finds them sooner.
        strength.hidden_singles |= strength.units;
        let (digits, full_units) = (layout.digits(), layout.full_units().len());
        let sizes = layout.units().iter().map(|unit| unit.cells.len());
        let mut first_mate = vec![0];
        for size in sizes.chain(layout.views().iter().map(|view| view.left.len() * digits)) {
            first_mate.push(first_mate[first_mate.len() - 1] + size);
        }
        let mut propagator = Propagator {
            removals_to_complete: candidates.iter().map(|digits| digits.count().saturating_sub(1)).sum(),
            meter: Meter::default(),
            state: State::new(layout, candidates),
            strength,
            clock,
            steps: 0,
            conflict: None,
            fixed: Vec::with_capacity(layout.cells()),
            hidden: Vec::with_capacity(layout.table_len()),
            units: Worklist::new(layout.units().len()),
            views: Worklist::new(layout.views().len() * digits),
            seen_by_units: 0,
            seen_by_views: 0,
            views_of: vec![Vec::new(); full_units],
            sums: SumStage::new(layout, strength.sums),
            intervals: ((strength.bounds || strength.range) && !strength.units)
                .then(|| Box::new(IntervalPruner::new(layout, strength.range))),
            matcher: BitMatcher::new(),
            edges: [M::EMPTY; MAX_SIDE],
            mates: vec![0; first_mate[first_mate.len() - 1]],
            first_mate,
        };
        propagator.wake_everything();
        propagator
    }

    fn wake_everything(&mut self) {
        let layout = self.state.layout();
        let digits = layout.digits();
        (0..layout.cells()).for_each(|cell| self.notice_cell(cell));
        if self.strength.reads_places() {
            self.state.unit_digits().for_each(|(unit, digit)| {
                let places = self.state.places(unit, digit);
                if places.is_empty() {
                    self.conflict.get_or_insert(Conflict::Place { unit, digit });
                } else if self.strength.hidden_singles && !places.has_several() {
                    self.hidden.push((unit as u32, digit as u8));
                }
            });
        }
        if self.strength.units || self.intervals.is_some() {
            (0..layout.units().len()).for_each(|unit| self.units.push(unit));
        }
        for (index, view) in layout.views().iter().enumerate().filter(|(_, view)| self.strength.covers(view.kind)) {
            view.left.iter().for_each(|&unit| self.views_of[unit].push(index as u32));
            (0..digits).for_each(|digit| self.views.push(index * digits + digit));
        }
    }

    #[inline]
    pub fn state(&self) -> &State<'a, M> {
        &self.state
    }

    pub(super) fn has_hidden_singles(&self) -> bool {
        self.strength.hidden_singles
    }

    /// After a [`run`](Self::run) that held: whether every cell is fixed.
    pub fn is_complete(&self) -> bool {
        self.state.trail().len() == self.removals_to_complete
    }

    /// For candidates on which singles have run to their end already.
    pub fn skip_singles_already_placed(&mut self) {
        self.fixed.clear();
        self.hidden.clear();
    }

    /// The work done so far, in steps that do not depend on the machine.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Takes away a candidate that is there. [`run`](Self::run) draws the consequences.
    #[inline]
    pub fn remove(&mut self, cell: usize, digit: usize) {
        self.state.remove(cell, digit, |unit, places| {
            if places.is_empty() && self.strength.reads_places() {
                self.conflict.get_or_insert(Conflict::Place { unit, digit });
            } else if !places.has_several() && self.strength.hidden_singles {
                self.hidden.push((unit as u32, digit as u8));
            }
        });
        self.notice_cell(cell);
    }

    /// Takes away all of a cell's candidates but `kept`.
    #[inline]
    pub fn restrict(&mut self, cell: usize, kept: M) {
        (self.state.candidates()[cell] & !kept).ones().for_each(|digit| self.remove(cell, digit));
    }

    #[inline]
    fn notice_cell(&mut self, cell: usize) {
        let left = self.state.candidates()[cell];
        if left.is_empty() {
            self.conflict.get_or_insert(Conflict::Cell(cell));
        } else if !left.has_several() {
            self.fixed.push(cell as u32);
        }
    }

    /// Goes back to the fixpoint at which the trail had `kept` entries.
    pub fn undo(&mut self, kept: usize) {
        self.state.undo(kept);
        (self.seen_by_units, self.seen_by_views, self.conflict) = (kept, kept, None);
        self.fixed.clear();
        self.hidden.clear();
        self.units.clear();
        self.views.clear();
        self.sums.iter_mut().for_each(|sums| sums.undo(kept));
    }

    /// Applies the rules until none removes anything.
    pub fn run(&mut self) -> Result<(), Halt> {
        loop {
            if let Some(conflict) = self.conflict {
                return Err(conflict.into());
            }
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_PER_CHECK) {
                self.clock.check()?;
            }
            let before = self.state.trail().len();
            let (stage, outcome) = if let Some(cell) = self.fixed.pop() {
                self.clear_peers(cell as usize);
                (Stage::Naked, Ok(()))
            } else if let Some((unit, digit)) = self.hidden.pop() {
                let (unit, digit) = (unit as usize, usize::from(digit));
                let cell = self.state.layout().units()[unit].cells[self.state.places(unit, digit).lowest()];
                if !self.state.candidates()[cell].has_several() {
                    continue;
                }
                self.restrict(cell, M::bit(digit));
                (Stage::Hidden, Ok(()))
            } else if let Some(outcome) = self.prune_sums() {
                self.clock.check()?;
                (Stage::Sums, outcome)
            } else if before == self.removals_to_complete {
                return Ok(());
            } else if let Some(unit) = self.next_unit() {
                match self.intervals.take() {
                    None => (Stage::Units, self.match_unit(unit)),
                    Some(mut pruner) => {
                        let outcome = self.prune_intervals(&mut pruner, unit);
                        self.intervals = Some(pruner);
                        (if self.strength.range { Stage::Range } else { Stage::Bounds }, outcome)
                    }
                }
            } else if let Some(item) = self.next_view() {
                let (views, digits) = (self.state.layout().views(), self.state.layout().digits());
                let stage = if views[item / digits].kind == ViewKind::Digit { Stage::Digits } else { Stage::Bands };
                (stage, self.match_view(item / digits, item % digits))
            } else {
                return Ok(());
            };
            self.meter.count(stage, self.state.trail().len() - before);
            outcome?;
        }
    }

    fn clear_peers(&mut self, cell: usize) {
        let layout = self.state.layout();
        let digit = self.state.candidates()[cell].lowest();
        for seat in layout.seats(cell) {
            let cells = &layout.units()[seat.unit as usize].cells;
            if seat.full {
                let others = self.state.places_around(seat, digit) & !M::bit(seat.position.into());
                others.ones().for_each(|position| self.remove(cells[position], digit));
            } else {
                for &peer in cells {
                    if peer != cell && self.state.candidates()[peer].has(digit) {
                        self.remove(peer, digit);
                    }
                }
            }
        }
    }

    fn prune_intervals(&mut self, pruner: &mut IntervalPruner<M>, unit: usize) -> Result<(), Conflict> {
        let (layout, candidates) = (self.state.layout(), self.state.candidates());
        if pruner.prune(&layout.units()[unit].cells, candidates).ok_or(Conflict::Unit(unit))? {
            self.meter.note_hall_intervals(layout, unit, candidates, self.strength.range);
            pruner.kept().for_each(|(cell, kept)| self.restrict(cell, kept));
        }
        Ok(())
    }

    fn next_unit(&mut self) -> Option<usize> {
        if self.strength.units || self.intervals.is_some() {
            for &Removal { cell, digit } in &self.state.trail()[self.seen_by_units..] {
                // A Hall interval rests on the bounds alone.
                let (left, below) = (self.state.candidates()[usize::from(cell)], M::below(digit.into()));
                if self.strength.units || !left.meets(below) || !left.meets(!below) {
                    self.state.layout().units_of(cell.into()).for_each(|unit| self.units.push(unit));
                }
            }
            self.seen_by_units = self.state.trail().len();
        }
        self.units.pop()
    }

    fn next_view(&mut self) -> Option<usize> {
        if self.strength.digits || self.strength.bands {
            let layout = self.state.layout();
            for &Removal { cell, digit } in &self.state.trail()[self.seen_by_views..] {
                for seat in layout.seats(cell.into()).iter().take_while(|seat| seat.full) {
                    for &view in &self.views_of[seat.unit as usize] {
                        self.views.push(view as usize * layout.digits() + usize::from(digit));
                    }
                }
            }
            self.seen_by_views = self.state.trail().len();
        }
        self.views.pop()
    }
}
