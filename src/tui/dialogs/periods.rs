//! The period map: each cell that is ever alive, coloured by its own period.

use std::collections::BTreeMap;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::Outcome;
use crate::analysis::period_map;
use crate::life::{Grid, Point, Rect, Share, World};
use crate::render::{Colouring, Medium, Rgb, Scene, glyphs};
use crate::text::counted;
use crate::tui::app::{App, Deed};
use crate::tui::camera::{Aim, Camera};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::{Job, Jobs, Lane};
use crate::tui::key::Key;
use crate::tui::widgets::{Hint, inside, popup};

/// For cells that never change, then for each other period from the longest down, round and round.
const STATOR: Rgb = Rgb([140, 140, 150]);
const ROTORS: [Rgb; 8] = [
    Rgb([56, 189, 248]),
    Rgb([255, 190, 60]),
    Rgb([240, 90, 170]),
    Rgb([80, 210, 120]),
    Rgb([240, 80, 70]),
    Rgb([120, 110, 255]),
    Rgb([30, 150, 150]),
    Rgb([170, 120, 60]),
];

pub enum Periods {
    Pending(Job<Option<Map>>),
    Done(Option<Map>),
}

pub struct Map {
    /// Each period is a state.
    world: World,
    /// From state 1 up: the period, and how many cells have it.
    legend: Vec<(u32, u64)>,
}

impl Periods {
    pub fn new(world: World, app: &mut App) -> Self {
        let options = app.settings.options_for(Share::SideTask);
        Self::Pending(
            app.jobs.start(Lane::Dialog, move |cancel| {
                Some(Map::new(&world, &period_map(&world, options, cancel)?))
            }),
        )
    }
}

impl Map {
    fn new(world: &World, cells: &[(Point, u32)]) -> Self {
        let mut counts = BTreeMap::from([(1, 0)]);
        for &(_, period) in cells {
            *counts.entry(period).or_default() += 1;
        }
        let mut legend: Vec<(u32, u64)> = counts.into_iter().collect();
        legend[1..].reverse();
        legend.truncate(u8::MAX.into());
        let state = |period: u32| {
            legend.iter().position(|&(own, _)| own == period).map_or(u8::MAX, |index| index as u8 + 1)
        };
        let grid = Grid::default().with_cells(cells.iter().map(|&(cell, period)| (cell, state(period))));
        Self { world: world.evolved(grid, 0), legend }
    }
}

impl Dialog<Deed> for Periods {
    fn draw(&self, Setting { area, styles, .. }: Setting, buffer: &mut Buffer) {
        popup("Period of each cell", area, styles, buffer);
        let Self::Done(Some(Map { world, legend })) = self else {
            let text = if let Self::Pending(_) = self {
                "Running it ahead..."
            } else {
                "This does not repeat in place, so its cells have no periods."
            };
            return Paragraph::new(text).wrap(Wrap { trim: true }).render(inside(area), buffer);
        };
        let colouring = Colouring::States(
            [STATOR; 2].into_iter().chain(ROTORS.into_iter().cycle()).take(legend.len() + 1).collect(),
        );
        let colours = styles.colours(&colouring);
        let key = |(&(period, cells), state): (&(u32, u64), u8)| {
            let sample = if styles.has_shades() || state == 1 {
                "██".into()
            } else {
                glyphs::letter(state).to_string()
            };
            let meaning = if period == 1 { "always alive".into() } else { format!("period {period}") };
            let colour = colours[usize::from(colouring.ink(state).0)];
            [
                Span::styled(sample, styles.base.fg(colour)),
                Span::raw(format!(" {meaning}: {}   ", counted(cells, "cell"))),
            ]
        };
        let keys: Line =
            legend.iter().zip(1..=u8::MAX).filter(|((_, cells), _)| *cells > 0).flat_map(key).collect();
        let rows = keys.width().div_ceil(inside(area).width.max(1).into()).min(4) as u16;
        let [board, foot] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(inside(area));
        Paragraph::new(keys).wrap(Wrap { trim: true }).render(foot, buffer);
        let cells = world.grid().bounds().unwrap_or(Rect::cell(Point::ORIGIN));
        let mut camera = Camera::new(board, Medium::new(styles, None), Aim::Free);
        camera.show(cells.grown(1));
        let scene = Scene { colouring, ..Scene::new(world, None) };
        glyphs::draw(&scene.through(camera.viewport().window), camera.viewport(), styles, buffer);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::new(&[Key::ESC], "close")]
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        if setting.keymap.find(key, false).is_some_and(|spec| spec.name == "periods") {
            Outcome::Close
        } else {
            Outcome::PassOn
        }
    }

    fn work(&mut self, _: &mut Jobs, _: Instant) -> bool {
        let Self::Pending(job) = self else { return false };
        job.poll().map(|map| *self = Self::Done(map)).is_some()
    }
}
