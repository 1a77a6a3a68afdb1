//! A jigsaw's layout: a grid of labels, one for each region, that stands beside the givens.

use itertools::Itertools;

use super::batch::{Batch, Record};
use super::class::Class;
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
    /// A layout that stood before its givens.
    leading: Option<Regions>,
    /// Its line, until a puzzle has taken it.
    unused: Option<usize>,
    /// If the input opens with a layout, each one holds for all the puzzles up to the next.
    all_lead: bool,
    any_followed: bool,
    /// Whether a blank line has come since the last puzzle.
    is_apart: bool,
}

impl Layouts {
    /// Gives a layout to the puzzle that it belongs to. That is the one before it, unless it stands nearer to the next.
    pub fn add(
        &mut self,
        regions: Regions,
        line: usize,
        batch: &mut Batch,
        is_first: bool,
        is_followed: bool,
    ) -> Option<ReadError> {
        self.all_lead |= is_first;
        if self.all_lead || (self.is_apart && is_followed) {
            self.leading = Some(regions);
            return self.unused.replace(line).map(lone);
        }
        self.any_followed = true;
        let Some(slot) = batch.records.last_mut().and_then(Record::regions) else { return Some(lone(line)) };
        *slot = Some(regions);
        None
    }

    pub fn note_filler(&mut self, class: Class) {
        self.is_apart |= class == Class::Gap;
    }

    #[inline]
    pub fn give(&mut self, record: &mut Record) {
        self.is_apart = false;
        if self.leading.is_some()
            && let Some(slot) = record.regions()
        {
            (*slot, self.unused) = (if self.all_lead { self.leading.clone() } else { self.leading.take() }, None);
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
                Some(line) if line.class.is_filler() && !could_start(&line.text) => {}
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
    a == b && !["0", "x", "X"].contains(&a)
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
    // Longer labels are numbers. In a small grid they would be pencil marks.
    let fits = |label: &&str| label.len() == 1 || label.parse().is_ok_and(|number| (10..=side).contains(&number));
    if side < 4
        || side * side != labels.len()
        || 4 * (joined(1) + joined(side)) < 3 * (side - 1).pow(2)
        || !labels.iter().all(fits)
    {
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
