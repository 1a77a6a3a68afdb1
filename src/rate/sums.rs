//! The rungs of a killer's sums.

use super::shortest::Shortest;
use crate::bits::Mask;
use crate::limit::{Budget, Stop};
use crate::pattern::{Checkpoint, Position};
use crate::scheme::sums::{self, SumRemovals};
use crate::step::Technique;

/// Offers the removals of a technique, or of all three, each as long as its sum has open cells. It
/// reads the sums that have changed `since` a checkpoint, or all. Returns false if one cannot be made.
pub(super) fn find<M: Mask>(
    technique: Option<Technique>,
    position: &Position<M>,
    since: Option<Checkpoint>,
    found: &mut Shortest,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let (layout, mut indices) = (position.layout(), sums::changed(technique, position, since));
    let Some(first) = indices.next() else { return Ok(true) };
    let mut removals = SumRemovals::new(layout);
    for index in [first].into_iter().chain(indices) {
        let sum = &layout.sums()[index];
        let open = || sum.cells().filter(|&cell| position.digits(cell).has_several());
        let length = open().count() as u32;
        // Bounds split a longer sum into groups by the order of its cells, which a rotation changes.
        let is_one_group = || sums::is_one_group(layout, index);
        let all_differ = || {
            let is_one_sided =
                open().all(|cell| sum.inside.contains(&cell)) || open().all(|cell| sum.outside.contains(&cell));
            is_one_sided && open().all(|a| open().all(|b| a == b || layout.sees(a, b)))
        };
        if length > found.bound() || !(length <= 3 || is_one_group() || all_differ()) {
            continue;
        }
        budget.spend(layout.digits().pow(2) + removals.work)?;
        if !removals.prune(technique, position, index) {
            return Ok(false);
        } else if removals.is_exact || is_one_group() {
            removals.inside.iter().chain(&removals.outside).for_each(|&victim| found.offer(length, victim));
        }
    }
    Ok(true)
}
