//! An XCSP3 Latin square: one array, a matrix `allDifferent` on it, and instantiations.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use roxmltree::Node;

use super::text::quote;
use super::xml::error;
use super::{Options, ReadError};
use crate::model::{Alphabet, Digit, Grid, Puzzle, Rule};

/// The array of variables.
struct Square<'a> {
    id: &'a str,
    side: usize,
    /// The lowest value.
    first: usize,
}

pub(super) fn parse(root: Node, options: &Options) -> Result<Puzzle, ReadError> {
    // Blocks only group constraints.
    let is_leaf = |node: &Node| node.is_element() && !["variables", "constraints", "block"].contains(&name(*node));
    let parts = root
        .descendants()
        .skip(1)
        .filter(|node| is_leaf(node) && !node.ancestors().skip(1).any(|a| a != root && is_leaf(&a)));
    let (arrays, constraints): (Vec<Node>, Vec<Node>) = parts.partition(|node| name(*node) == "array");
    if let Some(&node) = constraints.iter().find(|node| !["allDifferent", "instantiation"].contains(&name(**node))) {
        return Err(error(node, format!("the XCSP3 element {} is not supported", quote(name(node)))));
    }
    let [array] = arrays[..] else { return Err(error(root, "an XCSP3 Latin square has one array".into())) };
    let square = Square::new(array).ok_or_else(|| {
        error(array, "the array must be square, and range over as many values from 0 or 1 as it has rows".into())
    })?;
    let grid = Grid::new(square.side, options.boxes, &[&options.rules[..], &[Rule::Latin]].concat());
    let grid = grid.map_err(|cause| error(array, cause.0))?;

    let mut givens = vec![0; square.side * square.side];
    for &node in &constraints {
        let result = match name(node) {
            "instantiation" => square.instantiate(node, &mut givens),
            _ if square.is_whole_matrix(node) => Ok(()),
            _ => Err("only an allDifferent on the matrix of the whole array is supported".into()),
        };
        result.map_err(|cause| error(node, cause))?;
    }
    if !constraints.iter().any(|&node| name(node) == "allDifferent") {
        return Err(error(root, "the instance has no allDifferent".into()));
    }
    Ok(Puzzle::new(&grid, givens)?.with_alphabet(Alphabet::numbers(square.first as u16, square.side))?)
}

fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn words<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    node.children().filter(Node::is_text).filter_map(|text| text.text()).flat_map(str::split_whitespace)
}

/// `3` or `3..5`.
fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    Some(low.parse().ok()?..=high.parse().ok()?)
}

/// The two indices of `[a][b]`.
fn indices(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('[')?.strip_suffix(']')?.split_once("][")
}

impl<'a> Square<'a> {
    fn new(array: Node<'a, '_>) -> Option<Self> {
        let (rows, columns) = indices(array.attribute("size")?.trim())?;
        let side: usize = rows.parse().ok().filter(|_| rows == columns)?;
        let ranges: Vec<_> = words(array).map(range).collect::<Option<_>>()?;
        let (first, last) = (*ranges.first()?.start(), *ranges.last()?.end());
        let is_run =
            ranges.iter().tuple_windows().all(|(a, b)| !b.is_empty() && a.end().checked_add(1) == Some(*b.start()));
        let fits = first <= 1 && is_run && last.checked_sub(first) == side.checked_sub(1);
        (fits && array.attribute("startIndex").is_none()).then_some(Square { id: array.attribute("id")?, side, first })
    }

    /// The cells of `x[0][9..11]` or `x[][]`, in reading order.
    fn cells(&self, text: &str) -> Option<impl Iterator<Item = usize> + use<>> {
        let side = self.side;
        let index =
            |text: &str| if text.is_empty() { Some(0..=side - 1) } else { range(text).filter(|own| *own.end() < side) };
        let (rows, columns) = indices(text.strip_prefix(self.id)?)?;
        Some(iproduct!(index(rows)?, index(columns)?).map(move |(row, column)| row * side + column))
    }

    fn is_whole_matrix(&self, node: Node) -> bool {
        let matrix = node.children().filter(Node::is_element).exactly_one().ok().filter(|&only| name(only) == "matrix");
        let cells = matrix.and_then(|matrix| self.cells(words(matrix).exactly_one().ok()?));
        let is_reified = node.attributes().any(|attribute| !["id", "class", "note"].contains(&attribute.name()));
        !is_reified && cells.is_some_and(|cells| cells.count() == self.side * self.side)
    }

    fn instantiate(&self, node: Node, givens: &mut [Digit]) -> Result<(), String> {
        let part = |tag: &'static str| node.children().filter(move |child| child.has_tag_name(tag)).flat_map(words);
        // `5x3` is three fives.
        let mut values = part("values").flat_map(|word| {
            let (value, times) =
                word.split_once('x').and_then(|(value, times)| Some((value, times.parse().ok()?))).unwrap_or((word, 1));
            std::iter::repeat_n(value, times)
        });
        for word in part("list") {
            for cell in self.cells(word).ok_or_else(|| format!("{} is not a cell of the array", quote(word)))? {
                let value = values.next().ok_or("the instantiation has more cells than values")?;
                let digit = value.parse::<usize>().ok().and_then(|value| value.checked_sub(self.first));
                let digit = digit.filter(|&digit| digit < self.side);
                let digit = digit.ok_or_else(|| format!("{} is not a value of the array", quote(value)))?;
                if std::mem::replace(&mut givens[cell], digit as Digit + 1) != 0 {
                    return Err(format!("a cell of {} is instantiated twice", quote(word)));
                }
            }
        }
        values.next().map_or(Ok(()), |_| Err("the instantiation has more values than cells".into()))
    }
}
