//! A jigsaw's layout: a grid of labels, one for each region, that stands beside the givens.

use itertools::Itertools;

use super::{BLANKS, characters};

/// Each cell's region, by rows.
pub(crate) type Regions = Vec<Vec<Option<u32>>>;

fn is_label(text: &str) -> bool {
    (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// In a puzzle only blanks have equal neighbours.
fn are_joined(a: &str, b: &str) -> bool {
    a == b && !["0", "x", "X"].contains(&a)
}

/// The regions, if the cells of a square are a layout and not a puzzle. A layout with a slip in it
/// counts, so that it gets its error.
pub(crate) fn regions<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Regions> {
    if !cells.clone().all(is_label) {
        return None;
    }
    let labels = cells.collect_vec();
    let side = labels.len().isqrt();
    let joined = |step: usize| labels.iter().zip(labels.iter().skip(step)).filter(|(a, b)| are_joined(a, b)).count();
    // Longer labels are numbers. In a small grid they would be pencil marks.
    let fits = |label: &&str| label.len() == 1 || label.parse().is_ok_and(|number| (10..=side).contains(&number));
    let is_square = side >= 4 && side * side == labels.len();
    if !is_square || 4 * (joined(1) + joined(side)) < 3 * (side - 1).pow(2) || !labels.iter().all(fits) {
        return None;
    }
    let names = labels.iter().copied().unique().collect_vec();
    // A symbol that fills much of the grid is a blank, however unusual.
    let is_region = |name: &&str| labels.iter().filter(|&label| label == name).count() <= 2 * side;
    if !(side - 1..=2 * side).contains(&names.len()) || !names.iter().all(is_region) {
        return None;
    }
    let numbers: Option<Vec<u32>> = names.iter().map(|name| name.parse().ok()).collect();
    let numbers = numbers.unwrap_or_else(|| (1..=names.len() as u32).collect());
    let region = |label: &&str| names.iter().position(|name| name == label).map(|at| numbers[at]);
    Some(labels.chunks(side).map(|row| row.iter().map(region).collect()).collect())
}

/// Whether a line could be a layout, or its first row: it has no blank, and many equal neighbours.
pub(crate) fn could_start(line: &str) -> bool {
    if line.contains(BLANKS) {
        return false;
    }
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_joined = |labels: Vec<&str>| {
        4 * labels.iter().tuple_windows().filter(|(a, b)| are_joined(a, b)).count() >= labels.len().max(4)
    };
    is_joined(words.clone().take(256).collect()) || is_joined(words.flat_map(characters).take(256).collect())
}
