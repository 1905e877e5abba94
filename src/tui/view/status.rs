//! The two bottom rows: what is going on, and the few keys that matter now.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::life::Orientation;
use crate::text::{grouped, shortened};
use crate::tui::action::{Action, Direction, EditAction};
use crate::tui::app::App;
use crate::tui::app::dialog::{Dialog, Question};
use crate::tui::camera::Aim;

const GAP: &str = "  ";

pub fn draw(app: &App, area: Area, buffer: &mut Buffer) {
    let (world, styles, width) = (app.world(), &app.styles, usize::from(area.width));
    let count = Span::styled(
        format!("Generation {}: {} alive", grouped(world.generation()), grouped(world.population())),
        styles.strong,
    );
    let state = Span::styled(state(app), styles.accent);
    let lines = if count.width() + state.width() + GAP.len() < width {
        let details = details(app).into_iter().map(|detail| vec![Span::styled(detail, styles.dim)]);
        [row([vec![count], vec![state]].into_iter().chain(details), width), hints(app, width)]
    } else {
        narrow(app, width)
    };
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// With no room for hints, their row goes to the status, all but the key that leads to the rest.
fn narrow(app: &App, width: usize) -> [Line<'static>; 2] {
    let (world, styles) = (app.world(), &app.styles);
    let (generation, alive) = (grouped(world.generation()), format!("{} alive", brief(world.population())));
    let spellings = [format!("Generation {generation}: {alive}"), format!("Generation {generation}:")];
    let first = spellings
        .into_iter()
        .find(|text| text.len() < width)
        .unwrap_or(format!("Gen {}:", brief(world.generation())));
    let alive = first.ends_with(':').then(|| Span::styled(alive, styles.strong));
    let state =
        Span::styled(if app.editor().is_some() { "editing".into() } else { state(app) }, styles.accent);
    let items = alive.into_iter().chain([state, Span::styled("?", styles.accent)]).map(|span| vec![span]);
    let mut second = row(items, width);
    if second.width() + " help".len() <= width {
        second.push_span(Span::styled(" help", styles.dim));
    }
    [row([vec![Span::styled(first, styles.strong)]], width), second]
}

/// The first item, and as many of the others as fit.
fn row<'a>(items: impl IntoIterator<Item = Vec<Span<'a>>>, width: usize) -> Line<'a> {
    let mut line = Line::default();
    for item in items {
        let gap = if line.spans.is_empty() { " " } else { GAP };
        if line.spans.is_empty()
            || line.width() + gap.len() + item.iter().map(Span::width).sum::<usize>() <= width
        {
            line.spans.extend([Span::raw(gap)].into_iter().chain(item));
        }
    }
    line
}

fn state(app: &App) -> String {
    match app.playback.progress() {
        Some((target, reached)) => format!("going to {}: at {}", brief(target), brief(reached)),
        None if app.loading.is_some() => "loading".into(),
        None if app.playback.is_playing() => "playing".into(),
        None if app.editor().is_some() => "paused, editing".into(),
        None => "paused".into(),
    }
}

/// A number in at most thirteen characters.
pub fn brief(number: u128) -> String {
    if number < 10_000_000_000 { grouped(number) } else { format!("{:.2e}", number as f64) }
}

/// In order of importance.
fn details(app: &App) -> Vec<String> {
    let (rule, scale) = (app.world().rule(), app.camera.viewport().zoom.scale());
    let speed = format!("{}{}", if app.playback.is_lagging { "under " } else { "" }, app.playback.speed);
    let place = app.editor().map(|editor| match editor.selection() {
        Some(area) => format!("{}x{} selected", area.width(), area.height()),
        None => format!("x {} y {}", editor.cursor.x, editor.cursor.y),
    });
    let extras = [
        rule.name().filter(|&name| name != "Life").map(String::from),
        (scale > 0)
            .then(|| format!("1:{}", if scale < 17 { grouped(1u32 << scale) } else { format!("2^{scale}") })),
        (app.camera.aim() == Aim::Track).then(|| "tracking".into()),
    ];
    [place.unwrap_or(speed), shortened(&rule.to_string(), 30)]
        .into_iter()
        .chain(extras.into_iter().flatten())
        .collect()
}

fn hints(app: &App, width: usize) -> Line<'static> {
    let hint = |(key, meaning): (String, &'static str)| {
        vec![Span::styled(key, app.styles.accent), Span::styled(format!(" {meaning}"), app.styles.dim)]
    };
    let mut hints = keys(app);
    let fits = |hints: &[(String, &str)]| {
        hints.iter().map(|(key, meaning)| Span::raw(key).width() + meaning.len() + 3).sum::<usize>()
            <= width + 1
    };
    // The last two, which lead to help and out, are the last to go.
    while !fits(&hints) && hints.len() > 2 {
        hints.remove(hints.len() - 3);
    }
    row(hints.into_iter().map(hint), width)
}

fn keys(app: &App) -> Vec<(String, &'static str)> {
    let literal = |hints: &[(&str, &'static str)]| {
        hints.iter().map(|&(key, meaning)| (key.to_owned(), meaning)).collect()
    };
    let bound = |hints: &[(&[Action], &'static str)]| {
        let names =
            |actions: &[Action]| actions.iter().map(|action| action.key_name()).collect::<Vec<_>>().join(" ");
        hints.iter().map(|&(actions, meaning)| (names(actions), meaning)).collect()
    };
    let edit = Action::InEditor;
    let rotate = edit(EditAction::Turn(Orientation::CLOCKWISE));
    let flip = [Orientation::FLIP_ACROSS, Orientation::FLIP_DOWN].map(|flip| edit(EditAction::Turn(flip)));
    let help = (&[Action::Help][..], "help");
    match (&app.dialog, app.editor()) {
        (Some(Dialog::Picker(_)), _) => {
            literal(&[("type", "to search"), ("↑ ↓", "move"), ("Enter", "choose"), ("Esc", "cancel")])
        }
        (Some(Dialog::Prompt(_)), _) => {
            literal(&[("Ctrl-U", "clear"), ("Enter", "accept"), ("Esc", "cancel")])
        }
        (Some(Dialog::Page(_)), _) => literal(&[("↑ ↓", "scroll"), ("Esc", "close")]),
        (Some(Dialog::Question(Question::Quit)), _) if app.document.revision.is_unsaved() => {
            literal(&[("y", "quit"), ("s", "save"), ("n", "go back")])
        }
        (Some(Dialog::Question(_)), _) => literal(&[("y", "yes"), ("n", "no")]),
        _ if app.playback.progress().is_some() || app.loading.is_some() => {
            bound(&[(&[Action::Cancel], "cancel"), help])
        }
        (None, Some(editor)) if editor.stamp().is_some() => bound(&[
            (&[edit(EditAction::Toggle)], "place"),
            (&[rotate], "rotate"),
            (&flip, "flip"),
            (&[Action::Cancel], "cancel"),
            help,
        ]),
        (None, Some(editor)) if editor.selection().is_some() => bound(&[
            (&[edit(EditAction::Cut)], "cut"),
            (&[Action::Copy], "copy"),
            (&[edit(EditAction::Clear)], "clear"),
            (&[edit(EditAction::Lift)], "move"),
            (&[rotate], "rotate"),
            (&flip, "flip"),
            (&[Action::Cancel], "cancel"),
            help,
        ]),
        (None, Some(_)) => bound(&[
            (&[edit(EditAction::Toggle)], "toggle"),
            (&[edit(EditAction::Select)], "select"),
            (&[Action::Pick], "stamp"),
            (&[Action::Undo], "undo"),
            (&[Action::Save], "save"),
            (&[edit(EditAction::Paste)], "paste"),
            (&[Action::Cancel], "done"),
            help,
        ]),
        (None, None) => bound(&[
            (&[Action::PlayPause], if app.playback.is_playing() { "pause" } else { "play" }),
            (&[Action::Step(Direction::Forward)], "step"),
            (&[Action::Pick], "patterns"),
            (&[Action::Browse(Direction::Forward)], "next"),
            (&[Action::Faster, Action::Slower], "speed"),
            (&[Action::Why], "why"),
            (&[Action::Step(Direction::Back)], "back"),
            (&[Action::ZoomIn, Action::ZoomOut], "zoom"),
            (&[Action::Edit], "edit"),
            help,
            (&[Action::Quit], "quit"),
        ]),
    }
}
