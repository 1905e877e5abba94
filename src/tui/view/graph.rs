//! Population over the generations, as bars, with the present marked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect as Area};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::boxed;
use super::status::brief;
use crate::tui::app::App;
use crate::tui::app::graph::Graph;
use crate::tui::theme::Ink;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn draw(app: &App, graph: &Graph, area: Area, buffer: &mut Buffer) {
    let (styles, present) = (&app.styles, app.world().generation());
    let (first, last) = (app.document.timeline.start().generation(), app.document.furthest);
    let peak = graph.samples.values().copied().max().unwrap_or(0);
    let label = |text: String| Line::styled(format!(" {text} "), styles.dim.not_dim());
    boxed("Population", styles)
        .border_style(styles.faint)
        .title(label(format!("peak {}", brief(peak))).right_aligned())
        .title_bottom(label(brief(first)))
        .title_bottom(Line::styled(format!(" now {} ", brief(present)), styles.accent.not_dim()).centered())
        .title_bottom(label(brief(last)).right_aligned())
        .render(area, buffer);

    let plot = area.inner(Margin::new(1, 1));
    let generations = (last - first) as f64 + 1.0;
    // The first generation of each column. A short history stretches to fill the width.
    let start = |column: u16| {
        first.saturating_add((generations * f64::from(column) / f64::from(plot.width)) as u128).min(last)
    };
    let marker = (((present - first) as f64 + 0.5) / generations * f64::from(plot.width)) as u16;
    let known =
        graph.samples.range(..present.max(last)).next_back().map_or(last, |(&generation, _)| generation);
    for column in 0..plot.width {
        let (from, to) = (start(column), start(column + 1).saturating_sub(1).max(start(column)));
        let within = graph.samples.range(from..=to).map(|(_, &population)| population).max();
        let held = || {
            graph
                .samples
                .range(..from)
                .next_back()
                .filter(|_| from <= known || known >= last - (last - first) / 8)
        };
        let population = within.or_else(|| held().map(|(_, &population)| population)).unwrap_or(0);
        let height = (population as f64 / peak.max(1) as f64 * f64::from(plot.height) * 8.0).ceil() as usize;
        let is_present = column == marker.min(plot.width - 1);
        for (level, y) in (plot.top()..plot.bottom()).rev().enumerate() {
            let cell = &mut buffer[Position::new(plot.x + column, y)];
            if is_present {
                cell.set_char('│').set_style(styles.accent);
            } else {
                let ink = if from <= present { Ink::Surviving } else { Ink::Dying(3) };
                cell.set_char(EIGHTHS[height.saturating_sub(level * 8).min(8)]).set_fg(styles.ink(ink));
            }
        }
    }
}
