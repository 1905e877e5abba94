//! Times `lifescope search` beside a census built on python-lifelib's tiles and classifier.
//!
//! `cargo bench --bench search` prints the table of `docs/performance.md`. It needs `python-lifelib` and `g++`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use wait4::Wait4;

const ROOT: &str = "k_bench";
/// Each symmetry, with a few seconds' worth of its soups.
const WORKLOADS: [(&str, u32); 2] = [("C1", 20_000), ("D8_1", 5_000)];
const RUNS: usize = 3;
/// The share of objects by which the two censuses may differ. lifelib's is stopped by a guess, and now and
/// then takes a boat beside a blinker for a glider.
const TOLERANCE: f64 = 0.005;

#[derive(Deserialize)]
struct Answer {
    census: BTreeMap<String, u64>,
}

/// The best that a command has done so far.
struct Contestant {
    command: Command,
    cpu_seconds: f64,
    seconds: f64,
    census: BTreeMap<String, u64>,
}

impl Contestant {
    fn new(program: &Path, args: &[&str]) -> Self {
        let mut command = Command::new(program);
        command.args(args).stdout(Stdio::piped()).stderr(Stdio::null());
        Self { command, cpu_seconds: f64::INFINITY, seconds: f64::INFINITY, census: BTreeMap::new() }
    }

    fn run(&mut self) -> Result<()> {
        let began = Instant::now();
        let mut child = self.command.spawn()?;
        let output = io::read_to_string(child.stdout.take().context("no pipe")?)?;
        let end = child.wait4()?;
        ensure!(end.status.success(), "{:?} failed", self.command);
        self.seconds = self.seconds.min(began.elapsed().as_secs_f64());
        self.cpu_seconds = self.cpu_seconds.min((end.rusage.utime + end.rusage.stime).as_secs_f64());
        self.census = serde_json::from_str::<Answer>(&output)?.census;
        Ok(())
    }

    /// The share of this census that the other lacks.
    fn difference(&self, other: &Self) -> f64 {
        let lacking =
            |(code, count): (&String, &u64)| count.saturating_sub(*other.census.get(code).unwrap_or(&0));
        self.census.iter().map(lacking).sum::<u64>() as f64 / self.census.values().sum::<u64>() as f64
    }
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, without `--bench` and on an unoptimised lifescope.
    if !env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let lifescope = Path::new(env!("CARGO_BIN_EXE_lifescope"));
    let lifelib = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lifelib-search");
    build_lifelib(&lifelib)?;
    println!(
        "| soups | lifescope, a CPU second | lifelib, a CPU second | ratio | lifescope on all cores, a second |"
    );
    println!("| --- | --- | --- | --- | --- |");
    for (symmetry, soups) in WORKLOADS {
        let count = soups.to_string();
        let search = ["search", "--json", "--root", ROOT, "-n", &count, "--symmetry", symmetry];
        let mut field = [
            Contestant::new(lifescope, &[&search[..], &["--threads", "1"]].concat()),
            Contestant::new(&lifelib, &[ROOT, &count, symmetry]),
            Contestant::new(lifescope, &search),
        ];
        // Taking turns spreads a busy spell of the machine over all of them.
        (0..RUNS).try_for_each(|_| field.iter_mut().try_for_each(Contestant::run))?;
        let [one, peer, all] = field;
        ensure!(one.census == all.census, "the census depends on the threads");
        ensure!(
            one.difference(&peer).max(peer.difference(&one)) <= TOLERANCE,
            "the censuses of {symmetry} disagree"
        );
        let [own, peers, on_all] =
            [one.cpu_seconds, peer.cpu_seconds, all.seconds].map(|time| f64::from(soups) / time);
        println!("| {symmetry} | {own:.0} | {peers:.0} | {:.1} | {on_all:.0} |", own / peers);
    }
    Ok(())
}

fn build_lifelib(program: &Path) -> Result<()> {
    // Loading a rule generates the headers that hold its kernels.
    const LOCATE: &str = "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__path__[0])";
    let located = String::from_utf8(Command::new("python3").args(["-c", LOCATE]).output()?.stdout)?;
    let headers = located.lines().last().context("python-lifelib is not installed")?;
    let source = program.with_extension("cpp");
    fs::write(&source, include_str!("lifelib.cpp"))?;
    let flags = ["-std=c++11", "-O3", "-march=native", "-I", headers];
    ensure!(
        Command::new("g++").args(flags).arg(&source).arg("-o").arg(program).status()?.success(),
        "g++ failed"
    );
    Ok(())
}
