//! The flags that say how a pattern is drawn.

use clap::Args;

use crate::life::Rect;
use crate::tui::Theme;

/// How a pattern is drawn.
#[derive(Args)]
pub struct Look {
    /// Frames a second; fractions are allowed
    #[arg(short, long, value_name = "N", value_parser = parse_fps, default_value_t = 7.0, allow_negative_numbers = true)]
    pub fps: f64,
    /// The box to draw: start column, start row, end column, end row; the ends are excluded
    #[arg(long, value_name = "C0,R0,C1,R1", value_parser = parse_box, allow_hyphen_values = true)]
    pub bbox: Option<Rect>,
    /// The colours and characters
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    pub theme: Theme,
}

fn parse_fps(text: &str) -> Result<f64, &'static str> {
    let rate = match text.split_once('/') {
        Some((frames, seconds)) => {
            frames.parse::<f64>().and_then(|frames| Ok(frames / seconds.parse::<f64>()?))
        }
        None => text.parse(),
    };
    rate.ok().filter(|rate| rate.is_finite() && *rate > 0.0).ok_or("fps must be a number above 0")
}

fn parse_box(text: &str) -> Result<Rect, &'static str> {
    let numbers: Result<Vec<i64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[left, top, right, bottom]) if left < right && top < bottom => {
            let cells = Rect { left, top, right: right - 1, bottom: bottom - 1 };
            Rect::PLANE.encloses(cells).then_some(cells).ok_or("coordinates are limited to +/-2^62")
        }
        Ok([_, _, _, _]) => Err("each end must be past its start"),
        _ => Err("expected four whole numbers, such as 0,0,40,20"),
    }
}
