//! Watches every step of the learner on small puzzles whose solutions are all known.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::digit;
use crate::limit::Limits;
use crate::model::{Cage, DigitSet, Extras, Grid, Model, Puzzle, Rule, Unit};
use crate::testing::seeded;

/// Pencil marks near the edge of solvability, where search has the most conflicts.
fn puzzle(seed: u64) -> Puzzle {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let kinds: [(usize, &[Rule], f64); 4] = [
        (9, &[], 0.57),
        (8, &[Rule::Latin], 0.44),
        (7, &[Rule::Latin, Rule::AntiKing], 0.68),
        (8, &[Rule::Diagonal], 0.64),
    ];
    let Some(&(side, rules, density)) = kinds.get(rng.random_range(0..5)) else {
        // Short units only.
        let mut model = Model::new();
        for name in 0..22 {
            model.variable(name.to_string(), (0..6).filter(|_| rng.random_bool(0.8)).chain([name % 6]));
        }
        for _ in 0..17 {
            model.all_different(rand::seq::index::sample(rng, 22, 5).iter().map(|name| name.to_string()));
        }
        return model.build().unwrap();
    };
    let mut marks = || digit::all(side).filter(|_| rng.random_bool(density)).collect::<DigitSet>();
    let marks = (0..side * side).map(|_| marks()).collect();
    Puzzle::empty(&Grid::new(side, None, rules).unwrap()).with_marks(marks).unwrap()
}

/// A 6×6 killer whose cages run down a cyclic grid, and cross its boxes.
fn killer(seed: u64) -> Puzzle {
    let rng = &mut Pcg64Mcg::seed_from_u64(seed);
    let (step, shift) = ([1, 5][rng.random_range(0..2)], rng.random_range(0..6));
    let digit = |&(row, column): &(usize, usize)| (((row % 2 * 3 + row / 2 + column) * step + shift) % 6 + 1) as u32;
    let mut cages = Vec::new();
    for (column, cut) in (0..6).map(|column| (column, rng.random_range(1..6))) {
        for rows in [0..cut, cut..6] {
            let cells = rows.map(|row| (row, column)).collect_vec();
            cages.push(Cage { sum: Some(cells.iter().map(digit).sum()), cells });
        }
    }
    let marks = |cell: usize| {
        (1..=6).filter(|&own| u32::from(own) == digit(&(cell / 6, cell % 6)) || rng.random_bool(0.85)).collect()
    };
    let grid = Grid::with_extras(6, None, &[], Extras { cages, ..Extras::default() }).unwrap();
    Puzzle::empty(&grid).with_marks((0..36).map(marks).collect()).unwrap()
}

/// Plain search, which shares no code with any engine. It gives up past 300 solutions.
fn all_solutions(puzzle: &Puzzle) -> Option<Vec<Vec<Digit>>> {
    fn extend(puzzle: &Puzzle, cells: Vec<DigitSet>, digits: &mut Vec<Digit>, all: &mut Vec<Vec<Digit>>) -> Option<()> {
        let layout = puzzle.layout();
        let Some(cell) = (0..cells.len()).filter(|&cell| digits[cell] == 0).min_by_key(|&cell| cells[cell].len())
        else {
            all.push(digits.clone());
            return (all.len() <= 300).then_some(());
        };
        for digit in cells[cell].iter() {
            let mut rest = cells.clone();
            for &peer in layout.units_of(cell).flat_map(|unit| &layout.units()[unit].cells) {
                rest[peer].remove(digit);
            }
            rest[cell] = DigitSet::from([digit]);
            digits[cell] = digit;
            let union = |cells: &[usize]| cells.iter().fold(DigitSet::default(), |all, &cell| all | rest[cell]);
            let adds_up = |cells: &[usize], sum: u32| {
                let total = cells.iter().map(|&cell| u32::from(digits[cell])).sum::<u32>();
                if cells.iter().all(|&cell| digits[cell] != 0) { total == sum } else { total < sum }
            };
            let holds = |unit: &Unit| {
                union(&unit.cells).len() >= unit.cells.len() && unit.sum().is_none_or(|sum| adds_up(&unit.cells, sum))
            };
            if layout.units().iter().all(holds) {
                extend(puzzle, rest, digits, all)?;
            }
        }
        digits[cell] = 0;
        Some(())
    }
    let (cells, mut all) = (puzzle.layout().cells(), Vec::new());
    extend(puzzle, (0..cells).map(|cell| puzzle.domain(cell)).collect(), &mut vec![0; cells], &mut all)?;
    Some(all)
}

/// The variables of sums are whatever leaves one true in each of their groups.
fn values(cover: &Cover, digits: &[Digit]) -> Vec<bool> {
    let mut values = vec![None; cover.groups.len()];
    for (value, own) in values.iter_mut().zip(&cover.candidates) {
        *value = Some(digits[own.get().cell] == own.digit);
    }
    while values.contains(&None) {
        for members in (0..cover.exact).map(|group| &cover.members[group]) {
            let is_taken = members.iter().any(|&var| values[var as usize] == Some(true));
            let open = members.iter().filter(|&&var| values[var as usize].is_none()).collect_vec();
            open.iter()
                .filter(|_| is_taken || open.len() == 1)
                .for_each(|&&var| values[var as usize] = Some(!is_taken));
        }
    }
    values.into_iter().flatten().collect()
}

struct Case {
    learner: Learner,
    solutions: Vec<Vec<Digit>>,
    /// Each solution with the value of every variable, those of sums included.
    values: Vec<Vec<bool>>,
}

impl Case {
    fn new(seed: u64) -> Option<Self> {
        let (puzzle, limits) = (if seed.is_multiple_of(5) { killer(seed) } else { puzzle(seed) }, Limits::default());
        let cover = Arc::new(Cover::of(&puzzle, &limits.start()).unwrap()?);
        let learner = Learner::new(&cover, !seed.is_multiple_of(4), seed, &limits.start()).unwrap();
        let solutions = all_solutions(&puzzle)?;
        let values = solutions.iter().map(|digits| values(&cover, digits)).collect();
        Some(Case { learner: Learner { policy: RestartPolicy::frantic(), ..learner }, solutions, values })
    }

    fn is_true(&self, lit: Lit, solution: &[Digit]) -> bool {
        let own = self.learner.cover.candidates[lit.var()].get();
        (solution[own.cell] == own.digit) == lit.holds()
    }

    fn assert_implied(&self, clause: &[Lit]) {
        let holds_in = |values: &Vec<bool>| clause.iter().any(|lit| values[lit.var()] == lit.holds());
        assert!(self.values.iter().all(holds_in), "{clause:?} rules out a solution");
    }

    /// Runs to an outcome. Every reason, conflict and learnt clause must hold in every solution.
    fn run_watched(&mut self) -> Resolution {
        loop {
            // The step meets the same conflict only if it is learnt from here.
            let outcome = if self.learner.refuted { Ok(()) } else { self.learner.formula.propagate() };
            let formula = &self.learner.formula;
            for (position, &lit) in formula.trail.lits.iter().enumerate() {
                let cause = formula.trail.causes[lit.var()];
                if cause.level == 0 {
                    self.assert_implied(&[lit]);
                } else if cause.reason != Reason::Decision {
                    let clause = formula.antecedents(lit.var()).chain([lit]).collect_vec();
                    let is_earlier = |lit: Lit| (formula.trail.causes[lit.var()].position as usize) < position;
                    assert!(formula.antecedents(lit.var()).all(|lit| formula.trail.value(lit) < 0 && is_earlier(lit)));
                    self.assert_implied(&clause);
                }
            }
            if let Err(conflict) = outcome {
                let clause = formula.lits(&conflict.1).iter().copied().chain(conflict.0).collect_vec();
                assert!(clause.iter().all(|&lit| formula.trail.value(lit) < 0));
                self.assert_implied(&clause);
                self.learner.learn(conflict);
                self.assert_implied(&self.learner.analysis.clause);
            } else if let Some(outcome) = self.learner.step() {
                return outcome;
            }
        }
    }
}

#[test]
fn every_reason_and_clause_holds_in_every_solution() {
    let (mut hall_reasons, mut restarts, mut reductions, mut outcomes) = (0, 0, 0, [0; 3]);
    for (seed, mut case) in (0..150).filter_map(|seed| Some((seed, Case::new(seed)?))) {
        let (rng, vars) = (&mut Pcg64Mcg::seed_from_u64(seed), case.learner.cover.candidates.len());
        for round in (0..8).filter(|_| vars > 0) {
            let lits = (0..round % 4).map(|_| Lit::new(rng.random_range(0..vars), rng.random_bool(0.3))).collect_vec();
            case.learner.assume(&lits);
            match case.run_watched() {
                Resolution::Solved => {
                    outcomes[0] += 1;
                    let found = case.learner.solution();
                    assert!(case.solutions.contains(&found) && lits.iter().all(|&lit| case.is_true(lit, &found)));
                }
                Resolution::Refuted(core) => {
                    outcomes[1 + usize::from(core.is_empty())] += 1;
                    assert!(core.iter().all(|lit| lits.contains(lit)));
                    case.assert_implied(&core.iter().map(|&lit| !lit).collect_vec());
                }
            }
        }
        // Against no solutions any clause would pass.
        if !case.solutions.is_empty() {
            hall_reasons += case.learner.stats().hall_reasons;
            restarts += case.learner.policy.restarts;
            reductions += case.learner.policy.reductions;
        }
    }
    let seen = (hall_reasons, restarts, reductions, outcomes);
    assert!(hall_reasons > 200 && restarts > 100 && reductions > 200 && outcomes.iter().all(|&n| n > 15), "{seen:?}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_enumerator_visits_what_plain_search_does(seed: u64) {
        let Some(Case { learner, solutions, .. }) = Case::new(seed) else { return Ok(()) };
        let (mut enumerator, mut found) = (Enumerator::new(learner), Vec::new());
        loop {
            // Short turns pause it everywhere.
            match enumerator.next(enumerator.learner.work() + 100) {
                Some(true) => found.push(enumerator.learner.solution()),
                Some(false) => break,
                None => {}
            }
        }
        prop_assert_eq!(found.into_iter().sorted().collect_vec(), solutions.into_iter().sorted().collect_vec());
    }
}
