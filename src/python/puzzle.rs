//! Puzzles: read, written and generated.

use itertools::Itertools;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::keywords::{invalid, options};
use super::work;
use crate::api::{BoardOptions, GenerateRequest, ReadOptions, RunOptions};
use crate::format::{ReadError, Reader, Target, only_puzzle};
use crate::generate::Miss;
use crate::model::Puzzle;

#[pyclass(name = "Puzzle", module = "hallset._native", frozen)]
pub(super) struct NativePuzzle(pub Puzzle);

#[pymethods]
impl NativePuzzle {
    /// Rows, columns and digits. A model is one row.
    fn shape(&self) -> (usize, usize, usize) {
        let layout = self.0.layout();
        let (rows, columns) = layout.grid().map_or((1, layout.cells()), |grid| grid.size());
        (rows, columns, layout.digits())
    }

    fn is_model(&self) -> bool {
        self.0.layout().grid().is_none()
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let target: Target = format.parse().map_err(invalid)?;
        let text = || Ok(target.file(&target.write(&self.0).map_err(invalid)?));
        // Every property and pickle asks for the JSON, which is quicker to write than a thread is to start.
        if target == Target::Json { text() } else { work::run(py, &Default::default(), text) }
    }
}

/// The puzzles of a text; or its first error, with its place and without.
#[pyfunction]
pub(super) fn read(py: Python<'_>, text: &[u8], settings: &str) -> PyResult<(Vec<NativePuzzle>, Option<[String; 2]>)> {
    let reading = options::<ReadOptions>(settings)?;
    work::here(py, options::<RunOptions>(settings)?.time_limit, |limits| {
        let entries = Reader::new(text, reading.within(&limits)).take_while(|_| !limits.cancel.is_cancelled());
        Ok(match entries.map_ok(|entry| NativePuzzle(entry.puzzle)).collect() {
            Ok(puzzles) => (puzzles, None),
            Err::<_, ReadError>(error) => (Vec::new(), Some([error.to_string(), error.cause])),
        })
    })
}

/// The one puzzle of each text, up to the first text that has not just one.
#[pyfunction]
pub(super) fn read_each(py: Python<'_>, texts: Vec<PyBackedBytes>, settings: &str) -> PyResult<Vec<NativePuzzle>> {
    let reading = options::<ReadOptions>(settings)?;
    work::here(py, options::<RunOptions>(settings)?.time_limit, |limits| {
        let (options, wanted) = (reading.within(&limits), texts.iter().take_while(|_| !limits.cancel.is_cancelled()));
        Ok(wanted.map_while(|text| only_puzzle(text, &options).ok().map(NativePuzzle)).collect())
    })
}

/// The rows, columns and digits of each shape among the puzzles. A model has none.
#[pyfunction]
pub(super) fn shapes(puzzles: Vec<PyRef<'_, NativePuzzle>>) -> Vec<Option<(usize, usize, usize)>> {
    puzzles.iter().map(|puzzle| (!puzzle.is_model()).then(|| puzzle.shape())).dedup().unique().collect()
}

#[pyfunction]
pub(super) fn generate(py: Python<'_>, like: Option<&NativePuzzle>, settings: &str) -> PyResult<Vec<NativePuzzle>> {
    #[derive(serde::Deserialize)]
    struct HowMany {
        count: Option<u32>,
    }
    let (request, run) = (options::<GenerateRequest>(settings)?, options::<RunOptions>(settings)?);
    let grid = match like {
        Some(like) => like.0.layout().grid().cloned().ok_or_else(|| invalid("like: a model has no grid"))?,
        None => options::<BoardOptions>(settings)?.grid(request.jigsaw).map_err(invalid)?,
    };
    let (count, context) = (options::<HowMany>(settings)?.count.unwrap_or(1) as usize, run.context());
    let cancel = &context.limits.cancel;
    work::run(py, cancel, || {
        let generator = request.generator(&grid, &context).map_err(invalid)?;
        let parts = work::share(count, generator.batch_size() as usize, run.threads(), cancel, |indices| {
            let made =
                generator.generate_batch(indices.start as u64..indices.end as u64).into_iter().map_ok(NativePuzzle);
            made.collect::<Result<Vec<_>, _>>().map_err(|miss| match miss {
                Miss::NoGrid => invalid(miss),
                _ => PyRuntimeError::new_err(miss.to_string()),
            })
        })?;
        Ok(parts.into_iter().flatten().collect())
    })
}
