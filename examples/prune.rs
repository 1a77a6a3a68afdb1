//! Prunes one alldifferent constraint, and shows the Hall sets behind the removals.

use hallset::{HallSet, PermutationGraph, render};

fn main() {
    let shifts = PermutationGraph::new([
        ("the cook", vec!["early", "late"]),
        ("the porter", vec!["early", "late"]),
        ("the guard", vec!["early", "night", "weekend"]),
        ("the nurse", vec!["late", "night"]),
    ]);
    let in_words = |set: &HallSet| render::hall_set(&shifts, set, |cell| cell.to_string());
    match shifts.prune() {
        Ok(kept) => shifts.cells().iter().zip(kept).for_each(|(cell, values)| println!("{cell}: {values:?}")),
        Err(violator) => println!("impossible: {}", in_words(&violator)),
    }
    for set in shifts.hall_sets() {
        println!("{:?}: {}", set.kind, in_words(&set));
    }
}
