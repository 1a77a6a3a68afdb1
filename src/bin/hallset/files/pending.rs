//! Replaces a file all at once, or not at all.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hallset::render::printable;
use hallset::status::ExitStatus;

use super::{Destination, FileKind, Stream, named};

/// Held while a temporary file has a name.
static RENAMING: Mutex<()> = Mutex::new(());

/// Ends the process, which runs no destructor, at a moment when that leaves no temporary file.
pub fn exit(exit: ExitStatus) -> ! {
    let _renaming = RENAMING.lock();
    std::process::exit(exit as i32)
}

/// How much of its work a run did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completion {
    Whole,
    /// It is worth a new file, but not the loss of an old one.
    Partial,
    Failed,
}

/// A file that is being written. Dropping it changes nothing at its destination.
pub struct PendingFile {
    name: PathBuf,
    sink: Box<dyn Write + Send>,
    /// For a regular file, the sink and its target. The text waits in a file with no name, so that even a
    /// killed process leaves nothing behind.
    spool: Option<(Arc<File>, PathBuf)>,
}

impl Destination {
    pub fn start(&self, head: &str) -> io::Result<PendingFile> {
        let Destination { name, kind } = self;
        let (sink, spool): (Box<dyn Write + Send>, _) = match kind {
            FileKind::File(path) => {
                let spool = Arc::new(tempfile::tempfile_in(folder(path)).map_err(named(name))?);
                (Box::new(spool.clone()), Some((spool, path.clone())))
            }
            FileKind::Standard(Stream::Output) => (Box::new(io::stdout()), None),
            FileKind::Standard(Stream::Error) => (Box::new(io::stderr()), None),
            FileKind::Special => (Box::new(File::options().write(true).open(name).map_err(named(name))?), None),
        };
        let mut file = PendingFile { name: name.clone(), sink, spool };
        file.append(head).map(|()| file)
    }
}

impl PendingFile {
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.sink.write_all(text.as_bytes()).map_err(named(&self.name))
    }

    pub fn save(self, ending: Completion) -> io::Result<()> {
        let Some((spool, path)) = self.spool else { return Ok(()) };
        if ending == Completion::Failed || (ending == Completion::Partial && path.exists()) {
            let name = printable(&self.name.to_string_lossy());
            let _ = writeln!(io::stderr(), "{name} is not written, since the run is incomplete");
            return Ok(());
        }
        replace(&path, &spool).map_err(named(&self.name))
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().expect("a resolved path has a folder")
}

fn replace(path: &Path, mut spool: &File) -> io::Result<()> {
    let _renaming = RENAMING.lock();
    // Made as any other file, so that the umask decides who may read a new one.
    let mut new = tempfile::Builder::new().make_in(folder(path), |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        new.as_file().set_permissions(old.permissions())?;
    }
    spool.rewind()?;
    io::copy(&mut spool, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
