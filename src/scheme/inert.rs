//! The cells where no assumption can lead to a single, so that shaving over singles may pass them by.

use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::Position;

/// Whether each cell is such a one. An assumption takes one digit from each peer, and from each
/// unit no more places than the cell has peers there, or one for the cell's other digits.
pub(super) fn cells<M: Mask>(position: &Position<M>, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
    let layout = position.layout();
    let mut fewest = vec![usize::MAX; layout.full_units().len()];
    for (unit, digit) in position.unit_digits() {
        let places = position.places(unit, digit);
        if places.has_several() || !places.ones().any(|at| position.is_placed(position.cells_of(unit)[at])) {
            fewest[unit] = fewest[unit].min(places.count());
        }
    }
    let mut lost = vec![0; fewest.len()];
    let mut is_inert = |cell: usize| {
        let around = || layout.units_of(cell).flat_map(|unit| position.cells_of(unit));
        let peers = || around().filter(|&&peer| !position.is_placed(peer));
        let units = || peers().flat_map(|&peer| layout.full_units_of(peer));
        if position.is_placed(cell) || peers().any(|&peer| position.digits(peer).count() < 3) {
            return budget.spend(1).map(|()| false);
        }
        budget.spend(units().map(|unit| lost[unit] += 1).count() + layout.reach())?;
        // In its own units the digit is placed.
        layout.full_units_of(cell).for_each(|unit| lost[unit] = 1);
        Ok(units().fold(true, |is_inert, unit| is_inert & (fewest[unit] >= std::mem::take(&mut lost[unit]) + 2)))
    };
    (0..layout.cells()).map(&mut is_inert).collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::limit::Limits;
    use crate::model::{DigitSet, Grid, Puzzle, Rule};
    use crate::pattern::Singles;
    use crate::scheme::trial::probe;

    #[test]
    fn no_assumption_in_an_inert_cell_places_anything() {
        let (limits, mut rng, mut counts) = (Limits::default(), rand_pcg::Pcg64::seed_from_u64(1), [0; 2]);
        for round in 0..60 {
            let rules = [&[Rule::Latin][..], &[], &[Rule::Diagonal, Rule::AntiKing]][round % 3];
            let grid = Grid::new(16, None, rules).unwrap();
            let share = rng.random_range(0.3..1.0);
            let marks = (0..256).map(|_| (1..=16).filter(|_| rng.random_bool(share)).collect::<DigitSet>()).collect();
            let puzzle = Puzzle::empty(&grid).with_marks(marks).unwrap();
            let (mut position, mut budget) = (Position::<u64>::new(&puzzle), limits.start());
            let inert = cells(&position, &mut budget).unwrap();
            inert.iter().for_each(|&is_inert| counts[usize::from(is_inert)] += 1);
            for assumption in position.open_candidates().filter(|assumption| inert[assumption.cell]) {
                let outcome = probe(&mut position, assumption, Singles::Hidden, &mut budget).unwrap();
                assert!(!outcome.fails && outcome.placements == 0, "round {round}: {assumption:?}");
            }
        }
        assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
    }
}
