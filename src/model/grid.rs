//! Square grids, and how their rules are lowered to units and views.

use std::cell::RefCell;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::layout::Origin;
use super::{Layout, MAX_SIDE, ModelError, Unit, UnitKind, View, ViewKind, refuse};

/// The size of a box. It parses from `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxShape {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
}

impl BoxShape {
    /// The squarest shape that is at least as wide as tall; `None` for a prime side.
    pub fn for_side(side: usize) -> Option<Self> {
        let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows))?;
        (rows > 1 || side == 1).then_some(BoxShape { rows, columns: side / rows })
    }
}

impl FromStr for BoxShape {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        match text.split(['x', 'X', '×']).map(|n| n.trim().parse()).collect_tuple() {
            Some((Ok(rows @ 1..=MAX_SIDE), Ok(columns @ 1..=MAX_SIDE))) => Ok(BoxShape { rows, columns }),
            _ => refuse!("{text:?} is not a box shape such as 2x3"),
        }
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// A change to the classic rules. It parses from and displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// `latin`: there are no boxes.
    Latin,
    /// `diagonal`: both long diagonals are units.
    Diagonal,
    /// `windoku`: box-sized windows, one cell apart and one from the edge, are units.
    Windoku,
    /// `disjoint-groups`: the cells at one position of every box are a unit.
    DisjointGroups,
    /// `anti-knight`: cells a knight's move apart differ.
    AntiKnight,
    /// `anti-king`: cells that touch differ.
    AntiKing,
}

const RULE_NAMES: [(Rule, &str); 6] = [
    (Rule::Latin, "latin"),
    (Rule::Diagonal, "diagonal"),
    (Rule::Windoku, "windoku"),
    (Rule::DisjointGroups, "disjoint-groups"),
    (Rule::AntiKnight, "anti-knight"),
    (Rule::AntiKing, "anti-king"),
];

impl FromStr for Rule {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        match RULE_NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim())) {
            Some(&(rule, _)) => Ok(rule),
            None => refuse!("unknown rule {text:?}; the rules are {}", RULE_NAMES.map(|(_, name)| name).join(", ")),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(RULE_NAMES[*self as usize].1)
    }
}

/// The geometry of a square puzzle: its side, its boxes and its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    side: usize,
    boxes: Option<BoxShape>,
    rules: Vec<Rule>,
}

impl Grid {
    /// A classic Sudoku with the default boxes.
    pub fn classic(side: usize) -> Result<Self, ModelError> {
        Self::new(side, None, &[])
    }

    /// A grid with these boxes, or else the default ones unless the rules say `latin`.
    pub fn new(side: usize, boxes: Option<BoxShape>, rules: &[Rule]) -> Result<Self, ModelError> {
        if !(1..=MAX_SIDE).contains(&side) {
            refuse!("the side is {side}; it must be from 1 to {MAX_SIDE}");
        }
        let boxes = match (boxes, rules.contains(&Rule::Latin)) {
            (None, true) => None,
            (Some(_), true) => refuse!("a Latin square has no boxes"),
            (Some(shape), false) if shape.rows.checked_mul(shape.columns) == Some(side) => Some(shape),
            (Some(shape), false) => refuse!("{shape} boxes do not fit a side of {side}"),
            (None, false) => match BoxShape::for_side(side) {
                None => refuse!("a side of {side} has no boxes; for a Latin square use --rules latin"),
                shape => shape,
            },
        };
        if rules.contains(&Rule::DisjointGroups) && boxes.is_none() {
            refuse!("the rule disjoint-groups needs boxes");
        }
        if rules.contains(&Rule::Windoku) && boxes.is_none_or(|shape| shape.rows != shape.columns) {
            refuse!("the rule windoku needs square boxes");
        }
        let mut rules = rules.to_vec();
        rules.sort();
        rules.dedup();
        Ok(Grid { side, boxes, rules })
    }

    /// The number of rows, of columns and of digits.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The shape of the boxes; `None` for a Latin square.
    pub fn boxes(&self) -> Option<BoxShape> {
        self.boxes
    }

    /// The changes to the classic rules.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether its only units are rows, columns and perhaps boxes.
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.iter().all(|&rule| rule == Rule::Latin)
    }

    /// Whether this is 9×9 with 3×3 boxes and no further rule.
    pub fn is_classic_9x9(&self) -> bool {
        self.boxes == Some(BoxShape { rows: 3, columns: 3 }) && self.rules.is_empty()
    }

    /// The cells, units and views of this grid.
    pub fn layout(&self) -> Arc<Layout> {
        // A batch has one shape, and lowering costs more than solving a 9×9. One copy per
        // thread also keeps cores from fighting over the reference count.
        thread_local!(static LAST: RefCell<Option<Arc<Layout>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|layout| layout.grid() != Some(self));
            last.get_or_insert_with(|| Arc::new(self.lower())).clone()
        })
    }

    fn lower(&self) -> Layout {
        let side = self.side;
        let mut units = Vec::new();
        let mut add = |kind, cells| units.push(Unit { kind, cells });
        (0..side).for_each(|r| add(UnitKind::Row(r), self.block(r, 0, 1, side)));
        (0..side).for_each(|c| add(UnitKind::Column(c), self.block(0, c, side, 1)));
        let boxes = self.boxes.map_or(Vec::new(), |BoxShape { rows, columns }| {
            (0..side).map(|b| self.block(b / rows * rows, b % rows * columns, rows, columns)).collect()
        });
        boxes.iter().enumerate().for_each(|(b, cells)| add(UnitKind::Box(b), cells.clone()));
        // Rules are sorted, and those that give short units come last.
        for rule in &self.rules {
            match rule {
                Rule::Latin => {}
                Rule::Diagonal => {
                    add(UnitKind::MainDiagonal, (0..side).map(|i| i * side + i).collect());
                    add(UnitKind::AntiDiagonal, (0..side).map(|i| i * side + side - 1 - i).collect());
                }
                Rule::Windoku => {
                    let n = side.isqrt();
                    let starts = (0..n - 1).map(|i| 1 + i * (n + 1));
                    for (i, (top, left)) in iproduct!(starts.clone(), starts).enumerate() {
                        add(UnitKind::Window(i), self.block(top, left, n, n));
                    }
                }
                Rule::DisjointGroups => {
                    (0..side).for_each(|i| add(UnitKind::DisjointGroup(i), boxes.iter().map(|b| b[i]).collect()));
                }
                Rule::AntiKnight => {
                    let moves = [(1, -2), (1, 2), (2, -1), (2, 1)];
                    self.pairs(&moves).for_each(|pair| add(UnitKind::KnightMove, pair));
                }
                Rule::AntiKing => self.pairs(&[(1, -1), (1, 1)]).for_each(|pair| add(UnitKind::KingMove, pair)),
            }
        }
        let views = self.views(&units);
        Layout::new(side * side, side, units, views, Origin::Grid(self.clone()))
    }

    fn views(&self, units: &[Unit]) -> Vec<View> {
        let side = self.side;
        let run = |first: usize, step: usize, n: usize| (0..n).map(|i| first + i * step).collect();
        let mut views = vec![View::new(ViewKind::Digit, run(0, 1, side), run(side, 1, side), units)];
        if let Some(BoxShape { rows, columns }) = self.boxes {
            let bands = (0..columns).map(|b| (run(b * rows, 1, rows), run(2 * side + b * rows, 1, rows)));
            let stacks = (0..rows).map(|s| (run(side + s * columns, 1, columns), run(2 * side + s, rows, columns)));
            views.extend(bands.chain(stacks).map(|(lines, boxes)| View::new(ViewKind::Band, lines, boxes, units)));
        }
        views
    }

    fn block(&self, top: usize, left: usize, rows: usize, columns: usize) -> Vec<usize> {
        iproduct!(top..top + rows, left..left + columns).map(|(r, c)| r * self.side + c).collect()
    }

    /// Every two cells that one of `moves` (down, right) joins.
    fn pairs(&self, moves: &[(usize, isize)]) -> impl Iterator<Item = Vec<usize>> {
        let side = self.side;
        iproduct!(0..side, 0..side, moves).filter_map(move |(r, c, &(down, right))| {
            let (to_r, to_c) = (r + down, c.checked_add_signed(right)?);
            (to_r < side && to_c < side).then(|| vec![r * side + c, to_r * side + to_c])
        })
    }
}
