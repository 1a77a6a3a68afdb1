//! A cell with one digit, or a digit with one place.

use super::position::{Mark, Position, candidate, digit_set};
use super::{Flow, Found};
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::state::Removal;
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

pub(super) fn naked<M: Mask>(position: &Position<M>, found: &mut Found) -> Flow {
    found.spend(position.layout().cells() / 16)?;
    for set in (0..position.layout().cells()).map(Set::Cell) {
        if let Ok(Some(single)) = position.single(set) {
            found.push(Step::single(set, single))?;
        }
    }
    Ok(())
}

pub(super) fn hidden<M: Mask>(position: &Position<M>, found: &mut Found) -> Flow {
    let layout = position.layout();
    found.spend(layout.cells() / 4)?;
    // People look in boxes first.
    let sets = |lines: bool| {
        position.state.unit_digits().filter(move |&(unit, _)| layout.units()[unit].kind.is_line() == lines)
    };
    for (unit, digit) in sets(false).chain(sets(true)) {
        if let Ok(Some(single)) = position.single(digit_set(unit, digit)) {
            found.push(Step::single(digit_set(unit, digit), single))?;
        }
    }
    Ok(())
}

impl<M: Mask> Position<'_, M> {
    /// The set's only candidate, unless that is placed already. `Err` if it has none.
    #[inline(always)]
    pub(super) fn single(&self, set: Set) -> Result<Option<Candidate>, Set> {
        let members = match set {
            Set::Cell(cell) => self.digits(cell),
            Set::Digit { unit, digit } => self.state.places(unit, usize::from(digit) - 1),
        };
        if members.has_several() {
            return Ok(None);
        }
        let only = match set {
            _ if members.is_empty() => return Err(set),
            Set::Cell(cell) => candidate(cell, members.lowest()),
            Set::Digit { unit, digit } => Candidate { cell: self.cells_of(unit)[members.lowest()], digit },
        };
        Ok((!self.is_placed(only.cell)).then_some(only))
    }

    /// Places singles until there are none, nearest consequences first, and returns a set that
    /// ran empty. It looks at the removals `since` a mark, or else at everything. `log`
    /// also gets the number of other digits in the single's cell.
    pub fn cascade(
        &mut self,
        since: Option<Mark>,
        singles: Singles,
        budget: &mut Budget,
        mut log: impl FnMut(Mark, Set, Candidate, usize),
    ) -> Result<Option<Set>, Stop> {
        let (layout, reads_places) = (self.layout(), singles != Singles::Naked);
        let mut next = since.unwrap_or(self.mark()).removals;
        let mut is_empty = |position: &mut Self, set: Set| match position.single(set) {
            Ok(Some(single)) if singles == Singles::Hidden || matches!(set, Set::Cell(_)) => {
                log(position.mark(), set, single, position.digits(single.cell).count() - 1);
                position.place(single);
                false
            }
            other => other.is_err(),
        };
        if since.is_none() {
            let mut empty = (0..layout.cells()).map(Set::Cell).find(|&set| is_empty(self, set));
            if empty.is_none() && reads_places {
                empty = self
                    .state
                    .unit_digits()
                    .map(|(unit, digit)| digit_set(unit, digit))
                    .find(|&set| is_empty(self, set));
            }
            if empty.is_some() {
                return Ok(empty);
            }
        }
        while let Some(&Removal { cell, digit }) = self.state.trail().get(next) {
            next += 1;
            budget.spend(4)?;
            // Most removals settle nothing, and are passed over without a call.
            let may_settle = !self.digits(cell.into()).has_several();
            if may_settle && is_empty(self, Set::Cell(cell.into())) {
                return Ok(Some(Set::Cell(cell.into())));
            }
            if !reads_places {
                continue;
            }
            for seat in layout.seats(cell.into()).iter().take_while(|seat| seat.full) {
                let set = digit_set(seat.unit as usize, digit.into());
                if !self.state.places_around(seat, digit.into()).has_several() && is_empty(self, set) {
                    return Ok(Some(set));
                }
            }
        }
        Ok(None)
    }
}
