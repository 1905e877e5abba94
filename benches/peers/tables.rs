//! Prints the results as Markdown.

use crate::measure::Cost;
use crate::workloads::{LIFE, Workload};

/// The results of one workload. `None` stands for a contestant that did not run.
pub struct Row {
    pub workload: &'static Workload,
    pub auto: Option<Cost>,
    pub one_thread: Option<Cost>,
    pub tiles: Option<Cost>,
    pub hashlife: Option<Cost>,
    pub golly: Option<Cost>,
    pub lifelib: Option<Cost>,
}

pub fn peers(rows: &[Row]) {
    header(&[
        "Workload",
        "Generations",
        "lifescope (s)",
        "`--threads 1` (s)",
        "Golly (s)",
        "lifelib (s)",
        "Speed-up",
    ]);
    for row in rows {
        line(&[
            row.workload.name(),
            generations(row.workload.generations),
            seconds(row.auto),
            seconds(row.one_thread),
            seconds(row.golly),
            seconds(row.lifelib),
            times(speed_up(row, row.auto)),
        ]);
    }
    let life = || rows.iter().filter(|row| row.workload.rule == LIFE);
    let default: Vec<_> = life().filter_map(|row| speed_up(row, row.auto)).collect();
    let one_thread: Vec<_> = life().filter_map(|row| speed_up(row, row.one_thread)).collect();
    if !default.is_empty() {
        println!(
            "\nGeometric mean of the speed-up over the fastest peer ({LIFE}, n = {}): \
             {} by default, {} on one thread.",
            default.len(),
            times(Some(geometric_mean(&default))),
            times(Some(geometric_mean(&one_thread))),
        );
    }
}

pub fn engines(rows: &[Row]) {
    header(&[
        "Workload",
        "auto (s)",
        "tiles (s)",
        "hashlife (s)",
        "auto / better",
        "lifescope (MB)",
        "Golly (MB)",
    ]);
    for row in rows {
        line(&[
            row.workload.name(),
            seconds(row.auto),
            seconds(row.tiles),
            seconds(row.hashlife),
            times(time_ratio(row.auto, faster(row.tiles, row.hashlife))),
            megabytes(row.auto),
            megabytes(row.golly),
        ]);
    }
}

pub fn scaling(sides: [u32; 2], costs: [Option<Cost>; 2]) {
    header(&["Soup", "Time (s)", "Peak memory (MB)"]);
    for (side, cost) in sides.into_iter().zip(costs) {
        line(&[format!("{side}²"), seconds(cost), megabytes(cost)]);
    }
    let [small, large] = costs;
    let memory = large.zip(small).map(|(large, small)| large.megabytes / small.megabytes);
    line(&["Ratio".to_owned(), times(time_ratio(large, small)), times(memory)]);
}

fn speed_up(row: &Row, ours: Option<Cost>) -> Option<f64> {
    time_ratio(faster(row.golly, row.lifelib), ours)
}

fn faster(a: Option<Cost>, b: Option<Cost>) -> Option<Cost> {
    a.into_iter().chain(b).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn time_ratio(a: Option<Cost>, b: Option<Cost>) -> Option<f64> {
    Some(a?.seconds / b?.seconds)
}

fn geometric_mean(values: &[f64]) -> f64 {
    values.iter().product::<f64>().powf(1.0 / values.len() as f64)
}

fn header(titles: &[&str]) {
    println!("\n| {} |\n|---|{}", titles.join(" | "), "--:|".repeat(titles.len() - 1));
}

fn line(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

fn generations(count: u64) -> String {
    match count {
        _ if count.is_power_of_two() => format!("2^{}", count.ilog2()),
        1_000..1_000_000 => format!("{},{:03}", count / 1_000, count % 1_000),
        _ => count.to_string(),
    }
}

const ABSENT: &str = "–";

fn seconds(cost: Option<Cost>) -> String {
    cost.map_or(ABSENT.into(), |cost| format!("{:.3}", cost.seconds))
}

fn megabytes(cost: Option<Cost>) -> String {
    cost.map_or(ABSENT.into(), |cost| format!("{:.1}", cost.megabytes))
}

fn times(ratio: Option<f64>) -> String {
    ratio.map_or(ABSENT.into(), |ratio| format!("{ratio:.2}×"))
}
