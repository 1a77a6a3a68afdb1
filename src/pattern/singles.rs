//! A cell with one digit, or a digit with one place.

use super::{Checkpoint, Collector, Flow, Position};
use crate::bits::Mask;
use crate::limit::{Budget, Stop, work};
use crate::model::UnitKind;
use crate::step::{Candidate, Set, Step};

/// What is made of a digit's places in a full unit. Naked singles are always placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Singles {
    /// Nothing.
    Naked,
    /// To have none is a contradiction.
    NakedWithPlaces,
    /// And a lone one is placed.
    Hidden,
}

pub(super) fn naked<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    found.spend(position.layout().cells() / 16)?;
    position.singles(position.cell_sets()).try_for_each(|(set, single)| found.push(Step::single(set, single)))
}

pub(super) fn hidden<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    found.spend(position.layout().cells() / 4)?;
    // People look in boxes first.
    let sets = position.unit_sets(|kind| !kind.is_line()).chain(position.unit_sets(UnitKind::is_line));
    position.singles(sets).try_for_each(|(set, single)| found.push(Step::single(set, single)))
}

impl<'a, M: Mask> Position<'a, M> {
    pub fn cell_sets(&self) -> impl Iterator<Item = Set> + use<M> {
        (0..self.layout().cells()).map(Set::Cell)
    }

    /// The sets of each digit in the full units of some kinds.
    pub fn unit_sets<F: Fn(UnitKind) -> bool>(&self, kinds: F) -> impl Iterator<Item = Set> + use<'a, M, F> {
        let units = self.layout().units();
        let wanted = self.unit_digits().filter(move |&(unit, _)| kinds(units[unit].kind));
        wanted.map(|(unit, digit)| Set::Digit { unit, digit })
    }

    /// Those of `sets` that have a single to place, each with it.
    pub fn singles(&self, sets: impl Iterator<Item = Set>) -> impl Iterator<Item = (Set, Candidate)> {
        sets.filter_map(|set| Some((set, self.single(set).ok()??)))
    }

    /// The set's only candidate, unless that is placed already. `Err` if it has none.
    #[inline(always)]
    pub(super) fn single(&self, set: Set) -> Result<Option<Candidate>, Set> {
        let members = match set {
            Set::Cell(cell) => self.digits(cell),
            Set::Digit { unit, digit } => self.places(unit, digit),
        };
        if members.has_several() {
            return Ok(None);
        }
        let only = match set {
            _ if members.is_empty() => return Err(set),
            Set::Cell(cell) => Candidate { cell, digit: members.least() },
            Set::Digit { unit, digit } => Candidate { cell: self.cells_of(unit)[members.lowest()], digit },
        };
        Ok((!self.is_placed(only.cell)).then_some(only))
    }

    /// Places singles until there are none, nearest consequences first, and returns a set that
    /// ran empty. It looks at the removals `since` a checkpoint, or else at everything. `log`
    /// also gets the number of other digits in the single's cell.
    pub fn cascade(
        &mut self,
        since: Option<Checkpoint>,
        singles: Singles,
        budget: &mut Budget,
        mut log: impl FnMut(Checkpoint, Set, Candidate, usize),
    ) -> Result<Option<Set>, Stop> {
        let (layout, reads_places) = (self.layout(), singles != Singles::Naked);
        let mut next = since.unwrap_or(self.checkpoint()).removals;
        let mut is_empty = |position: &mut Self, set: Set| match position.single(set) {
            Ok(Some(single)) if singles == Singles::Hidden || matches!(set, Set::Cell(_)) => {
                log(position.checkpoint(), set, single, position.digits(single.cell).count() - 1);
                position.place(single);
                false
            }
            other => other.is_err(),
        };
        if since.is_none()
            && let Some(empty) =
                self.cell_sets().chain(self.unit_sets(|_| reads_places)).find(|&set| is_empty(self, set))
        {
            return Ok(Some(empty));
        }
        loop {
            let Some(Candidate { cell, digit }) = self.removed(next).next() else { return Ok(None) };
            next += 1;
            budget.spend(work::VISIT)?;
            // Most removals settle nothing, and are passed over without a call.
            if !self.digits(cell).has_several() && is_empty(self, Set::Cell(cell)) {
                return Ok(Some(Set::Cell(cell)));
            }
            for occurrence in layout.occurrences(cell).iter().take_while(|occurrence| reads_places && occurrence.full) {
                let set = Set::Digit { unit: occurrence.unit as usize, digit };
                if !self.places_around(occurrence, digit).has_several() && is_empty(self, set) {
                    return Ok(Some(set));
                }
            }
        }
    }
}
