//! A set of places in the [arena](super::arena): a bit for each band of rows in each strip.

use crate::life::set_bits;

/// The bands whose bits make one word are a *storey*. An odd number puts a soup in the middle of one.
pub const STOREYS: usize = 5;
pub const BANDS: usize = 64 * STOREYS;
/// The most bands that are inserted at once.
const MOST_BITS: usize = 9;

#[derive(Clone, Copy)]
pub struct Storey {
    /// A bit for each strip that has some bands.
    pub strips: u64,
    pub bands: [u64; 64],
}

/// It has a spare storey, for what hangs over the last.
pub struct Bands(pub [Storey; STOREYS + 1]);

impl Storey {
    #[inline(always)]
    pub fn insert(&mut self, strip: usize, bands: u64) {
        self.bands[strip % 64] |= bands;
        self.strips |= u64::from(bands != 0) << strip;
    }
}

impl Bands {
    pub fn new() -> Box<Self> {
        Box::new(Self([Storey { strips: 0, bands: [0; 64] }; STOREYS + 1]))
    }

    /// Adds the bands that `bits` picks, counting from `first`. They may lie in two storeys.
    #[inline(always)]
    pub fn insert(&mut self, strip: usize, first: usize, bits: u64) {
        let shift = first % 64;
        self.0[first / 64].insert(strip, bits << shift);
        if shift + MOST_BITS > 64 {
            self.0[first / 64 + 1].insert(strip, bits >> (64 - shift));
        }
    }

    pub fn clear(&mut self) {
        for Storey { strips, bands } in &mut self.0 {
            set_bits(std::mem::take(strips)).for_each(|strip| bands[strip] = 0);
        }
    }

    /// For each strip in each storey: the strip, its first band there, and how many there are up to its last.
    pub fn stretches(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.0.iter().enumerate().flat_map(|(storey, Storey { strips, bands })| {
            set_bits(*strips).map(move |strip| {
                let skipped = bands[strip].trailing_zeros();
                (
                    strip,
                    storey * 64 + skipped as usize,
                    (64 - bands[strip].leading_zeros() - skipped) as usize,
                )
            })
        })
    }
}
