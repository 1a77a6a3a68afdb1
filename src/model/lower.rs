//! Lowers a grid's rules to units and views.

use std::cell::RefCell;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::clue::Geometry;
use super::layout::Origin;
use super::{BoxShape, Grid, Layout, Place, Rule, Unit, UnitKind, View, ViewKind};

struct Lowering<'a> {
    grid: &'a Grid,
    units: Vec<Unit>,
}

/// One square grid of the board.
#[derive(Clone, Copy)]
struct Subgrid {
    subgrid: Option<usize>,
    corner: Place,
}

impl Grid {
    /// The cells, units and views of this grid.
    pub fn layout(&self) -> Arc<Layout> {
        // A batch has one shape, and lowering costs more than solving a 9×9. One copy per
        // thread also keeps cores from fighting over the reference count.
        thread_local!(static LAST: RefCell<Option<Arc<Layout>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|layout| layout.grid() != Some(self));
            last.get_or_insert_with(|| Arc::new(lower(self))).clone()
        })
    }
}

fn lower(grid: &Grid) -> Layout {
    let (extras, mut lowering) = (grid.extras(), Lowering { grid, units: Vec::with_capacity(4 * grid.side()) });
    let mut squares =
        extras.subgrids.iter().zip(0..).map(|(&corner, at)| Subgrid { subgrid: Some(at), corner }).collect_vec();
    squares.extend(squares.is_empty().then_some(Subgrid { subgrid: None, corner: (0, 0) }));

    let views = squares.iter().flat_map(|&square| lowering.lines_and_boxes(square)).collect();
    let in_regions =
        iproduct!(0..extras.regions.len(), 0..grid.size().1).filter_map(|(r, c)| Some((extras.regions[r][c]?, (r, c))));
    for region in in_regions.sorted_unstable().collect_vec().chunks(grid.side()) {
        lowering.add(UnitKind::Region(region[0].0), None, region.iter().map(|&(_, place)| place));
    }
    for &rule in grid.rules() {
        squares.iter().for_each(|&square| lowering.rule_of_square(rule, square));
        lowering.rule_of_board(rule);
    }
    for (index, places) in extras.units.iter().enumerate() {
        let is_whole = places.len() == grid.side() && extras.subgrids.is_empty();
        let kind = if is_whole && places.iter().all(|&(row, column)| row == column) {
            UnitKind::MainDiagonal
        } else if is_whole && places.iter().all(|&(row, column)| row + column + 1 == grid.side()) {
            UnitKind::AntiDiagonal
        } else {
            UnitKind::Extra(index)
        };
        lowering.add(kind, None, places.iter().copied());
    }
    Layout::assemble(Origin::Grid(grid.clone()), lowering.units, Vec::new(), views, |_| true)
}

impl Subgrid {
    fn block(self, top: usize, left: usize, rows: usize, columns: usize) -> impl Iterator<Item = Place> {
        let (top, left) = (self.corner.0 + top, self.corner.1 + left);
        iproduct!(top..top + rows, left..left + columns)
    }

    fn box_at(self, BoxShape { rows, columns }: BoxShape, index: usize) -> impl Iterator<Item = Place> {
        self.block(index / rows * rows, index % rows * columns, rows, columns)
    }
}

impl Lowering<'_> {
    fn add(&mut self, kind: UnitKind, subgrid: Option<usize>, places: impl Iterator<Item = Place>) -> usize {
        let mut cells = Vec::with_capacity(places.size_hint().0);
        cells.extend(places.filter_map(|place| self.grid.cell_at(place)));
        // Grids that overlap share a box.
        let is_shared = |unit: &Unit| unit.kind.is_block() && unit.cells[0] == cells[0] && unit.cells == cells;
        if let Some(shared) = subgrid.filter(|_| kind.is_block()).and_then(|_| self.units.iter().rposition(is_shared)) {
            return shared;
        }
        self.units.push(Unit { kind, subgrid, cells, clue: None });
        self.units.len() - 1
    }

    fn lines_and_boxes(&mut self, square: Subgrid) -> Vec<View> {
        let (side, Subgrid { subgrid, corner: (top, left) }) = (self.grid.side(), square);
        let rows =
            (0..side).map(|r| self.add(UnitKind::Row(top + r), subgrid, square.block(r, 0, 1, side))).collect_vec();
        let columns =
            (0..side).map(|c| self.add(UnitKind::Column(left + c), subgrid, square.block(0, c, side, 1))).collect_vec();
        let mut views = vec![View::new(ViewKind::Digit, rows.clone(), columns.clone(), &self.units)];
        if let Some(shape) = self.grid.boxes() {
            let boxes = (0..side).map(|b| self.add(UnitKind::Box(b), subgrid, square.box_at(shape, b))).collect_vec();
            let bands = rows.chunks(shape.rows).zip(boxes.chunks(shape.rows).map(<[_]>::to_vec));
            let stack = |first: usize| boxes[first..].iter().step_by(shape.rows).copied().collect();
            let stacks = columns.chunks(shape.columns).zip((0..).map(stack).take(shape.rows));
            for (lines, boxes) in bands.chain(stacks) {
                views.push(View::new(ViewKind::Band, lines.into(), boxes, &self.units));
            }
        }
        views
    }

    fn rule_of_square(&mut self, rule: Rule, square: Subgrid) {
        let (side, Subgrid { subgrid, corner: (top, left) }) = (self.grid.side(), square);
        match (rule, self.grid.boxes()) {
            (Rule::Diagonal, _) => {
                self.add(UnitKind::MainDiagonal, subgrid, (0..side).map(|i| (top + i, left + i)));
                self.add(UnitKind::AntiDiagonal, subgrid, (0..side).map(|i| (top + i, left + side - 1 - i)));
            }
            (Rule::Windoku, _) => {
                let n = side.isqrt();
                let starts = (0..n - 1).map(|i| 1 + i * (n + 1));
                for (i, (row, column)) in iproduct!(starts.clone(), starts).enumerate() {
                    self.add(UnitKind::Window(i), subgrid, square.block(row, column, n, n));
                }
            }
            (Rule::DisjointGroups, Some(shape)) => {
                let boxes = (0..side).map(|b| square.box_at(shape, b).collect_vec()).collect_vec();
                for i in 0..side {
                    self.add(UnitKind::DisjointGroup(i), subgrid, boxes.iter().map(|places| places[i]));
                }
            }
            _ => {}
        }
    }

    /// Moves, which lead down and across, join cells of different grids too.
    fn rule_of_board(&mut self, rule: Rule) {
        let (kind, moves): (_, &[(isize, isize)]) = match rule {
            Rule::AntiKnight => (UnitKind::KnightMove, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
            Rule::AntiKing => (UnitKind::KingMove, &[(1, -1), (1, 1)]),
            _ => return,
        };
        let grid = self.grid;
        for (from, &step) in iproduct!((0..grid.cells()).map(|cell| grid.place(cell)), moves) {
            if let Some(to) = grid.beside(from, step) {
                self.add(kind, None, [from, to].into_iter());
            }
        }
    }
}
