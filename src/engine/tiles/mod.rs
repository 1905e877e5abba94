//! The tile engine: steps the plane one generation at a time, but only where something is happening.
//!
//! A tile is a 64×64 block with two buffers, one for even generations and one for odd. A step reads one and
//! overwrites the other, noting where that changed it. Wherever the surroundings are as they were two
//! generations ago, the buffer already holds the answer, so still lifes and blinkers sleep and cost nothing.
//! A change wakes the bands next to it, in neighbouring tiles too, which are made on demand.
//!
//! So a generation has two passes. The first ([`step`]) runs the kernel on every awake band, on several
//! threads if there are many. The second spreads the changes: it wakes bands and, on a bounded grid, copies
//! edge cells to where they are seen from across the joins ([`rim`]).
//!
//! When most of a bounded grid is changing, noting where costs more than it saves. Then all of it is stepped
//! *blind* for a while, before one ordinary step takes another look.

mod cycle;
mod layout;
mod rim;
mod step;

use std::sync::Arc;

use bytemuck::Zeroable;
use fearless_simd::Simd;
use rayon::prelude::*;

use self::cycle::CycleFinder;
use self::layout::{Layout, TileId};
use self::step::{Change, Pass, Workspace};
use super::kernel::{Bands, Kernels};
use super::{Interrupt, Machine, dispatch};
use crate::life::{Block, Grid, Limit, Memory, Node, Point, Rect, World};

/// How many awake tiles of Life make it worth waking other threads.
const PARALLEL_FROM: usize = 3000;
/// How many tiles are stepped between looks at the clock.
const WORK_BETWEEN_POLLS: usize = 2000;
/// The fewest tiles worth searching for empty ones.
const PRUNE_FROM: usize = 256;
/// How many blind steps follow each look at a crowded grid.
const BLIND_STEPS: u32 = 31;

pub struct Tiles {
    machine: Machine,
    kernels: Arc<Kernels>,
    start: World,
    generation: u128,
    layout: Layout,
    /// The planes of tile `t` start at `t * depth`. Indexed by the parity of the generation.
    buffers: [Vec<Bands>; 2],
    depth: usize,
    /// Bands to wake once more after the first step, when the other buffer holds no real past.
    first_awake: Vec<u8>,
    /// Each buffer as it was last exported; the layout knows which tiles have changed since.
    exported: [Grid; 2],
    /// One for each piece of the work.
    workspaces: Vec<Workspace>,
    /// How many tiles the last step changed.
    active: usize,
    blind_steps_left: u32,
    prune_at: usize,
    cycle: CycleFinder,
}

impl Tiles {
    pub fn new(
        world: &World,
        kernels: Arc<Kernels>,
        machine: Machine,
        budget: Memory,
    ) -> Result<Self, Limit> {
        let (depth, blocks) = (world.rule().depth(), world.grid().block_count());
        budget.holds(blocks.saturating_mul(Self::bytes_per_tile(depth)))?;
        let mut tiles = Self {
            machine,
            kernels,
            start: world.clone(),
            generation: world.generation(),
            layout: Layout::new(world.rule().topology()),
            buffers: [(); 2].map(|()| Vec::with_capacity((blocks as usize * 2 + 16) * depth)),
            depth,
            first_awake: Vec::new(),
            exported: Default::default(),
            workspaces: Vec::new(),
            active: blocks as usize,
            blind_steps_left: 0,
            prune_at: PRUNE_FROM.max(blocks as usize * 2),
            cycle: CycleFinder::new(world.generation()),
        };
        tiles.load(world.grid());
        Ok(tiles)
    }

    /// Both buffers, both exports and the bookkeeping.
    fn bytes_per_tile(depth: usize) -> u64 {
        2 * ((depth * size_of::<Bands>()) as u64 + Node::leaf_bytes(depth)) + 160
    }

    pub fn bytes(&self) -> u64 {
        self.layout.len() as u64 * Self::bytes_per_tile(self.depth)
    }

    pub fn generation(&self) -> u128 {
        self.generation
    }

    fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    fn load(&mut self, grid: &Grid) {
        let (phase, depth) = (self.phase(), self.depth);
        let mut loaded = Vec::new();
        grid.visit_blocks(Rect::PLANE, &mut |corner, block| {
            let Some(tile) = self.layout.tile_at(corner) else { return };
            self.fit_buffers();
            for (bands, plane) in self.buffers[phase][tile as usize * depth..].iter_mut().zip(block.planes())
            {
                bands.0 = *plane;
            }
            loaded.push(Change::of(tile, &block.occupied()));
        });
        self.workspaces = vec![Workspace { changes: loaded, ..Workspace::default() }];
        dispatch!(self.machine.simd, simd => self.spread(simd));
        self.first_awake.clone_from(&self.layout.awake);
        self.layout.stale[phase].fill(false);
        self.exported[phase] = grid.clone();
    }

    #[inline(always)]
    fn fit_buffers(&mut self) {
        let length = self.layout.len() * self.depth;
        if self.buffers[0].len() != length {
            self.buffers.iter_mut().for_each(|buffer| buffer.resize(length, Bands::zeroed()));
        }
    }

    /// Advances towards `target` until interrupted. After an error, the cells are still those of
    /// [`Self::generation`].
    pub fn run(&mut self, target: u128, interrupt: Interrupt, budget: Memory) -> Result<(), Limit> {
        while self.generation < target {
            match self.machine.pool_if(self.is_busy()) {
                // Staying inside the pool keeps its threads awake from one generation to the next.
                Some(pool) => pool.install(|| self.run_while(true, target, interrupt, budget))?,
                None => self.run_while(false, target, interrupt, budget)?,
            }
            if interrupt.is_due() {
                break;
            }
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.machine.threads > 1 && self.active * self.kernels.cost() >= PARALLEL_FROM
    }

    fn run_while(
        &mut self,
        parallel: bool,
        target: u128,
        interrupt: Interrupt,
        budget: Memory,
    ) -> Result<(), Limit> {
        let mut work = 0;
        while self.generation < target {
            let crowded = self.layout.len() >= self.prune_at || budget.holds(self.bytes()).is_err();
            if crowded && self.first_awake.is_empty() {
                self.prune();
                // The margin keeps a nearly full engine from pruning at every step.
                budget.holds(self.bytes() + self.bytes() / 16)?;
            }
            if self.layout.has_left_the_plane() {
                return Err(Limit::Plane);
            }
            self.step(parallel);
            self.skip_cycles(target);
            work += self.active + self.layout.len() / 256 + 2;
            if work >= WORK_BETWEEN_POLLS {
                if interrupt.is_due() || self.is_busy() != parallel {
                    break;
                }
                work = 0;
            }
        }
        Ok(())
    }

    fn step(&mut self, parallel: bool) {
        let phase = self.phase();
        let blind = self.blind_steps_left > 0;
        let [even, odd] = &mut self.buffers;
        let (present, next) = if phase == 0 { (&*even, odd) } else { (&*odd, even) };
        let Layout { awake, links, rims, .. } = &mut self.layout;
        let pass = |first, awake: &mut [u8], next: &mut [Bands], workspace: &mut Workspace| {
            self.kernels.run(
                self.machine.simd,
                phase,
                Pass { present, links, rims, backwards: phase == 1, blind, first, awake, next, workspace },
            );
        };
        if parallel {
            let piece = (awake.len() / (self.machine.threads * 4)).next_multiple_of(64).max(64);
            self.workspaces.resize_with(links.len().div_ceil(piece), Workspace::default);
            (next.par_chunks_mut(piece * self.depth), awake.par_chunks_mut(piece), &mut self.workspaces)
                .into_par_iter()
                .enumerate()
                .for_each(|(index, (next, awake, workspace))| pass(index * piece, awake, next, workspace));
        } else {
            self.workspaces.truncate(1);
            pass(0, awake, next, &mut self.workspaces[0]);
        }
        self.generation += 1;
        if blind {
            self.blind_steps_left -= 1;
            dispatch!(self.machine.simd, simd => self.spread_blindly(simd));
        } else {
            self.take_stock();
        }
    }

    /// Works out what the next step must do from what the last one changed.
    fn take_stock(&mut self) {
        self.active = self.workspaces.iter().map(|workspace| workspace.changes.len()).sum();
        dispatch!(self.machine.simd, simd => self.spread(simd));
        for (awake, again) in self.layout.awake.iter_mut().zip(std::mem::take(&mut self.first_awake)) {
            *awake |= again;
            self.active += usize::from(again != 0);
        }
        if self.start.rule().topology().is_bounded() && self.layout.wake_all_if_crowded(self.active) {
            self.blind_steps_left = BLIND_STEPS;
            self.fit_buffers();
        }
    }

    /// Takes everything to have changed.
    #[inline(always)]
    fn spread_blindly<S: Simd>(&mut self, simd: S) {
        let phase = self.phase();
        for tile in 1..self.layout.len() {
            self.copy_across_joins(simd, tile as TileId);
        }
        self.layout.stale[phase].fill(true);
    }

    /// Wakes whatever can see the changes just made to the present buffer.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S) {
        let phase = self.phase();
        let workspaces = std::mem::take(&mut self.workspaces);
        for workspace in &workspaces {
            for &change in &workspace.changes {
                self.layout.stale[phase][change.tile as usize] = true;
                self.layout.wake(change);
                self.copy_across_joins(simd, change.tile);
            }
        }
        self.workspaces = workspaces;
        self.fit_buffers();
    }

    #[inline(always)]
    fn copy_across_joins<S: Simd>(&mut self, simd: S, tile: TileId) {
        let phase = self.phase();
        let Some(mut rim) = self.layout.rims[tile as usize].take() else { return };
        for join in &mut rim.joins {
            if join.target_id == 0 {
                let Some(target) = self.layout.tile_at(join.target) else { continue };
                join.target_id = target;
                self.fit_buffers();
            }
            let cells = join.read(simd, &self.buffers[phase][tile as usize * self.depth]);
            if let Some(change) =
                join.write(simd, cells, &mut self.buffers[phase][join.target_id as usize * self.depth])
            {
                self.layout.wake(change);
            }
        }
        self.layout.rims[tile as usize] = Some(rim);
    }

    fn skip_cycles(&mut self, target: u128) {
        if self.active == 0 {
            // Both buffers are final.
            self.generation = target;
        } else if self.start.rule().topology().is_bounded() {
            if self.cycle.is_due(self.generation) {
                let grid = self.grid();
                self.cycle.observe(grid, self.generation);
            }
            if let Some(period) = self.cycle.period() {
                self.generation = target - (target - self.generation) % period;
            }
        }
    }

    /// Drops the empty tiles that moving patterns leave behind.
    fn prune(&mut self) {
        let depth = self.depth;
        let occupied = |tile: usize| {
            let mut planes = self.buffers.iter().flat_map(|buffer| &buffer[tile * depth..][..depth]);
            planes.any(|plane| plane.0.iter().any(|&row| row != 0))
        };
        let kept = self.layout.retain(occupied);
        for buffer in &mut self.buffers {
            for (new, &old) in kept.iter().enumerate() {
                buffer.copy_within(old * depth..(old + 1) * depth, new * depth);
            }
        }
        self.fit_buffers();
        self.exported = Default::default();
        self.prune_at = PRUNE_FROM.max(kept.len() * 2);
    }

    /// The present cells of a tile, without the copies beyond a bounded grid's edge.
    fn block(&self, tile: usize) -> Block {
        let planes = &self.buffers[self.phase()][tile * self.depth..][..self.depth];
        let block = Block::new(planes.iter().map(|bands| bands.0).collect());
        self.layout.rims[tile].as_ref().map(|rim| block.masked(&rim.inside.0)).unwrap_or(block)
    }

    fn grid(&mut self) -> Grid {
        let phase = self.phase();
        if self.active * 4 > self.layout.len() * 3 {
            // Little of the old exports would be reused, and they would stand in memory beside the new one.
            self.exported = Default::default();
            self.layout.stale.iter_mut().for_each(|stale| stale.fill(true));
        }
        let stale = (1..self.layout.len()).filter(|&tile| self.layout.stale[phase][tile]);
        let blocks: Vec<(Point, Block)> =
            stale.map(|tile| (self.layout.corner(tile), self.block(tile))).collect();
        self.layout.stale[phase].fill(false);
        self.exported[phase] = self.exported[phase].with_blocks(blocks);
        self.exported[phase].clone()
    }

    /// The present world, at a cost set by what has changed since it was last asked for.
    pub fn world(&mut self) -> World {
        let grid = self.grid();
        self.start.evolved(grid, self.generation)
    }

    /// Much quicker than asking the [world](Self::world), when it is wanted at every generation.
    pub fn population(&self) -> u128 {
        let tiles = self.buffers[self.phase()].chunks_exact(self.depth);
        dispatch!(self.machine.simd, simd => step::population(simd, tiles, &self.layout.rims))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::reference::soup;

    #[test]
    fn a_busy_world_keeps_one_export_only() {
        let world = soup(640, "Seeds", 1);
        let kernels = Arc::new(Kernels::new(world.rule()));
        let mut tiles = Tiles::new(&world, kernels, Machine::new(None), Memory::DEFAULT).unwrap();
        tiles.run(3, Interrupt::default(), Memory::DEFAULT).unwrap();
        let population = tiles.world().population();
        assert_eq!(tiles.exported.each_ref().map(Grid::population), [0, population]);
    }
}
