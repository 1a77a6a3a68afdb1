//! `hallset._native`, which the Python package beside this file wraps. Settings and results cross
//! as the command line's JSON, and batches as flat bytes.

mod batch;
mod keywords;
mod puzzle;
mod single;
mod work;

use pyo3::prelude::*;
use strum::VariantArray;

use crate::status::Status;

/// The same as the command's. A build that has the command too gets it from there.
#[cfg(not(feature = "cli"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("STATUSES", Status::VARIANTS.iter().map(Status::to_string).collect::<Vec<_>>())?;
    module.add("RUNGS", batch::rungs())?;
    module.add_class::<puzzle::NativePuzzle>()?;
    module.add_function(wrap_pyfunction!(puzzle::read, module)?)?;
    module.add_function(wrap_pyfunction!(puzzle::read_each, module)?)?;
    module.add_function(wrap_pyfunction!(puzzle::shapes, module)?)?;
    module.add_function(wrap_pyfunction!(puzzle::generate, module)?)?;
    module.add_function(wrap_pyfunction!(single::answer, module)?)?;
    module.add_function(wrap_pyfunction!(single::check, module)?)?;
    module.add_function(wrap_pyfunction!(single::step_svg, module)?)?;
    module.add_function(wrap_pyfunction!(single::prune, module)?)?;
    module.add_function(wrap_pyfunction!(single::unit_svg, module)?)?;
    module.add_function(wrap_pyfunction!(batch::columns, module)?)?;
    module.add_function(wrap_pyfunction!(batch::compare, module)?)
}
