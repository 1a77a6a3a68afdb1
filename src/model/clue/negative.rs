//! The rules that forbid something of every two cells that share a side, unless a clue stands between them.

use std::collections::HashSet;

use super::list::{Clue, Ratio};
use super::prelude::*;
use crate::model::Rule;

/// The ratios that `all-ratios` forbids.
fn ratios(clues: &[Clue]) -> Vec<u32> {
    let dots = clues.iter().filter_map(|clue| if let Clue::Ratio(dot) = clue { Some(dot) } else { None });
    let used = dots.map(|dot| dot.value.unwrap_or(Ratio::USUAL));
    used.sorted_unstable().dedup().pad_using(1, |_| Ratio::USUAL).collect()
}

/// What a rule asks of two cells, as words that follow their names. `None` if it is no such rule.
pub(crate) fn claim(rule: Rule, clues: &[Clue]) -> Option<String> {
    Some(match rule {
        Rule::Nonconsecutive => "not to be consecutive".into(),
        Rule::AllRatios => format!("not to be in the ratio 1:{}", ratios(clues).iter().join(" or 1:")),
        Rule::AllXv => "not to add up to 5 or 10".into(),
        _ => return None,
    })
}

pub(crate) fn state(rule: Rule, clues: &[Clue], it: &mut Statement) -> Stated {
    let no_ratio = |a, b, [times, _]: [i64; 2]| a != times * b && b != times * a;
    let relations = match rule {
        Rule::Nonconsecutive => vec![Relation(|a, b, _| (a - b).abs() != 1, [0; 2])],
        // A ratio past the last digit forbids nothing.
        Rule::AllRatios => {
            let possible = ratios(clues).into_iter().filter(|&times| times as usize <= it.side());
            possible.map(|times| Relation(no_ratio, [times.into(), 0])).collect()
        }
        Rule::AllXv => vec![Relation(|a, b, _| a + b != 5 && a + b != 10, [0; 2])],
        _ => return Ok(()),
    };
    let excuses = |clue: &&Clue| match rule {
        Rule::AllXv => matches!(clue, Clue::Xv(_)),
        _ => matches!(clue, Clue::Difference(_) | Clue::Ratio(_)),
    };
    let marked = clues.iter().filter(excuses).flat_map(|clue| clue.definition().cells().windows(2));
    let marked: HashSet<_> = marked.map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]).collect();
    let (board, (rows, columns)) = (it.board, it.board.size());
    for (place, step) in (0..rows).cartesian_product(0..columns).cartesian_product([(0, 1), (1, 0)]) {
        let pair = board.cell_at(place).and(board.beside(place, step)).map(|other| [place, other]);
        if let Some(pair) = pair.filter(|pair| !marked.contains(pair)) {
            it.pairs(relations.iter().map(|&relation| (pair, relation)))?;
        }
    }
    Ok(())
}
