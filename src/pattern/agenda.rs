//! Where a first step may be, kept up from the trail. So an explanation does not search the whole
//! board again for each single and each cage.

use std::collections::BTreeSet;

use super::Singles;
use super::position::{Mark, Position, digit_set};
use crate::bits::Mask;
use crate::step::{Set, Step, Technique};

/// Why a set is listed. People look in boxes before lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Empty,
    Naked,
    HiddenInBlock,
    HiddenInLine,
}

pub(super) struct Agenda {
    seen: Mark,
    /// Every empty set and every single, and some singles that have been placed since.
    sets: BTreeSet<(Finding, Set)>,
    /// A bit for each sum that had no step, and whose cells are as they were: for cage pointing,
    /// and for its other technique.
    idle_sums: [Vec<u64>; 2],
}

impl Agenda {
    pub fn has_seen_beyond(&self, mark: Mark) -> bool {
        self.seen.removals > mark.removals || self.seen.placements > mark.placements
    }

    fn note<M: Mask>(&mut self, position: &Position<M>, set: Set) {
        let finding = match (position.single(set), set) {
            (Ok(None), _) => return,
            (Err(_), _) => Finding::Empty,
            (_, Set::Cell(_)) => Finding::Naked,
            (_, Set::Digit { unit, .. }) if position.layout().units()[unit].kind.is_line() => Finding::HiddenInLine,
            (_, Set::Digit { .. }) => Finding::HiddenInBlock,
        };
        self.sets.insert((finding, set));
    }
}

impl<M: Mask> Position<'_, M> {
    fn agenda(&mut self) -> &mut Agenda {
        let (layout, now) = (self.layout(), self.mark());
        let mut agenda = self.agenda.take().unwrap_or_else(|| {
            let idle_sums = [(); 2].map(|()| vec![0; layout.sums().len().div_ceil(64)]);
            let mut agenda = Agenda { seen: now, sets: BTreeSet::new(), idle_sums };
            let digits = self.state.unit_digits().map(|(unit, digit)| digit_set(unit, digit));
            (0..layout.cells()).map(Set::Cell).chain(digits).for_each(|set| agenda.note(self, set));
            agenda
        });
        for removal in &self.state.trail()[std::mem::replace(&mut agenda.seen, now).removals..] {
            let cell = removal.cell.into();
            agenda.note(self, Set::Cell(cell));
            for seat in layout.seats(cell).iter().take_while(|seat| seat.full) {
                agenda.note(self, digit_set(seat.unit as usize, removal.digit.into()));
            }
            for idle in agenda.idle_sums.iter_mut().filter(|idle| !idle.is_empty()) {
                layout.sums_of(cell).iter().for_each(|&(at, word)| idle[at as usize] &= !word);
            }
        }
        self.agenda.insert(agenda)
    }

    /// A cell with no candidate, or if `singles` reads places, a full unit with none for a digit.
    pub fn empty_set(&mut self, singles: Singles) -> Option<Set> {
        let &(finding, set) = self.agenda().sets.first()?;
        (finding == Finding::Empty && (singles != Singles::Naked || set.cell().is_some())).then_some(set)
    }

    /// The first naked single, or the first hidden one.
    pub fn first_single(&mut self, technique: Technique) -> Option<Step> {
        let findings = match technique {
            Technique::NakedSingle => Finding::Naked..=Finding::Naked,
            _ => Finding::HiddenInBlock..=Finding::HiddenInLine,
        };
        loop {
            let listed = self.agenda().sets.range((*findings.start(), Set::Cell(0))..).next();
            let &(finding, set) = listed.filter(|(finding, _)| findings.contains(finding))?;
            if let Ok(Some(single)) = self.single(set) {
                return Some(Step::single(set, single));
            }
            self.agenda().sets.remove(&(finding, set));
        }
    }

    /// The first step that `find` has for a sum. One that had none is passed over until its cells change.
    pub fn first_on_sums<E>(
        &mut self,
        technique: Technique,
        mut find: impl FnMut(&Self, usize) -> Result<Option<Step>, E>,
    ) -> Result<Option<Step>, E> {
        let (sums, kind) = (self.layout().sums(), usize::from(technique != Technique::CagePointing));
        let read = technique.sums_read(sums);
        for at in read.start / 64..read.end.div_ceil(64) {
            let changed = !self.agenda().idle_sums[kind][at];
            for bit in changed.ones().filter(|bit| read.contains(&(64 * at + bit))) {
                if let Some(step) = find(self, 64 * at + bit)? {
                    return Ok(Some(step));
                }
                self.agenda().idle_sums[kind][at] |= u64::bit(bit);
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::limit::{Budget, Limits};
    use crate::model::{Grid, Puzzle};
    use crate::pattern::{Want, find};

    #[test]
    fn the_first_single_is_the_one_that_a_search_of_the_board_finds() {
        let (puzzle, limits, rng) =
            (Puzzle::empty(&Grid::classic(6).unwrap()), Limits::default(), &mut Pcg64Mcg::seed_from_u64(1));
        let (mut position, mut budget) = (Position::<u64>::new(&puzzle), Budget::new(limits.start(), u64::MAX));
        let (mut marks, mut singles) = (Vec::new(), 0);
        for _ in 0..5000 {
            let open: Vec<_> = position.open_candidates().collect();
            if open.is_empty() || position.empty_set(Singles::Hidden).is_some() {
                let back = rng.random_range(0..marks.len());
                position.undo(marks.split_off(back)[0]);
                continue;
            }
            marks.push(position.mark());
            position.remove(open[rng.random_range(0..open.len())]);
            for technique in [Technique::NakedSingle, Technique::HiddenSingle] {
                let mut searched = None;
                find(technique, &position, Want::First, &mut budget, &mut |step| searched.replace(step).is_some())
                    .unwrap();
                assert_eq!(position.first_single(technique), searched);
                singles += usize::from(searched.is_some());
                searched.filter(|_| rng.random_bool(0.5)).inspect(|step| position.apply(step));
            }
        }
        assert!(singles > 1000);
    }
}
