//! A jigsaw's layout: a grid of labels, one for each region, that stands beside the givens.

use itertools::Itertools;

use super::batch::{Batch, Record};
use super::source::Source;
use super::text::BLANKS;
use super::{ReadError, plain};

/// Each cell's region, by rows.
pub(super) type Regions = Vec<Vec<Option<u32>>>;

/// The lines of words that may stand between the givens and their layout.
const MOST_BETWEEN: usize = 8;

/// Pairs the layouts of an input with their givens.
#[derive(Default)]
pub(super) struct Layouts {
    /// If the input opens with a layout, each one holds for the puzzles after it. This is the latest.
    leading: Option<Regions>,
    /// Its line, until a puzzle has taken it.
    unused: Option<usize>,
    any_followed: bool,
}

impl Layouts {
    /// Gives a layout to the puzzle that it belongs to, or returns its error.
    pub fn add(&mut self, regions: Regions, line: usize, batch: &mut Batch, is_first: bool) -> Option<Record> {
        if is_first || self.leading.is_some() {
            self.leading = Some(regions);
            return self.unused.replace(line).map(|line| lone(line).into());
        }
        self.any_followed = true;
        let Some(slot) = batch.records.last_mut().and_then(Record::regions) else { return Some(lone(line).into()) };
        *slot = Some(regions);
        None
    }

    #[inline]
    pub fn give(&mut self, record: &mut Record) {
        if let Some(regions) = &self.leading
            && let Some(slot) = record.regions()
        {
            (*slot, self.unused) = (Some(regions.clone()), None);
        }
    }

    pub fn unused(&mut self) -> Option<ReadError> {
        self.unused.take().map(lone)
    }

    /// Whether a layout may come next. It waits for input only if one has come before, since a
    /// person or a program may be waiting for the answer.
    pub fn may_follow(&self, source: &mut Source) -> bool {
        if plain::start(source.upcoming()).is_some() {
            return false;
        }
        for at in 0..MOST_BETWEEN {
            match if self.any_followed { source.peek(at) } else { source.peek_at_hand(at) } {
                Some(line) if line.class.is_filler() => {}
                line => return line.is_some_and(|line| could_start(&line.text)),
            }
        }
        false
    }
}

fn lone(line: usize) -> ReadError {
    ReadError::new("this is the layout of a jigsaw's regions, with no givens beside it").on(line)
}

fn is_label(text: &str) -> bool {
    (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// In a puzzle only blanks have equal neighbours.
fn are_joined(a: &str, b: &str) -> bool {
    a == b && !["0", "x", "X", "NA", "nan", "NaN"].contains(&a)
}

/// The regions, if the cells of a square are a layout and not a puzzle. A layout with a slip in it
/// counts, so that it gets its error.
pub(super) fn regions<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Regions> {
    if !cells.clone().all(is_label) {
        return None;
    }
    let labels = cells.collect_vec();
    let side = labels.len().isqrt();
    let joined = |step: usize| labels.iter().zip(labels.iter().skip(step)).filter(|(a, b)| are_joined(a, b)).count();
    if side < 4 || side * side != labels.len() || 2 * (joined(1) + joined(side)) < (side - 1).pow(2) {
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
pub(super) fn could_start(line: &str) -> bool {
    if line.contains(BLANKS) {
        return false;
    }
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_joined = |labels: Vec<&str>| {
        4 * labels.iter().tuple_windows().filter(|(a, b)| are_joined(a, b)).count() >= labels.len().max(4)
    };
    is_joined(words.clone().take(256).collect()) || is_joined(words.flat_map(characters).take(256).collect())
}

pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
}
