//! B3/S23, wired by hand.

use fearless_simd::Simd;

use super::{Kernel, Scratch, Strip, add};

pub struct Life;

impl Kernel for Life {
    #[inline(always)]
    fn sweep<S: Simd>(&self, _: S, strip: &mut impl Strip<S>, _: &mut Scratch) {
        for vector in 0..strip.vectors() {
            let seen = strip.surroundings(vector);
            let [[ones_a, a], [ones_b, b]] = seen.flanks;
            let [ones_c, c] = seen.between;
            let [odd, d] = add::<S>(ones_a, ones_b, ones_c);
            // Each of `a` to `d` stands for two neighbours, so exactly one of them makes two or three.
            let two_or_three = (a ^ b ^ c ^ d) & ((a | b) ^ (c | d));
            strip.set_next(vector, two_or_three & (odd | seen.alive()));
        }
    }
}
