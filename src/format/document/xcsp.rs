//! XCSP3: one square array, `allDifferent` on its lines and other cells, and its givens.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use roxmltree::Node;

use crate::digit;
use crate::format::text::quote;
use crate::format::{Options, Parsed, ReadError};
use crate::model::{Alphabet, BoxShape, Digit, Extras, Grid, MAX_SIDE, Puzzle, Rule};

/// The times that the constraints may name each cell, on average.
const MOST_MENTIONS: usize = 80;

/// The array of variables, and what has been said of it so far.
#[derive(Default)]
struct LatinSquare<'a> {
    id: &'a str,
    side: usize,
    /// The lowest value.
    first: usize,
    givens: Vec<Digit>,
    /// Each set of cells that differ, sorted.
    units: BTreeSet<Vec<usize>>,
    mentions: usize,
}

pub(crate) fn parse(root: Node, options: &Options) -> Parsed<Puzzle> {
    let (arrays, constraints): (Vec<Node>, Vec<Node>) =
        parts(root).into_iter().partition(|node| name(*node) == "array");
    let [array] = arrays[..] else { return Err(error(root, "an XCSP3 grid has one array".into())) };
    let mut square = LatinSquare::new(array).ok_or_else(|| {
        let values = "range over as many values from 0 or 1 as it has rows";
        error(array, format!("the array must be square, with a side from 1 to {MAX_SIDE}, and {values}"))
    })?;
    for node in constraints {
        let mut children = node.children().filter(Node::is_element);
        let Some(template) = children.next().filter(|_| name(node) == "group") else {
            square.add(node, &[]).map_err(|cause| error(node, cause))?;
            continue;
        };
        for arguments in children {
            square.add(template, &words(arguments).collect_vec()).map_err(|cause| error(arguments, cause))?;
        }
    }
    let grid = square.grid(options).map_err(|cause| error(root, cause.cause))?;
    Ok(Puzzle::new(&grid, square.givens)?.with_alphabet(Alphabet::numbers(square.first, square.side))?)
}

/// The arrays and constraints, out of the elements that only gather them.
fn parts<'a, 'b>(root: Node<'a, 'b>) -> Vec<Node<'a, 'b>> {
    let (mut open, mut parts) = (vec![root], Vec::new());
    while let Some(node) = open.pop() {
        if node == root || ["variables", "constraints", "block"].contains(&name(node)) {
            open.extend(node.children().filter(Node::is_element).rev());
        } else {
            parts.push(node);
        }
    }
    parts
}

fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

fn words<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let texts = node.children().filter(Node::is_text).filter_map(|text| text.text());
    texts.flat_map(|text| text.split(|c: char| c.is_whitespace() || "(,)".contains(c))).filter(|word| !word.is_empty())
}

/// The words of an element, with a group's `arguments` in place of `%0`, `%1` and `%...`, which is the rest of them.
fn filled<'a>(node: Node<'a, '_>, arguments: &[&'a str]) -> Vec<&'a str> {
    let index = |word: &str| word.strip_prefix('%')?.parse::<usize>().ok().filter(|&index| index < arguments.len());
    let mut rest = &arguments[words(node).filter_map(index).max().map_or(0, |last| last + 1)..];
    let fill = |word: &'a str| match index(word) {
        None if word == "%..." => std::mem::take(&mut rest).to_vec(),
        index => vec![index.map_or(word, |index| arguments[index])],
    };
    words(node).flat_map(fill).collect()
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

impl<'a> LatinSquare<'a> {
    fn new(array: Node<'a, '_>) -> Option<Self> {
        let (rows, columns) = indices(array.attribute("size")?.trim())?;
        let side: usize = rows.parse().ok().filter(|side| rows == columns && (1..=MAX_SIDE).contains(side))?;
        let ranges: Vec<_> = words(array).map(range).collect::<Option<_>>()?;
        let (first, last) = (*ranges.first()?.start(), *ranges.last()?.end());
        let is_run =
            ranges.iter().tuple_windows().all(|(a, b)| !b.is_empty() && a.end().checked_add(1) == Some(*b.start()));
        let fits = first <= 1 && is_run && last.checked_sub(first) == Some(side - 1);
        let (id, givens) = (array.attribute("id")?, vec![0; side * side]);
        let square = LatinSquare { id, side, first, givens, ..LatinSquare::default() };
        (fits && array.attribute("startIndex").is_none()).then_some(square)
    }

    fn add(&mut self, node: Node<'a, '_>, arguments: &[&'a str]) -> Result<(), String> {
        let children = node.children().filter(Node::is_element).collect_vec();
        // The only child may be left out, and then the element holds its words.
        let text = |child: usize| filled(*children.get(child).unwrap_or(&node), arguments);
        self.mention(node.range().len() / 8 * usize::from(!arguments.is_empty()))?;
        if let Some(other) = node.attributes().find(|own| !["id", "class", "note"].contains(&own.name())) {
            return Err(format!("the XCSP3 attribute {} is not supported", quote(other.name())));
        }
        match (name(node), &children.iter().map(|&child| name(child)).collect_vec()[..]) {
            ("allDifferent", [] | ["list"]) => {
                let cells = self.cells(&text(0))?;
                self.units.insert(cells.into_iter().sorted().collect());
                Ok(())
            }
            ("allDifferent", ["matrix"]) if self.cells(&text(0))?.into_iter().eq(0..self.givens.len()) => {
                self.units.extend(self.lines());
                Ok(())
            }
            ("allDifferent", _) => {
                Err("only an allDifferent on a list, or on the matrix of the whole array, is supported".into())
            }
            ("instantiation", ["list", "values"]) => self.instantiate(&text(0), &text(1)),
            ("intension", [] | ["function"]) => match text(0)[..] {
                ["eq", a, b] if a.starts_with(self.id) && !b.starts_with(self.id) => self.instantiate(&[a], &[b]),
                ["eq", a, b] if b.starts_with(self.id) && !a.starts_with(self.id) => self.instantiate(&[b], &[a]),
                _ => Err("only an intension that gives a cell its value is supported".into()),
            },
            (other, _) => Err(format!("the XCSP3 element {} is not supported", quote(other))),
        }
    }

    fn mention(&mut self, cells: usize) -> Result<(), String> {
        self.mentions += cells;
        let is_within = self.mentions <= MOST_MENTIONS * self.givens.len();
        is_within.then_some(()).ok_or_else(|| format!("the constraints name each cell more than {MOST_MENTIONS} times"))
    }

    /// The cells of words such as `x[0][9..11]` and `x[][]`, each in reading order.
    fn cells(&mut self, words: &[&str]) -> Result<Vec<usize>, String> {
        let (side, mut cells) = (self.side, Vec::new());
        let index =
            |text: &str| if text.is_empty() { Some(0..=side - 1) } else { range(text).filter(|own| *own.end() < side) };
        for word in words {
            let block = word.strip_prefix(self.id).and_then(indices);
            let block = block.and_then(|(rows, columns)| index(rows).zip(index(columns)));
            let (rows, columns) = block.ok_or_else(|| format!("{} is not a cell of the array", quote(word)))?;
            self.mention(rows.clone().count() * columns.clone().count())?;
            cells.extend(iproduct!(rows, columns).map(|(row, column)| row * side + column));
        }
        Ok(cells)
    }

    fn instantiate(&mut self, list: &[&str], values: &[&str]) -> Result<(), String> {
        // `5x3` is three fives.
        let mut values = values.iter().flat_map(|&word| {
            let (value, times) =
                word.split_once('x').and_then(|(value, times)| Some((value, times.parse().ok()?))).unwrap_or((word, 1));
            std::iter::repeat_n(value, times)
        });
        for cell in self.cells(list)? {
            let value = values.next().ok_or("the instantiation has more cells than values")?;
            let number = value.parse::<usize>().ok().and_then(|value| value.checked_sub(self.first));
            let digit = number.filter(|&number| number < self.side).map(digit::at);
            let digit = digit.ok_or_else(|| format!("{} is not a value of the array", quote(value)))?;
            if std::mem::replace(&mut self.givens[cell], digit) != 0 {
                return Err(format!("{}[{}][{}] is instantiated twice", self.id, cell / self.side, cell % self.side));
            }
        }
        values.next().map_or(Ok(()), |_| Err("the instantiation has more values than cells".into()))
    }

    /// The blocks of one shape that tile the square.
    fn tiles(&self, BoxShape { rows, columns }: BoxShape) -> impl Iterator<Item = Vec<usize>> + use<> {
        let side = self.side;
        iproduct!((0..side).step_by(rows), (0..side).step_by(columns)).map(move |(top, left)| {
            iproduct!(top..top + rows, left..left + columns).map(|(row, column)| row * side + column).collect()
        })
    }

    fn lines(&self) -> impl Iterator<Item = Vec<usize>> + use<> {
        self.tiles(BoxShape { rows: 1, columns: self.side }).chain(self.tiles(BoxShape { rows: self.side, columns: 1 }))
    }

    /// Units that are the lines, or boxes of some shape, are read as such. The rest are extra units.
    fn grid(&mut self, options: &Options) -> Parsed<Grid> {
        if !self.lines().all(|line| self.units.contains(&line)) {
            return Err("the instance must have an allDifferent on every row and column".into());
        }
        let mut shapes = BoxShape::all(self.side).filter(|shape| shape.rows > 1 && shape.columns > 1);
        let boxes = shapes.find(|&shape| self.tiles(shape).all(|tile| self.units.contains(&tile)));
        for known in self.lines().chain(boxes.map(|shape| self.tiles(shape)).into_iter().flatten()) {
            self.units.remove(&known);
        }
        let places = |cells: &Vec<usize>| cells.iter().map(|cell| (cell / self.side, cell % self.side)).collect();
        let extras = Extras { units: self.units.iter().map(places).collect(), ..Extras::default() };
        let rules: &[Rule] = if boxes.is_none() { &[Rule::Latin] } else { &[] };
        Ok(options.with_boxes(boxes)?.variant(self.side, rules, extras)?)
    }
}

/// An error on the line of `node`.
pub(crate) fn error(node: Node, cause: String) -> ReadError {
    ReadError::new(cause).on(node.document().text_pos_at(node.range().start).row as usize)
}
