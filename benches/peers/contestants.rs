//! The command lines of lifescope and its peers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::measure::{self, Contestant};
use crate::workloads::{LIFE, Workload};

const LIFESCOPE: &str = env!("CARGO_BIN_EXE_lifescope");

/// The peers get lifescope's default memory limit.
const MEGABYTES: &str = "2048";

/// Runs a soup that is the same every time.
pub fn soup(side: u32, rule: &str, generations: u64) -> Command {
    let mut command = Command::new(LIFESCOPE);
    command.args(["run", "--soup", &format!("{side}x{side}"), "--density", "0.5", "--seed", "1"]);
    command.args(["-r", rule, "-g", &generations.to_string()]);
    command
}

pub fn lifescope(workload: &Workload, file: &Path, options: &[&str]) -> Contestant {
    let mut command = Command::new(LIFESCOPE);
    command.arg("run").arg(file).args(["-g", &workload.generations.to_string()]);
    with_json(command, options)
}

/// Makes a contestant of a `lifescope run` command.
pub fn with_json(mut command: Command, options: &[&str]) -> Contestant {
    command.arg("--json").args(options);
    Contestant {
        command,
        population: |line| serde_json::from_str::<serde_json::Value>(line).ok()?["population"].as_u64(),
    }
}

pub fn has_golly() -> bool {
    // The exit status is no guide: without a pattern, bgolly prints its usage and fails.
    Command::new("bgolly").output().is_ok()
}

pub fn golly(workload: &Workload, file: &Path) -> Contestant {
    let algorithm = if workload.is_multistate() {
        "Generations"
    } else if workload.is_macrocell() {
        "HashLife"
    } else {
        "QuickLife"
    };
    // One step for the whole run: bgolly counts the population after each, and smaller steps are no faster.
    // No `-q`, which would hide the population.
    let generations = workload.generations.to_string();
    let mut command = Command::new("bgolly");
    command.args(["-a", algorithm, "-M", MEGABYTES, "-m", &generations, "-i", &generations]).arg(file);
    // The line reads "30,000: 1,623".
    Contestant { command, population: |line| line.split_once(": ")?.1.replace(',', "").parse().ok() }
}

/// `None` for the rules that the driver is not compiled for.
pub fn lifelib(driver: &Path, workload: &Workload, file: &Path) -> Option<Contestant> {
    let generations = workload.generations.to_string();
    let mut command = Command::new(driver);
    if workload.is_macrocell() {
        command.arg("hashlife").arg(file).args([&generations, MEGABYTES]);
    } else {
        command.arg("tiles").arg(file).arg(generations);
    }
    (workload.rule == LIFE).then_some(Contestant { command, population: |line| line.parse().ok() })
}

/// Compiles the lifelib driver, unless an earlier run has, and returns its path.
pub fn build_lifelib() -> Result<PathBuf> {
    // Loading a rule generates the headers that hold its kernels.
    const LOCATE: &str =
        "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__version__, lifelib.__path__[0])";
    const SOURCE: &str = include_str!("lifelib.cpp");

    let (_, output) = measure::run(Command::new("python3").args(["-c", LOCATE]))?;
    let (version, headers) =
        output.lines().last().and_then(|line| line.split_once(' ')).context("no path to lifelib")?;

    let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("lifelib-{version}"));
    let (source, driver) = (dir.join("lifelib.cpp"), dir.join("lifelib"));
    if !driver.exists() || !fs::read_to_string(&source).is_ok_and(|old| old == SOURCE) {
        eprintln!("compiling {}", driver.display());
        // If g++ fails, no driver of an older source may be left to pass for this one.
        if driver.exists() {
            fs::remove_file(&driver)?;
        }
        fs::create_dir_all(&dir)?;
        fs::write(&source, SOURCE)?;
        let flags = ["-std=c++11", "-O3", "-march=native", "-I", headers];
        measure::run(Command::new("g++").args(flags).arg(&source).arg("-o").arg(&driver))?;
    }
    Ok(driver)
}
