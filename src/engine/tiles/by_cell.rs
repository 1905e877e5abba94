//! Steps a tile under a rule that has no kernel: unpacks its rows to a byte a cell, and looks each cell up.

use std::ops::Range;

use crate::engine::kernel::Bands;
use crate::engine::method::{Lookup, eight_states};
use crate::life::{Block, Plane, set_bits};

/// Sets `rows` of `next`, given the planes of the 3×3 neighbourhood of tiles.
pub fn step(lookup: &mut Lookup, around: [&[Plane]; 9], rows: Range<usize>, next: &mut [Bands]) {
    let mut above = Row::unpack(around, rows.start as isize - 1);
    let mut own = Row::unpack(around, rows.start as isize);
    for y in rows {
        let below = Row::unpack(around, y as isize + 1);
        for (next, present) in next.iter_mut().zip(around[4]) {
            next.0[y] = present[y];
        }
        for x in set_bits(above.near | own.near | below.near) {
            let state = lookup.next([above.window(x), own.window(x), below.window(x)]);
            for plane in set_bits((Block::encode(state) ^ Block::encode(own.states[x + 1])).into()) {
                next[plane].0[y] ^= 1 << x;
            }
        }
        above = own;
        own = below;
    }
}

struct Row {
    /// From the cell west of the tile to the one east of it, then padding.
    states: [u8; 72],
    /// A bit for each column that is on or beside a cell.
    near: u64,
}

impl Row {
    fn unpack(around: [&[Plane]; 9], y: isize) -> Self {
        let level = (y + 64) as usize / 64 * 3;
        let y = y as usize % 64;
        let occupied = around[level + 1].iter().fold(0, |row, plane| row | plane[y]);
        let mut states = [0; 72];
        for x in (0..64).step_by(8).filter(|x| occupied >> x & 0xff != 0) {
            states[1 + x..][..8].copy_from_slice(&eight_states(around[level + 1], x, y));
        }
        states[0] = eight_states(around[level], 56, y)[7];
        states[65] = eight_states(around[level + 2], 0, y)[0];
        let ends = u64::from(states[0] != 0) | u64::from(states[65] != 0) << 63;
        Self { states, near: occupied | occupied << 1 | occupied >> 1 | ends }
    }

    /// The states from the one west of column `x` on.
    #[inline(always)]
    fn window(&self, x: usize) -> u64 {
        u64::from_le_bytes(bytemuck::pod_read_unaligned(&self.states[x..x + 8]))
    }
}
