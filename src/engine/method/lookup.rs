//! Any rule of nine cells, one cell at a time, through a cache of the rule's own answers.
//!
//! A table over 256 states cannot be written out, but a pattern meets few of its neighbourhoods. So nothing
//! is compiled, and every rule takes the same memory.

use crate::life::Rule;

/// The cache has `2^SLOT_BITS` slots, of 16 bytes.
const SLOT_BITS: u32 = 16;

pub struct Lookup {
    rule: Rule,
    /// For each row, the bytes that the rule looks at.
    masks: [u64; 3],
    /// The rows above and below, then the middle row with the answer in its top half. Zeros are a true entry,
    /// since empty space stays empty.
    slots: Vec<[u64; 2]>,
}

impl Lookup {
    /// Roughly how many times longer a tile takes than under Life's kernel.
    pub const COST: usize = 50;

    pub fn new(rule: &Rule) -> Self {
        let seen = rule.neighbour_mask() | Rule::CENTRE;
        let masks = std::array::from_fn(|y| {
            (0..3).filter(|x| seen >> (8 - 3 * y - x) & 1 == 1).map(|x| 0xff << (8 * x)).sum()
        });
        Self { rule: rule.clone(), masks, slots: vec![[0; 2]; 1 << SLOT_BITS] }
    }

    /// The next state of the middle of nine cells. The three lowest bytes of each row are its cells, from the
    /// west; the others are ignored.
    #[inline(always)]
    pub fn next(&mut self, [above, own, below]: [u64; 3]) -> u8 {
        let outer = above & self.masks[0] | (below & self.masks[2]) << 24;
        let middle = own & self.masks[1];
        let hash = (outer ^ middle << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &mut self.slots[(hash >> (64 - SLOT_BITS)) as usize];
        if slot[0] != outer || slot[1] as u32 != middle as u32 {
            *slot = [outer, middle | u64::from(ask(&self.rule, [outer, middle, outer >> 24])) << 32];
        }
        (slot[1] >> 32) as u8
    }
}

#[cold]
fn ask(rule: &Rule, rows: [u64; 3]) -> u8 {
    rule.next_state(std::array::from_fn(|place| (rows[place / 3] >> (place % 3 * 8)) as u8))
}
