//! Times lifescope side by side with Golly and lifelib, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench --bench peers [-- FILTER]` runs the workloads whose name contains `FILTER`; the last table
//! is named `scaling`. `RUNS` sets how many runs to take the best of, and `GOLLY_PATTERNS` is Golly's
//! `Patterns` directory. The peers are `bgolly` on the `PATH`, and `python-lifelib` with `g++`.

mod contestants;
mod measure;
mod tables;
mod workloads;

use std::env;
use std::num::NonZeroU32;

use anyhow::{Context, Result};

use crate::tables::Row;
use crate::workloads::{LIFE, Workload};

/// The second has ten times the area of the first.
const SCALING_SIDES: [u32; 2] = [1024, 3238];

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, without `--bench` and on an unoptimised lifescope.
    if !env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let filter = env::args().skip(1).find(|arg| !arg.starts_with("--")).unwrap_or_default();
    let runs = match env::var("RUNS") {
        Ok(text) => text.parse::<NonZeroU32>().context("RUNS must be a positive number")?.get(),
        Err(_) => 3,
    };

    let chosen: Vec<_> = workloads::ALL.iter().filter(|workload| workload.name().contains(&filter)).collect();
    let scaling = "scaling".contains(&filter);
    // Not an error: a plain `cargo bench FILTER` hands the filter to every benchmark.
    if chosen.is_empty() && !scaling {
        eprintln!("note: no workload matches {filter:?}");
    }

    let rows = compare(&chosen, runs)?;
    if !rows.is_empty() {
        tables::peers(&rows);
        tables::engines(&rows);
    }
    if scaling {
        let [small, large] = SCALING_SIDES.map(|side| {
            let contestant =
                contestants::with_json(contestants::soup(side, LIFE, 1_000), &["--threads", "1"]);
            measure::race([Some(contestant)], runs).map(|[cost]| cost)
        });
        tables::scaling(SCALING_SIDES, [small?, large?]);
    }
    Ok(())
}

fn compare(chosen: &[&'static Workload], runs: u32) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    if chosen.is_empty() {
        return Ok(rows);
    }
    let has_golly = contestants::has_golly();
    if !has_golly {
        eprintln!("note: skipping Golly: no bgolly on the PATH");
    }
    let driver =
        contestants::build_lifelib().inspect_err(|error| eprintln!("note: skipping lifelib: {error:#}")).ok();
    let dir = tempfile::tempdir()?;

    for &workload in chosen {
        let name = workload.name();
        let Some(file) = workload.input(dir.path())? else {
            eprintln!("note: skipping {name}: not found; set GOLLY_PATTERNS to Golly's Patterns directory");
            continue;
        };
        eprintln!("running {name}");
        let ours = |options| Some(contestants::lifescope(workload, &file, options));
        let field = [
            ours(&[]),
            ours(&["--threads", "1"]),
            ours(&["--engine", "tiles"]).filter(|_| !workload.is_macrocell()),
            ours(&["--engine", "hashlife"]),
            has_golly.then(|| contestants::golly(workload, &file)),
            driver.as_ref().and_then(|driver| contestants::lifelib(driver, workload, &file)),
        ];
        let [auto, one_thread, tiles, hashlife, golly, lifelib] = measure::race(field, runs).context(name)?;
        rows.push(Row { workload, auto, one_thread, tiles, hashlife, golly, lifelib });
    }
    Ok(rows)
}
