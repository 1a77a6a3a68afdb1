//! The propagator for a decision diagram: a digit stays if some path has it. The reason for a removal is
//! the state of all its cells.
//!
//! A depth-first search follows the paths. Where few digits are open, it carries those that the group has
//! used, so a line's clue and its alldifferent are propagated as one.

use super::context::{Context, Propagator, Pruning};
use super::pointing;
use crate::bits::Mask;
use crate::model::primitive::{Diagram, MOST_TRACKED};
use crate::model::{Layout, MAX_SIDE};

/// An entry of the memo is the number of its pruning, this bit, and the digits that every path from there has.
const ALIVE: u32 = 1 << MOST_TRACKED;
const PRUNING: u32 = ALIVE << 1;

#[derive(Clone, Copy, Debug)]
struct Layer<M> {
    before: M,
    after: M,
    /// The tracked digits that the later cells of its group have, as digits and as the bits of a key.
    later: M,
    later_key: u32,
    /// In a whole unit, the digits that no later cell has.
    last_chance: M,
}

#[derive(Clone, Debug)]
pub(super) struct DiagramPropagator<M> {
    layers: Vec<Layer<M>>,
    /// The open digits, if they are tracked, and the bit of each in a key.
    tracked: M,
    bits: [u16; MAX_SIDE + 1],
    key_width: usize,
    /// By node and key.
    memo: Vec<u32>,
    pruning: u32,
    /// The layers from this on keep all their digits, so one path through them is enough.
    settled: usize,
    /// Whether every path must be seen, for the digits that all of them have.
    wants_required: bool,
    required: M,
    steps: usize,
}

impl<M: Mask> Propagator<M> for DiagramPropagator<M> {
    type Constraint<'a> = &'a Diagram;

    fn prune(&mut self, diagram: &Diagram, context: &mut impl Context<M>) -> Pruning {
        self.prepare(diagram, context.candidates());
        let found = self.visit(diagram, 0, 0, M::EMPTY, 0);
        let required = self.tracked.digits().filter(|&digit| found & u32::from(self.bits[usize::from(digit)]) != 0);
        self.required = required.filter(|_| self.wants_required).fold(M::EMPTY, |all, digit| all | M::digit(digit));
        if self.layers.iter().any(|layer| layer.before != layer.after) || found == 0 {
            context.because_of(diagram.cells.iter().copied());
            for (&cell, layer) in diagram.cells.iter().zip(&self.layers).filter(|_| found != 0) {
                if layer.before != layer.after {
                    context.remove(cell, layer.before & !layer.after);
                }
            }
        }
        Pruning { holds: found != 0, is_exact: diagram.is_apart && !self.tracked.is_empty(), steps: self.steps / 8 }
    }

    fn point(&self, diagram: &Diagram, layout: &Layout, context: &mut impl Context<M>) {
        let kept = self.layers.iter().map(|layer| layer.after).enumerate();
        pointing::point(self.required, kept, diagram.cells.iter().copied(), &diagram.crossings, layout, context);
    }
}

impl<M: Mask> DiagramPropagator<M> {
    pub fn new() -> Self {
        let (layers, memo, none) = (Vec::new(), Vec::new(), M::EMPTY);
        DiagramPropagator {
            layers,
            tracked: none,
            bits: [0; _],
            key_width: 0,
            memo,
            pruning: 0,
            settled: 0,
            wants_required: false,
            required: none,
            steps: 0,
        }
    }

    fn prepare(&mut self, diagram: &Diagram, candidates: &[M]) {
        let all = diagram.cells.iter().map(|&cell| candidates[cell]);
        let pool = all.clone().filter(|digits| digits.has_several()).fold(M::EMPTY, |pool, digits| pool | digits);
        self.tracked.digits().for_each(|digit| self.bits[usize::from(digit)] = 0);
        self.tracked = if diagram.tracks(pool.count()) { pool } else { M::EMPTY };
        self.tracked.digits().enumerate().for_each(|(rank, digit)| self.bits[usize::from(digit)] = 1 << rank);
        self.key_width = self.tracked.count();

        let blank = |before| Layer { before, after: M::EMPTY, later: M::EMPTY, later_key: 0, last_chance: M::EMPTY };
        self.layers.clear();
        self.layers.extend(all.map(blank));
        let is_whole_unit = self.layers.len() == diagram.nodes.side && !diagram.starts_group[1..].contains(&true);
        let (mut later, mut later_key) = (M::EMPTY, 0);
        for (layer, &starts_group) in self.layers.iter_mut().zip(&diagram.starts_group).rev() {
            let new = layer.before & self.tracked & !later;
            (layer.later, layer.later_key, layer.last_chance) =
                (later, later_key, if is_whole_unit { new } else { M::EMPTY });
            later_key = new.digits().fold(later_key, |key, digit| key | u32::from(self.bits[usize::from(digit)]));
            (later, later_key) = if starts_group { (M::EMPTY, 0) } else { (later | new, later_key) };
        }

        self.pruning = self.pruning.wrapping_add(PRUNING);
        if self.pruning == 0 {
            (self.memo, self.pruning) = (Vec::new(), PRUNING);
        }
        if self.memo.len() < diagram.nodes.len() << self.key_width {
            self.memo = vec![0; diagram.nodes.len() << self.key_width];
        }
        (self.settled, self.wants_required, self.steps) = (self.layers.len(), !diagram.crossings.is_empty(), 0);
    }

    /// Returns 0 if no path leads on from a node without the `used` digits, which `key` also stands for.
    /// Otherwise it returns [`ALIVE`] with the bits of the digits that all such paths have.
    fn visit(&mut self, diagram: &Diagram, at: usize, node: usize, used: M, key: u32) -> u32 {
        let Layer { before, later, later_key, last_chance, .. } = self.layers[at];
        let (mut choices, due) = (before & diagram.nodes.digits(node) & !used, last_chance & !used);
        if !due.is_empty() {
            choices &= if due.has_several() { M::EMPTY } else { due };
        }
        let (mut alive, mut required) = (0, ALIVE - 1);
        while !choices.is_empty() {
            let (digit, own) = (choices.least(), M::bit(choices.lowest()));
            choices = choices.without_lowest();
            self.steps += 1;
            let (next, bit) = (diagram.nodes.next(node, digit), u32::from(self.bits[usize::from(digit)]));
            let next_key = (key | bit) & later_key;
            let slot = next << self.key_width | next_key as usize;
            let found = match self.memo[slot] ^ self.pruning {
                _ if at + 1 == self.layers.len() => ALIVE,
                known if known < PRUNING => known,
                _ => {
                    let found = self.visit(diagram, at + 1, next, (used | own) & later, next_key);
                    self.memo[slot] = self.pruning | found;
                    found
                }
            };
            if found != 0 {
                (alive, required) = (ALIVE, required & (found | bit));
                self.layers[at].after |= own;
                while self.settled > at && self.layers[self.settled - 1].after == self.layers[self.settled - 1].before {
                    self.settled -= 1;
                }
                if self.settled <= at + 1 && (!self.wants_required || required == 0) {
                    choices &= !self.layers[at].after;
                }
            }
        }
        if alive == 0 { 0 } else { alive | required }
    }
}
