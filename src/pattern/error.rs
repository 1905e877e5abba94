//! Why a pattern could not be read or written, and where.

use std::fmt;
use std::path::Path;

use crate::life::Limit;
use crate::text::printable;

/// Shown as `file: line 3: cause`, with whichever parts are known and with no control characters.
#[derive(Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
}

impl Error {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    pub fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.display().to_string()), ..self }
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

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}
