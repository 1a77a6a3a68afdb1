//! A rule from outside the crate: test it for soundness, compare it, and search with it.

use std::sync::Arc;

use hallset::compare::{Comparer, Summary, test_soundness};
use hallset::model::Layout;
use hallset::step::Candidate;
use hallset::{DigitSet, Scheme, Search, Strategy, render};

/// Two cells of a unit with the same `digits` candidates take those from the rest of it. That is
/// right for two digits, and wrong for three.
struct Twins {
    digits: usize,
}

impl Strategy for Twins {
    fn name(&self) -> &str {
        "twins"
    }

    fn deduce(&self, layout: &Layout, candidates: &[DigitSet]) -> Vec<Candidate> {
        let mut removals = Vec::new();
        for unit in layout.units() {
            for set in unit.cells.iter().map(|&cell| candidates[cell]).filter(|set| set.len() == self.digits) {
                let (twins, others): (Vec<usize>, _) = unit.cells.iter().partition(|&&cell| candidates[cell] == set);
                if twins.len() == 2 {
                    removals.extend(
                        others.into_iter().flat_map(|cell| set.iter().map(move |digit| Candidate { cell, digit })),
                    );
                }
            }
        }
        removals
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("with two digits it is sound: {}", test_soundness(&Twins { digits: 2 }, 500, 0).is_ok());
    if let Err(found) = test_soundness(&Twins { digits: 3 }, 500, 0) {
        let mut grid = String::new();
        render::Cells::Candidates(found.position.marks().unwrap_or_default()).write(
            &found.position,
            render::Look::Rows,
            &mut grid,
        );
        let cell = found.position.layout().cell_name(found.removed.cell);
        println!(
            "with three it removes {} from {cell} here:\n{grid}\nbut {} is a solution\n",
            found.removed.digit, found.solution
        );
    }

    let own = Scheme::with_strategies("singles+twins", &[Arc::new(Twins { digits: 2 })])?;
    let comparer = Comparer {
        search: Some(Search::default()),
        ..Comparer::new(vec!["singles".parse()?, own, "matching".parse()?])
    };
    let puzzle = hallset::parse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")?;
    let mut summary = Summary::new(&comparer);
    summary.add(1, &puzzle, None, &comparer.measure(&puzzle)?);
    print!("{}", render::report::text(&summary));
    Ok(())
}
