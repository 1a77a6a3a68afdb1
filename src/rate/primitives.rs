//! The rungs of sums and clues.

use super::shortest::Shortest;
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::model::primitive::{Primitive, Term};
use crate::pattern::{Checkpoint, Position};
use crate::scheme::primitives::{self, Removals};
use crate::step::Technique;

/// Offers the removals of a technique, or of them all, each as long as its primitive has open cells. It
/// looks at those that have changed `since` a checkpoint, or at all. Returns false if one cannot hold.
pub(super) fn find<M: Mask>(
    technique: Option<Technique>,
    position: &Position<M>,
    since: Option<Checkpoint>,
    found: &mut Shortest,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let (layout, indices) = (position.layout(), primitives::changed(technique, position, since));
    let (mut removals, mut steps) = (Removals::new(layout), 0);
    for index in indices {
        let (primitive, is_open) = (&layout.primitives()[index], |cell: usize| position.digits(cell).has_several());
        let length = primitive.cells().filter(|&cell| is_open(cell)).count() as u32;
        // Bounds split a longer sum into groups by the order of its cells, which a rotation changes.
        let (may_be_exact, is_invariant) = match primitive {
            _ if length > found.bound() => continue,
            // The order of a clue's cells turns with it.
            Primitive::Linear(_) if layout.primitives().of_other_clues().contains(&index) => (true, true),
            Primitive::Linear(sum) => {
                let open = || sum.terms.iter().filter(|term| is_open(term.cell));
                let differ =
                    |a: &Term, b: &Term| a.cell == b.cell || (a.weight == b.weight && layout.sees(a.cell, b.cell));
                let is_one_group = sum.is_one_group();
                (length <= 3 || is_one_group || open().all(|a| open().all(|b| differ(a, b))), is_one_group)
            }
            Primitive::Table(_) | Primitive::Diagram(_) => (true, true),
        };
        if may_be_exact {
            budget.spend(layout.digits().pow(2) + steps)?;
            let pruning = removals.prune(technique, position, index);
            steps = pruning.steps;
            if !pruning.holds {
                return Ok(false);
            } else if pruning.is_exact || is_invariant {
                removals.removed.iter().for_each(|&target| found.offer(length, target));
            }
        }
    }
    Ok(true)
}
