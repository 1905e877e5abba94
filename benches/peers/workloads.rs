//! What the contestants run.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Result};
use flate2::read::GzDecoder;

use crate::{contestants, measure};

pub const LIFE: &str = "B3/S23";

pub enum Source {
    /// A square of this side, half filled.
    Soup(u32),
    /// A file of Golly's collection, without any `.gz`.
    Pattern(&'static str),
}

pub struct Workload {
    pub source: Source,
    pub rule: &'static str,
    pub generations: u64,
}

pub const ALL: [Workload; 10] = [
    soup(1024, LIFE, 10_000),
    soup(4096, LIFE, 1_000),
    pattern("Life/Methuselahs/lidka-predecessor.rle", 30_000),
    pattern("HashLife/metapixel-galaxy.mc", 1 << 20),
    pattern("HashLife/metacatacryst.mc", 1 << 28),
    pattern("HashLife/gotts-dots.mc", 1 << 40),
    pattern("HashLife/hashlife-oddity1.mc", 1 << 24),
    soup(1024, "B3678/S34678", 2_000),
    soup(1024, "B3/S2-i34q", 2_000),
    soup(256, "345/2/4", 500),
];

const fn soup(side: u32, rule: &'static str, generations: u64) -> Workload {
    Workload { source: Source::Soup(side), rule, generations }
}

const fn pattern(path: &'static str, generations: u64) -> Workload {
    Workload { source: Source::Pattern(path), rule: LIFE, generations }
}

impl Workload {
    pub fn name(&self) -> String {
        match self.source {
            Source::Soup(side) => format!("{side}² soup {}", self.rule),
            Source::Pattern(path) => path.rsplit('/').next().unwrap_or(path).to_owned(),
        }
    }

    /// The macrocell workloads suit hashing and would take a tile engine hours; the rest favour tiles.
    pub fn is_macrocell(&self) -> bool {
        matches!(self.source, Source::Pattern(path) if Path::new(path).extension() == Some("mc".as_ref()))
    }

    pub fn is_multistate(&self) -> bool {
        self.rule.matches('/').count() == 2
    }

    /// The uncompressed file that everyone loads, written to `dir` if need be. `None` if it is not installed.
    pub fn input(&self, dir: &Path) -> Result<Option<PathBuf>> {
        match self.source {
            Source::Soup(side) => {
                let file = dir.join(format!("{side}-{}.rle", self.rule.replace('/', "_")));
                measure::run(contestants::soup(side, self.rule, 0).arg("-o").arg(&file))?;
                Ok(Some(file))
            }
            Source::Pattern(path) => {
                let root = env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
                let (plain, packed) =
                    (Path::new(&root).join(path), Path::new(&root).join(format!("{path}.gz")));
                if plain.exists() {
                    return Ok(Some(plain));
                }
                if !packed.exists() {
                    return Ok(None);
                }
                let file = dir.join(self.name());
                io::copy(&mut GzDecoder::new(File::open(&packed)?), &mut File::create(&file)?)
                    .with_context(|| format!("cannot unpack {}", packed.display()))?;
                Ok(Some(file))
            }
        }
    }
}
