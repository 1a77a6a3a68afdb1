//! One round of propagation in every lane: the three bands, then the three stacks.
//!
//! A *triad* is the three cells where a line crosses a box. For each digit, a band's nine
//! triads are the band view's graph of three lines against three boxes, and the bits of a lane
//! work on all nine digits' graphs at once.

use super::lanes::{ALL, Lanes};

/// The positions in all lanes, cell by cell.
pub(super) struct Board<L> {
    pub cells: [L; 81],
    /// For each band and then each stack, line and box: the digits that may or may not be in
    /// the triad, as of the last sweep.
    pub undecided: [[[L; 3]; 3]; 6],
}

/// What a sweep did to each lane, one bit a lane.
pub(super) struct Swept {
    pub failed: u32,
    /// The stacks removed nothing. That is close enough to a fixpoint to guess, and waiting
    /// for a true one costs more rounds than it saves guesses.
    pub quiet: u32,
}

/// Evaluates `$body` for 0, 1 and 2. A closure might not be inlined, and would then lose the
/// caller's instruction set.
macro_rules! three {
    ($i:ident => $body:expr) => {
        [
            {
                let $i = 0;
                $body
            },
            {
                let $i = 1;
                $body
            },
            {
                let $i = 2;
                $body
            },
        ]
    };
}
pub(super) use three;

/// What accumulates over the bands of a sweep.
struct Watch<L> {
    /// The digits that every band so far has a place for.
    placeable: L,
    smallest: L,
    removed: L,
}

impl<L: Lanes> Board<L> {
    #[inline(always)]
    pub fn new() -> Self {
        Board { cells: [L::splat(ALL); 81], undecided: [[[L::splat(0); 3]; 3]; 6] }
    }

    #[inline(always)]
    pub fn sweep(&mut self) -> Swept {
        let all = L::splat(ALL);
        let mut watch = Watch { placeable: all, smallest: all, removed: L::splat(0) };
        for band in 0..3 {
            self.sweep_band::<false>(band, &mut watch);
        }
        for stack in 0..3 {
            self.sweep_band::<true>(stack, &mut watch);
        }
        Swept {
            failed: !all.without(watch.placeable).zero_lanes() | watch.smallest.zero_lanes(),
            quiet: watch.removed.zero_lanes(),
        }
    }

    /// Singles do not clear their own triad here: those cells share a box, so the pass in the
    /// other direction does it.
    #[inline(always)]
    fn sweep_band<const STACK: bool>(&mut self, band: usize, watch: &mut Watch<L>) {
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
        watch.placeable = watch.placeable & (edges[0][0] | edges[0][1] | edges[0][2]);

        self.undecided[band + 3 * usize::from(STACK)] = three!(i => three!(j => {
            let locked = edges[i][j].without(edges[i][(j + 1) % 3] | edges[i][(j + 2) % 3]);
            // Three locked digits fill the triad.
            let allowed = edges[i][j].if_zero_else(locked.without_lowest().without_lowest(), locked);
            let hidden = locked.without(triads[i][j].1);
            for k in 0..3 {
                let old = cells[cell(i, j * 3 + k)];
                let new = (old & allowed).if_zero_else(old & hidden, old & hidden);
                cells[cell(i, j * 3 + k)] = new;
                if STACK {
                    watch.smallest = watch.smallest.min(new);
                    watch.removed = watch.removed | old.without(new);
                }
            }
            allowed.without(locked)
        }));
    }
}
