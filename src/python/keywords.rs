//! Keyword arguments as requests, and bad ones as exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::api::{self, PuzzleRequest};

pub(super) fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Those of the `settings` that `T` knows.
pub(super) fn options<T: DeserializeOwned>(settings: &str) -> PyResult<T> {
    api::decode(&serde_json::from_str(settings).map_err(invalid)?).map_err(invalid)
}

pub(super) fn request<R: PuzzleRequest + DeserializeOwned>(settings: &str) -> PyResult<R> {
    let request: R = options(settings)?;
    request.check().map(|()| request).map_err(invalid)
}
