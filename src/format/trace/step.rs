//! Steps and witnesses as JSON, where cells are rows and columns and units have names.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::model::{Digit, Puzzle, Sum};
use crate::render::Narrator;
use crate::step::{Candidate, Link, Set, Step, Tier, Violator, Witness};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CellJson {
    row: usize,
    col: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct CandidateJson {
    row: usize,
    col: usize,
    digit: Digit,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "a set is a row and col, or a unit and digit")]
enum SetJson {
    Cell(CellJson),
    Digit { unit: String, digit: Digit },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ViolatorJson {
    bases: Vec<SetJson>,
    covers: Vec<SetJson>,
}

#[derive(Serialize, Deserialize)]
struct LinkJson {
    sets: Vec<SetJson>,
    from: Vec<CandidateJson>,
    to: Vec<CandidateJson>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum WitnessJson {
    Single { set: SetJson },
    Cover { bases: Vec<SetJson>, covers: Vec<SetJson>, fins: Vec<CandidateJson> },
    Chain { links: Vec<LinkJson> },
    Colouring { links: Vec<SetJson>, colours: [Vec<CandidateJson>; 2] },
    Rectangle { cells: [CellJson; 4], digits: [Digit; 2], support: Vec<SetJson> },
    Grave { extra: CandidateJson },
    Sum { units: Vec<String>, cages: Vec<String>, inside: Vec<CellJson>, outside: Vec<CellJson>, total: i64 },
    Clue { constraint: NonZeroUsize, cells: Vec<CellJson> },
    Rule { rule: String, cells: Vec<CellJson> },
    Unchecked { rule: String },
    Argument { assumption: CandidateJson, steps: Vec<StepJson>, contradiction: ViolatorJson },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StepJson {
    technique: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    #[serde(skip_deserializing)]
    tier: Option<Tier>,
    #[serde(skip_deserializing)]
    text: String,
    placements: Vec<CandidateJson>,
    eliminations: Vec<CandidateJson>,
    witness: WitnessJson,
}

/// Translates between a puzzle's indices and the names in JSON.
pub(crate) struct Codec<'a> {
    puzzle: &'a Puzzle,
    units: HashMap<String, usize>,
}

type Decoded<T> = Result<T, String>;

impl<'a> Codec<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        // Backwards, so that a shared name is left with its first unit.
        let units = puzzle.layout().units().iter().enumerate().rev();
        Codec { puzzle, units: units.map(|(index, unit)| (unit.to_string(), index)).collect() }
    }

    fn write_cell(&self, cell: usize) -> CellJson {
        let (row, column) = self.puzzle.layout().grid().map_or((0, cell), |grid| grid.place(cell));
        CellJson { row: row + 1, col: column + 1 }
    }

    pub fn write_cells(&self, cells: &[usize]) -> Vec<CellJson> {
        cells.iter().map(|&cell| self.write_cell(cell)).collect()
    }

    fn write_candidate(&self, &Candidate { cell, digit }: &Candidate) -> CandidateJson {
        let CellJson { row, col } = self.write_cell(cell);
        CandidateJson { row, col, digit }
    }

    /// Units that share a name, such as knight's moves, get their number after it.
    fn write_unit(&self, unit: usize) -> String {
        let name = self.puzzle.layout().units()[unit].to_string();
        if self.units[&name] == unit { name } else { format!("{name} #{}", unit + 1) }
    }

    fn write_set(&self, set: &Set) -> SetJson {
        match *set {
            Set::Cell(cell) => SetJson::Cell(self.write_cell(cell)),
            Set::Digit { unit, digit } => SetJson::Digit { unit: self.write_unit(unit), digit },
        }
    }

    fn write_sets(&self, sets: &[Set]) -> Vec<SetJson> {
        sets.iter().map(|set| self.write_set(set)).collect()
    }

    pub fn write_violator(&self, violator: &Violator) -> ViolatorJson {
        ViolatorJson { bases: self.write_sets(&violator.bases), covers: self.write_sets(&violator.covers) }
    }

    pub fn write_steps(&self, steps: &[Step], narrator: &mut Narrator) -> Vec<StepJson> {
        steps.iter().map(|step| narrator.tell(step, |text, inside| self.write_step(step, text, inside))).collect()
    }

    fn write_step(&self, step: &Step, text: String, inside: &mut Narrator) -> StepJson {
        let (sets, cells) = (|sets: &[Set]| self.write_sets(sets), |cells: &[usize]| self.write_cells(cells));
        let marks = |marks: &[Candidate]| marks.iter().map(|mark| self.write_candidate(mark)).collect();
        let witness = match &step.witness {
            Witness::Single(set) => WitnessJson::Single { set: self.write_set(set) },
            Witness::Cover { bases, covers, fins } => {
                WitnessJson::Cover { bases: sets(bases), covers: sets(covers), fins: marks(fins) }
            }
            Witness::Chain(links) => {
                let link =
                    |link: &Link| LinkJson { sets: sets(&link.sets), from: marks(&link.from), to: marks(&link.to) };
                WitnessJson::Chain { links: links.iter().map(link).collect() }
            }
            Witness::Colouring { links, colours: [a, b] } => {
                WitnessJson::Colouring { links: sets(links), colours: [marks(a), marks(b)] }
            }
            Witness::Rectangle { cells, digits, support } => {
                let cells = cells.map(|cell| self.write_cell(cell));
                WitnessJson::Rectangle { cells, digits: *digits, support: sets(support) }
            }
            Witness::Sum(Sum { units, cages, inside, outside, total }) => {
                let [units, cages] = [units, cages].map(|own| own.iter().map(|&unit| self.write_unit(unit)).collect());
                WitnessJson::Sum { units, cages, inside: cells(inside), outside: cells(outside), total: *total }
            }
            Witness::Clue { index, cells: own } => match self.puzzle.layout().rule_of_clue(*index) {
                Some(rule) => WitnessJson::Rule { rule: rule.to_string(), cells: cells(own) },
                None => WitnessJson::Clue { constraint: NonZeroUsize::MIN.saturating_add(*index), cells: cells(own) },
            },
            Witness::Unchecked(rule) => WitnessJson::Unchecked { rule: rule.clone() },
            Witness::Grave(extra) => WitnessJson::Grave { extra: self.write_candidate(extra) },
            Witness::Argument { assumption, steps, contradiction } => WitnessJson::Argument {
                assumption: self.write_candidate(assumption),
                steps: self.write_steps(steps, inside),
                contradiction: self.write_violator(contradiction),
            },
        };
        StepJson {
            technique: step.technique.to_string(),
            pattern: step.pattern.map(|pattern| pattern.to_string()),
            tier: Some(step.pattern.unwrap_or(step.technique).tier()),
            text,
            placements: marks(&step.placements),
            eliminations: marks(&step.eliminations),
            witness,
        }
    }

    fn read_cell(&self, CellJson { row, col }: CellJson) -> Decoded<usize> {
        let cell =
            self.puzzle.layout().grid().and_then(|grid| grid.cell_at((row.wrapping_sub(1), col.wrapping_sub(1))));
        cell.ok_or_else(|| format!("r{row}c{col} is off the grid"))
    }

    fn read_candidate(&self, CandidateJson { row, col, digit }: CandidateJson) -> Decoded<Candidate> {
        Ok(Candidate { cell: self.read_cell(CellJson { row, col })?, digit })
    }

    fn read_unit(&self, name: &str) -> Decoded<usize> {
        let numbered = || name.rsplit_once(" #")?.1.parse::<usize>().ok()?.checked_sub(1);
        self.units.get(name).copied().or_else(numbered).ok_or_else(|| format!("there is no unit {name:?}"))
    }

    fn read_set(&self, set: SetJson) -> Decoded<Set> {
        match set {
            SetJson::Cell(place) => self.read_cell(place).map(Set::Cell),
            SetJson::Digit { unit, digit } => Ok(Set::Digit { unit: self.read_unit(&unit)?, digit }),
        }
    }

    fn read_sets(&self, sets: Vec<SetJson>) -> Decoded<Vec<Set>> {
        sets.into_iter().map(|set| self.read_set(set)).collect()
    }

    pub fn read_violator(&self, ViolatorJson { bases, covers }: ViolatorJson) -> Decoded<Violator> {
        Ok(Violator { bases: self.read_sets(bases)?, covers: self.read_sets(covers)? })
    }

    pub fn read_step(&self, step: StepJson) -> Decoded<Step> {
        let sets = |sets| self.read_sets(sets);
        let marks = |marks: Vec<CandidateJson>| marks.into_iter().map(|mark| self.read_candidate(mark)).try_collect();
        let cells = |places: Vec<CellJson>| places.into_iter().map(|place| self.read_cell(place)).try_collect();
        let units = |names: Vec<String>| names.iter().map(|name| self.read_unit(name)).try_collect();
        let witness = match step.witness {
            WitnessJson::Single { set } => Witness::Single(self.read_set(set)?),
            WitnessJson::Cover { bases, covers, fins } => {
                Witness::Cover { bases: sets(bases)?, covers: sets(covers)?, fins: marks(fins)? }
            }
            WitnessJson::Chain { links } => {
                let link =
                    |link: LinkJson| Ok(Link { sets: sets(link.sets)?, from: marks(link.from)?, to: marks(link.to)? });
                Witness::Chain(links.into_iter().map(link).collect::<Decoded<_>>()?)
            }
            WitnessJson::Colouring { links, colours: [a, b] } => {
                Witness::Colouring { links: sets(links)?, colours: [marks(a)?, marks(b)?] }
            }
            WitnessJson::Rectangle { cells, digits, support } => {
                let [a, b, c, d] = cells.map(|place| self.read_cell(place));
                Witness::Rectangle { cells: [a?, b?, c?, d?], digits, support: sets(support)? }
            }
            WitnessJson::Sum { units: full, cages, inside, outside, total } => {
                let (units, cages) = (units(full)?, units(cages)?);
                Witness::Sum(Sum { units, cages, inside: cells(inside)?, outside: cells(outside)?, total })
            }
            WitnessJson::Rule { rule, cells: own } => {
                let layout = self.puzzle.layout();
                let at = layout.grid().and_then(|grid| grid.rules().iter().position(|own| own.to_string() == rule));
                let at = at.ok_or_else(|| format!("the puzzle has no rule {rule:?}"))?;
                Witness::Clue { index: layout.clues().len() + at, cells: cells(own)? }
            }
            WitnessJson::Clue { constraint, cells: own } => {
                Witness::Clue { index: constraint.get() - 1, cells: cells(own)? }
            }
            WitnessJson::Unchecked { rule } => Witness::Unchecked(rule),
            WitnessJson::Grave { extra } => Witness::Grave(self.read_candidate(extra)?),
            WitnessJson::Argument { assumption, steps, contradiction } => Witness::Argument {
                assumption: self.read_candidate(assumption)?,
                steps: steps.into_iter().map(|step| self.read_step(step)).try_collect()?,
                contradiction: self.read_violator(contradiction)?,
            },
        };
        Ok(Step {
            technique: step.technique.parse()?,
            pattern: step.pattern.map(|name| name.parse()).transpose()?,
            placements: marks(step.placements)?,
            eliminations: marks(step.eliminations)?,
            witness,
        })
    }
}
