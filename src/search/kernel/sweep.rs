//! One round of propagation on a 9×9: the three bands, then the three stacks.
//!
//! A *triad* is the three cells where a line crosses a box. For each digit, a band's nine
//! triads are the band view's graph of three lines against three boxes, and the bits of a lane
//! work on all nine digits' graphs at once.

use super::lanes::{ALL, Lanes, three};

/// For each line and box of a band: the digits that may or may not be in the triad.
pub(super) type Undecided<L> = [[L; 3]; 3];

/// Where the triads of a band or a stack lie among some vectors.
pub(super) trait Band<L>: Copy {
    /// How many of its three boxes have vectors of their own. With 1, they are lanes of the same vectors.
    const BOXES: usize;

    /// The vector that has this one of a triad's cells.
    fn cell(self, line: usize, of_box: usize, place: usize) -> usize;

    /// What a line has in the box after this one, and in the box after that.
    fn beside(line: [L; 3], of_box: usize) -> [L; 2];
}

/// This band, or this stack, of a board that has a position in each lane.
#[derive(Clone, Copy)]
struct InEachLane<const STACK: bool>(usize);

impl<L: Copy, const STACK: bool> Band<L> for InEachLane<STACK> {
    const BOXES: usize = 3;

    #[inline(always)]
    fn cell(self, line: usize, of_box: usize, place: usize) -> usize {
        let (across, along) = (self.0 * 3 + line, of_box * 3 + place);
        if STACK { along * 9 + across } else { across * 9 + along }
    }

    #[inline(always)]
    fn beside(line: [L; 3], of_box: usize) -> [L; 2] {
        [line[(of_box + 1) % 3], line[(of_box + 2) % 3]]
    }
}

/// Returns one bit for each lane in which some band has no matching for some digit. `undecided` is
/// for the bands, and then for the stacks.
#[inline(always)]
pub(super) fn sweep<L: Lanes>(board: &mut [L; 81], undecided: &mut [Undecided<L>; 6]) -> u32 {
    let mut placeable = L::splat(ALL);
    for (band, undecided) in undecided[..3].iter_mut().enumerate() {
        placeable = placeable & sweep_band(InEachLane::<false>(band), board, undecided);
    }
    for (stack, undecided) in undecided[3..].iter_mut().enumerate() {
        placeable = placeable & sweep_band(InEachLane::<true>(stack), board, undecided);
    }
    !L::splat(ALL).without(placeable).zero_lanes()
}

/// The same where nobody asks what is undecided.
#[inline(always)]
pub(super) fn prune<L: Lanes>(board: &mut [L; 81]) -> u32 {
    sweep(board, &mut [[[L::splat(0); 3]; 3]; 6])
}

/// Returns the digits that the band has a matching for.
///
/// Singles do not clear their own triad here: those cells share a box, so the pass in the
/// other direction does it.
#[inline(always)]
pub(super) fn sweep_band<L: Lanes, B: Band<L>>(band: B, cells: &mut [L], undecided: &mut Undecided<L>) -> L {
    // Per triad: the digits that fit it, that fit it twice, and that are fixed in it.
    let triads = three!(i => three!(j => {
        let [a, b, c] = three!(k => cells[band.cell(i, j, k)]);
        let fixed = a.if_single() | b.if_single() | c.if_single();
        (a | b | c, a & b | (a | b) & c, fixed)
    }));
    let fixed = three!(i => three!(j => triads[i][j].2));
    let edges = three!(i => three!(j => {
        let [next, last] = B::beside(fixed[i], j);
        triads[i][j].0.without(fixed[(i + 1) % 3][j] | fixed[(i + 2) % 3][j] | next | last)
    }));
    // An edge is in a perfect matching when the 2×2 graph without its line and box has one.
    let edges = three!(i => three!(j => {
        let ([a, b], [c, d]) = (B::beside(edges[(i + 1) % 3], j), B::beside(edges[(i + 2) % 3], j));
        edges[i][j] & (a & d | b & c)
    }));

    three!(i => three!(j => if j < B::BOXES {
        let locked = edges[i][j].without(edges[(i + 1) % 3][j] | edges[(i + 2) % 3][j]);
        // Three locked digits fill the triad.
        let allowed = edges[i][j].if_zero_else(locked.without_lowest().without_lowest(), locked);
        let hidden = locked.without(triads[i][j].1);
        for k in 0..3 {
            let old = cells[band.cell(i, j, k)];
            cells[band.cell(i, j, k)] = (old & allowed).if_zero_else(old & hidden, old & hidden);
        }
        undecided[i][j] = allowed.without(locked);
    }));
    edges[0][0] | edges[1][0] | edges[2][0]
}
