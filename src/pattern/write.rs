//! Saves a pattern in the format that a file's ending asks for, without ever damaging an existing file.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::decode::MAX_BYTES;
use super::format::{lif, macrocell, plaintext, rle};
use super::{Error, Pattern};
use crate::catalog;
use crate::life::{Memory, Point, Rect, Rule};

/// A path whose ending names a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    path: PathBuf,
    format: Format,
    zipped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Rle,
    Plaintext,
    Life106,
    Macrocell,
    Toml,
}

impl Destination {
    pub fn new(path: PathBuf) -> Result<Self, Error> {
        let name = path.to_string_lossy().to_lowercase();
        let format = match name.trim_end_matches(".gz").rsplit_once('.') {
            Some((_, "rle")) => Format::Rle,
            Some((_, "cells")) => Format::Plaintext,
            Some((_, "lif" | "life")) => Format::Life106,
            Some((_, "mc")) => Format::Macrocell,
            Some((_, "toml")) => Format::Toml,
            _ => {
                return Err(Error::new(
                    "the name must end in .rle, .cells, .lif, .mc or .toml, with or without .gz",
                ));
            }
        };
        let zipped = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        Ok(Self { path, format, zipped })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns a warning if the format cannot hold everything.
    pub fn save(&self, pattern: &Pattern, memory: Memory) -> Result<Option<String>, Error> {
        replace_file(&self.path, |out| {
            if !self.zipped {
                return self.format.write(pattern, memory, out);
            }
            let mut encoder = BufWriter::new(GzEncoder::new(out, Compression::default()));
            self.format.write(pattern, memory, &mut encoder)?;
            encoder.into_inner().map_err(io::Error::from)?.finish()?;
            Ok(())
        })?;
        let lost = self.format.cannot_hold(pattern).join(", ");
        Ok((!lost.is_empty())
            .then(|| format!("this format cannot hold the {lost}; .rle and .mc keep everything")))
    }
}

impl Format {
    fn write(self, pattern: &Pattern, memory: Memory, out: &mut dyn Write) -> Result<(), Error> {
        let grid = pattern.world.grid();
        // Enough to refuse at once what could never be read back.
        let least_bytes = match self {
            Self::Macrocell => 0,
            Self::Rle | Self::Toml => (u128::from(grid.block_count()) * 32).max(grid.population() / 4),
            Self::Plaintext => grid.bounds().map_or(0, Rect::area),
            Self::Life106 => grid.population().saturating_mul(8),
        };
        if least_bytes > MAX_BYTES.into() {
            return Err(Error::new(
                "the pattern is too large for this format (the limit is 1 GiB); save it as .mc",
            ));
        }
        match self {
            Self::Rle => rle::write(pattern, out)?,
            Self::Plaintext => plaintext::write(pattern, out)?,
            Self::Life106 => lif::write_points(grid, out)?,
            Self::Macrocell => macrocell::write(pattern, memory, out)?,
            Self::Toml => out.write_all(catalog::with_entry("", pattern)?.as_bytes())?,
        }
        Ok(())
    }

    fn cannot_hold(self, Pattern { about, world }: &Pattern) -> Vec<&'static str> {
        let (plaintext, points) = (self == Self::Plaintext, self == Self::Life106);
        let placed = world.grid().bounds().is_some_and(|bounds| bounds.corner() != Point::ORIGIN);
        let losses = [
            ("rule", (plaintext || points) && *world.rule() != Rule::life()),
            ("dying cells", (plaintext || points) && world.grid().highest_state() > 1),
            ("generation", (plaintext || points) && world.generation() != 0),
            ("position", plaintext && placed),
            ("name and comments", points && *about != super::About::default()),
        ];
        losses.into_iter().filter(|&(_, lost)| lost).map(|(what, _)| what).collect()
    }
}

/// The pattern as the text of an RLE file, if that is at most `limit` bytes.
pub fn to_rle(pattern: &Pattern, limit: usize) -> Option<String> {
    let mut bytes = vec![0; limit];
    let mut cursor = io::Cursor::new(bytes.as_mut_slice());
    if pattern.world.grid().block_count() > limit as u64 {
        return None;
    }
    rle::write(pattern, &mut cursor).ok()?;
    let length = cursor.position() as usize;
    bytes.truncate(length);
    String::from_utf8(bytes).ok()
}

/// Writes a file beside `path`, and puts it in its place only once all of it is on the disk.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let replace = || {
        // Through a symbolic link, replace the file and keep the link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|file| file.permissions().readonly() || !file.is_file()) {
            return Err(Error::new("it is read-only, or not an ordinary file"));
        }
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Opened by hand, so that it gets the usual permissions and not a temporary file's private ones.
        let file = tempfile::Builder::new()
            .prefix(".lifescope-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        let mut out = BufWriter::new(file.as_file());
        write(&mut out)?;
        out.into_inner().map_err(io::Error::from)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path).map_err(io::Error::from)?;
        Ok(())
    };
    replace().map_err(|error| Error::new(format!("cannot write: {}", error.cause())).in_file(path))
}
