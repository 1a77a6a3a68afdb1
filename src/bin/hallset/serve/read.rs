//! The puzzles in a file or in pasted text.

use std::io::{self, Read};
use std::time::Instant;

use hallset::format::{Options, Reader, puzzle_json};
use hallset::render::scene::drawable;
use hallset::{Limits, ReadError};
use itertools::Itertools;
use serde_json::json;

use super::Reply;
use crate::report::locate;

const MOST_ENTRIES: usize = 200;

/// The flags of the same names, and what to call the input.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
pub struct Reading {
    name: Option<String>,
    rules: String,
    r#box: Option<String>,
    alphabet: Option<String>,
    format: Option<String>,
    ignore_prose: bool,
}

pub fn entries(bytes: &[u8], reading: Reading, limits: &Limits) -> Reply {
    let options = Options {
        rules: reading.rules.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::parse).try_collect()?,
        boxes: reading.r#box.map(|text| text.parse()).transpose()?,
        alphabet: reading.alphabet.map(|text| text.parse()).transpose()?,
        format: reading.format.map(|text| text.parse()).transpose()?,
        ignore_prose: reading.ignore_prose,
        limits: limits.clone(),
    };
    let name = reading.name.as_deref().unwrap_or("the input");
    let mut entries =
        Reader::new(Limited { bytes, limits, start: Instant::now() }, options).zip(1..).map(|(entry, index)| {
            let entry = entry.and_then(|entry| match drawable(&entry.puzzle) {
                Ok(_) => Ok(entry),
                Err(cause) => Err(ReadError::new(cause).on(entry.line)),
            });
            match entry {
                Ok(entry) => {
                    let name = entry
                        .puzzle
                        .info()
                        .and_then(|info| info.name.clone())
                        .unwrap_or(format!("line {}", entry.line));
                    json!({"label": format!("{index}. {name}"), "puzzle": puzzle_json(&entry.puzzle)})
                }
                Err(error) => json!({"label": format!("{index}. cannot be read"), "error": locate(name, &error)}),
            }
        });
    Ok(json!({"entries": entries.by_ref().take(MOST_ENTRIES).collect_vec(), "is_cut": entries.next().is_some()}))
}

/// A small compressed file can unpack for a long time.
struct Limited<'a> {
    bytes: &'a [u8],
    limits: &'a Limits,
    start: Instant,
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.limits.cancel.is_cancelled() || self.limits.time.is_some_and(|time| self.start.elapsed() > time) {
            return Err(io::Error::other("the time limit was reached"));
        }
        self.bytes.read(buffer)
    }
}
