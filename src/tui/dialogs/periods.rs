//! The period map: each cell that is ever alive, coloured by its own period.

use std::collections::BTreeMap;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect as Area};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::Outcome;
use crate::analysis::period_map;
use crate::life::{Grid, Point, Rect, Share, World};
use crate::render::{Colouring, Medium, Rgb, Scene, Styles, glyphs};
use crate::text::counted;
use crate::tui::app::{App, Deed};
use crate::tui::camera::{Aim, Camera};
use crate::tui::dialog::{Dialog, Setting};
use crate::tui::jobs::{Job, Jobs, Lane};
use crate::tui::key::Key;
use crate::tui::widgets::{Hint, flow, inside, popup};

/// For cells that never change, then for each other period from the longest down.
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
/// The colours come round again, moved so far towards each of these in turn.
const TINTS: [(Rgb, f32); 3] = [(STATOR, 0.0), (Rgb([255; 3]), 0.6), (Rgb([0; 3]), 0.45)];
/// A legend of more rows than the first leaves out the counts, and is cut at the second.
const LEGEND_ROWS: (usize, usize) = (2, 5);
/// A key pans by this part of the map.
const PAN_PARTS: u64 = 6;

pub enum Periods {
    Pending(Job<Option<Box<Map>>>),
    Done(Option<Box<Map>>),
}

pub struct Map {
    /// Each period is a state. From afar the lowest states show, so the stator is the last.
    world: World,
    /// From state 1 up: the period, and how many cells have it.
    legend: Vec<(u32, u64)>,
    /// `None` while it shows the whole map.
    camera: Option<Camera>,
    moves: Vec<Key>,
    zooms: Vec<Key>,
}

impl Periods {
    pub fn new(world: World, app: &mut App) -> Self {
        let options = app.settings.options_for(Share::SideTask);
        let keys =
            |names: &[&str]| names.iter().filter_map(|name| app.settings.keymap.keys(name).next()).collect();
        let moves = keys(&["left", "down", "up", "right"]);
        let zooms = keys(&["zoom-in", "zoom-out"]);
        Self::Pending(app.jobs.start(Lane::Dialog, move |cancel| {
            let (grid, legend) = as_states(&period_map(&world, options, cancel)?);
            Some(Box::new(Map { world: world.evolved(grid, 0), legend, camera: None, moves, zooms }))
        }))
    }
}

fn as_states(cells: &[(Point, u32)]) -> (Grid, Vec<(u32, u64)>) {
    let mut counts = BTreeMap::new();
    for &(_, period) in cells {
        *counts.entry(period).or_default() += 1;
    }
    let legend: Vec<(u32, u64)> = counts.into_iter().rev().take(u8::MAX.into()).collect();
    let state = |period: u32| {
        legend.iter().position(|&(own, _)| own == period).map_or(u8::MAX, |index| index as u8 + 1)
    };
    (Grid::default().with_cells(cells.iter().map(|&(cell, period)| (cell, state(period)))), legend)
}

impl Map {
    fn colouring(&self) -> Colouring {
        let rotors = TINTS.iter().flat_map(|&(tint, share)| ROTORS.map(|colour| colour.towards(tint, share)));
        let colours = self
            .legend
            .iter()
            .zip(rotors.cycle())
            .map(|(&(period, _), rotor)| if period == 1 { STATOR } else { rotor });
        Colouring::States([STATOR].into_iter().chain(colours).collect())
    }

    fn legend(&self, width: u16, styles: &Styles) -> Vec<Line<'static>> {
        let colouring = self.colouring();
        let colours = styles.colours(&colouring);
        let spelt = |meaning: &dyn Fn(u32, u64) -> String| {
            let key = |(&(period, cells), state): (&(u32, u64), u8)| {
                let is_solid = styles.has_shades() || state == 1;
                let sample = if is_solid { "██".into() } else { glyphs::letter(state).to_string() };
                let colour = colours[usize::from(colouring.ink(state).0)];
                [Span::styled(sample, styles.base.fg(colour)), Span::raw(meaning(period, cells))]
            };
            flow(self.legend.iter().zip(1..=u8::MAX).map(key), width)
        };
        let mut lines = spelt(&|period, cells| match period {
            1 => format!(" always alive: {}", counted(cells, "cell")),
            _ => format!(" period {period}: {}", counted(cells, "cell")),
        });
        if lines.len() > LEGEND_ROWS.0 {
            lines = spelt(&|period, _| format!(" p{period}"));
        }
        lines.truncate(LEGEND_ROWS.1);
        lines
    }

    /// The camera on the map, the legend, and its place.
    fn lay_out(&self, Setting { area, styles, .. }: Setting) -> (Camera, Vec<Line<'static>>, Area) {
        let legend = self.legend(inside(area).width, styles);
        let rows = [Constraint::Fill(1), Constraint::Length(legend.len() as u16)];
        let [board, foot] = Layout::vertical(rows).areas(inside(area));
        let medium = Medium::new(styles, None);
        let mut camera = self.camera.clone().unwrap_or_else(|| {
            let mut whole = Camera::new(board, medium, Aim::Free);
            whole.show(self.world.grid().bounds().unwrap_or(Rect::cell(Point::ORIGIN)));
            whole
        });
        camera.adapt(board, medium);
        (camera, legend, foot)
    }

    /// Returns whether `command` is one that moves the camera.
    fn obey(&mut self, command: &str, setting: Setting) -> bool {
        let (mut camera, ..) = self.lay_out(setting);
        let view = camera.viewport().cells();
        let across = (view.width() / PAN_PARTS).max(1) as i64;
        let down = (view.height() / PAN_PARTS).max(1) as i64;
        match command {
            "left" => camera.pan(Point::new(-across, 0)),
            "right" => camera.pan(Point::new(across, 0)),
            "up" => camera.pan(Point::new(0, -down)),
            "down" => camera.pan(Point::new(0, down)),
            "zoom-in" => camera.zoom_by(-1, None),
            "zoom-out" => camera.zoom_by(1, None),
            _ => return false,
        }
        self.camera = Some(camera);
        true
    }
}

impl Dialog<Deed> for Periods {
    fn draw(&self, setting: Setting, buffer: &mut Buffer) {
        popup("Period of each cell", setting.area, setting.styles, buffer);
        let Self::Done(Some(map)) = self else {
            let text = if let Self::Pending(_) = self {
                "Running it ahead..."
            } else {
                "This does not repeat in place, so its cells have no periods. If it settles, run it until it has."
            };
            return Paragraph::new(text).wrap(Wrap { trim: true }).render(inside(setting.area), buffer);
        };
        let (camera, legend, foot) = map.lay_out(setting);
        Paragraph::new(legend).render(foot, buffer);
        let scene = Scene { colouring: map.colouring(), ..Scene::new(&map.world, None) };
        glyphs::draw(&scene.through(camera.viewport().window), camera.viewport(), setting.styles, buffer);
    }

    fn hints(&self) -> Vec<Hint> {
        let close = Hint::new(&[Key::ESC], "close");
        let Self::Done(Some(map)) = self else { return vec![close] };
        let bound =
            [(&map.moves, "pan"), (&map.zooms, "zoom")].into_iter().filter(|(keys, _)| !keys.is_empty());
        bound.map(|(keys, meaning)| Hint::new(keys, meaning)).chain([close]).collect()
    }

    fn key(&mut self, key: Key, setting: Setting) -> Outcome {
        let command = setting.keymap.find(key, false).map_or("", |spec| spec.name);
        if let Self::Done(Some(map)) = self
            && map.obey(command, setting)
        {
            return Outcome::Stay;
        }
        if command == "periods" { Outcome::Close } else { Outcome::PassOn }
    }

    fn work(&mut self, _: &mut Jobs, _: Instant) -> bool {
        let Self::Pending(job) = self else { return false };
        job.poll().map(|map| *self = Self::Done(map)).is_some()
    }
}
