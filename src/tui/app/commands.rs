//! What each action does, and the mouse while watching.

use std::sync::Arc;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::dialog::{Dialog, Page, Question};
use super::history::{Document, Revision};
use super::prompt::Purpose;
use super::{App, Effect, Ending, Mode, Programme, Reply};
use crate::analysis::identify;
use crate::life::{Rect, Rule};
use crate::text::counted;
use crate::tui::action::Action;
use crate::tui::camera::Aim;
use crate::tui::theme::Styles;

/// In blocks.
const LARGEST_SUBJECT: u64 = 20_000;

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::PlayPause if self.editor().is_some_and(|editor| editor.stamp().is_some()) => {
                self.place_stamp();
            }
            Action::PlayPause if self.playback.is_playing() => self.playback.pause(),
            Action::PlayPause => self.play(),
            Action::Step(direction) => self.step(direction),
            Action::Faster => self.set_speed(self.playback.speed.faster()),
            Action::Slower => self.set_speed(self.playback.speed.slower()),
            Action::Restart => self.restart(),
            Action::GoTo => self.ask(Purpose::GoTo),
            Action::Open => self.ask(Purpose::Open),
            Action::Save => self.ask(Purpose::Save),
            Action::Rule => self.ask(Purpose::Rule),
            Action::Move { dx, dy, far } if self.editor().is_some() => self.move_cursor(dx, dy, far),
            Action::Move { dx, dy, far } => {
                let (view, parts) = (self.camera.viewport().cells(), if far { 2 } else { 12 });
                let stride = |size: u64| (size / parts).max(1) as i64;
                self.camera.pan(dx * stride(view.width()), dy * stride(view.height()));
            }
            Action::ZoomIn => self.zoom(-1, None),
            Action::ZoomOut => self.zoom(1, None),
            Action::Fit => self.camera.fit(&self.document.world),
            Action::Track => {
                let tracking = self.camera.toggle_tracking(self.document.world.grid());
                self.inform(if tracking {
                    "Tracking: the whole pattern stays in view."
                } else {
                    "No longer tracking."
                });
            }
            Action::Theme => {
                self.styles = Styles::new(self.styles.theme.next(), self.styles.depth);
                self.inform(format!("Theme: {}", self.styles.theme.name()));
            }
            Action::Pick => self.open_picker(),
            Action::Browse(direction) => self.browse(direction),
            Action::Copy => self.copy(),
            Action::Soup => self.new_soup(),
            Action::Blank => self.new_blank(),
            Action::Undo | Action::Redo => self.undo_or_redo(action),
            Action::Why => self.toggle_why(),
            Action::Identify => self.identify(),
            Action::Graph => self.toggle_graph(),
            Action::About => self.dialog = Some(Dialog::Page(Page::about(&self.document))),
            Action::Help => self.dialog = Some(Dialog::Page(Page::help())),
            Action::Edit if self.editor().is_some() => self.mode = Mode::Watch { grip: None },
            Action::Edit => self.start_editing(),
            Action::InEditor(action) => self.edit(action),
            Action::Cancel => self.cancel(),
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Quit if self.unsaved().is_empty() => self.effects.push(Effect::End(Ending::Quit)),
            Action::Quit => self.dialog = Some(Dialog::Question(Question::Quit)),
        }
    }

    /// Backs out of the innermost thing going on.
    fn cancel(&mut self) {
        if self.loading.take().is_some() || self.playback.journey_began().is_some() {
            self.restart_clock();
            self.inform("Cancelled.");
        } else if let Mode::Edit(editor) = &mut self.mode {
            if !editor.let_go() {
                self.mode = Mode::Watch { grip: None };
            }
        } else if !std::mem::take(&mut self.shows_why) {
            self.graph = None;
        }
    }

    fn zoom(&mut self, steps: isize, pointer: Option<Position>) {
        let cursor = self.editor().map(|editor| self.camera.viewport().area_of(Rect::cell(editor.cursor)));
        self.camera.zoom_by(
            steps,
            pointer.or(cursor.filter(|area| !area.is_empty()).map(ratatui::prelude::Rect::as_position)),
        );
    }

    fn toggle_why(&mut self) {
        self.shows_why = !self.shows_why;
        if self.shows_why {
            self.lay_out();
            self.camera.find_cells(self.document.world.grid());
        }
    }

    fn identify(&mut self) {
        // What has grown too large to examine is the same pattern as the one that it grew from.
        let keyframe = self.document.timeline.keyframe(self.world().generation());
        let subject =
            if self.world().grid().block_count() > LARGEST_SUBJECT { keyframe } else { self.world() };
        let (world, catalog, options) = (subject.clone(), Arc::clone(&self.catalog), self.settings.options);
        let job = self.spawn(move |cancel, reply| {
            reply(Reply::Identified(identify(&world, None, &catalog, options, cancel)));
        });
        self.dialog = Some(Dialog::Page(Page::identity(job)));
    }

    fn undo_or_redo(&mut self, action: Action) {
        let before = Arc::clone(&self.document.about);
        let (done, nothing) = match action {
            Action::Undo => (self.history.undo(&mut self.document), "Nothing to undo."),
            _ => (self.history.redo(&mut self.document), "Nothing to redo."),
        };
        if !done {
            return self.inform(nothing);
        }
        self.loading = None;
        self.after_change(!Arc::ptr_eq(&before, &self.document.about));
    }

    /// Makes `next` the document, so that undo brings back the present one.
    pub(super) fn change(&mut self, next: Document) {
        let is_new_pattern = !Arc::ptr_eq(&next.about, &self.document.about);
        self.history.change(&mut self.document, next);
        self.after_change(is_new_pattern);
    }

    pub(super) fn after_change(&mut self, is_new_pattern: bool) {
        self.restart_clock();
        if self.graph.take().is_some() {
            self.toggle_graph();
        }
        if !is_new_pattern {
            return;
        }
        if self.document.entry.is_none() || matches!(self.playback.programme, Programme::For(_)) {
            self.playback.programme = Programme::Endless;
        }
        if !matches!(self.camera.aim(), Aim::Frame(_)) {
            self.camera.introduce(&self.document.world);
        }
        if self.editor().is_some() {
            self.start_editing();
        }
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        let resized = rule.topology() != self.world().rule().topology();
        let world = self.world().with_rule(rule);
        let lost = self.world().population() - world.population();
        // Patterns chosen from now on go back to their own rules.
        self.settings.reader.rule = None;
        let revision =
            if self.document.revision.is_unsaved() { Revision::unsaved() } else { Revision::default() };
        self.change(self.document.edited(world, revision));
        if resized {
            self.camera.introduce(&self.document.world);
        }
        if lost > 0 {
            self.complain(format!("The new rule has no place for {}; u undoes it.", counted(lost, "cell")));
        }
    }

    /// Returns whether anything changed.
    pub(super) fn on_mouse(&mut self, mouse: MouseEvent) -> bool {
        let position = Position::new(mouse.column, mouse.row);
        let turn = match mouse.kind {
            MouseEventKind::ScrollUp => Some(-1),
            MouseEventKind::ScrollDown => Some(1),
            _ => None,
        };
        match (turn, &mut self.mode) {
            (Some(turn), _) if self.dialog.is_some() => self.scroll_dialog(turn),
            (None, _) if self.dialog.is_some() => return false,
            (Some(turn), _) => self.zoom(turn, Some(position)),
            (None, Mode::Edit(_)) => return self.edit_with_mouse(mouse.kind, position),
            (None, Mode::Watch { grip }) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => *grip = Some(position),
                MouseEventKind::Drag(MouseButton::Left) => {
                    let viewport = self.camera.viewport();
                    let (from, to) = (
                        viewport.cell_at(grip.replace(position).unwrap_or(position)),
                        viewport.cell_at(position),
                    );
                    self.camera.pan(from.x.saturating_sub(to.x), from.y.saturating_sub(to.y));
                }
                _ => return false,
            },
        }
        self.playback.attend();
        true
    }
}
