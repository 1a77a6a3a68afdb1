//! Simple colouring: the places of one digit that pairs join, in two colours of which one is true.

use itertools::Itertools;

use super::{Collector, Flow, Position};
use crate::bits::Mask;
use crate::step::{Candidate, Link, Witness};

pub(super) fn find<M: Mask>(position: &Position<M>, found: &mut Collector) -> Flow {
    let layout = position.layout();
    let colour_of = |colours: &[Vec<Candidate>; 2], end| colours.iter().position(|colour| colour.contains(&end));
    for digit in position.all_digits().filter(|&digit| position.digit_is_new(digit)) {
        found.spend(layout.cells())?;
        let mut pairs = position.listed_unit_links(digit, false);
        while let Some(first) = pairs.first() {
            let mut colours = [first.from.clone(), Vec::new()];
            let mut links = Vec::new();
            let ends = |pair: &Link| [pair.from[0], pair.to[0]];
            let touches = |colours: &_, pair: &Link| ends(pair).iter().any(|&end| colour_of(colours, end).is_some());
            while let Some(at) = pairs.iter().position(|pair| touches(&colours, pair)) {
                found.spend(pairs.len() * (links.len() + 1))?;
                let pair = pairs.remove(at);
                let (new, colour) = match ends(&pair).map(|end| (end, colour_of(&colours, end))) {
                    [(new, None), (_, Some(other))] | [(_, Some(other)), (new, None)] => (new, 1 - other),
                    _ => continue,
                };
                colours[colour].push(new);
                links.push(pair.sets[0]);
            }
            // One pair alone is only a locked candidate.
            if links.len() < 2 {
                continue;
            }
            found.spend(layout.cells() * links.len())?;
            let sees = |cell: usize, colour: &[Candidate]| colour.iter().any(|member| layout.sees(member.cell, cell));
            let witness = || Witness::Colouring { links: links.clone(), colours: colours.clone() };
            for colour in colours.iter().filter(|colour| colour.iter().any(|member| sees(member.cell, colour))) {
                found.eliminate(colour.clone(), witness)?;
            }
            let mut others = position.holders(&(0..layout.cells()).collect_vec(), digit);
            let sees_both = |cell: usize| colours.iter().all(|colour| sees(cell, colour));
            others.retain(|&other| colour_of(&colours, other).is_none() && sees_both(other.cell));
            found.eliminate(others, witness)?;
        }
    }
    Ok(())
}
