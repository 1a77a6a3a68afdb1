//! Arithmetic on a set of up to nine digits in each lane.

use super::super::lanes::Lanes;

/// A set of digits for each of the nine, to be joined over any set of those.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Supports {
    /// For the first four digits and for the next, the low eight bits of each union, and the ninth bit.
    nibbles: [[[u8; 16]; 2]; 2],
    ninth: u16,
}

impl Supports {
    pub fn new(of_any: impl Fn(u32) -> u32) -> Self {
        let table = |from: u32, to: u32| std::array::from_fn(|set| (of_any((set as u32) << from) >> to) as u8);
        Supports { nibbles: [0, 4].map(|from| [table(from, 0), table(from, 8)]), ninth: of_any(1 << 8) as u16 }
    }

    #[inline(always)]
    pub fn of_any<L: Lanes>(&self, digits: L) -> L {
        let (low, middle, [first, second]) = (digits & L::splat(0xf), digits.shift_right(4), &self.nibbles);
        let ninth = L::splat(0).minus(digits.shift_right(8)) & L::splat(self.ninth);
        let top = (low.look_up(first[1]) | middle.look_up(second[1])).shift_left(8);
        low.look_up(first[0]) | middle.look_up(second[0]) | top | ninth
    }
}

/// What the digits add up to.
#[inline(always)]
pub(super) fn total<L: Lanes>(digits: L) -> L {
    let low = (digits & L::splat(0xf)).look_up([0, 1, 2, 3, 3, 4, 5, 6, 4, 5, 6, 7, 7, 8, 9, 10]);
    let middle = digits.shift_right(4).look_up([0, 5, 6, 11, 7, 12, 13, 18, 8, 13, 14, 19, 15, 20, 21, 26]);
    low.plus(middle).plus(digits.shift_right(8)).plus(digits.shift_right(8).shift_left(3))
}

/// Each digit d as 10 − d.
#[inline(always)]
pub(super) fn mirrored<L: Lanes>(digits: L) -> L {
    const REVERSED: [u8; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
    let (low, middle) = ((digits & L::splat(0xf)).look_up(REVERSED), digits.shift_right(4).look_up(REVERSED));
    low.shift_left(5) | middle.shift_left(1) | digits.shift_right(8)
}

/// The least digit of a set that is not empty.
#[inline(always)]
pub(super) fn least<L: Lanes>(digits: L) -> L {
    (digits ^ digits.minus(L::splat(1))).count()
}

/// The digits from 1 to a number.
#[inline(always)]
pub(super) fn up_to<L: Lanes>(number: L) -> L {
    let from_two = number.min(L::splat(9)).look_up([0, 0, 1, 3, 7, 15, 31, 63, 127, 255, 0, 0, 0, 0, 0, 0]);
    from_two.shift_left(1) | number.min(L::splat(1))
}
