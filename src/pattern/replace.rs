//! Writes files without ever damaging one: the new file is made beside the old, and takes its place only once
//! all of it is on the disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::Error;

/// The new files that have not taken their places yet.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that a signal is about to end, so that no destructor will run.
pub fn remove_unfinished_files() {
    for path in unfinished().drain(..) {
        fs::remove_file(path).ok();
    }
}

pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let replace = || {
        let replacement = Replacement::begin(path)?;
        let mut out = BufWriter::new(replacement.file.as_file());
        write(&mut out)?;
        out.into_inner().map_err(io::Error::from)?;
        replacement.finish()
    };
    replace().map_err(|error| cannot_write(path, &error))
}

/// Fails now if saving to `path` would fail at its start, so that no work is done for nothing.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    Replacement::begin(path).map(drop).map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &Error) -> Error {
    Error::new(format!("cannot write: {}", error.cause())).in_file(path)
}

struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
    _listing: Listing,
}

/// A file's place in [`UNFINISHED`].
struct Listing(PathBuf);

impl Replacement {
    fn begin(path: &Path) -> Result<Self, Error> {
        // Through a symbolic link, replace the file and keep the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|file| file.permissions().readonly() || !file.is_file()) {
            return Err(Error::new("it is read-only, or not an ordinary file"));
        }
        let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(Error::new(format!("there is no folder {}", folder.display())));
        }
        let mut unfinished = unfinished();
        // Opened by hand, so that it gets the usual permissions and not a temporary file's private ones.
        let file =
            tempfile::Builder::new().prefix(".lifescope-").make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        unfinished.push(file.path().to_owned());
        Ok(Self { _listing: Listing(file.path().to_owned()), file, target })
    }

    fn finish(self) -> Result<(), Error> {
        self.file.as_file().sync_all()?;
        self.file.persist(self.target).map_err(io::Error::from)?;
        Ok(())
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}
