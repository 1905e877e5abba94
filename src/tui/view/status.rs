//! The two bottom rows: what is going on, and the hints.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::hints::hints;
use crate::life::Point;
use crate::text::{grouped, shortened};
use crate::tui::actions::{editing, time};
use crate::tui::app::App;
use crate::tui::camera::Aim;
use crate::tui::dialogs::brush;
use crate::tui::editor::{Blend, Editor};
use crate::tui::widgets::brief;

const GAP: &str = "  ";
/// Past this scale, it is written as a power of two.
const LARGEST_PLAIN_SCALE: u32 = 16;

pub fn draw(app: &App, area: Area, buffer: &mut Buffer) {
    let styles = &app.stage.styles;
    let width = usize::from(area.width);
    let count = format!(
        "Generation {}: {} alive",
        grouped(app.world().generation()),
        grouped(app.world().population())
    );
    let head = [Span::styled(count, styles.strong), Span::styled(state(app), styles.accent)];
    let mut lines = if head.iter().map(Span::width).sum::<usize>() + GAP.len() < width {
        let rest = app.playback.rest().map(|reason| Span::styled(reason, styles.accent));
        let details = details(app).into_iter().map(|detail| Span::styled(detail, styles.dim));
        [row(head.into_iter().chain(rest).chain(details), width), hints(app).line(styles)]
    } else {
        narrow(app, width)
    };
    if app.dialog.as_ref().is_some_and(|dialog| dialog.hides_pattern()) {
        lines = [Line::default(), hints(app).line(styles)];
    }
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// With no room for hints, their row goes to the status, all but the key that leads to the rest.
fn narrow(app: &App, width: usize) -> [Line<'static>; 2] {
    let styles = &app.stage.styles;
    let generation = app.world().generation();
    let alive = format!("{} alive", brief(app.world().population()));
    let spellings = [
        format!("Generation {}: {alive}", grouped(generation)),
        format!("Generation {}:", grouped(generation)),
    ];
    let first = spellings
        .into_iter()
        .find(|text| text.len() < width)
        .unwrap_or(format!("Gen {}:", brief(generation)));
    let alive = first.ends_with(':').then(|| Span::styled(alive, styles.strong));
    let state = if app.editor.is_some() { "editing".into() } else { state(app) };
    let keys = [state, app.settings.keymap.label("help")].map(|text| Span::styled(text, styles.accent));
    let mut second = row(alive.into_iter().chain(keys), width);
    if second.width() + " help".len() <= width {
        second.push_span(Span::styled(" help", styles.dim));
    }
    [row([Span::styled(first, styles.strong)], width), second]
}

/// The first item, and as many of the others as fit.
fn row<'a>(items: impl IntoIterator<Item = Span<'a>>, width: usize) -> Line<'a> {
    let mut line = Line::default();
    for item in items {
        if line.spans.is_empty() {
            line.spans.extend([Span::raw(" "), item]);
        } else if line.width() + GAP.len() + item.width() <= width {
            line.spans.extend([Span::raw(GAP), item]);
        }
    }
    line
}

fn state(app: &App) -> String {
    match app.playback.progress() {
        Some((target, reached)) => format!("going to {}: at {}", brief(target), brief(reached)),
        None if app.pending.load.is_some() => "loading".into(),
        None if app.pending.edit.is_some() => "working".into(),
        None if app.playback.is_playing() => "playing".into(),
        None if app.editor.as_ref().and_then(Editor::selection).is_some() => "selecting".into(),
        None if app.editor.is_some() => "paused, editing".into(),
        None => "paused".into(),
    }
}

/// In order of importance.
fn details(app: &App) -> Vec<String> {
    let rule = app.world().rule();
    let viewport = app.camera.viewport();
    let scale = viewport.zoom.scale;
    let speed = format!("{}{}", if app.playback.is_lagging { "under " } else { "" }, time::speed(app));
    let pointer =
        app.user.pointer.filter(|&position| app.editor.is_none() && viewport.area.contains(position));
    let details = [
        (app.playback.step_size > 1).then(|| format!("step {}", brief(app.playback.step_size))),
        Some(shortened(&rule.to_string(), 30)),
        pointer.map(|position| coordinates(viewport.cell_at(position))),
        rule.name().filter(|&name| name != "Life" && name != rule.family().to_string()).map(String::from),
        (scale > 0).then(|| {
            if scale > LARGEST_PLAIN_SCALE {
                format!("1:2^{scale}")
            } else {
                format!("1:{}", grouped(1u32 << scale))
            }
        }),
        (*app.camera.aim() == Aim::Track).then(|| "tracking".into()),
    ];
    let first = app.editor.as_ref().map_or_else(|| vec![speed], |editor| editor_details(app, editor));
    first.into_iter().chain(details.into_iter().flatten()).collect()
}

fn editor_details(app: &App, editor: &Editor) -> Vec<String> {
    let rule = app.world().rule();
    let brush = (rule.last_state() > 1)
        .then(|| format!("brush {}", brush::describe(rule, app.kit.brush.min(rule.last_state()))));
    let blend = (app.kit.blend != Blend::Or).then(|| format!("paste: {}", app.kit.blend.words().0));
    let place = match editor.selection() {
        Some(area) => format!(
            "{} in {}x{} at {},{} to {},{}",
            brief(editing::subject(app).population()),
            area.width(),
            area.height(),
            area.left,
            area.top,
            area.right,
            area.bottom
        ),
        None => coordinates(editor.cursor),
    };
    [Some(place), brush, blend].into_iter().flatten().collect()
}

fn coordinates(cell: Point) -> String {
    format!("x {} y {}", cell.x, cell.y)
}
