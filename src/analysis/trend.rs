//! What a run of populations suggests. They are cheap to count, so they say when cells are worth a look.

/// How many times a period must show.
const REPEATS: usize = 3;
/// Fewer populations than this agree by chance too often.
const FEWEST_TO_HOVER: usize = 32;
/// The means of two halves that hover differ by less than this share of the standard deviation. Those of
/// chaos, which wanders, differ by about a whole one.
const HOVER_DRIFT: f64 = 1.0 / 16.0;

/// The shortest period with which the populations rise or fall by a constant, and that constant.
pub fn rhythm(populations: &[i64]) -> Option<(usize, i64)> {
    let changes: Vec<i64> = populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // For each prefix, the longest other prefix that is also its suffix, as in Knuth-Morris-Pratt search.
    let mut borders = vec![0; changes.len()];
    for end in 1..changes.len() {
        let mut border = borders[end - 1];
        while border > 0 && changes[end] != changes[border] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(changes[end] == changes[border]);
    }
    let period = changes.len() - borders.last()?;
    (period * REPEATS <= changes.len()).then(|| (period, populations[period] - populations[0]))
}

/// Whether the populations stay about one level, as do those of oscillators whose common period is too long
/// to show.
pub fn hovers(populations: &[i64]) -> bool {
    let mean =
        |numbers: &[i64]| numbers.iter().map(|&number| number as f64).sum::<f64>() / numbers.len() as f64;
    let level = mean(populations);
    let squares: f64 = populations.iter().map(|&population| (population as f64 - level).powi(2)).sum();
    let deviation = (squares / populations.len() as f64).sqrt();
    let (earlier, later) = populations.split_at(populations.len() / 2);
    populations.len() >= FEWEST_TO_HOVER && (mean(earlier) - mean(later)).abs() <= deviation * HOVER_DRIFT
}

/// The last `length` populations, or all if there are fewer.
pub fn tail(populations: &[i64], length: usize) -> &[i64] {
    &populations[populations.len().saturating_sub(length)..]
}
