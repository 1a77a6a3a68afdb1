//! Turns one digit of a view into a graph for the matcher, and applies the result.

use super::AllDifferent;
use super::meter::Meter;
use super::store::Store;
use crate::bits::Mask;
use crate::model::{Digit, View};

/// Matches the view's left units with its right units, which are joined where `digit` fits in both.
/// Returns false if there is no matching.
#[inline]
pub(super) fn prune<M: Mask>(
    view: &View,
    digit: Digit,
    mates: &mut [u8],
    AllDifferent { matcher, edges }: &mut AllDifferent<M>,
    store: &mut Store<M>,
    meter: &mut Meter,
) -> bool {
    let layout = store.state.layout();
    let lefts = || view.left.iter().copied().zip(view.crossing.chunks_exact(layout.digits()));
    // With one place left in each unit, the singles have done all that can be done.
    if store.strength.hidden_singles && !view.left.iter().any(|&unit| store.state.places(unit, digit).has_several()) {
        return true;
    }
    let edges = &mut edges[..view.left.len()];
    for (rights, (unit, crossing)) in edges.iter_mut().zip(lefts()) {
        let places = store.state.places(unit, digit).ones();
        *rights = places.fold(M::EMPTY, |rights, position| rights | M::bit(crossing[position].into()));
    }
    let before = meter.sizes.is_some().then(|| edges.to_vec());
    let has_changed = matcher.prune(edges, mates);
    if has_changed == Some(true) {
        before.inspect(|before| meter.note_hall_sets(before, edges, mates, true));
        for (kept, (unit, crossing)) in edges.iter().zip(lefts()) {
            for position in store.state.places(unit, digit).ones() {
                if !kept.has(crossing[position].into()) {
                    store.remove_one(layout.units()[unit].cells[position], digit);
                }
            }
        }
    }
    has_changed.is_some()
}
