//! A step as a sentence or two, built from its witness.

use std::collections::HashMap;

use itertools::Itertools;

use super::text::{cell_names, list};
use super::{claim, grounds, through};
use crate::bits::Wide;
use crate::model::{Digit, Puzzle};
use crate::scheme::{Contradiction, Proof};
use crate::step::{Candidate, Link, Set, Step, Technique, Violator, Witness};

impl Step {
    /// The step in words, such as "Hidden single: in box 5, the only place for 7 is r4c5.".
    /// An argument's inner steps are counted, and have words of their own.
    pub fn describe(&self, puzzle: &Puzzle) -> String {
        self.describe_among(puzzle, None)
    }

    /// With the candidates that it starts from, a clue's step also gives its grounds.
    pub(super) fn describe_among(&self, puzzle: &Puzzle, candidates: Option<&[Wide]>) -> String {
        let cell = self.placements.iter().chain(&self.eliminations).next().map_or(0, |candidate| candidate.cell);
        let mut name = self.technique.words().into_owned();
        name[..1].make_ascii_uppercase();
        match self.pattern {
            Some(pattern @ (Technique::Pointing | Technique::Claiming)) => name += &format!(", or {}", pattern.words()),
            Some(Technique::Fish(2)) => name += ", an X-wing",
            Some(pattern) => name += &format!(", a {}", pattern.words()),
            None => {}
        }
        super::printable(&format!("{name}: {}.", Words(puzzle, cell).body(self, candidates)))
    }
}

impl Violator {
    /// The contradiction in words, such as "r4c7 has no candidate".
    pub fn describe(&self, puzzle: &Puzzle) -> String {
        Contradiction { proof: Proof::from(self), derived: false }.describe(puzzle)
    }
}

/// A puzzle, and a cell of the step. Units join it to the others, so its digits have the same names as theirs.
struct Words<'a>(&'a Puzzle, usize);

impl Words<'_> {
    fn body(&self, step: &Step, candidates: Option<&[Wide]>) -> String {
        let (layout, removals) = (self.0.layout(), self.removals(&step.eliminations));
        let seen_in = through::removals(layout, step);
        // A naked set may lie in several units, and clears them all.
        if let Witness::Cover { bases, covers, .. } = &step.witness
            && let (Some(Set::Cell(_)), Ok(Some(unit))) =
                (bases.first(), covers.iter().map(Set::unit).all_equal_value())
        {
            let units = self.units([unit].into_iter().chain(seen_in));
            let (cells, verb) = (self.names(bases), if bases.len() == 1 { "holds" } else { "hold" });
            return format!("in {units}, {cells} {verb} only {}, so {removals}", self.digits_of(covers));
        }
        let removals = removals + &self.aside([self.through(seen_in)]);
        match &step.witness {
            Witness::Single(set) => step.placements.iter().map(|&single| self.single(*set, single)).join("; "),
            Witness::Cover { bases, covers, fins } => format!("{}, so {removals}", self.cover(bases, covers, fins)),
            Witness::Chain(links) => format!("{}. {}", self.chain(links), self.chain_ending(step, links, &removals)),
            Witness::Colouring { colours, links } => {
                let [one, other] = colours.each_ref().map(|colour| self.cells(colour.iter().map(|member| member.cell)));
                let wrapped =
                    colours.iter().find(|colour| colour.iter().any(|member| step.eliminations.contains(member)));
                let twice = wrapped.map(|colour| self.units(through::between(layout, colour, colour)));
                let why = twice
                    .map_or("Either way,".into(), |units| format!("One of those choices has it twice in {units}, so"));
                let units = self.units(links.iter().filter_map(Set::unit).sorted());
                let digit = self.digits(colours[0].iter().take(1).map(|member| member.digit));
                format!("by its pairs in {units}, {digit} is either at {one}, or at {other}. {why} {removals}")
            }
            Witness::Rectangle { cells, digits, support } => {
                let (cells, digits) = (self.cells(*cells), self.digits(*digits));
                let support = match &support[..] {
                    [] => String::new(),
                    [Set::Cell(_), ..] => format!(" The extra digit forms a naked set with {}.", self.names(support)),
                    [Set::Digit { digit, .. }, ..] => {
                        format!(" In {}, {} fits only in those cells.", self.names(support), self.digits([*digit]))
                    }
                };
                format!(
                    "if {cells} held only {digits}, those could be swapped for a second solution.{support} So {removals}"
                )
            }
            Witness::Sum(sum) => {
                let claim = claim::of_sum(layout, sum);
                let others = step.eliminations.iter().filter(|target| !sum.cells().contains(&target.cell));
                match self.digits(others.map(|target| target.digit).sorted()) {
                    needed if needed.is_empty() || sum.cells().next().is_none() => format!("{claim}, so {removals}"),
                    needed => format!("{claim}. Every way to do so uses {needed}, so {removals}"),
                }
            }
            Witness::Clue { index, cells } if step.technique == Technique::CluePointing => {
                let needed = self.digits(step.eliminations.iter().map(|target| target.digit).sorted());
                format!("{}. Every way to do so uses {needed}, so {removals}", claim::of_clue(layout, *index, cells))
            }
            Witness::Clue { index, cells } => match claim::at_sight(layout, *index, &step.eliminations) {
                Some(reasons) => format!("{reasons}. So {removals}"),
                None => {
                    let lead = |(candidates, own)| grounds::lead(self.0, own, candidates, &step.eliminations);
                    let lead = candidates.zip(claim::condition(layout, *index, cells)).map_or(", so".into(), lead);
                    format!("{}{lead} {removals}", claim::of_clue(layout, *index, cells))
                }
            },
            Witness::Unchecked(rule) => format!("by {rule}, {removals}"),
            Witness::Grave(extra) => format!(
                "unless {}, every open cell has two digits and every digit two places, which gives two solutions or none. So {removals}",
                self.claim(&[*extra], "is")
            ),
            Witness::Argument { assumption, steps, contradiction } => {
                let after = match steps.len() {
                    0 => String::new(),
                    1 => "after 1 step, ".into(),
                    many => format!("after {many} steps, "),
                };
                let (assumption, contradiction) = (self.claim(&[*assumption], "is"), contradiction.describe(self.0));
                format!("suppose {assumption}. Then {after}{contradiction}. So {removals}")
            }
        }
    }

    fn single(&self, set: Set, Candidate { cell, digit }: Candidate) -> String {
        let (cell, digit) = (self.cells([cell]), self.digits([digit]));
        match set {
            Set::Cell(_) => format!("{cell} can only be {digit}"),
            Set::Digit { .. } => format!("in {}, the only place for {digit} is {cell}", self.names(&[set])),
        }
    }

    fn cover(&self, bases: &[Set], covers: &[Set], fins: &[Candidate]) -> String {
        let (base_names, cover_names, digits) = (self.names(bases), self.names(covers), self.digits_of(bases));
        match (bases.first(), covers.first()) {
            (Some(Set::Cell(_)), _) => {
                let by_unit = covers.chunk_by(|&a, &b| self.names(&[a]) == self.names(&[b]));
                let uses = by_unit.map(|sets| format!("{} in {}", self.digits_of(sets), self.names(sets)));
                format!("the {} cells {base_names} must use up {}", bases.len(), uses.format(", and "))
            }
            (_, Some(Set::Cell(_))) => format!("in {base_names}, {digits} fit only {cover_names}"),
            _ if fins.is_empty() => format!("in {base_names}, {digits} fits only in {cover_names}"),
            _ => {
                let plural = if fins.len() == 1 { "" } else { "s" };
                let fins = self.cells(fins.iter().map(|fin| fin.cell));
                format!("in {base_names}, {digits} fits only in {cover_names}, or at the fin{plural} {fins}")
            }
        }
    }

    fn chain(&self, links: &[Link]) -> String {
        let layout = self.0.layout();
        let then = |(index, link): (usize, &Link)| {
            let weak = links[..index].last().and_then(|before| self.joint(&before.to, &link.from));
            let cells = link.sets.iter().filter_map(Set::cell).collect_vec();
            let strong = match link.sets[..] {
                [Set::Digit { .. }] => Some(format!("in {}", self.names(&link.sets))),
                [Set::Cell(first), _, ..] => {
                    let units = self.units(through::joining(layout, [(first, cells)]));
                    Some(format!("to fill {} in {units}", self.names(&link.sets)))
                }
                _ => None,
            };
            self.claim(&link.to, "is") + &self.aside([weak, strong])
        };
        let start = links.first().map_or(String::new(), |link| self.claim(&link.from, "is not"));
        format!("if {start}, then {}", links.iter().enumerate().map(then).join(", so "))
    }

    fn chain_ending(&self, step: &Step, links: &[Link], removals: &str) -> String {
        let (layout, start) = (self.0.layout(), links.first().map_or(&[][..], |link| &link.from));
        let end = links.last().map_or(&[][..], |link| &link.to);
        match step.technique {
            _ if step.eliminations.iter().all(|&target| through::clashes(layout, target, [start, end])) => {
                let clues = through::clues(layout, &step.eliminations, &[start, end].concat());
                format!("Either way{}, {removals}", self.aside([self.by(clues)]))
            }
            Technique::RemotePairs => format!("The same holds for the other digit, so {removals}"),
            _ => format!(
                "The two ends clash{}, so this is a loop in which just one side of each link is true: {removals}",
                self.aside([self.joint(start, end)])
            ),
        }
    }

    /// Why two groups clash.
    fn joint(&self, one: &[Candidate], other: &[Candidate]) -> Option<String> {
        let layout = self.0.layout();
        let reasons = [self.through(through::between(layout, one, other)), self.by(through::clues(layout, one, other))];
        reasons.into_iter().flatten().reduce(|units, clues| format!("{units}, {clues}"))
    }

    /// "by the arrow at r1c1", if there are any clues.
    fn by(&self, clues: impl IntoIterator<Item = usize>) -> Option<String> {
        let names = clues.into_iter().unique().map(|clue| self.0.layout().clue_name(clue)).collect_vec();
        (!names.is_empty()).then(|| format!("by {}", list(&names)))
    }

    /// "through row 1 and box 2", if there are any units.
    fn through(&self, units: Vec<usize>) -> Option<String> {
        (!units.is_empty()).then(|| format!("through {}", self.units(units)))
    }

    /// The remarks that there are, in brackets.
    fn aside(&self, remarks: impl IntoIterator<Item = Option<String>>) -> String {
        let text = remarks.into_iter().flatten().join(", ");
        if text.is_empty() { text } else { format!(" ({text})") }
    }

    /// "r1c1 is 5", "r1c1 or r1c2 is 5", or with `is not`, "neither r1c1 nor r1c2 is 5".
    fn claim(&self, group: &[Candidate], verb: &str) -> String {
        let digit = self.digits(group.iter().map(|member| member.digit));
        let cells = cell_names(self.0.layout(), group.iter().map(|member| member.cell));
        match (group.len(), verb) {
            (2.., "is not") => format!("neither {} is {digit}", cells.join(" nor ")),
            _ => format!("{} {verb} {digit}", cells.join(" or ")),
        }
    }

    /// "remove 2 and 7 from r3c4; 7 from r3c8 and r3c9".
    fn removals(&self, eliminations: &[Candidate]) -> String {
        let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
        for in_cell in eliminations.chunk_by(|a, b| a.cell == b.cell) {
            let (cell, digits) = (in_cell[0].cell, in_cell.iter().map(|target| target.digit));
            groups.entry(Words(self.0, cell).digits(digits)).or_default().push(cell);
        }
        let groups = groups.into_iter().sorted_by_key(|(_, cells)| cells[0]);
        format!("remove {}", groups.map(|(digits, cells)| format!("{digits} from {}", self.cells(cells))).join("; "))
    }

    fn cells(&self, cells: impl IntoIterator<Item = usize>) -> String {
        list(&cell_names(self.0.layout(), cells))
    }

    fn units(&self, units: impl IntoIterator<Item = usize>) -> String {
        list(&units.into_iter().map(|unit| self.0.layout().units()[unit].to_string()).unique().collect_vec())
    }

    fn digits_of(&self, sets: &[Set]) -> String {
        self.digits(sets.iter().filter_map(|set| if let Set::Digit { digit, .. } = *set { Some(digit) } else { None }))
    }

    fn digits(&self, digits: impl IntoIterator<Item = Digit>) -> String {
        list(&digits.into_iter().unique().map(|digit| self.0.digit_name(self.1, digit)).collect_vec())
    }

    /// The cells of some sets, or else their units.
    fn names(&self, sets: &[Set]) -> String {
        match sets.first() {
            Some(Set::Cell(_)) => self.cells(sets.iter().filter_map(Set::cell)),
            _ => self.units(sets.iter().filter_map(Set::unit)),
        }
    }
}
