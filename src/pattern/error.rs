//! Why a pattern could not be read or written, and where.

use std::path::Path;
use std::{fmt, io};

use crate::life::Limit;
use crate::text::printable;

/// Shown as `file: line 3: cause`, with whichever parts are known and with no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    io_kind: Option<io::ErrorKind>,
}

impl Error {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string(), io_kind: None }
    }

    pub fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// One that names a file already, such as a pattern's rule file, keeps it.
    pub fn in_file(self, path: &Path) -> Self {
        Self { file: self.file.or_else(|| Some(path.display().to_string())), ..self }
    }

    /// The same, with its line if it has none.
    pub(super) fn or_at(self, line: usize) -> Self {
        if self.file.is_some() { self } else { Self { line: self.line.or(Some(line)), ..self } }
    }

    pub(super) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts =
            [self.file.clone(), self.line.map(|line| format!("line {line}")), Some(self.cause.clone())];
        f.write_str(&printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(": ")))
    }
}

impl std::error::Error for Error {}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::new(limit)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), ..Self::new(error) }
    }
}
