//! A digit that a primitive must hold leaves the cells that see all its places there.

use super::context::Context;
use crate::bits::Mask;
use crate::model::Layout;
use crate::model::primitive::Crossings;

/// `kept` has the positions among `cells` that may hold the `required` digits, each with its candidates.
#[inline]
pub(super) fn point<M: Mask>(
    required: M,
    kept: impl Iterator<Item = (usize, M)> + Clone,
    cells: impl Iterator<Item = usize>,
    crossings: &Crossings,
    layout: &Layout,
    context: &mut impl Context<M>,
) {
    let mut reason = Some(cells);
    for digit in required.digits().filter(|_| !crossings.is_empty()) {
        let holders = kept.clone().fold(0u64, |all, (at, left)| all | u64::from(left.has_digit(digit)) << at);
        for &(unit, _, positions) in crossings.iter().filter(|&&(_, inside, _)| holders & !inside == 0) {
            for position in (context.places(unit, digit) & !M::narrow(positions)).ones() {
                reason.take().into_iter().for_each(|cells| context.because_of(cells));
                context.remove(layout.units()[unit].cells[position], M::digit(digit));
            }
        }
    }
}
