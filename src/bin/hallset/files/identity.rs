//! Tells when two names, or a name and a standard stream, are one file.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use same_file::Handle;

use super::{Destination, FileKind, named};
use crate::inputs::Input;

#[derive(Clone, Copy, strum::IntoStaticStr, strum::Display)]
pub enum Stream {
    #[strum(to_string = "standard output")]
    Output,
    #[strum(to_string = "standard error")]
    Error,
}

impl Stream {
    pub(super) fn named(path: &Path) -> Option<Self> {
        match path.to_str()? {
            "-" | "/dev/stdout" | "/dev/fd/1" => Some(Stream::Output),
            "/dev/stderr" | "/dev/fd/2" => Some(Stream::Error),
            _ => None,
        }
    }

    /// The input that this stream is redirected into.
    pub fn feeds(self, inputs: &[Input]) -> Option<&Input> {
        let own = self.file()?;
        inputs.iter().find(|input| of_input(input).as_ref() == Some(&own))
    }

    fn file(self) -> Option<Handle> {
        regular(match self {
            Stream::Output => Handle::stdout(),
            Stream::Error => Handle::stderr(),
        })
    }
}

/// A terminal or `/dev/null` may well be at both ends.
fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

/// Only a regular file is opened, since opening a FIFO would disturb its writer.
fn of_path(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn of_input(input: &Input) -> Option<Handle> {
    match input {
        Input::Standard => regular(Handle::stdin()),
        Input::File(path) => of_path(path),
        Input::Typed(..) => None,
    }
}

/// Refuses an output that is an input, a standard stream or another output.
pub fn keep_apart<'a>(outputs: impl IntoIterator<Item = &'a Destination>, inputs: &[Input]) -> io::Result<()> {
    let refuse = |name: &Path, other: &str| Err(named(name)(io::Error::other(format!("it is also {other}"))));
    let (mut paths, mut existing) = (HashSet::new(), HashMap::new());
    for Destination { name, kind } in outputs {
        if let FileKind::File(path) = kind
            && (!paths.insert(path) || of_path(path).is_some_and(|file| existing.insert(file, name).is_some()))
        {
            return refuse(name, "another output");
        }
    }
    let streams = [Stream::Output, Stream::Error].map(|stream| (stream.file(), stream.into()));
    let mut others = inputs.iter().map(|input| (of_input(input), "an input")).chain(streams);
    let shared = others.find_map(|(file, other)| Some((*existing.get(&file?)?, other)));
    shared.map_or(Ok(()), |(name, other)| refuse(name, other))
}
