//! Many puzzles on all cores, answered as the bytes of one array for each field.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyByteArray;
use serde_json::json;

use super::keywords::{invalid, options, request};
use super::puzzle::NativePuzzle;
use super::work;
use crate::api::{
    CompareRequest, CountOutcome, CountRequest, PropagateRequest, PuzzleOutcome, PuzzleRequest, RateRequest,
    RunOptions, SolveRequest,
};
use crate::compare::{Row, Summary};
use crate::digit;
use crate::model::{Digit, Grid, Puzzle};
use crate::rate::{Rated, Rating};
use crate::scheme::Fixpoint;
use crate::search::kernel;
use crate::solve::{Answer, Improper};
use crate::status::Status;

/// Enough small puzzles to keep the kernel's lanes full, and few enough to stay in the cache.
const KERNEL_BATCH: usize = 512;

/// What Python passes: puzzles, or an empty grid with the givens of many, in two bytes each.
#[derive(FromPyObject)]
pub(super) enum PuzzleBatch {
    Givens(Py<NativePuzzle>, PyBackedBytes),
    Puzzles(Vec<Py<NativePuzzle>>),
}

impl PuzzleBatch {
    fn len(&self) -> usize {
        match self {
            Self::Givens(like, givens) => givens.len() / (2 * like.get().0.layout().cells()),
            Self::Puzzles(puzzles) => puzzles.len(),
        }
    }

    fn suits_kernel(&self) -> bool {
        match self {
            Self::Givens(like, _) => kernel::suits_units(like.get().0.layout()),
            Self::Puzzles(puzzles) => puzzles.iter().all(|puzzle| kernel::suits_units(puzzle.get().0.layout())),
        }
    }

    fn get(&self, indices: Range<usize>) -> PyResult<Vec<Cow<'_, Puzzle>>> {
        match self {
            Self::Puzzles(all) => Ok(all[indices].iter().map(|puzzle| Cow::Borrowed(&puzzle.get().0)).collect()),
            Self::Givens(like, givens) => {
                let grid = like.get().0.layout().grid().ok_or_else(|| invalid("a model has no givens"))?;
                let (layout, size) = (grid.layout(), 2 * grid.cells());
                let puzzle = |index: usize| {
                    let pairs = givens[index * size..][..size].as_chunks().0;
                    let digits = pairs.iter().map(|&pair| Digit::from_ne_bytes(pair)).collect();
                    Puzzle::on(layout.clone(), digits).map_err(|error| at(index, error))
                };
                // Collecting results would grow the list step by step, and copy each puzzle several times.
                let mut puzzles = Vec::with_capacity(indices.len());
                indices.into_iter().try_for_each(|index| puzzle(index).map(|own| puzzles.push(Cow::Owned(own))))?;
                Ok(puzzles)
            }
        }
    }
}

fn at(index: usize, error: impl std::fmt::Display) -> PyErr {
    invalid(format!("puzzle {}: {error}", index + 1))
}

/// Each place of the board in reading order, with its cell if it has one.
fn places(puzzle: &Puzzle) -> impl Iterator<Item = Option<usize>> {
    let grids = puzzle.layout().grid().into_iter();
    grids.flat_map(|grid| itertools::iproduct!(0..grid.size().0, 0..grid.size().1).map(|place| grid.cell_at(place)))
}

/// The statuses and two further columns, to which `write` appends an outcome's own fields.
fn tabulate<'py, R: PuzzleRequest>(
    (py, batch, run): (Python<'py>, &PuzzleBatch, RunOptions),
    request: &R,
    uses_kernel: bool,
    write: impl Fn(&R::Outcome, &Puzzle, &mut Vec<u8>, &mut Vec<u8>) + Sync,
) -> PyResult<[Bound<'py, PyByteArray>; 3]> {
    let context = run.context();
    let part = |indices: Range<usize>| {
        let (first, puzzles) = (indices.start, batch.get(indices)?);
        let puzzles = puzzles.iter().map(Cow::as_ref).collect_vec();
        let refusal = (first..).zip(&puzzles).find_map(|(index, puzzle)| Some(at(index, request.refusal(puzzle)?)));
        refusal.map_or(Ok(()), Err)?;
        let [mut statuses, mut one, mut other] = [const { Vec::new() }; 3];
        for (index, outcome, puzzle) in itertools::izip!(first.., &request.answer(&puzzles, &context), puzzles) {
            if outcome.status() == Status::Invalid {
                return Err(at(index, outcome.reason(puzzle).unwrap_or_default()));
            }
            statuses.push(outcome.status() as u8);
            write(outcome, puzzle, &mut one, &mut other);
        }
        Ok([statuses, one, other])
    };
    let (most, cancel) = (if uses_kernel && batch.suits_kernel() { KERNEL_BATCH } else { 1 }, &context.limits.cancel);
    let parts = work::run(py, cancel, || work::share(batch.len(), most, run.threads(), cancel, part))?;
    let column = |column: usize| {
        PyByteArray::new_with(py, parts.iter().map(|part| part[column].len()).sum(), |mut rest| {
            parts.iter().try_for_each(|part| Ok(std::io::Write::write_all(&mut rest, &part[column])?))
        })
    };
    Ok([column(0)?, column(1)?, column(2)?])
}

fn write_answer(answer: &Answer, puzzle: &Puzzle, digits: &mut Vec<u8>, unique: &mut Vec<u8>) {
    let (start, (rows, columns)) = (digits.len(), puzzle.layout().grid().map_or((0, 0), Grid::size));
    digits.resize(start + 2 * rows * columns, 0);
    let slots = digits[start..].as_chunks_mut::<2>().0;
    let fill = |(slot, digit): (&mut [u8; 2], Digit)| *slot = digit.to_ne_bytes();
    match answer.solution().map(|solution| solution.digits()) {
        Some(all) if all.len() == slots.len() => slots.iter_mut().zip(all.iter().copied()).for_each(fill),
        Some(some) => slots.iter_mut().zip(places(puzzle).map(|cell| cell.map_or(0, |cell| some[cell]))).for_each(fill),
        None => {}
    }
    unique.push(answer.is_unique().map_or(0, |is_unique| if is_unique { 1 } else { 2 }));
}

fn write_count(CountOutcome { count, .. }: &CountOutcome, _: &Puzzle, counts: &mut Vec<u8>, exact: &mut Vec<u8>) {
    counts.extend(count.found().to_ne_bytes());
    exact.push(count.is_exact().into());
}

fn write_fixpoint(fixpoint: &Fixpoint, puzzle: &Puzzle, flags: &mut Vec<u8>, left: &mut Vec<u8>) {
    let candidates = fixpoint.candidates();
    for cell in places(puzzle) {
        let set = candidates.as_ref().zip(cell).map(|(sets, cell)| sets[cell]).unwrap_or_default();
        flags.extend(digit::all(puzzle.layout().digits()).map(|digit| u8::from(set.contains(digit))));
    }
    left.extend((fixpoint.candidates_left() as u64).to_ne_bytes());
}

fn write_rating(rated: &Result<Rated, Improper>, _: &Puzzle, rungs: &mut Vec<u8>, above: &mut Vec<u8>) {
    rungs.push(rated.as_ref().map_or(0, |rated| ladder().take_while(|&rung| rung <= rated.rating()).count() as u8));
    above.push(matches!(rated, Ok(Rated::Above(_))).into());
}

/// The statuses, and then by command: the solutions and 1 if unique or 2 if not; the counts and
/// whether they are exact; the candidates; or each rung's place in [`rungs`] from 1 and whether it is above.
#[pyfunction]
pub(super) fn columns<'py>(
    py: Python<'py>,
    command: &str,
    batch: PuzzleBatch,
    settings: &str,
) -> PyResult<[Bound<'py, PyByteArray>; 3]> {
    let call = (py, &batch, options(settings)?);
    match command {
        "solve" => {
            let request = SolveRequest { conflict: Some(false), ..request(settings)? };
            tabulate(call, &request, request.scheme.is_none(), |outcome, puzzle, digits, unique| {
                outcome.iter().for_each(|outcome| write_answer(&outcome.answer, puzzle, digits, unique))
            })
        }
        "count" => tabulate(call, &request::<CountRequest>(settings)?, true, write_count),
        "propagate" => tabulate(call, &request::<PropagateRequest>(settings)?, false, write_fixpoint),
        _ => tabulate(call, &request::<RateRequest>(settings)?, false, write_rating),
    }
}

fn ladder() -> impl Iterator<Item = Rating> {
    [Rating::default()].into_iter().chain(Rating::all())
}

/// Each rung's value, tier and technique.
pub(super) fn rungs() -> Vec<(f64, String, &'static str)> {
    ladder().map(|rung| (rung.value(), rung.tier().to_string(), rung.technique())).collect()
}

/// The JSON of the summary, and of each puzzle's name and rows.
#[pyfunction]
pub(super) fn compare(py: Python<'_>, batch: PuzzleBatch, settings: &str) -> PyResult<String> {
    let run = options::<RunOptions>(settings)?;
    let comparer = options::<CompareRequest>(settings)?.comparer(&run.context()).map_err(invalid)?;
    let (summary, cancel) = (std::sync::Mutex::new(Summary::new(&comparer)), &comparer.limits.cancel);
    let rows = |Range { start: index, end }| {
        let puzzle = batch.get(index..end)?.remove(0);
        let measured = comparer.measure(&puzzle).map_err(|refusal| at(index, refusal))?;
        summary.lock().map_err(invalid)?.add(index as u64 + 1, &puzzle, None, &measured);
        let name = puzzle.info().and_then(|info| info.name.clone());
        let rows = comparer.schemes.iter().zip(&measured).map(|(scheme, one)| Row::new(scheme, &puzzle, one));
        Ok((name, rows.collect_vec()))
    };
    work::run(py, cancel, || {
        let rows = work::share(batch.len(), 1, run.threads(), cancel, rows)?;
        // Straight to text, which keeps the columns in order.
        serde_json::to_string(&(json!(*summary.lock().map_err(invalid)?), rows)).map_err(invalid)
    })
}
