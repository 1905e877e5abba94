//! Pictures in files: an animated GIF, or a PNG.

mod looping;

use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use super::image::Image;
use super::picture::Scene;
use super::theme::Palette;
use super::window::{Place, Window};
use crate::engine::{Engine, Options};
use crate::life::{Limit, Point, Rect, World};
use crate::pattern::{Error, replace_file};
use crate::text::grouped;

const MOST_FRAMES: u128 = 10_000;
/// For a pattern that does not repeat.
const DEFAULT_GENERATIONS: u128 = 100;
/// The longest side of any picture, in pixels.
const LONGEST_SIDE: u64 = 8192;
/// With no cell size given, cells are as large as keeps the picture near `COMFORTABLE_SIDE`; once they are a
/// pixel each, the pattern is scaled down to stay within `SCALED_SIDE`.
const COMFORTABLE_SIDE: u64 = 640;
const SCALED_SIDE: u64 = 1024;
const LARGEST_DEFAULT_CELL: u64 = 24;

/// A path whose ending names a kind of picture.
#[derive(Clone, Debug)]
pub enum FilmFile {
    Gif(PathBuf),
    Png(PathBuf),
}

impl FilmFile {
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        match path.to_string_lossy().to_lowercase().rsplit_once('.') {
            Some((_, "gif")) => Ok(Self::Gif(path)),
            Some((_, "png")) => Ok(Self::Png(path)),
            _ => Err("the name must end in .gif or .png"),
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::Gif(path) | Self::Png(path)) = self;
        path
    }
}

/// How a film is to look.
#[derive(Clone, Copy)]
pub struct Take {
    pub cell_size: Option<NonZero<u64>>,
    pub frames_per_second: f64,
    pub palette: Palette,
    pub options: Options,
}

/// The generations to draw.
pub struct Film {
    first: World,
    /// What came before the first, for its colours.
    prelude: Option<World>,
    frames: u128,
    /// The cells in the first frame; `None` for whatever holds them all.
    cells: Option<Rect>,
    /// How far the picture moves over all the frames, to keep up with a ship.
    pan: Point,
    marks: Option<u64>,
}

impl Film {
    pub fn still(world: World, previous: Option<World>, cells: Option<Rect>) -> Self {
        Self { first: world, prelude: previous, frames: 1, cells, pan: Point::ORIGIN, marks: None }
    }

    /// With no number of `generations`, a seamless loop if there is one.
    pub fn animation(
        first: World,
        generations: Option<u128>,
        cells: Option<Rect>,
        options: Options,
    ) -> Result<Self, Error> {
        if let Some(film) = generations.is_none().then(|| looping::find(&first, cells, options)).flatten() {
            return Ok(film);
        }
        let frames = generations.unwrap_or(DEFAULT_GENERATIONS).saturating_add(1);
        if frames > MOST_FRAMES {
            let [frames, most] = [frames, MOST_FRAMES].map(grouped);
            return Err(Error::new(format!("{frames} frames are too many: the limit is {most}; lower -g")));
        }
        Ok(Self { frames, ..Self::still(first, None, cells) })
    }

    pub fn frames(&self) -> u128 {
        self.frames
    }

    /// `progress` hears of each frame.
    pub fn save(&self, file: &FilmFile, take: Take, progress: &dyn Fn(u128)) -> Result<(), Error> {
        let mut engine = Engine::new(&self.first, take.options);
        let cells = self.cells.map_or_else(|| self.extent(&mut engine), Ok)?;
        let lens = Lens::new(cells, take.cell_size)?;
        replace_file(file.path(), |out| match file {
            FilmFile::Gif(_) => self.write_gif(lens, take, &mut engine, progress, out),
            FilmFile::Png(_) => {
                let image = self.paint(&self.first, self.prelude.as_ref(), 0, lens, take.palette);
                image.write_png(png::Compression::Balanced, out).map_err(Error::new)
            }
        })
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
        let mut extent = None;
        for (world, frame) in self.worlds(engine).zip(0..) {
            let [dx, dy] = [self.pan.x, self.pan.y].map(|pan| pan * frame / self.frames as i64);
            let bounds = world?.grid().bounds().map(|bounds| bounds.offset(-dx, -dy));
            extent = extent.into_iter().chain(bounds).reduce(Rect::union);
        }
        let margin = self.marks.map_or(2, u64::cast_signed);
        let padded = extent.unwrap_or(Rect::cell(Point::ORIGIN)).grown(margin);
        Ok(padded.intersection(self.first.rule().topology().area()).unwrap_or(padded))
    }

    fn paint(
        &self,
        world: &World,
        previous: Option<&World>,
        frame: u128,
        lens: Lens,
        palette: Palette,
    ) -> Image {
        let centre = lens.centre.moved(self.pan, frame as i128, self.frames as i128);
        let window = Window::new(centre, lens.size, lens.scale, lens.pixels, 1);
        Image::paint(&Scene { marks: self.marks, ..Scene::new(world, previous) }.through(window), palette)
    }

    fn write_gif(
        &self,
        lens: Lens,
        take: Take,
        engine: &mut Engine,
        progress: &dyn Fn(u128),
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let [width, height] = lens.pixels.map(|side| side as u16);
        let colours = self.paint(&self.first, None, 0, lens, take.palette).channels();
        let mut encoder = gif::Encoder::new(out, width, height, &colours).map_err(Error::new)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::new)?;
        // Delays are whole hundredths of a second, and viewers slow down any under two.
        let time =
            |frame: u128| (frame as f64 * (100.0 / take.frames_per_second).clamp(2.0, 65_000.0)).round();
        let mut previous = self.prelude.clone();
        for (world, frame) in self.worlds(engine).zip(0..) {
            let world = world?;
            let buffer = self.paint(&world, previous.as_ref(), frame, lens, take.palette).pixels.into();
            let delay = (time(frame + 1) - time(frame)) as u16;
            encoder
                .write_frame(&gif::Frame { delay, width, height, buffer, ..gif::Frame::default() })
                .map_err(Error::new)?;
            previous = Some(world);
            progress(frame);
        }
        encoder.into_inner().map(drop).map_err(Error::new)
    }
}

/// The first frame's [`Window`], which the others move.
#[derive(Clone, Copy)]
struct Lens {
    centre: Place,
    size: usize,
    scale: u32,
    pixels: [usize; 2],
}

impl Lens {
    fn new(cells: Rect, cell_size: Option<NonZero<u64>>) -> Result<Self, Error> {
        let side = |dots: Rect| dots.width().max(dots.height());
        let fits = |&scale: &u32| cell_size.is_some() || side(cells.scaled_down(scale)) <= SCALED_SIDE;
        let scale = (0..62).find(fits).unwrap_or(62);
        let size =
            cell_size.map_or((COMFORTABLE_SIDE / side(cells)).clamp(1, LARGEST_DEFAULT_CELL), NonZero::get);
        let dots = cells.scaled_down(scale);
        let [width, height] = [dots.width(), dots.height()].map(|dots| dots.saturating_mul(size));
        if width.max(height) > LONGEST_SIDE {
            return Err(Error::new(format!(
                "a picture of {width} by {height} pixels is too large: the limit is {LONGEST_SIDE} a side; lower --cell-size, or leave it out"
            )));
        }
        let corner = Point::new(dots.left << scale, dots.top << scale);
        let whole_dots = Rect::sized(corner, dots.width() << scale, dots.height() << scale);
        Ok(Self {
            centre: Place::centre_of(whole_dots),
            size: size as usize,
            scale,
            pixels: [width as usize, height as usize],
        })
    }
}
