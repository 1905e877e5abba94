//! A soup search as it goes: the objects found so far, and the chosen one playing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, MouseEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Outcome;
use crate::analysis::search::{self, Progress, Snapshot};
use crate::engine::Options;
use crate::pattern::{About, Error, Pattern, Reader};
use crate::render::Styles;
use crate::text::{counted, grouped, shortened};
use crate::tui::actions::{loading, saving, time};
use crate::tui::app::{App, Deed};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::Jobs;
use crate::tui::key::Key;
use crate::tui::playback::Ticker;
use crate::tui::widgets::{Hint, Menu, Panes, Preview, Row, Step, inside, popup, wrapped};

const REFRESH: Duration = Duration::from_millis(250);
const MENU_PERCENT: u16 = 66;

pub struct Search {
    search: Arc<search::Search>,
    snapshot: Arc<Snapshot>,
    is_rarest_first: bool,
    /// Whether the user has chosen a row. Until then the selection stays on the first.
    has_chosen: bool,
    /// Its items are indices into the snapshot's rows.
    menu: Menu<usize>,
    preview: Preview<String>,
    ticker: Option<Ticker>,
}

impl Search {
    pub fn new(search: Arc<search::Search>, options: Options, now: Instant) -> Self {
        let snapshot = search.snapshot();
        let ticker = Some(Ticker::new(REFRESH, now));
        Self {
            search,
            snapshot,
            is_rarest_first: true,
            has_chosen: false,
            menu: Menu::without_query(),
            preview: Preview::new(options),
            ticker,
        }
    }

    fn chosen(&self) -> Option<&search::Row> {
        self.snapshot.rows.get(*self.menu.chosen()?)
    }

    fn refresh(&mut self) {
        let chosen = self.chosen().filter(|_| self.has_chosen).map(|row| row.object.apgcode.clone());
        self.snapshot = self.search.snapshot();
        let mut rows: Vec<Row<usize>> = (0..self.snapshot.rows.len()).map(Row::Item).collect();
        if self.is_rarest_first {
            rows.reverse();
        }
        self.menu.fill(rows, |&index| Some(&self.snapshot.rows[index].object.apgcode) == chosen.as_ref());
    }

    fn take(&mut self, step: Step) -> Outcome {
        self.has_chosen = true;
        let Some(seed) =
            self.chosen().and_then(|row| row.samples.first().cloned()).filter(|_| step == Step::Chosen)
        else {
            return Outcome::Stay;
        };
        let reader = Reader { rule: Some(self.search.rule().clone()), ..Reader::default() };
        let symmetry = self.search.symmetry();
        Outcome::ParkAnd(Box::new(move |app| {
            loading::show(app, move |_, _| Ok((reader.hashsoup(&seed, symmetry)?, None)));
            time::play(app);
        }))
    }

    fn keep(&self) -> Outcome {
        let Some(row) = self.chosen() else { return Outcome::Stay };
        let Ok(mut pattern) = pattern(&row.object) else { return Outcome::Stay };
        pattern.about.add_comment(&format!(
            "Found in the {} soup {}.",
            self.search.symmetry(),
            row.samples.first().map_or("", String::as_str)
        ));
        // Its name would put it in place of the built-in entry, so it goes by its code.
        pattern.about = pattern.about.renamed(&row.object.apgcode);
        Outcome::StayAnd(Box::new(move |app: &mut App| saving::to_catalog(app, pattern, None)))
    }

    fn caption(row: &search::Row, width: u16, styles: &Styles) -> Vec<Line<'static>> {
        let soup = row.samples.first().map(|seed| format!("soup {seed}"));
        let parts = [
            (row.object.name.clone(), styles.strong),
            (Some(row.object.description.clone()), styles.base),
            (soup, styles.dim),
            (Some(row.object.apgcode.clone()), styles.dim),
        ];
        parts
            .into_iter()
            .flat_map(|(text, style)| text.map(|text| wrapped(&text, style, width)))
            .flatten()
            .collect()
    }
}

fn pattern(object: &search::Object) -> Result<Pattern, Error> {
    let world = object.world.clone().ok_or_else(|| Error::new("this code holds no cells"))?;
    Ok(Pattern { about: About::named(&object.apgcode), world })
}

fn progress(Progress { soups, target, unsettled, per_second, ending }: &Progress) -> String {
    let parts = [
        Some(target.map_or_else(
            || counted(*soups, "soup"),
            |target| format!("{} of {}", grouped(*soups), counted(target, "soup")),
        )),
        (*unsettled > 0).then(|| format!("{} unsettled", grouped(*unsettled))),
        Some(
            ending
                .as_ref()
                .map_or_else(|| format!("{} a second", grouped(*per_second as u64)), ToString::to_string),
        ),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The row for the progress, and the rest.
fn lay_out(setting: Setting) -> (Area, Panes) {
    let [head, body] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inside(setting.area));
    (head, Panes::new(body, MENU_PERCENT))
}

impl Dialog<Deed> for Search {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        let styles = setting.styles;
        let title = format!(
            "Search of {} soups under {}, root {}",
            self.search.symmetry(),
            self.search.rule(),
            self.search.root()
        );
        popup(&crate::text::printable(&title), setting.area, styles, buffer);
        let (head, Panes { menu, detail }) = lay_out(setting);
        Line::styled(progress(&self.snapshot.progress), styles.accent).render(head, buffer);
        let digits = self.snapshot.rows.first().map_or(0, |row| grouped(row.count).len());
        let label = |&index: &usize| {
            let search::Row { count, object, .. } = &self.snapshot.rows[index];
            (
                format!("{:>digits$}  {}", grouped(*count), object.name.as_ref().unwrap_or(&object.apgcode)),
                shortened(&object.description, 21),
            )
        };
        self.menu.draw(label, menu, styles, buffer);
        Line::styled(if self.is_rarest_first { "rarest first" } else { "commonest first" }, styles.dim)
            .render(menu, buffer);
        if let Some(row) = self.chosen() {
            self.preview.draw(Self::caption(row, detail.width, styles), detail, styles, buffer);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let letters = [('s', "keep it"), ('r', "reverse"), ('q', "quit")]
            .map(|(letter, meaning)| Hint::new(&[Key::letter(letter)], meaning));
        [Hint::new(&[Key::UP, Key::DOWN], "move"), Hint::new(&[Key::ENTER], "watch its soup")]
            .into_iter()
            .chain(letters)
            .collect()
    }

    fn hides_pattern(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        match key.code {
            KeyCode::Char('q') => return Outcome::PassOn,
            KeyCode::Char('s') => return self.keep(),
            KeyCode::Char('r') => {
                self.is_rarest_first = !self.is_rarest_first;
                self.has_chosen = false;
                self.refresh();
                return Outcome::Stay;
            }
            _ => {}
        }
        let step = self.menu.key(key, lay_out(setting).1.menu);
        self.take(step)
    }

    fn escape(&mut self) -> Outcome {
        Outcome::Stay
    }

    fn paste(&mut self, _: &str) -> Outcome {
        Outcome::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, setting: Setting) -> Outcome {
        if mouse.kind == crossterm::event::MouseEventKind::Moved {
            return Outcome::Stay;
        }
        let step = self.menu.mouse(mouse, lay_out(setting).1.menu);
        self.take(step)
    }

    fn work(&mut self, jobs: &mut Jobs, now: Instant) -> bool {
        let is_due = self.ticker.as_mut().is_some_and(|ticker| ticker.tick(now));
        if is_due {
            self.refresh();
            self.ticker.take_if(|_| self.snapshot.progress.ending.is_some());
        }
        let object = self.chosen().map(|row| Arc::clone(&row.object));
        let code = object.as_ref().map(|object| object.apgcode.clone());
        let load = move |_| object.as_deref().map_or(Err(Error::new("nothing is chosen")), pattern);
        self.preview.show(code.as_ref(), load, jobs, now) || is_due
    }

    fn next_tick(&self) -> Option<Instant> {
        self.ticker.map(Ticker::next).into_iter().chain(self.preview.next_tick()).min()
    }
}
