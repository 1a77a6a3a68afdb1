//! One round of propagation in every lane: the three bands, then the three stacks.
//!
//! A *triad* is the three cells where a line crosses a box. For each digit, a band's nine
//! triads are the band view's graph of three lines against three boxes, and the bits of a lane
//! work on all nine digits' graphs at once.

use super::board::LaneGrid;
use super::lanes::{ALL, Lanes, three};

impl<L: Lanes, const N: usize> LaneGrid<L, N> {
    /// Returns one bit for each lane in which some band has no matching for some digit.
    #[inline(always)]
    pub fn sweep(&mut self) -> u32 {
        let mut placeable = L::splat(ALL);
        for band in 0..3 {
            placeable = placeable & self.sweep_band::<false>(band);
        }
        for stack in 0..3 {
            placeable = placeable & self.sweep_band::<true>(stack);
        }
        !L::splat(ALL).without(placeable).zero_lanes()
    }

    /// Returns the digits that the band has a matching for.
    ///
    /// Singles do not clear their own triad here: those cells share a box, so the pass in the
    /// other direction does it.
    #[inline(always)]
    fn sweep_band<const STACK: bool>(&mut self, band: usize) -> L {
        let cell =
            |line: usize, place: usize| if STACK { place * 9 + band * 3 + line } else { band * 27 + line * 9 + place };
        let cells = &mut self.cells;

        // Per triad: the digits that fit it, that fit it twice, and that are fixed in it.
        let triads = three!(i => three!(j => {
            let [a, b, c] = three!(k => cells[cell(i, j * 3 + k)]);
            let fixed = a.if_single() | b.if_single() | c.if_single();
            (a | b | c, a & b | (a | b) & c, fixed)
        }));
        let fixed = three!(i => three!(j => triads[i][j].2));
        let edges = three!(i => three!(j => {
            let (p, q, r, s) = ((i + 1) % 3, (i + 2) % 3, (j + 1) % 3, (j + 2) % 3);
            triads[i][j].0.without(fixed[p][j] | fixed[q][j] | fixed[i][r] | fixed[i][s])
        }));
        // An edge is in a perfect matching when the 2×2 graph without its line and box has one.
        let edges = three!(i => three!(j => {
            let (p, q, r, s) = ((i + 1) % 3, (i + 2) % 3, (j + 1) % 3, (j + 2) % 3);
            edges[i][j] & (edges[p][r] & edges[q][s] | edges[p][s] & edges[q][r])
        }));

        let undecided = &mut self.undecided[band + 3 * usize::from(STACK)];
        three!(i => three!(j => {
            let locked = edges[i][j].without(edges[i][(j + 1) % 3] | edges[i][(j + 2) % 3]);
            // Three locked digits fill the triad.
            let allowed = edges[i][j].if_zero_else(locked.without_lowest().without_lowest(), locked);
            let hidden = locked.without(triads[i][j].1);
            for k in 0..3 {
                let old = cells[cell(i, j * 3 + k)];
                cells[cell(i, j * 3 + k)] = (old & allowed).if_zero_else(old & hidden, old & hidden);
            }
            undecided[i][j] = allowed.without(locked);
        }));
        edges[0][0] | edges[0][1] | edges[0][2]
    }
}
