//! Where a first step may be, kept up from the trail. So an explanation does not search the whole
//! board again for each single and each cage.

use super::collector::Flow;
use super::position::{Agenda, Finding, Position};
use super::singles::Singles;
use crate::bits::Mask;
use crate::step::{Candidate, Set, Step, Technique};

impl Agenda {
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
    pub fn agenda(&mut self) -> &mut Agenda {
        let (layout, now) = (self.layout(), self.checkpoint());
        let mut agenda = self.agenda.take().unwrap_or_else(|| {
            let (sets, stalls, primitives) = Default::default();
            let mut agenda = Agenda { seen: now, sets, stalls, primitives };
            self.cell_sets().chain(self.unit_sets(|_| true)).for_each(|set| agenda.note(self, set));
            agenda
        });
        for Candidate { cell, digit } in self.removed(std::mem::replace(&mut agenda.seen, now).removals) {
            agenda.note(self, Set::Cell(cell));
            layout.full_units_of(cell).for_each(|unit| agenda.note(self, Set::Digit { unit, digit }));
        }
        self.agenda.insert(agenda)
    }

    /// A cell with no candidate, or if `singles` reads places, a full unit with none for a digit.
    pub fn empty_set(&mut self, singles: Singles) -> Option<Set> {
        let &(finding, set) = self.agenda().sets.first()?;
        (finding == Finding::Empty && (singles != Singles::Naked || set.cell().is_some())).then_some(set)
    }

    /// Seeks a pattern's first step only where something has changed since it last found none. `seek` returns
    /// an error if it has not looked everywhere.
    pub fn unless_stalled(&mut self, technique: Technique, seek: impl FnOnce(&Self) -> Flow) -> Flow {
        let (now, stalls) = (self.checkpoint(), &mut self.agenda().stalls);
        let at = stalls.iter().position(|&(other, _)| other == technique);
        let since = at.map(|at| stalls.swap_remove(at).1);
        let outcome = self.focused(since, |position| seek(position));
        self.agenda().stalls.extend(if outcome.is_ok() { Some(now) } else { since }.map(|moment| (technique, moment)));
        outcome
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
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::limit::Limits;
    use crate::model::{Grid, Puzzle};
    use crate::pattern::{Collector, Want, find};

    #[test]
    fn the_first_single_is_the_one_that_a_search_of_the_board_finds() {
        let (puzzle, limits, rng) =
            (Puzzle::empty(&Grid::classic(6).unwrap()), Limits::default(), &mut Pcg64Mcg::seed_from_u64(1));
        let (mut position, mut budget) = (Position::<u64>::new(&puzzle), limits.start());
        let (mut marks, mut singles) = (Vec::new(), 0);
        for _ in 0..5000 {
            let open: Vec<_> = position.open_candidates().collect();
            if open.is_empty() || position.empty_set(Singles::Hidden).is_some() {
                let back = rng.random_range(0..marks.len());
                position.undo(marks.split_off(back)[0]);
                continue;
            }
            marks.push(position.checkpoint());
            position.remove(open[rng.random_range(0..open.len())]);
            for technique in [Technique::NakedSingle, Technique::HiddenSingle] {
                let mut searched = None;
                let mut sink = |step| searched.replace(step).is_some();
                Collector::new(technique, Want::First, &mut budget, &mut sink)
                    .run(|found| find(&position, found))
                    .unwrap();
                assert_eq!(position.first_single(technique), searched);
                singles += usize::from(searched.is_some());
                searched.filter(|_| rng.random_bool(0.5)).inspect(|step| position.apply(step));
            }
        }
        assert!(singles > 1000);
    }
}
