//! Keeps drawings that the user had no chance to save, and mentions them at the next start.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use etcetera::BaseStrategy;

use crate::life::Memory;
use crate::pattern::{Destination, Error, Pattern};

/// Lists the recovery files that no start has mentioned yet.
const UNMENTIONED: &str = "unmentioned.txt";

fn folder() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("lifescope"))
}

/// Writes each drawing to a new file, and returns a notice that says where.
pub fn save(drawings: &[Pattern]) -> Result<String, Error> {
    if drawings.is_empty() {
        return Ok(String::new());
    }
    let folder =
        folder().ok_or_else(|| Error::new("there is no home folder in which to keep the unsaved edits"))?;
    fs::create_dir_all(&folder)?;
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let mut paths = Vec::new();
    for (drawing, stamp) in drawings.iter().zip(time..) {
        // Macrocell is quick at any size, and time may be short.
        let ending = if drawing.world.grid().block_count() < 1000 { "rle" } else { "mc" };
        let path = folder.join(format!("recovered-{stamp}.{ending}"));
        Destination::new(path.clone())?.save(drawing, Memory::DEFAULT)?;
        paths.push(path.display().to_string());
    }
    let earlier = fs::read_to_string(folder.join(UNMENTIONED)).unwrap_or_default();
    fs::write(folder.join(UNMENTIONED), earlier + &paths.join("\n") + "\n")?;
    Ok(notice(&paths))
}

pub fn notice(paths: &[String]) -> String {
    format!("Unsaved edits were kept in a recovery file: {}", paths.join(" and "))
}

pub fn take_unmentioned() -> Vec<String> {
    let Some(list) = folder().map(|folder| folder.join(UNMENTIONED)) else { return Vec::new() };
    let paths = fs::read_to_string(&list).unwrap_or_default();
    fs::remove_file(list).ok();
    paths.lines().map(String::from).collect()
}
