//! `lifescope export`: an animated GIF, or a PNG.

use std::num::NonZero;

use anyhow::Result;
use clap::{Args, ValueHint};

use super::args::{Common, Source};
use super::look::{Look, user_config};
use super::progress::{self, Progress};
use crate::engine::Engine;
use crate::pattern::check_writable;
use crate::render::{Film, FilmFile, Take};
use crate::text::parse_count;

/// The format's own limit, in frames a second.
const FASTEST_GIF: f64 = 50.0;

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub source: Source,
    /// The picture to write: .gif or .png
    #[arg(short, long, value_name = "FILE", value_parser = |path: &str| FilmFile::new(path.into()), value_hint = ValueHint::FilePath)]
    output: FilmFile,
    /// A GIF's last generation [default: one loop, or else 100], or a PNG's only one [default: 0]
    #[arg(short, long = "gen", value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<u128>,
    /// The side of a cell, in pixels [default: whatever suits the pattern]
    #[arg(long, value_name = "PIXELS")]
    cell_size: Option<NonZero<u64>>,
    #[command(flatten)]
    look: Look,
}

pub fn run(args: &Export, common: &Common) -> Result<()> {
    check_writable(args.output.path())?;
    user_config().mistakes.iter().for_each(|mistake| super::warn(mistake));
    let world = args.source.load(common)?.world;
    let options = common.options();
    let film = match (&args.output, args.generations) {
        (FilmFile::Gif(_), generations) => Film::animation(world, generations, args.look.bbox, options)?,
        (FilmFile::Png(_), None | Some(0)) => Film::still(world, None, args.look.bbox),
        (FilmFile::Png(_), Some(generations)) => {
            let mut engine = Engine::new(&world, options);
            let previous = progress::advance(&mut engine, &world, generations - 1)?;
            Film::still(engine.advance(&previous, 1)?, Some(previous), args.look.bbox)
        }
    };
    let frames_per_second = args.look.frames_per_second();
    if frames_per_second > FASTEST_GIF && film.frames() > 1 {
        super::warn("a GIF plays at 50 frames a second at most");
    }
    let palette = args.look.over(user_config().clone()).chosen_theme().palette;
    let progress = Progress::new("frame", film.frames());
    let take = Take { cell_size: args.cell_size, frames_per_second, palette, options };
    Ok(film.save(&args.output, take, &|frame| progress.set(frame))?)
}
