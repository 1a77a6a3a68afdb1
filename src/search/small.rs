//! Singles and matching for a small grid of units, by going round its units until nothing changes.
//!
//! It keeps no trail and no table of places, which for an easy puzzle take longer to set up than to use. So it
//! cannot go back, and leaves a contradiction for the other engines to explain.

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::kernel::{self, MOST_DIGITS, Simd};
use crate::bits::Mask;
use crate::model::{Puzzle, Unit};
use crate::propagate::{AllDifferent, Context, Meter, Propagator, Stage, Strength, UnitGraph};
use crate::state;

/// Each round looks at every unit, so with more it would not pay.
const MOST_UNITS: usize = 512;

pub(crate) struct SmallFixpoint<'a> {
    puzzle: &'a Puzzle,
    pub candidates: Vec<u32>,
    /// What hidden singles took from each cell.
    lost: Vec<u32>,
    /// The matcher's part.
    meter: Meter,
}

impl Context<u32> for Vec<u32> {
    fn candidates(&self) -> &[u32] {
        self
    }

    fn remove(&mut self, cell: usize, digits: u32) {
        self[cell] &= !digits;
    }
}

impl<'a> SmallFixpoint<'a> {
    /// Runs those of `strength`'s rules that are singles or match units. `None` is a contradiction, or a puzzle
    /// that does not suit. If `sized`, it notes the sizes of Hall sets.
    pub fn of(puzzle: &'a Puzzle, strength: Strength, sized: bool) -> Option<Self> {
        let layout = puzzle.layout();
        (kernel::suits_units(layout) && layout.units().len() <= MOST_UNITS).then_some(())?;
        let candidates = (0..layout.cells()).map(|cell| puzzle.domain_as(cell)).collect();
        let mut own = SmallFixpoint { puzzle, candidates, lost: vec![0; layout.cells()], meter: Meter::default() };
        own.meter.sizes = sized.then(Vec::new);
        let finds_hidden = strength.hidden_singles || strength.units;
        own.run_singles(finds_hidden)?;
        if strength.units && !own.is_complete() {
            let (mut matcher, mut matched) = (AllDifferent::new(), vec![0; layout.units().len()]);
            while own.match_units(&mut matcher, &mut matched)? {
                own.run_singles(finds_hidden)?;
            }
        }
        Some(own)
    }

    pub fn is_complete(&self) -> bool {
        self.candidates.iter().fold(true, |all, digits| all & !digits.has_several())
    }

    /// What the rules did, once the givens had left their peers. Those count as naked singles only `with_givens`.
    pub fn meter(&self, with_givens: bool) -> Meter {
        let size = |cells: &[u32]| cells.iter().map(|digits| digits.count_ones()).sum::<u32>() as usize;
        let (opening, mut meter) = (state::opening::<u32>(self.puzzle), self.meter.clone());
        let lost = self.lost.iter().zip(&opening).map(|(lost, had)| lost & had).collect_vec();
        meter.add(Stage::HiddenSingle, lost.iter().filter(|&&lost| lost != 0).count(), size(&lost));
        let is_given = |cell: usize| !with_givens && !self.puzzle.domain_as::<u32>(cell).has_several();
        let fixed = (0..opening.len()).filter(|&cell| !self.candidates[cell].has_several() & !is_given(cell)).count();
        meter.add(Stage::NakedSingle, fixed, size(&opening) - size(&self.candidates) - meter.removals());
        meter
    }

    fn run_singles(&mut self, finds_hidden: bool) -> Option<()> {
        let (layout, cells, lost) = (self.puzzle.layout(), &mut self.candidates[..], &mut self.lost[..]);
        if kernel::suits(self.puzzle) {
            return kernel::singles(Simd::best(), cells.first_chunk_mut()?, lost.first_chunk_mut()?, finds_hidden);
        }
        let (mut unchanged, mut faults) = (0, 0);
        for Unit { cells: unit, .. } in layout.units().iter().cycle() {
            let (mut fixed, mut once, mut twice) = (0, 0, 0);
            for &cell in unit {
                let (single, open) = (cells[cell].if_single(), cells[cell] ^ cells[cell].if_single());
                (fixed, faults) = (fixed | single, faults | fixed & single);
                (once, twice) = (once | open, twice | once & open);
            }
            let required = if unit.len() == layout.digits() { u32::below(unit.len()) } else { 0 };
            let hidden = if finds_hidden { required & !twice & !fixed } else { 0 };
            (faults | required & !(once | fixed) == 0).then_some(())?;
            unchanged = if once & fixed | hidden == 0 { unchanged + 1 } else { 0 };
            if unchanged == layout.units().len() {
                break;
            }
            for &cell in unit.iter().filter(|_| unchanged == 0) {
                let left = cells[cell] & !fixed | cells[cell].if_single();
                cells[cell] = select_unpredictable(left.meets(hidden), left & hidden, left);
                (lost[cell], faults) = (lost[cell] | left ^ cells[cell], faults | (left & hidden).without_lowest());
            }
        }
        (!cells.contains(&0)).then_some(())
    }

    /// Matches the units that have changed, up to the first that loses something, and returns whether one did.
    /// `matched` has the sum of each unit's open masks when it was last matched. That falls with every removal.
    fn match_units(&mut self, matcher: &mut AllDifferent<u32>, matched: &mut [u32]) -> Option<bool> {
        let (layout, mut open, mut before) = (self.puzzle.layout(), [0; MOST_DIGITS], [0; MOST_DIGITS]);
        for (unit, matched) in layout.units().iter().zip(matched) {
            let (mut size, mut sum) = (0, 0);
            for &cell in &unit.cells {
                let digits = self.candidates[cell];
                (open[size], before[size]) = (cell, digits);
                (size, sum) = (size + usize::from(digits.has_several()), sum + (digits ^ digits.if_single()));
            }
            if sum == *matched || size == 0 {
                continue;
            }
            let (mates, is_full) = (&mut [0; MOST_DIGITS][..size], unit.cells.len() == layout.digits());
            matcher
                .prune(UnitGraph { cells: &open[..size], mates, is_full }, &mut self.candidates)
                .holds
                .then_some(())?;
            let (before, after) = (&before[..size], &matcher.edges[..size]);
            *matched = after.iter().sum();
            if *matched != sum {
                self.meter.add(Stage::Matching, 1, before.iter().zip(after).map(|(a, b)| (a ^ b).count()).sum());
                self.meter.note_hall_sets(before, after, mates, is_full);
                return Some(true);
            }
            self.meter.add(Stage::Matching, 1, 0);
        }
        Some(false)
    }
}
