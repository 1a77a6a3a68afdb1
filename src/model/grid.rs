//! The geometry of a puzzle: its side, boxes and rules, and where its cells lie.

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::extras::Board;
use super::{Clue, Extras, MAX_SIDE, ModelError, Place, Rule, refuse};

/// The size of a box. It parses from `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{rows}x{columns}")]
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

    /// Every shape with `side` cells, lines included.
    pub(crate) fn all(side: usize) -> impl Iterator<Item = Self> {
        let heights = (1..=side).filter(move |&rows| side.is_multiple_of(rows));
        heights.map(move |rows| BoxShape { rows, columns: side / rows })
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

/// The geometry of a puzzle. Its cells are numbered in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    side: usize,
    boxes: Option<BoxShape>,
    rules: Vec<Rule>,
    /// `None` if there are no extras or clues, which keeps a classic grid cheap to make and compare.
    board: Option<Arc<Board>>,
}

impl Grid {
    /// A classic Sudoku with the default boxes.
    pub fn classic(side: usize) -> Result<Self, ModelError> {
        Self::new(side, None, &[])
    }

    /// A grid with these boxes, or else the default ones unless the rules say `latin`.
    pub fn new(side: usize, boxes: Option<BoxShape>, rules: &[Rule]) -> Result<Self, ModelError> {
        Self::with_extras(side, boxes, rules, Extras::default())
    }

    /// As [`new`](Self::new), with regions in place of boxes, overlapping grids, units or cages.
    ///
    /// ```
    /// use hallset::{Cage, Extras, Grid, Puzzle};
    ///
    /// let cages = vec![Cage { cells: vec![(0, 0), (0, 1)], sum: Some(3) }];
    /// let grid = Grid::with_extras(4, None, &[], Extras { cages, ..Extras::default() })?;
    /// assert_eq!(hallset::count(&Puzzle::empty(&grid), None).found(), 48);
    /// # Ok::<(), hallset::ModelError>(())
    /// ```
    pub fn with_extras(
        side: usize,
        boxes: Option<BoxShape>,
        rules: &[Rule],
        extras: Extras,
    ) -> Result<Self, ModelError> {
        if !(1..=MAX_SIDE).contains(&side) {
            refuse!("the side is {side}; it must be from 1 to {MAX_SIDE}");
        }
        let boxes = match (boxes, rules.contains(&Rule::Latin), !extras.regions.is_empty()) {
            (None, true, false) | (None, false, true) => None,
            (_, true, _) => refuse!("a Latin square has no boxes or regions"),
            (Some(_), _, true) => refuse!("a puzzle has boxes or regions, not both"),
            (Some(shape), ..) if shape.rows.checked_mul(shape.columns) == Some(side) => Some(shape),
            (Some(shape), ..) => refuse!("{shape} boxes do not fit a side of {side}"),
            (None, ..) => match BoxShape::for_side(side) {
                None => refuse!("a side of {side} has no boxes; for a Latin square use --rules latin"),
                shape => shape,
            },
        };
        if rules.contains(&Rule::DisjointGroups) && boxes.is_none() {
            refuse!("the rule disjoint-groups needs boxes");
        }
        if rules.contains(&Rule::Windoku) && side.isqrt().pow(2) != side {
            refuse!("the rule windoku needs square boxes, and a side of {side} has none");
        }
        let board = (extras != Extras::default()).then(|| Board::new(side, extras)).transpose()?;
        Ok(Grid { side, boxes, rules: rules.iter().copied().sorted().dedup().collect(), board: board.map(Arc::new) })
    }

    /// The same with other rules about cells that share a side. The rest of the rules must stay.
    pub(crate) fn with_rules(&self, rules: Vec<Rule>) -> Self {
        Grid { rules, ..self.clone() }
    }

    pub(super) fn with_unchecked(self, clues: Vec<Clue>) -> Self {
        let bare = || Board::new(self.side, Extras::default()).expect("a square needs no extras");
        let board = Board { clues, ..self.board.map_or_else(bare, Arc::unwrap_or_clone) };
        let is_needed = board.extras != Extras::default() || !board.clues.is_empty();
        Grid { board: is_needed.then(|| Arc::new(board)), ..self }
    }

    /// The number of digits, and of the rows and columns of each square grid.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The shape of the boxes; `None` for a Latin square or a jigsaw.
    pub fn boxes(&self) -> Option<BoxShape> {
        self.boxes
    }

    /// The changes to the classic rules.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Its regions, overlapping grids, further units and cages.
    pub fn extras(&self) -> &Extras {
        static NONE: Extras =
            Extras { regions: Vec::new(), subgrids: Vec::new(), units: Vec::new(), cages: Vec::new() };
        self.board.as_ref().map_or(&NONE, |board| &board.extras)
    }

    /// Its clues other than cages. They are the `constraints` of puzzle JSON.
    pub fn clues(&self) -> &[Clue] {
        self.board.as_ref().map_or(&[], |board| &board.clues)
    }

    /// The rows and columns of the whole board.
    pub fn size(&self) -> (usize, usize) {
        self.board.as_ref().map_or((self.side, self.side), |board| board.size)
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.board.as_ref().map_or(self.side * self.side, |board| board.places.len())
    }

    /// The row and column of a cell.
    pub fn place(&self, cell: usize) -> Place {
        self.board.as_ref().map_or((cell / self.side, cell % self.side), |board| board.places[cell])
    }

    /// The cell at a place, if there is one.
    pub fn cell_at(&self, (row, column): Place) -> Option<usize> {
        match &self.board {
            Some(board) => board.cell_at((row, column)),
            None => (row.max(column) < self.side).then(|| row * self.side + column),
        }
    }

    /// One item for each cell as the rows of the board, with `None` where there is no cell.
    pub fn arrange<'a, T>(&self, items: &'a [T]) -> Vec<Vec<Option<&'a T>>> {
        let (rows, columns) = self.size();
        (0..rows).map(|row| (0..columns).map(|column| items.get(self.cell_at((row, column))?)).collect()).collect()
    }

    /// Whether its only units are the rows, columns and perhaps boxes of one square.
    pub(crate) fn is_plain(&self) -> bool {
        self.board.is_none() && self.rules.iter().all(|&rule| rule == Rule::Latin)
    }

    /// Whether this is 9×9 with 3×3 boxes and no further rule.
    pub fn is_classic_9x9(&self) -> bool {
        self.boxes == Some(BoxShape { rows: 3, columns: 3 }) && self.rules.is_empty() && self.board.is_none()
    }
}
