//! The box around the board, with the name above and a caption below.

use ratatui::text::{Line, Span};
use ratatui::widgets::Block;

use crate::text::shortened;
use crate::tui::app::App;
use crate::tui::programme::Programme;
use crate::tui::widgets::boxed;

/// A narrower box has no caption.
const NARROWEST_CAPTIONED: usize = 40;

pub fn frame(app: &App) -> Block<'static> {
    let styles = &app.stage.styles;
    let width = usize::from(app.stage.regions.frame.width);
    let name = app.document.saved_as.as_deref().unwrap_or(app.document.about.name());
    let title = format!("{name}{}", if app.document.is_unsaved() { " (edited)" } else { "" });
    let mut block = boxed(&title, styles).border_style(styles.faint);
    let room = width.saturating_sub(Span::raw(&title).width() + 8);
    if let Some(corner) = Some(corner(app)).filter(|text| (1..room).contains(&Span::raw(text).width())) {
        block = block.title(Line::styled(format!(" {corner} "), styles.dim.not_dim()).right_aligned());
    }
    match caption(app).filter(|_| app.notice.is_none() && width >= NARROWEST_CAPTIONED) {
        Some(Span { content, style }) => {
            let spaced = format!(" {content} ");
            let text =
                if Span::raw(&spaced).width() > width - 2 { shortened(&content, width - 2) } else { spaced };
            block.title_bottom(Line::styled(text, style.not_dim()).centered())
        }
        None => block,
    }
}

/// The place in a tour, or else who found the pattern.
fn corner(app: &App) -> String {
    let entries = app.library.catalog.entries();
    let place = |index: usize, place: usize, count: usize| {
        format!("{}, {} of {count}", entries[index].category(), place + 1)
    };
    match (&app.programme, app.document.entry) {
        (Programme::All(_), Some(index)) => place(index, index, entries.len()),
        (Programme::Tour(stops), Some(index)) => {
            place(index, stops.iter().position(|&stop| stop == index).unwrap_or(0), stops.len())
        }
        _ if app.document.revision.is_some() => String::new(),
        _ => app.document.about.author().to_owned(),
    }
}

fn caption(app: &App) -> Option<Span<'static>> {
    let styles = &app.stage.styles;
    if let Some(answer) = app.forecast.answer() {
        return Some(Span::styled(
            format!("With the stamp here: {answer}"),
            if app.forecast.is_stale() { styles.dim } else { styles.accent },
        ));
    }
    if app.editor.is_none() && app.camera.has_lost(app.world().grid()) {
        return Some(Span::styled(app.settings.keymap.fill("Out of sight: {fit} finds it"), styles.accent));
    }
    let is_apt = app.document.revision.is_none() && !app.user.needs_welcome;
    app.document
        .about
        .caption()
        .filter(|_| is_apt)
        .map(|caption| Span::styled(caption.to_owned(), styles.dim))
}
