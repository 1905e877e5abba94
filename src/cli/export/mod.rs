//! `lifescope export`: an animated GIF, or a PNG.

mod canvas;

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::canvas::Canvas;
use super::args::{Common, Source};
use super::look::Look;
use super::progress::{self, Progress};
use crate::analysis::identify;
use crate::catalog::Catalog;
use crate::engine::{Cancel, Engine};
use crate::life::{Limit, Point, Rect, World};
use crate::pattern::{Error, replace_file};
use crate::text::grouped;
use crate::text::parse_count;
use crate::tui::{Ink, Theme};
use clap::{Args, ValueHint};
use std::num::NonZero;

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub source: Source,
    /// The picture to write: .gif or .png
    #[arg(short, long, value_name = "FILE", value_parser = Image::new, value_hint = ValueHint::FilePath)]
    pub output: Image,
    /// A GIF's last generation [default: one loop, or else 100], or a PNG's only one [default: 0]
    #[arg(short, long = "gen", value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub generations: Option<u128>,
    /// The side of a cell, in pixels [default: whatever suits the pattern]
    #[arg(long, value_name = "PIXELS")]
    pub cell_size: Option<NonZero<u64>>,
    #[command(flatten)]
    pub look: Look,
}

const MOST_FRAMES: u128 = 10_000;
/// For a pattern that does not repeat.
const DEFAULT_GENERATIONS: u128 = 100;

/// A path whose ending names a kind of picture.
#[derive(Clone)]
pub enum Image {
    Gif(PathBuf),
    Png(PathBuf),
}

impl Image {
    pub fn new(path: &str) -> Result<Self, &'static str> {
        match path.to_lowercase().rsplit_once('.') {
            Some((_, "gif")) => Ok(Self::Gif(path.into())),
            Some((_, "png")) => Ok(Self::Png(path.into())),
            _ => Err("the name must end in .gif or .png"),
        }
    }
}

/// The generations to draw.
struct Film {
    first: World,
    /// What came before the first, for its colours.
    prelude: Option<World>,
    frames: u128,
    /// How far the picture moves over all the frames, to keep up with a spaceship.
    pan: Point,
}

pub fn run(args: &Export, common: &Common) -> Result<()> {
    let world = args.source.load(common)?.world;
    let mut engine = Engine::new(&world, common.options());
    let film = match args.output {
        Image::Gif(_) => Film::animation(world, args, common, &mut engine)?,
        Image::Png(_) => Film::still(world, args.generations.unwrap_or(0), &mut engine)?,
    };
    let cells = match args.look.bbox {
        Some(cells) => cells,
        None => film.extent(&mut engine)?,
    };
    let canvas = Canvas::new(cells, args.cell_size)?;
    match &args.output {
        Image::Gif(path) => replace_file(path, |out| write_gif(&film, &canvas, args, &mut engine, out)),
        Image::Png(path) => {
            replace_file(path, |out| write_png(&film, &canvas, args.look.theme, out).map_err(Error::new))
        }
    }?;
    Ok(())
}

impl Film {
    fn still(world: World, generations: u128, engine: &mut Engine) -> Result<Self> {
        let prelude =
            generations.checked_sub(1).map(|before| progress::advance(engine, &world, before)).transpose()?;
        let first = prelude.as_ref().map_or(Ok(world), |prelude| engine.advance(prelude, 1))?;
        Ok(Self { first, prelude, frames: 1, pan: Point::ORIGIN })
    }

    fn animation(first: World, args: &Export, common: &Common, engine: &mut Engine) -> Result<Self> {
        let look =
            || identify(&first, None, &Catalog::built_in(), common.options(), &Cancel::default()).cycle();
        // On a torus, keeping up with a spaceship would hide that it comes round again.
        let can_loop =
            |&(_, shift): &(usize, Point)| shift == Point::ORIGIN || !first.rule().topology().is_bounded();
        let cycle = args.generations.is_none().then(look).flatten().filter(can_loop);
        if args.look.fps > 50.0 {
            super::warn("a GIF plays at 50 frames a second at most");
        }
        let frames = cycle
            .map_or(args.generations.unwrap_or(DEFAULT_GENERATIONS).saturating_add(1), |(period, _)| {
                period as u128
            });
        ensure!(
            frames <= MOST_FRAMES,
            "{} frames are too many: the limit is {}; lower -g",
            grouped(frames),
            grouped(MOST_FRAMES)
        );
        let Some((_, pan)) = cycle else {
            return Ok(Self { first, prelude: None, frames, pan: Point::ORIGIN });
        };
        // In a loop, the last frame comes before the first.
        let last = engine.advance(&first, frames - 1)?;
        let prelude = last.with_grid(&last.grid().translated(-pan.x, -pan.y, common.memory)?);
        Ok(Self { first, prelude: Some(prelude), frames, pan })
    }

    /// Each frame's world in turn, so that only one is held at a time.
    fn worlds<'a>(&'a self, engine: &'a mut Engine) -> impl Iterator<Item = Result<World, Limit>> + 'a {
        let mut present = self.first.clone();
        (0..self.frames).map(move |frame| {
            if frame > 0 {
                present = engine.advance(&present, 1)?;
            }
            Ok(present.clone())
        })
    }

    /// A box that holds every frame, with a margin.
    fn extent(&self, engine: &mut Engine) -> Result<Rect, Limit> {
        let (progress, mut extent) = (Progress::new("measuring frame", self.frames), None);
        for (world, frame) in self.worlds(engine).zip(0..) {
            let [dx, dy] = [self.pan.x, self.pan.y].map(|pan| pan * frame / self.frames as i64);
            extent = extent
                .into_iter()
                .chain(world?.grid().bounds().map(|bounds| bounds.offset(-dx, -dy)))
                .reduce(Rect::union);
            progress.set(frame as u128);
        }
        let padded = extent.unwrap_or(Rect::cell(Point::ORIGIN)).grown(2);
        Ok(padded.intersection(self.first.rule().topology().area()).unwrap_or(padded))
    }
}

fn palette(theme: Theme) -> Vec<u8> {
    Ink::all().flat_map(|ink| theme.rgb(ink).0).collect()
}

fn write_gif(
    film: &Film,
    canvas: &Canvas,
    args: &Export,
    engine: &mut Engine,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (width, height) = (canvas.width, canvas.height);
    let mut encoder = gif::Encoder::new(out, width, height, &palette(args.look.theme)).map_err(Error::new)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
    // Delays are whole hundredths of a second, and viewers slow down any under two.
    let time = |frame: u128| (frame as f64 * (100.0 / args.look.fps).clamp(2.0, 65_000.0)).round();
    let (progress, mut previous) = (Progress::new("frame", film.frames), film.prelude.clone());
    for (world, frame) in film.worlds(engine).zip(0..) {
        let world = world?;
        let pan = [film.pan.x, film.pan.y].map(|pan| pan as f64 * frame as f64 / film.frames as f64);
        let buffer = Cow::Owned(canvas.paint(&world, previous.as_ref(), pan));
        let delay = (time(frame + 1) - time(frame)) as u16;
        encoder
            .write_frame(&gif::Frame { delay, width, height, buffer, ..gif::Frame::default() })
            .map_err(Error::new)?;
        previous = Some(world);
        progress.set(frame);
    }
    encoder.into_inner().map(drop).map_err(Error::new)
}

fn write_png(
    film: &Film,
    canvas: &Canvas,
    theme: Theme,
    out: &mut dyn Write,
) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(out, canvas.width.into(), canvas.height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(theme));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.paint(&film.first, film.prelude.as_ref(), [0.0; 2]))?;
    writer.finish()
}
