//! A layout's units as the kernel sweeps them.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::task::{has_classic_boxes, is_built_in};
use crate::lists::Lists;
use crate::model::{Layout, ViewKind};

/// Full units that are cut into *segments*, where a line crosses a box or a region.
pub(super) struct Pass {
    pub units: Vec<u16>,
    /// The cells of each segment, and where its two units stand in `units`. They are the same if it lies in just one.
    pub cells: Lists<u16>,
    pub crossing: Vec<[u16; 2]>,
    /// The number of cells that every segment has, if they all have the same.
    pub length: Option<usize>,
}

pub(super) struct Segments {
    /// Whether the classic sweep has the rows, columns and boxes, which are then in no pass.
    pub has_classic_boxes: bool,
    pub passes: Vec<Pass>,
    /// The cells of each full unit.
    pub units: Lists<u16>,
    /// For each cell, those that share only short units with it. Empty if there are no such units.
    pub peers: Lists<u16>,
}

impl Segments {
    /// Each grid has a pass for its rows and one for its columns. A last one has all other full units.
    pub fn new(layout: &Layout) -> Self {
        let (has_classic_boxes, full) = (has_classic_boxes(layout), layout.full_units());
        let grids = layout.views().iter().filter(|view| view.kind == ViewKind::Digit && !has_classic_boxes);
        let mut passes = Vec::new();
        for grid in grids {
            let blocks = blocks_within(layout, &grid.left);
            passes.extend([&grid.left, &grid.right].map(|lines| Pass::new(layout, lines.iter().copied(), &blocks)));
        }
        let mut is_swept = FixedBitSet::with_capacity(full.len());
        is_swept.extend(passes.iter().flat_map(|pass| &pass.units).map(|&unit| usize::from(unit)));
        let rest = is_swept.zeroes().filter(|&unit| !(has_classic_boxes && is_built_in(&full[unit])));
        passes.push(Pass::new(layout, rest, &[]));
        let mut units = Lists::with_capacity(full.len() * layout.digits());
        full.iter().for_each(|unit| units.push(unit.cells.iter().map(|&cell| cell as u16)));
        Segments { has_classic_boxes, passes, units, peers: peers(layout) }
    }
}

impl Pass {
    /// The lines must cover each of the blocks once.
    fn new(layout: &Layout, lines: impl Iterator<Item = usize>, blocks: &[Option<u16>]) -> Self {
        let (cells, crossing) = (Lists::with_capacity(layout.cells()), Vec::with_capacity(layout.cells()));
        let (mut pass, mut by_block) =
            (Pass { units: Vec::with_capacity(32), cells, crossing, length: None }, Vec::with_capacity(16));
        for line in lines {
            let block = |cell: usize| blocks.get(cell).copied().flatten().unwrap_or(line as u16);
            by_block.clear();
            by_block.extend(layout.units()[line].cells.iter().map(|&cell| (block(cell), cell as u16)));
            by_block.sort_unstable();
            for segment in by_block.chunk_by(|a, b| a.0 == b.0) {
                pass.cells.push(segment.iter().map(|&(_, cell)| cell));
                pass.crossing.push([line as u16, segment[0].0]);
            }
        }
        let mut slots = vec![None; layout.full_units().len()];
        for unit in pass.crossing.iter_mut().flatten() {
            *unit = *slots[usize::from(*unit)].get_or_insert_with(|| {
                pass.units.push(*unit);
                pass.units.len() as u16 - 1
            });
        }
        pass.length = pass.cells.iter().map(<[_]>::len).all_equal_value().ok();
        pass
    }
}

/// Each cell's block, among some that lie wholly in these lines and do not overlap.
fn blocks_within(layout: &Layout, lines: &[usize]) -> Vec<Option<u16>> {
    let (mut is_free, mut blocks) = (FixedBitSet::with_capacity(layout.cells()), vec![None; layout.cells()]);
    is_free.extend(lines.iter().flat_map(|&line| layout.units()[line].cells.iter().copied()));
    for (index, block) in layout.full_units().iter().enumerate().filter(|(_, unit)| unit.kind.is_block()) {
        if block.cells.iter().all(|&cell| is_free.contains(cell)) {
            block.cells.iter().for_each(|&cell| is_free.remove(cell));
            block.cells.iter().for_each(|&cell| blocks[cell] = Some(index as u16));
        }
    }
    blocks
}

fn peers(layout: &Layout) -> Lists<u16> {
    let mut peers = Lists::default();
    for cell in (0..layout.cells()).filter(|_| layout.units().len() > layout.full_units().len()) {
        let is_apart =
            |&peer: &usize| peer != cell && !layout.full_units_of(cell).any(|own| layout.units_of(peer).contains(&own));
        let short = layout.units_of(cell).filter(|&unit| unit >= layout.full_units().len());
        let others = short.flat_map(|unit| layout.units()[unit].cells.iter().copied()).filter(is_apart);
        peers.push(others.map(|peer| peer as u16));
    }
    peers
}
