//! Routes keys, pastes and the mouse: to the dialog if there is one, and otherwise to commands and the board.

use crossterm::event::{Event as Input, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Size};

use super::actions::{editing, loading, time};
use super::app::{App, Deed};
use super::camera::distance;
use super::dialog::{Dialog, Outcome, Setting};
use super::editor::{Edit, Editor, Gesture};
use super::graph::Graph;
use super::key::Key;
use super::library::Choice;
use super::{commands, view};

/// The commands that need not wait for an edit, since they change no cells.
const URGENT: [&str; 4] = ["cancel", "help", "quit", "suspend"];

/// Whether `input` may be handled while an edit is being worked out. A letter behind other keys may be meant as text.
pub fn is_urgent(app: &App, input: &Input, is_behind_others: bool) -> bool {
    let Input::Key(key) = input else { return false };
    let is_letter = key.code.as_char().is_some() && !key.modifiers.contains(KeyModifiers::CONTROL);
    !(is_letter && is_behind_others) && command(app, (*key).into()).is_some_and(|name| URGENT.contains(&name))
}

/// Returns whether the screen may have changed.
pub fn handle(app: &mut App, input: Input) -> bool {
    match input {
        Input::Key(key) if key.kind != KeyEventKind::Release => press(app, key.into()),
        Input::Paste(text) => {
            notice_user(app);
            if offer(app, |dialog, _| dialog.paste(&text)) {
                loading::choose(app, Choice::Text(text));
            }
        }
        Input::Mouse(mouse) => return point(app, mouse),
        Input::Resize(width, height) => app.stage.size = Size::new(width, height),
        _ => return false,
    }
    true
}

fn notice_user(app: &mut App) {
    app.notice = None;
    app.user.is_present = true;
    app.editor.iter_mut().for_each(Editor::end_stroke);
    if std::mem::take(&mut app.user.needs_welcome) {
        app.lay_out();
    }
}

fn command(app: &App, key: Key) -> Option<&'static str> {
    app.settings.keymap.find(key, app.editor.is_some()).map(|spec| spec.name)
}

fn press(app: &mut App, key: Key) {
    notice_user(app);
    let name = command(app, key);
    // Keys typed ahead may quit before the failure has been read, so then it is told again.
    app.pending.failure.take_if(|_| name != Some("quit") && app.dialog.is_none());
    let is_free = match name.filter(|_| key.modifiers.contains(KeyModifiers::CONTROL)) {
        Some("suspend") => true,
        Some("quit") => offer(app, |dialog, _| dialog.interrupt()),
        _ if key == Key::ESC => offer(app, |dialog, _| dialog.escape()),
        _ => offer(app, |dialog, setting| dialog.key(key, setting)),
    };
    if let Some(name) = name.filter(|_| is_free) {
        commands::run(app, name);
    }
}

/// Gives an event to the dialog, and returns whether it should also have its usual effect.
fn offer(app: &mut App, event: impl FnOnce(&mut dyn Dialog<Deed>, Setting) -> Outcome<Deed>) -> bool {
    let Some(dialog) = &mut app.dialog else { return true };
    let setting =
        Setting { area: app.stage.regions.dialogs, styles: &app.stage.styles, keymap: &app.settings.keymap };
    match event(dialog.as_mut(), setting) {
        Outcome::Stay => {}
        Outcome::StayAnd(deed) => deed(app),
        Outcome::Close => app.dialog = None,
        Outcome::PassOn => return app.dialog.take().is_some(),
        Outcome::CloseAnd(deed) => {
            app.dialog = None;
            deed(app);
        }
        Outcome::ParkAndPassOn => {
            app.parked = app.dialog.take();
            return true;
        }
        Outcome::ParkAnd(deed) => {
            app.parked = app.dialog.take();
            deed(app);
        }
    }
    false
}

fn point(app: &mut App, mouse: MouseEvent) -> bool {
    let position = Position::new(mouse.column, mouse.row);
    let regions = app.stage.regions;
    let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
    let before = app.user.pointer.replace(position).unwrap_or(position);
    app.user.is_present |= mouse.kind != MouseEventKind::Moved;
    app.user.is_dragging = if is_click {
        regions.board.contains(position)
    } else {
        app.user.is_dragging && !matches!(mouse.kind, MouseEventKind::Up(_))
    };
    if is_click && regions.foot.contains(position) {
        let key = view::hints(app).key_at(position.x).filter(|_| position.y + 1 == regions.foot.bottom());
        if let Some(key) = key {
            press(app, key);
        }
    } else if app.dialog.is_some() {
        app.user.is_dragging = false;
        offer(app, |dialog, setting| dialog.mouse(mouse, setting));
        return mouse.kind != MouseEventKind::Moved;
    } else if is_click && let Some(key) = view::panel::key_at(app, position) {
        press(app, key);
    } else if let Some(generation) = Graph::generation_at(position, &app.document, regions.graph) {
        if matches!(mouse.kind, MouseEventKind::Down(_) | MouseEventKind::Drag(_)) {
            time::go_to(app, generation);
        }
    } else {
        point_at_board(app, mouse.kind, before, position);
    }
    true
}

fn point_at_board(app: &mut App, kind: MouseEventKind, before: Position, position: Position) {
    let viewport = app.camera.viewport();
    let is_on_board = viewport.area.contains(position);
    let cell =
        app.world().rule().topology().area().clamp(viewport.window.reach().clamp(viewport.cell_at(position)));
    if let Some(why) = app.why.as_mut().filter(|_| is_on_board) {
        why.pointer = Some(cell);
    }
    match (kind, &mut app.editor) {
        (MouseEventKind::ScrollUp, _) => app.camera.zoom_by(-1, Some(position)),
        (MouseEventKind::ScrollDown, _) => app.camera.zoom_by(1, Some(position)),
        (MouseEventKind::Drag(MouseButton::Left), None) if app.user.is_dragging => {
            app.camera.pan(distance(viewport.cell_at(position), viewport.cell_at(before)));
        }
        (MouseEventKind::Down(_), _) if !is_on_board => {}
        (_, None) => {}
        (_, Some(editor)) => match editor.follow(kind, cell, app.kit.ink_over(&app.document.world, cell)) {
            Gesture::Ignored | Gesture::Moved => {}
            Gesture::Place => editing::attempt(app, Edit::place),
            Gesture::Paint(_) if viewport.zoom.scale > 0 => app.advise("Zoom in to draw: {zoom-in}"),
            Gesture::Paint(from) => {
                editing::apply(app, move |edit| edit.paint(viewport.window.reach().clamp(from)));
            }
        },
    }
}
