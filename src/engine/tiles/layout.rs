//! Which tiles exist, who their neighbours are, and which of their bands are awake.

use rustc_hash::FxHashMap;

use super::rim::Rim;
use super::step::Change;
use crate::life::{Block, Point, Rect, Topology};

/// A tile's index in every list. Tile 0 is always empty, and stands for any that does not exist.
pub type TileId = u32;

pub struct Layout {
    topology: Topology,
    ids: FxHashMap<Point, TileId>,
    corners: Vec<Point>,
    /// Each tile's 3×3 neighbourhood, in reading order.
    pub links: Vec<[TileId; 9]>,
    pub rims: Vec<Option<Box<Rim>>>,
    /// A bit for each band that the next step must work out. Padded to a multiple of 64 tiles.
    pub awake: Vec<u8>,
    /// For each buffer, the tiles that differ from its last export.
    pub stale: [Vec<bool>; 2],
    left_the_plane: bool,
}

impl Layout {
    pub fn new(topology: Topology) -> Self {
        Self {
            topology,
            ids: FxHashMap::default(),
            corners: vec![Point::ORIGIN],
            links: vec![[0; 9]],
            rims: vec![None],
            awake: vec![0; 64],
            stale: [vec![false], vec![false]],
            left_the_plane: false,
        }
    }

    pub fn len(&self) -> usize {
        self.corners.len()
    }

    pub fn corner(&self, tile: usize) -> Point {
        self.corners[tile]
    }

    /// Whether the next step needs a tile beyond the limit of coordinates.
    pub fn has_left_the_plane(&self) -> bool {
        self.left_the_plane
    }

    /// The tile with this corner, made if need be; `None` where no cell can ever be.
    #[inline]
    pub fn tile_at(&mut self, corner: Point) -> Option<TileId> {
        self.ids.get(&corner).copied().or_else(|| self.add(corner))
    }

    #[cold]
    fn add(&mut self, corner: Point) -> Option<TileId> {
        self.left_the_plane |= !Rect::PLANE.contains(corner);
        self.topology
            .area()
            .grown(1)
            .intersection(Rect::PLANE)?
            .intersection(Block::AREA.offset(corner.x, corner.y))?;
        let tile = self.len() as TileId;
        self.ids.insert(corner, tile);
        let links = std::array::from_fn(|place| self.ids.get(&beside(corner, place)).copied().unwrap_or(0));
        self.links.push(links);
        for (place, neighbour) in links.into_iter().enumerate().filter(|&(_, neighbour)| neighbour != 0) {
            self.links[neighbour as usize][8 - place] = tile;
        }
        self.corners.push(corner);
        self.rims.push(Rim::new(self.topology, corner).map(Box::new));
        self.awake.resize(self.len().next_multiple_of(64), 0);
        self.stale.iter_mut().for_each(|stale| stale.push(false));
        Some(tile)
    }

    /// Wakes every band that has a neighbour among the changed cells.
    #[inline(always)]
    pub fn wake(&mut self, change: Change) {
        let bands = change.bands_near();
        self.awake[change.tile as usize] |= bands;
        let (above, below) = ((change.rows as u8) << 7, (change.rows >> 63) as u8);
        if above | below | u8::from(change.west | change.east) == 0 {
            return;
        }
        let (west, east) = (u8::from(change.west).wrapping_neg(), u8::from(change.east).wrapping_neg());
        let wanted = [
            above & west,
            above,
            above & east,
            bands & west,
            0,
            bands & east,
            below & west,
            below,
            below & east,
        ];
        let links = self.links[change.tile as usize];
        // Missing neighbours are rare, so wake first without branching and look at tile 0 afterwards.
        for (neighbour, bands) in links.into_iter().zip(wanted) {
            self.awake[neighbour as usize] |= bands;
        }
        if self.awake[0] != 0 {
            self.wake_missing(change.tile, wanted);
        }
    }

    #[cold]
    fn wake_missing(&mut self, tile: TileId, wanted: [u8; 9]) {
        self.awake[0] = 0;
        for (place, bands) in wanted.into_iter().enumerate() {
            if bands != 0
                && self.links[tile as usize][place] == 0
                && let Some(neighbour) = self.add(beside(self.corners[tile as usize], place))
            {
                self.awake[neighbour as usize] |= bands;
            }
        }
    }

    /// Wakes the whole of a bounded grid, if `active` tiles are most of it, and returns whether it did.
    pub fn wake_all_if_crowded(&mut self, active: usize) -> bool {
        let blocks = self.topology.area().scaled_down(Block::LEVEL);
        if active as u128 * 4 < blocks.area() * 3 {
            return false;
        }
        for block in blocks.points() {
            if let Some(tile) = self.tile_at(Point::new(block.x * Block::SIDE, block.y * Block::SIDE)) {
                self.awake[tile as usize] = u8::MAX;
            }
        }
        true
    }

    /// Keeps the tiles that are awake or `occupied`, all marked stale, and returns their old indices.
    pub fn retain(&mut self, occupied: impl Fn(usize) -> bool) -> Vec<usize> {
        let kept: Vec<usize> =
            (0..self.len()).filter(|&tile| tile == 0 || self.awake[tile] != 0 || occupied(tile)).collect();
        let mut new_ids = vec![0; self.len()];
        kept.iter().zip(0..).for_each(|(&old, new)| new_ids[old] = new);
        self.corners = kept.iter().map(|&old| self.corners[old]).collect();
        self.links = kept.iter().map(|&old| self.links[old].map(|link| new_ids[link as usize])).collect();
        self.rims = kept.iter().map(|&old| self.rims[old].take()).collect();
        for join in self.rims.iter_mut().flatten().flat_map(|rim| &mut rim.joins) {
            join.target_id = new_ids[join.target_id as usize];
        }
        self.awake = kept.iter().map(|&old| self.awake[old]).collect();
        self.awake.resize(kept.len().next_multiple_of(64), 0);
        self.stale = [(); 2].map(|()| vec![true; kept.len()]);
        self.ids = self.corners.iter().copied().zip(0..).skip(1).collect();
        kept
    }
}

/// The corner of the tile at `place` in the neighbourhood of the one at `corner`.
fn beside(corner: Point, place: usize) -> Point {
    corner.offset((place as i64 % 3 - 1) * Block::SIDE, (place as i64 / 3 - 1) * Block::SIDE)
}
