//! Checks any propagator and its reasons against brute force, and any lowering against its clue.
//!
//! Every kind of clue is drawn at random, so a new one is tested without a change here.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use strum::VariantArray;

use super::{AllDifferent, Context, Premise, Propagator, Propagators, Pruning, UnitGraph};
use crate::bits::{Mask, with_mask};
use crate::digit;
use crate::model::clue::Sketch;
use crate::model::primitive::{Primitive, Source};
use crate::model::{Cage, Clue, ClueKind, Digit, DigitSet, Extras, Grid, Layout, Rule};

/// Keeps each removal with its reason.
#[derive(Default)]
struct Log<M> {
    before: Vec<M>,
    after: Vec<M>,
    /// Whether a propagator sees its own removals. Contexts differ in that.
    is_immediate: bool,
    reason: Vec<Premise<M>>,
    removals: Vec<(Premise<M>, Vec<Premise<M>>)>,
}

impl<M: Mask> Context<M> for Log<M> {
    fn candidates(&self) -> &[M] {
        if self.is_immediate { &self.after } else { &self.before }
    }

    fn because(&mut self, reason: impl FnOnce(&[M], &mut Vec<Premise<M>>)) {
        let mut premises = Vec::new();
        reason(self.candidates(), &mut premises);
        assert!(premises.iter().all(|&(cell, digits)| !self.candidates()[cell].meets(!digits)), "a premise is false");
        self.reason = premises;
    }

    fn remove(&mut self, cell: usize, digits: M) {
        self.after[cell] &= !digits;
        self.removals.push(((cell, digits), self.reason.clone()));
    }
}

/// A constraint as its cells and its meaning. Cells that share a unit also differ.
struct Oracle<'a> {
    layout: &'a Layout,
    cells: Vec<usize>,
    holds: &'a dyn Fn(&[Digit]) -> bool,
}

impl Oracle<'_> {
    /// Whether it can hold together with all of `premises`.
    fn allows<M: Mask>(&self, premises: impl Iterator<Item = Premise<M>>) -> bool {
        let mut domains = vec![M::below(self.layout.digits()); self.layout.cells()];
        let cited = premises.inspect(|&(cell, digits)| domains[cell] &= digits).map(|(cell, _)| cell).collect_vec();
        let cells = cited.iter().chain(&self.cells).copied().unique().sorted_by_key(|&cell| domains[cell].count());
        self.extend(&cells.collect_vec(), 0, &domains, &mut vec![0; domains.len()])
    }

    fn extend<M: Mask>(&self, cells: &[usize], chosen: usize, domains: &[M], digits: &mut [Digit]) -> bool {
        let Some(&cell) = cells.get(chosen) else { return (self.holds)(digits) };
        domains[cell].digits().any(|digit| {
            digits[cell] = digit;
            !cells[..chosen].iter().any(|&other| digits[other] == digit && self.layout.sees(cell, other))
                && self.extend(cells, chosen + 1, domains, digits)
        })
    }

    /// Runs a propagator on `candidates`. Returns its number of removals, and whether it failed.
    fn check<M: Mask>(
        &self,
        candidates: &[M],
        is_immediate: bool,
        run: impl FnOnce(&mut Log<M>) -> Pruning,
    ) -> [usize; 2] {
        let mut log = Log { before: candidates.to_vec(), after: candidates.to_vec(), is_immediate, ..Log::default() };
        let pruning = run(&mut log);
        for &((cell, digits), ref reason) in &log.removals {
            let is_implied = !self.allows(reason.iter().copied().chain([(cell, digits)]));
            assert!(is_implied, "a reason does not imply its removal");
        }
        assert!(pruning.holds || !self.allows(log.reason.iter().copied()), "a reason does not imply the failure");
        let own = || self.cells.iter().map(|&cell| (cell, log.after[cell]));
        if pruning.holds && (pruning.is_exact || self.cells.iter().all(|&cell| !candidates[cell].has_several())) {
            let mut left = own().flat_map(|(cell, digits)| digits.digits().map(move |digit| (cell, M::digit(digit))));
            let has_support = self.allows(own()) && left.all(|one| self.allows(own().chain([one])));
            assert!(has_support, "a candidate has no support");
        }
        [log.removals.len(), usize::from(!pruning.holds)]
    }
}

/// Cages that tile two rows, which gives innies and outies, and a clue of each kind. Their digits are among `pool`.
fn grid(side: usize, pool: &[Digit], rng: &mut Pcg64Mcg) -> Grid {
    let mut places = (0..side.min(9)).flat_map(|column| [(0, column), (1, column)]).peekable();
    let mut extras = Extras::default();
    while places.peek().is_some() {
        let cells = places.by_ref().take(rng.random_range(1..=4)).collect_vec();
        let sum = pool.sample(rng, cells.len()).map(|&digit| u32::from(digit)).sum();
        extras.cages.push(Cage { cells, sum: Some(sum) });
    }
    let grid = Grid::with_extras(side, None, if side > 9 { &[Rule::Latin] } else { &[] }, extras).unwrap();
    let (digits, taken) = ((0..grid.cells()).map(|_| *pool.choose(rng).unwrap()).collect_vec(), Default::default());
    let clues = ClueKind::VARIANTS.iter().filter_map(|kind| {
        let mut sketch = |_| {
            let stretch = rng.random();
            kind.sketch(&mut Sketch { board: &grid, digits: &digits, rng, stretch, taken: &taken, wanted: Vec::new() })
        };
        let fits = |clue: &Clue| clue.definition().cells().len() <= 9 && grid.obeys(clue, &digits).is_ok();
        (0..50).filter_map(&mut sketch).find(fits)
    });
    grid.clone().with_clues(clues.collect_vec()).unwrap()
}

/// A few digits of `pool` for some cells, such that singles have nothing to do among those.
fn candidates<M: Mask>(layout: &Layout, cells: &[usize], pool: &[Digit], rng: &mut Pcg64Mcg) -> Vec<M> {
    let mut candidates = vec![M::below(layout.digits()); layout.cells()];
    loop {
        for &cell in cells {
            let size = rng.random_range(1..=4);
            candidates[cell] = pool.sample(rng, size).fold(M::EMPTY, |set, &digit| set | M::digit(digit));
        }
        let is_single = |(&a, &b): (&usize, &usize)| {
            !candidates[a].has_several() && candidates[a].meets(candidates[b]) && layout.sees(a, b)
        };
        if !cells.iter().cartesian_product(cells).any(is_single) {
            return candidates;
        }
    }
}

/// Small grids, and the sides at which masks change their width.
fn cases() -> impl Iterator<Item = (Grid, Vec<Digit>, Pcg64Mcg)> {
    [4, 6, 9].repeat(40).into_iter().chain([12, 32, 33, 64, 65, 128, 129]).zip(0..).map(|(side, seed)| {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let pool = digit::all(side - 1).sample(&mut rng, 8).into_iter().chain([digit::at(side - 1)]).collect_vec();
        (grid(side, &pool, &mut rng), pool, rng)
    })
}

/// For each kind of primitive, and for units, the removals and the failures that were seen.
type Seen = HashMap<Option<Discriminant<Primitive>>, [usize; 2]>;

fn check_all<M: Mask>(layout: &Layout, pool: &[Digit], rng: &mut Pcg64Mcg, seen: &mut Seen) {
    let mut note = |kind, [removals, failures]: [usize; 2]| {
        let counts = seen.entry(kind).or_default();
        *counts = [counts[0] + removals, counts[1] + failures];
    };
    let (mut propagators, mut matcher) = (Propagators::<M>::new(layout.digits()), AllDifferent::<M>::new());
    let short = layout.primitives().iter().filter(|(primitive, _)| primitive.cells().count() <= 6);
    for ((primitive, _), round) in short.cartesian_product(0..4) {
        let holds = &|digits: &[Digit]| primitive.holds(|cell| digits[cell]);
        let oracle = Oracle { layout, cells: primitive.cells().collect(), holds };
        let counts = oracle.check(&candidates(layout, &oracle.cells, pool, rng), round % 2 == 0, |log| {
            let pruning = propagators.prune(primitive, log);
            pruning.holds.then(|| propagators.point(primitive, layout, log));
            pruning
        });
        note(Some(discriminant(primitive)), counts);
    }
    let (cells, mates) = (&layout.units()[0].cells[..layout.digits().min(6)], &mut [0; 6]);
    for round in 0..40 {
        let graph = UnitGraph { cells, mates: &mut mates[..cells.len()], is_full: false };
        let candidates = candidates(layout, cells, &pool[pool.len().saturating_sub(6)..], rng);
        let oracle = Oracle { layout, cells: cells.into(), holds: &|_| true };
        note(None, oracle.check(&candidates, round % 2 == 0, |log| matcher.prune(graph, log)));
    }
}

#[test]
fn every_propagator_keeps_what_has_support_and_gives_true_reasons() {
    let mut seen = Seen::new();
    for (grid, pool, mut rng) in cases() {
        with_mask!(grid.side(), M => check_all::<M>(&grid.layout(), &pool, &mut rng, &mut seen));
    }
    assert!(seen.len() >= 4 && seen.values().flatten().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn every_condition_compiles_to_what_it_says() {
    let mut verdicts = HashMap::new();
    for (grid, pool, mut rng) in cases().filter(|(grid, ..)| grid.side() < 64) {
        let layout = grid.layout();
        for (index, (clue, condition)) in layout.conditions().iter().enumerate() {
            let is_own = |(_, source): &&(Primitive, Source)| match source {
                Source::Presolve => false,
                Source::Condition(own) => *own == index,
                Source::Sum(sum) => sum.is_cage() && layout.units()[sum.cages[0]].clue == Some(*clue),
            };
            let (own, cells) = (layout.primitives().iter().filter(is_own).collect_vec(), condition.cells());
            let mut digits = vec![0; layout.cells()];
            for _ in 0..100 {
                for (at, &cell) in cells.iter().enumerate() {
                    let is_free = |digit: &&Digit| {
                        !cells[..at].iter().any(|&other| digits[other] == **digit && layout.sees(cell, other))
                    };
                    digits[cell] = *pool.iter().filter(is_free).choose(&mut rng).unwrap_or(&0);
                }
                if cells.iter().any(|&cell| digits[cell] == 0) {
                    continue;
                }
                let holds = condition.holds(|cell| digits[cell]);
                let primitives_hold = own.iter().all(|(primitive, _)| primitive.holds(|cell| digits[cell]));
                assert_eq!(primitives_hold, holds, "{condition:?}");
                assert_eq!(condition.may_hold(|cell| [digits[cell]].into()), holds, "{condition:?}");
                assert!(!holds || condition.may_hold(|cell| DigitSet::from([digits[cell], pool[cell % pool.len()]])));
                *verdicts.entry((grid.clues().get(*clue).map(|clue| clue.kind()), holds)).or_insert(0) += 1;
            }
        }
    }
    assert_eq!(verdicts.len(), 2 * ClueKind::VARIANTS.len() + 2, "{verdicts:?}");
    assert!(verdicts.values().all(|&count| count > 20), "{verdicts:?}");
}
