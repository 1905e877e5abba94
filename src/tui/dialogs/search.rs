//! A soup search as it goes: the objects found so far, and the chosen one playing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::Outcome;
use crate::analysis::search::{self, Snapshot};
use crate::engine::Options;
use crate::life::{Rule, Symmetry};
use crate::pattern::{About, Error, Loaded, Pattern, Reader};
use crate::render::Styles;
use crate::text::{counted, grouped, printable};
use crate::tui::actions::{loading, saving, time};
use crate::tui::app::Deed;
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::Jobs;
use crate::tui::key::Key;
use crate::tui::playback::Ticker;
use crate::tui::widgets::{Hint, Menu, Panes, Preview, Row, Step, inside, popup, wrapped};

const REFRESH: Duration = Duration::from_millis(250);
/// The table's share of the width, and the most columns that it has use for.
const TABLE_PERCENT: u16 = 68;
const WIDEST_TABLE: u16 = 68;

pub struct Search {
    running: Arc<search::Search>,
    snapshot: Arc<Snapshot>,
    is_rarest_first: bool,
    /// Whether the user has chosen a row. Until then the selection stays on the first.
    has_chosen: bool,
    /// Its items are indices into the snapshot's rows.
    menu: Menu<usize>,
    /// It shows the object with this apgcode.
    preview: Preview<String>,
    /// `None` once the search is over.
    ticker: Option<Ticker>,
}

/// An object, with all that it takes to make its first soup again.
struct Find {
    row: search::Row,
    rule: Rule,
    symmetry: Symmetry,
}

impl Search {
    pub fn new(search: Arc<search::Search>, options: Options, now: Instant) -> Self {
        let mut dialog = Self {
            running: search,
            snapshot: Arc::default(),
            is_rarest_first: true,
            has_chosen: false,
            menu: Menu::without_query(),
            preview: Preview::new(options),
            ticker: Some(Ticker::new(REFRESH, now)),
        };
        dialog.refresh();
        dialog
    }

    fn chosen(&self) -> Option<&search::Row> {
        self.snapshot.rows.get(*self.menu.chosen()?)
    }

    fn find(&self) -> Option<Find> {
        let row = self.chosen()?.clone();
        Some(Find { row, rule: self.running.rule().clone(), symmetry: self.running.symmetry() })
    }

    fn refresh(&mut self) {
        let chosen = self.chosen().filter(|_| self.has_chosen).map(|row| row.object.apgcode.clone());
        self.snapshot = self.running.snapshot();
        let mut rows: Vec<Row<usize>> = (0..self.snapshot.rows.len()).map(Row::Item).collect();
        if self.is_rarest_first {
            rows.reverse();
        }
        self.menu.fill(rows, |&index| Some(&self.snapshot.rows[index].object.apgcode) == chosen.as_ref());
    }

    fn take(&mut self, step: Step) -> Outcome {
        self.has_chosen = true;
        let Some(find) = self.find().filter(|_| step == Step::Chosen) else { return Outcome::Stay };
        Outcome::ParkAnd(Box::new(move |app| {
            loading::show(app, move |_, _| Ok((find.soup()?, None)));
            time::play(app);
        }))
    }

    fn keep(&self) -> Outcome {
        let Some(find) = self.find() else { return Outcome::Stay };
        Outcome::StayAnd(Box::new(move |app| match find.pattern() {
            Ok(pattern) => saving::to_catalog(app, pattern, None),
            Err(error) => app.inform(error.to_string()),
        }))
    }

    fn caption(&self, row: &search::Row, width: u16, styles: &Styles) -> Vec<Line<'static>> {
        let object = &row.object;
        let soup = if object.world.is_some() { "from" } else { "above: its soup" };
        let parts = [
            (object.name.clone(), styles.strong),
            (Some(object.description.clone()), styles.base),
            (Some(frequency(row.count, self.snapshot.progress.soups)), styles.base),
            (row.samples.first().map(|seed| format!("{soup} {seed}")), styles.dim),
            (object.world.as_ref().map(|_| object.apgcode.clone()), styles.dim),
        ];
        parts.into_iter().filter_map(|(text, style)| Some(wrapped(&text?, style, width))).flatten().collect()
    }

    /// The lines that tell of progress, their place, and the rest.
    fn lay_out(&self, setting: Setting) -> (Vec<Line<'static>>, Area, Panes) {
        let area = inside(setting.area);
        let progress = wrapped(&self.snapshot.progress.to_string(), setting.styles.accent, area.width);
        let [head, body] =
            Layout::vertical([Constraint::Length(progress.len() as u16), Constraint::Fill(1)]).areas(area);
        let percent = TABLE_PERCENT.min(100 * WIDEST_TABLE / area.width.max(1));
        (progress, head, Panes::new(body, percent))
    }
}

impl Find {
    fn seed(&self) -> Result<&String, Error> {
        self.row.samples.first().ok_or_else(|| Error::new("the results name no soup that holds this"))
    }

    fn soup(&self) -> Result<Loaded, Error> {
        Reader { rule: Some(self.rule.clone()), ..Reader::default() }.hashsoup(self.seed()?, self.symmetry)
    }

    /// The object or, if its code holds no cells, its soup.
    fn pattern(&self) -> Result<Pattern, Error> {
        let Self { row: search::Row { object, .. }, rule, symmetry } = self;
        // By its name it would take the place of the built-in entry, and a code is the same in many rules.
        let in_rule =
            |name: &str| if *rule == Rule::life() { name.into() } else { format!("{name} in {rule}") };
        let Some(world) = object.world.clone() else {
            let mut soup = self.soup()?.pattern;
            soup.about = soup.about.renamed(&in_rule(&format!("{symmetry} soup {}", self.seed()?)));
            return Ok(soup);
        };
        let mut about = About::named(&in_rule(&object.apgcode));
        if let Ok(seed) = self.seed() {
            about.add_comment(&format!("Found in the {symmetry} soup {seed}."));
        }
        Ok(Pattern { about, world })
    }
}

fn frequency(count: u64, soups: u64) -> String {
    let soups_for_one = (soups as f64 / count as f64).round() as u64;
    match soups_for_one {
        0 | 1 => format!("{:.1} in each soup", count as f64 / soups as f64),
        _ => format!("1 in {}", counted(soups_for_one, "soup")),
    }
}

impl Dialog<Deed> for Search {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        let styles = setting.styles;
        let search = &self.running;
        let title =
            format!("Search of {} soups under {}, root {}", search.symmetry(), search.rule(), search.root());
        popup(&printable(&title), setting.area, styles, buffer);
        let (progress, head, Panes { menu, detail }) = self.lay_out(setting);
        Paragraph::new(progress).render(head, buffer);
        let digits = self.snapshot.rows.first().map_or(0, |row| grouped(row.count).len());
        let label = |&index: &usize| {
            let search::Row { count, object, .. } = &self.snapshot.rows[index];
            let name = object.name.as_ref().unwrap_or(&object.apgcode);
            (format!("{:>digits$}  {name}", grouped(*count)), object.description.replace("spaceship", "ship"))
        };
        self.menu.draw(label, menu, styles, buffer);
        let order = if self.is_rarest_first { "rarest first" } else { "commonest first" };
        Line::styled(order, styles.dim).render(menu, buffer);
        if let Some(row) = self.chosen() {
            self.preview.draw(self.caption(row, detail.width, styles), detail, styles, buffer);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let other_order = if self.is_rarest_first { "commonest first" } else { "rarest first" };
        vec![
            Hint::new(&[Key::UP, Key::DOWN], "move"),
            Hint::new(&[Key::ENTER], "watch its soup"),
            Hint::new(&[Key::letter('s')], "keep it"),
            Hint::new(&[Key::letter('r')], other_order),
            Hint::new(&[Key::letter('q')], "quit"),
        ]
    }

    fn hides_pattern(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        match key.code {
            KeyCode::Char('q') => Outcome::ParkAndPassOn,
            KeyCode::Char('s') => self.keep(),
            KeyCode::Char('r') => {
                self.is_rarest_first = !self.is_rarest_first;
                self.has_chosen = false;
                self.refresh();
                Outcome::Stay
            }
            _ => {
                let (.., panes) = self.lay_out(setting);
                let step = self.menu.key(key, panes.menu);
                self.take(step)
            }
        }
    }

    fn escape(&mut self) -> Outcome {
        Outcome::Stay
    }

    fn interrupt(&mut self) -> Outcome {
        Outcome::ParkAndPassOn
    }

    fn paste(&mut self, _: &str) -> Outcome {
        Outcome::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, setting: Setting) -> Outcome {
        if mouse.kind == MouseEventKind::Moved {
            return Outcome::Stay;
        }
        let (.., panes) = self.lay_out(setting);
        let step = self.menu.mouse(mouse, panes.menu);
        self.take(step)
    }

    fn work(&mut self, jobs: &mut Jobs, now: Instant) -> bool {
        let is_due = self.ticker.as_mut().is_some_and(|ticker| ticker.tick(now));
        if is_due {
            self.refresh();
            self.ticker.take_if(|_| self.snapshot.progress.ending.is_some());
        }
        let Some(find) = self.find() else { return is_due };
        let code = find.row.object.apgcode.clone();
        self.preview.show(Some(&code), move |_| find.pattern(), jobs, now) || is_due
    }

    fn next_tick(&self) -> Option<Instant> {
        self.ticker.map(Ticker::next).into_iter().chain(self.preview.next_tick()).min()
    }
}
