//! What a reader says of bad input.

use std::fmt;

use crate::limit::Stop;
use crate::model::ModelError;

/// Text that is not a puzzle: where, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line, from 1.
    pub line: Option<usize>,
    /// The character in that line, from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// The limit, if one came before the text was known to be good or bad.
    pub stop: Option<Stop>,
}

pub(super) type Parsed<T> = Result<T, ReadError>;

impl ReadError {
    /// An error with no place.
    pub fn new(cause: impl Into<String>) -> Self {
        ReadError { line: None, column: None, cause: cause.into(), stop: None }
    }

    /// Places the error on a line, unless it has one.
    pub fn on(self, line: usize) -> Self {
        ReadError { line: self.line.or(Some(line)), ..self }
    }

    /// Moves the error from its place in some text to its place in the input, where that starts on line `first`.
    pub(super) fn shifted(self, first: usize) -> Self {
        ReadError { line: Some(first + self.line.unwrap_or(1) - 1), ..self }
    }

    /// Forgets a place in some text that the user never saw.
    pub(super) fn unplaced(self) -> Self {
        ReadError { line: None, column: None, ..self }
    }

    pub(super) fn at(self, line: usize, column: usize) -> Self {
        ReadError { line: Some(line), column: Some(column), ..self }
    }
}

impl<Cause: Into<String>> From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        ReadError::new(cause)
    }
}

impl From<ModelError> for ReadError {
    fn from(error: ModelError) -> Self {
        ReadError::new(error.0)
    }
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        ReadError { stop: Some(stop), ..ReadError::new(stop.to_string()) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: {}", self.cause),
            (Some(line), None) => write!(f, "line {line}: {}", self.cause),
            _ => f.write_str(&self.cause),
        }
    }
}
