//! Turns arguments into named streams of bytes.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::iter::once;
use std::path::PathBuf;

use hallset::ReadError;
use hallset::render::printable;
use itertools::Either;

pub enum Input {
    Standard,
    File(PathBuf),
    /// Text typed as the argument with this number.
    Typed(usize, String),
}

impl Input {
    /// No argument means standard input.
    pub fn all(arguments: &[OsString]) -> Vec<Input> {
        if arguments.is_empty() {
            return vec![Input::Standard];
        }
        let input = |(index, argument): (usize, &OsString)| match (argument.to_str(), PathBuf::from(argument)) {
            (Some("-"), _) => Input::Standard,
            (Some(text), path) if looks_typed(text) && !path.exists() => Input::Typed(index + 1, text.to_owned()),
            (_, path) => Input::File(path),
        };
        arguments.iter().enumerate().map(input).collect()
    }

    pub fn name(&self) -> String {
        match self {
            Input::Standard => "standard input".into(),
            Input::File(path) => printable(&path.to_string_lossy()),
            Input::Typed(number, _) => format!("argument {number}"),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>, ReadError> {
        let unopened = |error| ReadError::new(format!("cannot be opened: {error}"));
        Ok(match self {
            Input::Standard => Box::new(io::stdin()),
            Input::Typed(_, text) => Box::new(Cursor::new(text.clone())),
            Input::File(path) if path.is_dir() => return Err(ReadError::new("this is a folder; name the files in it")),
            Input::File(path) => Box::new(File::open(path).map_err(unopened)?),
        })
    }

    /// All that `reader` finds in each input, with the input's index. One that cannot be opened is one error.
    pub fn items<T, R: Iterator<Item = Result<T, ReadError>>>(
        inputs: &[Input],
        reader: impl Fn(Box<dyn Read + Send>) -> R,
    ) -> impl Iterator<Item = (usize, Result<T, ReadError>)> {
        inputs.iter().enumerate().flat_map(move |(index, input)| {
            let items = input.open().map(&reader).map_or_else(|error| Either::Right(once(Err(error))), Either::Left);
            items.map(move |item| (index, item))
        })
    }
}

/// Shows `watch` the bytes as they are read, and fails if that does.
pub struct Watched<R, F> {
    pub bytes: R,
    pub watch: F,
}

impl<R: Read, F: Fn(&[u8]) -> io::Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        (self.watch)(&buffer[..length]).map(|()| length)
    }
}

/// Tells a puzzle from the name of a file that is missing, so that each gets the right error.
fn looks_typed(text: &str) -> bool {
    let cells = text.chars().filter(|c| c.is_ascii_digit() || ".-_*, ".contains(*c)).count();
    let has_extension =
        text.rsplit_once('.').is_some_and(|(_, end)| end.len() > 1 && end.chars().all(char::is_alphabetic));
    text.trim_start().starts_with(['{', '['])
        || ["\n", "://", "N4Ig"].iter().any(|sign| text.contains(sign))
        || (!text.contains('/')
            && (text.len() >= 81 || (text.len() >= 16 && !has_extension && text.contains([':', '?']))))
        || (text.len() >= 9 && cells * 2 > text.len() && !has_extension)
}
