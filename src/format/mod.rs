//! Reads puzzles from text, recognising the format from the content, and writes them.
//!
//! [`parse`] reads one puzzle from a string, and a [`Reader`] streams any number from a file.

mod document;
mod entry;
mod error;
mod grid;
mod json;
mod line;
mod list;
mod options;
mod parse;
mod read;
mod source;
mod text;
mod trace;
mod unit;
mod write;

pub use crate::names::UnknownName;
pub use entry::Entry;
use error::Parsed;
pub use error::ReadError;
pub(crate) use json::decode::cause as json_cause;
pub use json::model::{ByCell, cell_json, cell_json_with};
pub use json::write as puzzle_json;
pub use options::{Format, Options};
#[cfg(feature = "python")]
pub(crate) use parse::only_puzzle;
pub use parse::{parse, parse_with};
pub use read::{Batch, Reader};
pub use trace::{Claim, read_traces, trace_json};
pub use unit::{Value, parse_unit, read_units, unit_json, unit_status};
pub use write::{Target, WriteError};
