//! `lifescope run`

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::args::{Common, Run};
use super::progress;
use crate::engine::Engine;
use crate::life::World;
use crate::pattern::Pattern;
use crate::text::grouped;

#[derive(Serialize)]
struct Summary {
    generation: u128,
    population: u128,
    rule: String,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Summary {
    fn of(world: &World) -> Self {
        let bounds = world.grid().bounds().map(|cells| Bounds {
            x: cells.left,
            y: cells.top,
            width: cells.width(),
            height: cells.height(),
        });
        Self {
            generation: world.generation(),
            population: world.population(),
            rule: world.rule().to_string(),
            bounds,
        }
    }
}

pub fn run(args: &Run, common: &Common, out: &mut dyn Write) -> Result<()> {
    let Pattern { about, world } = args.source.load(common)?;
    let world = progress::advance(&mut Engine::new(&world, common.options()), &world, args.generations)?;
    let (summary, pattern) = (Summary::of(&world), Pattern { about, world });
    if let Some(destination) = &args.output {
        destination.save(&pattern, common.memory)?.iter().for_each(|warning| super::warn(warning));
    }
    if args.json {
        return super::write_json(&summary, out);
    }
    writeln!(out, "{}, under {}", pattern.about.name(), summary.rule)?;
    writeln!(out, "Generation {}: {} alive", grouped(summary.generation), grouped(summary.population))?;
    if let Some(Bounds { x, y, width, height }) = summary.bounds {
        writeln!(out, "{} by {} cells, from ({x}, {y})", grouped(width), grouped(height))?;
    }
    Ok(())
}
