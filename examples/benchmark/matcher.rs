//! The two matchers on the same random units, each from scratch.

use hallset::propagate::Matcher;
use hallset::{Digit, DigitSet, PermutationGraph};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{Result, race};

const UNITS: usize = 2000;

pub fn run(runs: u16) -> Result<()> {
    println!("| Side | Reference µs | Bit-parallel µs | Ratio |\n|---|---:|---:|---:|");
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for side in [9, 25, 64] {
        let units: Vec<_> = (0..UNITS).map(|_| unit(side, &mut rng)).collect();
        let mut results = [units.clone(), units.clone()];
        let mut matcher = Matcher::new(side.into());
        let times = race(2, runs, |contender| {
            for (unit, result) in units.iter().zip(&mut results[contender]) {
                if contender == 0 {
                    let pruned = PermutationGraph::from_sets(unit.iter().map(|set| set.iter())).prune();
                    *result = pruned.into_iter().flatten().map(DigitSet::from_iter).collect();
                } else {
                    result.copy_from_slice(unit);
                    matcher.prune(result).then_some(()).ok_or("a unit with an assignment was refuted")?;
                }
            }
            Ok(())
        })?;
        if results[0] != results[1] {
            return Err("the matchers disagree".into());
        }
        let [slow, fast] = [0, 1].map(|contender| times.seconds(contender) * 1e6 / UNITS as f64);
        println!("| {side} | {slow:.2} | {fast:.3} | {:.0} |", times.ratio(0, 1));
    }
    Ok(())
}

/// A hidden permutation, and for each cell up to four more candidates, as in the middle of a solve.
fn unit(side: Digit, rng: &mut Pcg64Mcg) -> Vec<DigitSet> {
    let mut digits: Vec<Digit> = (1..=side).collect();
    digits.shuffle(rng);
    let cell = |digit| (0..rng.random_range(0..5)).map(|_| rng.random_range(1..=side)).chain([digit]).collect();
    digits.into_iter().map(cell).collect()
}
