//! A hash table of ids, with linear probing.
//!
//! HashLife's time goes on cache misses here. A general table would keep its tags apart from its entries,
//! which is one miss more, and could not be prefetched.

use std::hint::select_unpredictable;

use memmap2::MmapMut;

use crate::engine::simd::prefetch;

/// A slot is an id with a few bits of its hash below, which rule out most wrong ids unread. Zero is free.
const TAG_BITS: u32 = 4;
pub const MAX_ENTRIES: u32 = 1 << (32 - TAG_BITS);

pub struct Index {
    slots: Slots,
    /// A hash's top bits pick its first slot.
    shift: u32,
}

/// Large tables want huge pages, and so a mapping of their own.
enum Slots {
    Mapped(MmapMut),
    Heap(Vec<u32>),
}

/// The free slot at which a search ended.
#[derive(Clone, Copy)]
pub struct Vacancy(usize);

/// Fresh memory, in huge pages where there are any: they halve the cost of random access.
pub fn map_zeroed(bytes: usize) -> Option<MmapMut> {
    let memory = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    memory.advise(memmap2::Advice::HugePage).ok();
    Some(memory)
}

impl Index {
    /// An empty index with room for at least `entries`.
    pub fn new(entries: u32) -> Self {
        let length = (entries as usize * 2 + 1).next_power_of_two().max(1 << 12);
        let mapped = if length >= 1 << 19 { map_zeroed(length * 4) } else { None };
        Self {
            slots: mapped.map_or_else(|| Slots::Heap(vec![0; length]), Slots::Mapped),
            shift: 64 - length.ilog2(),
        }
    }

    /// An index of the ids from 1 up to `count`.
    pub fn of(count: u32, hash: impl Fn(u32) -> u64) -> Self {
        const AHEAD: u32 = 16;
        let mut index = Self::new(count);
        let mut hashes = [0; AHEAD as usize];
        for id in 1..count + AHEAD {
            let queued = &mut hashes[(id % AHEAD) as usize];
            if id > AHEAD
                && let Err(vacancy) = index.find(*queued, |_| false)
            {
                index.fill(vacancy, *queued, id - AHEAD);
            }
            if id < count {
                *queued = hash(id);
                index.prefetch(*queued);
            }
        }
        index
    }

    #[inline(always)]
    fn slots(&self) -> &[u32] {
        match &self.slots {
            Slots::Mapped(memory) => bytemuck::cast_slice(memory),
            Slots::Heap(slots) => slots,
        }
    }

    pub fn bytes(&self) -> u64 {
        4 << (64 - self.shift)
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.slots()[(hash >> self.shift) as usize]);
    }

    /// Most often the id that a search would find, or else 0. It has no branch to mispredict.
    #[inline(always)]
    pub fn guess(&self, hash: u64) -> u32 {
        let slots = self.slots();
        let first = ((hash >> self.shift) as usize).min(slots.len() - 2);
        let prefer = |other, &slot| select_unpredictable(slot % (1 << TAG_BITS) == tag(hash), slot, other);
        slots[first..first + 2].iter().rfold(0, prefer) >> TAG_BITS
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let slots = self.slots();
        let mut position = (hash >> self.shift) as usize;
        loop {
            match slots[position] {
                0 => return Err(Vacancy(position)),
                slot if slot % (1 << TAG_BITS) == tag(hash) && is_wanted(slot >> TAG_BITS) => {
                    return Ok(slot >> TAG_BITS);
                }
                _ => position = (position + 1) & (slots.len() - 1),
            }
        }
    }

    /// Adds the newest id, and says whether the index is now too full to stay quick.
    #[inline(always)]
    pub fn fill(&mut self, Vacancy(position): Vacancy, hash: u64, id: u32) -> bool {
        let slots = match &mut self.slots {
            Slots::Mapped(memory) => bytemuck::cast_slice_mut(memory),
            Slots::Heap(slots) => slots.as_mut_slice(),
        };
        slots[position] = id << TAG_BITS | tag(hash);
        id as usize * 2 >= slots.len()
    }
}

#[inline(always)]
fn tag(hash: u64) -> u32 {
    (hash >> 28) as u32 % (1 << TAG_BITS)
}
