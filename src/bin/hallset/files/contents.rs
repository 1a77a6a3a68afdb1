//! Judges by its contents whether a file can be spared.

use std::fs::File;
use std::io::{self, Read};

use hallset::format::{Options, Reader};

/// A page's title stands within this many bytes of its start.
const HEAD: u64 = 1 << 10;
const LONGEST_NOTE: u64 = 1 << 20;
/// The cells of a 4×4.
const FEWEST_CELLS: usize = 16;

fn start(file: File, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(length).read_to_end(&mut bytes).map(|_| bytes)
}

/// Whether the file is an HTML page with this title.
pub fn has_title(file: File, title: &str) -> io::Result<bool> {
    Ok(String::from_utf8_lossy(&start(file, HEAD)?).contains(&format!("<title>{title}</title>")))
}

/// Whether the file is plainly words. That no puzzle can be read is not enough: one with a typo is worth keeping.
pub(super) fn is_note(file: File) -> io::Result<bool> {
    let bytes = start(file, LONGEST_NOTE)?;
    let Some(text) = str::from_utf8(&bytes).ok().filter(|text| (text.len() as u64) < LONGEST_NOTE) else {
        return Ok(false);
    };
    let is_word = |token: &str| {
        let word = token.strip_suffix(['.', ':', ';', '!', '?']).unwrap_or(token);
        (2..FEWEST_CELLS).contains(&word.len()) && word.chars().all(char::is_alphabetic)
    };
    let tokens = text.split(|c: char| c.is_whitespace() || ",<>/".contains(c));
    let symbols: usize = tokens.filter(|token| !is_word(token)).map(str::len).sum();
    // A unit, a model or a link can be very short, and a grid of letters can look like words.
    Ok(symbols < FEWEST_CELLS
        && !["{", "[", "://"].iter().any(|sign| text.contains(sign))
        && Reader::new(text.as_bytes(), Options::default())
            .all(|entry| entry.is_err_and(|error| error.cause.starts_with("no puzzle"))))
}
