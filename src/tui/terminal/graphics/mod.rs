//! Real pixels, on terminals that offer them.
//!
//! The board leaves a mark in each character that its image is to fill, and whatever is drawn later overwrites
//! some. What is left is cut into tiles, and a tile is sent only if it differs from what the terminal has.

mod kitty;
mod sixel;

use std::io;

use crossterm::{QueueableCommand, cursor};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect as Area, Size};
use serde::Deserialize;

use super::report::Answer;
use crate::render::{Image, glyphs};

/// A tile's size in characters. Six rows are a whole number of sixels, and xterm takes 1,000 pixels a side at most.
const TILE: Size = Size::new(32, 6);
/// For a terminal that is told to show pictures, but does not say how large its characters are.
const USUAL_CHARACTER: Size = Size::new(10, 20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Graphics {
    /// Ask the terminal
    #[default]
    Auto,
    /// Characters only
    Text,
    Sixel,
    Kitty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Protocol {
    Sixel,
    Kitty,
}

/// An image, and the characters that it lies behind.
pub struct Backdrop {
    pub area: Area,
    pub image: Image,
}

pub struct Pixels {
    wanted: Graphics,
    protocol: Option<Protocol>,
    character: Option<Size>,
    sixel_colours: usize,
    /// What the terminal is showing.
    tiles: Vec<Backdrop>,
}

impl Pixels {
    pub fn new(wanted: Graphics) -> Self {
        // tmux and screen take kitty's commands for a title, and tmux claims sixel whatever it runs in.
        let is_multiplexed =
            std::env::var("TERM").is_ok_and(|term| term.starts_with("tmux") || term.starts_with("screen"));
        let wanted = if is_multiplexed && wanted != Graphics::Sixel { Graphics::Text } else { wanted };
        let protocol = match wanted {
            Graphics::Auto | Graphics::Text => None,
            Graphics::Sixel => Some(Protocol::Sixel),
            Graphics::Kitty => Some(Protocol::Kitty),
        };
        Self { wanted, protocol, character: None, sixel_colours: sixel::FEWEST_COLOURS, tiles: Vec::new() }
    }

    /// What to ask the terminal, once. A terminal that does not know a question ignores it.
    pub fn questions(&self) -> String {
        const CHARACTER_SIZE: &str = "\x1b[16t";
        match self.wanted {
            Graphics::Auto if cfg!(unix) => [kitty::QUESTION, CHARACTER_SIZE, sixel::QUESTIONS].concat(),
            Graphics::Sixel if cfg!(unix) => [CHARACTER_SIZE, sixel::QUESTIONS].concat(),
            _ => String::new(),
        }
    }

    pub fn hear(&mut self, answer: Answer) {
        let is_open = self.wanted == Graphics::Auto && self.protocol.is_none();
        match answer {
            Answer::Kitty(true) if is_open => self.protocol = Some(Protocol::Kitty),
            Answer::Sixel(true) if is_open => self.protocol = Some(Protocol::Sixel),
            Answer::SixelColours(count) => self.sixel_colours = usize::from(count).max(2),
            Answer::CharacterSize(size) => self.character = Some(size),
            _ => {}
        }
    }

    /// A character's size in pixels, if the terminal shows pictures.
    pub fn character(&self) -> Option<Size> {
        let window = crossterm::terminal::window_size().ok();
        let measured = window.map(|window| {
            Size::new(window.width / window.columns.max(1), window.height / window.rows.max(1))
        });
        let assumed = (self.wanted != Graphics::Auto).then_some(USUAL_CHARACTER);
        let is_plausible = |size: &Size| (3..=100).contains(&size.width) && (3..=200).contains(&size.height);
        [measured, self.character, assumed]
            .into_iter()
            .flatten()
            .find(is_plausible)
            .filter(|_| self.protocol.is_some())
    }

    /// Makes the terminal show `backdrop` wherever `buffer` still has its marks, and no other image.
    pub fn show(
        &mut self,
        backdrop: Option<&Backdrop>,
        buffer: &Buffer,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let tiles = backdrop.map(|backdrop| backdrop.tiles(buffer)).unwrap_or_default();
        for (index, tile) in tiles.iter().enumerate() {
            if self.tiles.get(index).is_some_and(|old| old.area == tile.area && old.image == tile.image) {
                continue;
            }
            out.queue(cursor::MoveTo(tile.area.x, tile.area.y))?;
            match self.protocol {
                Some(Protocol::Kitty) => kitty::show(index, &tile.image, tile.area.as_size(), out)?,
                _ => sixel::show(&tile.image, self.sixel_colours, out)?,
            }
        }
        // A sixel goes when the characters under it are written again.
        if self.protocol == Some(Protocol::Kitty) {
            (tiles.len()..self.tiles.len()).try_for_each(|index| kitty::erase(index, out))?;
        }
        self.tiles = tiles;
        Ok(())
    }

    pub fn erase(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        self.show(None, &Buffer::default(), out)
    }
}

impl Backdrop {
    fn tiles(&self, buffer: &Buffer) -> Vec<Self> {
        let tile = |part: Area| {
            let across = self.image.width / usize::from(self.area.width);
            let down = self.image.height / usize::from(self.area.height);
            let left = usize::from(part.x - self.area.x) * across;
            let top = usize::from(part.y - self.area.y) * down;
            let image = self.image.cropped(
                left,
                top,
                usize::from(part.width) * across,
                usize::from(part.height) * down,
            );
            Self { area: part, image }
        };
        uncovered(self.area.intersection(buffer.area), buffer).into_iter().map(tile).collect()
    }
}

/// Rectangles, none larger than a tile, that make up the marked characters of `area`.
fn uncovered(area: Area, buffer: &Buffer) -> Vec<Area> {
    let mut parts: Vec<Area> = Vec::new();
    for y in area.top()..area.bottom() {
        let marked: Vec<u16> =
            (area.left()..area.right()).filter(|&x| buffer[(x, y)].symbol() == glyphs::PIXELS).collect();
        for run in marked.chunk_by(|&x, &next| next == x + 1 && !(next - area.x).is_multiple_of(TILE.width)) {
            let strip = Area::new(run[0], y, run.len() as u16, 1);
            let continues = |part: &&mut Area| {
                (part.x, part.width, part.bottom()) == (strip.x, strip.width, y) && part.height < TILE.height
            };
            match parts.iter_mut().rfind(continues) {
                Some(part) => part.height += 1,
                None => parts.push(strip),
            }
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Rgb;

    #[test]
    fn only_what_has_changed_is_sent_and_nothing_lies_over_text() {
        let area = Area::new(0, 0, 40, 2);
        let mut buffer = Buffer::filled(area, ratatui::buffer::Cell::new(glyphs::PIXELS));
        let image = Image { width: 40, height: 2, pixels: vec![0; 80], colours: vec![Rgb([0; 3]); 2] };
        let mut backdrop = Backdrop { area, image };
        let mut pixels = Pixels { protocol: Some(Protocol::Kitty), ..Pixels::new(Graphics::Text) };
        let mut commands = |backdrop: Option<&Backdrop>, buffer: &Buffer| {
            let mut out = Vec::new();
            pixels.show(backdrop, buffer, &mut out).unwrap();
            ["a=T", "a=d"].map(|command| String::from_utf8_lossy(&out).matches(command).count())
        };
        assert_eq!(commands(Some(&backdrop), &buffer), [2, 0]);
        backdrop.image.pixels[79] = 1;
        assert_eq!(commands(Some(&backdrop), &buffer), [1, 0]);
        assert_eq!(commands(Some(&backdrop), &buffer), [0, 0]);
        assert_eq!(commands(None, &buffer), [0, 2]);
        buffer[(33, 1)].set_char('x');
        let parts = [(0, 0, 32, 2), (32, 0, 8, 1), (32, 1, 1, 1), (34, 1, 6, 1)];
        assert_eq!(
            uncovered(area, &buffer),
            parts.map(|(x, y, width, height)| Area::new(x, y, width, height))
        );
    }
}
