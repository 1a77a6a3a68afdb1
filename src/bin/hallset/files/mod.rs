//! The files that a command saves. None of them may destroy anything.

mod contents;
mod identity;
mod pending;

pub use contents::has_title;
pub use identity::{Stream, keep_apart};
pub use pending::{Completion, PendingFile, exit};

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use hallset::render::printable;

/// Puts the file's name into an error.
pub fn named(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", printable(&path.to_string_lossy())))
}

/// A place that may be written.
pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    kind: FileKind,
}

enum FileKind {
    /// A regular file, which need not exist yet. The path has no link in it.
    File(PathBuf),
    /// It is written in turn with the rest of that stream, wherever that is redirected.
    Standard(Stream),
    /// A device or a FIFO, which holds nothing to lose.
    Special,
}

impl Destination {
    /// Refuses a file with contents, unless they are a mere note, or `is_own` knows them as an earlier output.
    pub fn new(name: &Path, is_own: impl FnOnce(File) -> io::Result<bool>) -> io::Result<Self> {
        let kind = || {
            if let Some(stream) = Stream::named(name) {
                return Ok(FileKind::Standard(stream));
            }
            match name.metadata() {
                Ok(file) if file.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
                Ok(file) if !file.is_file() => return Ok(FileKind::Special),
                // Renaming over a file asks for no right to write it, so opening it does.
                Ok(_) if is_own(File::options().read(true).write(true).open(name)?)? => {}
                Ok(_) if contents::is_note(File::open(name)?)? => {}
                Ok(_) => {
                    return Err(io::Error::other(
                        "it is no earlier output of this kind, and may hold puzzles or other work; remove it or choose another name",
                    ));
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
            resolve(name).map(FileKind::File)
        };
        Ok(Destination { name: name.into(), kind: kind().map_err(named(name))? })
    }
}

/// As [`Path::canonicalize`], for a file that may not exist, and so for a link that dangles.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let (folder, name) =
        path.parent().zip(path.file_name()).filter(|_| !is_folder).ok_or(io::ErrorKind::IsADirectory)?;
    if path.is_symlink() { resolve(&folder.join(fs::read_link(&path)?)) } else { Ok(folder.canonicalize()?.join(name)) }
}
